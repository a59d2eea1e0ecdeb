"""An eager `hr.unique`: what counts as a key, with the nulls, dates and text of other libraries."""

from __future__ import annotations

import datetime
from dataclasses import replace
from typing import Any

import numpy as np

from ...graphs.columns._strings import to_fixed_width, to_str
from ...graphs.columns.column import Column, Frame
from ...graphs.columns.packed import PackedStrings, Strings, unpacked
from ...graphs.columns.tables import as_table
from ...graphs.support.errors import InvalidArgumentError, OpError
from ...graphs.types.conversion import as_plain_array, is_python_value, to_array
from ...graphs.types.dtypes import Array
from ...kernels.common.checks import checked_axis
from ...kernels.unique._unique import first_indices, renumber
from ...kernels.unique.ops import dense_ids

_MOMENTS = (datetime.date, datetime.time, datetime.timedelta, np.datetime64, np.timedelta64)


def read_keys(x: Any) -> Column:
    table = None if isinstance(x, np.ndarray) or is_python_value(x) else as_table(x)
    if isinstance(table, Frame):
        matrix = to_array(table)
        first = table.at(0).decoded() if matrix.dtype == object else None
        is_str = first and (first.text != "bytes" or isinstance(_first_object(first.values), str))
        return Column(to_str(matrix, "strict") if is_str else matrix)
    return table or Column(x if type(x) is np.ndarray else as_plain_array(x))


def _first_object(values: Strings) -> object:
    is_objects = isinstance(values, np.ndarray) and values.dtype == object and values.size
    return values.item(0) if is_objects else None  # type: ignore[union-attr]


def checked_keys(array: Array) -> Array:
    """As `to_array`, except that text and times keep their kind."""
    # Objects that start with text must be text throughout, which the table checks as it goes.
    if array.dtype.kind in "SUTMm" or isinstance(_first_object(array), (str, bytes, *_MOMENTS)):
        return array
    keys = to_array(array)
    if array.dtype == object and keys.dtype.kind == "f":
        for item in array.flat:
            if isinstance(item, (int, np.integer)) and int(item) != float(item):
                raise InvalidArgumentError(
                    f"the keys mix floats with the integer {item}, which float64 would round: "
                    "make them all integers, or all floats"
                )
    return keys


def distinct(keys: Column, axis: int | None, wide: bool, equal_nan: bool) -> tuple[Array, Array]:
    """The distinct values as NumPy holds that kind of column, and the ids. A null's is -1."""
    try:
        column = keys if keys.entries is None else keys.entries
        if column.values.ndim == 1 and axis in (None, 0, -1):
            y, idx = _of_vector(keys, wide, equal_nan)
        elif axis is None:
            shape = list(keys.decoded().values.shape)
            remedy = "; give an axis to compare slices, or flatten it" if shape else ""
            raise InvalidArgumentError(f"x must be a vector, got shape {shape}{remedy}")
        else:
            y, idx = _of_slices(keys.decoded(), axis, wide, equal_nan)
    except OpError as error:
        raise keys.named_in(error) from None
    if not isinstance(y, PackedStrings):
        return y, idx
    if column.text == "bytes":
        return unpacked(y), idx
    if column.text == "fixed" and (ascii_only := to_fixed_width(y)) is not None:
        return ascii_only, idx
    try:
        texts = to_str(y, "strict")
    except UnicodeDecodeError as error:
        raise keys.named_in(InvalidArgumentError(f"its text is not UTF-8: {error}")) from None
    # NumPy's fixed width would drop a trailing NUL.
    if column.text == "fixed" and not any(text[-1:] == "\0" for text in texts.flat):
        texts = texts.astype(str)
    return texts, idx


def _of_vector(keys: Column, wide: bool, equal_nan: bool) -> tuple[Any, Array]:
    if keys.entries is not None and keys.entries.values.dtype.kind != "f":
        codes, idx = dense_ids(np.asarray(keys.values), wide)
        # A dictionary may have an entry twice, or nulls of its own.
        y, ids = _of_vector(keys.entries.decoded().take(codes), wide, equal_nan)
        if len(y) < len(codes):
            renumber(idx, ids)
        return y, idx
    keys = keys.decoded()
    values, valid = keys.values, keys.valid
    if valid is None:
        return _of_values(values, wide, equal_nan)
    if values.dtype.kind in "iuMm" and valid.any():
        y, idx = _of_values(keys.filled(), wide, equal_nan)
        idx |= valid.view(np.int8) - 1
        return y, idx
    rows = np.flatnonzero(valid)
    y, ids = _of_values(values.take(rows), wide, equal_nan)
    idx = np.full(len(valid), -1, ids.dtype)
    idx[rows] = ids
    return y, idx


def _of_values(values: Any, wide: bool, equal_nan: bool) -> tuple[Any, Array]:
    if isinstance(values, np.ndarray):
        values = checked_keys(values)
    kind = values.dtype.kind
    if kind in "Mm":
        values = values.astype(values.dtype.newbyteorder("="), copy=False)
        counts, idx = dense_ids(values.view(np.int64), wide)
        y = counts.view(values.dtype)
        return _merged(y, idx, np.isnat(y), as_null=True)
    if isinstance(_first_object(values), _MOMENTS):
        return _of_moments(values, wide)
    y, idx = dense_ids(values, wide)
    return _merged(y, idx, np.isnan(y), as_null=False) if equal_nan and kind == "f" else (y, idx)


def _merged(y: Array, idx: Array, chosen: Array, *, as_null: bool) -> tuple[Array, Array]:
    """Make one value of the `chosen` ones, or else nulls."""
    if not chosen.any():
        return y, idx
    kept, first = ~chosen, chosen.argmax()
    kept[first] = not as_null
    ids = kept.cumsum(dtype=idx.dtype) - 1
    ids[chosen] = -1 if as_null else ids[first]
    renumber(idx, ids)
    return y[kept], idx


def _of_moments(objects: Array, wide: bool) -> tuple[Array, Array]:
    """Python's own dates and times, which are equal as they are in a dict."""
    ids: dict[object, int] = {}
    for position, item in enumerate(objects):
        if not isinstance(item, _MOMENTS):
            raise InvalidArgumentError(f"the element at position {position} is not a date or time")
    found = [ids.setdefault(item, len(ids)) if item == item else -1 for item in objects]
    return np.fromiter(ids, object, len(ids)), np.array(found, np.int64 if wide else np.int32)


def _of_slices(keys: Column, axis: int, wide: bool, equal_nan: bool) -> tuple[Any, Array]:
    # Only a whole key can be null, so here a null is what it is in any tensor.
    x = keys.values if keys.valid is None else to_array(replace(keys, name=None))
    at = checked_axis(axis, x.ndim)
    if isinstance(x, np.ndarray):
        x = checked_keys(x)
        plain = x.dtype.kind not in "Mm" and not isinstance(_first_object(x), _MOMENTS)
        if plain and not (equal_nan and x.dtype.kind == "f"):
            return dense_ids(x, wide, at)
    # Slices are equal if the ids of their elements are.
    y, idx = dense_ids(_of_values(x.reshape(-1), False, equal_nan)[1].reshape(x.shape), wide, at)
    return x.take(first_indices(idx, y.shape[at]), at), idx
