"""From a ragged tensor to a sparse one."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from ...graphs.ops.attr_specs import IntAttr
from ...graphs.ops.attrs import AttrSlice
from ...graphs.ops.kernel_api import Kernel, KernelEnv, ShapeContext
from ...graphs.types.dtypes import Array
from ...graphs.types.shapes import ShapeLike
from ..common.checks import require_min_rank, require_rank
from ..common.shape_rules import with_min_rank, with_rank
from ..common.type_attrs import ANY_DATA
from . import op
from ._rows import longest_row
from .common import SPLITS


def _ragged_shapes(context: ShapeContext) -> list[ShapeLike]:
    *levels, values = context.shapes
    for level, splits in enumerate(levels):
        with_rank(f"rt_nested_splits[{level}]", splits, 1)
    dims = with_min_rank("rt_dense_values", values, 1)
    rank = None if dims is None else len(levels) + len(dims)
    return [(values.num_elements(), rank), (values.num_elements(),), (rank,)]


@op(
    "RaggedTensorToSparse(rt_nested_splits: RAGGED_RANK * Tsplits, rt_dense_values: T)"
    " -> sparse_indices: int64, sparse_values: T, sparse_dense_shape: int64",
    attrs={"RAGGED_RANK": IntAttr(minimum=1), "T": ANY_DATA, "Tsplits": SPLITS},
    shape=_ragged_shapes,
    fresh=True,
)
def ragged_tensor_to_sparse(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """A ragged tensor as a sparse one. Its row splits are given from the outermost in."""

    def kernel(*inputs: Array) -> tuple[Array, Array, Array]:
        *levels, values = inputs
        require_min_rank("rt_dense_values", values, 1)
        for level, splits in enumerate(levels):
            require_rank(f"rt_nested_splits[{level}]", splits, 1)
        counts = [*(max(len(splits) - 1, 0) for splits in levels), len(values)]
        columns, shape = [np.arange(counts[0])], counts[:1]
        for level, splits in enumerate(levels):
            shape.append(longest_row(f"rt_nested_splits[{level}]", splits, counts[level + 1]))
            lengths = splits[1:] - splits[:-1]
            columns = [column.repeat(lengths) for column in columns]
            columns.append(np.arange(counts[level + 1]) - splits[:-1].repeat(lengths))
        inner = values.shape[1:]
        shape += inner
        indices = np.empty((*values.shape, len(shape)), np.int64)
        for axis, column in enumerate(columns):
            indices[..., axis] = column.reshape(-1, *(1,) * len(inner)) if inner else column
        grids: Sequence[Array] = np.indices(inner, sparse=True) if inner else ()
        for axis, grid in enumerate(grids, len(columns)):
            indices[..., axis] = grid
        return indices.reshape(-1, len(shape)), values.flatten(), np.array(shape, np.int64)

    return kernel
