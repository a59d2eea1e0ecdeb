"""Tables and verdicts as grids of text, for the terminal and for the docs alike."""

from .results import STATS, Cell, Section, Stat, Table, Target, Unit

Grid = list[list[str]]  # the first row is the header

_SCALES: dict[Unit, list[tuple[float, str]]] = {
    "second": [(1, " s"), (1e-3, " ms"), (1e-6, " µs"), (1e-9, " ns")],
    "byte": [(1e9, " GB"), (1e6, " MB"), (1e3, " kB"), (1, " B")],
    "integer": [(1, "")],
}
_STAT_NAMES: dict[Stat, str] = {"median": "median", "iqr": "IQR", "p99": "99th percentile"}
_OVER_NAMES = {"each": "worst case", "geomean": "geometric mean", "median": "median"}


def _number(value: float) -> str:
    return f"{value:,.0f}" if value >= 99.95 else f"{value:#.3g}"


def quantity(value: float, unit: Unit) -> str:
    """A figure to three digits, such as `12.3 µs`."""
    scales = _SCALES[unit]
    size, suffix = next((scale for scale in scales if value >= scale[0]), scales[-1])
    whole = unit != "second" and size == 1
    return (f"{value:,.0f}" if whole else _number(value / size)) + suffix


def column_text(table: Table, column: str, value: float | None) -> str:
    if value is None:
        return "-"
    if column not in table.ratios:
        return quantity(value, table.unit)
    return f"{value:.0%}" if table.ratios[column].saving else f"{_number(value)}x"


def _cell_text(cell: Cell, stat: Stat | None, unit: Unit) -> str:
    if isinstance(cell, str):
        return cell
    text = quantity(STATS[stat or "median"](cell), unit)
    if stat or cell.get_nvalue() < 2:
        return text
    return f"{text} ±{STATS['iqr'](cell) / 2 / cell.median():.0%}"


def table_grid(table: Table) -> Grid:
    stats: tuple[Stat | None, ...] = table.stats or (None,)
    columns = [(name, stat) for name in table.contenders for stat in stats]
    names = [f"{name}, {_STAT_NAMES[stat]}" if stat else name for name, stat in columns]
    return [["Case", *names, *table.ratios]] + [
        [
            case,
            *(_cell_text(row.get(name, "-"), stat, table.unit) for name, stat in columns),
            *(column_text(table, label, table.value(case, label)) for label in table.ratios),
        ]
        for case, row in table.rows.items()
    ]


def _target_row(table: Table, target: Target) -> list[str]:
    verdict = table.judge(target)
    bounds = [
        f"{words} {column_text(table, target.column, bound)}"
        for words, bound in (("at least", target.at_least), ("at most", target.at_most))
        if bound is not None
    ]
    measured = column_text(table, target.column, verdict.value)
    status: str = verdict.status
    if (count := len(table.rows if target.cases is None else target.cases)) > 1:
        measured += f" ({_OVER_NAMES[target.over]} of {count})"
        if verdict.missed:
            more = f" and {len(verdict.missed) - 3} more" if len(verdict.missed) > 3 else ""
            status += f": {'; '.join(verdict.missed[:3])}{more}"
    return [target.text, ", ".join(bounds) or "-", measured, status]


def target_grid(section: Section) -> Grid:
    return [["Target", "Wanted", "Measured", "Result"]] + [
        _target_row(table, target) for table in section.tables.values() for target in table.targets
    ]
