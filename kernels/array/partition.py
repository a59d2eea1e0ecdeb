"""Ops that partition a tensor, or stitch partitions together."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import pairwise
from typing import Any

import numpy as np

from ...graphs.ops.attr_specs import IntAttr
from ...graphs.ops.attrs import AttrSlice
from ...graphs.ops.kernel_api import Kernel, KernelEnv, ShapeContext
from ...graphs.support.errors import InvalidArgumentError
from ...graphs.types.dtypes import Array
from ...graphs.types.shapes import UNKNOWN, Dims, ShapeLike, TensorShape
from ..common.arrays import zeros
from ..common.checks import greatest, require_in_range
from ..common.type_attrs import ANY_DATA
from . import op

# Up to this many partitions, a scan for each is faster than one sort.
_FEW_PARTITIONS = 6


def _slice_dims(name: str, data: Dims, labels_name: str, labels: Dims) -> Any:
    """The shape of the slices of `data`, of which there is one for each label."""
    start = data[: len(labels)]
    if start != labels and not TensorShape(start).is_compatible_with(labels):
        message = f"the shape of {name}, {list(data)}, must start with that of {labels_name}"
        raise InvalidArgumentError(f"{message}, {list(labels)}")
    return data[len(labels) :]


def _partition_shapes(context: ShapeContext) -> list[ShapeLike]:
    data, labels = context.shape(0).dims, context.shape(1).dims
    count = context.attrs.get_int("num_partitions")
    if data is None or labels is None:
        return [UNKNOWN] * count
    return [(None, *_slice_dims("data", data, "partitions", labels))] * count


@op(
    "DynamicPartition(data: T, partitions: int32) -> outputs: num_partitions * T",
    attrs={"num_partitions": IntAttr(minimum=1), "T": ANY_DATA},
    shape=_partition_shapes,
    fresh=True,
)
def dynamic_partition(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """Sends each slice of `data` to the output that `partitions` names, keeping their order."""
    count = attrs.get_int("num_partitions")
    # NumPy's stable sort is a radix sort for narrow integers.
    narrow = np.min_scalar_type(count)

    def kernel(data: Array, partitions: Array) -> list[Array]:
        dims = _slice_dims("data", data.shape, "partitions", partitions.shape)
        require_in_range("partitions", partitions, count)
        labels, slices = partitions.ravel(), data.ravel().reshape(partitions.size, *dims)
        if count <= _FEW_PARTITIONS:
            return [slices.take((labels == label).nonzero()[0], 0) for label in range(count)]
        order = labels.astype(narrow).argsort(kind="stable")
        ends = np.bincount(labels, minlength=count).cumsum().tolist()
        return [slices.take(order[start:end], 0) for start, end in pairwise([0, *ends])]

    return kernel


def _common_slice_shape(shapes: Sequence[Dims | None]) -> TensorShape:
    count = len(shapes) // 2
    merged = UNKNOWN
    for i, (indices, data) in enumerate(zip(shapes[:count], shapes[count:], strict=True)):
        if indices is not None and data is not None:
            dims = _slice_dims(f"data[{i}]", data, f"indices[{i}]", indices)
            if merged.dims != dims:
                if not merged.is_compatible_with(dims):
                    message = f"data[{i}] has slices of shape {list(dims)}, but others of {merged}"
                    raise InvalidArgumentError(message)
                merged = merged.merge_with(dims)
    return merged


def _stitched_length(indices: Sequence[Array]) -> int:
    return max([0, *(greatest(part) + 1 for part in indices if part.size)])


def _stitch_shape(context: ShapeContext) -> ShapeLike:
    dims, count = (
        _common_slice_shape([shape.dims for shape in context.shapes]).dims,
        context.attrs["N"],
    )
    indices = [value for i in range(count) if (value := context.value(i)) is not None]
    length = _stitched_length(indices) if len(indices) == count else None
    return UNKNOWN if dims is None else (length, *dims)


def _stitch(*inputs: Array) -> Array:
    count = len(inputs) // 2
    dims: Any = _common_slice_shape([array.shape for array in inputs]).dims
    out = zeros((_stitched_length(inputs[:count]), *dims), inputs[-1].dtype)
    for i, (indices, data) in enumerate(zip(inputs[:count], inputs[count:], strict=True)):
        require_in_range(f"indices[{i}]", indices, len(out))
        out[indices.ravel()] = data.reshape(indices.size, *dims)
    return out


_STITCH_ATTRS = {"N": IntAttr(minimum=1), "T": ANY_DATA}


@op(
    "DynamicStitch(indices: N * int32, data: N * T) -> merged: T",
    attrs=_STITCH_ATTRS,
    shape=_stitch_shape,
    fresh=True,
)
def dynamic_stitch(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """Merges slices, so that `merged[indices[m][i]]` is `data[m][i]`.

    Of repeated indices the last wins, and rows that no index names are zeros.
    """
    return _stitch


@op(
    "ParallelDynamicStitch(indices: N * int32, data: N * T) -> merged: T",
    attrs=_STITCH_ATTRS,
    shape=_stitch_shape,
    fresh=True,
)
def parallel_dynamic_stitch(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """The same as DynamicStitch. TensorFlow leaves the result of repeated indices open."""
    return _stitch
