"""Takes the declarations of users' ops along with a graph that is pickled."""

from __future__ import annotations

import pickle
import sys
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from ...graphs.formats.common.library import collect_functions
from ...graphs.ir.function import FunctionDef
from ...graphs.ir.node import Node
from ...graphs.ops.registry import KernelFactory, OpDef, find_op, is_op, op


class Declaration(NamedTuple):
    """The arguments of `hr.op`, and the factory that it decorated.

    `inference` has the `shape` and `known` functions, pickled apart. They are often lambdas, and
    are not needed where importing the factory declares the op.
    """

    name: str
    signature: str
    factory: KernelFactory
    options: dict[str, Any]
    inference: bytes

    def declare(self) -> None:
        """Declare the op in this process, unless it is here already."""
        if not is_op(self.name) or find_op(self.name).factory is not self.factory:
            op(self.signature, **self.options, **pickle.loads(self.inference))(self.factory)


def declarations(nodes: Sequence[Node], library: Iterable[FunctionDef]) -> list[Declaration]:
    """One for each user's op among the nodes, and in the functions that they call."""
    names = {node.op for function in collect_functions(nodes, library) for node in function.nodes}
    ops = {name: find_op(name) for name in sorted(names) if is_op(name)}
    ops.update({node.op: node.definition for node in nodes if node.definition})
    return [_declaration(found) for found in ops.values() if not found.builtin]


def _declaration(found: OpDef) -> Declaration:
    inputs, outputs = (", ".join(map(str, side)) for side in (found.inputs, found.outputs))
    signature = f"{found.name}({inputs}){outputs and f' -> {outputs}'}"
    options = {name: getattr(found, name) for name in ("attrs", "fresh", "commutative", "doc")}
    options["stateful"] = bool(found.effect)
    # Only cloudpickle sends a factory by value, and so only then can these be needed.
    pickler = sys.modules.get("cloudpickle", pickle)
    try:
        inference = pickler.dumps({"shape": found.shape, "known": found.known})
    except (pickle.PicklingError, AttributeError, TypeError):
        inference = pickle.dumps({})
    return Declaration(found.name, signature, found.factory, options, inference)
