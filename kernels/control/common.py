"""What the ops that call functions share: checks of a function's type, and its shapes."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from ...graphs.ir.dataflow import Subgraph
from ...graphs.ir.instantiate import instantiate, specialize
from ...graphs.ir.node import Ref
from ...graphs.ops.attrs import FunctionRef
from ...graphs.ops.kernel_api import KernelEnv, Runner
from ...graphs.ops.signature import flat_dtypes
from ...graphs.support.errors import InvalidArgumentError
from ...graphs.types.dtypes import Array, DType
from ...graphs.types.shapes import TensorShape


def is_true(value: Array) -> bool:
    """TensorFlow's rule: a scalar is true unless zero or "", and any other tensor unless empty."""
    return value.size > 0 if value.ndim else bool(value)


def check_type(
    function: FunctionRef, takes: Sequence[DType], gives: Sequence[DType] | None
) -> list[DType]:
    """Refuse a function whose dtypes are not those of its caller. Returns its output dtypes."""
    # This comes first, as it names the function in any error about its attrs.
    instantiate(function)
    definition = function.definition
    attrs = definition.resolve(function.attrs, None)
    inputs, outputs = flat_dtypes(definition.inputs, attrs), flat_dtypes(definition.outputs, attrs)
    if inputs != list(takes):
        fault = f"takes {_format_dtypes(inputs)}, but is given {_format_dtypes(takes)}"
    elif gives is not None and outputs != list(gives):
        fault = f"returns {_format_dtypes(outputs)}, but must return {_format_dtypes(gives)}"
    else:
        return outputs
    raise InvalidArgumentError(f"function {function.name!r} {fault}")


def _format_dtypes(dtypes: Sequence[DType]) -> str:
    more = f", and {len(dtypes) - 20:,} more" if len(dtypes) > 20 else ""
    return f"({', '.join(map(str, dtypes[:20]))}{more})"


def result_shapes(function: FunctionRef, shapes: Sequence[TensorShape]) -> list[TensorShape]:
    """The statically known shapes of a function's results, for arguments of `shapes`."""
    body = specialize(function, shapes)
    return _shapes(body, body.fetches)


def relax_shapes(first: Sequence[TensorShape], second: Sequence[TensorShape]) -> list[TensorShape]:
    """For each pair of shapes, the most specific shape that both fit."""
    return [mine.relax(theirs) for mine, theirs in zip(first, second, strict=True)]


def compile_function(
    env: KernelEnv, function: FunctionRef, shapes: Sequence[TensorShape]
) -> Runner:
    """Plan a function's body for arguments of `shapes`."""
    body = specialize(function, shapes)
    return env.compile(function, _shapes(body, body.feeds))


def _shapes(body: Subgraph, refs: Iterable[Ref]) -> list[TensorShape]:
    return [body.graph.output(ref).shape for ref in refs]
