"""Runs an op eagerly. `op_functions` puts a faster path in front of this one."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from ...executors.config import Config
from ...executors.planner import make_kernel, new_env
from ...executors.resources import Resources
from ...executors.run_control import quiet_context
from ...graphs.ir.kernel_call import run_kernel
from ...graphs.ir.node import Node, Origin
from ...graphs.ops.attrs import attr_key
from ...graphs.ops.kernel_api import Kernel, Output
from ...graphs.ops.registry import OpDef, find_op
from ...graphs.ops.signature import flat_dtypes, grouped
from ...graphs.support._lru import LRU
from ...graphs.support.errors import OpError
from ...graphs.types.conversion import dtype_of
from ...graphs.types.dtypes import DType
from ...graphs.types.shapes import UNKNOWN
from ..building.arguments import convert_inputs, given_attrs, shaped_result
from ..building.mode import MODE


class Bound(NamedTuple):
    """A kernel for one op, set of input dtypes and set of attrs. The node is in no graph."""

    kernel: Kernel
    node: Node


_KERNELS: LRU[object, Bound] = LRU(512)
# For ops with a tensor attr, such as a vocabulary, which an entry keeps alive.
_HEAVY_KERNELS: LRU[object, Bound] = LRU(8)
# The variables and tables of eager calls, which last as long as the process.
_SHARED = Resources()


def apply(op: str, /, *inputs: Any, name: str | None = None, **attrs: Any) -> Any:
    """Call an op by its name: eagerly, or as a node if a graph is being built."""
    mode = MODE.get()
    if mode is None:
        return run_eagerly(find_op(op), inputs, attrs)[0]
    return mode.call(find_op(op), inputs, attrs, name)


def run_eagerly(
    op: OpDef, inputs: Sequence[Any], attrs: Mapping[str, Any]
) -> tuple[Any, list[Any], Bound]:
    """The result, the converted inputs, and the kernel that was used."""
    # Only a plan tells an op that moves strings of their form, and callbacks must see arrays.
    plain = op.gives_packed == "if given" or MODE.get() is not None
    try:
        arrays, lengths = convert_inputs(op, inputs, () if plain else op.takes_packed)
        bound = _bound(op, [dtype_of(array) for array in arrays], given_attrs(attrs) | lengths)
    except OpError as error:
        raise error.at(None, op.name) from None
    flat = quiet_context().run(run_kernel, bound.node, bound.kernel, arrays)
    return shaped_result(op, grouped(op.outputs, bound.node.attrs, flat)), arrays, bound


def _bound(op: OpDef, dtypes: list[DType], given: dict[str, Any]) -> Bound:
    heavy = given and any(spec.kind == "tensor" for spec in op.attrs.values())
    if heavy and op.builtin and not op.inputs:
        # The attr is the result, so a key would cost as much as the call.
        return _bind(op, dtypes, given)
    cache = _HEAVY_KERNELS if heavy else _KERNELS
    try:
        key = op, tuple(dtypes), attr_key(given) if given else None
        bound = cache.get(key)
    except TypeError:
        return _bind(op, dtypes, given)
    if bound is None:
        bound = _bind(op, dtypes, given)
        cache.put(key, bound)
    return bound


def _bind(op: OpDef, dtypes: list[DType], given: dict[str, Any]) -> Bound:
    attrs = op.resolve(given, dtypes)
    outputs = tuple([Output(dtype, UNKNOWN) for dtype in flat_dtypes(op.outputs, attrs)])
    node = Node("", op.name, attrs, (), (), outputs, op, origin=Origin(None, op.name))
    return Bound(
        quiet_context().run(make_kernel, node, new_env(Config(), Resources(_SHARED))), node
    )
