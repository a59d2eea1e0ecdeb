"""Heuristics for the first records of a file: what is a table, a title, a header or data."""

from __future__ import annotations

import re
from collections import Counter
from dataclasses import dataclass

from ...graphs.support.locks import cached_property

_NUMBER = re.compile(rb"\s*[-+]?(\d+[.,]?\d*|\.\d+)([eE][-+]?\d+)?\s*")


@dataclass(frozen=True)
class Row:
    start: int
    end: int
    cells: list[bytes]

    @cached_property
    def filled(self) -> int:
        """The number of cells that are not blank."""
        return sum(map(bool, map(bytes.strip, self.cells)))

    @property
    def used(self) -> int:
        """The number of cells, not counting empty ones at the end."""
        count = len(self.cells)
        while count and not self.cells[count - 1].strip():
            count -= 1
        return count

    @cached_property
    def names(self) -> list[str]:
        """The cells as distinct names. A repeated name `a` becomes `a#1`, `a#2` and so on."""
        names = [
            cell.decode("utf-8", "surrogateescape").strip() or f"column_{position + 1}"
            for position, cell in enumerate(self.cells)
        ]
        if len(set(names)) == len(names):
            return names
        counts = Counter(names)
        numbers: Counter[str] = Counter()
        for position, name in enumerate(names):
            while counts[name] > 1 and names[position] in counts:
                numbers[name] += 1
                names[position] = f"{name}#{numbers[name]}"
        return names


def regularity(rows: list[Row]) -> tuple[float, bool]:
    """Score how much rows look like a table, to rank delimiters.

    Returns the fraction of rows that have the commonest width, and whether the first row has it.
    """
    widths = Counter(len(row.cells) for row in rows)
    width, count = max(widths.items(), key=lambda item: item[::-1], default=(1, 0))
    if width == 1:
        # One column is the reading of last resort, and a delimiter in the top row outranks it.
        return 0, bool(rows) and len(rows[0].cells) > 1
    return count / len(rows), len(rows[0].cells) == width


def header_below(head: Row, body: list[Row]) -> Row | None:
    """A later record that names more of the columns than the first, or names them better."""
    # As in "Report,2024" above names above numbers.
    numeric = [any(map(_NUMBER.fullmatch, row.cells)) for row in (head, *body)]
    if numeric[:3] == [True, False, True] and all(numeric[3:]) and body[0].filled >= head.filled:
        return body[0]
    widths = Counter(len(row.cells) for row in body)
    width = max(widths, key=lambda w: (widths[w], w), default=0)
    table = [row for row in body if len(row.cells) == width]
    used, named = max((row.used for row in table), default=0), head.filled
    # pandas and R leave the column of row labels without a name.
    if named >= used - (not head.cells[0].strip()):
        return None
    for row in table:
        if row.filled >= used - (not row.cells[0].strip()) and row.filled > named:
            numbers = sum(bool(_NUMBER.fullmatch(cell)) for cell in row.cells)
            if numbers == 0 or named == 1 or (2 * named <= used and numbers < row.filled):
                return row
    return None


def is_data(head: Row) -> bool:
    """Whether a record is all numbers, other than the 0, 1, 2... that pandas uses as names."""
    cells = [cell.strip() for cell in head.cells if cell.strip()]
    if not cells or not all(map(_NUMBER.fullmatch, cells)):
        return False
    return any(cell != b"%d" % i for i, cell in enumerate(cells))


def is_split_decimal(row: Row) -> bool:
    """Whether two cells could be one number with a decimal comma."""
    return len(row.cells) == 2 and bool(re.fullmatch(rb"\s*[-+]?\d+,\d+\s*", b",".join(row.cells)))


def is_padded(rows: list[Row], data: bytes, delimiter: str) -> bool:
    """Whether a space follows every delimiter, except perhaps before a quote."""
    quote = delimiter.encode() + b'"'
    plain = [row for row in rows[1:] if data.find(quote, row.start, row.end) < 0]
    cells = (cell for row in rows[:1] + plain for cell in row.cells[1:])
    return bool(plain) and rows[0].used > 1 and all(cell[:1] in (b" ", b"") for cell in cells)
