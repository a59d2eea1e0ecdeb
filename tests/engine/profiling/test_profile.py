"""Profiles. Time comes from a clock that only the `Spend` op moves."""

import itertools
import json
import sys
import threading
import xml.etree.ElementTree as ET
from collections import Counter

import numpy as np
import pytest

import headrace as hr
from headrace.engine.profiling import timing
from headrace.executors.dask.executor import DaskExecutor
from headrace.executors.planner import bind_plan
from headrace.executors.single_threaded import straight_line
from tests.pictures import AWKWARD, PNG, UNPRINTABLE, Drawn, chain, model
from tests.support import assert_same

STATE = {}
ONES = {"x": np.ones(5, np.float32)}


@hr.op("Spend(x: float32) -> y: float32", attrs={"ms": hr.IntAttr()})
def spend(attrs, env):
    def kernel(x):
        STATE["now"] += attrs["ms"] / 1000 * next(STATE["slowdowns"])
        return x

    return kernel


@hr.op("Meet(x: float32) -> y: float32")
def meet(attrs, env):
    return lambda x: x + 0 * STATE["barrier"].wait(30)


@pytest.fixture
def clock(monkeypatch):
    STATE.update(now=0.0, slowdowns=itertools.repeat(1))
    monkeypatch.setattr(timing, "perf_counter", lambda: STATE["now"])


def spending(**costs):
    graph = chain([])
    with graph.as_default():
        x = graph.tensor("x")
        for name, ms in costs.items():
            x = hr.ops.Spend(x, ms=ms, name=name)
    return hr.Session(graph)


class StepByStep:
    def prepare(self, plan):
        def run(*feeds):
            values = plan.start(feeds)
            for step in plan.steps:
                step.run(values)
            return plan.finish(values)

        return run

    def close(self):
        pass


@pytest.mark.parametrize("executor", ["single_threaded", "threaded", StepByStep()])
def test_steps_have_the_users_names_and_their_bytes(executor):
    graph, feeds = model()
    with hr.Session(graph, hr.Config(executor)) as session:
        profile = session.profile({"y": ["out"]}, feeds)
        assert_same(profile.results, session.run({"y": ["out"]}, feeds))
    dense, fused = sorted(profile.by_node, key=lambda step: step.start)
    assert (*dense[:3], dense.bytes) == ("layer/dense", "BatchMatMul", ("layer/dense",), 120)
    assert fused[:3] == ("layer/tanh", "Mul + Tanh", ("layer/half", "layer/tanh"))
    assert 0 < dense.start < dense.start + dense.seconds < fused.start < profile.seconds
    assert {(op.op, op.steps, op.bytes) for op in profile.by_op} == {
        ("BatchMatMul", 1, 120),
        ("(fused)", 1, 120),
    }


def test_bytes_of_several_outputs_of_none_and_of_strings():
    graph = hr.Graph()
    with graph.as_default():
        ids = hr.placeholder(hr.int64, [None], name="ids")
        hr.ops.Unique(ids, name="dedup")
        hr.ops.StringLower(hr.placeholder(hr.string, [], name="text"), name="lower")
        hr.ops.NoOp(name="nothing")
    session = hr.Session(graph, hr.Config(optimize=False))
    profile = session.profile(["dedup", "lower", "nothing"], {ids: [7, 3, 7], "text": "A" * 99})
    assert {s.name: s.bytes for s in profile.by_node} == {"dedup": 28, "lower": 8, "nothing": 0}


