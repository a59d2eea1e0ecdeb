"""The kernels of the nodes that graphs/passes/sorting.py makes, which has checked their inputs."""

from __future__ import annotations

from functools import partial

import numpy as np

from ...graphs.ops.attr_specs import BoolAttr, TypeAttr
from ...graphs.ops.attrs import AttrSlice
from ...graphs.ops.kernel_api import Kernel, KernelEnv
from ...graphs.passes.sorting import ARGSORT, IS_IN, SEARCH, SORT, SORTED_UNIQUE
from ...graphs.rewriting.node_groups import InternalAttr
from ...graphs.types.dtypes import REAL, Array
from ..unique._unique import KeyTable
from ..unique.ops import dense_ids, require_key_limit
from . import op
from ._ordering import argsort_rows, is_among, search_sorted, sort_parts

_ATTRS = {"T": TypeAttr(REAL), "form": InternalAttr()}
# From this size, a sort is worth sharing between threads, and a vector is worth sampling.
_LARGE = 1 << 16
_SAMPLE = 2048
# With so few members, a comparison with each is quicker than a look-up.
_FEW_MEMBERS = 32


def _ascends(x: Array) -> bool:
    return bool((x[:-1] <= x[1:]).all())


def _sorted(x: Array, threads: int) -> Array:
    """As `np.sort(x, kind="stable")`, through NumPy's vectorised sort, which is not stable."""
    out = x.copy()
    if x.ndim == 1 and x.size >= _LARGE and _ascends(x[:_SAMPLE]) and _ascends(x):
        return out
    if threads == 1 or x.size < _LARGE:
        out.sort()
    elif x.size > x.shape[-1]:
        sort_parts(out.reshape(-1), np.arange(0, x.size + 1, x.shape[-1]), threads)
    else:
        row, half = out.reshape(-1), x.size // 2
        row.partition(half)
        bounds = [0, half, x.size]
        if threads >= 4:
            row[:half].partition(half // 2)
            row[half:].partition(half // 2)
            bounds = [0, half // 2, half, half + half // 2, x.size]
        sort_parts(row, np.array(bounds), threads)
    # Only zeros can show the order of equals. The bits of -0.0 are those of the least integer.
    if x.dtype.kind == "f" and x.view(f"i{x.itemsize}").min(initial=0) == -(256**x.itemsize // 2):
        out[out == 0] = x[x == 0]
    return out


def _repeats_much(x: Array) -> bool:
    """Whether a sample suggests so few distinct values that their table would stay in the cache."""
    sample = x[:: len(x) // _SAMPLE]
    return len(dense_ids(sample)[0]) < 0.97 * len(sample)


@op(f"{SORT}(x: T) -> y: T", attrs=_ATTRS, fresh=True)
def sort(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """Each row in ascending order."""
    return partial(_sorted, threads=env.threads)


@op(f"{ARGSORT}(x: T) -> order: int64", attrs=_ATTRS, fresh=True)
def argsort(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """The positions that sort each row, with the earlier of equals first."""
    threads = env.threads
    return lambda x: argsort_rows(x, threads)


@op(f"{SORTED_UNIQUE}(x: T) -> y: T", attrs=_ATTRS, fresh=True)
def sorted_unique(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """The distinct values of a vector, in ascending order. Each NaN is distinct."""
    threads = env.threads

    def kernel(x: Array) -> Array:
        if len(x) < _LARGE or _repeats_much(x):
            return _sorted(dense_ids(x)[0], threads)
        values, is_first = _sorted(x, threads), np.ones(len(x), bool)
        np.not_equal(values[1:], values[:-1], out=is_first[1:])
        return values if is_first.all() else values[is_first]

    return kernel


@op(
    f"{SEARCH}(table: T, values: T) -> places: int64",
    attrs={**_ATTRS, "right": BoolAttr(False)},
    fresh=True,
)
def search(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """As `np.searchsorted`."""
    return partial(search_sorted, attrs["right"], env.threads)


@op(f"{IS_IN}(x: T, members: T) -> found: bool", attrs=_ATTRS, fresh=True)
def is_in(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """Whether each element of the vector `x` is in the vector `members`. A NaN never is."""
    constant, threads = env.constant(1), env.threads
    fixed = None if constant is None else KeyTable(constant)

    def kernel(x: Array, members: Array) -> Array:
        require_key_limit("y", len(members))
        if len(members) <= _FEW_MEMBERS:
            return is_among(x, members, threads)
        table, found = fixed or KeyTable(members), np.empty(x.shape, bool)
        # Parts of this size stay in the cache.
        for start in range(0, len(x), _LARGE):
            part = slice(start, start + _LARGE)
            np.greater_equal(table.find(x[part], -1, threads), 0, out=found[part])
        return found

    return kernel
