"""Short, printable text for names and figures."""

from __future__ import annotations

import operator
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import accumulate, pairwise, takewhile

from ...graphs.ops.kernel_api import Output
from ...graphs.support.messages import printable
from ...graphs.types.dtypes import unknown

# How many of the places at which a name differs from the others have room in a label.
_MAX_FORKS = 3


def shown(text: str, limit: int) -> str:
    """At most `limit` characters from the two ends, with control characters spelled out."""
    return _clipped(printable(_clipped(text, limit)), limit)


def _clipped(text: str, limit: int) -> str:
    # The end of a name says more than its start.
    head = limit // 3
    return text if len(text) <= limit else f"{text[:head]}…{text[head + 1 - limit :]}"


def told_apart(texts: Iterable[str], limit: int) -> dict[str, str]:
    """As `shown` for each text, but those that would look alike keep the parts that differ."""
    labels = {text: shown(text, limit) for text in texts}
    uses = Counter(labels.values())
    alike = sorted((printable(text), text) for text in labels if uses[labels[text]] > 1)
    # In sorted order, two texts share as long a start as the least of the pairs between them.
    shared = [_shared_length(a, b) for (a, _), (b, _) in pairwise(alike)]
    for number, (spelled, text) in enumerate(alike):
        forks = {*accumulate(shared[number:], min), *accumulate(shared[:number][::-1], min)}
        labels[text] = _around(spelled, sorted(forks), limit)
    return labels


def _shared_length(first: str, second: str) -> int:
    return sum(takewhile(bool, map(operator.eq, first, second)))


def _around(text: str, forks: Sequence[int], limit: int) -> str:
    """The two ends of the text, and twice as much around each of the last few places."""
    places = [place for place in forks if place][-_MAX_FORKS:]
    size = (limit - len(places) - 1) // (2 * len(places) + 2)
    middles = [(max(place - size + 1, 0), place + size + 1) for place in places]
    label, end = "", 0
    for start, stop in sorted([(0, size), *middles, (max(len(text) - size, 0), len(text))]):
        label += f"…{text[start:stop]}" if start > end + 1 else text[end:stop]
        end = max(end, stop)
    return label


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
