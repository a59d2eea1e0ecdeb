"""Where a window goes as it slides over an image: what convolution and pooling share."""

from __future__ import annotations

from collections.abc import Callable
from typing import TypeAlias, TypeVar

from ...graphs.ops.attr_specs import IntAttr, ListAttr, StringAttr
from ...graphs.ops.attrs import AttrSlice
from ...graphs.support.errors import InvalidArgumentError, RefusedError
from ...graphs.types.dtypes import Array
from ...graphs.types.shapes import Dim, Dims, TensorShape
from ..common.checks import require_rank
from ..common.shape_rules import with_rank

T = TypeVar("T")

Shape: TypeAlias = tuple[int, ...]
# For the height and for the width: the window size ("taps"), stride, dilation, padding before and
# output size.
Geometry: TypeAlias = tuple[tuple[int, int, int, int, int], ...]

INTS = ListAttr(IntAttr())
PADDING = StringAttr(choices=["SAME", "VALID", "EXPLICIT"])
EXPLICIT_PADDINGS = ListAttr(IntAttr(), default=[])
DATA_FORMAT = StringAttr("NHWC", choices=["NHWC", "NCHW"])

_LIMIT = 2**31


class Window:
    """A node's strides, dilations and padding, checked. Shapes and lists are in NHWC order."""

    def __init__(self, attrs: AttrSlice, *, crosses_channels: bool = False) -> None:
        self._channels_first = attrs["data_format"] == "NCHW"
        self._same = attrs["padding"] == "SAME"
        self.strides = self.sizes(attrs, "strides", crosses_channels)
        self.dilations = self.sizes(attrs, "dilations") if "dilations" in attrs else (1, 1, 1, 1)
        self.pads = self._pads(attrs)

    def _to_nhwc(self, values: tuple[T, ...]) -> tuple[T, ...]:
        return (values[0], *values[2:], values[1]) if self._channels_first else values

    def sizes(self, attrs: AttrSlice, name: str, crosses_channels: bool = False) -> Shape:
        """An attr that has a positive number for each axis."""
        given = attrs.get_list(name)
        if len(given) != 4 or not all(0 < size < _LIMIT for size in given):
            raise InvalidArgumentError(f"{name} needs 4 values in [1, 2**31), got {list(given)}")
        sizes = self._to_nhwc(given)
        if sizes[0] != 1 or (sizes[3] != 1 and not crosses_channels):
            axes = "batch axis" if crosses_channels else "batch and channel axes"
            raise RefusedError(f"{name} must be 1 for the {axes}, got {list(given)}")
        return sizes

    def _pads(self, attrs: AttrSlice) -> tuple[Shape, ...]:
        given = attrs.get("explicit_paddings", ())
        if attrs["padding"] != "EXPLICIT":
            if given:
                raise InvalidArgumentError("explicit_paddings needs padding='EXPLICIT'")
            return ((0, 0),) * 4
        if len(given) != 8 or not all(0 <= size < _LIMIT for size in given):
            message = f"explicit_paddings needs 8 values in [0, 2**31), got {list(given)}"
            raise InvalidArgumentError(message)
        pads = self._to_nhwc(tuple(zip(given[::2], given[1::2], strict=True)))
        if any(pads[0] + pads[3]):
            message = f"explicit_paddings cannot pad the batch or the channels, got {list(given)}"
            raise InvalidArgumentError(message)
        return pads

    def _axis_geometry(self, axis: int, size: int, taps: int) -> tuple[int, int, int, int, int]:
        stride, dilation, (before, after) = (
            self.strides[axis],
            self.dilations[axis],
            self.pads[axis],
        )
        extent = (taps - 1) * dilation + 1
        if self._same:
            out = -(-size // stride)
            before = max((out - 1) * stride + extent - size, 0) // 2
        else:
            room = before + size + after - extent + stride
            # As in TensorFlow, a window that is only a little too large gives an empty result.
            if room <= -stride:
                side = f"{'height' if axis == 1 else 'width'} {before + size + after}"
                raise InvalidArgumentError(f"a window of {extent} does not fit an image of {side}")
            out = max(room, 0) // stride
        return taps, stride, dilation, before, out

    def geometry(self, shape: Shape, taps: Shape) -> Geometry:
        return self._axis_geometry(1, shape[1], taps[0]), self._axis_geometry(2, shape[2], taps[1])

    def input_dims(self, name: str, shape: TensorShape) -> Dims:
        return self._to_nhwc(with_rank(name, shape, 4))

    def output_dims(self, dims: Dims, taps: Dims, channels: Dim) -> Dims:
        """The result's shape, in the node's own data format."""
        sides = []
        for axis in (1, 2):
            size, count = dims[axis], 1 if self._same else taps[axis - 1]
            sides.append(
                None if size is None or not count else self._axis_geometry(axis, size, count)[-1]
            )
        return (dims[0], channels, *sides) if self._channels_first else (dims[0], *sides, channels)

    def adapt_format(self, name: str, kernel: Callable[..., Array]) -> Callable[..., Array]:
        """Wrap an NHWC kernel so that it takes and returns the node's data format."""

        def channels_first(images: Array, *others: Array) -> Array:
            require_rank(name, images, 4)
            return kernel(images.transpose(0, 2, 3, 1), *others).transpose(0, 3, 1, 2).copy()

        return channels_first if self._channels_first else kernel
