"""Results as an Arrow table."""

from __future__ import annotations

from collections.abc import Mapping
from importlib.util import find_spec
from typing import Any

import numpy as np

from ...graphs.columns.column import in_column
from ...graphs.support.errors import InvalidArgumentError, OpError, UnimplementedError
from ...graphs.support.messages import brief, counted
from ...graphs.types.conversion import dtype_of, to_array
from ...graphs.types.dtypes import Array, string

_UNITS = ("s", "ms", "us", "ns")


def to_arrow(results: Mapping[str, Any]) -> Any:
    """A table with a column for each result, for pandas, Polars and others to take.

    Strings are text, or binary if one is not UTF-8. A matrix is a column of fixed-size lists.
    Numbers share their memory with the table.

    Args:
        results: Arrays with the same number of rows, by name. Scalars alone make one row.

    Returns:
        A `pyarrow.Table`. Without pyarrow, an object with the Arrow PyCapsule interface.

    Example:
        >>> hr.to_arrow({"word": [b"mill", b"race"], "count": [2, 1]}).to_pydict()
        {'word': ['mill', 'race'], 'count': [2, 1]}
    """
    import nanoarrow

    if not isinstance(results, Mapping) or not all(isinstance(name, str) for name in results):
        raise InvalidArgumentError(f"to_arrow takes a dict of arrays by name, got {brief(results)}")
    arrays, children = {}, {}
    for name, value in results.items():
        try:
            is_time = isinstance(value, np.ndarray) and value.dtype.kind in "Mm"
            arrays[name] = value if is_time else to_array(value)
            children[name] = _arrow_array(np.atleast_1d(arrays[name]))
        except OpError as error:
            raise in_column(name, error) from None
    rows = _row_count(arrays)
    schema = nanoarrow.struct({name: child.schema for name, child in children.items()}, False)
    table = nanoarrow.c_array_from_buffers(schema, rows, [None], children=children.values())
    if find_spec("pyarrow") is None:
        return nanoarrow.Array(table)
    import pyarrow

    return pyarrow.Table.from_batches([pyarrow.record_batch(table)])


def _row_count(arrays: Mapping[str, Array]) -> int:
    sizes = {name: array.shape[:1] for name, array in arrays.items()}
    first = next(iter(sizes), None)
    for name, size in sizes.items():
        if first is not None and size != sizes[first]:
            one, other = (counted(n[0], "row") if n else "no rows" for n in (sizes[first], size))
            raise InvalidArgumentError(f"{brief(first)} has {one}, but {brief(name)} has {other}")
    return 0 if first is None else next(iter(sizes[first]), 1)


def _arrow_array(array: Array) -> Any:
    import nanoarrow

    def build(kind: Any, *buffers: Array, valid: Array | None = None, **more: Any) -> Any:
        parts = [np.ascontiguousarray(buffer).view(np.uint8) for buffer in buffers]
        bits = None if valid is None else np.packbits(valid, bitorder="little")
        return nanoarrow.c_array_from_buffers(kind, len(array), [bits, *parts], **more)

    if array.ndim > 1:
        rows, width, *rest = array.shape
        items = _arrow_array(array.reshape(rows * width, *rest))
        return build(nanoarrow.fixed_size_list(items.schema, width), children=[items])
    if array.dtype.kind in "Mm":
        unit, is_date = np.datetime_data(array.dtype)[0], array.dtype.kind == "M"
        valid = ~np.isnat(array)
        if is_date and unit in "YMWD":
            return build(nanoarrow.date32(), array.astype("M8[D]").astype(np.int32), valid=valid)
        unit = unit if unit in _UNITS else "s"
        kind = (nanoarrow.timestamp if is_date else nanoarrow.duration)(unit)
        return build(kind, array.astype(f"{array.dtype.kind}8[{unit}]").view(np.int64), valid=valid)
    dtype = dtype_of(array)
    if dtype is string:
        strings = array.tolist()
        offsets = np.cumsum([0, *map(len, strings)], dtype=np.int64)
        data = np.frombuffer(b"".join(strings), np.uint8)
        kind = nanoarrow.large_string() if _is_text(strings) else nanoarrow.large_binary()
        return build(kind, offsets, data)
    if dtype.kind == "b":
        return build(nanoarrow.bool_(), np.packbits(array, bitorder="little"))
    if dtype.kind not in "iuf":
        raise UnimplementedError(f"Arrow has no type for {dtype}")
    return build(getattr(nanoarrow, dtype.name)(), array)


def _is_text(strings: list[bytes]) -> bool:
    try:
        # The separator keeps two halves of a character apart.
        b" ".join(strings).decode()
    except UnicodeDecodeError:
        return False
    return True
