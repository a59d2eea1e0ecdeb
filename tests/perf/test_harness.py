import contextlib
import dataclasses
import sys
import textwrap
from functools import partial

import numpy as np
import pyperf
import pytest

from perf.harness import peak_memory, timing
from perf.harness.answers import assert_same
from perf.harness.docs import replace_marked, write_page
from perf.harness.layout import quantity, table_grid, target_grid
from perf.harness.results import Ratio, Section, Table, Target
from perf.harness.runner import SuiteError, run_suite, save_raw
from perf.harness.timing import FORMS


def cell(*values):
    return pyperf.Benchmark([pyperf.Run(values, metadata={"name": "x"}, collect_metadata=False)])


@pytest.fixture
def table():
    return Table(
        "Sizes",
        rows={
            "small": {"us": cell(1), "a": cell(2), "b": cell(3)},
            "large": {"us": cell(1, 2, 3), "a": "over 5 s", "b": cell(16)},
        },
        ratios={"up": Ratio(("a", "b"), "us"), "saved": Ratio(("a",), "us", saving=True)},
    )


@pytest.fixture
def suite(tmp_path, monkeypatch):
    def write(body):
        head = '"""Title.\n\nIntro.\n"""\nimport time\ndef measure(bench):\n'
        (tmp_path / "trial.py").write_text(head + textwrap.indent(textwrap.dedent(body), "    "))
        return "trial"

    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    return write


@pytest.mark.parametrize(
    ("target", "value", "status", "missed"),
    [
        (Target("", "up", at_least=2), 2, "met", []),
        (Target("", "up", at_least=3), 2, "MISSED", ["small"]),
        (Target("", "up", at_least=3, cases=("large",)), 8, "met", []),
        (Target("", "up", at_least=3, over="geomean"), 4, "met", []),
        (Target("", "up", at_least=6, over="median"), 5, "MISSED", []),
        (Target("", "up", at_least=1, at_most=7), 8, "MISSED", ["large"]),
        (Target("", "us", at_most=2), 2, "met", []),
        (Target("", "saved", at_least=0.1), 0.5, "MISSED", ["large"]),
        (Target("", "up", at_least=1, cases=()), None, "MISSED", []),
        (Target("", "up", over="geomean"), 4, "reported", []),
    ],
)
def test_verdicts(table, target, value, status, missed):
    verdict = table.judge(target)
    assert verdict.value == pytest.approx(value)
    assert (verdict.status, list(verdict.missed)) == (status, missed)


def test_a_misspelt_column_or_case_is_refused(table):
    table.check_names()
    for target in (Target("t", "upp"), Target("t", "up", cases=("tiny",))):
        with pytest.raises(ValueError, match=r"upp|tiny"):
            dataclasses.replace(table, targets=[target]).check_names()


def test_grids(table):
    assert table_grid(table)[2] == ["large", "2.00 s ±25%", "over 5 s", "16.0 s", "8.00x", "-"]
    table.targets.append(Target("All", "up", at_least=3))
    assert target_grid(Section("s", "", "", {"": table}))[1] == [
        "All",
        "at least 3.00x",
        "2.00x (worst case of 2)",
        "MISSED: small",
    ]
    assert (quantity(1.234e-5, "second"), quantity(1.5e8, "byte")) == ("12.3 µs", "150 MB")


@pytest.mark.parametrize(
    ("ours", "theirs"),
    [
        (np.zeros(3), np.zeros(())),
        ([np.zeros(2)], [np.zeros(2), np.zeros(2)]),
        ({"a": 1}, {"a": 1, "b": 2}),
        (b"a", b"a\0"),
        (np.array([10**9]), np.array([10**9 + 1])),
        (1.0, 1.1),
    ],
)
def test_different_answers_are_caught(ours, theirs):
    with pytest.raises(AssertionError):
        assert_same(ours, theirs, rtol=1e-3)


def test_equal_answers_pass_within_the_tolerance_only():
    ours, theirs = (np.array([1.0, np.nan]), b"a"), [np.float32([1.0001, np.nan]), b"a"]
    assert_same(ours, theirs, rtol=1e-3)
    with pytest.raises(AssertionError):
        assert_same(ours, theirs)


