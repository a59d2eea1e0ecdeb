"""Copies of the windows that slide over images and volumes."""

from __future__ import annotations

import math

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from ...graphs.ops.attr_specs import IntAttr, ListAttr, StringAttr, TypeAttr
from ...graphs.ops.attrs import AttrSlice
from ...graphs.ops.kernel_api import Kernel, KernelEnv
from ...graphs.support.errors import InvalidArgumentError, RefusedError
from ...graphs.types.dtypes import BOOL, NUMERIC, REAL, Array
from ...graphs.types.shapes import Dims, TensorShape
from ..common.checks import require_rank
from ..common.shape_rules import with_rank
from . import op

_SIZES = ListAttr(IntAttr())
_PADDING = StringAttr(choices=["SAME", "VALID"])


class _Patches:
    """A node's attrs, checked. Each list has an entry for each spatial axis."""

    def __init__(self, attrs: AttrSlice, name: str, rank: int) -> None:
        def spatial(attr: str) -> list[int]:
            given = list(attrs.get(attr, [1] * rank))
            if len(given) != rank or not all(0 < size < 2**31 for size in given):
                raise InvalidArgumentError(f"{attr} needs {rank} values in [1, 2**31), got {given}")
            if given[0] != 1 or given[-1] != 1:
                raise RefusedError(f"{attr} must be 1 for the batch and channel axes, got {given}")
            return given[1:-1]

        self.name, self.rank, self.same = name, rank, attrs["padding"] == "SAME"
        self.taps, self.strides, self.rates = map(spatial, ["ksizes", "strides", "rates"])
        self.extents = [(n - 1) * rate + 1 for n, rate in zip(self.taps, self.rates, strict=True)]

    def _count(self, axis: int, size: int) -> int:
        extent, stride = self.extents[axis], self.strides[axis]
        room = size + stride - (1 if self.same else extent)
        # As in TensorFlow, a patch that is only a little too large gives an empty result.
        if room <= -stride:
            raise InvalidArgumentError(f"a patch of {extent} does not fit an axis of {size}")
        return max(room, 0) // stride

    def shape(self, shape: TensorShape) -> Dims:
        batch, *sides, channels = with_rank(self.name, shape, self.rank)
        counts = [None if n is None else self._count(axis, n) for axis, n in enumerate(sides)]
        return (batch, *counts, channels and channels * math.prod(self.taps))

    def _padded(self, images: Array, counts: list[int]) -> Array:
        spans = zip(counts, self.strides, self.extents, images.shape[1:-1], strict=True)
        lacking = [(count - 1) * step + extent - size for count, step, extent, size in spans]
        if self.rank == 5:
            # With room to spare, TensorFlow centres a volume's patches but not an image's.
            images = images[:, *[slice(max(-n, 0) // 2, None) for n in lacking]]
        pads = [(n // 2, n - n // 2) if n > 0 else (0, 0) for n in (0, *lacking, 0)]
        return np.pad(images, pads) if max(lacking) > 0 else images

    def extract(self, images: Array) -> Array:
        require_rank(self.name, images, self.rank)
        shape = [size or 0 for size in self.shape(TensorShape(images.shape))]
        out = np.empty(shape, images.dtype)
        if not out.size:
            return out
        axes = range(1, self.rank - 1)
        if self.same:
            images = self._padded(images, shape[1:-1])
        windows = sliding_window_view(images, self.extents, tuple(axes))
        steps = [slice(None, None, step) for step in (1, *self.strides, 1, *self.rates)]
        patches = np.moveaxis(windows[tuple(steps)], self.rank - 1, -1)
        out.reshape(patches.shape)[...] = patches
        return out


@op(
    "ExtractImagePatches(images: T) -> patches: T",
    attrs={
        **dict.fromkeys(["ksizes", "strides", "rates"], _SIZES),
        "T": TypeAttr(NUMERIC | BOOL),
        "padding": _PADDING,
    },
    shape=lambda context: _Patches(context.attrs, "images", 4).shape(context.shape(0)),
    fresh=True,
)
def extract_image_patches(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """Flatten each window of [batch, height, width, channels] images into the last axis."""
    return _Patches(attrs, "images", 4).extract


@op(
    "ExtractVolumePatches(input: T) -> patches: T",
    attrs={"ksizes": _SIZES, "strides": _SIZES, "T": TypeAttr(REAL), "padding": _PADDING},
    shape=lambda context: _Patches(context.attrs, "input", 5).shape(context.shape(0)),
    fresh=True,
)
def extract_volume_patches(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """Flatten each window of [batch, depth, height, width, channels] volumes into the last axis."""
    return _Patches(attrs, "input", 5).extract
