"""The kernel of the node that `passes/scalar_code.py` makes."""

from __future__ import annotations

from typing import Any

import numpy as np

from ...graphs.ir.node import Group
from ...graphs.ops.attrs import AttrSlice
from ...graphs.ops.kernel_api import Kernel, KernelEnv
from ...graphs.passes.scalar_code import SCALAR_CODE, Elements, ScalarCode
from ...graphs.rewriting.node_groups import InternalAttr
from ...graphs.types.dtypes import Array
from . import op
from ._fused import ScalarLoop
from .node_groups import ARGUMENTS, ATTRS, one_by_one

_REGISTER_BYTES = 8


@op(SCALAR_CODE + ARGUMENTS, attrs={**ATTRS, "code": InternalAttr()}, fresh=True)
def scalar_code(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """A run of reads, arithmetic and writes of single elements, in one native call."""
    code: ScalarCode = attrs["code"]
    group: Group = attrs["group"]
    inputs, scalars, instructions = code.formula[:3]
    dtypes = [*inputs, *[item.dtype for item in scalars + instructions]]
    first = len(inputs) + len(scalars)
    steps = [(f, [*operands, n]) for n, (f, operands, _) in enumerate(instructions, first)]
    try:
        loop = ScalarLoop(dtypes, steps)
    except NotImplementedError as error:
        env.fall_back("scalar code", group.members[-1].name, error)
        return one_by_one(group, env)
    initial = np.zeros((len(dtypes), _REGISTER_BYTES), np.uint8)
    for number, scalar in enumerate(scalars, len(inputs)):
        initial.view(scalar.dtype)[number, 0] = scalar

    def located(elements: Elements) -> tuple[Any, ...]:
        """The tensor, its dtype, and what indexes the elements in it and among the registers."""
        indices, numbers = zip(*elements.registers, strict=True)
        index = tuple(np.array(indices, np.intp).T) or ...
        return elements.tensor, dtypes[numbers[0]], index, (np.array(numbers), 0)

    loads, stores = list(map(located, code.loads)), list(map(located, code.stores))

    def kernel(*arrays: Array) -> list[Array]:
        values = group.constants | dict(zip(group.inputs, arrays, strict=True))
        registers, results = initial.copy(), []
        for tensor, dtype, index, place in loads:
            registers.view(dtype)[place] = values[tensor][index]
        loop.run(registers)
        for tensor, dtype, index, place in stores:
            result = np.empty((), dtype) if tensor is None else values[tensor].copy()
            result[index] = registers.view(dtype)[place]
            results.append(result)
        return results

    return kernel
