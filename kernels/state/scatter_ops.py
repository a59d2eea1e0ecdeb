"""The ops that change part of a variable. Each is atomic, and changes nothing if it fails."""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import TypeAlias

import numpy as np

from ...graphs.ops.attr_specs import BoolAttr, IntAttr, TypeAttr
from ...graphs.ops.attrs import AttrSlice
from ...graphs.ops.kernel_api import Kernel, KernelEnv
from ...graphs.ops.registry import find_op
from ...graphs.support.errors import InvalidArgumentError
from ...graphs.types.dtypes import DATA, NUMERIC, REAL, Array
from ..array.scatter import locate
from ..array.slice import strided_slice
from ..common.checks import require_in_range, require_min_rank
from ..common.type_attrs import ANY_DATA, ANY_INDEX
from . import op
from .common import WRITE
from .variable_ops import variable_finder

# Takes a target, the numbers of its rows to change, and an update for each or one for all.
Combine: TypeAlias = Callable[[Array, Array, Array], None]


def _replace(target: Array, rows: Array, updates: Array) -> None:
    target[rows] = updates


def _divide(target: Array, rows: Array, updates: Array) -> None:
    if target.dtype.kind in "fc":
        np.divide.at(target, rows, updates)
        return
    if rows.size and not updates.all():
        raise InvalidArgumentError("integer division by zero")
    # No ufunc rounds toward zero.
    divisors = np.broadcast_to(updates, (len(rows), *target.shape[1:]))
    for row, divisor in zip(rows, divisors, strict=True):
        target[row] = (target[row] - np.fmod(target[row], divisor)) // divisor


_COMBINERS: dict[str, tuple[Combine, str]] = {
    "Update": (_replace, "Replace {} with `updates`. Of repeated indices the last wins."),
    "Add": (np.add.at, "Add `updates` to {}. Repeated indices add up."),
    "Sub": (np.subtract.at, "Subtract `updates` from {}. Repeated indices add up."),
    "Mul": (np.multiply.at, "Multiply {} by `updates`."),
    "Div": (_divide, "Divide {} by `updates`, rounding integers toward zero."),
    "Min": (np.minimum.at, "Lower {} to `updates`, where those are smaller."),
    "Max": (np.maximum.at, "Raise {} to `updates`, where those are larger."),
}
# The dtypes of those that do not take just the numbers.
_TYPES = {"Update": DATA, "Min": REAL, "Max": REAL}


def _require_updates(updates: Array, shape: tuple[int, ...]) -> None:
    if updates.shape != shape:
        message = f"updates must have shape {list(shape)}, got {list(updates.shape)}"
        raise InvalidArgumentError(message)


def _declare_scatter(suffix: str, combine: Combine, doc: str) -> None:
    @op(
        f"ResourceScatter{suffix}(resource: resource, indices: Tindices, updates: dtype)",
        attrs={"dtype": TypeAttr(_TYPES.get(suffix, NUMERIC)), "Tindices": ANY_INDEX},
        doc=doc.format("a variable's rows at `indices`"),
        effect=WRITE,
        resource="resource",
    )
    def factory(attrs: AttrSlice, env: KernelEnv) -> Kernel:
        find, dtype = variable_finder(env), attrs.get_type("dtype")

        def kernel(resource: Array, indices: Array, updates: Array) -> None:
            def change(value: Array) -> None:
                require_min_rank("the variable", value, 1)
                changes = updates
                if updates.ndim:
                    _require_updates(updates, indices.shape + value.shape[1:])
                    changes = updates.reshape(indices.size, *value.shape[1:])
                require_in_range("indices", indices, len(value))
                combine(value, indices.reshape(-1), changes)

            find(resource).update(dtype, change)

        return kernel


def _declare_scatter_nd(suffix: str, combine: Combine, doc: str) -> None:
    @op(
        f"ResourceScatterNd{suffix}(ref: resource, indices: Tindices, updates: T)",
        attrs={
            "T": TypeAttr(_TYPES.get(suffix, NUMERIC)),
            "Tindices": ANY_INDEX,
            "use_locking": BoolAttr(default=True),
            "bad_indices_policy": find_op("ScatterNd").attrs["bad_indices_policy"],
        },
        doc=doc.format("a variable's slices at the coordinates in `indices`"),
        effect=WRITE,
        resource="ref",
    )
    def factory(attrs: AttrSlice, env: KernelEnv) -> Kernel:
        find, dtype = variable_finder(env), attrs.get_type("T")
        ignore = attrs["bad_indices_policy"] == "IGNORE"

        def kernel(resource: Array, indices: Array, updates: Array) -> None:
            require_min_rank("indices", indices, 1)

            def change(value: Array) -> None:
                depth = indices.shape[-1]
                require_min_rank("the variable", value, max(depth, 1))
                inner = value.shape[depth:]
                _require_updates(updates, indices.shape[:-1] + inner)
                rows, valid = locate(indices, value.shape, ignore)
                changes = updates.reshape(math.prod(indices.shape[:-1]), *inner)
                target = value.reshape(math.prod(value.shape[:depth]), *inner)
                combine(target, rows, changes if valid is None else changes[valid])

            find(resource).update(dtype, change)

        return kernel


for _suffix, _entry in _COMBINERS.items():
    _declare_scatter(_suffix, *_entry)
    if _suffix not in ("Mul", "Div"):
        _declare_scatter_nd(_suffix, *_entry)


@op(
    "ResourceStridedSliceAssign(ref: resource, begin: Index, end: Index, strides: Index, value: T)",
    attrs={
        "T": ANY_DATA,
        "Index": ANY_INDEX,
        **{
            f"{name}_mask": IntAttr(default=0)
            for name in ("begin", "end", "ellipsis", "new_axis", "shrink_axis")
        },
    },
    effect=WRITE,
    resource="ref",
)
def resource_strided_slice_assign(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """Broadcast `value` to the part of a variable that StridedSlice would give."""
    find, dtype, view_of = variable_finder(env), attrs.get_type("T"), strided_slice(attrs, env)

    def kernel(resource: Array, begin: Array, end: Array, strides: Array, value: Array) -> None:
        find(resource).update(
            dtype, lambda old: np.copyto(view_of(old, begin, end, strides), value)
        )

    return kernel
