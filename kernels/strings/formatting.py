"""Ops that write numbers and tensors as text."""

from __future__ import annotations

import math
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

from ...graphs.ops.attr_specs import BoolAttr, IntAttr, ListAttr, StringAttr, TypeAttr
from ...graphs.ops.attrs import AttrSlice
from ...graphs.ops.kernel_api import Kernel, KernelEnv
from ...graphs.support.errors import InvalidArgumentError
from ...graphs.support.messages import brief, counted
from ...graphs.types.dtypes import (
    COMPLEX,
    DATA,
    INEXACT,
    SIGNED,
    STRING,
    UNSIGNED,
    Array,
    bool_,
    string,
)
from ..common.shape_rules import scalar_shape, unchanged_shape
from . import _objects, op

_MAX_WIDTH = 2**16
_TRUTH = np.array([b"false", b"true"], dtype=object)
_ESCAPES = {code: f"\\{code:03o}" for code in [*range(32), 127]} | {
    ord(character): "\\" + letter
    for character, letter in zip("\n\r\t\"'\\", "nrt\"'\\", strict=True)
}


def _each(write: Callable[[Any], bytes], array: Array) -> Array:
    return np.fromiter(map(write, array.ravel().tolist()), object, array.size).reshape(array.shape)


def _float_writer(template: bytes, fill: str, width: int) -> Callable[[float], bytes]:
    """C's printf, which unlike Python's pads no infinity with zeros and gives a NaN its sign."""

    def write(number: float) -> bytes:
        if math.isfinite(number):
            return template % number
        sign = "-" if math.copysign(1, number) < 0 else fill if fill in ("+", " ") else ""
        return (b"%-*s" if fill == "-" else b"%*s") % (width, f"{sign}{abs(number)}".encode())

    return write


@op(
    "AsString(input: T) -> output: string",
    attrs={
        "T": TypeAttr(),
        "precision": IntAttr(-1),
        "scientific": BoolAttr(False),
        "shortest": BoolAttr(False),
        "width": IntAttr(-1),
        "fill": StringAttr("", choices=["", " ", "+", "-", "0", "#"]),
    },
    shape=unchanged_shape,
    fresh=True,
)
def as_string(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """Each element as text, as C's `printf` writes it. A bool is "true" or "false".

    A float has the format `%f`, or `%e` if `scientific`, or `%g` if `shortest`. `fill` is printf's
    flag, and a negative `width` or `precision` is not given. A complex number is "(real,imag)".
    """
    dtype, fill, width = attrs.get_type("T"), attrs["fill"], max(attrs["width"], 0)
    precision, scientific, shortest = attrs["precision"], attrs["scientific"], attrs["shortest"]
    if scientific and shortest:
        raise InvalidArgumentError("scientific and shortest cannot both be set")
    if dtype not in INEXACT | STRING and (scientific or shortest or precision >= 0):
        raise InvalidArgumentError(
            f"precision, scientific and shortest are for floats, not {dtype}"
        )
    if max(width, precision) > _MAX_WIDTH:
        raise InvalidArgumentError(f"width and precision must be at most {_MAX_WIDTH}")
    if dtype == bool_:
        return lambda flags: _TRUTH.take(flags.ravel()).reshape(flags.shape)
    if dtype == string:
        pad = bytes.ljust if fill == "-" else bytes.rjust
        # TensorFlow formats a string only if it has a width.
        stop = precision if precision >= 0 and attrs["width"] >= 0 else None
        return partial(_objects.map_strings, lambda text: pad(text[:stop], width))
    if dtype in UNSIGNED and fill in ("+", " "):
        fill = ""
    start = f"%{fill}{width or ''}"
    if dtype in INEXACT:
        digits = f".{precision}" if precision >= 0 else ""
        template = start + digits + ("g" if shortest else "e" if scientific else "f")
        write = _float_writer(template.encode(), fill, width)
        if dtype.is_complex:
            return partial(_each, lambda z: b"(%s,%s)" % (write(z.real), write(z.imag)))
        return partial(_each, write)
    if width or fill in ("+", " "):
        return partial(_each, f"{start}d".encode().__mod__)
    return partial(_objects.decimals, dtype in SIGNED)


def _element(value: Any) -> str:
    """An element of a tensor as TensorFlow prints it. Bytes are taken as Latin-1."""
    if isinstance(value, bytes):
        return '"' + value.decode("latin-1").translate(_ESCAPES) + '"'
    if not isinstance(value, np.floating):
        return str(int(value))
    if np.isnan(value):
        return "-nan" if np.signbit(value) else "nan"
    kind, few, enough = (float, 15, 17) if value.itemsize == 8 else (np.float32, 6, 9)
    text = f"{float(value):.{few}g}"
    return text if kind(text) == kind(value) else f"{float(value):.{enough}g}"


def _summary(array: Array, ends: int, depth: int = 1) -> str:
    """Nested brackets, with "..." for all but `ends` items at each end of an axis."""
    count = len(array)
    places = (
        range(count)
        if not 0 <= ends < count / 2
        else [*range(ends), None, *range(count - ends, count)]
    )
    write = _element if array.ndim == 1 else partial(_summary, ends=ends, depth=depth + 1)
    gap = " " if array.ndim == 1 else "\n" * (array.ndim - 1) + " " * depth
    items = ["..." if place is None else write(array[place]) for place in places]
    # TensorFlow writes a gap before the dots even if they come first.
    return "[" + gap * (ends == 0 < count) + gap.join(items) + "]"


@op(
    "StringFormat(inputs: T) -> output: string",
    attrs={
        "T": ListAttr(TypeAttr(DATA - COMPLEX)),
        "template": StringAttr("%s"),
        "placeholder": StringAttr("%s"),
        "summarize": IntAttr(3),
    },
    shape=scalar_shape,
    fresh=True,
)
def string_format(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """`template`, with a summary of the next input in place of each `placeholder`.

    A summary has `summarize` items from each end of each axis, or all of them if that is -1.
    """
    template, placeholder = attrs.get_bytes("template"), attrs.get_bytes("placeholder")
    if not placeholder:
        raise InvalidArgumentError("placeholder must not be empty")
    first, *texts = template.split(placeholder)
    if len(texts) != len(attrs["T"]):
        counts = f"{counted(len(texts), 'placeholder')} for {counted(len(attrs['T']), 'input')}"
        raise InvalidArgumentError(f"template {brief(template)} has {counts}")
    ends = attrs["summarize"]

    def kernel(*inputs: Array) -> Array:
        pieces = [first]
        for array, text in zip(inputs, texts, strict=True):
            summary = _summary(array, ends) if array.ndim else _element(array[()])
            pieces += summary.encode("latin-1"), text
        return np.array(b"".join(pieces), dtype=object)

    return kernel
