"""Ops that measure, cut and split strings."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

import numpy as np

from ...graphs.columns.packed import PackedStrings, Strings, packed
from ...graphs.ops.attr_specs import BoolAttr, IntAttr, StringAttr, TypeAttr
from ...graphs.ops.attrs import AttrSlice
from ...graphs.ops.kernel_api import Kernel, KernelEnv, ShapeContext
from ...graphs.support.errors import InvalidArgumentError
from ...graphs.types.dtypes import INDEX, Array
from ...graphs.types.shapes import Dims, TensorShape
from ..common.checks import require_rank
from ..common.packing import REWRITES, unpacking, unpacking_outputs
from ..common.shape_rules import broadcast, unchanged_shape, with_rank
from . import _objects, _text, op

_ENCODING = StringAttr("", choices=["", "utf-8"])
_UNIT = StringAttr("BYTE", choices=["BYTE", "UTF8_CHAR"])


def _declare_case(name: str, first: str, change: Callable[[str], str]) -> None:
    """`first` is the first of the ASCII letters that change."""

    @op(
        f"{name}(input: string) -> output: string",
        attrs={"encoding": _ENCODING},
        shape=unchanged_shape,
        fresh=True,
        doc=f"Change ASCII letters to {change.__name__} case, or all letters if `encoding` is "
        '"utf-8".',
        **REWRITES,
    )
    @unpacking
    def factory(attrs: AttrSlice, env: KernelEnv) -> Kernel:
        flip, unicode = partial(_text.flip_case, ord(first), env.threads), attrs["encoding"]

        def kernel(strings: Strings) -> PackedStrings:
            result, wide = flip(strings)
            if wide is None or not unicode:
                return result
            # Python has Unicode's tables.
            others = _objects.map_strings(
                lambda text: change(text.decode(errors="replace")).encode(), strings[wide]
            )
            result.refs[wide] = (changed := packed(others)).refs
            return PackedStrings(result.refs, (result.owners, changed.owners), result.originals)

        return kernel


_declare_case("StringLower", "A", str.lower)
_declare_case("StringUpper", "a", str.upper)


@op("StringStrip(input: string) -> output: string", shape=unchanged_shape, fresh=True, **REWRITES)
@unpacking
def string_strip(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """Remove ASCII white space from both ends of each string."""
    return partial(_text.strip, env.threads)


@op(
    "StringLength(input: string) -> output: int32",
    attrs={"unit": _UNIT},
    shape=unchanged_shape,
    fresh=True,
    takes_packed=(0,),
)
def string_length(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """The length of each string, in bytes or in UTF-8 characters."""
    return partial(_text.lengths, attrs["unit"] == "UTF8_CHAR")


def _substr_shape(context: ShapeContext) -> TensorShape:
    return broadcast(context.shape(0), context.shape(1).merge_with(context.shape(2)))


@op(
    "Substr(input: string, pos: T, len: T) -> output: string",
    attrs={"T": TypeAttr(INDEX), "unit": _UNIT},
    shape=_substr_shape,
    fresh=True,
    **REWRITES,
)
@unpacking
def substr(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """Up to `len` units of each string, from `pos` on.

    A negative `pos` counts from the end, and a negative `len` takes all the rest. The two have one
    shape, which broadcasts with that of `input`.
    """
    characters = attrs["unit"] == "UTF8_CHAR"

    def kernel(strings: Array, pos: Array, length: Array) -> PackedStrings:
        if pos.shape != length.shape:
            shapes = f"{list(pos.shape)} and {list(length.shape)}"
            raise InvalidArgumentError(f"pos and len must have one shape, got {shapes}")
        if pos.ndim and pos.shape != strings.shape:
            strings, pos, length = np.broadcast_arrays(strings, pos, length)
        return _text.substrings(strings, pos, length, characters)

    return kernel


def _split_shape(context: ShapeContext) -> list[Dims]:
    with_rank("input", context.shape(0), 1)
    with_rank("the separator", context.shape(1), 0)
    return [(None, 2), (None,), (2,)]


@op(
    "StringSplitV2(input: string, sep: string) -> indices: int64, values: string, shape: int64",
    attrs={"maxsplit": IntAttr(-1)},
    shape=_split_shape,
    fresh=True,
    **REWRITES,
)
def string_split_v2(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """Split each string of a vector, giving a sparse matrix with one row for each.

    An empty `sep` splits on runs of white space. `maxsplit` limits the cuts in each string, unless
    it is negative.
    """
    maxsplit, threads = attrs["maxsplit"], env.threads

    def kernel(strings: Array, sep: Array) -> tuple[Array, Strings, Array]:
        require_rank("input", strings, 1)
        require_rank("sep", sep, 0)
        return _text.split(strings, sep.item(), maxsplit, threads)

    return unpacking_outputs(attrs, kernel, [1])


@op(
    "StringSplit(input: string, delimiter: string) -> indices: int64, values: string, shape: int64",
    attrs={"skip_empty": BoolAttr(True)},
    shape=_split_shape,
    fresh=True,
    **REWRITES,
)
def string_split(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """Split each string of a vector at every byte that is in `delimiter`, giving a sparse matrix.

    An empty `delimiter` splits into single bytes. An empty string has no pieces.
    """
    skip_empty, threads = attrs["skip_empty"], env.threads

    def kernel(strings: Array, delimiter: Array) -> tuple[Array, Strings, Array]:
        require_rank("input", strings, 1)
        require_rank("delimiter", delimiter, 0)
        return _text.split_on_any(strings, delimiter.item(), skip_empty, threads)

    return unpacking_outputs(attrs, kernel, [1])
