"""The node that reads CSV files, and the attrs that describe them in a saved graph."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from ...graphs.ops.attr_specs import BoolAttr, IntAttr, ListAttr, StringAttr, TypeAttr
from ...graphs.ops.attrs import AttrSlice
from ...graphs.ops.kernel_api import Kernel, KernelEnv, ShapeContext
from ...graphs.ops.traits import Effect, packed_outputs
from ...graphs.support.errors import InvalidArgumentError, OutOfRangeError
from ...graphs.support.messages import brief, counted, listing
from ...graphs.types.conversion import to_array
from ...graphs.types.dtypes import COMPLEX, DATA, Array, DType, string
from ...graphs.types.shapes import TensorShape
from . import op
from .options import MAX_RECORD_BYTES, MISSING, Columns, CsvOptions, Default
from .reader import CsvReader

# A GraphDef has no None, so an option that is left to detection needs a value of its own.
_SWITCH = {"detect": None, "yes": True, "no": False}
_SWITCH_NAME = {value: name for name, value in _SWITCH.items()}
_OPTIONAL_TEXTS = ("delimiter", "decimal", "thousands", "encoding")
# It is declared as a wildcard, so it has no default and is saved only if it is set. Other files
# then still open in releases that lack it.
_KEEP_EMPTY_ROWS = "keep_empty_rows"


def source_attrs(
    paths: Sequence[str], columns: Columns, options: CsvOptions, batch_size: int, stack: bool
) -> dict[str, Any]:
    """The attrs of a ReadCSV node that reads as a CsvReader with these arguments does."""
    attrs: dict[str, Any] = {
        "paths": paths,
        "output_types": columns.dtypes[:1] if stack else columns.dtypes,
        "batch_size": batch_size,
        "stack": stack,
        "complete": columns.complete,
        "inferred": columns.inferred,
        "header": _SWITCH_NAME[options.header],
        "names": options.names,
        "skip_rows": -1 if options.skip_rows is None else options.skip_rows,
        "skip_spaces": _SWITCH_NAME[options.skip_spaces],
        "quoting": options.quoting,
        "missing": options.missing,
        "max_record_bytes": options.max_record_bytes,
        **{name: getattr(options, name) or "" for name in _OPTIONAL_TEXTS},
    }
    if options.keep_empty_rows:
        attrs[_KEEP_EMPTY_ROWS] = True
    for index, (name, default) in enumerate(zip(columns.names, columns.defaults, strict=True)):
        attrs[f"column_{index}"] = (name,) if default is None else (name, _format_default(default))
    return attrs


def _format_default(default: bytes | float) -> str | bytes:
    if isinstance(default, bytes):
        return default
    return repr(int(default) if isinstance(default, bool) else default)


def _options(attrs: AttrSlice) -> CsvOptions:
    for name in attrs:
        if name.startswith("keep_") and name != _KEEP_EMPTY_ROWS:
            raise InvalidArgumentError(
                f"unknown attr {name!r} (did you mean {_KEEP_EMPTY_ROWS!r}?)"
            )
    return CsvOptions(
        keep_empty_rows=attrs.get(_KEEP_EMPTY_ROWS, False),
        header=_SWITCH[attrs["header"]],
        names=attrs["names"],
        skip_rows=None if attrs["skip_rows"] < 0 else attrs["skip_rows"],
        skip_spaces=_SWITCH[attrs["skip_spaces"]],
        quoting=attrs["quoting"],
        missing=attrs["missing"],
        max_record_bytes=attrs["max_record_bytes"],
        **{name: attrs[name] or None for name in _OPTIONAL_TEXTS},
    )


def _count_columns(attrs: AttrSlice) -> int:
    count = sum(name.startswith("column_") for name in attrs)
    if not count:
        raise InvalidArgumentError("attr 'column_0' needs a value")
    expected, found = 1 if attrs["stack"] else count, len(attrs["output_types"])
    if found != expected:
        needs = "stack=True needs" if attrs["stack"] else "the column_ attrs need"
        raise InvalidArgumentError(f"{needs} {counted(expected, 'output type')}, got {found}")
    return count


def read_columns(attrs: AttrSlice) -> Columns:
    """The columns that a node's attrs describe."""
    count = _count_columns(attrs)
    dtypes = attrs["output_types"] * (count if attrs["stack"] else 1)
    names, defaults = [], []
    for index, dtype in enumerate(dtypes):
        key = f"column_{index}"
        column = attrs.find(key)
        if column is None or len(column) > 2:
            expected = "[name] or [name, default]"
            raise InvalidArgumentError(f"attr {key!r} must be {expected}, got {brief(column)}")
        names.append(column[0])
        defaults.append(_default(key, column[1], dtype) if len(column) == 2 else None)
    return Columns(tuple(names), dtypes, tuple(defaults), attrs["complete"], attrs["inferred"])


