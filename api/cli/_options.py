"""The options that several commands share. Each `add_` has a function that reads its options."""

from __future__ import annotations

import argparse
import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from headrace.cli._feeds import feed_file, feed_options, made_up, read_feeds
from headrace.cli._inputs_outputs import short_name
from headrace.cli._job import Job
from headrace.cli._terminal import tell
from headrace.cli._user_code import CodeName, load_graph
from headrace.engine.building.graph import Graph
from headrace.engine.drawing.pictures import BOXES
from headrace.engine.io.graph_files import load
from headrace.engine.running.model import default_key, unknown_signature
from headrace.executors.config import Config
from headrace.graphs.formats.saved_model.folder import find_model_file
from headrace.graphs.ir.prune import placeholder, reach
from headrace.graphs.ir.unsupported import refuse_unsupported
from headrace.graphs.support.errors import InvalidArgumentError, OpError


def positive(text: str) -> int:
    """The type of an option that counts something."""
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"expected a whole number above 0, got {text!r}")
    return int(text)


def add_graph(parser: argparse.ArgumentParser) -> None:
    """Add the argument GRAPH, a path or a name in code, and the options for a model's parts."""
    parser.add_argument(
        "graph",
        metavar="GRAPH",
        help="a SavedModel folder, a graph file, or FILE.py:NAME or MODULE:NAME for one in code",
    )
    parser.add_argument(
        "--signature",
        metavar="KEY",
        help="one of a model's signatures (to run, the default is serving_default or the only one)",
    )
    parser.add_argument(
        "--tags",
        action="extend",
        type=lambda text: [tag for tag in map(str.strip, text.split(",")) if tag],
        metavar="A,B",
        help="which of a SavedModel's graphs to load; may be repeated",
    )


def read_graph(args: argparse.Namespace) -> Graph:
    if code := CodeName.parse(args.graph):
        if args.tags is not None:
            raise InvalidArgumentError(f"{args.graph}: only a SavedModel has tags")
        graph = load_graph(code)
    elif args.graph.endswith(".py"):
        raise InvalidArgumentError(f"to run the code, name its graph, as in {args.graph}:graph")
    else:
        graph = load(args.graph, tags=args.tags)
    if args.signature is not None and args.signature not in graph.signature_defs:
        if not graph.signature_defs:
            raise InvalidArgumentError(f"{args.graph} has no signatures, so leave out --signature")
        raise unknown_signature(args.signature, graph.signature_defs)
    return graph


def add_job(parser: argparse.ArgumentParser) -> None:
    add_graph(parser)
    parser.add_argument(
        "--feed",
        action="append",
        default=[],
        metavar="NAME=VALUE",
        help="an input's or tensor's value: a .npy or .json file, or JSON itself; may be repeated",
    )
    parser.add_argument(
        "--fetch",
        action="append",
        default=[],
        metavar="NAME",
        help="an output or a tensor to compute; may be repeated (default: all the outputs)",
    )


def read_job(args: argparse.Namespace) -> Job:
    """The job, with its feeds. Ops that cannot run are refused before any value is read."""
    job = read_fetches(read_graph(args), args)
    options = feed_options(job, args.feed)
    fed = {*options, *(tensor.ref for tensor in job.inputs.values())}
    refuse_unsupported(reach(job.graph.flow, map(job.graph.locate, job.fetches), fed).nodes)
    return replace(job, feeds=read_feeds(job, options))


def read_fetches(graph: Graph, args: argparse.Namespace) -> Job:
    """The job of `--signature` and `--fetch`, with no feeds."""
    key = args.signature
    if key is None and graph.signature_defs:
        try:
            key = default_key(graph.signature_defs)
        except InvalidArgumentError as error:
            raise InvalidArgumentError(f"{error.message} with --signature") from None
    job = Job.of(graph, key)
    if args.fetch:
        job = replace(job, outputs={name: job.find_fetch(name) for name in args.fetch})
    if not job.outputs:
        subject = args.graph if key is None else f"signature {key!r}"
        raise InvalidArgumentError(f"{subject} has no outputs: name what to run with --fetch")
    return job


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
    """The job, with a value for each input that it lacks. The user is told which."""
    job = read_job(args)
    unfed = [placeholder(name, tensor.output) for name, tensor in job.missing().items()]
    values = {node.name: made_up(node, args.size) for node in unfed}
    feeds = {short_name(job.inputs[name].ref): value for name, value in values.items()}
    if unfed:
        shown = [f"{n.name} ({n.outputs[0].dtype}{list(values[n.name].shape)})" for n in unfed[:20]]
        more = f" and {len(unfed) - 20:,} more" if len(unfed) > 20 else ""
        tell(f"made up {', '.join(shown)}{more}; --feed gives real values")
    try:
        yield replace(job, feeds=job.feeds | feeds)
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
    if not os.path.isfile(out):
        return
    feeds = map(feed_file, getattr(args, "feed", ()))
    graph = code.module if (code := CodeName.parse(args.graph)) else args.graph
    named = filter(None, [graph, *args.imports, getattr(args, "config", None), *feeds, *others])
    if any(
        os.path.exists(p) and os.path.samefile(p, out) for p in [*named, *_model_files(args.graph)]
    ):
        raise InvalidArgumentError(f"{out} is also an input: choose another name for the output")


def _model_files(path: str) -> list[Path]:
    """Those that loading a SavedModel reads: its graph, its checkpoint and its assets."""
    try:
        file = find_model_file(Path(path))
    except (OpError, OSError):
        # Loading reports it.
        return []
    if file is None:
        return []
    return [file, *(file.parent / "variables").rglob("*"), *(file.parent / "assets").rglob("*")]
