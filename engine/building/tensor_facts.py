"""What a graph remembers about its tensors so that they behave as NumPy's arrays would."""

from __future__ import annotations

from dataclasses import dataclass, field

from ...graphs.ir.node import Ref
from .tensor import Tensor


@dataclass(frozen=True, slots=True)
class TensorFacts:
    """These matter only while nodes are added. They are never saved, and no plan reads them.

    Attributes:
        weak: Scalars that stand for a Python number, such as an unknown size. They are weakly
            typed, as in NEP 50: they take the dtype of the other operand.
        size_sources: For each unknown size, the tensor whose shape it was read from.
        views: Results that NumPy would return as a view, although their op makes a new array.
        overwritten: Tensors whose memory an in-place operator would have changed under NumPy.
        constants: In a trace, the Const node of each large operand, by the id of its array.
    """

    weak: set[Ref] = field(default_factory=set)
    size_sources: dict[Ref, Tensor] = field(default_factory=dict)
    views: set[Ref] = field(default_factory=set)
    overwritten: set[Ref] = field(default_factory=set)
    constants: dict[int, Ref] = field(default_factory=dict)
