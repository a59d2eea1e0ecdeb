"""Text for a terminal. A graph's names are shown, and never reach it as control codes."""

from __future__ import annotations

import sys
from collections.abc import Sequence
from contextlib import suppress

from headrace.graphs.support.messages import printable


def tell(message: str) -> None:
    """Write a message to standard error. If that is full or gone, the work goes on without it."""
    with suppress(OSError):
        print("headrace: " + "\n".join(map(printable, message.split("\n"))), file=sys.stderr)


def warn(message: str) -> None:
    """Write a warning as one line."""
    tell("warning: " + " ".join(line.strip() for line in message.splitlines()))


def print_rows(rows: Sequence[Sequence[object]], indent: str = "") -> None:
    """Print rows of equal length in aligned columns."""
    cells = [[printable(str(cell)) for cell in row] for row in rows]
    widths = [min(max(map(len, column)), 60) for column in zip(*cells, strict=True)]
    for row in cells:
        print(indent + "  ".join(map(str.ljust, row, widths)).rstrip())
