"""The pyperf script behind `headrace bench`, which gives it a private folder that holds the job."""

from __future__ import annotations

import pickle
import time
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from functools import cache
from itertools import repeat
from operator import length_hint
from pathlib import Path
from typing import Any, NamedTuple

from headrace.cli._user_code import CodeName, import_code, load_graph
from headrace.engine.io.graph_files import load
from headrace.engine.running.session import Session
from headrace.executors.config import Config
from headrace.graphs.support.errors import FailedPreconditionError, OpError, OutOfRangeError
from headrace.graphs.support.messages import counted
from headrace.graphs.types.dtypes import Array

# An executor may tune itself over a plan's first runs.
_WARM_CALLS, _WARM_SECONDS = 100, 0.5


class Benchmark(NamedTuple):
    """What a worker times.

    Attributes:
        graph: The code that builds it, which each worker runs again, or else a file.
        runs: How many runs make one pass over the sources, or None to time single runs.
    """

    name: str
    imports: Sequence[str]
    graph: CodeName | Path
    fetches: list[str]
    feeds: dict[str, Array]
    config: Config
    runs: int | None


class Timer:
    """Times a benchmark's runs or passes. Rewinding is never part of the time."""

    def __init__(self, session: Session, benchmark: Benchmark) -> None:
        self._session, self._benchmark = session, benchmark
        self._values = list(benchmark.feeds.values())
        self._call = self._rewound()

    def _rewound(self) -> Callable[..., Any]:
        self._session.reset()
        # This binds the new kernels, which the first call would otherwise do.
        return self._session.make_callable(self._benchmark.fetches, list(self._benchmark.feeds))

    def seconds(self, loops: int) -> float:
        runs = self._benchmark.runs
        return self._runs(loops) if runs is None else sum(self._pass(runs) for _ in range(loops))

    def _runs(self, loops: int) -> float:
        total, is_fresh = 0.0, False
        while loops:
            done, seconds = self._up_to(loops)
            if is_fresh and not done:
                raise FailedPreconditionError("the source gave nothing after it was rewound")
            total, loops = total + seconds, loops - done
            if is_fresh := bool(loops):
                self._call = self._rewound()
        return total

    def _pass(self, runs: int) -> float:
        # One more run finds the end.
        done, seconds = self._up_to(runs + 1)
        if done != runs:
            message = f"the first pass had {counted(runs, 'run')}, and a later one {done:,}"
            raise FailedPreconditionError(f"{message}: the source cannot be read again")
        self._call = self._rewound()
        return seconds

    def _up_to(self, limit: int) -> tuple[int, float]:
        """How many runs were made before the limit or the source's end, and their time."""
        call, values, left = self._call, self._values, repeat(None, limit)
        start = time.perf_counter()
        try:
            for _ in left:
                call(*values)
        except OutOfRangeError:
            return limit - length_hint(left) - 1, time.perf_counter() - start
        return limit, time.perf_counter() - start


def main() -> None:
    import pyperf

    runner = pyperf.Runner(
        program_args=("-P", "-m", "headrace.cli._bench_worker"),
        add_cmdline_args=lambda command, args: command.append(args.folder),
    )
    runner.argparser.add_argument("folder")
    folder = Path(runner.parse_args().folder)
    benchmark = Benchmark(*pickle.loads((folder / "job.pickle").read_bytes()))

    # The process that only starts the others never calls this.
    @cache
    def warm_timer() -> Timer:
        for target in benchmark.imports:
            import_code(target)
        source = benchmark.graph
        graph = load_graph(source) if isinstance(source, CodeName) else load(source)
        timer = Timer(stack.enter_context(Session(graph, benchmark.config)), benchmark)
        end = time.perf_counter() + _WARM_SECONDS
        for _ in range(_WARM_CALLS):
            timer.seconds(1)
            if time.perf_counter() > end:
                break
        return timer

    try:
        with ExitStack() as stack:
            runner.bench_time_func(benchmark.name, lambda loops: warm_timer().seconds(loops))
    except OpError as error:
        (folder / "fault.txt").write_text(str(error), "utf-8", "backslashreplace")
        raise


if __name__ == "__main__":
    main()
