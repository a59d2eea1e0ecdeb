"""Makes a plan from a pruned graph: orders its nodes, gives out slots and binds kernels.

The order is depth-first from the fetches, which finishes one branch before it starts the next and
so keeps few temporaries alive. Nodes with effects also keep the order that `ir/effects.py` gives.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable, Sequence
from contextvars import Context
from dataclasses import replace
from typing import NamedTuple, TypeVar

from ..graphs.ir.dataflow import Subgraph
from ..graphs.ir.effects import schedule
from ..graphs.ir.instantiate import instantiate
from ..graphs.ir.kernel_call import node_failure
from ..graphs.ir.node import Node, is_constant
from ..graphs.ir.prune import prune
from ..graphs.ops.attrs import FunctionRef
from ..graphs.ops.kernel_api import Kernel, KernelEnv, Output, Runner
from ..graphs.ops.registry import factory_advice
from ..graphs.passes.pipeline import optimize
from ..graphs.support.errors import OpError
from ..graphs.types.dtypes import Array
from ..graphs.types.shapes import UNKNOWN, TensorShape
from .config import Config, thread_count
from .fallbacks import Fallback, report
from .plan import Plan, Step
from .resources import Resources
from .run_control import quiet_context
from .single_threaded import straight_line
from .user_kernels import may_be_kernel, verified

T = TypeVar("T")


class _Scope(NamedTuple):
    """What the nodes of one plan share. `path` has the calls and functions that lead to it."""

    config: Config
    resources: Resources
    threads: int
    fallbacks: list[Fallback]
    path: tuple[str, ...] = ()


class Env(KernelEnv):
    """The environment of the node `name`."""

    def __init__(self, scope: _Scope, name: str = "", inputs: Sequence[Output] = ()) -> None:
        self.scope = scope
        self.threads = scope.threads
        self._name = name
        self._inputs = inputs

    def shape(self, index: int) -> TensorShape:
        return self._inputs[index].shape if self._inputs else UNKNOWN

    def constant(self, index: int) -> Array | None:
        return self._inputs[index].value if self._inputs else None

    def with_static_inputs(self, inputs: Sequence[Output]) -> Env:
        return Env(self.scope, self._name, inputs)

    def fall_back(self, name: str, node: str, error: Exception) -> None:
        self.scope.fallbacks.append(report(name, "/".join([*self.scope.path, node]), error))

    def resource(self, make: Callable[[], T]) -> T:
        return self.scope.resources.get((*self.scope.path, self._name), make)

    def shared(self, key: Hashable, make: Callable[[], T]) -> T:
        return self.scope.resources.shared(key, make)

    def compile(self, function: FunctionRef, shapes: Sequence[TensorShape] | None = None) -> Runner:
        body = instantiate(function, shapes)
        inner = Env(self.scope._replace(path=(*self.scope.path, self._name, function.name)))
        try:
            plan = _lower(_optimized(prune(*body), inner), inner.scope)
        except OpError as error:
            raise error.inside(function.name) from None
        return straight_line(replace(plan, copies=(False,) * len(plan.copies)), function.name)


def new_env(config: Config, resources: Resources) -> Env:
    return Env(_Scope(config, resources, thread_count(config), []))


def make_plan(source: Subgraph, config: Config, resources: Resources) -> Plan:
    """Plan what `prune` gave, optimising it first if the config says so."""
    env = new_env(config, resources)
    return quiet_context().run(lambda: _lower(_optimized(source, env), env.scope))


def bind_plan(
    source: Subgraph, config: Config, resources: Resources, context: Context | None = None
) -> Plan:
    """Plan a graph as it stands, such as a part of another plan's `source`.

    The factories run in `context`, which should come from `quiet_context`.
    """
    return (context or quiet_context()).run(_lower, source, new_env(config, resources).scope)


def _optimized(source: Subgraph, env: Env) -> Subgraph:
    return optimize(source, env) if env.scope.config.optimize else source


def _lower(source: Subgraph, scope: _Scope) -> Plan:
    nodes = source.graph.nodes
    # Targets come first, so that a failing check is reported before what depends on it fails.
    waits = schedule(nodes, [*source.targets, *(ref.node for ref in source.fetches)])

    # A node's outputs get consecutive slots, from its first one on.
    firsts = {ref.node: slot for slot, ref in enumerate(source.feeds)}
    size = len(source.feeds)
    constants = {}
    numbers: dict[str, int] = {}
    for name in waits:
        if name in firsts:
            continue
        node = nodes[name]
        if is_constant(node):
            constants[size] = node.attrs["value"]
        elif node.op != "Placeholder":
            numbers[name] = len(numbers)
        firsts[name] = size
        size += len(node.outputs)

    fetches = tuple([firsts[name] + port for name, port in source.fetches])
    live = {*fetches, *constants, *range(len(source.feeds))}
    steps = []
    # Backwards, the first step met that uses a slot is the one that frees it.
    for name in reversed(numbers):
        node = nodes[name]
        inputs = tuple([firsts[producer] + port for producer, port in node.inputs])
        outputs = tuple(range(firsts[name], firsts[name] + len(node.outputs)))
        frees = []
        for slot in inputs + outputs:
            if slot not in live:
                live.add(slot)
                frees.append(slot)
        after = tuple({numbers[other]: None for other in waits[name] if other in numbers})
        static = (
            source.graph.inputs_of(node) if scope.config.optimize and not node.unchecked else ()
        )
        kernel = _bind(node, Env(scope, name, static), bool(static))
        steps.append(Step(node, kernel, inputs, outputs, after, tuple(frees)))
    return Plan(
        steps=tuple(reversed(steps)),
        size=size,
        constants=constants,
        feeds=tuple(range(len(source.feeds))),
        fetches=fetches,
        copies=_copies(source),
        source=source,
        config=scope.config,
        resources=scope.resources,
        fallbacks=scope.fallbacks,
    )


def _copies(source: Subgraph) -> tuple[bool, ...]:
    """Whether each fetch must be copied. The first fetch of a fresh output need not be.

    Nor need it be if it has only been reshaped, unless it may be packed strings.
    """
    nodes = source.graph.nodes
    copies = []
    seen = set()
    for ref in source.fetches:
        node = nodes[ref.node]
        while (op := node.definition) and op.reshapes and node.outputs[0].dtype.kind != "O":
            ref = node.inputs[0]
            node = nodes[ref.node]
        copies.append(ref in seen or not (op and op.fresh))
        seen.add(ref)
    return tuple(copies)


def _bind(node: Node, env: Env, specialized: bool) -> Kernel:
    try:
        return make_kernel(node, env)
    except OpError as error:
        if not specialized or (node.definition and node.definition.calls_functions):
            raise
        # A bad constant argument is an error only if the node runs.
        env.fall_back("binding", node.name, error)
    return make_kernel(node, env.with_static_inputs(()))


def make_kernel(node: Node, env: KernelEnv) -> Kernel:
    """Call the op's factory. A user's kernel is wrapped, to check its results."""
    op = node.definition
    assert op is not None
    try:
        kernel = op.factory(node.attrs, env)
    except BaseException as error:
        failure = node_failure(error, node)
        if isinstance(failure, OpError) and failure is not error and may_be_kernel(op):
            failure.message += f". {factory_advice(op)}"
        raise failure  # noqa: B904 - it carries its own cause
    return kernel if op.builtin or op.calls_python else verified(kernel, op, node.outputs)
