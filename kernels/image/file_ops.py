"""Ops that decode and encode image files, which they take and give as scalar strings."""

from __future__ import annotations

import struct
import zlib
from collections.abc import Collection, Iterator
from contextlib import contextmanager

import numpy as np

from ...graphs.ops.attr_specs import AttrSpec, BoolAttr, FloatAttr, IntAttr, StringAttr, TypeAttr
from ...graphs.ops.attrs import AttrSlice
from ...graphs.ops.kernel_api import Kernel, KernelEnv, ShapeContext
from ...graphs.support.errors import InvalidArgumentError, OpError
from ...graphs.support.messages import brief
from ...graphs.types.dtypes import Array, DType, float32, uint8, uint16
from ...graphs.types.shapes import UNKNOWN, Dims, TensorShape
from ..common.checks import as_int, require_min_rank, require_rank
from ..common.shape_rules import scalar_shape, with_min_rank, with_rank
from ..common.type_attrs import INDEX_32
from . import bmp, gif, jpeg, op, png
from .common import require_channels

_SIGNATURES = {"JPEG": b"\xff\xd8\xff", "PNG": png.SIGNATURE, "GIF": b"GIF8", "BMP": b"BM"}
# TensorFlow's ops for these three take each other's files, and models rely on it.
_COMPRESSED = ["JPEG", "PNG", "GIF"]
_CHANNELS = {"channels": IntAttr(0)}
_DEPTH = TypeAttr({uint8, uint16}, default=uint8)
_READ_JPEG = {
    **_CHANNELS,
    "ratio": IntAttr(1),
    "fancy_upscaling": BoolAttr(True),
    "try_recover_truncated": BoolAttr(False),
    "acceptable_fraction": FloatAttr(1),
    "dct_method": StringAttr("", choices=["", "INTEGER_FAST", "INTEGER_ACCURATE"]),
}
_WRITE_JPEG: dict[str, AttrSpec] = {
    "format": StringAttr("", choices=["", "grayscale", "rgb"]),
    "quality": IntAttr(95),
    "progressive": BoolAttr(False),
    "optimize_size": BoolAttr(False),
    "chroma_downsampling": BoolAttr(True),
    "density_unit": StringAttr("in", choices=["in", "cm"]),
    "x_density": IntAttr(300),
    "y_density": IntAttr(300),
    "xmp_metadata": StringAttr(""),
}


def _one_of(name: str, value: int, allowed: Collection[int]) -> int:
    if value not in allowed:
        ends = f"in [{min(allowed)}, {max(allowed)}]"
        wanted = ends if isinstance(allowed, range) else f"one of {list(allowed)}"
        raise InvalidArgumentError(f"{name} must be {wanted}, got {value}")
    return value


@contextmanager
def _reading(contents: Array, formats: Collection[str]) -> Iterator[tuple[str, bytes]]:
    """The file's format and bytes. Whatever a reader then trips over is reported as damage."""
    require_rank("contents", contents, 0)
    data: bytes = contents.item()
    found = next((name for name, start in _SIGNATURES.items() if data.startswith(start)), "")
    if found not in formats:
        got = found or (f"data that starts with {brief(data[:16])}" if data else "an empty string")
        raise InvalidArgumentError(f"contents must be {' or '.join(formats)}, got {got}")
    try:
        yield found, data
    except OpError:
        raise
    except (ValueError, OSError, IndexError, struct.error, zlib.error) as error:
        reason = "it is cut short" if isinstance(error, (IndexError, struct.error)) else error
        message = f"cannot decode the {found} of {len(data):,} bytes: {reason}"
        raise InvalidArgumentError(message) from None


def _converted(pixels: Array, dtype: DType, is_png: bool) -> Array:
    """The pixels in `dtype`. TensorFlow widens a PNG's 255 to 65535, and any other to 65280."""
    if dtype is uint8:
        return (pixels >> 8).astype(np.uint8) if pixels.itemsize == 2 else pixels
    if pixels.itemsize == 1 and (is_png or dtype is uint16):
        pixels = pixels * np.uint16(257 if is_png else 256)
    return pixels * np.float32(1 / np.iinfo(pixels.dtype).max) if dtype is float32 else pixels


def _decoder(attrs: AttrSlice, formats: Collection[str], rank: int | None) -> Kernel:
    """`rank` is that of the result. If it is None, only a GIF has an axis of frames."""
    channels = _one_of("channels", attrs.get("channels", 3), (0, 1, 3, 4))
    options = jpeg.Options(**{name: attrs[name] for name in jpeg.Options._fields if name in attrs})
    _one_of("ratio", options.ratio, (1, 2, 4, 8))
    dtype, limit = attrs.get("dtype", uint8), None if attrs.get("expand_animations", True) else 1

    def kernel(contents: Array, window: Array | None = None) -> Array:
        with _reading(contents, formats) as (found, data):
            if found == "JPEG":
                pixels = jpeg.decode(data, channels, options, window)
            elif found == "GIF":
                pixels = gif.decode(data, channels, limit)
            else:
                pixels = (png if found == "PNG" else bmp).decode(data, channels)
        if rank == 3 and pixels.ndim == 4 and len(pixels) > 1:
            message = f"the GIF has {len(pixels)} frames, so it needs DecodeGif or DecodeImage"
            raise InvalidArgumentError(message)
        if rank is not None:
            pixels = pixels.reshape((-1, *pixels.shape[-3:])[-rank:])
        return np.require(_converted(pixels, dtype, found == "PNG"), requirements=["C", "W"])

    return kernel


