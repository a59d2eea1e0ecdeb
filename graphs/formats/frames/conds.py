"""Makes If and Case nodes from Switch and Merge nodes.

    s = Switch(x, p)                     m/If = If(p, x), whose branches are Neg and Abs
    m = Merge(Neg(s:0), Abs(s:1))        m = IdentityN(m/If:0, m/If:1)

A branch reads outer tensors as arguments, and the If waits for the outer nodes that it waited for.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from ...ir.node import NodeDef, Ref
from ...ops.attrs import FunctionRef
from ...ops.signature import Arg
from ...support.errors import InvalidArgumentError
from ...support.messages import brief
from ...types.dtypes import ANY, bool_, int32, string, unknown
from ...types.shapes import UNKNOWN
from .branches import Branches, Gate, Join
from .guards import NEVER, Predicate
from .placement import Cond, Placement, Scope, current, entered_cond, home
from .workspace import (
    TOO_DEEP,
    AnyRef,
    Cause,
    Nodes,
    Workspace,
    constant,
    fault,
    forward_sources,
    new_node,
    role,
    topological_order,
    unconverted,
)


def convert_conds(space: Workspace, nodes: Nodes, kept: Mapping[str, Cause]) -> Nodes:
    """A graph's nodes, which have no loops but those in `kept`."""
    if not any(role(node) for name, node in nodes.items() if name not in kept):
        return nodes
    branches = Branches(space, nodes, kept)
    return _convert(branches, branches.fetchable())


def convert_body(space: Workspace, nodes: Nodes, roots: Sequence[str]) -> Nodes:
    """What `roots` need of a function's nodes. Raises `Unconvertible` unless all of it converts."""
    if not any(map(role, nodes.values())):
        return nodes
    branches = Branches(space, nodes, {})
    for name in roots:
        if branches.guard(name) is NEVER:
            raise Unconvertible(fault(nodes[name], "needs two branches of one predicate"))
    outside = [name for name in branches.order if branches.is_unconditional(name)]
    converted = _convert(branches, [*roots, *outside])
    for node in filter(role, converted.values()):
        raise Unconvertible(node.problem)
    return converted


class Unconvertible(Exception):
    """A loop, branch or function stays as it is."""

    def __init__(self, cause: Cause) -> None:
        self.cause = cause


def _convert(branches: Branches, roots: Sequence[str]) -> Nodes:
    """Nearly every graph takes one attempt. A further one leaves out, or splits, what failed."""
    apart: set[str] = set()
    while True:
        placement = Placement(branches, roots, apart)
        builder = _Builder(branches, placement)
        nodes = {} if placement.failures else builder.build()
        if not placement.failures and not builder.cyclic:
            return nodes
        for cond in builder.cyclic:
            if apart.issuperset(builder.merges[cond]):
                text = "is in a cond that needs its own result"
                placement.failures.append((cond, fault(branches.nodes[cond.merge], text)))
            apart.update(builder.merges[cond])
        failed: set[Cond] = set()
        for cond, cause in placement.failures:
            scope = current(Scope(cond, 0))
            while scope and scope.cond not in failed:
                failed.add(scope.cond)
                branches.faults.update(dict.fromkeys(builder.merges[scope.cond], cause))
                scope = current(scope.cond.parent)


class _Body(NamedTuple):
    """A branch, while it still names outer nodes directly."""

    nodes: list[NodeDef]
    returns: list[AnyRef]
    targets: list[str]


