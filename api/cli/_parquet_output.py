"""Writes batches of results as the rows of a Parquet file."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain
from typing import Any, BinaryIO

import numpy as np

from headrace.cli._results import checked_rows
from headrace.engine.io.arrow_tables import to_arrow
from headrace.graphs.support.errors import InvalidArgumentError
from headrace.graphs.support.extras import import_extra
from headrace.graphs.support.messages import brief
from headrace.graphs.types.shapes import TensorSpec

# Each row group adds to the footer, which is held in memory, so small batches are joined.
_GROUP_BYTES, _GROUP_BATCHES = 2**24, 1024


def write_parquet(
    file: BinaryIO,
    specs: Mapping[str, TensorSpec],
    batches: Iterable[Sequence[Any]],
    types: Mapping[str, Any],
) -> None:
    """The columns that `types` names come as Arrow arrays. `specs` serve if there are no rows."""
    pyarrow, parquet = (
        import_extra(module, "parquet", "a .parquet file")
        for module in ("pyarrow", "pyarrow.parquet")
    )

    def table_of(columns: Mapping[str, Any]) -> Any:
        made = to_arrow({name: value for name, value in columns.items() if name not in types})
        return pyarrow.table({n: value if n in types else made[n] for n, value in columns.items()})

    tables = map(table_of, checked_rows(list(specs), batches))
    first = next(tables, None)
    if first is None:
        empty = {name: pyarrow.array([], types[name]) for name in types}
        first = table_of({name: empty.get(name, _no_rows(spec)) for name, spec in specs.items()})
    with parquet.ParquetWriter(file, first.schema) as writer:
        for group in _groups(chain([first], (_like(first, table) for table in tables))):
            writer.write_table(pyarrow.concat_tables(group))


def _no_rows(spec: TensorSpec) -> Any:
    return np.empty([0, *(size for size in (spec.shape.dims or ())[1:] if size)], spec.dtype.dtype)


def _like(first: Any, table: Any) -> Any:
    """Strings are text or binary by their content, and files may differ in their kept columns."""
    for number, field in enumerate(first.schema):
        if (column := table.column(number)).type != field.type:
            try:
                table = table.set_column(number, field, column.cast(field.type))
            except (ValueError, NotImplementedError) as error:
                kinds = f"{field.type} in the first batch and {column.type} in another"
                raise InvalidArgumentError(f"{brief(field.name)} is {kinds}: {error}") from None
    return table


def _groups(tables: Iterable[Any]) -> Iterator[list[Any]]:
    group, size = [], 0
    for table in tables:
        group.append(table)
        size += table.nbytes
        if size >= _GROUP_BYTES or len(group) == _GROUP_BATCHES:
            yield group
            group, size = [], 0
    if group:
        yield group
