"""The objects through which a suite measures."""

import gc
import time
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, TypeVar

import pyperf

from .answers import assert_same
from .journal import Journal
from .results import Chart, Over, Ratio, Row, Section, Stat, Table, Target, Unit
from .timing import Call, Contender, Form, Guard, Samples, settled, time_calls, time_single_calls

T = TypeVar("T")
Contenders = Mapping[str, Call | Contender]
Sampler = Callable[[Mapping[str, Call], Mapping[str, float], Guard], dict[str, Samples]]


class Bench:
    """One run of one suite, in one process."""

    def __init__(self, section: Section, form: Form, journal: Journal) -> None:
        self.section, self.form, self.journal = section, form, journal
        self.earlier = journal.load()
        self.overdue = journal.overdue()

    def pick(self, *, full: T, quick: T, smoke: T | None = None) -> T:
        """Choose a size or a count by the form of this run. Smoke defaults to quick."""
        if self.form.name == "smoke" and smoke is not None:
            return smoke
        return full if self.form.name == "full" else quick

    def table(
        self,
        title: str,
        note: str = "",
        *,
        unit: Unit = "second",
        chart: Chart | None = None,
        stats: Sequence[Stat] = (),
        limit: float = 30.0,
        check: bool = True,
        rtol: float = 0.0,
        atol: float = 0.0,
    ) -> "Sheet":
        """Start a table.

        `chart` draws its first ratio, or all its values. `stats` gives each contender a column
        per statistic. `limit` is the seconds that a contender's turn may take. `check=False` is
        for contenders that do different work, such as two sizes.
        """
        if title in self.section.tables:
            raise ValueError(f"two tables are called {title!r}")
        table = self.section.tables[title] = Table(title, note, unit, chart, tuple(stats))
        return Sheet(self, table, limit, (rtol, atol) if check else None)


class Sheet:
    """A table being filled in. Each case's first contender is the one that the rest must equal."""

    def __init__(
        self, bench: Bench, table: Table, limit: float, tolerance: tuple[float, float] | None
    ) -> None:
        self._bench, self._table, self._limit, self._tolerance = bench, table, limit, tolerance

    def time(self, case: str, contenders: Contenders) -> None:
        """Add a row of times per call, from calibrated loops."""
        form = self._bench.form
        self._time(
            case, contenders, lambda calls, first, guard: time_calls(calls, first, form, guard)
        )

    def single_calls(self, case: str, contenders: Contenders, *, count: int) -> None:
        """Add a row in which each of about `count` values is the time of one call."""
        form = self._bench.form
        self._time(
            case, contenders, lambda calls, _, guard: time_single_calls(calls, count, form, guard)
        )

    def once(self, case: str, contenders: Contenders) -> None:
        """Add a row for slow or cold work: one call per process, with no warm-up."""
        self._time(case, contenders, None)

    def record(self, case: str, figures: Mapping[str, Callable[[], float | None]]) -> None:
        """Add a row of figures that the functions measure themselves, in the table's unit."""
        if self._resumed(case):
            return
        found = {}
        for name in self._in_time(case, figures):
            with self._guard(case)(name), settled():
                value = figures[name]()
            if value is not None:
                # pyperf takes only positive values.
                least = 1e-9 if self._table.unit == "second" else 1
                found[name] = Samples([max(value, least)])
        self._add_row(case, figures, found)

    def ratio(
        self,
        label: str,
        of: str | Iterable[str],
        to: str,
        *,
        stat: Stat = "median",
        saving: bool = False,
    ) -> None:
        """Add a column: the least figure among `of`, over that of `to`.

        With peers as `of` and headrace as `to` this is the speed-up on the fastest peer, and
        `saving=True` gives the share of that peer's time which is saved.
        """
        names = (of,) if isinstance(of, str) else tuple(of)
        self._table.ratios[label] = Ratio(names, to, stat, saving)

    def target(
        self,
        text: str,
        column: str,
        *,
        at_least: float | None = None,
        at_most: float | None = None,
        over: Over = "each",
        cases: Iterable[str] | None = None,
    ) -> None:
        """Bound a ratio or a contender's figure, over `cases` or all. No bound: just report it."""
        chosen = None if cases is None else tuple(cases)
        self._table.targets.append(Target(text, column, at_least, at_most, over, chosen))

    def _time(self, case: str, contenders: Contenders, sampler: Sampler | None) -> None:
        if self._resumed(case):
            return
        # Without this a full collection walks every object of every peer, inside someone's loop.
        gc.collect()
        gc.freeze()
        entrants = {name: _entrant(contenders[name]) for name in self._in_time(case, contenders)}
        first = self._first_calls(case, entrants)
        if sampler is None or not self._bench.form.rounds:
            found = {name: Samples([seconds]) for name, seconds in first.items()}
        else:
            calls = {name: entrant.call for name, entrant in entrants.items()}
            found = sampler(calls, first, self._guard(case))
        self._add_row(case, contenders, found)

    def _first_calls(self, case: str, entrants: Mapping[str, Contender]) -> dict[str, float]:
        """Call each contender once, compare the answers, and return the times."""
        seconds: dict[str, float] = {}
        expected: Any = None
        for name, entrant in entrants.items():
            with self._guard(case)(name), settled():
                start = time.perf_counter()
                result = entrant.call()
                seconds[name] = time.perf_counter() - start
            if self._tolerance is None:
                continue
            answer = entrant.answer(result)
            if len(seconds) == 1:
                expected = answer
                continue
            try:
                assert_same(expected, answer, *self._tolerance)
            except AssertionError as error:
                raise AssertionError(
                    f"{self._table.title}, {case}: {next(iter(seconds))} and {name} give "
                    f"different answers: {error}"
                ) from None
        return seconds

    def _guard(self, case: str) -> Guard:
        return lambda name: self._bench.journal.limit((self._table.title, case, name), self._limit)

    def _in_time(self, case: str, names: Iterable[str]) -> list[str]:
        return [n for n in names if (self._table.title, case, n) not in self._bench.overdue]

    def _resumed(self, case: str) -> bool:
        """Take over a row that was finished before a time limit ended the last worker."""
        if case in self._table.rows:
            raise ValueError(f"{self._table.title} has two cases called {case!r}")
        earlier = self._bench.earlier and self._bench.earlier.tables.get(self._table.title)
        if earlier and case in earlier.rows:
            self._table.rows[case] = earlier.rows[case]
        return case in self._table.rows

    def _add_row(self, case: str, names: Iterable[str], found: Mapping[str, Samples]) -> None:
        row: Row = {}
        for name in names:
            key = (self._table.title, case, name)
            if samples := found.get(name):
                about = {"name": " / ".join(key), "unit": self._table.unit, "loops": samples.loops}
                run = pyperf.Run(samples.values, samples.warmups, about, collect_metadata=False)
                row[name] = pyperf.Benchmark([run])
            elif key in self._bench.overdue:
                row[name] = f"over {self._limit:g} s"
            else:
                row[name] = "not measured"
        self._table.rows[case] = row
        self._bench.journal.save(self._bench.section)


def _entrant(contender: Call | Contender) -> Contender:
    return contender if isinstance(contender, Contender) else Contender(contender, lambda x: x)
