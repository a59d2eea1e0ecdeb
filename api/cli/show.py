"""List a graph's inputs, likely outputs and ops, and what headrace cannot run.

example:
  headrace show graph.pb
"""

from __future__ import annotations

import argparse
from collections import Counter, defaultdict
from collections.abc import Sequence

from headrace.cli import _options
from headrace.cli._inputs_outputs import is_input, likely_outputs, short_name
from headrace.cli._terminal import print_rows
from headrace.engine.building.graph import Graph
from headrace.engine.io.graph_files import load
from headrace.graphs.ir.node import Ref
from headrace.graphs.ir.unsupported import unsupported_nodes
from headrace.graphs.support.messages import counted, listing, printable


def add_arguments(parser: argparse.ArgumentParser) -> None:
    _options.add_graph(parser)


def run(args: argparse.Namespace) -> None:
    graph = load(args.graph)
    nodes = list(graph.nodes.values())
    faults = defaultdict(list)
    for node in unsupported_nodes(nodes):
        faults[node.op, node.problem].append(node.name)
    inner = [node for function in graph.library for node in function.nodes]
    title = f"{args.graph}: {counted(len(nodes), 'node')}"
    if graph.library:
        title += f", and {len(inner):,} in {counted(len(graph.library), 'function')}"
    print(printable(title))

    inputs = [
        (*_describe(graph, Ref(node.name)), "" if node.op == "Placeholder" else "has a default")
        for node in nodes
        if is_input(node)
    ]
    _section("Inputs", inputs)
    _section("Likely outputs", [_describe(graph, ref) for ref in likely_outputs(graph)])
    counts = Counter(sorted([node.op for node in nodes] + [node.op for node in inner]))
    _section("Ops", [(op, f"{count:,}") for op, count in counts.most_common()])
    _section(
        "Unsupported",
        [(op, f"{why} (at {listing(names, 3)})") for (op, why), names in sorted(faults.items())],
    )


def _describe(graph: Graph, ref: Ref) -> tuple[object, ...]:
    tensor = graph.tensor(str(ref))
    return short_name(ref), tensor.dtype, tensor.shape


def _section(title: str, rows: Sequence[Sequence[object]]) -> None:
    print(f"\n{title}:" if rows else f"\n{title}: none")
    print_rows(rows, indent="  ")
