"""Attr look-up.

The time to find ten attrs, spread evenly over a node's attr map, in an `AttrSlice` and by a linear
scan of a list of pairs. This reproduces a change that TensorFlow made to itself, and is no
comparison with TensorFlow.
"""

from collections.abc import Callable
from functools import partial

import headrace as hr
from perf.harness import Bench


def _scan(pairs: list[tuple[str, int]], wanted: str) -> int | None:
    for name, value in pairs:
        if name == wanted:
            return value
    return None


def _find_all(find: Callable[[str], object], names: list[str]) -> list[object]:
    return list(map(find, names))


def _contenders(count: int) -> dict[str, Callable[[], object]]:
    attrs = {f"attr_{i:06}": i for i in range(count)}
    names = [f"attr_{i:06}" for i in range(count // 20, count, count // 10)]
    return {
        "AttrSlice": partial(_find_all, hr.AttrSlice(attrs).find, names),
        "linear scan": partial(_find_all, partial(_scan, list(attrs.items())), names),
    }


def measure(bench: Bench) -> None:
    sizes = {f"{n:,} attrs": _contenders(n) for n in (10, 100, 1000, 10_000, 100_000)}
    table = bench.table("Ten look-ups", chart="values")
    for case, contenders in sizes.items():
        table.time(case, contenders)
    table.ratio("Speed-up", of="linear scan", to="AttrSlice")

    growth = bench.table("The smallest and the largest map, in turns", check=False)
    growth.time("AttrSlice", {n: sizes[n]["AttrSlice"] for n in ("10 attrs", "100,000 attrs")})
    growth.ratio("Growth", of="100,000 attrs", to="10 attrs")
    growth.target("Look-up among 100,000 over look-up among 10", "Growth", at_most=2)
