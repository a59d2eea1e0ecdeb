"""Writes graph functions for tests, with no tracing."""

import headrace as hr
from headrace.engine import nest
from headrace.graphs.ir.function import FunctionDef
from headrace.graphs.ops.attrs import FunctionRef
from headrace.graphs.ops.signature import Arg


def define(name, body, *dtypes):
    """A function of arguments of any shape. Its nodes with no outputs always run."""
    graph = hr.Graph()
    with graph.as_default():
        inputs = [hr.placeholder(dtype, name=f"arg{n}") for n, dtype in enumerate(dtypes)]
        results = nest.flatten(body(*inputs))[0]
        outputs = [r if isinstance(r, hr.Tensor) else hr.constant(r) for r in results]
    nodes = [node for node in graph.nodes.values() if node.op != "Placeholder"]
    definition = FunctionDef(
        name,
        tuple(Arg(f"arg{n}", tensor.dtype) for n, tensor in enumerate(inputs)),
        tuple(Arg(f"out{n}", tensor.dtype) for n, tensor in enumerate(outputs)),
        {},
        tuple(node.to_def() for node in nodes),
        tuple(tensor.ref for tensor in outputs),
        tuple(node.name for node in nodes if not node.outputs),
    )
    return FunctionRef(definition)
