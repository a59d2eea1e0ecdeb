"""Joins the consecutive arithmetic instructions of a formula into the chains of chain.h."""

from __future__ import annotations

import platform
from typing import Any

import numpy as np

from ...graphs.passes.fusion import Formula
from ._fused import Opcode

# The link for each ufunc when the accumulator is its first operand, and when it is its second.
_LINKS: dict[object, tuple[Opcode, ...]] = {
    np.add: (Opcode.ADD, Opcode.ADD),
    np.multiply: (Opcode.MULTIPLY, Opcode.MULTIPLY),
    np.subtract: (Opcode.SUBTRACT, Opcode.SUBTRACT_FROM),
    np.divide: (Opcode.DIVIDE, Opcode.DIVIDE_INTO),
    np.negative: (Opcode.NEGATE,),
    np.absolute: (Opcode.ABSOLUTE,),
    np.square: (Opcode.SQUARE,),
    np.sqrt: (Opcode.SQUARE_ROOT,),
}
# Which of two zeros NumPy picks depends on the processor.
if platform.machine() in ("x86_64", "AMD64"):
    _LINKS[np.maximum] = (Opcode.MAXIMUM, Opcode.MAXIMUM_FROM)
    _LINKS[np.minimum] = (Opcode.MINIMUM, Opcode.MINIMUM_FROM)
_FLOATS = (np.dtype(np.float32), np.dtype(np.float64))


def native_instructions(formula: Formula, last_reads: list[int]) -> list[tuple[Any, list[Any]]]:
    """The instructions in the form that `FusedLoop` takes."""
    made: list[tuple[Any, list[Any]]] = []
    results = set(formula.results)
    # The open chain, whose accumulator holds the last instruction's result, and its dtype.
    links: list[tuple[Opcode, int]] = []
    chained = None
    first = len(formula.dtypes) + len(formula.scalars)
    for number, (function, operands, dtype) in enumerate(formula.instructions, first):
        opcodes = _LINKS.get(function) if dtype in _FLOATS else None
        if opcodes is None:
            made.append((function, [*operands, number]))
            chained = None
            continue
        if chained is None or dtype != chained:
            made.append((None, links := []))
            chained = dtype
        held = number - 1
        if links and held in operands:
            side = operands.index(held)
            if last_reads[held] == number and held not in results and operands.count(held) == 1:
                links.pop()
        else:
            side = 0
            links.append((Opcode.LOAD, operands[0]))
        links += [(opcodes[side], operands[side - 1]), (Opcode.STORE, number)]
    return made
