"""The kernel of the node that the fusion pass makes."""

from __future__ import annotations

from functools import cache

import numpy as np

from ..graphs.attr_specs import ListAttr, TypeAttr
from ..graphs.attrs import AttrSlice
from ..graphs.dtypes import Array
from ..graphs.failure import failure
from ..graphs.kernel import Kernel, KernelEnv
from ..graphs.node import Ref
from ..graphs.passes.formula import FUSED, Formula, FormulaAttr
from ..graphs.registry import op
from ._fused import FusedLoop


@op(
    f"{FUSED}(inputs: Tin) -> outputs: Tout",
    attrs={"Tin": ListAttr(TypeAttr()), "Tout": ListAttr(TypeAttr()), "formula": FormulaAttr()},
    fresh=True,
)
def fused(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """A group of elementwise nodes, run as one native loop."""
    formula: Formula = attrs["formula"]
    first = len(formula.dtypes) + len(formula.scalars)
    dtypes = [*formula.dtypes, *(item.dtype for item in formula.scalars + formula.instructions)]
    last_reads = {}
    needs = [1 << number for number in range(len(formula.dtypes))] + [0] * len(formula.scalars)
    for number, instruction in enumerate(formula.instructions, first):
        needs.append(0)
        for operand in instruction.operands:
            last_reads[operand] = number
            needs[number] |= needs[operand]
    # A result may overwrite an input once no later instruction reads that input.
    donors = [
        sum(1 << i for i in formula.donors if dtypes[i] == dtypes[n] and last_reads[i] <= n)
        for n in formula.results
    ]
    fallback = _one_by_one(formula, env.knowing(()))
    try:
        return FusedLoop(
            len(formula.dtypes),
            dtypes,
            _buffers(formula, last_reads),
            formula.scalars,
            [instruction[:2] for instruction in formula.instructions],
            formula.results,
            [needs[number] for number in formula.results],
            donors,
            env.threads,
            fallback,
        )
    except NotImplementedError:
        # NumPy may keep a loop out of the table that extensions can read.
        return fallback


def _buffers(formula: Formula, last_reads: dict[int, int]) -> list[int]:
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
        done = {n for n in instruction.operands if n >= first and last_reads[n] == number}
        spare += [buffers[n] for n in done - results]
    return buffers


def _one_by_one(formula: Formula, env: KernelEnv) -> Kernel:
    """Runs the members' own kernels: for odd shapes, and to find the node that an error is in."""

    @cache
    def kernels() -> list[Kernel]:
        return [
            node.definition.factory(node.attrs, env) for node in formula.members if node.definition
        ]

    def kernel(*inputs: Array) -> list[Array]:
        values = formula.constants | dict(zip(formula.inputs, inputs, strict=True))
        last_readers = {ref: node for node in formula.members for ref in node.inputs}
        for node, run in zip(formula.members, kernels(), strict=True):
            try:
                values[Ref(node.name)] = np.asarray(run(*[values[ref] for ref in node.inputs]))
            except Exception as error:
                raise failure(error, *(node.origin or (node.name, node.op, ())))  # noqa: B904
            for ref in node.inputs:
                if last_readers[ref] is node and ref not in formula.outputs:
                    values.pop(ref, None)
        return [values[ref] for ref in formula.outputs]

    return kernel
