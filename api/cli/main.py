"""Finds the commands, runs one, and turns a user's mistake into one message.

A command is a module in this folder whose name does not start with `_`. It has
`add_arguments(parser)` and `run(args)`. The first paragraph of its docstring is its summary, and
the rest ends its `--help`.
"""

from __future__ import annotations

import argparse
import importlib
import sys
import warnings
from collections.abc import Sequence
from pathlib import Path

import headrace
from headrace.cli._process import (
    Terminated,
    flush_or_discard,
    replace_closed_streams,
    signals_as_exceptions,
)
from headrace.cli._terminal import tell, warn
from headrace.cli._user_code import import_code
from headrace.graphs.support.errors import OpError
from headrace.graphs.support.files import file_error

_EXAMPLES = """\
examples:
  headrace show model/ --check
  headrace run model/ --csv rows.csv --keep id --out scores.csv
  headrace run graph.pb --feed x=images.npy --out results.npz
  headrace run graph.pb --feed "ids=[7, 3, 7]" --fetch dedup:1
  headrace run graph.pb --csv rows.csv --out scores.csv
  headrace run pipeline.py:graph --out scores.csv
  headrace draw graph.pb --out graph.svg
  headrace profile graph.pb --timeline timeline.png
  headrace bench graph.pb
  headrace ops Unique
"""


def main(argv: Sequence[str] | None = None) -> int:
    """The status is 0 for success, 1 for a failure, 2 for bad usage and 128 + N after signal N."""
    replace_closed_streams()
    try:
        with signals_as_exceptions(), warnings.catch_warnings():
            warnings.showwarning = lambda message, *_, **__: warn(str(message))
            _run(sys.argv[1:] if argv is None else list(argv))
    except BrokenPipeError:
        # The reader has what it wants, as with `| head`.
        return 141
    except (OpError, OSError, UnicodeError, Warning) as error:
        tell(f"error: {error}")
        return 1
    except MemoryError:
        tell("error: out of memory")
        return 1
    except Terminated as stop:
        tell("terminated")
        return 128 + int(stop.args[0])
    except KeyboardInterrupt:
        tell("interrupted")
        return 130
    finally:
        flush_or_discard(sys.stdout)
        flush_or_discard(sys.stderr)
    return 0


def _run(argv: list[str]) -> None:
    try:
        args = _parser(argv[:1]).parse_args(argv)
        for target in args.imports:
            import_code(target)
        args.command(args)
    except (SystemExit, OSError):
        # argparse exits after it has printed help.
        _flush_results()
        raise
    _flush_results()


def _flush_results() -> None:
    if error := flush_or_discard(sys.stdout):
        raise error if isinstance(error, BrokenPipeError) else file_error("standard output", error)


def _parser(first: list[str]) -> argparse.ArgumentParser:
    layout = argparse.RawDescriptionHelpFormatter
    parser = argparse.ArgumentParser(
        prog="headrace",
        description="Inspect, run and time dataflow graphs and TensorFlow's SavedModels.",
        epilog=_EXAMPLES,
        formatter_class=layout,
        allow_abbrev=False,
    )
    parser.add_argument("--version", action="version", version=f"headrace {headrace.__version__}")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    names = sorted({path.stem for path in Path(__file__).parent.glob("[!_.]*.py")} - {"main"})
    # Only the chosen command is imported, which keeps start-up short.
    for name in [name for name in first if name in names] or names:
        module = importlib.import_module(f"headrace.cli.{name}")
        summary, _, rest = (module.__doc__ or "").partition("\n\n")
        command = commands.add_parser(
            name,
            help=summary.strip(),
            description=summary,
            epilog=rest,
            formatter_class=layout,
            allow_abbrev=False,
        )
        module.add_arguments(command)
        command.add_argument(
            "--import",
            action="append",
            default=[],
            dest="imports",
            metavar="MODULE",
            help="a module or a .py file that declares ops or executors; may be repeated",
        )
        command.set_defaults(command=module.run)
    return parser
