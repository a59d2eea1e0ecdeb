"""Says what is wrong with a cell or a record, and which option would help."""

from __future__ import annotations

import re

from ...graphs.support.messages import brief
from ...graphs.types.dtypes import DType
from ._csv import Fault

_GROUPED = r"[-+]?[1-9]\d{0,2}(?P<mark>[,.' \u00a0\u2009\u202f\u2019])\d{3}((?P=mark)\d{3})*"
_GROUPED += r"(?!(?P=mark))(?P<fraction>[.,]\d+)?"
_FRACTION = r"[-+]?\d*(?P<mark>[.,])\d+([eE][-+]?\d+)?"

SPLIT_FAULTS = {
    Fault.UNCLOSED_QUOTE: "the quote that opens here is never closed",
    Fault.TEXT_AFTER_QUOTE: (
        "the quoted cell that opens here has more text after its closing quote; "
        "a quote inside it must be doubled"
    ),
    Fault.STRAY_CHARACTER: "a cell that is not quoted holds a quote or a line break",
}


def quote_cell(cell: bytes) -> str:
    return brief(cell[:200].decode(errors="backslashreplace"))


def conversion_fault(fault: Fault, cell: bytes, dtype: DType) -> str:
    if fault == Fault.OUT_OF_RANGE:
        return f"{quote_cell(cell)} is out of the range of {dtype}"
    if fault == Fault.INEXACT:
        return f"{quote_cell(cell)} would lose digits or a sign as {dtype}"
    if dtype.kind == "b":
        return f"{quote_cell(cell)} is not true, false, 1 or 0"
    return f"{quote_cell(cell)} is not {'an integer' if dtype.is_integer else 'a number'} ({dtype})"


def marks_advice(cell: bytes, decimal: str) -> str | None:
    """The options under which a cell would be a number, if its marks are all that is wrong."""
    text = cell[:100].decode(errors="replace").strip()
    choices = []
    fraction, grouped = re.fullmatch(_FRACTION, text), re.fullmatch(_GROUPED, text)
    if fraction and fraction["mark"] != decimal:
        choices.append(f"decimal={fraction['mark']!r} if that is a decimal mark")
    if grouped:
        choices.append(f"thousands={grouped['mark']!r}")
        if grouped["fraction"] and grouped["fraction"][0] != decimal:
            choices[-1] += f" and decimal={grouped['fraction'][0]!r}"
        choices[-1] += " if the digits are in groups"
    return f"set {', or '.join(choices)}" if choices else None


def cell_advice(fault: Fault, cell: bytes, dtype: DType, decimal: str, inferred: bool) -> str:
    """What to do about a cell of a file that did not convert."""
    advice = marks_advice(cell, decimal) if fault == Fault.MALFORMED else None
    if inferred:
        remedy = "give the dtypes in columns="
        return f"{dtype} was inferred from the first rows, so {remedy}" + (
            f", or {advice}" if advice else ""
        )
    if advice:
        return advice
    if fault == Fault.OUT_OF_RANGE:
        return "give the column a wider dtype in columns="
    if dtype.is_integer and re.fullmatch(_FRACTION + r"|\d+[eE][-+]?\d+", quote_cell(cell)[1:-1]):
        return "give the column a float dtype in columns="
    return "correct it, list it in missing= if it stands for no value, or read it as hr.string"
