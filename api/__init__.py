"""headrace: a dataflow graph engine for NumPy arrays, with TensorFlow's ops and no TensorFlow."""

from headrace import errors, ops, sparse, strings
from headrace import kernels as _kernels  # noqa: F401 - registers the ops
from headrace.basics import constant, identity, placeholder
from headrace.dedup import unique, unique_with_counts
from headrace.engine import numpy_rules as _numpy_rules  # noqa: F401 - registers the rules
from headrace.engine.callbacks import op_callback
from headrace.engine.context import executing_eagerly
from headrace.engine.csv_dataset import CsvDataset
from headrace.engine.graph import Graph, control_dependencies, draw, name_scope
from headrace.engine.profile import Profile
from headrace.engine.session import Session
from headrace.engine.sparse_groups import GroupIterable
from headrace.engine.sparse_tensor import SparseTensor
from headrace.engine.tensor import Operation, Tensor
from headrace.engine.tracing.control_flow import cond, while_loop
from headrace.engine.tracing.dispatch import TypeDispatchTable
from headrace.engine.tracing.function import function
from headrace.engine.tracing.function_type import FunctionType
from headrace.executors.config import Config
from headrace.executors.plan import Plan
from headrace.executors.registry import Executor, register_executor
from headrace.files import load, save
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
from headrace.nn import log_softmax, softmax, top_k
from headrace.segments import embedding_lookup, segment_max, segment_mean, segment_min, segment_sum

__version__ = "0.1.0"

__all__ = [
    "AttrSlice",
    "BoolAttr",
    "Config",
    "CsvDataset",
    "DType",
    "Executor",
    "FloatAttr",
    "FunctionType",
    "Graph",
    "GroupIterable",
    "IntAttr",
    "KernelEnv",
    "ListAttr",
    "Operation",
    "Plan",
    "Profile",
    "Session",
    "ShapeAttr",
    "ShapeContext",
    "SparseTensor",
    "StringAttr",
    "Tensor",
    "TensorAttr",
    "TensorShape",
    "TensorSpec",
    "TypeAttr",
    "TypeDispatchTable",
    "as_dtype",
    "bool",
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
