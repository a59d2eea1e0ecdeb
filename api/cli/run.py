"""Run a model or a graph, once or over the rows of CSV, Parquet or TFRecord files.

A model's inputs and outputs have the names that its signature gives them. A graph that reads
its own files is run to their end if --out is a .csv or .parquet file, and otherwise once.

examples:
  headrace run model/ --csv rows.csv --column city=town --keep id --out scores.csv
  headrace run model/ --parquet "part-*.parquet" --keep id --out scores.parquet
  headrace run model/ --signature classify --tfrecord "part-*.tfrecord"
  headrace run pipeline.py:graph --out scores.csv
  headrace run graph.pb --feed x=images.npy --out results.npz
  headrace run graph.pb --feed "ids=[7, 3, 7]" --fetch dedup:0 --fetch dedup:1
  headrace run graph.pb --csv day1.csv day2.csv.gz --executor threaded --out scores.csv
"""

from __future__ import annotations

import argparse
import re
import sys
import warnings
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path
from typing import Any, BinaryIO

from headrace.cli import _options
from headrace.cli._batches import Batch, BatchFeeds
from headrace.cli._csv_input import CsvFeeds, add_csv, refuse_reader_options, warnings_naming_flags
from headrace.cli._csv_output import write_csv
from headrace.cli._job import Job, find_sources
from headrace.cli._parquet_input import ParquetFeeds
from headrace.cli._parquet_output import write_parquet
from headrace.cli._record_input import RecordFeeds
from headrace.cli._results import write_json, write_npz
from headrace.engine.running.session import Session
from headrace.graphs.support.errors import InvalidArgumentError
from headrace.graphs.support.files import atomic_write
from headrace.graphs.support.messages import brief, counted, listing
from headrace.graphs.types.dtypes import Array, string
from headrace.graphs.types.shapes import TensorSpec

_WRITERS = {None: write_json, ".json": write_json, ".npz": write_npz}
_TABLES = (".csv", ".parquet")
_INDICES = re.compile(r"(\[[0-9]+\])+\Z")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    _options.add_job(parser)
    _options.add_config(parser)
    parser.add_argument(
        "--out",
        metavar="FILE",
        help="a .json, .npz, .csv or .parquet file (default: standard output)",
    )
    parser.add_argument(
        "--tfrecord",
        action="extend",
        nargs="+",
        metavar="FILE",
        help="files whose records feed the one string input, in batches; - is standard input",
    )
    parser.add_argument(
        "--parquet",
        action="extend",
        nargs="+",
        metavar="FILE",
        help="files, or folders of them, whose columns feed the inputs of the same names",
    )
    add_csv(parser)


def run(args: argparse.Namespace) -> None:
    sources = [f"--{name}" for name in ("csv", "tfrecord", "parquet") if getattr(args, name)]
    if len(sources) > 1:
        raise InvalidArgumentError(f"give either {sources[0]} or {sources[1]}")
    if not args.csv:
        refuse_reader_options(args)
    if sources:
        _run_batches(args, sources[0])
    elif _suffix(args) in _TABLES:
        _run_to_end(args)
    else:
        _run_once(args)


def _suffix(args: argparse.Namespace) -> str | None:
    return None if args.out is None else Path(args.out).suffix.lower()


def _run_once(args: argparse.Namespace) -> None:
    write = _WRITERS.get(_suffix(args))
    if write is None:
        raise InvalidArgumentError(
            f"--out {args.out}: end the name with .csv, .json or .npz, or .parquet"
        )
    config, job = _options.read_config(args), _fed_job(args)
    with _output(args, *find_sources(job).paths) as file, Session(job.graph, config) as session:
        write(file, dict(zip(job.outputs, session.run(job.fetches, job.feeds), strict=True)))


def _run_to_end(args: argparse.Namespace) -> None:
    """Write the rows of each run until the graph's sources end, or of one run if it has none."""
    config, job = _options.read_config(args), _fed_job(args)
    sources = find_sources(job)
    with _output(args, *sources.paths) as file, Session(job.graph, config) as session:
        if sources.paths or sources.has_users:
            results = session.stream(job.fetches, job.feeds)
        else:
            results = iter([session.run(job.fetches, job.feeds)])
        _write_rows(args, file, _specs(job), map(_as_rows, results), {})


