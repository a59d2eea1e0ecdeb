"""Writes the results in build/perf into the docs: `make bench-docs`.

Each suite gets a page. The summaries in the README and docs/performance.md follow from `HEADLINES`.
"""

import pickle
import statistics
import sys
from collections.abc import Sequence
from typing import NamedTuple

from .harness.charts import draw_spreads
from .harness.docs import markdown, replace_marked, write_page
from .harness.results import Section
from .harness.runner import RESULTS, ROOT, suite_names

PAGES = ROOT / "docs" / "benchmarks"
LOSSES = 10


class Headline(NamedTuple):
    """One column of ratios. `tables` are titles in the suite. With none, all tables count."""

    work: str
    peer: str
    suite: str
    column: str
    tables: Sequence[str] = ()
    in_readme: bool = False


TF = "TensorFlow's C callable"
HEADLINES = [
    Headline("Unique of an array, on 1 thread",
             "the fastest of TensorFlow, pandas, Arrow and NumPy",
             "unique", "Speed-up on the fastest peer", in_readme=True),
    Headline("Unique of a column of 1M rows", "its own library: pandas, Arrow or Polars",
             "tables", "Speed-up", ["Unique of a column"], True),
    Headline("A call of a one-node graph, on 1 thread", "the faster of ONNX Runtime and TensorFlow",
             "overhead", "Speed-up", ["One node"], True),
    Headline("Small SavedModels, a few rows", "TensorFlow's fastest way",
             "saved_models", "On the fastest", ["A call"], True),
    Headline("Tabular and text SavedModels, 4,096 rows", "TensorFlow's fastest way",
             "saved_models", "On the fastest", ["Batches of 4,096"], True),
    Headline("Small frozen graphs", TF, "models", "On callable"),
    Headline("Full-size image, text and click models", "ONNX Runtime",
             "full_models", "On ONNX Runtime", in_readme=True),
    Headline("Those full-size models, and a GRU", TF,
             "full_models", "On TensorFlow", in_readme=True),
    Headline("Process start to a model's first result", "TensorFlow",
             "saved_models", "Speed-up", ["From process start to the first result"], True),
    Headline("Whole NumPy programs, traced", "NumPy", "programs", "On NumPy", ["Programs"], True),
    Headline("Single NumPy functions, traced", "NumPy",
             "programs", "On NumPy", ["Single functions"]),
    Headline("A formula of ten ops, 8 to 4M floats", "`jax.jit`", "fusion", "On jax.jit"),
    Headline("Text to vocabulary ids, 1M words", "Polars", "tables", "On Polars"),
    Headline("CSV of 100,000 columns", "the fastest of pandas, pyarrow and Polars",
             "csv", "Speed-up", ["Wide files, stacked"], True),
    Headline("CSV of 10 columns", "the fastest of pandas, pyarrow and Polars",
             "csv", "Speed-up", ["Tall files"], True),
    Headline("Look-ups, segments and strings", TF, "feature_ops", "Speed-up"),
    Headline("Top-k, softmax and convolution", TF, "dense_ops", "Speed-up"),
    Headline("Transposed, 3-D and recurrent layers", TF, "layer_ops", "Speed-up"),
    Headline("Image ops", TF, "image_ops", "Speed-up"),
]  # fmt: skip


def _load(name: str) -> Section:
    path = RESULTS / f"{name}.pickle"
    section: Section | None = pickle.loads(path.read_bytes()) if path.exists() else None
    if section is None or section.absent:
        sys.exit(
            f"{name} has not been measured with all of its peers: run make bench SUITES={name}"
        )
    return section


def _ratios(headline: Headline, section: Section) -> dict[str, float]:
    titles = headline.tables or [
        t for t, v in section.tables.items() if headline.column in v.ratios
    ]
    if not titles or not section.tables.keys() >= set(titles):
        sys.exit(f"the results of {section.name} have no figures for {headline.work!r}")
    return {
        f"{case}, {title.lower()}" if len(titles) > 1 else case: value
        for title in titles
        for case, value in section.tables[title].known(headline.column).items()
    }


def _times(ratio: float) -> str:
    return f"{ratio:.{0 if ratio >= 9.95 else 1 if ratio >= 0.995 else 2}f}x"


def _summary(rows: Sequence[tuple[Headline, dict[str, float]]], folder: str) -> str:
    grid = [["Work", "Against", "Cases", "Mean", "Worst"]]
    for headline, ratios in rows:
        figures = statistics.geometric_mean(ratios.values()), min(ratios.values())
        link = f"[{headline.work}]({folder}/{headline.suite}.md)"
        grid.append([link, headline.peer, str(len(ratios)), *map(_times, figures)])
    return markdown(grid)


def _losses(rows: Sequence[tuple[Headline, dict[str, float]]]) -> str:
    cases = sorted((v, case, line) for line, ratios in rows for case, v in ratios.items() if v < 1)
    grid = [[line.work, case, line.peer, _times(value)] for value, case, line in cases[:LOSSES]]
    return markdown([["Work", "Case", "Against", "Speed"], *grid])


def _rewrite(name: str, **bodies: str) -> None:
    page = (ROOT / name).read_text("utf-8")
    for mark, body in bodies.items():
        page = replace_marked(page, mark, body)
    (ROOT / name).write_text(page, "utf-8")


def main() -> None:
    sections = {name: _load(name) for name in suite_names()}
    rows = [(line, _ratios(line, sections[line.suite])) for line in HEADLINES]
    for section in sections.values():
        write_page(section, PAGES)
    draw_spreads({line.work: r.values() for line, r in rows}, PAGES / "charts" / "summary.svg")
    index = [
        f"- [{section.title}](benchmarks/{name}.md): `{name}`" for name, section in sections.items()
    ]
    _rewrite(
        "docs/performance.md",
        results=_summary(rows, "benchmarks"),
        losses=_losses(rows),
        suites="\n".join(index),
    )
    _rewrite("README.md", results=_summary([r for r in rows if r[0].in_readme], "docs/benchmarks"))


if __name__ == "__main__":
    main()
