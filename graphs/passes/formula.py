"""What a fused node computes: a list of instructions over numbered values."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from ..attr_specs import AttrSpec
from ..dtypes import Array
from ..errors import RefusedError
from ..node import Node, Ref
from .recording import Term

FUSED = "_Fused"


class Instruction(NamedTuple):
    """A ufunc, CAST or SELECT of earlier values."""

    function: Any
    operands: tuple[int, ...]
    dtype: np.dtype[Any]


class Formula(NamedTuple):
    """Values are numbered in this order: the inputs, the scalars, the instructions' results.

    `members` are the nodes that were fused, which read `inputs` and `constants` and give
    `outputs`. `donors` are the positions of the inputs whose memory nothing else will read.
    """

    dtypes: tuple[np.dtype[Any], ...]
    scalars: tuple[Array, ...]
    instructions: tuple[Instruction, ...]
    results: tuple[int, ...]
    donors: tuple[int, ...]
    members: tuple[Node, ...]
    inputs: tuple[Ref, ...]
    constants: dict[Ref, Array]
    outputs: tuple[Ref, ...]


class FormulaAttr(AttrSpec):
    """Only the fusion pass makes one, and no file can hold one."""

    kind = "formula"

    def convert(self, value: Any) -> Formula:
        raise RefusedError("only the optimiser makes fused nodes")


def numbered(
    inputs: Sequence[Term], terms: Sequence[Term], results: Sequence[Term]
) -> tuple[tuple[Array, ...], tuple[Instruction, ...], tuple[int, ...]]:
    """The scalars, instructions and results of a Formula. `terms` are in an order that can run."""
    scalars = {id(a): a for term in terms for a in term.operands if not isinstance(a, Term)}
    numbers = {id(value): n for n, value in enumerate([*inputs, *scalars.values(), *terms])}
    instructions = [
        Instruction(term.function, tuple([numbers[id(a)] for a in term.operands]), term.dtype)
        for term in terms
    ]
    return tuple(scalars.values()), tuple(instructions), tuple([numbers[id(t)] for t in results])
