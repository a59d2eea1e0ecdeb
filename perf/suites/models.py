"""Whole models.

The frozen graphs in `tests/conformance/graphs`, each on its smallest and its largest input that
is not empty, and on an empty batch where one is recorded.

"headrace" is `Session.run`, and "callable" is `make_callable`. "TF callable" is TensorFlow's
private `Session._make_callable_from_options`. A speed-up is on its better executor.
"""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

import headrace as hr
from perf.harness import Bench, Sheet, optional
from perf.peers import TF_EXECUTORS, tf_contenders
from tests.conformance import run_graphs

Feeds = dict[str, np.ndarray]


def _runs(folder: Path, empty: bool) -> list[tuple[list[str], Feeds]]:
    """The empty runs or the others, from the smallest input to the largest."""
    runs = [(list(fetches), feeds) for feeds, fetches in run_graphs.load_runs(folder)]
    sizes = [sum(array.size for array in feeds.values()) for _, feeds in runs]
    return [runs[i] for i in np.argsort(sizes, kind="stable") if (sizes[i] == 0) == empty]


def _time(table: Sheet, folder: Path, fetches: list[str], feeds: Feeds) -> None:
    path = folder / "graph.pb"
    session = hr.Session(hr.load(path))
    contenders: dict[str, Callable[[], Any]] = {
        "headrace": partial(session.run, fetches, feeds),
        "callable": partial(session.make_callable(fetches, list(feeds)), *feeds.values()),
    }
    # TensorFlow's single-threaded executor refuses or hangs on graphs with functions.
    calls = any(n.definition and n.definition.calls_functions for n in session.graph.nodes.values())
    executors = TF_EXECUTORS[:1] if calls else TF_EXECUTORS
    with optional():
        for private in (False, True):
            contenders |= tf_contenders(
                path.read_bytes(), fetches, feeds, private=private, executors=executors
            )
    table.time(folder.name, contenders)


def measure(bench: Bench) -> None:
    folders = sorted({path.parent for path in run_graphs.find_cases()})
    for size, position, target in [("Smallest", 0, 2), ("Largest", -1, 1), ("Empty", 0, 1)]:
        table = bench.table(f"{size} inputs", chart="ratio", rtol=1e-3, atol=1e-4, limit=10)
        for folder in folders:
            if runs := _runs(folder, empty=size == "Empty"):
                _time(table, folder, *runs[position])
        table.ratio("On run", of=["TF run, default", "TF run, single"], to="headrace")
        table.ratio(
            "On callable", of=["TF callable, default", "TF callable, single"], to="callable"
        )
        inputs = f"{size} inputs against TensorFlow's"
        table.target(f"{inputs} `Session.run`", "On run", at_least=target, over="geomean")
        private, mean = f"{inputs} private callable", None if size == "Empty" else 3
        table.target(private, "On callable", at_least=mean, over="geomean")
        table.target(f"{private}, each model", "On callable", at_least=0.9)
