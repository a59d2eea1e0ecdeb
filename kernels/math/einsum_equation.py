"""Reads an Einsum equation, and matches its labels with the operands' shapes."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import NamedTuple, TypeAlias

from ...graphs.support.errors import InvalidArgumentError
from ...graphs.support.messages import brief, counted
from ...graphs.types.shapes import Dim, Dims, TensorShape
from ..common.shape_rules import broadcast, merge_dims

# A letter, or for an axis under the ellipsis its place counted from the end: -1, -2...
Label: TypeAlias = str | int
Labels: TypeAlias = tuple[Label, ...]

_TERM = re.compile(r"[a-zA-Z]*(\.\.\.[a-zA-Z]*)?")


class Equation(NamedTuple):
    inputs: tuple[str, ...]
    output: str


class Labelled(NamedTuple):
    """A label for every axis, and the size that each label has in the result."""

    inputs: list[Labels]
    output: Labels
    sizes: dict[Label, Dim]


def parse_equation(text: str, operands: int) -> Equation:
    left, arrow, output = text.partition("->")
    inputs = tuple(left.split(","))
    missing = sorted(set(output) - set(left) - {"."})
    if not arrow:
        problem = "needs '->' and the output's labels"
    elif not all(map(_TERM.fullmatch, (*inputs, output))):
        problem = "may hold only letters and one '...' in each term"
    elif len(inputs) != operands:
        problem = f"has {counted(len(inputs), 'input term')} for {counted(operands, 'input')}"
    elif operands > 2:
        problem = "has more than two inputs: chain several Einsum ops"
    elif missing:
        problem = f"has the output label {missing[0]!r}, which no input has"
    else:
        return Equation(inputs, output)
    raise InvalidArgumentError(f"equation {brief(text)} {problem}")


def _letters(term: str) -> int:
    return len(term.replace("...", ""))


def _labels(term: str, spare: int) -> Labels:
    before, _, after = term.partition("...")
    return (*before, *range(-spare, 0), *after)


def label_axes(equation: Equation, shapes: Sequence[Dims]) -> Labelled:
    """Letters must have equal sizes wherever they occur; only the ellipsis broadcasts."""
    inputs, ellipses = [], []
    sizes: dict[Label, Dim] = {}
    for number, (term, dims) in enumerate(zip(equation.inputs, shapes, strict=True)):
        spare = len(dims) - _letters(term)
        if spare < 0 or (spare and "..." not in term):
            raise InvalidArgumentError(
                f"input {number} of shape {list(dims)} does not fit {term!r}"
            )
        inputs.append(_labels(term, spare))
        ellipses.append(TensorShape(dims[term.find("...") :][:spare]))
        for label, size in zip(inputs[-1], dims, strict=True):
            if isinstance(label, str):
                sizes[label] = merge_dims(f"the sizes of label {label!r}", sizes.get(label), size)
    shared = broadcast(*ellipses).as_list()
    if shared and "..." not in equation.output:
        raise InvalidArgumentError(f"'...' stands for the sizes {shared}, so the output needs it")
    sizes.update(zip(range(-len(shared), 0), shared, strict=True))
    return Labelled(inputs, _labels(equation.output, len(shared)), sizes)
