"""Makes one step of a long run of work on single elements, as a traced Python loop leaves.

    out[i] = alpha * x[i] + (1 - alpha) * out[i - 1]

Each value gets a register. An element that the run has written is read from that register, so the
step is a gather, one long formula, and a scatter.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple, TypeAlias

from ..ir.node import Group, Node, Ref, is_constant
from ..ops.kernel_api import KernelEnv
from ..rewriting.node_groups import group_of, replace_groups
from ..rewriting.working_graph import WorkingGraph
from .fusion import Formula, FormulaTracer

SCALAR_CODE = "_ScalarCode"
_READ, _WRITE = "StridedSlice", "TensorStridedSliceUpdate"
_OTHER_MASKS = ("begin_mask", "end_mask", "ellipsis_mask", "new_axis_mask")
_MIN_MEMBERS = 32
# The step copies each tensor that it writes to. Copying this many elements costs about one step.
_COPIED_PER_MEMBER = 512

Index: TypeAlias = tuple[int, ...]


class Elements(NamedTuple):
    """The register for some of a tensor's elements. With no `tensor`, it is a new scalar."""

    tensor: Ref | None
    registers: list[tuple[Index, int]]


class ScalarCode(NamedTuple):
    """The registers are the formula's values. Each of `stores` makes one output, from a copy."""

    formula: Formula
    loads: list[Elements]
    stores: list[Elements]


def group_scalar_code(graph: WorkingGraph, env: KernelEnv) -> None:
    if sum(node.op in (_READ, _WRITE) for node in graph.nodes.values()) < 2:
        return
    constants = {n.refs[0]: n.attrs["value"] for n in graph.nodes.values() if is_constant(n)}
    groups, codes = [], {}
    for members in _runs(graph, env):
        group = group_of(members, graph.uses, constants)
        copied = sum(graph.output(ref).shape.num_elements() or 0 for ref in group.outputs)
        if copied <= _COPIED_PER_MEMBER * len(members):
            codes[members[-1].name] = _lowered(graph, env, group)
            groups.append(members)
    if groups:
        replace_groups(
            graph, SCALAR_CODE, groups, constants, lambda g: {"code": codes[g.members[-1].name]}
        )


def _runs(graph: WorkingGraph, env: KernelEnv) -> Iterator[list[Node]]:
    """Nodes that follow one another, so that no path can leave them and come back."""
    tracer = FormulaTracer(graph, env)

    def fits(node: Node) -> bool:
        if node.controls or node.unchecked or node.definition is None:
            return False
        if node.op in (_READ, _WRITE):
            return _index(graph, node) is not None
        scalar = node.definition.elementwise and node.outputs[0].shape.dims == ()
        return scalar and tracer.trace(node)

    for fitting, run in groupby([n for n in graph.nodes.values() if not is_constant(n)], fits):
        members = list(run)
        # Arithmetic alone is left to fusion.
        if fitting and len(members) >= _MIN_MEMBERS and {_READ, _WRITE} & {n.op for n in members}:
            yield members


def _index(graph: WorkingGraph, node: Node) -> Index | None:
    """The one element that a node is sure to read or write."""
    (dtype, shape, _), begin, _, strides, *value = graph.inputs_of(node)
    if dtype.kind not in "biuf" or not shape.dims or None in shape.dims:
        return None
    sizes = [size or 0 for size in shape.dims]
    if node.attrs["shrink_axis_mask"] != 2 ** len(sizes) - 1 or any(
        v.shape.dims != () for v in value
    ):
        return None
    if begin.value is None or strides.value is None or any(map(node.attrs.get, _OTHER_MASKS)):
        return None
    if begin.value.shape != (len(sizes),) or strides.value.tolist() != [1] * len(sizes):
        return None
    pairs = list(zip(begin.value.tolist(), sizes, strict=True))
    return tuple([at % n for at, n in pairs]) if all(-n <= at < n for at, n in pairs) else None


def _lowered(graph: WorkingGraph, env: KernelEnv, group: Group) -> ScalarCode:
    # Each tensor that the run has made: the one that it started from, and the scalars written.
    versions: dict[Ref, tuple[Ref, dict[Index, Ref]]] = {}
    forwarded: dict[Ref, Ref] = {}
    # Where each scalar that the run does not compute is.
    places: dict[Ref, tuple[Ref, Index]] = {}
    computed: dict[Ref, Node] = {}
    unread = {ref: len(graph.uses.get(ref, ())) for node in group.members for ref in node.refs}

    def scalar(ref: Ref) -> Ref:
        ref = forwarded.get(ref, ref)
        if ref not in computed:
            places.setdefault(ref, (ref, ()))
        return ref

    for node in group.members:
        [made], source = node.refs, node.inputs[0]
        index = _index(graph, node) if node.op in (_READ, _WRITE) else None
        if index is None:
            computed[made] = node.rewired(tuple(map(scalar, node.inputs)), ())
            continue
        start, written = versions.get(source, (source, {}))
        unread[source] = unread.get(source, 0) - 1
        if node.op == _WRITE:
            written = dict(written) if unread[source] else written
            written[index] = scalar(node.inputs[-1])
            versions[made] = start, written
        elif index not in written:
            places[made] = start, index
        elif written[index] in computed:
            forwarded[made] = written[index]
        else:
            places[made] = places[written[index]]

    ends: list[tuple[Ref | None, dict[Index, Ref]]]
    ends = [versions.get(ref) or (None, {(): scalar(ref)}) for ref in group.outputs]
    results = tuple([ref for _, written in ends for ref in written.values()])
    tracer = FormulaTracer(graph, env)
    for node in computed.values():
        tracer.trace(node)
    formula = tracer.formula(Group(tuple(computed.values()), tuple(places), {}, results))
    loads: dict[Ref, list[tuple[Index, int]]] = defaultdict(list)
    for register, (tensor, index) in enumerate(places.values()):
        loads[tensor].append((index, register))
    registers = iter(formula.results)
    stores = [Elements(start, [(at, next(registers)) for at in written]) for start, written in ends]
    return ScalarCode(formula, list(map(Elements._make, loads.items())), stores)
