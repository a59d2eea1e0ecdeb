"""headrace: a dataflow graph engine for NumPy arrays, with TensorFlow's ops and no TensorFlow."""

import importlib as _importlib
import typing as _typing

from headrace import errors, ops, sparse, strings
from headrace import kernels as _kernels  # noqa: F401 - registers the ops
from headrace.engine.building.graph import (
    Graph,
    GraphSignature,
    control_dependencies,
    draw,
    name_scope,
)
from headrace.engine.building.mode import executing_eagerly
from headrace.engine.building.tensor import Operation, Tensor
from headrace.engine.drawing.output import Picture
from headrace.engine.eager.callbacks import op_callback
from headrace.engine.functional.basics import constant, identity, placeholder
from headrace.engine.functional.nn import log_softmax, softmax, top_k
from headrace.engine.functional.python_call import call
from headrace.engine.functional.segments import (
    embedding_lookup,
    segment_max,
    segment_mean,
    segment_min,
    segment_sum,
)
from headrace.engine.functional.unique import unique, unique_with_counts
from headrace.engine.profiling.profile import Profile
from headrace.engine.profiling.timing import OpTime, StepTime
from headrace.engine.running.session import Session
from headrace.engine.sparse.groups import Group, GroupIterable
from headrace.engine.sparse.tensor import SparseTensor
from headrace.engine.tracing.concrete import ConcreteFunction
from headrace.engine.tracing.control_flow import cond, while_loop
from headrace.engine.tracing.function import Function, function
from headrace.engine.tracing.function_type import FunctionType
from headrace.engine.tracing.type_dispatch import TypeDispatchTable
from headrace.executors.config import Config
from headrace.executors.plan import Plan, Step
from headrace.executors.registry import Executor, register_executor
from headrace.graphs.ir.node import Node
from headrace.graphs.ops.attr_specs import (
    BoolAttr,
    Float64Attr,
    FloatAttr,
    IntAttr,
    ListAttr,
    ShapeAttr,
    StringAttr,
    TensorAttr,
    TypeAttr,
)
from headrace.graphs.ops.attrs import AttrSlice
from headrace.graphs.ops.kernel_api import KernelEnv, ShapeContext
from headrace.graphs.ops.registry import op
from headrace.graphs.types.dtypes import (
    DType,
    as_dtype,
    complex64,
    complex128,
    float16,
    float32,
    float64,
    int8,
    int16,
    int32,
    int64,
    string,
    uint8,
    uint16,
    uint32,
    uint64,
    variant,
)
from headrace.graphs.types.dtypes import bool_ as bool
from headrace.graphs.types.shapes import TensorShape, TensorSpec

# The readers of files are a sixth of the package, so they are imported on first use.
_LATE = {
    "to_arrow": "headrace.engine.io.arrow_tables",
    "CsvDataset": "headrace.engine.io.csv_dataset",
    "load": "headrace.engine.io.graph_files",
    "save": "headrace.engine.io.graph_files",
    "TFRecordDataset": "headrace.engine.io.tfrecord_dataset",
    "Model": "headrace.engine.running.model",
    "Signature": "headrace.engine.running.model",
}


def __getattr__(name: str) -> _typing.Any:
    if name not in _LATE:
        raise AttributeError(f"module 'headrace' has no attribute {name!r}")
    found = globals()[name] = getattr(_importlib.import_module(_LATE[name]), name)
    return found


def __dir__() -> list[str]:
    return sorted({*globals(), *_LATE})


__version__ = "0.1.0"

__all__ = [
    "AttrSlice",
    "BoolAttr",
    "ConcreteFunction",
    "Config",
    "CsvDataset",
    "DType",
    "Executor",
    "Float64Attr",
    "FloatAttr",
    "Function",
    "FunctionType",
    "Graph",
    "GraphSignature",
    "Group",
    "GroupIterable",
    "IntAttr",
    "KernelEnv",
    "ListAttr",
    "Model",
    "Node",
    "OpTime",
    "Operation",
    "Picture",
    "Plan",
    "Profile",
    "Session",
    "ShapeAttr",
    "ShapeContext",
    "Signature",
    "SparseTensor",
    "Step",
    "StepTime",
    "StringAttr",
    "TFRecordDataset",
    "Tensor",
    "TensorAttr",
    "TensorShape",
    "TensorSpec",
    "TypeAttr",
    "TypeDispatchTable",
    "as_dtype",
    "bool",
    "call",
    "complex64",
    "complex128",
    "cond",
    "constant",
    "control_dependencies",
    "draw",
    "embedding_lookup",
    "errors",
    "executing_eagerly",
    "float16",
    "float32",
    "float64",
    "function",
    "identity",
    "int8",
    "int16",
    "int32",
    "int64",
    "load",
    "log_softmax",
    "name_scope",
    "op",
    "op_callback",
    "ops",
    "placeholder",
    "register_executor",
    "save",
    "segment_max",
    "segment_mean",
    "segment_min",
    "segment_sum",
    "softmax",
    "sparse",
    "string",
    "strings",
    "to_arrow",
    "top_k",
    "uint8",
    "uint16",
    "uint32",
    "uint64",
    "unique",
    "unique_with_counts",
    "variant",
    "while_loop",
]
