"""The names of a node's outputs, as in `"dedup:idx"`."""

from __future__ import annotations

from collections.abc import Sequence

from ..ops.signature import first_index
from ..support.errors import NotFoundError
from ..support.messages import brief, counted, listing, suggestion
from .node import RETURNS, Node

# On the node of a Python function that gave a dict or a named tuple: a name for each output.
OUTPUT_NAMES = "_headrace_outputs"


def output_labels(node: Node) -> Sequence[str]:
    """A name for each output, if the node has names of its own, such as a file's columns."""
    names = node.attrs.find(OUTPUT_NAMES)
    if names is None and node.definition and node.definition.output_names:
        names = node.definition.output_names(node.attrs)
    # A file may hold anything in a note.
    return names if isinstance(names, tuple) and len(names) == len(node.outputs) else ()


def named_ports(node: Node) -> dict[str, int]:
    """The output that each name stands for. The op's name for a list stands for its first item."""
    op, ports = node.definition, {}
    if op and not (RETURNS in node.attrs and any(arg.length_attr for arg in op.outputs)):
        ports = {
            arg.name: first_index(op.outputs, node.attrs, arg.name)
            for arg in op.outputs
            if arg.count(node.attrs)
        }
    return ports | {str(name): port for port, name in enumerate(output_labels(node))}


def no_such_output(node: Node, name: str) -> NotFoundError:
    names = list(named_ports(node))
    has = f"it has: {listing(names)}" if names else f"it has {counted(len(node.outputs), 'output')}"
    near = suggestion(name, names)
    return NotFoundError(f"node {node.name!r} has no output named {brief(name)}{near}; {has}")
