# Written by `make generate` from the functions' own signatures.
# fmt: off
# ruff: noqa
from collections.abc import Sequence
from typing import Any, overload

from headrace.engine.building.tensor import Tensor as _Tensor
from headrace.graphs.types.dtypes import Array, DType as _DType, DTypeLike
from headrace.graphs.types.hints import Data
import builtins

from headrace.graphs.ops.attrs import AttrSlice as AttrSlice
from headrace.graphs.ops.attr_specs import BoolAttr as BoolAttr
from headrace.engine.tracing.concrete import ConcreteFunction as ConcreteFunction
from headrace.executors.config import Config as Config
from headrace.engine.io.csv_dataset import CsvDataset as CsvDataset
from headrace.graphs.types.dtypes import DType as DType
from headrace.executors.registry import Executor as Executor
from headrace.graphs.ops.attr_specs import Float64Attr as Float64Attr
from headrace.graphs.ops.attr_specs import FloatAttr as FloatAttr
from headrace.engine.tracing.function import Function as Function
from headrace.engine.tracing.function_type import FunctionType as FunctionType
from headrace.engine.building.graph import Graph as Graph
from headrace.engine.building.graph import GraphSignature as GraphSignature
from headrace.engine.sparse.groups import Group as Group
from headrace.engine.sparse.groups import GroupIterable as GroupIterable
from headrace.graphs.ops.attr_specs import IntAttr as IntAttr
from headrace.graphs.ops.kernel_api import KernelEnv as KernelEnv
from headrace.graphs.ops.attr_specs import ListAttr as ListAttr
from headrace.engine.running.model import Model as Model
from headrace.graphs.ir.node import Node as Node
from headrace.engine.profiling.timing import OpTime as OpTime
from headrace.engine.building.tensor import Operation as Operation
from headrace.engine.drawing.output import Picture as Picture
from headrace.executors.plan import Plan as Plan
from headrace.engine.profiling.profile import Profile as Profile
from headrace.engine.running.session import Session as Session
from headrace.graphs.ops.attr_specs import ShapeAttr as ShapeAttr
from headrace.graphs.ops.kernel_api import ShapeContext as ShapeContext
from headrace.engine.running.model import Signature as Signature
from headrace.engine.sparse.tensor import SparseTensor as SparseTensor
from headrace.executors.plan import Step as Step
from headrace.engine.profiling.timing import StepTime as StepTime
from headrace.graphs.ops.attr_specs import StringAttr as StringAttr
from headrace.engine.io.tfrecord_dataset import TFRecordDataset as TFRecordDataset
from headrace.engine.building.tensor import Tensor as Tensor
from headrace.graphs.ops.attr_specs import TensorAttr as TensorAttr
from headrace.graphs.types.shapes import TensorShape as TensorShape
from headrace.graphs.types.shapes import TensorSpec as TensorSpec
from headrace.graphs.ops.attr_specs import TypeAttr as TypeAttr
from headrace.engine.tracing.type_dispatch import TypeDispatchTable as TypeDispatchTable
from headrace.graphs.types.dtypes import as_dtype as as_dtype
bool: _DType
from headrace.engine.functional.python_call import call as call
complex64: _DType
complex128: _DType
from headrace.engine.tracing.control_flow import cond as cond
from headrace.engine.functional.basics import constant as constant
from headrace.engine.building.graph import control_dependencies as control_dependencies
from headrace.engine.building.graph import draw as draw
@overload
def embedding_lookup(table: Data, ids: Data, *, name: str | None = ...) -> Array:
    """Look up rows by id: `table[ids]`, except that a negative id is an error."""
@overload
def embedding_lookup(table: Any, ids: Any, *, name: str | None = ...) -> _Tensor:
    """Look up rows by id: `table[ids]`, except that a negative id is an error."""
from headrace import errors as errors
from headrace.engine.building.mode import executing_eagerly as executing_eagerly
float16: _DType
float32: _DType
float64: _DType
from headrace.engine.tracing.function import function as function
@overload
def identity(input: Data, name: str | None = ...) -> Array:
    """The input, unchanged. In a graph it gives a tensor a name, or control inputs."""
@overload
def identity(input: Any, name: str | None = ...) -> _Tensor:
    """The input, unchanged. In a graph it gives a tensor a name, or control inputs."""
int8: _DType
int16: _DType
int32: _DType
int64: _DType
from headrace.engine.io.graph_files import load as load
@overload
def log_softmax(logits: Data, axis: int = ..., *, name: str | None = ...) -> Array:
    """The logarithm of the softmax: `logits - log(sum(exp(logits), axis))`."""
@overload
def log_softmax(logits: Any, axis: int = ..., *, name: str | None = ...) -> _Tensor:
    """The logarithm of the softmax: `logits - log(sum(exp(logits), axis))`."""
from headrace.engine.building.graph import name_scope as name_scope
from headrace.graphs.ops.registry import op as op
from headrace.engine.eager.callbacks import op_callback as op_callback
from headrace import ops as ops
from headrace.engine.functional.basics import placeholder as placeholder
from headrace.executors.registry import register_executor as register_executor
from headrace.engine.io.graph_files import save as save
@overload
def segment_max(data: Data, segment_ids: Data, num_segments: Data | None = ..., *, name: str | None = ...) -> Array:
    """The maximum of rows by id: `result[i] = data[segment_ids == i].max(0)`."""
