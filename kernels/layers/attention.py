"""The kernel of the attention that `passes/attention.py` found."""

from __future__ import annotations

from typing import Any

import numpy as np

from ...graphs.ops.attrs import AttrSlice
from ...graphs.ops.kernel_api import Kernel, KernelEnv
from ...graphs.passes.attention import ATTENTION, Attention
from ...graphs.rewriting.node_groups import InternalAttr
from ...graphs.types.dtypes import Array
from ..fused.node_groups import ARGUMENTS, ATTRS, one_by_one
from ..product._product import attention
from . import op


@op(ATTENTION + ARGUMENTS, attrs={**ATTRS, "attention": InternalAttr()}, fresh=True)
def attention_layer(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """Two products and the softmax between them, a block of queries at a time."""
    found: Attention = attrs["attention"]
    group, threads, rank = attrs["group"], env.threads, len(found.result)
    fallback, order = one_by_one(group, env), np.argsort(found.result).tolist()
    operands = [(group.inputs.index(ref), axes) for ref, axes in found[:3]]
    mask = found.mask and (group.inputs.index(found.mask.ref), found.mask.axes)

    def kernel(*inputs: Array) -> Any:
        try:
            queries, keys, values = (
                inputs[position].transpose(axes) for position, axes in operands
            )
            added = mask and np.array(inputs[mask[0]], copy=None, ndmin=rank).transpose(mask[1])
        except ValueError:
            return fallback(*inputs)
        sizes = (*queries.shape[:-1], values.shape[-1])
        out = np.empty([sizes[axis] for axis in order], queries.dtype)
        if attention(
            queries, keys, values, added, found.scale, out.transpose(found.result), threads
        ):
            return (out,)
        return fallback(*inputs)

    return kernel
