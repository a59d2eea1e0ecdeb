"""Which pixels along one axis each output reads, and with what weights.

The arithmetic is in float32 and in TensorFlow's order, since a position that rounds to the other
side of a pixel's edge selects another pixel.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import numpy as np

from ...graphs.types.dtypes import Array
from .common import round_half_up

# TensorFlow looks bicubic weights up in a table with this many steps to a pixel.
_CUBIC_STEPS = 1024
_LEAST_TOTAL = 1000 * np.finfo(np.float32).tiny


class Neighbors(NamedTuple):
    """Each output lies `fraction` of the way from `low` to `high`. A `low` of -1 is outside."""

    low: Array
    high: Array
    fraction: Array


class Taps(NamedTuple):
    """A sparse matrix, as CSR: output i reads `pixel[start[i] : start[i + 1]]`."""

    start: Array
    pixel: Array
    weight: Array


class Axis(NamedTuple):
    """An axis of `size` pixels that is resized to `outputs`."""

    size: int
    outputs: int
    align_corners: bool
    half_pixel_centers: bool

    @property
    def step(self) -> np.float32:
        ends = self.align_corners and min(self.size, self.outputs) > 1
        return np.float32(self.size - ends) / np.float32(self.outputs - ends)

    def positions(self, shift: float = 0.5) -> Array:
        """Where each output lies, with pixel centres at whole numbers if `shift` is a half."""
        counts = np.arange(self.outputs, dtype=np.float32)
        return (counts + 0.5) * self.step - shift if self.half_pixel_centers else counts * self.step


def nearest(axis: Axis) -> Array:
    positions = axis.positions(shift=0)
    indices = round_half_up(positions) if axis.align_corners else positions.astype(np.intp)
    return np.minimum(indices, axis.size - 1)


def neighbors(positions: Array, size: int) -> Neighbors:
    floor = np.floor(positions)
    low, high = (edge.astype(np.intp).clip(0, size - 1) for edge in (floor, np.ceil(positions)))
    return Neighbors(low, high, positions - floor)


def _taps(indices: Array, weights: Array, used: Array, size: int) -> Taps:
    """From matrices with a row for each output. An index beyond an edge reads the edge."""
    start = np.zeros(len(used) + 1, np.intp)
    used.sum(axis=1).cumsum(out=start[1:])
    return Taps(start, indices[used].clip(0, size - 1), weights[used])


def _spans(first: Array, end: Array) -> tuple[Array, Array]:
    """A row of indices from each `first`, and a mask of those before its `end`."""
    first, end = first.astype(np.intp)[:, None], end.astype(np.intp)[:, None]
    indices = first + np.arange(max((end - first).max(), 1))
    return indices, indices < end


def _normalized(weights: Array) -> Array:
    total = weights.cumsum(axis=1)[:, -1:]
    return weights * np.where(abs(total) >= _LEAST_TOTAL, 1 / total, 0)


def _keys_cubic(x: Array, a: float = -0.5) -> Array:
    near, far = ((a + 2) * x - (a + 3)) * x * x + 1, ((a * x - 5 * a) * x + 8 * a) * x - 4 * a
    return np.where(x < 1, near, np.where(x < 2, far, 0))


def cubic(axis: Axis) -> Taps:
    """With half-pixel centres, taps beyond the edges are dropped. Otherwise they read the edge."""
    positions = axis.positions()[:, None]
    floor, offsets = np.floor(positions), np.arange(-1, 3)
    distances = abs(np.rint((positions - floor) * _CUBIC_STEPS) / _CUBIC_STEPS - offsets)
    indices = floor.astype(np.intp) + offsets
    weights = _keys_cubic(distances, -0.5 if axis.half_pixel_centers else -0.75).astype(np.float32)
    if axis.half_pixel_centers:
        weights = _normalized(weights * ((indices >= 0) & (indices < axis.size)))
    return _taps(indices, weights, np.ones(indices.shape, bool), axis.size)


def area(axis: Axis) -> Taps:
    """Each weight is how much of the pixel the output covers, so they add up to `axis.step`."""
    edges = np.arange(axis.outputs + 1, dtype=np.float32) * axis.step
    indices, used = _spans(np.floor(edges[:-1]), np.ceil(edges[1:]))
    pixels, begin, end = indices.astype(np.float32), edges[:-1, None], edges[1:, None]
    covered = np.minimum(pixels + 1, end) - np.maximum(pixels, begin)
    weights = np.where((pixels < begin) & (pixels + 1 > end), axis.step, covered)
    return _taps(indices, weights, used, axis.size)


def _lanczos(x: Array, radius: int) -> Array:
    angle = np.pi * x
    value = radius * np.sin(angle) * np.sin(angle / radius) / (angle * angle)
    return np.where(x > radius, 0, np.where(x <= 1e-3, 1, value))


def _mitchell_cubic(x: Array) -> Array:
    near, far = (7 / 6 * x - 2) * x * x + 8 / 9, ((-7 / 18 * x + 2) * x - 10 / 3) * x + 16 / 9
    return np.where(x < 1, near, np.where(x < 2, far, 0))


# The radius of each filter, and its weight at a distance.
FILTERS: dict[str, tuple[float, Callable[[Array], Array]]] = {
    **{f"lanczos{radius}": (radius, partial(_lanczos, radius=radius)) for radius in (1, 3, 5)},
    "gaussian": (1.5, lambda x: np.where(x < 1.5, np.exp(-2 * x * x), 0)),
    "box": (1, lambda x: (np.sign(0.5 - x) + 1) / 2),
    "triangle": (1, lambda x: np.maximum(1 - x, 0)),
    "keyscubic": (2, _keys_cubic),
    "mitchellcubic": (2, _mitchell_cubic),
}


def filtered(
    name: str, antialias: bool, size: int, outputs: int, scale: np.float32, shift: np.float32
) -> Taps:
    """An output whose centre is outside the image reads nothing. Antialiasing widens the filter."""
    radius, weight_at = FILTERS[name]
    step = 1 / scale
    width = max(step, np.float32(1)) if antialias else np.float32(1)
    centers = (np.arange(outputs, dtype=np.float32) + 0.5) * step - step * shift
    inside = (centers >= 0) & (centers <= size)
    centers[~inside] = 0
    first = np.ceil(centers - radius * width - 0.5).clip(0, size - 1)
    last = np.floor(centers + radius * width - 0.5).clip(0, size - 1)
    indices, used = _spans(first, np.where(inside, last + 1, first))
    distances = abs((indices.astype(np.float32) + 0.5 - centers[:, None]) * (1 / width))
    return _taps(indices, _normalized(weight_at(distances) * used), used, size)
