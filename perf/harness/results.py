"""Tables of figures, the ratios between their columns, and the targets on those ratios."""

import statistics
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal, TypeAlias

import pyperf

Unit = Literal["second", "byte", "integer"]
Stat = Literal["median", "iqr", "p99"]
Over = Literal["each", "geomean", "median"]
Chart = Literal["ratio", "values"]

# A contender's figures for one case, or the reason why it has none.
Cell: TypeAlias = pyperf.Benchmark | str
Row = dict[str, Cell]

STATS: dict[Stat, Callable[[pyperf.Benchmark], float]] = {
    "median": lambda cell: cell.median(),
    "iqr": lambda cell: cell.percentile(75) - cell.percentile(25),
    "p99": lambda cell: cell.percentile(99),
}


def figure(row: Row, contender: str, stat: Stat = "median") -> float | None:
    """One statistic of a contender, or None if it was not measured."""
    cell = row.get(contender)
    return STATS[stat](cell) if isinstance(cell, pyperf.Benchmark) else None


@dataclass(frozen=True)
class Ratio:
    """The least figure among `of`, divided by that of `to`. A saving is one minus its inverse."""

    of: tuple[str, ...]
    to: str
    stat: Stat = "median"
    saving: bool = False

    def value(self, row: Row) -> float | None:
        tops = [top for name in self.of if (top := figure(row, name, self.stat)) is not None]
        bottom = figure(row, self.to, self.stat)
        if not tops or not bottom:
            return None
        return 1 - bottom / min(tops) if self.saving else min(tops) / bottom


@dataclass(frozen=True)
class Target:
    """Bounds on a column, over some cases (None: all). With no bound it is only reported."""

    text: str
    column: str
    at_least: float | None = None
    at_most: float | None = None
    over: Over = "each"
    cases: tuple[str, ...] | None = None

    def accepts(self, value: float) -> bool:
        return (self.at_least is None or value >= self.at_least) and (
            self.at_most is None or value <= self.at_most
        )


@dataclass(frozen=True)
class Verdict:
    """How a target came out. `value` is the worst case's, where each case must meet it."""

    value: float | None
    status: Literal["met", "MISSED", "reported"]
    missed: Sequence[str] = ()


@dataclass
class Table:
    """Cases down, contenders across."""

    title: str
    note: str = ""
    unit: Unit = "second"
    chart: Chart | None = None
    stats: tuple[Stat, ...] = ()
    rows: dict[str, Row] = field(default_factory=dict)
    ratios: dict[str, Ratio] = field(default_factory=dict)
    targets: list[Target] = field(default_factory=list)

    @property
    def contenders(self) -> list[str]:
        return list(dict.fromkeys(name for row in self.rows.values() for name in row))

    def value(self, case: str, column: str) -> float | None:
        """A case's ratio, or its median if the column is a contender."""
        row = self.rows[case]
        return self.ratios[column].value(row) if column in self.ratios else figure(row, column)

    def judge(self, target: Target) -> Verdict:
        """Hold the figures against a target. A case with no figure misses it."""
        cases = list(self.rows) if target.cases is None else target.cases
        values = {case: self.value(case, target.column) for case in cases}
        known = [value for value in values.values() if value is not None]
        missed = [
            case
            for case, value in values.items()
            if value is None or (target.over == "each" and not target.accepts(value))
        ]
        value = _summarize(known, target) if known else None
        if target.at_least is None and target.at_most is None:
            return Verdict(value, "reported")
        met = value is not None and target.accepts(value) and not missed
        return Verdict(value, "met" if met else "MISSED", missed)

    def known(self, column: str) -> dict[str, float]:
        """The column's figure for each case that has one."""
        return {
            case: value for case in self.rows if (value := self.value(case, column)) is not None
        }

    def drop_unmeasured(self) -> None:
        """Take absent peers out of the ratios, and drop the ratios and targets that need them."""
        self.ratios = {
            label: replace(ratio, of=of)
            for label, ratio in self.ratios.items()
            if (of := tuple(name for name in ratio.of if name in self.contenders))
        }
        self.targets = [t for t in self.targets if t.column in [*self.ratios, *self.contenders]]

    def check_names(self) -> None:
        """Refuse a ratio or target that names no column or case, as a typing slip would."""
        for label, ratio in self.ratios.items():
            if unknown := {*ratio.of, ratio.to} - {*self.contenders}:
                raise ValueError(f"ratio {label!r} names unknown contenders: {sorted(unknown)}")
        for target in self.targets:
            unknown = {target.column} - {*self.ratios, *self.contenders}
            if unknown := unknown | ({*(target.cases or ())} - {*self.rows}):
                raise ValueError(f"target {target.text!r} names unknown {sorted(unknown)}")

    def absorb(self, other: "Table") -> None:
        """Add the runs that another process made of the same table."""
        for case, row in other.rows.items():
            for name, cell in row.items():
                mine = self.rows[case][name]
                if isinstance(cell, str):
                    self.rows[case][name] = cell
                elif not isinstance(mine, str):
                    mine.add_runs(cell)


def _summarize(values: list[float], target: Target) -> float:
    if target.over == "geomean":
        return statistics.geometric_mean(values)
    if target.over == "median":
        return statistics.median(values)
    too_high = target.at_most is not None and max(values) > target.at_most
    only_capped = target.at_most is not None and target.at_least is None
    return max(values) if too_high or only_capped else min(values)


@dataclass
class Section:
    """All that one suite found."""

    name: str
    title: str
    intro: str
    tables: dict[str, Table] = field(default_factory=dict)
    absent: list[str] = field(default_factory=list)
    provenance: str = ""