def _image_shape(context: ShapeContext) -> Dims:
    with_rank("contents", context.shape(0), 0)
    return None, None, _one_of("channels", context.attrs.get("channels", 3), (0, 1, 3, 4)) or None


@op(
    "DecodeJpeg(contents: string) -> image: uint8", attrs=_READ_JPEG, shape=_image_shape, fresh=True
)
def decode_jpeg(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """Decode a JPEG, or a PNG or a still GIF, to [height, width, channels].

    `channels` is 1 for gray, 3 for RGB, or 0 for what the file has. `ratio` shrinks a JPEG. One
    that is cut short needs `try_recover_truncated`, whatever `acceptable_fraction` is.
    """
    return _decoder(attrs, _COMPRESSED, 3)


@op(
    "DecodeAndCropJpeg(contents: string, crop_window: int32) -> image: uint8",
    attrs=_READ_JPEG,
    shape=_image_shape,
    fresh=True,
)
def decode_and_crop_jpeg(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """The part [top, left, height, width] of what DecodeJpeg gives for a JPEG."""
    return _decoder(attrs, ["JPEG"], 3)


@op(
    "DecodePng(contents: string) -> image: dtype",
    attrs={**_CHANNELS, "dtype": _DEPTH},
    shape=_image_shape,
    fresh=True,
)
def decode_png(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """Decode a PNG, or a JPEG or a still GIF, to [height, width, channels].

    `channels` is 1 for gray, 3 for RGB, 4 for RGBA, or 0 for what the file has.
    """
    return _decoder(attrs, _COMPRESSED, 3)


@op(
    "DecodeGif(contents: string) -> image: uint8",
    shape=lambda context: (None, *_image_shape(context)),
    fresh=True,
)
def decode_gif(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """Decode a GIF, or a JPEG or a PNG, to [frames, height, width, 3]."""
    return _decoder(attrs, _COMPRESSED, 4)


@op("DecodeBmp(contents: string) -> image: uint8", attrs=_CHANNELS, shape=_image_shape, fresh=True)
def decode_bmp(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """Decode an uncompressed BMP to [height, width, channels]."""
    return _decoder(attrs, ["BMP"], 3)


def _any_image_shape(context: ShapeContext) -> Dims | TensorShape:
    still = _image_shape(context)
    return UNKNOWN if context.attrs["expand_animations"] else still


@op(
    "DecodeImage(contents: string) -> image: dtype",
    attrs={
        **_CHANNELS,
        "dtype": TypeAttr({uint8, uint16, float32}, default=uint8),
        "expand_animations": BoolAttr(True),
    },
    shape=_any_image_shape,
    fresh=True,
)
def decode_image(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """Decode a JPEG, PNG, GIF or BMP. float32 pixels are in [0, 1].

    A GIF gets an axis of frames in front, or without `expand_animations` gives its first frame.
    """
    return _decoder(attrs, _SIGNATURES, None if attrs["expand_animations"] else 3)


@op(
    "ExtractJpegShape(contents: string) -> image_shape: output_type",
    attrs={"output_type": INDEX_32},
    shape=lambda context: (3,),
    fresh=True,
)
def extract_jpeg_shape(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """A JPEG's height, width and channels, from its header alone."""
    dtype = attrs["output_type"].dtype

    def kernel(contents: Array) -> Array:
        with _reading(contents, ["JPEG"]) as (_, data):
            header = jpeg.read_header(data)
        return np.array([header.height, header.width, len(header.sampling)], dtype)

    return kernel


def _png_batch_shape(context: ShapeContext) -> Dims | TensorShape:
    dims = with_min_rank("image", context.shape(0), 3)
    return UNKNOWN if dims is None else dims[:-3]


@op(
    "EncodePng(image: T) -> contents: string",
    attrs={"compression": IntAttr(-1), "T": _DEPTH},
    shape=_png_batch_shape,
    fresh=True,
)
def encode_png(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """Encode each image of 1 to 4 channels as a PNG. `compression` is zlib's level."""
    compression = _one_of("compression", attrs["compression"], range(-1, 10))

    def kernel(images: Array) -> Array:
        require_min_rank("image", images, 3)
        require_channels("image", images.shape[-1], (1, 2, 3, 4))
        out = np.empty(images.shape[:-3], object)
        for index in np.ndindex(out.shape):
            out[index] = png.encode(images[index], compression)
        return out

    return kernel


def _jpeg_contents(image: Array, quality: int, attrs: AttrSlice) -> Array:
    require_rank("image", image, 3)
    allowed = {"": (1, 3), "grayscale": (1,), "rgb": (3,)}[attrs["format"]]
    require_channels("image", image.shape[2], allowed)
    return np.array(jpeg.encode(image, _one_of("quality", quality, range(101)), attrs), object)


@op(
    "EncodeJpeg(image: uint8) -> contents: string",
    attrs=_WRITE_JPEG,
    shape=scalar_shape,
    fresh=True,
)
def encode_jpeg(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """Encode a gray or RGB image of [height, width, channels] as a JPEG."""
    return lambda image: _jpeg_contents(image, attrs["quality"], attrs)


@op(
    "EncodeJpegVariableQuality(images: uint8, quality: int32) -> contents: string",
    shape=scalar_shape,
    fresh=True,
)
def encode_jpeg_variable_quality(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """EncodeJpeg with the quality as an input."""
    defaults = AttrSlice({name: spec.default for name, spec in _WRITE_JPEG.items()})
    return lambda image, quality: _jpeg_contents(image, as_int("quality", quality), defaults)
