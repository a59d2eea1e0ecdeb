"""The kernel of the node that the fusion pass makes."""

from __future__ import annotations

from ...graphs.ops.attrs import AttrSlice
from ...graphs.ops.kernel_api import Kernel, KernelEnv
from ...graphs.passes.fusion import FUSED, Formula
from ...graphs.rewriting.node_groups import InternalAttr
from . import op
from ._fused import FusedLoop, Reducer
from .chains import native_instructions
from .node_groups import ARGUMENTS, ATTRS, one_by_one


@op(FUSED + ARGUMENTS, attrs={**ATTRS, "formula": InternalAttr()}, fresh=True)
def fused(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """A group of elementwise nodes, and perhaps a reduction, run as one native loop."""
    fallback = one_by_one(attrs["group"], env)
    try:
        return native_loop(attrs["formula"], env.threads, fallback)
    except NotImplementedError as error:
        # NumPy may keep a loop out of the table that extensions can read.
        env.fall_back("fusion", attrs["group"].members[-1].name, error)
        return fallback


def native_loop(formula: Formula, threads: int = 1, fallback: Kernel | None = None) -> FusedLoop:
    count = len(formula.dtypes)
    dtypes = [*formula.dtypes, *[item.dtype for item in formula.scalars + formula.instructions]]
    # For each value: the last instruction that reads it, and the bit set of the inputs behind it.
    last_reads = [0] * len(dtypes)
    needs = [1 << number for number in range(count)] + [0] * len(formula.scalars)
    for number, (_, operands, _) in enumerate(formula.instructions, len(needs)):
        behind = 0
        for operand in operands:
            last_reads[operand] = number
            behind |= needs[operand]
        needs.append(behind)
    # A result may overwrite an input once no later instruction reads that input.
    donors = [
        sum([1 << i for i in formula.donors if dtypes[i] == dtypes[n] and last_reads[i] <= n])
        for n in formula.results
    ]
    buffers, reduction = _buffers(formula, last_reads), None
    if formula.reduction:
        buffers[formula.results[-1]] = max(buffers) + 1
        kind, rank, axes, keep_dims = formula.reduction
        reduction = (Reducer[kind], rank, axes.start, axes.stop, keep_dims)
    return FusedLoop(
        count,
        dtypes,
        buffers,
        formula.scalars,
        native_instructions(formula, last_reads),
        formula.results,
        [needs[number] for number in formula.results],
        donors,
        threads,
        fallback,
        reduction,
    )


def _buffers(formula: Formula, last_reads: list[int]) -> list[int]:
    """A block buffer for each value. Reusing them keeps the few that are live in the cache."""
    count = len(formula.dtypes)
    buffers = [*range(count), *[-1] * len(formula.scalars)]
    first = len(buffers)
    results = set(formula.results)
    spare: list[int] = []
    for number, instruction in enumerate(formula.instructions, first):
        if number in results:
            buffers.append(-1)
        elif spare:
            buffers.append(spare.pop())
        else:
            buffers.append(count)
            count += 1
        for n in instruction.operands:
            if (
                n >= first
                and last_reads[n] == number
                and n not in results
                and buffers[n] not in spare
            ):
                spare.append(buffers[n])
    return buffers