class _Builder:
    """Builds the innermost conds first, so that each If is a plain node of the scope around it."""

    def __init__(self, branches: Branches, placement: Placement) -> None:
        self._branches, self._placement, self._space = branches, placement, branches.space
        self.merges: dict[Cond, list[str]] = defaultdict(list)
        self.cyclic: list[Cond] = []
        self._cond_of: dict[tuple[str, Scope | None], Cond] = {}
        for cond in reversed(placement.conds):
            self.merges[cond.leader()].append(cond.merge)
            self._cond_of[cond.merge, current(cond.parent)] = cond.leader()
        self._members: dict[Scope | None, dict[str, None]] = defaultdict(dict)
        for name in branches.nodes:
            for scope in placement.scopes.get(name, ()):
                self._members[current(scope)][name] = None
            if name in placement.verbatim:
                self._members[None][name] = None
        # For each cond: the gates into it, and then the nodes that replace its Merge nodes.
        self._gates: dict[Cond, list[Gate]] = defaultdict(list)
        self._built: dict[Cond, list[NodeDef]] = {}
        self._argument_names: list[str] = []

    def build(self) -> Nodes:
        for cond in sorted(self.merges, key=lambda cond: -cond.level):
            try:
                self._built[cond] = self._build_cond(cond)
            except Unconvertible as error:
                self._placement.failures.append((cond, error.cause))
        return self._scope_nodes(None)

    def _scope_nodes(self, scope: Scope | None) -> Nodes:
        branches, verbatim = self._branches, {} if scope else self._placement.verbatim
        nodes: list[NodeDef] = []
        checks: dict[Gate, str] = {}
        united: dict[str, Cond] = {}
        for name in self._members[scope]:
            if name in verbatim:
                original = branches.original[branches.switches.get(name, name)]
                nodes.append(unconverted(original, verbatim[name]))
                if original.name == name or None not in self._placement.scopes.get(name, ()):
                    continue
            node, join = branches.nodes[name], branches.joins.get(name)
            if name in branches.gates:
                nodes += self._gate_nodes(node, scope, checks)
            elif not join:
                nodes.append(node)
            elif not join.predicate:
                nodes += self._lone_merge(node, join)
            elif made := self._built.pop(cond := self._cond_of[name, scope], None):
                nodes += made
                if len(self.merges[cond]) > 1:
                    united[made[0].name] = cond
        table = {node.name: node for node in nodes}
        if united:
            self.cyclic += [united[name] for name in _on_cycles(table) if name in united]
        return table

    def _gate_nodes(
        self, node: NodeDef, scope: Scope | None, checks: dict[Gate, str]
    ) -> Iterator[NodeDef]:
        """The gate, after a check that its branch is taken if no If has seen to that."""
        gate = self._branches.gates[node.name]
        if cond := entered_cond(scope, gate):
            outer = home(scope, self._branches.guard(gate.selector.node))
            if not outer or outer.cond.level < cond.level:
                self._gates[cond].append(gate)
            yield node
            return
        if gate not in checks:
            switch = self._branches.switches[node.name]
            text = (
                f"the run needs output {gate.branch} of {brief(switch)}, a branch that is not taken"
            )
            bodies = {gate.branch: _Body([], [], []), None: self._failing(switch, text, [])}
            check = self._branching_node(switch, gate.predicate, gate.selector, bodies)
            checks[gate] = check.name
            yield check
        yield node._replace(controls=(*node.controls, checks[gate]))

    def _lone_merge(self, node: NodeDef, join: Join) -> Iterator[NodeDef]:
        outputs: list[AnyRef] = []
        for position in join.inputs.values():
            yield (index := self._constant(f"{node.name}/value_index", position))
            outputs += [node.inputs[position], Ref(index.name)]
        yield self._merged(node.name, outputs, join.controls)

    def _merged(self, name: str, outputs: Sequence[AnyRef], after: Iterable[str]) -> NodeDef:
        if not outputs:
            return new_node(name, "NoOp", after=after)
        dtypes = self._space.dtype(Ref(name)), int32
        return new_node(name, "IdentityN", *outputs, after=after, T=dtypes)

    def _constant(self, wanted: str, value: int) -> NodeDef:
        self._space.declare(name := self._space.fresh(wanted), int32)
        return constant(name, value, int32)

    def _build_cond(self, cond: Cond) -> list[NodeDef]:
        """The If, and then a node in place of each of its Merge nodes."""
        branches = self._branches
        merges = {name: branches.joins[name] for name in self.merges[cond]}
        first = branches.nodes[self.merges[cond][0]]
        # Each Merge gives a value and its index. Most give the same index, so that is shared.
        valued = {name: join for name, join in merges.items() if join.inputs}
        orders = list({tuple(join.inputs.items()): None for join in valued.values()})
        taken = {b for name in merges for _, b in branches.needs(name) if b is not None}
        bodies: dict[int | None, _Body] = {}
        for branch in sorted(taken):
            nodes = list(self._scope_nodes(Scope(cond, branch)).values())
            if all(branch in join.inputs for join in valued.values()):
                indices = [self._constant("value_index", dict(order)[branch]) for order in orders]
                values = [branches.nodes[n].inputs[j.inputs[branch]] for n, j in valued.items()]
                after = [n for j in merges.values() for n, b in j.controls.items() if b == branch]
                returns = [*values, *(Ref(index.name) for index in indices)]
                bodies[branch] = _Body([*nodes, *indices], returns, after)
        if len(bodies) < cond.predicate.branches:
            like = [*map(Ref, valued), *[Ref(name, 1) for name in valued][: len(orders)]]
            text = f"{brief(first.name)} has no input from the branch that is taken"
            bodies[None] = self._failing(first.name, text, like) if valued else _Body([], [], [])
        if not self._gates[cond]:
            raise Unconvertible(fault(first, "has its predicate inside its own branches"))
        # The nearest to the origin is the user's tensor, which they may feed.
        selector = min(self._gates[cond], key=lambda gate: gate.distance).selector
        call = self._branching_node(first.name, cond.predicate, selector, bodies)
        if any(dtype not in ANY for dtype in (*call.attrs["Tin"], *call.attrs["Tout"])):
            raise Unconvertible(fault(first, "needs a tensor whose dtype is not known"))
        if self._space.is_too_deep(call):
            raise Unconvertible(fault(first, TOO_DEEP))
        ports = {key: port for port, key in enumerate([*valued, *orders])}
        made = [call]
        for name, join in merges.items():
            keys = [name, tuple(join.inputs.items())] if join.inputs else []
            after = [source for source, branch in join.controls.items() if branch is None]
            outputs = [Ref(call.name, ports[key]) for key in keys]
            made.append(self._merged(name, outputs, after if outputs else [*after, call.name]))
        return made

    def _failing(self, prefix: str, text: str, like: Sequence[AnyRef]) -> _Body:
        """A branch that fails. It returns the dtypes of `like`."""
        space = self._space
        false, message, check = (space.fresh(f"{prefix}/{n}") for n in ("no", "message", "taken"))
        nodes = [
            constant(false, False, bool_),
            constant(message, text.encode(errors="replace"), string),
            new_node(check, "Assert", Ref(false), Ref(message), T=(string,)),
        ]
        returns: list[AnyRef] = []
        for dtype in map(space.dtype, like):
            space.declare(name := space.fresh(f"{prefix}/absent"), dtype)
            nodes.append(new_node(name, "FakeParam", after=[check], dtype=dtype, shape=UNKNOWN))
            returns.append(Ref(name))
        return _Body(nodes, returns, [check])

    def _branching_node(
        self, prefix: str, predicate: Predicate, selector: AnyRef, bodies: dict[int | None, _Body]
    ) -> NodeDef:
        """An If or a Case. The body for None serves each branch that has none."""
        space = self._space
        captured: dict[AnyRef, Ref] = {}
        awaited: dict[str, None] = {}
        if predicate.is_bool:
            check = space.scalar_check(space.fresh(f"{prefix}/predicate"), selector)
            for body in bodies.values():
                body.nodes.append(check)
                body.targets.append(check.name)
        closed = {key: self._closed(body, captured, awaited) for key, body in bodies.items()}
        arguments = [Arg(inner.node, space.dtype(outer)) for outer, inner in captured.items()]
        for arg in arguments:
            space.declare(arg.name, *arg.dtypes({}))
        made = {
            key: space.function(
                f"{prefix}_branch_{'other' if key is None else key}", arguments, *body
            )
            for key, body in closed.items()
        }
        functions = [made.get(branch) or made[None] for branch in range(predicate.branches)]
        op, attrs = _op_and_attrs(predicate, functions)
        dtypes = tuple([arg.dtype or unknown for arg in functions[0].definition.outputs])
        space.declare(name := space.fresh(f"{prefix}/{op}"), *dtypes)
        attrs |= {"Tin": tuple(map(space.dtype, captured)), "Tout": dtypes}
        return NodeDef(name, op, attrs, (selector, *captured), tuple(awaited), lenient=True)

    def _closed(self, body: _Body, captured: dict[AnyRef, Ref], awaited: dict[str, None]) -> _Body:
        """The body with arguments for outer tensors. What it needs is added to the two dicts."""
        local, names = {node.name for node in body.nodes}, self._argument_names

        def inner(ref: AnyRef) -> AnyRef:
            if ref.node in local:
                return ref
            if ref not in captured:
                if len(names) == len(captured):
                    names.append(self._space.fresh(f"input_{len(names)}"))
                captured[ref] = Ref(names[len(captured)])
            return captured[ref]

        def own(controls: Sequence[str]) -> list[str]:
            awaited.update({name: None for name in controls if name not in local})
            return [name for name in controls if name in local]

        nodes = [
            node._replace(inputs=tuple(map(inner, node.inputs)), controls=tuple(own(node.controls)))
            for node in body.nodes
        ]
        return _Body(nodes, list(map(inner, body.returns)), own(body.targets))


def _op_and_attrs(predicate: Predicate, functions: list[FunctionRef]) -> tuple[str, dict[str, Any]]:
    if predicate.is_bool:
        return "If", {"Tcond": bool_, "else_branch": functions[0], "then_branch": functions[1]}
    return "Case", {"branches": tuple(functions)}


def _on_cycles(nodes: Nodes) -> list[str]:
    try:
        topological_order(nodes)
    except InvalidArgumentError:
        import networkx as nx

        graph = nx.DiGraph([(s, name) for name in nodes for s in forward_sources(nodes, name)])
        return [
            n for part in nx.strongly_connected_components(graph) if len(part) > 1 for n in part
        ]
    return []
