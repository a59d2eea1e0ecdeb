"""List a model's signatures or a graph's inputs and outputs, and what headrace cannot run.

examples:
  headrace show graph.pb
  headrace show model/ --signature serving_default --check
"""

from __future__ import annotations

import argparse
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

import numpy as np

from headrace.cli import _options
from headrace.cli._inputs_outputs import is_input, likely_outputs, result_names
from headrace.cli._terminal import print_rows
from headrace.engine.building.graph import Graph
from headrace.engine.drawing.text import byte_size
from headrace.engine.running.model import has_default
from headrace.graphs.ir.node import Node, NodeDef, Ref
from headrace.graphs.ir.prune import reach
from headrace.graphs.ir.unsupported import unsupported_nodes
from headrace.graphs.support.errors import UnimplementedError
from headrace.graphs.support.messages import brief, counted, listing, printable


def add_arguments(parser: argparse.ArgumentParser) -> None:
    _options.add_graph(parser)
    parser.add_argument(
        "--check",
        action="store_true",
        help="exit with 1 if a signature, or a likely output of a plain graph, cannot run",
    )


def run(args: argparse.Namespace) -> None:
    graph = _options.read_graph(args)
    nodes = list(graph.nodes.values())
    faults = defaultdict(list)
    for node in unsupported_nodes(nodes):
        faults[node.op, node.problem].append(node.name)
    inner = [node for function in graph.library for node in function.nodes]
    title = f"{args.graph}: {counted(len(nodes), 'node')}"
    if graph.library:
        title += f", and {len(inner):,} in {counted(len(graph.library), 'function')}"
    print(printable(title))
    print(f"Weights: {byte_size(_weight_bytes([*nodes, *inner]))}")

    if graph.signature_defs:
        keys = sorted(graph.signature_defs) if args.signature is None else [args.signature]
        lacks = {f"signature {brief(key)}": _show_signature(graph, key) for key in keys}
    else:
        lacks = {"the likely outputs": _show_ends(graph)}
    counts = Counter(sorted([node.op for node in nodes] + [node.op for node in inner]))
    _section("Ops", [(op, f"{count:,}") for op, count in counts.most_common()])
    _section(
        "Unsupported",
        [(op, f"{why} (at {listing(names, 3)})") for (op, why), names in sorted(faults.items())],
    )
    failed = [f"{name} cannot run without {', '.join(ops)}" for name, ops in lacks.items() if ops]
    if args.check and failed:
        raise UnimplementedError("; ".join(failed))


def _show_signature(graph: Graph, key: str) -> list[str]:
    """Print a signature. Returns what it lacks."""
    inputs, outputs = graph.signatures[key]
    fed = {tensor.ref for tensor in inputs.values()}
    needed = reach(graph.flow, [tensor.ref for tensor in outputs.values()], fed).nodes
    lacks = _unsupported_ops(needed)
    lacks += [f"an input for {brief(node.name)}" for node in needed if node.op == "Placeholder"]
    status = f"cannot run, as it lacks {', '.join(lacks)}" if lacks else "can run"
    print("\n" + printable(f"Signature {key}: {status}"))
    rows = [
        ("input", name, t.dtype, t.shape, "has a default" if has_default(t) else "")
        for name, t in inputs.items()
    ]
    rows += [("output", name, t.dtype, t.shape, "") for name, t in outputs.items()]
    print_rows(rows, indent="  ")
    return lacks


def _show_ends(graph: Graph) -> list[str]:
    """Print a plain graph's inputs and likely outputs. Returns the ops that those lack."""
    inputs = [
        (name, *_describe(graph, Ref(name)), "" if node.op == "Placeholder" else "has a default")
        for name, node in graph.nodes.items()
        if is_input(node)
    ]
    outputs = likely_outputs(graph)
    _section("Inputs", inputs)
    named = result_names(graph, outputs).items()
    _section("Likely outputs", [(name, *_describe(graph, ref)) for name, ref in named])
    return _unsupported_ops(reach(graph.flow, outputs, ()).nodes)


def _unsupported_ops(nodes: Iterable[Node]) -> list[str]:
    return sorted({node.op for node in unsupported_nodes(nodes)})


def _weight_bytes(nodes: Iterable[Node | NodeDef]) -> int:
    """The size of the arrays in attrs: constants, vocabularies and the first values of state."""
    # Nodes may hold one array, or views of the same memory.
    arrays = {
        (value.ctypes.data, value.nbytes): value
        for node in nodes
        for _, value in node.attrs.items()
        if isinstance(value, np.ndarray)
    }
    return sum(sum(map(len, a.flat)) if a.dtype == object else a.nbytes for a in arrays.values())


def _describe(graph: Graph, ref: Ref) -> tuple[object, ...]:
    tensor = graph.tensor(str(ref))
    return tensor.dtype, tensor.shape


def _section(title: str, rows: Sequence[Sequence[object]]) -> None:
    print(f"\n{title}:" if rows else f"\n{title}: none")
    print_rows(rows, indent="  ")
