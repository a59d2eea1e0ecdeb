"""The kernel of a group of shape arithmetic, and what it shares with fused groups."""

from __future__ import annotations

from collections.abc import Sequence

from ...graphs.ir.kernel_call import run_kernel
from ...graphs.ir.node import Group
from ...graphs.ops.attr_specs import ListAttr, TypeAttr
from ...graphs.ops.attrs import AttrSlice
from ...graphs.ops.kernel_api import Kernel, KernelEnv
from ...graphs.passes.shape_math import SHAPE_MATH
from ...graphs.rewriting.node_groups import InternalAttr
from ...graphs.support._lru import LRU
from ...graphs.types.conversion import frozen
from ...graphs.types.dtypes import ANY, Array
from . import op

ARGUMENTS = "(inputs: Tin) -> outputs: Tout"
ATTRS = {"Tin": ListAttr(TypeAttr(ANY)), "Tout": ListAttr(TypeAttr(ANY)), "group": InternalAttr()}

_MAX_SHAPES = 256


def one_by_one(group: Group, env: KernelEnv) -> Kernel:
    """Runs the members' own kernels, so that an error names the member at fault."""
    kernels: list[Kernel] = []

    def kernel(*inputs: Array) -> list[Array]:
        if not kernels:
            # Most fused nodes never come here.
            plain = env.with_static_inputs(())
            kernels[:] = [
                n.definition.factory(n.attrs, plain) for n in group.members if n.definition
            ]
        values = group.constants | dict(zip(group.inputs, inputs, strict=True))
        last_readers = {ref: node for node in group.members for ref in node.inputs}
        for node, run in zip(group.members, kernels, strict=True):
            results = run_kernel(node, run, [values[ref] for ref in node.inputs])
            values.update(zip(node.refs, results, strict=True))
            del results
            for ref in node.inputs:
                if last_readers[ref] is node and ref not in group.outputs:
                    values.pop(ref, None)
        return [values[ref] for ref in group.outputs]

    return kernel


@op(SHAPE_MATH + ARGUMENTS, attrs=ATTRS, reads_shape_only=True)
def shape_math(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """Small results that follow from the input's shape alone, kept for the shapes seen lately."""
    compute = one_by_one(attrs["group"], env)
    seen: LRU[tuple[int, ...], Sequence[Array]] = LRU(_MAX_SHAPES)

    def kernel(x: Array) -> Sequence[Array]:
        results = seen.get(x.shape)
        if results is None:
            results = tuple(map(frozen, compute(x)))
            seen.put(x.shape, results)
        return results

    return kernel
