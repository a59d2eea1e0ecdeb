"""Ops that print. They write to the standard streams only, never to a file that a graph names."""

from __future__ import annotations

import itertools
import sys

from ...graphs.ops.attr_specs import IntAttr, ListAttr, StringAttr, TypeAttr
from ...graphs.ops.attrs import AttrSlice
from ...graphs.ops.kernel_api import Kernel, KernelEnv
from ...graphs.ops.traits import Effect
from ...graphs.types.dtypes import ANY, Array
from ..common.checks import require_rank
from ..common.shape_rules import unchanged_shape
from ..common.type_attrs import ANY_DATA
from . import op
from .passthrough import summary

_STREAMS = ("stdout", "stderr", "log(info)", "log(warning)", "log(error)")


def _write(name: str, text: str) -> None:
    """Write in one call, so that lines from several threads stay whole."""
    stream = sys.stdout if name == "stdout" else sys.stderr
    # A program with no console has no streams.
    if stream is not None:
        encoding = getattr(stream, "encoding", None) or "utf-8"
        stream.write(text.encode(encoding, "backslashreplace").decode(encoding))
        stream.flush()


@op(
    "Print(input: T, data: U) -> output: T",
    attrs={
        "T": TypeAttr(ANY),
        "U": ListAttr(ANY_DATA),
        "message": StringAttr(default=""),
        "first_n": IntAttr(default=-1),
        "summarize": IntAttr(default=3),
    },
    shape=unchanged_shape,
    # It writes to a stream, and counts its own runs.
    effect=Effect.WRITE | Effect.SOURCE,
)
def print_(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """The input, unchanged. Prints `message`, and up to `summarize` elements of each of `data`.

    It prints to standard error: in a session's first `first_n` runs, or always if that is negative.
    """
    message, first_n, limit = attrs["message"], attrs["first_n"], attrs["summarize"]
    runs = env.resource(itertools.count)

    def kernel(value: Array, *data: Array) -> Array:
        if first_n < 0 or next(runs) < first_n:
            _write("stderr", f"{message}{''.join(summary(tensor, limit) for tensor in data)}\n")
        return value

    return kernel


@op(
    "PrintV2(input: string)",
    attrs={
        "output_stream": StringAttr(default="stderr", choices=_STREAMS),
        "end": StringAttr(default="\n"),
    },
    effect=Effect.WRITE,
)
def print_v2(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """Prints a string and then `end`. The three log streams are standard error."""
    stream, end = attrs.get_string("output_stream"), attrs.get_string("end")

    def kernel(text: Array) -> tuple[()]:
        require_rank("input", text, 0)
        _write(stream, text.item().decode(errors="backslashreplace") + end)
        return ()

    return kernel
