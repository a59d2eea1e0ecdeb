"""A suite's results as a page of the docs."""

import re
from pathlib import Path

from .charts import draw
from .layout import Grid, table_grid
from .results import Section


def replace_marked(page: str, name: str, body: str) -> str:
    """Put `body` between the marks of that name."""
    start, end = f"<!-- {name} -->", f"<!-- end of {name} -->"
    before, _, rest = page.partition(start)
    if end not in rest:
        raise ValueError(f"the page needs both {start} and {end}, in that order")
    return f"{before}{start}\n{body}\n{end}{rest.partition(end)[2]}"


def markdown(grid: Grid, align: str = "---") -> str:
    header, *rows = ([cell.replace("|", r"\|") for cell in row] for row in grid)
    rule = ["---"] + [align] * (len(header) - 1)
    return "\n".join(f"| {' | '.join(row)} |" for row in (header, rule, *rows))


def write_page(section: Section, folder: Path) -> None:
    """Rewrite this suite's page and charts, and no one else's."""
    parts = ["<!-- Written by `make bench-docs`. -->", f"# {section.title}", section.intro]
    parts.append("[Performance](../performance.md#method) has the method.")
    stale = set((folder / "charts").glob(f"{section.name}.*.svg"))
    for table in section.tables.values():
        parts += [f"## {table.title}", table.note]
        if table.chart:
            slug = re.sub(r"[^a-z0-9]+", "-", table.title.lower()).strip("-")
            chart = f"charts/{section.name}.{slug}.svg"
            draw(table, folder / chart)
            stale.discard(folder / chart)
            parts.append(f"![Chart: {table.title}]({chart})")
        parts.append(markdown(table_grid(table), "---:"))
    text = "\n\n".join(part for part in [*parts, section.provenance] if part)
    folder.mkdir(parents=True, exist_ok=True)
    (folder / f"{section.name}.md").write_text(f"{text}\n", "utf-8")
    for path in stale:
        path.unlink()
