"""InitializeTableFromTextFileV2, which fills a table from one of a model's assets."""

from __future__ import annotations

from operator import itemgetter, methodcaller
from pathlib import Path

import numpy as np

from ...graphs.formats.checkpoint.reader import checked_size
from ...graphs.ops.attr_specs import IntAttr, StringAttr
from ...graphs.ops.attrs import AttrSlice
from ...graphs.ops.kernel_api import Kernel, KernelEnv
from ...graphs.ops.registry import find_op
from ...graphs.support.errors import InvalidArgumentError, OpError
from ...graphs.support.files import file_errors
from ...graphs.support.messages import brief, counted
from ...graphs.support.model_folder import ModelFolder
from ...graphs.types.conversion import freeze
from ...graphs.types.dtypes import Array, DType, int32, int64, string
from ..common.checks import require_rank
from . import op
from .common import WRITE
from .table_ops import table_finder

_WHOLE_LINE, _LINE_NUMBER = -2, -1


def _lines(path: Path, count: int) -> list[bytes]:
    """The first `count` lines, or all for -1. A CR counts as text, except at a line's end."""
    checked_size(path, "a table's vocabulary")
    with file_errors(path):
        lines = path.read_bytes().removesuffix(b"\r").replace(b"\r\n", b"\n").split(b"\n")
    if not lines[-1]:
        lines.pop()
    if len(lines) < count:
        raise InvalidArgumentError(f"{path} has {counted(len(lines), 'line')}, not {count:,}")
    if count >= 0:
        del lines[count:]
    if not all(lines):
        raise InvalidArgumentError(f"{path}: line {lines.index(b'') + 1} is empty")
    return lines


def _cells(lines: list[bytes], index: int, delimiter: bytes) -> Array:
    if index == _WHOLE_LINE:
        return np.fromiter(lines, object, len(lines))
    rows = map(methodcaller("split", delimiter, index + 1), lines)
    try:
        return np.fromiter(map(itemgetter(index), rows), object, len(lines))
    except IndexError:
        at = next(at for at, line in enumerate(lines) if line.count(delimiter) < index)
        message = f"line {at + 1}, {brief(lines[at])}, has no column {index}"
        raise InvalidArgumentError(message) from None


def _numbers(cells: Array, dtype: DType, env: KernelEnv) -> Array:
    parser = find_op("StringToNumber")
    parse = parser.factory(parser.resolve({"out_type": dtype}, [string]), env)
    try:
        numbers: Array = parse(cells)
    except InvalidArgumentError:
        low, high = 0, len(cells)
        while high - low > 1:
            middle = (low + high) // 2
            try:
                parse(cells[low:middle])
                low = middle
            except InvalidArgumentError:
                high = middle
        raise InvalidArgumentError(f"line {low + 1}: {brief(cells[low])} is no {dtype}") from None
    return numbers


@op(
    "InitializeTableFromTextFileV2(table_handle: resource, filename: string)",
    attrs={
        "key_index": IntAttr(minimum=_WHOLE_LINE),
        "value_index": IntAttr(minimum=_WHOLE_LINE),
        "vocab_size": IntAttr(default=-1, minimum=-1),
        "delimiter": StringAttr(default="\t"),
        "offset": IntAttr(default=0),
    },
    effect=WRITE,
    resource="table_handle",
)
def initialize_table_from_text_file(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """Fill a table with an entry for each line. It runs only while a SavedModel loads.

    `key_index` and `value_index` are each a column, or -2 for the whole line, or -1 for the line's
    number, counted from `offset`. With `vocab_size`, only that many lines are read. A table that
    has entries already is left as it is.
    """
    find, delimiter, offset = table_finder(env), attrs.get_bytes("delimiter"), attrs["offset"]
    if len(delimiter) != 1:
        raise InvalidArgumentError(f"delimiter must be one byte, got {brief(delimiter)}")

    def column(lines: list[bytes], index: int, dtype: DType) -> Array:
        if index == _LINE_NUMBER:
            if dtype is not int64:
                raise InvalidArgumentError(f"line numbers are int64, but the table takes {dtype}")
            return np.arange(offset, offset + len(lines), dtype=np.int64)
        cells = _cells(lines, index, delimiter)
        if dtype is string:
            return cells
        numbers = _numbers(cells, dtype, env)
        # TensorFlow adds the offset to numbers of this dtype, and of no other.
        if dtype is int32:
            numbers += offset
        return numbers

    def kernel(handle: Array, filename: Array) -> None:
        require_rank("filename", filename, 0)
        table, path = find(handle), env.shared(ModelFolder, ModelFolder).resolve(filename.item())
        if table.size():
            return
        lines = _lines(path, attrs["vocab_size"])
        try:
            keys = column(lines, attrs["key_index"], table.layout.key_dtype)
            values = column(lines, attrs["value_index"], table.layout.value_dtype)
            table.load(freeze(keys), freeze(values))
        except OpError as error:
            raise type(error)(f"{path}: {error.message}") from None

    return kernel
