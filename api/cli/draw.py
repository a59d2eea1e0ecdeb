"""Draw a model or a graph, or the plan that runs it.

Name scopes are collapsed to fit. A .svg or .png file needs the plot extra; a .dot file does not.

examples:
  headrace draw model/ --signature serving_default --out model.svg
  headrace draw graph.pb --out graph.svg
  headrace draw graph.pb --optimize --out plan.png
  headrace draw graph.pb --scope encoder/attention --out attention.svg
"""

from __future__ import annotations

import argparse

from headrace.cli import _options
from headrace.engine.building.graph import draw
from headrace.engine.drawing.output import GRAPH_FORMATS, format_of
from headrace.engine.running.session import Session
from headrace.executors.config import Config


def add_arguments(parser: argparse.ArgumentParser) -> None:
    _options.add_graph(parser)
    parser.add_argument("--out", required=True, metavar="FILE", help="a .svg, .png or .dot file")
    parser.add_argument(
        "--optimize",
        action="store_true",
        help="draw the optimised plan, with what was folded and fused",
    )
    parser.add_argument(
        "--fetch",
        action="append",
        default=[],
        metavar="NAME",
        help="draw only what this output or tensor needs; may be repeated",
    )
    _options.add_detail(parser)


def run(args: argparse.Namespace) -> None:
    format_of(args.out, GRAPH_FORMATS)
    _options.refuse_overwrite(args.out, args)
    graph = _options.read_graph(args)
    if not (args.optimize or args.fetch or args.signature is not None):
        draw(graph, args.out, boxes=args.boxes, scope=args.scope)
        return
    job = _options.read_fetches(graph, args)
    feeds = list(job.missing().values())
    with Session(graph, Config(optimize=args.optimize)) as session:
        session.draw(job.fetches, feeds, args.out, boxes=args.boxes, scope=args.scope)
