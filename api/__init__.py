"""headrace: a dataflow graph engine for NumPy arrays, with TensorFlow's ops and no TensorFlow."""

import importlib
import typing

from headrace import errors, ops
from headrace import kernels as _kernels  # noqa: F401 - registers the ops
from headrace.basics import constant, identity, placeholder
from headrace.engine import numpy_rules as _numpy_rules  # noqa: F401 - registers the rules
from headrace.engine.context import executing_eagerly
from headrace.engine.graph import Graph, control_dependencies, name_scope
from headrace.engine.session import Session
from headrace.engine.tensor import Operation, Tensor
from headrace.executors.config import Config
from headrace.executors.plan import Plan
from headrace.executors.registry import Executor, register_executor
from headrace.graphs.attr_specs import (
    BoolAttr,
    FloatAttr,
    IntAttr,
    ListAttr,
    ShapeAttr,
    StringAttr,
    TensorAttr,
    TypeAttr,
)
from headrace.graphs.attrs import AttrSlice
from headrace.graphs.dtypes import (
    DType,
    as_dtype,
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
from headrace.graphs.dtypes import bool_ as bool
from headrace.graphs.kernel import KernelEnv, ShapeContext
from headrace.graphs.registry import op
from headrace.graphs.shapes import TensorShape, TensorSpec

__version__ = "0.1.0"

__all__ = [
    "AttrSlice",
    "BoolAttr",
    "Config",
    "DType",
    "Executor",
    "FloatAttr",
    "Graph",
    "IntAttr",
    "KernelEnv",
    "ListAttr",
    "Operation",
    "Plan",
    "Session",
    "ShapeAttr",
    "ShapeContext",
    "StringAttr",
    "Tensor",
    "TensorAttr",
    "TensorShape",
    "TensorSpec",
    "TypeAttr",
    "as_dtype",
    "bool",
    "constant",
    "control_dependencies",
    "errors",
    "executing_eagerly",
    "float16",
    "float32",
    "float64",
    "identity",
    "int8",
    "int16",
    "int32",
    "int64",
    "name_scope",
    "op",
    "ops",
    "placeholder",
    "register_executor",
    "string",
    "uint8",
    "uint16",
    "uint32",
    "uint64",
    "variant",
]

_MODULES = {
    "dedup": "unique unique_with_counts",
    "nn": "top_k softmax log_softmax",
    "segments": "segment_sum segment_mean segment_max segment_min embedding_lookup",
    "files": "load save",
    "engine.csv_dataset": "CsvDataset",
    "engine.sparse_tensor": "SparseTensor",
    "engine.sparse_groups": "GroupIterable",
    "engine.callbacks": "op_callback",
    "engine.tracing.function": "function",
    "engine.tracing.dispatch": "TypeDispatchTable",
    "engine.tracing.function_type": "FunctionType",
    "engine.tracing.control_flow": "cond while_loop",
}


def __getattr__(name: str) -> typing.Any:
    if name in ("strings", "sparse"):
        return importlib.import_module(f"headrace.{name}")
    for module, names in _MODULES.items():
        if name in names.split():
            value = globals()[name] = getattr(importlib.import_module(f"headrace.{module}"), name)
            return value
    raise AttributeError(f"module 'headrace' has no attribute {name!r}")
