"""What a graph remembers about its tensors so that they behave as NumPy's arrays would."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, NamedTuple, Protocol

from ...graphs.ir.node import Ref
from .tensor import Tensor


class SliceOf(NamedTuple):
    """Says that a tensor is `base[key]`. `apply` adds a slicing op for that key to its inputs."""

    base: Tensor
    key: tuple[Any, ...]
    apply: Callable[..., Tensor]


class NamedColumns(Protocol):
    """A frame behind a matrix. `problem` says why the matrix itself cannot be read, if so."""

    problem: str | None

    def index(self, key: Any) -> Tensor | None: ...


@dataclass(frozen=True, slots=True)
class TensorFacts:
    """These matter only while nodes are added. They are never saved, and no plan reads them.

    Attributes:
        weak: Scalars that stand for a Python number, such as an unknown size. They are weakly
            typed, as in NEP 50: they take the dtype of the other operand.
        size_sources: For each unknown size, the tensor whose shape it was read from.
        views: Results that NumPy would return as a view, although their op makes a new array.
        arrays: Tensors of rank 0 that NumPy would give as an array, which can change. All others
            of that rank are like its scalars.
        slices: In a trace, the results of basic indexing. A change to one is made to its base.
        frames: During a trace, the parameters that stand for frames.
        overwritten: Tensors whose memory has been changed since, or would have been under NumPy.
        constants: In a trace, the Const node of each large operand, by the id of its array.
    """

    weak: set[Ref] = field(default_factory=set)
    size_sources: dict[Ref, Tensor] = field(default_factory=dict)
    views: set[Ref] = field(default_factory=set)
    arrays: set[Ref] = field(default_factory=set)
    slices: dict[Tensor, SliceOf] = field(default_factory=dict)
    frames: dict[Tensor, NamedColumns] = field(default_factory=dict)
    overwritten: set[Ref] = field(default_factory=set)
    constants: dict[int, Ref] = field(default_factory=dict)
