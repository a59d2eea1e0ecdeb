"""Functions on string tensors. They take text or bytes, and give object arrays of bytes."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np

from ...graphs.columns._strings import to_str
from ...graphs.support.errors import InvalidArgumentError
from ...graphs.support.messages import brief
from ...graphs.types.conversion import to_array
from ...graphs.types.dtypes import Array, DTypeLike, float32, string
from ..eager.dispatch import apply
from ..sparse.tensor import SparseTensor


def lower(input: Any, *, encoding: str = "", name: str | None = None) -> Any:
    """Change letters to lower case.

    Args:
        input: Strings, of any shape.
        encoding: By default only ASCII letters change. With "utf-8", all letters do.
        name: The name of the node, while a graph is being built.

    Example:
        >>> hr.strings.lower(["Mill Race"])
        array([b'mill race'], dtype=object)
    """
    return apply("StringLower", input, encoding=encoding, name=name)


def upper(input: Any, *, encoding: str = "", name: str | None = None) -> Any:
    """Change letters to upper case.

    Args:
        input: Strings, of any shape.
        encoding: By default only ASCII letters change. With "utf-8", all letters do.
        name: The name of the node, while a graph is being built.

    Example:
        >>> hr.strings.upper(["Mill Race"])
        array([b'MILL RACE'], dtype=object)
    """
    return apply("StringUpper", input, encoding=encoding, name=name)


def strip(input: Any, *, name: str | None = None) -> Any:
    """Remove ASCII white space from both ends of each string.

    Args:
        input: Strings, of any shape.
        name: The name of the node, while a graph is being built.

    Example:
        >>> hr.strings.strip(["  mill race "])
        array([b'mill race'], dtype=object)
    """
    return apply("StringStrip", input, name=name)


def length(input: Any, *, unit: str = "BYTE", name: str | None = None) -> Any:
    """The length of each string, as int32.

    Args:
        input: Strings, of any shape.
        unit: "BYTE", or "UTF8_CHAR" for characters.
        name: The name of the node, while a graph is being built.

    Example:
        >>> hr.strings.length(["café"]), hr.strings.length(["café"], unit="UTF8_CHAR")
        (array([5], dtype=int32), array([4], dtype=int32))
    """
    return apply("StringLength", input, unit=unit, name=name)


def substr(input: Any, pos: Any, len: Any, *, unit: str = "BYTE", name: str | None = None) -> Any:
    """A part of each string `s`: `s[pos:][:len]`.

    Args:
        input: Strings, of any shape.
        pos: Where the part starts. A negative position counts from the end.
        len: The most units that the part has.
        unit: "BYTE", or "UTF8_CHAR" for characters.
        name: The name of the node, while a graph is being built.

    Example:
        >>> hr.strings.substr(["headrace", "weir"], -4, 3)
        array([b'rac', b'wei'], dtype=object)
    """
    return apply("Substr", input, pos, len, unit=unit, name=name)


def join(inputs: Sequence[Any], separator: str | bytes = "", *, name: str | None = None) -> Any:
    """Join strings element by element: `result[i] = separator.join(x[i] for x in inputs)`.

    Args:
        inputs: String tensors of one shape. A single string is used for every element.
        separator: What goes between the strings.
        name: The name of the node, while a graph is being built.

    Example:
        >>> hr.strings.join([["a", "b"], "csv"], ".")
        array([b'a.csv', b'b.csv'], dtype=object)
    """
    return apply("StringJoin", inputs, separator=separator, name=name)


def split(
    input: Any, sep: Any = None, *, maxsplit: int = -1, name: str | None = None
) -> SparseTensor:
    """Split each string as `bytes.split` does, into one row of a sparse matrix.

    Args:
        input: A vector of strings.
        sep: The separator. By default, any run of white space.
        maxsplit: The most splits in one string. By default there is no limit.
        name: The name of the node, while a graph is being built.

    Example:
        >>> hr.strings.split(["a b", "c"]).to_dense()
        array([[b'a', b'b'],
               [b'c', b'']], dtype=object)
    """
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
    r"""Replace the matches of a regular expression in each string.

    Args:
        input: Strings, of any shape.
        pattern: A regular expression, in RE2's syntax.
        rewrite: The replacement, in which `\1` to `\9` are groups and `\0` is the whole match.
        replace_global: Replace every match. If False, only the first.
        name: The name of the node, while a graph is being built.

    Example:
        >>> hr.strings.regex_replace(["a1b22"], "([0-9]+)", r"<\1>")
        array([b'a<1>b<22>'], dtype=object)
    """
    return apply(
        "StaticRegexReplace",
        input,
        pattern=pattern,
        rewrite=rewrite,
        replace_global=replace_global,
        name=name,
    )


def hash_bucket(input: Any, num_buckets: int, *, name: str | None = None) -> Any:
    """The bucket of each string `s`, as int64: `Fingerprint64(s) % num_buckets`.

    That hash, from FarmHash, is the same in every process and release.

    Args:
        input: Strings, of any shape.
        num_buckets: The number of buckets, at least 1.
        name: The name of the node, while a graph is being built.

    Example:
        >>> hr.strings.hash_bucket(["mill", "race", "mill"], 100)
        array([42, 78, 42])
    """
    return apply("StringToHashBucketFast", input, num_buckets=num_buckets, name=name)


def to_number(input: Any, dtype: DTypeLike = float32, *, name: str | None = None) -> Any:
    """Parse each string as a number. One that is not a number is an error.

    Args:
        input: Strings, of any shape.
        dtype: The dtype of the result.
        name: The name of the node, while a graph is being built.

    Example:
        >>> hr.strings.to_number(["1.5", "-2e1"])
        array([  1.5, -20. ], dtype=float32)
    """
    return apply("StringToNumber", input, out_type=dtype, name=name)


def decode(input: Any, *, errors: str = "strict") -> Array:
    """The strings of a result as `str`, in an object array of the same shape. It adds no node.

    Args:
        input: UTF-8 strings, of any shape.
        errors: What to do with other bytes, as in `bytes.decode`. By default they are an error.

    Example:
        >>> hr.strings.decode(hr.strings.lower(["Café"]))
        array(['café'], dtype=object)
    """
    strings = to_array(input, string, packed=True)
    try:
        return to_str(strings, errors)
    except UnicodeDecodeError as error:
        place = [int(at) for at in np.unravel_index(vars(error)["position"], strings.shape)]
        raise InvalidArgumentError(
            f"the string at {place} is not UTF-8: {brief(error.object)}; "
            'pass errors="replace" to decode it all the same'
        ) from None
