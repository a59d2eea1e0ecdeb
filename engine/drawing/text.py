"""Short, printable text for names and figures."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable

from ...graphs.ops.kernel_api import Output
from ...graphs.support.messages import printable
from ...graphs.types.dtypes import unknown


def shown(text: str, limit: int) -> str:
    """At most `limit` characters from the two ends, with control characters spelled out."""
    return _clipped(printable(_clipped(text, limit)), limit)


def _clipped(text: str, limit: int) -> str:
    # The end of a name says more than its start.
    head = limit // 3
    return text if len(text) <= limit else f"{text[:head]}…{text[head + 1 - limit :]}"


def time_unit(seconds: float) -> tuple[float, str]:
    return (1.0, "s") if seconds >= 1 else (1e-3, "ms") if seconds >= 1e-3 else (1e-6, "µs")


def duration(seconds: float) -> str:
    size, unit = time_unit(seconds)
    return f"{_figure(seconds / size)} {unit}"


def byte_size(count: int) -> str:
    for size, unit in ((1e9, "GB"), (1e6, "MB"), (1e3, "kB")):
        if count >= size:
            return f"{_figure(count / size)} {unit}"
    return f"{count} B"


def _figure(value: float) -> str:
    return f"{value:.{0 if value >= 99.95 else 1 if value >= 9.995 else 2}f}"


def tensor_type(output: Output) -> str:
    """Such as `float32[?,3]`, `int32` for a scalar, and `float32[…]` for an unknown rank."""
    dtype, dims = output.dtype, output.shape.dims
    if dtype is unknown:
        return "?"
    sizes = "…" if dims is None else ",".join("?" if n is None else str(n) for n in dims)
    return f"{dtype}[{sizes}]" if sizes else str(dtype)


def tally(items: Iterable[str], limit: int, joint: str = ", ") -> str:
    """Such as `2 Mul, Sub, …`: the first few distinct items, with their counts."""
    counts = list(Counter(items).items())
    parts = [item if count == 1 else f"{count:,} {item}" for item, count in counts[:limit]]
    return joint.join(parts + ["…"] * (len(counts) > limit))
