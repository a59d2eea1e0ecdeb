"""Functions on string tensors. They take text or bytes, and give object arrays of bytes."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from ...graphs.types.dtypes import DTypeLike, float32
from ..eager.dispatch import apply
from ..sparse.tensor import SparseTensor


def lower(input: Any, *, encoding: str = "", name: str | None = None) -> Any:
    """Change ASCII letters to lower case, or all letters with `encoding="utf-8"`."""
    return apply("StringLower", input, encoding=encoding, name=name)


def upper(input: Any, *, encoding: str = "", name: str | None = None) -> Any:
    """Change ASCII letters to upper case, or all letters with `encoding="utf-8"`."""
    return apply("StringUpper", input, encoding=encoding, name=name)


def strip(input: Any, *, name: str | None = None) -> Any:
    """Remove ASCII white space from both ends of each string."""
    return apply("StringStrip", input, name=name)


def length(input: Any, *, unit: str = "BYTE", name: str | None = None) -> Any:
    """The length of each string in bytes, or in characters with `unit="UTF8_CHAR"`."""
    return apply("StringLength", input, unit=unit, name=name)


def substr(input: Any, pos: Any, len: Any, *, unit: str = "BYTE", name: str | None = None) -> Any:
    """Up to `len` units of each string, from `pos` on. A negative `pos` counts from the end."""
    return apply("Substr", input, pos, len, unit=unit, name=name)


def join(inputs: Sequence[Any], separator: str | bytes = "", *, name: str | None = None) -> Any:
    """Join tensors of one shape, place by place. A single string is used in every place."""
    return apply("StringJoin", inputs, separator=separator, name=name)


def split(
    input: Any, sep: Any = None, *, maxsplit: int = -1, name: str | None = None
) -> SparseTensor:
    """The pieces of each string of a vector, one row for each. By default white space cuts."""
    parts = apply("StringSplitV2", input, "" if sep is None else sep, maxsplit=maxsplit, name=name)
    return SparseTensor.from_components(parts)


def regex_replace(
    input: Any,
    pattern: str | bytes,
    rewrite: str | bytes,
    *,
    replace_global: bool = True,
    name: str | None = None,
) -> Any:
    r"""Replace each match of an RE2 pattern, or only the first. `\1` in `rewrite` is a group."""
    return apply(
        "StaticRegexReplace",
        input,
        pattern=pattern,
        rewrite=rewrite,
        replace_global=replace_global,
        name=name,
    )


def hash_bucket(input: Any, num_buckets: int, *, name: str | None = None) -> Any:
    """An int64 in [0, num_buckets) for each string, the same in every process and release."""
    return apply("StringToHashBucketFast", input, num_buckets=num_buckets, name=name)


def to_number(input: Any, dtype: DTypeLike = float32, *, name: str | None = None) -> Any:
    """The number that each string spells."""
    return apply("StringToNumber", input, out_type=dtype, name=name)
