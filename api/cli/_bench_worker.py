"""The pyperf script behind `headrace bench`, which gives it a private folder that holds the job."""

from __future__ import annotations

import pickle
import time
from collections.abc import Callable
from contextlib import ExitStack
from functools import cache
from pathlib import Path

from headrace.engine.io.graph_files import load
from headrace.engine.running.session import Session
from headrace.graphs.support.errors import OpError

# An executor may tune itself over a plan's first runs.
_WARM_CALLS, _WARM_SECONDS = 100, 0.5


def main() -> None:
    import pyperf

    runner = pyperf.Runner(
        program_args=("-P", "-m", "headrace.cli._bench_worker"),
        add_cmdline_args=lambda command, args: command.append(args.folder),
    )
    runner.argparser.add_argument("folder")
    folder = Path(runner.parse_args().folder)
    fetches, feeds, config = pickle.loads((folder / "job.pickle").read_bytes())
    values = list(feeds.values())

    # The process that only starts the others never calls this.
    @cache
    def prepare() -> Callable[..., object]:
        session = stack.enter_context(Session(load(folder / "graph.pb"), config))
        call = session.make_callable(fetches, list(feeds))
        end = time.perf_counter() + _WARM_SECONDS
        for _ in range(_WARM_CALLS):
            call(*values)
            if time.perf_counter() > end:
                break
        return call

    def measure(loops: int) -> float:
        call = prepare()
        start = time.perf_counter()
        for _ in range(loops):
            call(*values)
        return time.perf_counter() - start

    try:
        with ExitStack() as stack:
            runner.bench_time_func(config.executor, measure)
    except OpError as error:
        (folder / "fault.txt").write_text(str(error), "utf-8", "backslashreplace")
        raise


if __name__ == "__main__":
    main()
