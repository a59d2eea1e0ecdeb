"""Resizing and cropping. sampling.py says what each output reads, and native loops read it."""

from __future__ import annotations

from collections.abc import Callable
from typing import TypeVar

import numpy as np

from ...graphs.ops.attr_specs import BoolAttr, FloatAttr, StringAttr
from ...graphs.ops.attrs import AttrSlice
from ...graphs.ops.kernel_api import Kernel, KernelEnv, ShapeContext
from ...graphs.support.errors import InvalidArgumentError
from ...graphs.types.dtypes import Array
from ...graphs.types.shapes import Dims, TensorShape
from ..common.checks import require_in_range
from ..common.shape_cache import cached_by_shape
from ..common.shape_rules import merge_dims, with_rank
from ..conv.conv import PADDED_CONV_ATTRS, fused_pad_conv_2d, padded_conv_dims
from . import op, sampling
from ._pixels import filter_images, interpolate_images
from .common import ANY_PIXEL, as_size, box_dims, require_pixels, round_half_up, size_dims
from .sampling import Axis, Neighbors, Taps

T = TypeVar("T")

_AREA_ATTRS = {"T": ANY_PIXEL, "align_corners": BoolAttr(False)}
_ATTRS = {**_AREA_ATTRS, "half_pixel_centers": BoolAttr(False)}


def _resized_shape(context: ShapeContext) -> Dims:
    batch, _, _, channels = with_rank("images", context.shape(0), 4)
    return (batch, *size_dims(context, 1, "size"), channels)


def _allocate(images: Array, size: Array, dtype: type | np.dtype = np.float32) -> Array:
    """The result. It comes before any tables, so that an absurd size fails quickly."""
    require_pixels("images", images)
    return np.empty((len(images), *as_size("size", size), images.shape[3]), dtype)


def _for_both_axes(attrs: AttrSlice, sample: Callable[[Axis], T]) -> Callable[..., list[T]]:
    """A cached function of the images' height and width, and of the new size."""
    rule = attrs["align_corners"], attrs.get("half_pixel_centers", False)
    if all(rule):
        raise InvalidArgumentError("align_corners and half_pixel_centers cannot both be true")

    def sample_both(sides: tuple[int, ...], size: Array) -> list[T]:
        return [sample(Axis(*pair, *rule)) for pair in zip(sides, size.tolist(), strict=True)]

    return cached_by_shape(sample_both)


