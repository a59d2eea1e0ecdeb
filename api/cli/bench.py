"""Time a model or a graph on each executor, with pyperf.

Each executor is timed in new processes, after a warm-up. Inputs that are not fed are made up.

examples:
  headrace bench model/ --signature serving_default
  headrace bench graph.pb --size 256
  headrace bench graph.pb --feed x=images.npy --executor threaded --out times.json
"""

from __future__ import annotations

import argparse
import importlib.util
import pickle
import subprocess
import sys
import tempfile
from dataclasses import replace
from pathlib import Path
from typing import Any

from headrace.cli import _options
from headrace.cli._job import Job
from headrace.cli._terminal import print_rows, tell
from headrace.engine.io.graph_files import save
from headrace.engine.running.session import Session
from headrace.executors.config import Config
from headrace.executors.registry import executor_names
from headrace.graphs.support.errors import UnknownError
from headrace.graphs.support.files import atomic_write

_USUAL = ["--processes=4", "--values=5", "--min-time=0.05"]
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
    parser.add_argument("--out", metavar="FILE", help="also save the values, as pyperf's JSON")


def run(args: argparse.Namespace) -> None:
    import pyperf

    config = _options.read_config(args)
    names = dict.fromkeys(args.executors or _installed_executors())
    configs = [replace(config, executor=name) for name in names]
    if args.out is not None:
        _options.refuse_overwrite(args.out, args)
    # A fault in the graph or the feeds is reported from here, where its message is whole.
    plain = replace(config, executor="single_threaded")
    with _options.made_up_inputs(args) as job, Session(job.graph, plain) as session:
        session.run(job.fetches, job.feeds)
    with tempfile.TemporaryDirectory(prefix="headrace-") as name:
        folder = Path(name)
        save(job.graph, folder / "graph.pb")
        timings = []
        try:
            for each in configs:
                timings.append(_time(folder, job, each, _FAST if args.fast else _USUAL))
        finally:
            if timings:
                _report(timings)
        if args.out is not None:
            pyperf.BenchmarkSuite(timings).dump(str(folder / "all.json"))
            with atomic_write(args.out) as file:
                file.write((folder / "all.json").read_bytes())


def _installed_executors() -> list[str]:
    has_dask = importlib.util.find_spec("distributed") is not None
    return [name for name in executor_names() if name != "dask" or has_dask]


def _time(folder: Path, job: Job, config: Config, effort: list[str]) -> Any:
    import pyperf

    tell(f"timing {config.executor}")
    (folder / "job.pickle").write_bytes(pickle.dumps((job.fetches, job.feeds, config)))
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
        raise UnknownError(f"executor {config.executor!r} could not be timed: {why}")
    return pyperf.Benchmark.load(str(output))


def _report(timings: list[Any]) -> None:
    fastest = min(timing.median() for timing in timings)
    rows: list[tuple[str, ...]] = [
        ("executor", "median", "mean", "std dev", "min", "max", "relative")
    ]
    for timing in timings:
        values = timing.get_values()
        figures = timing.median(), timing.mean(), timing.stdev(), min(values), max(values)
        shown = map(timing.format_value, figures)
        rows.append((timing.get_name(), *shown, f"{timing.median() / fastest:.2f}x"))
    print_rows(rows)
