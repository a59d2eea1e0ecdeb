"""Replaces each group of elementwise nodes with one node that runs a native loop.

A reduction that alone reads one of a group's results joins the group.
"""

from __future__ import annotations

from typing import Any, NamedTuple

import numpy as np

from ..ir.node import Group, Node, Ref, is_constant
from ..ops.kernel_api import KernelEnv
from ..rewriting.node_groups import replace_groups
from ..rewriting.ufunc_tracing import NotFusableError, Term
from ..rewriting.working_graph import WorkingGraph
from ..types.dtypes import Array
from .fused_reductions import Reduction, trailing_reduction
from .fusion_groups import MAX_INPUTS, fusion_groups

FUSED = "_Fused"


class Instruction(NamedTuple):
    """A ufunc, CAST or SELECT of earlier values."""

    function: Any
    operands: tuple[int, ...]
    dtype: np.dtype[Any]


class Formula(NamedTuple):
    """What a fused node computes. Values are numbered: its inputs, `scalars`, `instructions`.

    `dtypes` are those of the inputs. `donors` are the inputs that may be overwritten. With a
    `reduction`, the node gives that of the last result in its place.
    """

    dtypes: tuple[np.dtype[Any], ...]
    scalars: tuple[Array, ...]
    instructions: tuple[Instruction, ...]
    results: tuple[int, ...]
    donors: tuple[int, ...]
    reduction: Reduction | None = None


def fuse_elementwise(graph: WorkingGraph, env: KernelEnv) -> None:
    nodes = graph.nodes
    candidates = [
        node for node in nodes.values() if node.definition and node.definition.elementwise
    ]
    if not candidates:
        return
    tracer = FormulaTracer(graph, env)
    fusable = {node.name: node for node in candidates if tracer.trace(node)}
    groups = list(fusion_groups(nodes, fusable, tracer.scalars))
    embedded = dict(tracer.scalars)
    operands = {ref for node in fusable.values() for ref in node.inputs} - embedded.keys()
    reductions: dict[str, Reduction] = {}
    for members in groups:
        found = trailing_reduction(graph, members)
        # A vector of axes cannot be embedded if it is also an input of some formula.
        if found and (axes := found[0].inputs[1]) not in operands:
            members.append(found[0])
            reductions[found[0].name] = found[1]
            embedded[axes] = nodes[axes.node].attrs["value"]

    def attrs(group: Group) -> dict[str, Formula]:
        last = group.members[-1]
        if last.name not in reductions:
            return {"formula": tracer.formula(group)}
        outputs = (*group.outputs[:-1], last.inputs[0])
        formula = tracer.formula(Group(group.members[:-1], group.inputs, group.constants, outputs))
        return {"formula": formula._replace(reduction=reductions[last.name])}

    replace_groups(graph, FUSED, groups, embedded, attrs)


class FormulaTracer:
    """Calls elementwise kernels on terms, and joins the terms of a group into a formula."""

    def __init__(self, graph: WorkingGraph, env: KernelEnv) -> None:
        self._graph, self._env = graph, env
        # Scalar constants become part of a formula, and cost a run nothing.
        self.scalars: dict[Ref, Array] = {}
        # What a kernel is given for each tensor.
        self._operands: dict[Ref, Any] = {}

    def trace(self, node: Node) -> bool:
        """Keep the term for the node's result. False if the node cannot be fused."""
        assert node.definition is not None
        if len(node.inputs) > MAX_INPUTS or node.unchecked:
            return False
        try:
            operands = list(map(self._operand, node.inputs))
            env = self._env.with_static_inputs(self._graph.inputs_of(node))
            result = node.definition.factory(node.attrs, env)(*operands)
        except NotFusableError:
            return False
        except Exception as error:
            self._env.fall_back("fusion", node.name, error)
            return False
        if type(result) is not Term or id(result) in map(id, operands):
            return False
        self._operands[node.refs[0]] = result
        return True

    def _operand(self, ref: Ref) -> Any:
        if ref in self._operands:
            return self._operands[ref]
        source = self._graph.nodes[ref.node]
        dtype, shape, value = source.outputs[ref.port]
        operand: Any
        if value is not None and shape.dims == () and is_constant(source):
            operand = self.scalars[ref] = value
        else:
            operand = Term(dtype.dtype)
        self._operands[ref] = operand
        return operand

    def formula(self, group: Group) -> Formula:
        # Terms are keyed by id, as `==` on them traces a comparison.
        inputs = list(map(self._operand, group.inputs))
        results = [self._operands[ref] for ref in group.outputs]
        seen = set(map(id, inputs))
        scalars: list[Array] = []
        steps: list[Term] = []
        # In the members' order, the recursion is only as deep as one kernel's formula.
        for member in group.members:
            _collect(self._operands[member.refs[0]], seen, scalars, steps)
        values = [*inputs, *scalars, *steps]
        number = dict(zip(map(id, values), range(len(values)), strict=True)).__getitem__
        instructions = [
            Instruction(term.function, tuple(map(number, map(id, term.operands))), term.dtype)
            for term in steps
        ]
        return Formula(
            tuple([term.dtype for term in inputs]),
            tuple(scalars),
            tuple(instructions),
            tuple(map(number, map(id, results))),
            self._donors(group),
        )

    def _donors(self, group: Group) -> tuple[int, ...]:
        """The positions of the inputs that are fresh, and that nothing else reads."""
        nodes, uses = self._graph.nodes, self._graph.uses
        inside = {member.name for member in group.members}.issuperset
        return tuple(
            [
                position
                for position, ref in enumerate(group.inputs)
                if (op := nodes[ref.node].definition) and op.fresh and inside(uses[ref])
            ]
        )


def _collect(term: Term, seen: set[int], scalars: list[Array], steps: list[Term]) -> None:
    """Append a term to `steps`, after those of its operands that are not yet `seen`."""
    seen.add(id(term))
    for operand in term.operands:
        if id(operand) in seen:
            continue
        if type(operand) is Term:
            _collect(operand, seen, scalars, steps)
        else:
            seen.add(id(operand))
            scalars.append(operand)
    steps.append(term)
