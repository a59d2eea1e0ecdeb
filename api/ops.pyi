# Written by `make generate` from the op declarations.
# fmt: off
# ruff: noqa: E501, F401
from collections.abc import Callable, Sequence
from typing import Any

from headrace.graphs.dtypes import DTypeLike
from headrace.graphs.shapes import ShapeLike

def __getattr__(name: str) -> Callable[..., Any]: ...  # ops that users declare
def Const(value: Any, dtype: DTypeLike | None = ..., name: str | None = None) -> Any:
    """A read-only copy of `value`."""
def Identity(input: Any, name: str | None = None) -> Any:
    """The input, unchanged."""
def ListDiff(x: Any, y: Any, out_idx: DTypeLike | None = ..., name: str | None = None) -> tuple[Any, Any]:
    """The elements of the vector `x` that are not in the vector `y`, and their positions in `x`."""
def NoOp(name: str | None = None) -> Any:
    """Does nothing. It gathers control inputs under one name."""
def Placeholder(dtype: DTypeLike, shape: ShapeLike | None = ..., name: str | None = None) -> Any:
    """An input, which must be fed in every run that needs it."""
def PlaceholderWithDefault(input: Any, shape: ShapeLike, name: str | None = None) -> Any:
    """An input that has the value of `input` when it is not fed."""
def Unique(x: Any, out_idx: DTypeLike | None = ..., name: str | None = None) -> tuple[Any, Any]:
    """The distinct elements of a vector in order of first appearance, so that `y[idx]` is `x`."""
def UniqueV2(x: Any, axis: Any, out_idx: DTypeLike | None = ..., name: str | None = None) -> tuple[Any, Any]:
    """The distinct slices of `x` along an axis, in order of first appearance."""
def UniqueWithCounts(x: Any, out_idx: DTypeLike | None = ..., name: str | None = None) -> tuple[Any, Any, Any]:
    """As Unique, with the number of times that each element of `y` occurs."""
def UniqueWithCountsV2(x: Any, axis: Any, out_idx: DTypeLike | None = ..., name: str | None = None) -> tuple[Any, Any, Any]:
    """As UniqueV2, with the number of times that each slice of `y` occurs."""
