"""Run benchmark suites, print their tables, and keep the results in build/perf."""

import argparse
import sys
import time

import rich.box
import rich.table
from rich.console import Console
from rich.text import Text

from .harness.layout import Grid, table_grid, target_grid
from .harness.results import Section
from .harness.runner import RESULTS, SuiteError, run_suite, save_raw, suite_names
from .harness.timing import FORMS


def _arguments() -> argparse.Namespace:
    names = suite_names()
    parser = argparse.ArgumentParser(prog="python -m perf", description=__doc__)
    parser.add_argument("suites", nargs="*", metavar="SUITE", help=f"any of: {', '.join(names)}")
    forms = parser.add_mutually_exclusive_group()
    for form, text in (
        ("quick", "take fewer values, in one process per suite"),
        ("smoke", "run each contender once, check the answers and write nothing"),
    ):
        forms.add_argument(f"--{form}", dest="form", action="store_const", const=form, help=text)
    parser.add_argument(
        "--no-docs", action="store_true", help="has no effect: docs/ is never changed"
    )
    parser.set_defaults(form="full")
    arguments = parser.parse_args()
    if unknown := [name for name in arguments.suites if name not in names]:
        parser.error(f"no suite called {', '.join(unknown)}; the suites are {', '.join(names)}")
    arguments.suites = arguments.suites or names
    return arguments


def _print_grid(console: Console, title: str, grid: Grid, *, figures: bool = False) -> None:
    header, *rows = grid
    table = rich.table.Table(title=title, box=rich.box.SIMPLE_HEAD, title_justify="left")
    for place, name in enumerate(header):
        table.add_column(name, justify="right" if figures and place else "left", overflow="fold")
    for row in rows:
        table.add_row(*(Text(cell, "red" if cell.startswith("MISSED") else "") for cell in row))
    if rows:
        console.print(table)


def _print_section(console: Console, section: Section) -> None:
    for table in section.tables.values():
        _print_grid(console, table.title, table_grid(table), figures=True)
    _print_grid(console, "Targets", target_grid(section))


def main() -> int:
    """Return 1 if a suite failed. A missed target is a result, not a failure."""
    arguments = _arguments()
    form = FORMS[arguments.form]
    console = Console(markup=False, highlight=False, width=None if sys.stdout.isatty() else 170)
    failed: list[str] = []
    missed: Grid = []
    for name in arguments.suites:
        console.rule(name)
        start = time.perf_counter()
        try:
            section = run_suite(f"perf.suites.{name}", form)
        except SuiteError as error:
            console.print(f"FAILED: {error}", style="red")
            failed.append(name)
            continue
        if form.name != "smoke":
            _print_section(console, section)
            missed += [[name, *row] for row in target_grid(section) if row[-1].startswith("MISSED")]
            save_raw(section, RESULTS)
        if section.absent:
            console.print(f"Not installed, and so left out: {', '.join(section.absent)}")
        cases = sum(len(table.rows) for table in section.tables.values())
        console.print(f"{name}: {cases} cases in {time.perf_counter() - start:.0f} s")
        for table in section.tables.values():
            for case, row in table.rows.items():
                for contender, cell in row.items():
                    if isinstance(cell, str):
                        console.print(f"  {table.title}, {case}, {contender}: {cell}")
    if len(arguments.suites) > 1:
        header = ["Suite", "Target", "Wanted", "Measured", "Result"]
        _print_grid(console, "All missed targets", [header, *missed])
    if failed:
        console.print(f"Failed suites: {', '.join(failed)}", style="red")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