def test_the_tables_the_trace_and_the_colours(clock, tmp_path):
    profile = spending(a=10, b=60, c=30).profile("c", ONES, runs=2)
    assert profile.table(1).splitlines() == [
        "100 ms on single_threaded, with 100 ms in 3 steps (fastest of 2 runs)",
        "",
        "   time  share  output  node      op",
        "60.0 ms  60.0%    20 B  b         Spend",
        "40.0 ms  40.0%    40 B  (2 more)",
        "",
        "  time   share  output  steps  op",
        "100 ms  100.0%    60 B      3  Spend",
    ]
    profile.save_trace(tmp_path / "trace.json")
    events = json.loads((tmp_path / "trace.json").read_text())["traceEvents"]
    spans = [(e["name"], e["ts"], e["dur"]) for e in events if e["ph"] == "X"]
    assert spans == [("a", 0, 10_000), ("b", 10_000, 60_000), ("c", 70_000, 30_000)]
    drawn = Drawn(profile.draw())
    assert drawn.boxes["b"].endswith("60.0 ms · 60%")
    # Less green is more red.
    assert sorted(drawn.fills, key=lambda name: drawn.fills[name][3:5]) == ["b", "c", "a", "x"]


def test_the_slowest_scope_opens_first(clock):
    costs = {f"{scope}/{scope}{n}": ms for scope, ms in (("a", 1), ("b", 2)) for n in range(4)}
    drawn = Drawn(spending(**costs).profile("b/b3", ONES).draw(boxes=6))
    assert drawn.boxes.keys() == {"x", "a/", "b0", "b1", "b2", "b3"}
    assert drawn.boxes["a/"].endswith("4.00 ms · 33%")
    part = Drawn(spending(**costs).profile("b/b3", ONES).draw(scope="a"))
    assert part.boxes["a0"].endswith("1.00 ms · 8%")


def test_the_fastest_run_is_reported_and_slow_graphs_get_few_runs(clock):
    STATE["slowdowns"] = itertools.chain([9, 3, 1], itertools.repeat(2))
    profile = spending(a=1).profile("a", ONES)
    assert (profile.runs, profile.by_node[0].seconds) == (21, pytest.approx(0.001))
    assert spending(a=5_000).profile("a", ONES).runs == 3


def test_a_loops_time_includes_its_body(clock):
    graph = chain([])
    with graph.as_default():
        _, y = hr.while_loop(
            lambda i, x: hr.ops.Less(i, 4),
            lambda i, x: (hr.ops.AddV2(i, 1), hr.ops.Spend(x, ms=2)),
            (hr.constant(0), graph.tensor("x")),
        )
    slowest = hr.Session(graph).profile(y, ONES).by_node[0]
    assert (slowest.op, slowest.seconds) == ("StatelessWhile", pytest.approx(0.008))


def test_each_thread_has_a_lane(tmp_path):
    STATE["barrier"] = threading.Barrier(2)
    graph = chain([])
    with graph.as_default():
        both = [hr.ops.Meet(graph.tensor("x")) for _ in range(2)]
    with hr.Session(graph, hr.Config("threaded", threads=2)) as session:
        profile = session.profile(both, ONES, runs=1)
    assert sorted(step.thread for step in profile.by_node) == [0, 1]
    assert "thread 1" in profile.timeline()._repr_svg_()
    profile.save_trace(tmp_path / "trace.json")
    events = json.loads((tmp_path / "trace.json").read_text())["traceEvents"]
    assert Counter(event["tid"] for event in events if "tid" in event) == {1: 2, 2: 2}


@pytest.fixture
def rows(tmp_path):
    (tmp_path / "rows.csv").write_text("n\n" + "".join(f"{n}\n" for n in range(9)))
    return hr.CsvDataset(tmp_path / "rows.csv", batch_size=1)


@pytest.mark.parametrize("in_function", [False, True])
def test_no_row_is_lost(rows, in_function):
    graph = hr.Graph()
    with graph.as_default():
        n = (hr.function(lambda: rows.next()) if in_function else rows.next)()["n"]
    with hr.Session(graph) as session:
        session.draw(n)
        first, profile, last = session.run(n), session.profile(n), session.run(n)
        assert [first[0], profile.results[0], last[0]] == [0, 1, 2]
        assert "one run, with no warm-up" in str(profile)
        assert session.profile(n, runs=3).results[0] == 5


