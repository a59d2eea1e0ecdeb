"""Sliding windows in plain NumPy, and random nodes to try them on."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from tests.support import assert_same


def windows(x, taps, strides, dilations, pads, fill):
    """[batch, *sides, channels, *taps], in float64."""
    padded = np.pad(x.astype(np.float64), [(0, 0), *pads, (0, 0)], constant_values=fill)
    view = sliding_window_view(padded, (taps - 1) * dilations + 1, tuple(range(1, x.ndim - 1)))
    return view[tuple(slice(None, None, step) for step in (1, *strides, 1, *dilations))]


def geometries(rng, dilate, explicit=True, axes=2):
    """Random windows, as an image size, the arguments of `windows`, and attrs."""
    for padding in ["SAME", "VALID", "EXPLICIT"][: 2 + explicit] * 12:
        taps, strides = rng.integers(1, 4, (2, axes))
        dilations = rng.integers(1, 3 if dilate else 2, axes)
        reach = (taps - 1) * dilations + 1
        size = rng.integers(reach if padding != "SAME" else (1,) * axes, 10)
        attrs = {"strides": [1, *strides, 1], "padding": padding}
        total = np.maximum((size - 1) // strides * strides + reach - size, 0) * (padding == "SAME")
        pads = np.stack([total // 2, total - total // 2], 1)
        if padding == "EXPLICIT":
            pads = rng.integers(0, 9 if dilate else taps[:, None], (axes, 2))
            attrs["explicit_paddings"] = [0, 0, *pads.ravel(), 0, 0]
        if dilate:
            attrs["dilations"] = [1, *dilations, 1]
        yield size, (taps, strides, dilations, pads), attrs


def check_both_formats(function, x, others, attrs, want, first=None):
    """Each list among `attrs` has one or two values for each axis."""
    assert_same(function(x, *others, **attrs), want.astype(x.dtype), rtol=1e-3)
    order = [0, x.ndim - 1, *range(1, x.ndim - 1)]
    moved = {
        name: np.reshape(value, (x.ndim, -1))[order].ravel() if isinstance(value, list) else value
        for name, value in attrs.items()
    }
    first = first or ("NCHW" if x.ndim == 4 else "NCDHW")
    got = function(x.transpose(order), *others, **moved, data_format=first)
    assert_same(got, want.transpose(order).astype(x.dtype), rtol=1e-3)
