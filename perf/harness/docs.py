"""Rewriting a suite's marked section of docs/performance.md."""

import os
import platform
import re
from pathlib import Path

import pyperf

from .layout import Grid, table_grid, target_grid
from .results import Section
from .timing import Form


def replace_section(page: str, name: str, body: str) -> str:
    """Put `body` between a suite's marks, which are added at the end if the page has none."""
    start, end = f"<!-- suite {name} -->", f"<!-- end of suite {name} -->"
    block = f"{start}\n{body}\n{end}"
    if start not in page and end not in page:
        return f"{page.rstrip()}\n\n{block}\n"
    before, _, rest = page.partition(start)
    if end not in rest:
        raise ValueError(f"the page needs both {start} and {end}, in that order")
    return before + block + rest.partition(end)[2]


def _markdown(grid: Grid, align: str) -> str:
    header, *rows = ([cell.replace("|", r"\|") for cell in row] for row in grid)
    rule = ["---"] + [align] * (len(header) - 1)
    return "\n".join(f"| {' | '.join(row)} |" for row in (header, rule, *rows))


def _provenance(section: Section, form: Form) -> str:
    machine = pyperf.Run([1.0]).get_metadata()
    flag = "" if form.name == "full" else f"--{form.name} "
    return (
        f"Measured by `python -m perf {flag}{section.name}` (the {form.name} form) on "
        f"{machine.get('cpu_model_name', platform.machine())}, {os.cpu_count()} cores, "
        f"{platform.system()}, with "
        f"{', '.join([f'Python {platform.python_version()}', *section.packages])}."
    )


def write_section(section: Section, form: Form, docs: Path) -> None:
    """Rewrite this suite's tables and charts, and no one else's."""
    from .charts import draw  # matplotlib is slow to import

    parts = [f"## {section.title}", section.intro]
    if len(targets := target_grid(section)) > 1:
        parts.append(_markdown(targets, "---"))
    stale = set((docs / "charts").glob(f"{section.name}.*.svg"))
    for table in section.tables.values():
        parts += [f"### {table.title}", table.note]
        if table.chart:
            slug = re.sub(r"[^a-z0-9]+", "-", table.title.lower()).strip("-")
            chart = f"charts/{section.name}.{slug}.svg"
            draw(table, docs / chart)
            stale.discard(docs / chart)
            parts.append(f"![Chart: {table.title}]({chart})")
        parts.append(_markdown(table_grid(table), "---:"))
    parts.append(_provenance(section, form))
    page = docs / "performance.md"
    body = "\n\n".join(part for part in parts if part)
    page.write_text(replace_section(page.read_text("utf-8"), section.name, body), "utf-8")
    for path in stale:
        path.unlink()