@overload
def segment_max(data: Any, segment_ids: Any, num_segments: Any | None = ..., *, name: str | None = ...) -> _Tensor:
    """The maximum of rows by id: `result[i] = data[segment_ids == i].max(0)`."""
@overload
def segment_mean(data: Data, segment_ids: Data, num_segments: Data | None = ..., *, name: str | None = ...) -> Array:
    """Average rows by id: `result[i] = data[segment_ids == i].mean(0)`. An unused id gives 0."""
@overload
def segment_mean(data: Any, segment_ids: Any, num_segments: Any | None = ..., *, name: str | None = ...) -> _Tensor:
    """Average rows by id: `result[i] = data[segment_ids == i].mean(0)`. An unused id gives 0."""
@overload
def segment_min(data: Data, segment_ids: Data, num_segments: Data | None = ..., *, name: str | None = ...) -> Array:
    """The minimum of rows by id: `result[i] = data[segment_ids == i].min(0)`."""
@overload
def segment_min(data: Any, segment_ids: Any, num_segments: Any | None = ..., *, name: str | None = ...) -> _Tensor:
    """The minimum of rows by id: `result[i] = data[segment_ids == i].min(0)`."""
@overload
def segment_sum(data: Data, segment_ids: Data, num_segments: Data | None = ..., *, name: str | None = ...) -> Array:
    """Sum rows by id: `result[i] = data[segment_ids == i].sum(0)`. An unused id gives 0."""
@overload
def segment_sum(data: Any, segment_ids: Any, num_segments: Any | None = ..., *, name: str | None = ...) -> _Tensor:
    """Sum rows by id: `result[i] = data[segment_ids == i].sum(0)`. An unused id gives 0."""
@overload
def softmax(logits: Data, axis: int = ..., *, name: str | None = ...) -> Array:
    """Turn scores into probabilities: `exp(logits) / sum(exp(logits), axis)`."""
@overload
def softmax(logits: Any, axis: int = ..., *, name: str | None = ...) -> _Tensor:
    """Turn scores into probabilities: `exp(logits) / sum(exp(logits), axis)`."""
from headrace import sparse as sparse
string: _DType
from headrace import strings as strings
from headrace.engine.io.arrow_tables import to_arrow as to_arrow
@overload
def top_k(input: Data, k: Data = ..., *, name: str | None = ...) -> tuple[Array, Array]:
    """The `k` largest values along the last axis, largest first, and their int32 positions."""
@overload
def top_k(input: Any, k: Any = ..., *, name: str | None = ...) -> tuple[_Tensor, _Tensor]:
    """The `k` largest values along the last axis, largest first, and their int32 positions."""
uint8: _DType
uint16: _DType
uint32: _DType
uint64: _DType
@overload
def unique(x: Data, out_idx: DTypeLike = ..., *, axis: int | None = ..., return_index: builtins.bool = ..., equal_nan: builtins.bool = ..., name: str | None = ...) -> tuple[Array, ...]:
    """The distinct elements of a vector in order of first appearance, and each element's id."""
@overload
def unique(x: Any, out_idx: DTypeLike = ..., *, axis: int | None = ..., return_index: builtins.bool = ..., equal_nan: builtins.bool = ..., name: str | None = ...) -> tuple[_Tensor, ...]:
    """The distinct elements of a vector in order of first appearance, and each element's id."""
@overload
def unique_with_counts(x: Data, out_idx: DTypeLike = ..., *, axis: int | None = ..., return_index: builtins.bool = ..., equal_nan: builtins.bool = ..., name: str | None = ...) -> tuple[Array, ...]:
    """As `unique`, with the number of times that each distinct element occurs."""
@overload
def unique_with_counts(x: Any, out_idx: DTypeLike = ..., *, axis: int | None = ..., return_index: builtins.bool = ..., equal_nan: builtins.bool = ..., name: str | None = ...) -> tuple[_Tensor, ...]:
    """As `unique`, with the number of times that each distinct element occurs."""
variant: _DType
from headrace.engine.tracing.control_flow import while_loop as while_loop
__version__: str
__all__ = ['AttrSlice', 'BoolAttr', 'ConcreteFunction', 'Config', 'CsvDataset', 'DType', 'Executor', 'Float64Attr', 'FloatAttr', 'Function', 'FunctionType', 'Graph', 'GraphSignature', 'Group', 'GroupIterable', 'IntAttr', 'KernelEnv', 'ListAttr', 'Model', 'Node', 'OpTime', 'Operation', 'Picture', 'Plan', 'Profile', 'Session', 'ShapeAttr', 'ShapeContext', 'Signature', 'SparseTensor', 'Step', 'StepTime', 'StringAttr', 'TFRecordDataset', 'Tensor', 'TensorAttr', 'TensorShape', 'TensorSpec', 'TypeAttr', 'TypeDispatchTable', 'as_dtype', 'bool', 'call', 'complex64', 'complex128', 'cond', 'constant', 'control_dependencies', 'draw', 'embedding_lookup', 'errors', 'executing_eagerly', 'float16', 'float32', 'float64', 'function', 'identity', 'int8', 'int16', 'int32', 'int64', 'load', 'log_softmax', 'name_scope', 'op', 'op_callback', 'ops', 'placeholder', 'register_executor', 'save', 'segment_max', 'segment_mean', 'segment_min', 'segment_sum', 'softmax', 'sparse', 'string', 'strings', 'to_arrow', 'top_k', 'uint8', 'uint16', 'uint32', 'uint64', 'unique', 'unique_with_counts', 'variant', 'while_loop']
