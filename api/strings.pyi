# Written by `make generate` from the functions' own signatures.
# fmt: off
# ruff: noqa
from collections.abc import Sequence
from typing import Any, overload

from headrace.engine.building.tensor import Tensor as _Tensor
from headrace.graphs.types.dtypes import Array, DType as _DType, DTypeLike
from headrace.graphs.types.hints import Data
import builtins

from headrace.engine.functional.strings import decode as decode
@overload
def hash_bucket(input: Data, num_buckets: int, *, name: str | None = ...) -> Array:
    """The bucket of each string `s`, as int64: `Fingerprint64(s) % num_buckets`."""
@overload
def hash_bucket(input: Any, num_buckets: int, *, name: str | None = ...) -> _Tensor:
    """The bucket of each string `s`, as int64: `Fingerprint64(s) % num_buckets`."""
@overload
def join(inputs: Sequence[Data], separator: str | bytes = ..., *, name: str | None = ...) -> Array:
    """Join strings element by element: `result[i] = separator.join(x[i] for x in inputs)`."""
@overload
def join(inputs: Sequence[Any], separator: str | bytes = ..., *, name: str | None = ...) -> _Tensor:
    """Join strings element by element: `result[i] = separator.join(x[i] for x in inputs)`."""
@overload
def length(input: Data, *, unit: str = ..., name: str | None = ...) -> Array:
    """The length of each string, as int32."""
@overload
def length(input: Any, *, unit: str = ..., name: str | None = ...) -> _Tensor:
    """The length of each string, as int32."""
@overload
def lower(input: Data, *, encoding: str = ..., name: str | None = ...) -> Array:
    """Change letters to lower case."""
@overload
def lower(input: Any, *, encoding: str = ..., name: str | None = ...) -> _Tensor:
    """Change letters to lower case."""
@overload
def regex_replace(input: Data, pattern: str | bytes, rewrite: str | bytes, *, replace_global: builtins.bool = ..., name: str | None = ...) -> Array:
    """Replace the matches of a regular expression in each string."""
@overload
def regex_replace(input: Any, pattern: str | bytes, rewrite: str | bytes, *, replace_global: builtins.bool = ..., name: str | None = ...) -> _Tensor:
    """Replace the matches of a regular expression in each string."""
from headrace.engine.functional.strings import split as split
@overload
def strip(input: Data, *, name: str | None = ...) -> Array:
    """Remove ASCII white space from both ends of each string."""
@overload
def strip(input: Any, *, name: str | None = ...) -> _Tensor:
    """Remove ASCII white space from both ends of each string."""
@overload
def substr(input: Data, pos: Data, len: Data, *, unit: str = ..., name: str | None = ...) -> Array:
    """A part of each string `s`: `s[pos:][:len]`."""
@overload
def substr(input: Any, pos: Any, len: Any, *, unit: str = ..., name: str | None = ...) -> _Tensor:
    """A part of each string `s`: `s[pos:][:len]`."""
@overload
def to_number(input: Data, dtype: DTypeLike = ..., *, name: str | None = ...) -> Array:
    """Parse each string as a number. One that is not a number is an error."""
@overload
def to_number(input: Any, dtype: DTypeLike = ..., *, name: str | None = ...) -> _Tensor:
    """Parse each string as a number. One that is not a number is an error."""
@overload
def upper(input: Data, *, encoding: str = ..., name: str | None = ...) -> Array:
    """Change letters to upper case."""
@overload
def upper(input: Any, *, encoding: str = ..., name: str | None = ...) -> _Tensor:
    """Change letters to upper case."""
__all__ = ['decode', 'hash_bucket', 'join', 'length', 'lower', 'regex_replace', 'split', 'strip', 'substr', 'to_number', 'upper']
