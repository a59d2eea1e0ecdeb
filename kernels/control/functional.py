"""Calls, branches and loops.

Each op has a stateful and a stateless name, which behave alike: a node has an effect if its
functions have. `output_shapes` is not trusted: shapes are inferred from the functions instead.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial, reduce
from typing import Any

from ...graphs.ops.attr_specs import (
    FunctionAttr,
    IntAttr,
    ListAttr,
    ShapeAttr,
    StringAttr,
    TypeAttr,
)
from ...graphs.ops.attrs import AttrSlice, FunctionRef
from ...graphs.ops.kernel_api import Kernel, KernelEnv, Runner, ShapeContext
from ...graphs.ops.registry import KernelFactory
from ...graphs.support.errors import InvalidArgumentError
from ...graphs.types.dtypes import ANY, DATA, Array
from ...graphs.types.shapes import SCALAR, TensorShape
from ..common.checks import as_int
from ..common.shape_rules import with_rank
from . import op
from .common import check_type, compile_function, is_true, relax_shapes, result_shapes

_TYPES = ListAttr(TypeAttr(ANY))
_SHAPES = ListAttr(ShapeAttr(), default=())


def _declare_pair(
    stateful: str, stateless: str, arguments: str, **declaration: Any
) -> Callable[[KernelFactory], KernelFactory]:
    def register(factory: KernelFactory) -> KernelFactory:
        op(stateful + arguments, **declaration)(factory)
        return op(stateless + arguments, **declaration)(factory)

    return register


def _call_shapes(context: ShapeContext) -> list[TensorShape]:
    attrs = context.attrs
    check_type(attrs["f"], attrs["Tin"], attrs["Tout"])
    return result_shapes(attrs["f"], context.shapes)


@_declare_pair(
    "StatefulPartitionedCall",
    "PartitionedCall",
    "(args: Tin) -> output: Tout",
    attrs={
        "Tin": _TYPES,
        "Tout": _TYPES,
        "f": FunctionAttr(),
        "config": StringAttr(""),
        "config_proto": StringAttr(""),
        "executor_type": StringAttr(""),
    },
    shape=_call_shapes,
    control_flow="call",
)
def call(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """Call the function `f`."""
    check_type(attrs["f"], attrs["Tin"], attrs["Tout"])
    return compile_function(env, attrs["f"], [env.shape(i) for i in range(len(attrs["Tin"]))])


def _branches(attrs: AttrSlice) -> Sequence[FunctionRef]:
    """The branches of a Case, or those of an If as (else, then), so that a bool indexes them."""
    functions = attrs.find("branches") or (attrs["else_branch"], attrs["then_branch"])
    for function in functions:
        check_type(function, attrs["Tin"], attrs["Tout"])
    return functions


def _branch_shapes(context: ShapeContext) -> list[TensorShape]:
    shapes = context.shapes[1:]
    return reduce(relax_shapes, [result_shapes(f, shapes) for f in _branches(context.attrs)])


def _branch_runners(attrs: AttrSlice, env: KernelEnv) -> list[Runner]:
    """A runner for each branch. Each is planned on first use, so untaken ones cost nothing."""
    functions = _branches(attrs)
    shapes = [env.shape(1 + i) for i in range(len(attrs["Tin"]))]

    def first_run(number: int, *inputs: Array) -> tuple[Array, ...]:
        runners[number] = runner = compile_function(env, functions[number], shapes)
        return runner(*inputs)

    runners: list[Runner] = [partial(first_run, number) for number in range(len(functions))]
    return runners


@_declare_pair(
    "If",
    "StatelessIf",
    "(cond: Tcond, input: Tin) -> output: Tout",
    attrs={
        "Tcond": TypeAttr(DATA),
        "Tin": _TYPES,
        "Tout": _TYPES,
        "then_branch": FunctionAttr(),
        "else_branch": FunctionAttr(),
        "output_shapes": _SHAPES,
    },
    shape=_branch_shapes,
    control_flow="branch",
)
def if_(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """Call `then_branch` if `cond` is true, and otherwise `else_branch`.

    A scalar is true unless it is zero or an empty string. Any other tensor is true unless it has
    no elements.
    """
    runners = _branch_runners(attrs, env)
    truth = bool if env.shape(0) == SCALAR else is_true
    return lambda cond, *inputs: runners[truth(cond)](*inputs)


def _case_shapes(context: ShapeContext) -> list[TensorShape]:
    with_rank("branch_index", context.shape(0), 0)
    return _branch_shapes(context)


@_declare_pair(
    "Case",
    "StatelessCase",
    "(branch_index: int32, input: Tin) -> output: Tout",
    attrs={
        "Tin": _TYPES,
        "Tout": _TYPES,
        "branches": ListAttr(FunctionAttr(), minimum=1),
        "output_shapes": _SHAPES,
    },
    shape=_case_shapes,
    control_flow="branch",
)
def case(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """Call `branches[branch_index]`, or the last branch if the index is out of range."""
    runners = _branch_runners(attrs, env)
    count = len(runners)

    def kernel(branch_index: Array, *inputs: Array) -> tuple[Array, ...]:
        index = as_int("branch_index", branch_index)
        return runners[index if 0 <= index < count else -1](*inputs)

    return kernel


def _invariants(attrs: AttrSlice, shapes: list[TensorShape]) -> list[TensorShape]:
    """Check the loop's functions, and relax its initial shapes to its shape invariants."""
    cond, body = attrs["cond"], attrs["body"]
    check_type(body, attrs["T"], attrs["T"])
    answer = check_type(cond, attrs["T"], None)
    if len(answer) != 1 or answer[0] not in DATA:
        message = f"the condition {cond.name!r} must return one tensor, such as a bool scalar"
        raise InvalidArgumentError(message)
    while (wider := relax_shapes(shapes, result_shapes(body, shapes))) != shapes:
        shapes = wider
    return shapes


@_declare_pair(
    "While",
    "StatelessWhile",
    "(input: T) -> output: T",
    attrs={
        "T": _TYPES,
        "cond": FunctionAttr(),
        "body": FunctionAttr(),
        "output_shapes": _SHAPES,
        "parallel_iterations": IntAttr(10),
    },
    shape=lambda context: _invariants(context.attrs, context.shapes),
    control_flow="loop",
)
def while_(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """Replace the inputs with `body(*inputs)` for as long as `cond(*inputs)` is true.

    Truth is as for `If`. Steps run one after another, whatever `parallel_iterations` says.
    """
    shapes = _invariants(attrs, [env.shape(i) for i in range(len(attrs["T"]))])
    cond, body = (
        compile_function(env, attrs["cond"], shapes),
        compile_function(env, attrs["body"], shapes),
    )

    def scalar_loop(*values: Array) -> tuple[Array, ...]:
        while cond(*values)[0]:
            values = body(*values)
        return values

    def loop(*values: Array) -> tuple[Array, ...]:
        while is_true(cond(*values)[0]):
            values = body(*values)
        return values

    return scalar_loop if result_shapes(attrs["cond"], shapes) == [SCALAR] else loop