def test_loops_are_calibrated_and_a_slow_contender_stops_early(monkeypatch):
    monkeypatch.setattr(timing, "time_loops", lambda call, loops: call())
    form, calls = FORMS["quick"], {"fast": lambda: 1e-6, "slow": lambda: 1.0}
    first = {"fast": 1.0, "slow": 1.0}  # as if the fast one compiled on its first call
    found = timing.time_calls(calls, first, form, lambda name: contextlib.nullcontext())
    assert found["fast"].loops == pytest.approx(form.value_time / 1e-6, rel=0.2)
    assert found["fast"].values == [1e-6] * form.rounds
    assert (found["slow"].loops, len(found["slow"].values)) == (1, form.least_rounds)


def test_only_the_marked_part_changes():
    page = "# Page\n<!-- a -->\nold\n<!-- end of a -->\n<!-- a_b -->\n<!-- end of a_b -->\nTail\n"
    assert replace_marked(page, "a", r"new \1") == page.replace("old", r"new \1")
    with pytest.raises(ValueError, match="needs both"):
        replace_marked("<!-- a -->\nprose", "a", "new")


def test_a_suite_runs_without_an_absent_peer_and_says_so(suite):
    module = suite("""
        import sys
        from perf.harness import optional
        sys.modules["jax"] = None
        table, contenders = bench.table("T"), {"us": int, "plain": int}
        with optional():
            import jax
            contenders["jax"] = jax
        table.time("case", contenders)
        table.ratio("on all", of=["plain", "jax"], to="us")
        table.ratio("on jax", of="jax", to="us")
        table.target("against jax", "on jax", at_least=1)
    """)
    section = run_suite(module, FORMS["smoke"])
    assert section.absent == ["jax"]
    assert (list(section.tables["T"].ratios), section.tables["T"].targets) == (["on all"], [])
    with pytest.raises(SuiteError):
        run_suite(suite("import no_peer_of_ours"), FORMS["smoke"])


def test_docs_get_tables_and_charts_and_lose_stale_ones(table, tmp_path):
    (tmp_path / "charts").mkdir()
    for name in ("s.gone.svg", "s_other.kept.svg"):
        (tmp_path / "charts" / name).touch()
    tables = {
        kind: dataclasses.replace(table, title=kind, chart=kind) for kind in ("ratio", "values")
    }
    write_page(Section("s", "Title", "Intro.", tables, provenance="By hand."), tmp_path)
    page = (tmp_path / "s.md").read_text("utf-8")
    assert "| small | 1.00 s | 2.00 s | 3.00 s | 2.00x | 50% |" in page
    assert "(charts/s.ratio.svg)" in page and page.endswith("By hand.\n")
    charts = {path.name for path in (tmp_path / "charts").iterdir()}
    assert charts == {"s.ratio.svg", "s.values.svg", "s_other.kept.svg"}


def test_a_hung_peer_is_left_out_and_processes_are_pooled(suite, tmp_path):
    module = suite("""
        bench.table("Before").time("case", {"us": int})
        table = bench.table("Hang", limit=0.5)
        table.once("case", {"us": lambda: None, "peer": lambda: time.sleep(99)})
    """)
    section = run_suite(module, FORMS["full"])
    assert (section.title, section.intro) == ("Title", "Intro.")
    assert section.tables["Hang"].rows["case"]["peer"] == "over 0.5 s"
    save_raw(section, tmp_path)
    raw = pyperf.BenchmarkSuite.load(str(tmp_path / "trial.json"))
    assert raw.get_benchmark("Before / case / us").get_nrun() == 2


def test_contenders_that_disagree_fail_the_suite(suite, capfd):
    module = suite('bench.table("T").time("case", {"us": lambda: 1, "peer": lambda: 2})')
    with pytest.raises(SuiteError):
        run_suite(module, FORMS["smoke"])
    assert "T, case: us and peer give different answers" in capfd.readouterr().err


@pytest.mark.skipif(sys.platform != "linux", reason="needs /proc")
def test_peak_memory_counts_what_was_freed_again():
    assert peak_memory(partial, np.ones, 5_000_000) == pytest.approx(40e6, rel=0.15)
