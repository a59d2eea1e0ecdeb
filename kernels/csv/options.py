"""What to read from CSV files, and how they are written."""

from __future__ import annotations

import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from ...graphs.support.errors import InvalidArgumentError, RefusedError
from ...graphs.support.locks import cached_property
from ...graphs.support.messages import brief
from ...graphs.types.dtypes import COMPLEX, DType

MISSING = ("NA", "N/A", "n/a", "#N/A", "NULL", "null", "None")
MAX_RECORD_BYTES = 64 * 2**20
MAX_COLUMNS = 2_000_000

Default = bytes | float | int | bool | None


@dataclass(frozen=True, kw_only=True)
class CsvOptions:
    """The options of `CsvDataset` that describe the files. None means: look at each file."""

    header: bool | None = None
    names: tuple[str, ...] = ()
    skip_rows: int | None = None
    delimiter: str | None = None
    skip_spaces: bool | None = None
    quoting: bool = True
    decimal: str | None = None
    thousands: str | None = None
    missing: tuple[str, ...] = MISSING
    keep_empty_rows: bool = False
    encoding: str | None = None
    max_record_bytes: int = MAX_RECORD_BYTES

    def __post_init__(self) -> None:
        for name in ("header", "skip_spaces", "quoting", "keep_empty_rows"):
            value = getattr(self, name)
            detected = value is None and name in ("header", "skip_spaces")
            if not (detected or isinstance(value, bool)):
                raise _option_error(name, "True or False", value)
        if self.skip_rows is not None:
            require_count("skip_rows", self.skip_rows, 0)
        require_count("max_record_bytes", self.max_record_bytes, 1)
        for name in ("names", "missing"):
            require_texts(name, getattr(self, name))
        if len(set(self.names)) < len(self.names):
            doubled = Counter(self.names).most_common(1)[0][0]
            raise InvalidArgumentError(f"names has {brief(doubled)} more than once")
        self._check_marks()
        try:
            if self.encoding is not None:
                "a".encode(self.encoding)
        except (LookupError, TypeError, ValueError):
            raise _option_error("encoding", "the name of a text encoding", self.encoding) from None

    def _check_marks(self) -> None:
        delimiter, thousands = self.delimiter, self.thousands
        if delimiter is not None and not (
            _is_character(delimiter) and delimiter.isascii() and delimiter not in '"\r\n'
        ):
            raise _option_error(
                "delimiter", "one ASCII character, not a quote or line end", delimiter
            )
        if self.decimal not in (None, ".", ","):
            raise _option_error("decimal", "'.' or ','", self.decimal)
        if thousands is not None and not (
            _is_character(thousands) and thousands in ",.'_ \u00a0\u2009\u202f\u2019"
        ):
            raise _option_error("thousands", "a comma, point, apostrophe, _ or space", thousands)
        if thousands is not None and thousands == self.decimal:
            raise InvalidArgumentError(f"decimal and thousands are both {thousands!r}")


@dataclass(frozen=True)
class Columns:
    """The columns to read, in the order of the results."""

    names: tuple[str, ...]
    dtypes: tuple[DType, ...]
    defaults: tuple[Default, ...]
    # The names came from a file, so a file that has further columns is not of the same kind.
    complete: bool = False
    # The dtypes came from a file, so a cell that they would alter is an error.
    inferred: bool = False

    def __post_init__(self) -> None:
        for dtype in COMPLEX.intersection(self.dtypes):
            name = self.names[self.dtypes.index(dtype)]
            raise RefusedError(f"column {brief(name)}: a cell cannot be read as {dtype}")

    @cached_property
    def by_dtype(self) -> dict[DType, list[int]]:
        return positions_by_dtype(self.dtypes)


def positions_by_dtype(dtypes: Iterable[DType]) -> dict[DType, list[int]]:
    groups: dict[DType, list[int]] = {}
    for position, dtype in enumerate(dtypes):
        groups.setdefault(dtype, []).append(position)
    return groups


def normalize_name(name: str) -> str:
    """A column's name without regard to letter case, spacing or Unicode normalisation."""
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())


def match_names(wanted: Iterable[str], names: Sequence[str]) -> list[int]:
    """The position of each wanted name among distinct names: -1 if absent, -2 if ambiguous."""
    wanted = list(wanted)
    if wanted == names:
        return list(range(len(names)))
    exact = _positions(names)
    loose: dict[str, int] | None = None
    found = []
    for name in wanted:
        position = exact.get(name)
        if position is None:
            loose = loose or _positions(map(normalize_name, names))
            position = loose.get(normalize_name(name), -1)
        found.append(position)
    return found


def _positions(names: Iterable[str]) -> dict[str, int]:
    positions: dict[str, int] = {}
    for position, name in enumerate(names):
        positions[name] = -2 if name in positions else position
    return positions


def require_count(name: str, value: object, least: int) -> None:
    if isinstance(value, bool) or not isinstance(value, (int, np.integer)):
        raise _option_error(name, "an integer", value)
    if not least <= int(value) < 2**62:
        raise _option_error(name, f"from {least} to 2**62", value)


def require_texts(name: str, values: Iterable[object]) -> None:
    for value in values:
        if not isinstance(value, str) or not (value.isascii() or is_unicode(value)):
            raise InvalidArgumentError(f"{name} must hold strings, but has {brief(value)}")


def is_unicode(text: str) -> bool:
    """Whether text is free of the surrogates that stand for bytes which are not UTF-8."""
    return text.encode(errors="replace").decode() == text


def _is_character(value: object) -> bool:
    return isinstance(value, str) and len(value) == 1


def _option_error(name: str, expected: str, value: object) -> InvalidArgumentError:
    return InvalidArgumentError(f"{name} must be {expected}, not {brief(value)}")
