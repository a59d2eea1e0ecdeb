"""Show where a run's time goes, by node and by op.

The run is the fastest of several, or the only one if the graph has state. Inputs that are not fed
are made up.

examples:
  headrace profile model/ --signature serving_default
  headrace profile graph.pb --size 256
  headrace profile graph.pb --feed x=images.npy --draw time.svg
  headrace profile graph.pb --executor threaded --timeline lanes.png --trace trace.json
"""

from __future__ import annotations

import argparse
import os
from dataclasses import replace

from headrace.cli import _options
from headrace.engine.drawing.output import GRAPH_FORMATS, IMAGE_FORMATS, format_of
from headrace.engine.profiling.profile import TOP
from headrace.engine.running.session import Session
from headrace.graphs.support.errors import InvalidArgumentError


def add_arguments(parser: argparse.ArgumentParser) -> None:
    _options.add_job(parser)
    _options.add_made_up_inputs(parser)
    _options.add_config(parser)
    add = parser.add_argument
    add("--no-optimize", action="store_true", help="time every node as it is written")
    add("--runs", type=_options.positive, metavar="N", help="report the fastest of N runs")
    add(
        "--top",
        type=_options.positive,
        default=TOP,
        metavar="N",
        help=f"the rows of each table (default: {TOP})",
    )
    add("--timeline", metavar="FILE", help="draw a lane for each thread, to a .svg or .png file")
    add("--trace", metavar="FILE", help="write a Chrome trace for Perfetto, to a .json file")
    add("--draw", metavar="FILE", help="draw the plan coloured by time, to a .svg, .png or .dot")
    _options.add_detail(parser)


def run(args: argparse.Namespace) -> None:
    _check_outputs(args)
    config = _options.read_config(args)
    if args.no_optimize:
        config = replace(config, optimize=False)
    with _options.made_up_inputs(args) as job, Session(job.graph, config) as session:
        profile = session.profile(job.fetches, job.feeds, runs=args.runs)
    print(profile.table(args.top))
    if args.trace is not None:
        profile.save_trace(args.trace)
    if args.draw is not None:
        profile.draw(args.draw, boxes=args.boxes, scope=args.scope)
    if args.timeline is not None:
        profile.timeline(args.timeline)


def _check_outputs(args: argparse.Namespace) -> None:
    """Check the output files' names before any run, so that a bad one costs no work."""
    wanted = [(args.timeline, IMAGE_FORMATS), (args.trace, ("json",)), (args.draw, GRAPH_FORMATS)]
    seen = set()
    for path, formats in wanted:
        if path is not None:
            format_of(path, formats)
            _options.refuse_overwrite(path, args)
            if os.path.realpath(path) in seen:
                raise InvalidArgumentError(f"{path} is named for two outputs")
            seen.add(os.path.realpath(path))
