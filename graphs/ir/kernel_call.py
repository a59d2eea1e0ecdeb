"""The one way to run a node's kernel: call it, box its scalars, and name the node if it fails.

The generated functions of the single-threaded executor and of `hr.ops` spell out the same rule.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np

from ..columns.packed import PackedStrings
from ..ops.kernel_api import Kernel
from ..support.errors import OpError
from ..support.kernel_errors import failure, release_frames
from ..types.dtypes import Array
from .node import Node, members_of

_ndarray, _TENSORS = np.ndarray, (np.ndarray, PackedStrings)


def run_kernel(node: Node, kernel: Kernel, inputs: Sequence[Any]) -> list[Array]:
    """One array for each of the node's outputs."""
    try:
        result = kernel(*inputs)
    except BaseException as error:
        # The traceback keeps this frame, but must not keep its arrays.
        del inputs
        raise node_failure(error, node)  # noqa: B904 - it carries its own cause
    if type(result) is _ndarray and returns_one(node):
        return [result]
    # A ufunc gives a scalar for 0-d inputs.
    return [
        value if type(value) in _TENSORS else np.asarray(value, output.dtype.dtype)
        for value, output in zip(flat_results(node, result), node.outputs, strict=True)
    ]


def returns_one(node: Node) -> bool:
    """Whether the node's kernel gives an array, as opposed to a sequence of them."""
    return node.definition is not None and node.definition.single_output


def flat_results(node: Node, result: Any) -> Sequence[Any]:
    """What the node's kernel returned, as one item for each output."""
    return (result,) if returns_one(node) else result if node.outputs else ()


def node_failure(error: BaseException, node: Node) -> BaseException:
    """The error to raise, which names the user's own node even if a pass has rewritten it."""
    last = members_of(node)[-1]
    if last is not node and isinstance(error, OpError) and error.node is not None:
        release_frames(error)
        return error
    name, op, callers, whole = last.place
    if whole and isinstance(error, OpError):
        op, error.node, error.callers = error.op or op, None, ()
    placed = failure(error, name, op, callers)
    if last.line and isinstance(placed, OpError) and not placed.line:
        placed.line = last.line
    return placed