def _default(key: str, text: str, dtype: DType) -> Default:
    if dtype is string:
        return text.encode(errors="surrogateescape")
    try:
        number = float(text) if dtype.is_floating else int(text)
        value: Default = to_array(bool(number) if dtype.kind == "b" else number, dtype).item()
    except ValueError:
        raise InvalidArgumentError(f"attr {key!r}: {brief(text)} is not a valid {dtype}") from None
    return value


def _batch_shapes(context: ShapeContext) -> list[TensorShape]:
    count = _count_columns(context.attrs)
    return [TensorShape([None, count])] if context.attrs["stack"] else [TensorShape([None])] * count


@op(
    "ReadCSV() -> output: output_types",
    attrs={
        "paths": ListAttr(StringAttr(), minimum=1),
        "output_types": ListAttr(TypeAttr(DATA - COMPLEX), minimum=1),
        "column_*": ListAttr(StringAttr(), minimum=1),
        "batch_size": IntAttr(minimum=1),
        "stack": BoolAttr(default=False),
        "complete": BoolAttr(default=False),
        "inferred": BoolAttr(default=False),
        "header": StringAttr(default="detect", choices=_SWITCH),
        "names": ListAttr(StringAttr(), default=()),
        "skip_rows": IntAttr(default=-1, minimum=-1),
        "delimiter": StringAttr(default=""),
        "skip_spaces": StringAttr(default="detect", choices=_SWITCH),
        "quoting": BoolAttr(default=True),
        "decimal": StringAttr(default=""),
        "thousands": StringAttr(default=""),
        "missing": ListAttr(StringAttr(), default=MISSING),
        "keep_*": BoolAttr(),
        "encoding": StringAttr(default=""),
        "max_record_bytes": IntAttr(default=MAX_RECORD_BYTES, minimum=1),
    },
    shape=_batch_shapes,
    fresh=True,
    effect=Effect.SOURCE,
    reads_files=True,
    gives_packed="always",
    output_names=lambda attrs: read_columns(attrs).names,
)
def read_csv(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """The next batch of rows from CSV files, or `OutOfRangeError` after the last.

    `CsvDataset.next()` adds this node, and most attrs are that class's options, with "detect", ""
    or -1 for None. The attrs `column_0`, `column_1`... each hold a column's name and, optionally,
    its default as text. `complete` refuses a file that has other columns too, and `inferred`
    refuses a cell that its dtype would alter, such as `007`. The only `keep_` attr is
    `keep_empty_rows`, which is false if absent. TensorFlow has no such op.
    """
    paths, size, stack = attrs.get_list("paths"), attrs["batch_size"], attrs["stack"]
    reader = env.resource(
        lambda: CsvReader(paths, read_columns(attrs), _options(attrs), size, stack, env.threads)
    )
    packed = packed_outputs(attrs) or ()

    def kernel() -> list[Array]:
        batch = reader.read(packed)
        if batch is None:
            raise OutOfRangeError(f"there are no more rows in {listing(paths, 2)}")
        return batch

    return kernel
