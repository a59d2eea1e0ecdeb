"""The features that a parsing node asks for, as its attrs describe them."""

from __future__ import annotations

import math
from collections.abc import Iterator
from typing import NamedTuple

from ...graphs.ops.attrs import AttrSlice
from ...graphs.support.errors import InvalidArgumentError
from ...graphs.support.messages import brief, counted
from ...graphs.types.dtypes import Array, DType, float32, int32, int64, string
from ...graphs.types.shapes import UNKNOWN, TensorShape
from ..common.arrays import zeros
from ._examples import Fault, Kind, Layout, ParseError

KINDS = {string: Kind.BYTES, float32: Kind.FLOATS, int64: Kind.INTS}
_LIST_NAMES = {Kind.BYTES: "bytes_list", Kind.FLOATS: "float_list", Kind.INTS: "int64_list"}
# A protobuf message is under 2 GiB, so no feature has more values.
_MAX_VALUES = 2**31


class Group(NamedTuple):
    """An op's features of one layout, by the names of the attrs and inputs that describe them.

    Attributes:
        layout: SPARSE, RAGGED, or FIXED for all dense features.
        keys: The input or attr that has the keys.
        types: The attr that has the dtypes.
        details: The attr that has the shapes of dense features or the split types of ragged ones.
        count_attr: The attr that repeats the number of features.
        outputs: How many outputs each feature has.
        is_list: Whether these are feature lists.
    """

    layout: Layout
    keys: str
    types: str
    details: str | None
    count_attr: str | None
    outputs: int
    is_list: bool = False


class Feature(NamedTuple):
    """One wanted feature.

    Attributes:
        dims: The shape of a dense feature, without the axes of examples and steps.
        outputs: The positions of its tensors among the op's outputs.
        default: The position of its default among the defaults, or -1.
        required: Whether a dense feature list must be present.
    """

    dtype: DType
    layout: Layout
    is_list: bool
    dims: tuple[int, ...]
    narrow_splits: bool
    outputs: tuple[int, ...]
    default: int
    key: bytes = b""
    required: bool = False

    @property
    def kind(self) -> Kind:
        return KINDS[self.dtype]

    @property
    def stride(self) -> int:
        return math.prod(self.dims)

    @property
    def padding(self) -> Array:
        return zeros((), self.dtype.dtype)

    def shapes(self, batch: TensorShape) -> list[TensorShape]:
        """The shapes of its outputs, for examples of the shape `batch`."""
        known = batch.rank is not None
        if self.layout == Layout.SPARSE:
            rank = len(batch) + self.is_list + 1 if known else None
            return [TensorShape([None, rank]), TensorShape([None]), TensorShape([rank])]
        if self.layout == Layout.RAGGED:
            count = batch[0] if batch.rank else None
            sizes = [None, None if count is None else count + 1, None]
            return [TensorShape([size]) for size in sizes[: len(self.outputs)]]
        steps = [None] * (self.is_list or self.layout == Layout.PADDED)
        values = TensorShape([*batch, *steps, *self.dims]) if known else UNKNOWN
        return [values, batch][: len(self.outputs)]


def describe(groups: tuple[Group, ...], attrs: AttrSlice) -> Iterator[Feature]:
    """The features of all groups, still without keys."""
    first = 0
    for group in groups:
        dtypes = attrs[group.types]
        count = len(dtypes)
        if group.count_attr and attrs[group.count_attr] != count:
            raise InvalidArgumentError(
                f"{group.count_attr} is {attrs[group.count_attr]}, but {group.types} has "
                f"{counted(count, 'dtype')}"
            )
        details = attrs[group.details] if group.details else [UNKNOWN] * count
        require_one_each(group, str(group.details), len(details), count)
        dense = group.layout == Layout.FIXED
        for index, (dtype, detail) in enumerate(zip(dtypes, details, strict=True)):
            layout, dims = _dense_layout(group, index, detail) if dense else (group.layout, ())
            outputs = tuple(range(first + index, first + count * group.outputs, count))
            default = index if dense and not group.is_list else -1
            yield Feature(dtype, layout, group.is_list, dims, detail is int32, outputs, default)
        first += count * group.outputs


def require_one_each(group: Group, name: str, found: int, count: int) -> None:
    if found != count:
        raise InvalidArgumentError(
            f"{name} has {counted(found, 'value')}, but {group.types} has {counted(count, 'dtype')}"
        )


def _dense_layout(group: Group, index: int, shape: TensorShape) -> tuple[Layout, tuple[int, ...]]:
    may_pad = group.details == "dense_shapes"
    padded = may_pad and bool(shape.rank) and shape[0] is None
    dims = tuple([size for size in shape.dims or () if size is not None])
    if shape.rank != len(dims) + padded:
        but = ", except for its first dimension" if may_pad else ""
        raise InvalidArgumentError(f"{group.details}[{index}] must be known{but}, got {shape}")
    if math.prod(filter(None, dims)) > _MAX_VALUES:
        raise InvalidArgumentError(f"{group.details}[{index}] = {shape} is larger than any example")
    return Layout.PADDED if padded else Layout.FIXED, dims


def explain(error: ParseError, features: tuple[Feature, ...], names: Array | None) -> str:
    """The message for a failure of the native parser."""
    fault, index, number, step, found = error.args
    example = f"example {index}"
    if names is not None and names.size > index and (name := names.item(index)):
        example += f" ({_quoted(name)})"
    if fault == Fault.BAD_EXAMPLE:
        return f"{example} is cut short or corrupt, or is not a serialized tf.Example"
    feature = features[number]
    subject = f"feature {'list ' * feature.is_list}{_quoted(feature.key)}"
    shape, padded = list(feature.dims), feature.layout == Layout.PADDED
    if fault == Fault.BAD_DEFAULT:
        needs = "be one value, to pad with" if padded else f"be empty or have shape {shape}"
        return f"the default of {subject} must {needs}, got shape {found}"
    if fault == Fault.MISSING:
        return f"{example}: {subject} is missing, and has no default"
    place = f"{example}: {subject}" + f", step {step}," * feature.is_list
    if fault == Fault.WRONG_KIND:
        return f"{place} has the kind {_LIST_NAMES[found]}, but must be {_LIST_NAMES[feature.kind]}"
    if fault == Fault.WRONG_COUNT:
        needs = f"rows of shape {shape} need a multiple of" if padded else f"shape {shape} needs"
        return f"{place} has {counted(found, 'value')}, but {needs} {feature.stride}"
    return f"{place} is cut short or corrupt"


def _quoted(text: bytes) -> str:
    return brief(text.decode(errors="replace"))
