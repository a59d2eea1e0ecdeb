# Written by `make generate` from the op declarations.
# fmt: off
# ruff: noqa: E501, F401
from collections.abc import Callable, Sequence
from typing import Any

from headrace.graphs.dtypes import DTypeLike
from headrace.graphs.shapes import ShapeLike

def __getattr__(name: str) -> Callable[..., Any]: ...  # ops that users declare
def Case(branch_index: Any, input: Sequence[Any], Tout: Sequence[DTypeLike], branches: Sequence[Any], output_shapes: Sequence[ShapeLike] | None = ..., name: str | None = None) -> list[Any]:
    """Call `branches[branch_index]`, or the last branch if the index is out of range."""
def Const(value: Any, dtype: DTypeLike | None = ..., name: str | None = None) -> Any:
    """A read-only copy of `value`."""
def DecodeCSV(records: Any, record_defaults: Sequence[Any], field_delim: str | bytes | None = ..., use_quote_delim: bool | None = ..., na_value: str | bytes | None = ..., select_cols: Sequence[int] | None = ..., name: str | None = None) -> list[Any]:
    """Split each string as one CSV record, into a tensor for each column."""
def Identity(input: Any, name: str | None = None) -> Any:
    """The input, unchanged."""
def If(cond: Any, input: Sequence[Any], Tout: Sequence[DTypeLike], then_branch: Any, else_branch: Any, output_shapes: Sequence[ShapeLike] | None = ..., name: str | None = None) -> list[Any]:
    """Call `then_branch` if `cond` is true, and otherwise `else_branch`."""
def ListDiff(x: Any, y: Any, out_idx: DTypeLike | None = ..., name: str | None = None) -> tuple[Any, Any]:
    """The elements of the vector `x` that are not in the vector `y`, and their positions in `x`."""
def NoOp(name: str | None = None) -> Any:
    """Does nothing. It gathers control inputs under one name."""
def PartitionedCall(args: Sequence[Any], Tout: Sequence[DTypeLike], f: Any, config: str | bytes | None = ..., config_proto: str | bytes | None = ..., executor_type: str | bytes | None = ..., name: str | None = None) -> list[Any]:
    """Call the function `f`."""
def Placeholder(dtype: DTypeLike, shape: ShapeLike | None = ..., name: str | None = None) -> Any:
    """An input, which must be fed in every run that needs it."""
def PlaceholderWithDefault(input: Any, shape: ShapeLike, name: str | None = None) -> Any:
    """An input that has the value of `input` when it is not fed."""
def ReadCSV(paths: Sequence[str | bytes], output_types: Sequence[DTypeLike], batch_size: int, stack: bool | None = ..., complete: bool | None = ..., inferred: bool | None = ..., header: str | bytes | None = ..., names: Sequence[str | bytes] | None = ..., skip_rows: int | None = ..., delimiter: str | bytes | None = ..., skip_spaces: str | bytes | None = ..., quoting: bool | None = ..., decimal: str | bytes | None = ..., thousands: str | bytes | None = ..., missing: Sequence[str | bytes] | None = ..., encoding: str | bytes | None = ..., max_record_bytes: int | None = ..., name: str | None = None, **more: Any) -> list[Any]:
    """The next batch of rows from CSV files, or `OutOfRangeError` after the last."""
def StatefulPartitionedCall(args: Sequence[Any], Tout: Sequence[DTypeLike], f: Any, config: str | bytes | None = ..., config_proto: str | bytes | None = ..., executor_type: str | bytes | None = ..., name: str | None = None) -> list[Any]:
    """Call the function `f`."""
def StatelessCase(branch_index: Any, input: Sequence[Any], Tout: Sequence[DTypeLike], branches: Sequence[Any], output_shapes: Sequence[ShapeLike] | None = ..., name: str | None = None) -> list[Any]:
    """Call `branches[branch_index]`, or the last branch if the index is out of range."""
def StatelessIf(cond: Any, input: Sequence[Any], Tout: Sequence[DTypeLike], then_branch: Any, else_branch: Any, output_shapes: Sequence[ShapeLike] | None = ..., name: str | None = None) -> list[Any]:
    """Call `then_branch` if `cond` is true, and otherwise `else_branch`."""
def StatelessWhile(input: Sequence[Any], cond: Any, body: Any, output_shapes: Sequence[ShapeLike] | None = ..., parallel_iterations: int | None = ..., name: str | None = None) -> list[Any]:
    """Replace the inputs with `body(*inputs)` for as long as `cond(*inputs)` is true."""
def StringToNumber(string_tensor: Any, out_type: DTypeLike | None = ..., name: str | None = None) -> Any:
    """Read each string as a number."""
def TensorListFromTensor(tensor: Any, element_shape: Any, name: str | None = None) -> Any:
    """A list of the rows of `tensor`."""
def TensorListGetItem(input_handle: Any, index: Any, element_shape: Any, element_dtype: DTypeLike, name: str | None = None) -> Any:
    """The element at `index`, which must fit `element_shape`."""
def TensorListLength(input_handle: Any, name: str | None = None) -> Any:
    """The number of elements in a list."""
def TensorListReserve(element_shape: Any, num_elements: Any, element_dtype: DTypeLike, name: str | None = None) -> Any:
    """A list of `num_elements` elements that are not set yet, and so read as zeros."""
def TensorListSetItem(input_handle: Any, index: Any, item: Any, resize_if_index_out_of_bounds: bool | None = ..., name: str | None = None) -> Any:
    """A list like the given one, but with `item` at `index`."""
def TensorListStack(input_handle: Any, element_shape: Any, element_dtype: DTypeLike, num_elements: int | None = ..., name: str | None = None) -> Any:
    """The elements, which must have one shape, as the rows of a tensor."""
def Unique(x: Any, out_idx: DTypeLike | None = ..., name: str | None = None) -> tuple[Any, Any]:
    """The distinct elements of a vector in order of first appearance, so that `y[idx]` is `x`."""
def UniqueV2(x: Any, axis: Any, out_idx: DTypeLike | None = ..., name: str | None = None) -> tuple[Any, Any]:
    """The distinct slices of `x` along an axis, in order of first appearance."""
def UniqueWithCounts(x: Any, out_idx: DTypeLike | None = ..., name: str | None = None) -> tuple[Any, Any, Any]:
    """As Unique, with the number of times that each element of `y` occurs."""
def UniqueWithCountsV2(x: Any, axis: Any, out_idx: DTypeLike | None = ..., name: str | None = None) -> tuple[Any, Any, Any]:
    """As UniqueV2, with the number of times that each slice of `y` occurs."""
def While(input: Sequence[Any], cond: Any, body: Any, output_shapes: Sequence[ShapeLike] | None = ..., parallel_iterations: int | None = ..., name: str | None = None) -> list[Any]:
    """Replace the inputs with `body(*inputs)` for as long as `cond(*inputs)` is true."""
