"""A frame as an argument of a traced function.

The function gets a matrix, as it would for any table of numbers. Indexing that by a name adds a
parameter for the column. So a call converts only what the trace reads, the matrix included.
"""

from __future__ import annotations

from collections.abc import Hashable
from dataclasses import replace
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from ...graphs.columns.column import Column, Frame
from ...graphs.columns.packed import Strings
from ...graphs.support._lru import LRU
from ...graphs.support.errors import NotFoundError, OpError
from ...graphs.support.messages import brief, listing, suggestion
from ...graphs.types.conversion import dtype_of, stacked_dtype, to_array
from ...graphs.types.dtypes import DType, float64
from ...graphs.types.shapes import TensorSpec
from ..building.tensor import Tensor
from .trace_graph import TraceGraph


class Schema(NamedTuple):
    """What a trace depends on. `problem` says why the frame is no matrix of `dtype`, if so."""

    names: tuple[Hashable, ...]
    types: Hashable
    dtype: DType
    problem: str | None


_SCHEMAS: LRU[Hashable, Schema] = LRU(64)


def schema_of(frame: FrameArgument) -> Schema:
    if isinstance(frame, TracedFrame):
        return frame.schema
    key = tuple(frame.names), frame.types()
    if (schema := _SCHEMAS.get(key)) is None:
        try:
            columns = [_sample(frame.at(position)) for position in range(len(frame.names))]
            schema = Schema(*key, stacked_dtype(frame.names, columns), None)
        except OpError as error:
            schema = Schema(*key, float64, error.message)
        _SCHEMAS.put(key, schema)
    return schema


def _sample(column: Column) -> Strings:
    """An array with the column's dtype and row shape, which its nulls have no say in."""
    column = column.decoded()
    return to_array(replace(column, values=column.filled(), valid=None), None, packed=True)[:0]


def column_of(frame: FrameArgument, name: Hashable) -> Column | Tensor:
    names = frame.schema.names if isinstance(frame, TracedFrame) else frame.names
    if name not in names:
        texts = [known for known in names if isinstance(known, str)]
        message = f"the frame has no column {brief(name)}{suggestion(name, texts)}"
        raise NotFoundError(f"{message}; it has: {listing(texts)}")
    return frame.column(name) if isinstance(frame, TracedFrame) else frame[name]


class TracedFrame:
    """What is known of the parameter `matrix` while its function is traced."""

    def __init__(self, trace: TraceGraph, matrix: Tensor, source: FrameArgument) -> None:
        self._trace, self._source, self._rows = trace, source, matrix.output.shape[0]
        self.schema = schema_of(source)
        self.problem = self.schema.problem
        self.columns: dict[Hashable, Tensor] = {}

    def column(self, name: Hashable) -> Tensor:
        if name not in self.columns:
            given = column_of(self._source, name)
            if isinstance(given, Tensor):
                dtype, row = given.dtype, list(given.output.shape)[1:]
            else:
                dtype, row = dtype_of(sample := _sample(given)), list(sample.shape[1:])
            spec = TensorSpec([self._rows, *row], dtype)
            self.columns[name] = self._trace.add_parameter(str(name), spec)
        return self.columns[name]

    def index(self, key: Any) -> Tensor | None:
        """The column for a name, a matrix for a list of names, or None for any other key."""
        if isinstance(key, str):
            return self.column(key)
        if isinstance(key, list) and key and all(isinstance(name, str) for name in key):
            stacked: Any = np.stack
            return stacked(list(map(self.column, key)), 1)  # type: ignore[no-any-return]
        return None


FrameArgument: TypeAlias = Frame | TracedFrame


def traced_frame(value: object) -> TracedFrame | None:
    found = value.graph.facts.frames.get(value) if isinstance(value, Tensor) else None
    return found if isinstance(found, TracedFrame) else None