@op(
    "ResizeNearestNeighbor(images: T, size: int32) -> resized_images: T",
    attrs=_ATTRS,
    shape=_resized_shape,
    fresh=True,
)
def resize_nearest_neighbor(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """Resize [batch, height, width, channels] images to `size` by copying the nearest pixel."""
    sample = _for_both_axes(attrs, sampling.nearest)

    def kernel(images: Array, size: Array) -> Array:
        out = _allocate(images, size, images.dtype)
        if not out.size:
            return out
        batch, height, width, channels = images.shape
        rows, columns = sample((height, width), size)
        # The mode "clip" spares `take` a buffer for `out`.
        if len(rows) > height:
            return images.take(columns, 2).take(rows, 1, out, "clip")
        pixels = images.reshape(batch, height * width, channels)
        return pixels.take(rows[:, None] * width + columns, 1, out, "clip")

    return kernel


@op(
    "ResizeBilinear(images: T, size: int32) -> resized_images: float32",
    attrs=_ATTRS,
    shape=_resized_shape,
    fresh=True,
)
def resize_bilinear(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """Resize [batch, height, width, channels] images to `size` by bilinear interpolation.

    Output i lies at `i * old / new`. `align_corners` lines up the centres of the corner pixels
    instead, and `half_pixel_centers` their outer edges.
    """
    sample = _for_both_axes(attrs, lambda a: sampling.neighbors(a.positions()[None], a.size))

    def kernel(images: Array, size: Array) -> Array:
        out = _allocate(images, size)
        if out.shape == images.shape:
            out[...] = images
        elif out.size:
            rows, columns = sample(images.shape[1:3], size)
            interpolate_images(images, range(len(out)), rows, columns, 0, out)
        return out

    return kernel


@op(
    "FusedResizeAndPadConv2D(input: T, size: int32, paddings: int32, filter: T) -> output: T",
    attrs={**PADDED_CONV_ATTRS, "resize_align_corners": BoolAttr(False)},
    shape=lambda context: padded_conv_dims(context, _resized_shape(context)),
    fresh=True,
)
def fused_resize_and_pad_conv_2d(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """ResizeBilinear, MirrorPad, and then Conv2D."""
    resize = resize_bilinear(AttrSlice({"align_corners": attrs["resize_align_corners"]}), env)
    convolve = fused_pad_conv_2d(attrs, env)

    def kernel(images: Array, size: Array, paddings: Array, filter: Array) -> Array:
        resized = resize(images, size).astype(images.dtype, copy=False)
        out: Array = convolve(resized, paddings, filter)
        return out

    return kernel


def _filter_kernel(attrs: AttrSlice, sample: Callable[[Axis], tuple[Taps, float]]) -> Kernel:
    """`sample` gives an axis's taps, and what each output's weights add up to."""
    sample_both = _for_both_axes(attrs, sample)

    def kernel(images: Array, size: Array) -> Array:
        out = _allocate(images, size)
        if out.size:
            (rows, tall), (columns, wide) = sample_both(images.shape[1:3], size)
            filter_images(images, rows, columns, float(1 / np.float32(tall * wide)), out)
        return out

    return kernel


@op(
    "ResizeBicubic(images: T, size: int32) -> resized_images: float32",
    attrs=_ATTRS,
    shape=_resized_shape,
    fresh=True,
)
def resize_bicubic(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """Resize [batch, height, width, channels] images to `size` by bicubic interpolation."""
    return _filter_kernel(attrs, lambda axis: (sampling.cubic(axis), 1))


@op(
    "ResizeArea(images: T, size: int32) -> resized_images: float32",
    attrs=_AREA_ATTRS,
    shape=_resized_shape,
    fresh=True,
)
def resize_area(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """Resize images to `size`. Each output is the mean over the area that it covers."""
    return _filter_kernel(attrs, lambda axis: (sampling.area(axis), float(axis.step)))


@op(
    "ScaleAndTranslate(images: T, size: int32, scale: float32, translation: float32)"
    " -> resized_images: float32",
    attrs={"T": ANY_PIXEL, "kernel_type": StringAttr("lanczos3"), "antialias": BoolAttr(True)},
    shape=_resized_shape,
    fresh=True,
)
def scale_and_translate(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """Scale images, shift them by `translation` pixels, and keep the first `size` of the result.

    `kernel_type` is lanczos1, lanczos3, lanczos5, gaussian, box, triangle, keyscubic or
    mitchellcubic. Outputs that fall outside the image are 0.
    """
    name = StringAttr(choices=sampling.FILTERS).convert(attrs["kernel_type"].lower())
    antialias = attrs["antialias"]

    def sample_both(sides: tuple[int, ...], size: Array, scale: Array, shift: Array) -> list[Taps]:
        if scale.shape != (2,) or shift.shape != (2,):
            shapes = f"{list(scale.shape)} and {list(shift.shape)}"
            raise InvalidArgumentError(f"scale and translation must have shape [2], got {shapes}")
        if not (scale > 0).all():
            raise InvalidArgumentError(f"scale must be positive, got {scale.tolist()}")
        axes = zip(sides, size.tolist(), scale, shift, strict=True)
        return [sampling.filtered(name, antialias, *axis) for axis in axes]

    sample = cached_by_shape(sample_both)

    def kernel(images: Array, size: Array, scale: Array, translation: Array) -> Array:
        out = _allocate(images, size)
        if out.size:
            rows, columns = sample(images.shape[1:3], size, scale, translation)
            filter_images(images, rows, columns, 1, out)
        return out

    return kernel


def _box_count(boxes: TensorShape, box_ind: TensorShape) -> int | None:
    (count,), (other,) = box_dims(boxes, 2), with_rank("box_ind", box_ind, 1)
    return merge_dims("the lengths of boxes and box_ind", count, other)


def _crops_shape(context: ShapeContext) -> Dims:
    channels = with_rank("image", context.shape(0), 4)[3]
    count = _box_count(context.shape(1), context.shape(2))
    return (count, *size_dims(context, 3, "crop_size"), channels)


def _crop_positions(first: Array, last: Array, size: int, count: int) -> tuple[Array, Array]:
    """For each box, `count` positions from its first edge to its last, and which are outside."""
    if count == 1:
        positions = (first + last) / 2 * (size - 1)
    else:
        step = (last - first) * (size - 1) / (count - 1)
        positions = first * (size - 1) + np.arange(count, dtype=np.float32) * step
    outside = ~((positions >= 0) & (positions <= size - 1))
    positions[outside] = 0
    return positions, outside


def _crop_neighbors(positions: Array, outside: Array, size: int) -> Neighbors:
    found = sampling.neighbors(positions, size)
    found.low[outside] = -1
    return found


@op(
    "CropAndResize(image: T, boxes: float32, box_ind: int32, crop_size: int32) -> crops: float32",
    attrs={
        "T": ANY_PIXEL,
        "method": StringAttr("bilinear", choices=["bilinear", "nearest"]),
        "extrapolation_value": FloatAttr(0),
    },
    shape=_crops_shape,
    fresh=True,
)
def crop_and_resize(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """Cut each box out of `image[box_ind]`, and resize it to `crop_size`.

    A box is [top, left, bottom, right], where 0 and 1 are the centres of the edge pixels. It may be
    flipped. What lies outside the image gets `extrapolation_value`.
    """
    bilinear, fill = attrs["method"] == "bilinear", attrs["extrapolation_value"]

    def kernel(image: Array, boxes: Array, box_ind: Array, crop_size: Array) -> Array:
        # TensorFlow takes an image without channels here.
        require_pixels("image", image, axes=2)
        _box_count(TensorShape(boxes.shape), TensorShape(box_ind.shape))
        require_in_range("box_ind", box_ind, len(image))
        if not np.isfinite(boxes).all():
            box = np.argwhere(~np.isfinite(boxes))[0, 0]
            raise InvalidArgumentError(f"boxes[{box}] = {boxes[box].tolist()} is not finite")
        _, height, width, channels = image.shape
        out = np.empty((len(boxes), *as_size("crop_size", crop_size), channels), np.float32)
        if not out.size:
            return out
        ys, off_rows = _crop_positions(boxes[:, 0:1], boxes[:, 2:3], height, out.shape[1])
        xs, off_columns = _crop_positions(boxes[:, 1:2], boxes[:, 3:4], width, out.shape[2])
        if bilinear:
            rows = _crop_neighbors(ys, off_rows, height)
            columns = _crop_neighbors(xs, off_columns, width)
            interpolate_images(image, box_ind.tolist(), rows, columns, fill, out)
            return out
        lines = box_ind.astype(np.intp)[:, None] * height + round_half_up(ys).clip(0, height - 1)
        where = lines[:, :, None] * width + round_half_up(xs).clip(0, width - 1)[:, None]
        crops: Array = image.reshape(-1, channels).take(where, 0).astype(np.float32, copy=False)
        crops[off_rows] = crops.swapaxes(1, 2)[off_columns] = fill
        return crops

    return kernel
