"""Count words with a graph built in networkx, and time it on both executors.

A word is what stands between white space, in lower case.
"""

from __future__ import annotations

import argparse
import sysconfig
import timeit
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import networkx as nx
import numpy as np
from rich.console import Console
from rich.table import Table

import headrace as hr

EXECUTORS = ("single_threaded", "threaded")
FETCHES = ["total", "distinct", "top_words", "top:0"]


def build_graph(top: int) -> nx.MultiDiGraph[str]:
    """texts -> lower -> split -> unique -> top -> top_words, and two sizes on the side."""
    graph: nx.MultiDiGraph[str] = nx.MultiDiGraph()

    def add(name: str, op: str, *inputs: tuple[str, int], **attrs: Any) -> None:
        graph.add_node(name, op=op, attrs=attrs)
        for port, (source, output) in enumerate(inputs):
            graph.add_edge(source, name, src_output=output, dst_input=port)

    add("texts", "Placeholder", dtype="string", shape=[None])
    add("lower", "StringLower", ("texts", 0), encoding="utf-8")
    add("white_space", "Const", dtype="string", value=b"")
    add("split", "StringSplitV2", ("lower", 0), ("white_space", 0))  # indices, words, shape
    add("unique", "UniqueWithCounts", ("split", 1))  # words, ids, counts
    add("total", "Size", ("split", 1))
    add("distinct", "Size", ("unique", 0))
    add("wanted", "Const", dtype="int32", value=top)
    add("k", "Minimum", ("wanted", 0), ("distinct", 0))
    add("top", "TopKV2", ("unique", 2), ("k", 0))  # counts, positions
    add("axis", "Const", dtype="int32", value=0)
    add("top_words", "GatherV2", ("unique", 0), ("top", 1), ("axis", 0))
    return graph


def read_texts(paths: list[Path]) -> np.ndarray:
    """One string per file. Ends the program with a message if a file cannot be read."""
    texts = []
    for path in paths:
        try:
            texts.append(path.read_text(encoding="utf-8-sig").encode())
        except OSError as error:
            raise SystemExit(f"Cannot read {path}: {error.strerror}") from None
        except UnicodeDecodeError:
            raise SystemExit(f"Cannot read {path}: it is not UTF-8 text") from None
    return np.array(texts, dtype=object)


def timings(run: Callable[[], object], repeat: int) -> list[str]:
    """The median, the interquartile range and the slowest of `repeat` runs, after a warm-up."""
    seconds = timeit.repeat(run, number=1, repeat=repeat + 1)[1:]
    low, median, high, slowest = np.percentile(seconds, [25, 50, 75, 100])
    scale, unit = (1e3, "ms") if median > 1e-3 else (1e6, "µs")
    return [f"{value * scale:,.1f} {unit}" for value in (median, high - low, slowest)]


def print_table(console: Console, header: list[str], rows: list[list[str]], names: int) -> None:
    table = Table(*header)
    for column in table.columns[names:]:
        column.justify = "right"
    for row in rows:
        table.add_row(*(cell if cell.isprintable() else repr(cell) for cell in row))
    console.print(table)


def main(argv: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "files", nargs="*", type=Path, help="UTF-8 text (default: the standard library's modules)"
    )
    files = parser.parse_args(argv).files
    paths = files or sorted(Path(sysconfig.get_path("stdlib")).glob("*.py"))
    texts = read_texts(paths)
    # On one short line, the time is mostly the executor's own.
    line = np.array([b"To be or not to be"], dtype=object)

    graph = build_graph(top=10)
    answers, times = [], []
    for executor in EXECUTORS:
        with hr.Session(graph, hr.Config(executor=executor)) as session:
            count = session.make_callable(FETCHES, ["texts"])
            answers.append([result.tolist() for result in count(texts)])
            times.append(["all the text", executor, *timings(partial(count, texts), 9)])
            times.append(["one line", executor, *timings(partial(count, line), 500)])
    if answers[0] != answers[1]:
        raise SystemExit(f"The executors disagree: {answers}")

    total, distinct, words, counts = answers[0]
    console = Console(markup=False, highlight=False, emoji=False)
    source = "" if files else " of Python's standard library"
    console.print(f"Read {len(paths):,} file{'s' * (len(paths) != 1)}{source}.")
    console.print(f"{total:,} words, {distinct:,} different. Both executors agree.")
    rows = [[word.decode(), f"{n:,}"] for word, n in zip(words, counts, strict=True)]
    print_table(console, ["Word", "Count"], rows, names=1)
    header = ["Input", "Executor", "Median", "Spread (IQR)", "Slowest"]
    print_table(console, header, sorted(times), names=2)


if __name__ == "__main__":
    main()