def _specs(job: Job) -> dict[str, TensorSpec]:
    tensors = {name: job.graph.tensor(fetch) for name, fetch in job.outputs.items()}
    return {name: TensorSpec(tensor.shape, tensor.dtype) for name, tensor in tensors.items()}


def _write_rows(
    args: argparse.Namespace,
    file: BinaryIO,
    specs: dict[str, TensorSpec],
    batches: Iterable[Sequence[Array]],
    arrow_types: dict[str, Any],
) -> None:
    if _suffix(args) == ".parquet":
        write_parquet(file, specs, batches, arrow_types)
    else:
        write_csv(file, specs, batches)


def _as_rows(results: Sequence[Array]) -> Sequence[Array]:
    """A run that gives only scalars makes one row."""
    return results if any(value.ndim for value in results) else [value[None] for value in results]


def _fed_job(args: argparse.Namespace) -> Job:
    job = _options.read_job(args)
    if job.signature is not None and (missing := job.missing()):
        message = f"signature {brief(job.signature)} needs a --feed for {listing(missing, 50)}"
        raise InvalidArgumentError(message)
    return job


def _run_batches(args: argparse.Namespace, flag: str) -> None:
    if _suffix(args) not in (None, *_TABLES):
        message = f"--out {args.out}: with {flag}, end the name with .csv or .parquet"
        raise InvalidArgumentError(message)
    config, job = _options.read_config(args), _options.read_job(args)
    kept = list(dict.fromkeys(args.keep or ()))
    for name in kept:
        if name in job.outputs or _INDICES.sub("", name) in job.outputs:
            raise InvalidArgumentError(f"--keep {name}: an output has that name too")
    specs = dict.fromkeys(kept, TensorSpec([None], string)) | _specs(job)
    source: BatchFeeds
    if args.parquet:
        source = ParquetFeeds(job, args, kept, as_text=_suffix(args) != ".parquet")
    else:
        source = CsvFeeds(job, args, kept, config.threads) if args.csv else RecordFeeds(job, args)
    # Rows that go to the terminal would break up the bar.
    progress = args.out is not None or not sys.stdout.isatty()
    with (
        warnings_naming_flags(),
        _output(args, *source.dataset.paths, *find_sources(job).paths) as file,
        Session(job.graph, config) as session,
        source.open(progress=progress) as batches,
    ):
        results = session.map(job.fetches, batches)
        rows = _output_rows(list(job.outputs), results, source.pending)
        _write_rows(args, file, specs, rows, source.kept_types)


def _output_rows(
    names: Sequence[str], results: Iterable[Sequence[Array]], pending: deque[Batch]
) -> Iterator[Sequence[Array]]:
    """Each batch's kept columns and results. Warns once if several seem to combine rows."""
    finding, warned = None, False
    for number, batch in enumerate(results):
        rows, kept = pending.popleft()
        for name, value in zip(names, batch, strict=True):
            if kept and value.ndim and len(value) != rows:
                raise InvalidArgumentError(
                    f"--keep needs a result for each row, but {brief(name)} has "
                    f"{counted(len(value), 'row')} for a batch of {rows:,}"
                )
        # The writer refuses a batch whose fetches are not columns of one length.
        yield [*kept, *batch]
        if finding is None and len(batch[0]) != rows:
            finding = (
                f"{brief(names[0])} has {counted(len(batch[0]), 'row')} for a batch of {rows:,}"
            )
        if finding and number and not warned:
            warned = True
            warnings.warn(
                f"{finding}. Each batch is computed alone, so a sum by key or a list of distinct "
                "values is per batch, and keys may repeat; for one result over all rows, set "
                "--batch-size to at least their number",
                stacklevel=1,
            )


def _output(args: argparse.Namespace, *inputs: str) -> AbstractContextManager[BinaryIO]:
    """The file of `--out`, or standard output. Open it first, so that a bad path costs no work."""
    if args.out is None:
        return nullcontext(sys.stdout.buffer)
    _options.refuse_overwrite(args.out, args, inputs)
    return atomic_write(args.out)
