"""Makes a plan from a pruned graph: orders its nodes, gives out slots and binds kernels.

The order is depth-first from the fetches, which finishes one branch before it starts the next and
so keeps few temporaries alive. Stateful nodes also wait for the stateful node added before them.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from contextvars import Context
from dataclasses import dataclass, replace
from typing import TypeVar

from ..graphs.ir.dataflow import Subgraph
from ..graphs.ir.effects import ordering
from ..graphs.ir.instantiate import instantiate
from ..graphs.ir.node import Node, Ref
from ..graphs.ir.prune import prune
from ..graphs.ops.attrs import FunctionRef
from ..graphs.ops.kernel_api import Kernel, KernelEnv, Output, Runner
from ..graphs.passes.node_groups import is_constant
from ..graphs.passes.pipeline import optimize
from ..graphs.support.errors import OpError
from ..graphs.support.gc_pause import without_collection
from ..graphs.support.traversal import post_order
from ..graphs.types.dtypes import Array
from ..graphs.types.shapes import UNKNOWN, TensorShape
from .config import Config, thread_count
from .plan import Plan, Step, node_failure
from .resources import Resources
from .run_control import quiet_context
from .single_threaded import straight_line
from .user_kernels import verified

T = TypeVar("T")


@dataclass
class Env(KernelEnv):
    """The environment of one node. `path` is the nodes that call its function, then its name."""

    config: Config
    resources: Resources
    threads: int
    path: tuple[str, ...] = ()
    inputs: Sequence[Output] = ()

    def shape(self, index: int) -> TensorShape:
        return self.inputs[index].shape if self.inputs else UNKNOWN

    def constant(self, index: int) -> Array | None:
        return self.inputs[index].value if self.inputs else None

    def with_static_inputs(self, inputs: Sequence[Output]) -> Env:
        return Env(self.config, self.resources, self.threads, self.path, inputs)

    def resource(self, make: Callable[[], T]) -> T:
        return self.resources.get(self.path, make)

    def compile(self, function: FunctionRef, shapes: Sequence[TensorShape] | None = None) -> Runner:
        body = instantiate(function, shapes)
        inner = replace(self, path=(*self.path, function.name), inputs=())
        try:
            plan = _lower(_optimized(prune(*body), inner), inner)
        except OpError as error:
            raise error.inside(function.name) from None
        return straight_line(replace(plan, copies=(False,) * len(plan.copies)), function.name)


def new_env(config: Config, resources: Resources) -> Env:
    return Env(config, resources, thread_count(config))


@without_collection()
def make_plan(source: Subgraph, config: Config, resources: Resources) -> Plan:
    """Plan what `prune` gave, optimising it first if the config says so."""
    env = new_env(config, resources)
    return quiet_context().run(lambda: _lower(_optimized(source, env), env))


def bind_plan(
    source: Subgraph, config: Config, resources: Resources, context: Context | None = None
) -> Plan:
    """Plan a graph as it stands, such as a part of another plan's `source`.

    The factories run in `context`, which should come from `quiet_context`.
    """
    return (context or quiet_context()).run(_lower, source, new_env(config, resources))


def _optimized(source: Subgraph, env: Env) -> Subgraph:
    return optimize(source, env) if env.config.optimize else source


def _lower(source: Subgraph, env: Env) -> Plan:
    nodes = source.graph.nodes
    waits = ordering(nodes)
    # Targets come first, so that a failing check speaks before what it guards.
    order = post_order([*source.targets, *(ref.node for ref in source.fetches)], waits.__getitem__)

    slots = {ref: slot for slot, ref in enumerate(source.feeds)}
    constants = {}
    numbers: dict[str, int] = {}
    for name in order:
        node = nodes[name]
        for ref in node.refs:
            slots.setdefault(ref, len(slots))
        # A constant with control inputs stays a step, so that its readers wait for them.
        if is_constant(node):
            constants[slots[Ref(name)]] = node.attrs["value"]
        elif node.op != "Placeholder":
            numbers[name] = len(numbers)

    fetches = tuple([slots[ref] for ref in source.fetches])
    live = {*fetches, *constants, *range(len(source.feeds))}
    steps = []
    for name in reversed(numbers):
        node = nodes[name]
        inputs = tuple([slots[ref] for ref in node.inputs])
        outputs = tuple([slots[ref] for ref in node.refs])
        frees = tuple([slot for slot in dict.fromkeys(inputs + outputs) if slot not in live])
        live.update(frees)
        after = tuple({numbers[other]: None for other in waits[name] if other in numbers})
        steps.append(Step(node, _bind(source, node, env), inputs, outputs, after, frees))
    return Plan(
        steps=tuple(reversed(steps)),
        size=len(slots),
        constants=constants,
        feeds=tuple(range(len(source.feeds))),
        fetches=fetches,
        copies=_copies(source),
        source=source,
        config=env.config,
        resources=env.resources,
    )


def _copies(source: Subgraph) -> tuple[bool, ...]:
    """Only the first fetch of a fresh output is sure to share memory with nothing."""
    copies = []
    seen = set()
    for ref in source.fetches:
        op = source.graph.nodes[ref.node].definition
        copies.append(ref in seen or not (op and op.fresh))
        seen.add(ref)
    return tuple(copies)


def _bind(source: Subgraph, node: Node, outer: Env) -> Kernel:
    op = node.definition
    assert op is not None
    env = Env(outer.config, outer.resources, outer.threads, (*outer.path, node.name))
    if env.config.optimize:
        env.inputs = [source.graph.output(ref) for ref in node.inputs]
    try:
        try:
            kernel = op.factory(node.attrs, env)
        except OpError:
            if not env.inputs or op.calls_functions:
                raise
            # A bad constant argument is an error only if the node runs.
            kernel = op.factory(node.attrs, env.with_static_inputs(()))
    except BaseException as error:
        raise node_failure(error, node)  # noqa: B904 - it carries its own cause
    return kernel if op.builtin else verified(kernel, op, node.outputs)
