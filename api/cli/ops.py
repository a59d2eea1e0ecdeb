"""List the ops, or describe one.

examples:
  headrace ops
  headrace ops Unique
"""

from __future__ import annotations

import argparse
import json

from headrace.cli._terminal import print_rows
from headrace.graphs.formats.node_link.values import value_to_json
from headrace.graphs.ops.attr_specs import REQUIRED
from headrace.graphs.ops.registry import OpDef, all_ops, find_op


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("name", nargs="?", metavar="NAME", help="an op, such as Unique")


def run(args: argparse.Namespace) -> None:
    if args.name is None:
        print_rows([(op.name, " ".join(op.doc.split("\n\n")[0].split())) for op in all_ops()])
    else:
        _describe(find_op(args.name))


def _describe(op: OpDef) -> None:
    inputs, outputs = (", ".join(map(str, args)) for args in (op.inputs, op.outputs))
    print(f"{op.name}({inputs})" + (f" -> {outputs}" if outputs else ""))
    print(f"\n{op.doc}")
    if op.effect:
        print(f"\nIt is stateful. Its effect: {str(op.effect.name).lower()}.")
    rows = []
    for name, spec in op.attrs.items():
        about = spec.describe()
        if spec.default is not REQUIRED:
            about += f"; default {json.dumps(value_to_json(spec.default, {}, declared=True))}"
        rows.append((name, about))
    if rows:
        print("\nAttrs:")
        print_rows(rows, indent="  ")
