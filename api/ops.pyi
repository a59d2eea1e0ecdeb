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
def NoOp(name: str | None = None) -> Any:
    """Does nothing. It gathers control inputs under one name."""
def Placeholder(dtype: DTypeLike, shape: ShapeLike | None = ..., name: str | None = None) -> Any:
    """An input, which must be fed in every run that needs it."""
def PlaceholderWithDefault(input: Any, shape: ShapeLike, name: str | None = None) -> Any:
    """An input that has the value of `input` when it is not fed."""
