"""Finding the suites, and running each in worker processes."""

import contextlib
import os
import pickle
import signal
import subprocess
import sys
import tempfile
from pathlib import Path

import pyperf

from .journal import Journal, Key
from .results import Section
from .timing import Form

ROOT = Path(__file__).resolve().parents[2]
RESULTS = ROOT / "build" / "perf"

# Catches a hang in a suite's set-up, which no contender's limit covers.
_WORKER_LIMIT = 900


class SuiteError(Exception):
    """A suite did not finish."""


def suite_names() -> list[str]:
    return sorted(path.stem for path in (ROOT / "perf" / "suites").glob("[!_]*.py"))


def run_suite(module: str, form: Form) -> Section:
    """Run a suite's module in as many processes as the form asks, and pool their values."""
    overdue: set[Key] = set()
    section, *others = (_run_to_end(module, form, overdue) for _ in range(form.processes))
    for other in others:
        for title, table in other.tables.items():
            section.tables[title].absorb(table)
    return section


def _run_to_end(module: str, form: Form, overdue: set[Key]) -> Section:
    with tempfile.TemporaryDirectory(prefix="headrace-perf-") as folder:
        journal = Journal(Path(folder))
        journal.set_overdue(overdue)
        while (status := _run_worker(module, form, folder)) == -signal.SIGALRM:
            overdue.add(journal.running())
            journal.set_overdue(overdue)
        section = journal.load()
    if status or section is None:
        raise SuiteError(f"{module} ended with status {status}")
    return section


def _run_worker(module: str, form: Form, folder: str) -> int:
    command = [sys.executable, "-m", "perf.harness.worker", module, form.name, folder]
    # Its own process group, so that what it started ends with it.
    with subprocess.Popen(command, cwd=ROOT, stdin=subprocess.DEVNULL, process_group=0) as worker:
        try:
            return worker.wait(_WORKER_LIMIT)
        except subprocess.TimeoutExpired:
            raise SuiteError(f"{module} took more than {_WORKER_LIMIT} s") from None
        finally:
            with contextlib.suppress(ProcessLookupError, PermissionError):
                os.killpg(worker.pid, signal.SIGKILL)


def save_raw(section: Section, folder: Path) -> None:
    """Keep every value in a file that `pyperf stats` and `pyperf compare_to` read.

    The section itself is kept beside it, for `python -m perf.publish`.
    """
    folder.mkdir(parents=True, exist_ok=True)
    (folder / f"{section.name}.pickle").write_bytes(pickle.dumps(section))
    cells = [
        cell
        for table in section.tables.values()
        for row in table.rows.values()
        for cell in row.values()
        if not isinstance(cell, str)
    ]
    if cells:
        pyperf.BenchmarkSuite(cells).dump(str(folder / f"{section.name}.json"), replace=True)
