"""Replaces a node whose results are the same in every run with constants."""

from __future__ import annotations

import weakref
from collections.abc import Hashable, Sequence

from ..ir.kernel_call import run_kernel
from ..ir.node import Node
from ..ops.attrs import attr_key
from ..ops.registry import OpDef
from ..rewriting.rewriter import Replacement, Rewriter, Rule
from ..support.errors import FailedPreconditionError
from ..types.conversion import MIN_SHARED_BYTES, frozen
from ..types.dtypes import DATA, Array

# Elements. Planning cannot be timed out, and a plan keeps its constants, so both must stay small.
MAX_FOLDED = 2**16
MAX_FOLDED_LAYOUT = 2**24
MAX_FOLDED_UPDATES = 2**20


def _fold_known(rewriter: Rewriter, node: Node) -> Replacement | None:
    """For a value that inference worked out, such as a size that does not depend on the batch."""
    value = node.outputs[0].value
    return None if value is None else _constants(rewriter, node, [frozen(value)])


def _can_fold(op: OpDef) -> bool:
    # A user's kernel may be slow, or have an effect that its author did not declare.
    return bool(op.builtin and op.inputs and not op.calls_functions)


def _fold_constants(rewriter: Rewriter, node: Node) -> Replacement | None:
    op, nodes = node.definition, rewriter.graph.nodes
    assert op is not None
    limit = MAX_FOLDED_LAYOUT if op.layout else MAX_FOLDED
    inputs = []
    for name, port in node.inputs:
        tensor = nodes[name].outputs[port]
        if tensor.known is None or tensor.value is None or tensor.known.size > limit:
            return None
        inputs.append(tensor.known)
    for output in node.outputs:
        if output.dtype not in DATA or (output.shape.num_elements() or 0) > limit:
            return None
    if op.updates:
        # Each of a chain of updates would leave a constant, where a run would write in place.
        spent = rewriter.memo[_fold_constants] = (
            rewriter.memo.get(_fold_constants, 0) + inputs[0].size
        )
        if spent > MAX_FOLDED_UPDATES:
            return None
    large = any(value.nbytes >= MIN_SHARED_BYTES for value in inputs)
    try:
        values = (_shared_results if large else _results)(rewriter, node, inputs)
    except FailedPreconditionError:
        # An extra is missing. That is no fault of this pass, and the node says so when it runs.
        return None
    if any(value.size > limit for value in values):
        return None
    return _constants(rewriter, node, values)


def _results(rewriter: Rewriter, node: Node, inputs: list[Array]) -> list[Array]:
    assert node.definition is not None
    kernel = node.definition.factory(node.attrs, rewriter.env)
    return list(map(frozen, run_kernel(node, kernel, inputs)))


class _SameArray:
    """A key for one array. It keeps the array alive, so that its id is not reused."""

    def __init__(self, array: Array) -> None:
        self.array = array

    def __hash__(self) -> int:
        return id(self.array)

    def __eq__(self, other: object) -> bool:
        return type(other) is _SameArray and other.array is self.array


def _shared_results(rewriter: Rewriter, node: Node, inputs: list[Array]) -> list[Array]:
    """A weight that is prepared in one way is stored once, for all of a session's nodes and plans.

    A result is keyed by the ops and constants that led to it, and kept while some plan uses it.
    """
    folded: weakref.WeakValueDictionary[Hashable, Array] = rewriter.env.shared(
        _SameArray, weakref.WeakValueDictionary
    )
    origins = [
        attr_key(value)
        if value.nbytes < MIN_SHARED_BYTES
        else rewriter.memo.get(same := _SameArray(value), same)
        for value in inputs
    ]
    keys = [(node.op, attr_key(node.attrs), *origins, port) for port in range(len(node.outputs))]
    values = [value for value in map(folded.get, keys) if value is not None]
    if len(values) < len(keys):
        values = _results(rewriter, node, inputs)
        folded.update(zip(keys, values, strict=True))
    rewriter.memo.update(zip(map(_SameArray, values), keys, strict=True))
    return values


def _constants(rewriter: Rewriter, node: Node, values: Sequence[Array]) -> Replacement:
    names = [node.name]
    if len(values) != 1:
        names = [rewriter.fresh_name(f"{node.name}/{port}") for port in range(len(values))]
    return Replacement(list(map(rewriter.add_constant, names, values)))


KNOWN_VALUES = Rule(
    "folding", lambda op: op.known and op.single_output and op.name != "Const", _fold_known
)
CONSTANT_FOLDING = Rule("folding", _can_fold, _fold_constants)
