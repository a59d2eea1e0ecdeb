"""The one way in for other libraries' columns and frames.

`np.asarray` of such a column would round integers that have nulls, and make values of some nulls.
"""

from __future__ import annotations

import sys
from collections.abc import Hashable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..support.errors import InvalidArgumentError, OpError
from ._strings import all_bytes, all_str
from .column import Column, Frame, in_column, mask_or_none
from .from_arrow import STRUCT, Chunk, read_column, read_frame


def has_arrow_interface(value: object) -> bool:
    kind = type(value)
    return hasattr(kind, "__arrow_c_stream__") or hasattr(kind, "__arrow_c_array__")


def as_table(value: Any) -> Column | Frame | None:
    """A column or a frame of any library, or None for another value. It uses up a stream."""
    if isinstance(value, (Column, Frame)):
        return value
    if (frame := _by_name(value)) is not None:
        return frame
    if not (_is_pandas_column(value) or has_arrow_interface(value)):
        return None
    name = getattr(value, "name", None)
    name = None if isinstance(name, str) and not name else name
    try:
        found = _read(value)
    except OpError as error:
        raise error if name is None else in_column(name, error) from None
    return found if isinstance(found, Frame) else replace(found, name=name)


def as_frame(value: Any) -> Frame | None:
    """As `as_table`, for where a mapping is taken too. A pandas Series counts as one."""
    found = None if type(value) is dict or _is_pandas_column(value) else as_table(value)
    return found if isinstance(found, Frame) else None


def batches_of(source: Any) -> Iterable[Any]:
    """What `map` goes through: the record batches of a table or a stream, or an iterable itself."""
    if _is(source, "pandas", "DataFrame") or _is(source, "polars", "DataFrame"):
        return [source]
    # Through the interface, an iterator's own errors would become mere text.
    if hasattr(source, "__next__") or not has_arrow_interface(source):
        return source  # type: ignore[no-any-return]
    return _streamed(source)


def _streamed(source: Any) -> Iterator[Frame]:
    with _stream(source) as stream:
        schema = stream.get_schema()
        if schema.format != STRUCT:
            raise InvalidArgumentError("map takes batches of named columns, not one column")
        for array in stream:
            yield read_frame(schema, [Chunk.whole(array)])


@contextmanager
def _stream(source: Any) -> Iterator[Any]:
    import nanoarrow

    try:
        yield nanoarrow.c_array_stream(source)
    except RuntimeError as error:
        if isinstance(error, OpError):
            raise
        raise InvalidArgumentError(f"the Arrow stream failed: {error}") from None


def _is(value: object, package: str, *classes: str) -> bool:
    module = sys.modules.get(package)
    return any(isinstance(value, getattr(module, name, ())) for name in classes)


def _is_pandas_column(value: object) -> bool:
    extension = _is(value, "pandas.api.extensions", "ExtensionArray")
    return extension or _is(value, "pandas", "Series", "Index")


def _by_name(value: Any) -> Frame | None:
    """A frame that gives single columns. Its own Arrow interface would convert all of them."""
    if _is(value, "pandas", "DataFrame"):
        names = value.columns.tolist()
        labelled = len(set(names)) == len(names) and value.columns.nlevels == 1
        return Frame(
            names,
            len(value),
            lambda at: _column(value[names[at]] if labelled else value.iloc[:, at]),
            partial(_pandas_types, value),
            partial(_pandas_matrix, value),
        )
    if _is(value, "polars", "DataFrame"):
        return Frame(
            value.columns,
            len(value),
            lambda at: _column(value.to_series(at)),
            lambda: str(value.dtypes),
        )
    if _is(value, "pyarrow", "Table", "RecordBatch"):
        return Frame(
            value.schema.names,
            len(value),
            lambda at: _column(value.column(at)),
            lambda: tuple(value.schema.types),
        )
    return None


def _column(value: Any) -> Column:
    found = _read(value)
    if isinstance(found, Frame):
        raise InvalidArgumentError("it holds structs: give their fields as columns")
    return found


def _read(value: Any) -> Column | Frame:
    if _is_pandas_column(value):
        return _from_pandas(value)
    from_polars = _is(value, "polars", "Series")
    # Polars would export the objects' addresses.
    if from_polars and value.dtype.is_object():
        return Column(value.to_numpy(), mask_or_none(value.is_not_null().to_numpy()))
    with _stream(value) as stream:
        schema, chunks = stream.get_schema(), list(map(Chunk.whole, stream))
    if schema.format == STRUCT:
        return read_frame(schema, chunks)
    column = read_column(schema, chunks)
    fixed = from_polars and column.text == "str" and column.valid is None
    return replace(column, text="fixed") if fixed else column


def _from_pandas(value: Any) -> Column:
    """pandas has the Arrow interface only with pyarrow, and there makes a null of each NaN."""
    dtype = value.dtype
    if isinstance(dtype, np.dtype):
        values = np.asarray(value)
        plain = dtype.kind != "O" or all_str(values) or all_bytes(values)
        return Column(values, None if plain else mask_or_none(~sys.modules["pandas"].isna(values)))
    array = getattr(value, "array", value)
    if hasattr(dtype, "categories"):
        return Column(array.codes, entries=_from_pandas(dtype.categories))
    if getattr(dtype, "storage", None) == "pyarrow":
        return _column(array.__arrow_array__())
    if dtype.kind == "M":
        return Column(np.asarray(array, f"M8[{dtype.unit}]"))
    # A nullable number has a `numpy_dtype`. Any other is what NumPy makes of it.
    if dtype.kind in "biuf" and hasattr(dtype, "numpy_dtype"):
        values = array.to_numpy(dtype.numpy_dtype, na_value=dtype.numpy_dtype.type(0))
        return Column(values, mask_or_none(~array.isna()))
    return _from_pandas(
        sys.modules["pandas"].Series(values := np.asarray(array), dtype=values.dtype)
    )


def _pandas_types(frame: Any) -> Any:
    """What a column of objects holds is judged by its first."""
    return tuple(
        [
            type(frame.iat[0, at])
            if dtype == np.dtype(object) and len(frame)
            else _pandas_type(dtype)
            for at, dtype in enumerate(frame.dtypes)
        ]
    )


def _pandas_type(dtype: Any) -> Hashable:
    return ("category", dtype.categories.dtype) if hasattr(dtype, "categories") else dtype


def _pandas_matrix(frame: Any) -> NDArray[Any] | None:
    dtypes = set(frame.dtypes)
    plain = len(dtypes) == 1 and isinstance(dtype := dtypes.pop(), np.dtype) and dtype.kind != "O"
    return np.asarray(frame) if plain else None
