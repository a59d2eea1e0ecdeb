"""Run a graph, once or over the rows of CSV files.

examples:
  headrace run graph.pb --feed x=images.npy --out results.npz
  headrace run graph.pb --feed "ids=[7, 3, 7]" --fetch dedup:0 --fetch dedup:1
  headrace run graph.pb --csv day1.csv day2.csv.gz --executor threaded --out scores.csv
"""

from __future__ import annotations

import argparse
import sys
import warnings
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path
from typing import BinaryIO

from headrace.cli import _options
from headrace.cli._csv_input import CsvFeeds, add_csv, refuse_reader_options, warnings_naming_flags
from headrace.cli._csv_output import write_csv
from headrace.cli._results import write_json, write_npz
from headrace.engine.running.session import Session
from headrace.graphs.support.errors import InvalidArgumentError
from headrace.graphs.support.files import atomic_write
from headrace.graphs.support.messages import brief, counted
from headrace.graphs.types.dtypes import Array

_WRITERS = {".json": write_json, ".npz": write_npz}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    _options.add_job(parser)
    _options.add_config(parser)
    parser.add_argument(
        "--out",
        metavar="FILE",
        help="a .json or .npz file, or with --csv a .csv file (default: standard output)",
    )
    add_csv(parser)


def run(args: argparse.Namespace) -> None:
    if args.csv:
        _run_batches(args)
    else:
        _run_once(args)


def _run_once(args: argparse.Namespace) -> None:
    refuse_reader_options(args)
    write = write_json if args.out is None else _WRITERS.get(Path(args.out).suffix.lower())
    if write is None:
        raise InvalidArgumentError(f"--out {args.out}: end the name with .json or .npz")
    config, job = _options.read_config(args), _options.read_job(args)
    with _output(args) as file, Session(job.graph, config) as session:
        write(file, dict(zip(job.fetches, session.run(job.fetches, job.feeds), strict=True)))


def _run_batches(args: argparse.Namespace) -> None:
    if args.out is not None and Path(args.out).suffix.lower() != ".csv":
        raise InvalidArgumentError(f"--out {args.out}: with --csv, end the name with .csv")
    config, job = _options.read_config(args), _options.read_job(args)
    shapes = {name: job.graph.tensor(name).shape for name in job.fetches}
    source = CsvFeeds(job, args, config.threads)
    # Rows that go to the terminal would break up the bar.
    progress = args.out is not None or not sys.stdout.isatty()
    with (
        warnings_naming_flags(),
        _output(args, *source.paths) as file,
        Session(job.graph, config) as session,
        source.open(progress=progress) as batches,
    ):
        results = session.map(job.fetches, batches)
        write_csv(file, shapes, _warn_if_not_row_wise(job.fetches, results, source.batch_rows))


def _warn_if_not_row_wise(
    names: Sequence[str], results: Iterable[Sequence[Array]], batch_rows: deque[int]
) -> Iterator[Sequence[Array]]:
    """Pass the results on. Warn once if there are several, and one seems to combine rows."""
    finding, warned = None, False
    for number, batch in enumerate(results):
        rows = batch_rows.popleft()
        # The writer refuses a batch whose fetches are not columns of one length.
        yield batch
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