def test_an_assert_does_not_prevent_a_warm_up():
    graph = hr.Graph()
    with graph.as_default():
        flag = hr.placeholder(hr.bool, [], name="flag")
        check = hr.ops.Assert(flag, [flag], name="check")
    session = hr.Session(graph)
    assert session.profile(check, {flag: True}).runs >= 3
    with pytest.raises(hr.errors.InvalidArgumentError, match="node 'check'"):
        session.profile(check, {flag: False})


def test_other_runs_read_no_clock(monkeypatch):
    graph, feeds = model()
    session = hr.Session(graph)
    results = session.profile("out", feeds).results
    monkeypatch.setattr(timing, "perf_counter", None)
    assert_same(session.run("out", feeds), results)


def test_executors_that_run_kernels_elsewhere_are_refused():
    class Rebinding(StepByStep):
        def prepare(self, plan):
            return straight_line(bind_plan(plan.source, plan.config, plan.resources))

    graph, feeds = model()
    with pytest.raises(hr.errors.UnimplementedError, match=r"ran once.*in this process"):
        hr.Session(graph, hr.Config(Rebinding())).profile("out", feeds)


def test_dask_is_refused_before_anything_is_prepared():
    graph, feeds = model()
    # With no cluster behind it, any use of this executor would fail in another way.
    session = hr.Session(graph, hr.Config(object.__new__(DaskExecutor)))
    with pytest.raises(hr.errors.UnimplementedError, match=r"^the Dask executor does not"):
        session.profile("out", feeds)


def test_bad_arguments(tmp_path):
    graph, feeds = model()
    session = hr.Session(graph)
    profile = session.profile("out", feeds)
    for call, message in [
        (lambda: session.profile("out", feeds, runs=0), "runs must be"),
        (lambda: session.profile("out"), "must be fed for 'x'"),
        (lambda: session.profile("out", {"x": [1.0]}), "cannot feed 'x:0'"),
        (lambda: profile.table(-1), "top must be"),
        (lambda: profile.timeline(tmp_path / "a.dot"), r"\.svg or \.png"),
        (lambda: profile.save_trace(tmp_path / "a.svg"), r"\.json"),
    ]:
        with pytest.raises(hr.errors.InvalidArgumentError, match=message):
            call()
    session.close()
    for method in (session.profile, session.draw):
        with pytest.raises(hr.errors.FailedPreconditionError, match="closed"):
            method("out", feeds)


def test_a_run_with_no_steps(tmp_path):
    profile = hr.Session(chain([])).profile("x", ONES)
    assert "0 steps" in str(profile)
    assert Drawn(profile.draw()).boxes.keys() == {"x"}
    profile.timeline(tmp_path / "empty.png")
    assert (tmp_path / "empty.png").read_bytes().startswith(PNG)


def test_names_stay_text(tmp_path):
    names = [*AWKWARD, *UNPRINTABLE, "long" * 10_000]
    had_pyplot = "matplotlib.pyplot" in sys.modules
    profile = hr.Session(chain(names)).profile(names[-1], ONES)
    lines = profile.table(None).split("\n")
    assert all(line.isprintable() and len(line) < 120 for line in lines)
    assert all(any(name in line for line in lines) for name in [*AWKWARD, *UNPRINTABLE.values()])
    # One of the names is a faulty formula, which matplotlib would refuse to parse.
    svg = profile.timeline(tmp_path / "names.png")._repr_svg_()
    assert not [element for element in ET.fromstring(svg).iter() if "script" in element.tag]
    assert ("matplotlib.pyplot" in sys.modules) == had_pyplot
    profile.save_trace(tmp_path / "trace.json")
    events = json.loads((tmp_path / "trace.json").read_text())["traceEvents"]
    assert [event["name"] for event in events if event["ph"] == "X"] == names
