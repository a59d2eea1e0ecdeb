"""The options that several commands share. Each `add_` has a function that reads its options."""

from __future__ import annotations

import argparse
import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import NamedTuple

from headrace.cli._feeds import feed_file, made_up, read_feeds
from headrace.cli._inputs_outputs import likely_outputs, needed_inputs, short_name
from headrace.cli._terminal import tell
from headrace.engine.building.graph import Graph
from headrace.engine.drawing.pictures import BOXES
from headrace.engine.io.graph_files import load
from headrace.executors.config import Config
from headrace.graphs.support.errors import InvalidArgumentError
from headrace.graphs.types.dtypes import Array


class Job(NamedTuple):
    """What a command is to run."""

    graph: Graph
    fetches: list[str]
    feeds: dict[str, Array]


def positive(text: str) -> int:
    """The type of an option that counts something."""
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"expected a whole number above 0, got {text!r}")
    return int(text)


def add_graph(parser: argparse.ArgumentParser) -> None:
    """Add the argument GRAPH, a path for `hr.load`."""
    parser.add_argument("graph", metavar="GRAPH", help="a GraphDef, or node-link JSON")


def add_job(parser: argparse.ArgumentParser) -> None:
    add_graph(parser)
    parser.add_argument(
        "--feed",
        action="append",
        default=[],
        metavar="NAME=VALUE",
        help="a tensor's value: a .npy file, a .json file, or JSON itself; may be repeated",
    )
    parser.add_argument(
        "--fetch",
        action="append",
        default=[],
        metavar="NAME",
        help="a tensor to compute; may be repeated (default: the graph's outputs)",
    )


def read_job(args: argparse.Namespace) -> Job:
    graph = load(args.graph)
    return Job(graph, read_fetches(graph, args), read_feeds(graph, args.feed))


def read_fetches(graph: Graph, args: argparse.Namespace) -> list[str]:
    fetches = list(dict.fromkeys(args.fetch)) or list(map(short_name, likely_outputs(graph)))
    if not fetches:
        raise InvalidArgumentError(f"{args.graph} has no outputs: name what to run with --fetch")
    return fetches


def add_made_up_inputs(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--size",
        type=positive,
        default=32,
        metavar="N",
        help="the unknown dimensions of the inputs that are made up, not fed (default: 32)",
    )


@contextmanager
def made_up_inputs(args: argparse.Namespace) -> Iterator[Job]:
    """The job, with a value for each placeholder that it lacks. The user is told which."""
    job = read_job(args)
    needed = needed_inputs(job.graph, job.fetches, job.feeds)
    unfed = [node for node in needed if node.op == "Placeholder"]
    values = {node.name: made_up(node, args.size) for node in unfed}
    if unfed:
        shown = [f"{n.name} ({n.outputs[0].dtype}{list(values[n.name].shape)})" for n in unfed[:20]]
        more = f" and {len(unfed) - 20:,} more" if len(unfed) > 20 else ""
        tell(f"made up {', '.join(shown)}{more}; --feed gives real values")
    try:
        yield job._replace(feeds=job.feeds | values)
    except InvalidArgumentError as error:
        if not unfed or error.node is None:
            raise
        message = (
            f"the graph does not take the made-up inputs, so give real ones with --feed: {error}"
        )
        raise InvalidArgumentError(message) from None


def add_config(parser: argparse.ArgumentParser, *, executor: bool = True) -> None:
    """With `executor=False` the command has its own way of choosing executors."""
    parser.add_argument("--config", metavar="FILE", help="a TOML file of hr.Config's settings")
    parser.set_defaults(executor=None)
    if executor:
        parser.add_argument(
            "--executor",
            metavar="NAME",
            help="single_threaded (the default), threaded or dask; overrides --config",
        )


def read_config(args: argparse.Namespace) -> Config:
    config = Config() if args.config is None else Config.from_file(args.config)
    return config if args.executor is None else replace(config, executor=args.executor)


def add_detail(parser: argparse.ArgumentParser) -> None:
    """Add `--boxes` and `--scope`, which say how much of a graph a picture shows."""
    parser.add_argument(
        "--boxes",
        type=positive,
        default=BOXES,
        metavar="N",
        help=f"open name scopes while the picture stays within N boxes (default: {BOXES})",
    )
    parser.add_argument("--scope", metavar="NAME", help="draw only this name scope or function")


def refuse_overwrite(out: str, args: argparse.Namespace, others: Iterable[str] = ()) -> None:
    """Keep `out` from replacing a file that the command reads."""
    feeds = map(feed_file, getattr(args, "feed", ()))
    inputs = filter(None, [args.graph, getattr(args, "config", None), *feeds, *others])
    if os.path.isfile(out) and any(os.path.exists(p) and os.path.samefile(p, out) for p in inputs):
        raise InvalidArgumentError(f"{out} is also an input: choose another name for the output")
