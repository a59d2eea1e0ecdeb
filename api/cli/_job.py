"""What a command is to run, and the names by which its user knows the tensors."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from headrace.cli._inputs_outputs import is_input, likely_outputs, result_names, short_name
from headrace.engine.building.graph import Graph
from headrace.engine.building.tensor import Tensor
from headrace.engine.running.model import has_default
from headrace.graphs.formats.common.library import collect_functions
from headrace.graphs.ir.node import Node, NodeDef, Ref
from headrace.graphs.ir.prune import reach
from headrace.graphs.ops.registry import find_op, is_op
from headrace.graphs.ops.traits import Effect
from headrace.graphs.support.errors import NotFoundError
from headrace.graphs.support.messages import brief, listing, suggestion
from headrace.graphs.types.dtypes import Array


@dataclass(frozen=True)
class Job:
    """A signature gives the names of inputs and outputs. Without one, tensors have their own.

    Attributes:
        inputs: By name, the signature's inputs and then the graph's other placeholders.
        outputs: What to fetch: for the name of each result, the name in the graph.
        feeds: Values, by the `short_name` of their tensors.
    """

    graph: Graph
    signature: str | None
    inputs: Mapping[str, Tensor]
    outputs: Mapping[str, str]
    feeds: dict[str, Array] = field(default_factory=dict)

    @classmethod
    def of(cls, graph: Graph, signature: str | None) -> Job:
        """The job that fetches the signature's outputs, or else the graph's likely ones."""
        if signature is None:
            named, results = {}, result_names(graph, likely_outputs(graph))
        else:
            named, results = map(dict, graph.signature_defs[signature])
        taken = set(named.values())
        for node in graph.nodes.values():
            if node.definition and is_input(node) and (ref := Ref(node.name)) not in taken:
                named[str(ref) if node.name in named else node.name] = ref
        inputs = {name: graph.tensor_at(ref) for name, ref in named.items()}
        return cls(graph, signature, inputs, {n: short_name(ref) for n, ref in results.items()})

    @property
    def fetches(self) -> list[str]:
        return list(self.outputs.values())

    def find_input(self, name: str) -> Tensor:
        """The input of that name, or else the tensor."""
        if name not in self.inputs and name not in self.graph.nodes:
            name = name.strip()
        if name in self.inputs:
            return self.inputs[name]
        self._refuse_unknown(name, "inputs")
        return self.graph.tensor(name)

    def find_fetch(self, name: str) -> str:
        """The graph's name for an output, or else for an input, a tensor or a node."""
        if name in self.outputs:
            return self.outputs[name]
        if name in self.inputs:
            return short_name(self.inputs[name].ref)
        self._refuse_unknown(name, "outputs")
        return name

    def _refuse_unknown(self, name: str, side: str) -> None:
        """A name that no node has was more likely meant for the signature."""
        try:
            self.graph.locate(name)
        except NotFoundError:
            if self.signature is None or name.rpartition(":")[0] in self.graph.nodes:
                return
            known = getattr(self.graph.signature_defs[self.signature], side)
            raise NotFoundError(
                f"signature {brief(self.signature)} has no {side[:-1]} {brief(name)}"
                f"{suggestion(name, known)}; its {side} are: {listing(known, 50)}"
            ) from None

    def unfed(self, also_fed: Iterable[Tensor] = ()) -> dict[str, Tensor]:
        """The inputs, with defaults or without, that the fetches reach and nothing feeds."""
        fed = {*map(Ref.parse, self.feeds), *(tensor.ref for tensor in also_fed)}
        required = {tensor.ref for tensor in self.inputs.values() if not has_default(tensor)}
        reached = (
            reach(self.graph.flow, map(self.graph.locate, self.fetches), fed | required).tensors
            - fed
        )
        found = {}
        for name, tensor in self.inputs.items():
            if tensor.ref in reached:
                # A signature may have two names for one tensor.
                reached.remove(tensor.ref)
                found[name] = tensor
        return found

    def missing(self, also_fed: Iterable[Tensor] = ()) -> dict[str, Tensor]:
        """The unfed inputs that have no default."""
        return {n: tensor for n, tensor in self.unfed(also_fed).items() if not has_default(tensor)}


class Sources(NamedTuple):
    """`paths` are the files that its readers name. A user's source may or may not have an end."""

    paths: list[str]
    has_users: bool


def find_sources(job: Job) -> Sources:
    """The nodes of a job that give other data in each run, until it ends."""
    paths, has_users = [], False
    for node in _nodes(job):
        op = find_op(node.op)
        if op.reads_files and Effect.SOURCE in op.effect:
            paths += node.attrs["paths"]
        has_users |= bool(not op.builtin and op.effect and op.outputs and not op.inputs)
    return Sources(list(dict.fromkeys(paths)), has_users)


def _nodes(job: Job) -> Iterator[Node | NodeDef]:
    """Those that a run needs, and those of the functions that they call."""
    needed = reach(
        job.graph.flow, map(job.graph.locate, job.fetches), set(map(Ref.parse, job.feeds))
    ).nodes
    inner = [node for function in collect_functions(needed, ()) for node in function.nodes]
    nodes: list[Node | NodeDef] = [*needed, *inner]
    return (node for node in nodes if is_op(node.op))
