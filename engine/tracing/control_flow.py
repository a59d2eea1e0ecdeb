"""`hr.cond` and `hr.while_loop`: Python's `if` and `while` eagerly, or one node in a graph."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from ...graphs.ops.attrs import FunctionRef
from ...graphs.support.errors import InvalidArgumentError, OpError
from ...graphs.support.messages import brief
from ...graphs.types.conversion import is_python_value, to_array
from ...graphs.types.dtypes import Array, DType
from ...graphs.types.shapes import TensorSpec
from ..building.arguments import input_dtype
from ..building.mode import executing_eagerly
from ..building.tensor import Tensor
from ..eager.dispatch import apply
from ..nest import Structure, flatten, flatten_as, pack, path_label, paths
from .concrete import flatten_results
from .trace_graph import TraceGraph, out_of_scope_error, plain_name


def cond(
    pred: Any, true_fn: Callable[[], Any], false_fn: Callable[[], Any], *, name: str | None = None
) -> Any:
    """`true_fn()` if `pred`, which has one element, is true, and otherwise `false_fn()`.

    In a graph both are traced but only one runs. They must return the same nesting and dtypes.

    Args:
        pred: The condition.
        true_fn: A function of no arguments.
        false_fn: Another.
        name: The name of the node, while a graph is being built.

    Example:
        >>> halve = hr.function(lambda n: hr.cond(n % 2 == 0, lambda: n // 2, lambda: n))
        >>> halve(np.int64(8)), halve(np.int64(7))
        (array(4), array(7))
    """
    _require_functions(true_fn=true_fn, false_fn=false_fn)
    if executing_eagerly() or not isinstance(pred, Tensor):
        leaves, structure = flatten_results(true_fn() if _truth(pred, "pred") else false_fn())
        values = [_value(leaf, None, "a branch's result") for leaf in leaves]
        return pack(structure, values if executing_eagerly() else map(_as_tensor, values))

    pred = _scalar(pred, "pred")
    prefix = plain_name(name or "cond")
    then, otherwise = TraceGraph(f"{prefix}_true"), TraceGraph(f"{prefix}_false")
    with then.tracing():
        firsts, structure = flatten_results(true_fn())
    with otherwise.tracing():
        leaves, other_structure = flatten_results(false_fn())
    seconds = _matching(structure, pack(other_structure, leaves), "to match true_fn, false_fn()")

    trues, falses = [], []
    for path, first, second in zip(paths(structure), firsts, seconds, strict=True):
        dtype = _shared_dtype(first, second)
        trues.append(then.as_result(first, dtype))
        falses.append(otherwise.as_result(second, dtype))
        if trues[-1].dtype is not falses[-1].dtype:
            raise InvalidArgumentError(
                f"{path_label(('true_fn()', *path))} is {trues[-1].dtype}, but "
                f"{path_label(('false_fn()', *path))} is {falses[-1].dtype}: cast one of them"
            )
    captured = _all_captured(then, otherwise)
    branches = then.define(trues, captured), otherwise.define(falses, captured)
    outputs = apply(
        _op_name("If", branches),
        pred,
        captured,
        Tout=[tensor.dtype for tensor in trues],
        then_branch=branches[0],
        else_branch=branches[1],
        output_shapes=[a.shape.relax(b.shape) for a, b in zip(trues, falses, strict=True)],
        name=name or "cond",
    )
    return pack(structure, outputs)


def _shared_dtype(first: Any, second: Any) -> DType | None:
    """The dtype for a Python value that one branch returns, from what the other returns."""
    for value in (first, second):
        if isinstance(value, (Tensor, np.ndarray, np.generic)):
            return input_dtype(_value(value, None, "a branch's result"))
    numbers = all(isinstance(value, (int, float, complex)) for value in (first, second))
    return input_dtype(to_array([first, second])) if numbers else None


def while_loop(
    cond: Callable[..., Any], body: Callable[..., Any], loop_vars: Any, *, name: str | None = None
) -> Any:
    """Replace `loop_vars` with `body(*loop_vars)` for as long as `cond(*loop_vars)` is true.

    The variables keep their nesting and dtypes. Their shapes may change.

    Args:
        cond: Takes the variables, and gives one boolean.
        body: Takes the variables, and gives their next values.
        loop_vars: The first values: a list or a tuple of them, or a single one.
        name: The name of the node, while a graph is being built.

    Example:
        >>> grow = hr.function(lambda x: hr.while_loop(lambda x: x < 100, lambda x: x * 2, x))
        >>> grow(np.int64(3))
        array(192)
    """
    _require_functions(cond=cond, body=body)
    if not isinstance(loop_vars, (list, tuple)):
        return while_loop(cond, lambda value: [body(value)], [loop_vars], name=name)[0]
    loop = _Loop(cond, body, loop_vars)
    return pack(loop.structure, loop.run() if executing_eagerly() else loop.build(name or "while"))


class _Loop:
    """A loop's condition and body, adapted from nested variables to flat lists."""

    def __init__(
        self, cond: Callable[..., Any], body: Callable[..., Any], loop_vars: Sequence[Any]
    ) -> None:
        self.cond, self.body, self.single_variable = cond, body, len(loop_vars) == 1
        leaves, self.structure = flatten(loop_vars)
        self.labels = [path_label(("loop_vars", *path)) for path in paths(self.structure)]
        self.first = [_value(x, None, label) for x, label in zip(leaves, self.labels, strict=True)]
        self.dtypes = [input_dtype(value) for value in self.first]

    def test(self, values: Sequence[Any]) -> Any:
        return self.cond(*pack(self.structure, values))

    def step(self, values: Sequence[Any]) -> list[Any]:
        result = self.body(*pack(self.structure, values))
        if self.single_variable and not (isinstance(result, (list, tuple)) and len(result) == 1):
            result = [result]
        leaves = _matching(self.structure, result, "to match loop_vars, body()")
        stepped = list(map(_value, leaves, self.dtypes, self.labels))
        for value, dtype, label in zip(stepped, self.dtypes, self.labels, strict=True):
            if input_dtype(value) is not dtype:
                raise InvalidArgumentError(
                    f"{label} starts as {dtype}, but the body makes it {input_dtype(value)}: "
                    "start it with that dtype, or cast it in the body"
                )
        return stepped

    def run(self) -> list[Any]:
        values = self.first
        while _truth(self.test(values), "cond's result"):
            values = self.step(values)
        return values

    def build(self, name: str) -> list[Tensor]:
        prefix = plain_name(name)
        specs = [TensorSpec(value.shape, input_dtype(value)) for value in self.first]
        # A trace may rely on the shapes that it saw, so trace again until they hold in every step.
        while True:
            body = _with_parameters(f"{prefix}_body", specs)
            with body.tracing():
                results = [body.as_result(value) for value in self.step(body.parameters)]
            pairs = zip(specs, results, strict=True)
            wider = [TensorSpec(spec.shape.relax(new.shape), spec.dtype) for spec, new in pairs]
            if wider == specs:
                break
            specs = wider
        test = _with_parameters(f"{prefix}_cond", specs)
        with test.tracing():
            answer = _scalar(test.as_result(self.test(test.parameters)), "cond's result")

        # Captured tensors go round the loop unchanged.
        captured = _all_captured(body, test)
        results += map(body.as_result, captured)
        functions = test.define([answer], captured), body.define(results, captured)
        outputs: list[Tensor] = apply(
            _op_name("While", functions),
            [*self.first, *captured],
            cond=functions[0],
            body=functions[1],
            output_shapes=[spec.shape for spec in specs] + [tensor.shape for tensor in captured],
            name=name,
        )
        return outputs[: len(specs)]


def _matching(structure: Structure, value: Any, what: str) -> list[Any]:
    """The leaves of `value`, which must have exactly the nesting of `structure`."""
    leaves = flatten_as(structure, value, what)
    for number, leaf in enumerate(leaves):
        if flatten(leaf)[1] is not None:
            label = path_label((what, *paths(structure)[number]))
            raise InvalidArgumentError(f"{label} must be a tensor, got {brief(leaf)}")
    return leaves


def _with_parameters(name: str, specs: Sequence[TensorSpec]) -> TraceGraph:
    graph = TraceGraph(name)
    for number, spec in enumerate(specs):
        graph.add_parameter(f"loop_var_{number}", spec)
    return graph


def _all_captured(*graphs: TraceGraph) -> list[Tensor]:
    return list({id(tensor): tensor for graph in graphs for tensor in graph.captured}.values())


def _op_name(op: str, functions: Sequence[FunctionRef]) -> str:
    """`op`, or its stateless variant if none of the functions has an effect."""
    return op if any(function.definition.effect for function in functions) else f"Stateless{op}"


def _require_functions(**functions: object) -> None:
    for what, value in functions.items():
        if not callable(value):
            raise InvalidArgumentError(f"{what} must be a function, got {brief(value)}")


def _value(value: Any, dtype: DType | None, what: str) -> Any:
    """A tensor as it is, or else an array. `dtype` applies only to a Python value."""
    if isinstance(value, Tensor):
        if executing_eagerly():
            raise out_of_scope_error(value)
        return value
    try:
        return to_array(value, dtype if is_python_value(value) else None)
    except OpError as error:
        raise type(error)(f"{what}: {error.message}") from None


def _as_tensor(value: Array | Tensor) -> Any:
    return value if isinstance(value, Tensor) else apply("Const", value=value)


def _truth(value: Any, what: str) -> bool:
    array: Array = _value(value, None, what)
    if array.size != 1:
        raise _not_one(what, list(array.shape))
    return bool(array)


def _scalar(tensor: Tensor, what: str) -> Tensor:
    """Reshape a condition to a scalar. If and While take any other non-empty tensor for true."""
    if tensor.shape.rank == 0:
        return tensor
    if any(size not in (1, None) for size in tensor.shape.dims or ()):
        raise _not_one(what, tensor.shape)
    scalar: Tensor = apply("Reshape", tensor, np.zeros(0, np.int32), name="condition")
    return scalar


def _not_one(what: str, shape: object) -> InvalidArgumentError:
    return InvalidArgumentError(
        f"{what} must have one element, got shape {shape}: reduce it with .any() or .all(), "
        "or choose element by element with np.where"
    )
