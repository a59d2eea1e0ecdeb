"""Time a model or a graph on each executor, with pyperf.

Each executor is timed in new processes, after a warm-up. Inputs that are not fed are made up.
A graph that reads CSV or TFRecord files is timed over whole passes, and any other by the run.

examples:
  headrace bench model/ --signature serving_default
  headrace bench graph.pb --size 256
  headrace bench graph.pb --feed x=images.npy --executor threaded --out times.json
  headrace bench pipeline.py:graph --out times/
"""

from __future__ import annotations

import argparse
import importlib.util
import os
import pickle
import subprocess
import sys
import tempfile
from dataclasses import replace
from pathlib import Path
from typing import Any
from urllib.parse import quote

from headrace.cli import _options
from headrace.cli._bench_worker import Benchmark
from headrace.cli._job import Job, Sources, find_sources
from headrace.cli._terminal import print_rows, tell
from headrace.cli._user_code import CodeName
from headrace.engine.io.graph_files import save
from headrace.engine.running.session import Session
from headrace.executors.registry import executor_names
from headrace.graphs.support.errors import InvalidArgumentError, UnknownError
from headrace.graphs.support.files import atomic_write, file_errors
from headrace.graphs.support.messages import counted, listing, printable

_USUAL = ["--processes=4", "--values=5", "--min-time=0.05"]
# Rewinding may take longer than a short pass, and pyperf does not count it.
_PASSES = ["--processes=4", "--values=5", "--min-time=0.01"]
_FAST = ["--processes=1", "--values=5", "--min-time=0.01"]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    _options.add_job(parser)
    _options.add_made_up_inputs(parser)
    _options.add_config(parser, executor=False)
    parser.add_argument(
        "--executor",
        action="append",
        dest="executors",
        metavar="NAME",
        help="an executor to time; may be repeated (default: all that are installed)",
    )
    parser.add_argument("--fast", action="store_true", help="a rough answer, from one process")
    parser.add_argument(
        "--out",
        metavar="FILE|DIR/",
        help="also save the values as pyperf's JSON: in one file, or in DIR/EXECUTOR.json for each",
    )


def run(args: argparse.Namespace) -> None:
    config = _options.read_config(args)
    names = dict.fromkeys(args.executors or _installed_executors())
    configs = {name: replace(config, executor=name) for name in names}
    is_folder = args.out is not None and (
        args.out.endswith(("/", os.sep)) or os.path.isdir(args.out)
    )
    files = {name: _file_in(args.out, name) if is_folder else args.out for name in names}
    # A fault in the graph or the feeds is reported from here, where its message is whole.
    plain = replace(config, executor="single_threaded")
    with _options.made_up_inputs(args) as job, Session(job.graph, plain) as session:
        sources = find_sources(job)
        for file in filter(None, files.values()):
            _options.refuse_overwrite(file, args, sources.paths)
        runs = _try_out(session, job, sources)
    effort = _FAST if args.fast else _USUAL if runs is None else _PASSES
    if is_folder:
        with file_errors(args.out):
            os.makedirs(args.out, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix="headrace-") as temporary:
        folder = Path(temporary)
        graph = CodeName.parse(args.graph) or folder / "graph.pb"
        if isinstance(graph, Path):
            save(job.graph, graph)
        timings = {}
        try:
            for name, each in configs.items():
                # pyperf compares the benchmarks that have one name in several files.
                title = printable(args.graph).strip() if is_folder else name
                benchmark = Benchmark(
                    title, args.imports, graph, job.fetches, job.feeds, each, runs
                )
                timings[name] = _time(folder, benchmark, effort)
                if is_folder:
                    _save(folder, [timings[name]], files[name])
        finally:
            if timings:
                _report(timings, sources, runs)
        if args.out is not None and not is_folder:
            _save(folder, list(timings.values()), args.out)


def _file_in(folder: str, executor: str) -> str:
    return os.path.join(folder, f"{quote(executor, safe='')}.json")


def _try_out(session: Session, job: Job, sources: Sources) -> int | None:
    """Run the job. If it reads files, run it to their end, and return the number of runs."""
    if not sources.paths:
        session.run(job.fetches, job.feeds)
        return None
    for path in sources.paths:
        if path == "-" or (os.path.exists(path) and not os.path.isfile(path)):
            raise InvalidArgumentError(
                f"{path} cannot be read twice: to time it, copy it to a file"
            )
    runs = sum(1 for _ in session.stream(job.fetches, job.feeds))
    if not runs:
        raise InvalidArgumentError(f"there is nothing to time in {listing(sources.paths, 2)}")
    return runs


def _save(folder: Path, timings: list[Any], path: str) -> None:
    import pyperf

    pyperf.BenchmarkSuite(timings).dump(str(folder / "saved.json"), replace=True)
    with atomic_write(path) as file:
        file.write((folder / "saved.json").read_bytes())


def _installed_executors() -> list[str]:
    has_dask = importlib.util.find_spec("distributed") is not None
    return [name for name in executor_names() if name != "dask" or has_dask]


def _time(folder: Path, benchmark: Benchmark, effort: list[str]) -> Any:
    import pyperf

    executor = benchmark.config.executor
    tell(f"timing {executor}")
    (folder / "job.pickle").write_bytes(pickle.dumps(tuple(benchmark)))
    output = folder / "one.json"
    output.unlink(missing_ok=True)
    worker = [sys.executable, "-P", "-m", "headrace.cli._bench_worker", str(folder)]
    done = subprocess.run(
        [*worker, *effort, "--quiet", "--copy-env", f"--output={output}"],
        capture_output=True,
        text=True,
        errors="replace",
    )
    if done.returncode:
        fault = folder / "fault.txt"
        why = fault.read_text("utf-8") if fault.exists() else done.stderr.strip()[-500:]
        raise UnknownError(f"executor {executor!r} could not be timed: {why}")
    return pyperf.Benchmark.load(str(output))


def _report(timings: dict[str, Any], sources: Sources, runs: int | None) -> None:
    fastest = min(timing.median() for timing in timings.values())
    rows: list[tuple[str, ...]] = [
        ("executor", "median", "mean", "std dev", "min", "max", "relative")
    ]
    for name, timing in timings.items():
        values = timing.get_values()
        figures = timing.median(), timing.mean(), timing.stdev(), min(values), max(values)
        shown = map(timing.format_value, figures)
        rows.append((name, *shown, f"{timing.median() / fastest:.2f}x"))
    print_rows(rows)
    if runs is not None:
        files = listing(sources.paths, 2)
        print(printable(f"Each time is of one whole pass over {files}: {counted(runs, 'run')}."))
    elif sources.has_users:
        print("Each time is of one run. A source that ends is rewound, which is not timed.")
