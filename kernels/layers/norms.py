"""The kernel of a layer norm or an RMS norm that `passes/normalization.py` found."""

from __future__ import annotations

from ...graphs.ops.attrs import AttrSlice
from ...graphs.ops.kernel_api import Kernel, KernelEnv
from ...graphs.passes.normalization import NORM
from ...graphs.rewriting.node_groups import InternalAttr
from ..fused.node_groups import ARGUMENTS, ATTRS
from ..math._reductions import standardize_rows
from . import op


@op(NORM + ARGUMENTS, attrs={**ATTRS, "norm": InternalAttr()}, fresh=True)
def norm(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """Normalises each row while it is in the cache."""
    (centred, epsilon, gain, offset), threads = attrs["norm"], env.threads
    return lambda x: (standardize_rows(x, centred, epsilon, gain, offset, threads),)
