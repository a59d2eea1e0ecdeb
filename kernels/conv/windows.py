"""Where a window goes on an image or a volume: what convolution and pooling share."""

from __future__ import annotations

from collections.abc import Callable
from typing import TypeAlias, TypeVar

from ...graphs.ops.attr_specs import AttrSpec, IntAttr, ListAttr, StringAttr
from ...graphs.ops.attrs import AttrSlice
from ...graphs.support.errors import InvalidArgumentError, RefusedError
from ...graphs.types.dtypes import Array
from ...graphs.types.shapes import Dim, Dims, TensorShape
from ..common.checks import require_rank
from ..common.shape_rules import with_rank

T = TypeVar("T")

Shape: TypeAlias = tuple[int, ...]
# The window's size ("taps"), stride, dilation, padding before and output size along one axis.
AxisGeometry: TypeAlias = tuple[int, int, int, int, int]
# One for each spatial axis.
Geometry: TypeAlias = tuple[AxisGeometry, ...]

INTS = ListAttr(IntAttr())
SAME_OR_VALID = StringAttr(choices=["SAME", "VALID"])
ANY_PADDING: dict[str, AttrSpec] = {
    "padding": StringAttr(choices=["SAME", "VALID", "EXPLICIT"]),
    "explicit_paddings": ListAttr(IntAttr(), default=[]),
}
FORMAT_2D = StringAttr("NHWC", choices=["NHWC", "NCHW"])
FORMAT_3D = StringAttr("NDHWC", choices=["NDHWC", "NCDHW"])
# The geometry of an axis along which each window is one pixel, less the output size.
POINTWISE = (1, 1, 1, 0)

_CHANNELS_FIRST = {"NCHW", "NCDHW", "CHANNELS_FIRST"}
_AXIS_NAMES = ("depth", "height", "width")
_LIMIT = 2**31


def output_sides(geometry: Geometry) -> Shape:
    return tuple([axis[-1] for axis in geometry])


class Window:
    """A node's strides, dilations and padding over `axes` spatial axes, checked.

    Shapes and lists have the batch first and the channels last, whatever the node's data format.
    """

    def __init__(self, attrs: AttrSlice, axes: int, *, crosses_channels: bool = False) -> None:
        self.rank = axes + 2
        self._channels_first = attrs.get("data_format") in _CHANNELS_FIRST
        self._same = attrs["padding"] == "SAME"
        self.strides = self.sizes(attrs, "strides", crosses_channels)
        # Dilation2D has its own name for them.
        name = "rates" if "rates" in attrs else "dilations"
        self.dilations = self.sizes(attrs, name) if name in attrs else (1,) * self.rank
        self.pads = self._pads(attrs)

    def channels_last(self, values: tuple[T, ...]) -> tuple[T, ...]:
        """One value for each axis, reordered from the node's data format."""
        return (values[0], *values[2:], values[1]) if self._channels_first else values

    def in_format(self, values: tuple[T, ...]) -> tuple[T, ...]:
        """The inverse of `channels_last`."""
        return (values[0], values[-1], *values[1:-1]) if self._channels_first else values

    def sizes(self, attrs: AttrSlice, name: str, crosses_channels: bool = False) -> Shape:
        """An attr that has a positive number for each axis."""
        given = attrs.get_list(name)
        if len(given) != self.rank or not all(0 < size < _LIMIT for size in given):
            message = f"{name} needs {self.rank} values in [1, 2**31), got {list(given)}"
            raise InvalidArgumentError(message)
        sizes = self.channels_last(given)
        if sizes[0] != 1 or (sizes[-1] != 1 and not crosses_channels):
            axes = "batch axis" if crosses_channels else "batch and channel axes"
            raise RefusedError(f"{name} must be 1 for the {axes}, got {list(given)}")
        return sizes

    def _pads(self, attrs: AttrSlice) -> tuple[Shape, ...]:
        given, count = attrs.get("explicit_paddings", ()), 2 * self.rank
        if attrs["padding"] != "EXPLICIT":
            if given:
                raise InvalidArgumentError("explicit_paddings needs padding='EXPLICIT'")
            return ((0, 0),) * self.rank
        if len(given) != count or not all(0 <= size < _LIMIT for size in given):
            message = f"explicit_paddings needs {count} values in [0, 2**31), got {list(given)}"
            raise InvalidArgumentError(message)
        pads = self.channels_last(tuple(zip(given[::2], given[1::2], strict=True)))
        if any(pads[0] + pads[-1]):
            message = f"explicit_paddings cannot pad the batch or the channels, got {list(given)}"
            raise InvalidArgumentError(message)
        return pads

    def _axis_geometry(self, axis: int, size: int, taps: int) -> AxisGeometry:
        stride, dilation = self.strides[axis], self.dilations[axis]
        before, after = self.pads[axis]
        extent = (taps - 1) * dilation + 1
        if self._same:
            out = -(-size // stride)
            before = max((out - 1) * stride + extent - size, 0) // 2
        else:
            room = before + size + after - extent + stride
            # As in TensorFlow, a window that is only a little too large gives an empty result.
            if room <= -stride:
                side = f"{_AXIS_NAMES[axis + 1 - self.rank]} {before + size + after}"
                raise InvalidArgumentError(f"a window of {extent} does not fit an image of {side}")
            out = max(room, 0) // stride
        return taps, stride, dilation, before, out

    def geometry(self, shape: Shape, taps: Shape) -> Geometry:
        """`taps` starts with the window's size along each spatial axis, like a filter's shape."""
        spatial = range(1, self.rank - 1)
        return tuple([self._axis_geometry(axis, shape[axis], taps[axis - 1]) for axis in spatial])

    def input_dims(self, name: str, shape: TensorShape) -> Dims:
        return self.channels_last(with_rank(name, shape, self.rank))

    def filter_dims(self, shape: TensorShape, rank: int) -> Dims:
        dims = with_rank("filter", shape, rank)
        if 0 in dims[: self.rank - 2]:
            sides = f"{'a depth, ' * (self.rank - 4)}a height and a width"
            raise InvalidArgumentError(f"filter needs {sides}, got shape {shape}")
        return dims

    def output_dims(self, dims: Dims, taps: Dims, channels: Dim) -> Dims:
        """The result's shape, in the node's own data format."""
        sides = []
        for axis in range(1, self.rank - 1):
            size, count = dims[axis], 1 if self._same else taps[axis - 1]
            sides.append(
                None if size is None or not count else self._axis_geometry(axis, size, count)[-1]
            )
        return self.in_format((dims[0], *sides, channels))

    def adapt_format(self, name: str, kernel: Callable[..., Array]) -> Callable[..., Array]:
        """Wrap a channels-last kernel: its first argument and its result take the node's format."""
        axes = tuple(range(self.rank))
        inward, outward = self.channels_last(axes), self.in_format(axes)

        def channels_first(images: Array, *others: object) -> Array:
            require_rank(name, images, self.rank)
            return kernel(images.transpose(inward), *others).transpose(outward).copy()

        return channels_first if self._channels_first else kernel
