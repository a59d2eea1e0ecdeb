"""The Dask executor, on one real cluster of two worker processes."""

import gc
import importlib
import itertools
import os
import pickle
import runpy
import signal
import sys
import threading
import tracemalloc
from functools import partial

import numpy as np
import psutil
import pytest
from distributed import Client, SchedulerPlugin

import headrace as hr
from headrace import errors, ops
from headrace.cli.main import main
from headrace.executors.dask.executor import BATCHES_PER_THREAD, DaskExecutor
from headrace.executors.dask.local_cluster import local_cluster
from headrace.graphs.ops import registry
from tests.conformance import run_graphs, run_models
from tests.executors.dask.dask_ops import QuotaError, notes, until
from tests.executors.suite import ExecutorSuite
from tests.graph_files import MODELS
from tests.shared import ROOT
from tests.support import assert_same, strings


@pytest.fixture(scope="module")
def client():
    """It is the current client, so that sessions use it."""
    with local_cluster(2) as cluster, Client(cluster) as client:
        yield client


@pytest.fixture
def scheduler(client):
    client.wait_for_workers(2)
    return client.cluster.scheduler


@pytest.fixture
def compiled(scheduler):
    """Gives a session, the fetches `build(x)`, and their callable."""
    sessions = []

    def compiled(build, dtype=hr.int64, shape=(), **settings):
        with hr.Graph().as_default() as graph:
            fetches = build(hr.placeholder(dtype, shape, "x"))
        sessions.append(hr.Session(graph, hr.Config(executor="dask", **settings)))
        return sessions[-1], fetches, sessions[-1].make_callable(fetches, "x")

    yield compiled
    for session in sessions:
        session.close()


@pytest.fixture
def keys(scheduler):
    """The key of each task that the scheduler is given."""
    seen = []

    class Watcher(SchedulerPlugin):
        def update_graph(self, scheduler, *, keys, **details):
            seen.extend(keys)

    scheduler.add_plugin(Watcher(), name="watcher")
    yield seen
    scheduler.remove_plugin("watcher")


def assert_idle(client):
    """The scheduler holds no key, and no worker still runs a task."""
    until(lambda: not client.cluster.scheduler.tasks)
    until(lambda: not any(client.run(lambda dask_worker: len(dask_worker.state.tasks)).values()))


def plans(client):
    """The names of the plans that the scheduler or a worker holds."""
    held = client.run(lambda dask_worker: list(dask_worker.plugins)).values()
    names = itertools.chain(list(client.cluster.scheduler.worker_plugins), *held)
    return {name for name in names if name.startswith("headrace")}


def endless(x, folder):
    """Far longer than `until` waits, in short steps."""
    x = ops.TestNote(x, folder=str(folder))
    for _ in range(600):
        x = ops.TestSleep(x, 0.2)
    return x


def batches(values):
    return ({"x": value} for value in values)


class TestDask(ExecutorSuite):
    timeout = 1.5

    @pytest.fixture
    def settings(self, client):
        return {"executor": "dask"}


def test_branches_run_in_parallel_on_different_workers(compiled, tmp_path):
    def build(x):
        start = ops.TestScale(x)
        return [start, ops.AddN([ops.TestMeet(start, folder=str(tmp_path)) for _ in range(2)])]

    *_, run = compiled(build, hr.float64)
    assert_same(run(1), [np.float64(2), np.float64(4)])
    assert len(set(notes(tmp_path, "met")) - {os.getpid()}) == 2


def test_branches_measured_as_light_become_one_task(compiled, keys):
    *_, run = compiled(
        lambda x: ops.AddV2(ops.Sin(x), ops.Cos(x)), hr.float64, None, optimize=False
    )
    counts = []
    for _ in range(8):
        keys.clear()
        assert run(0) == 1
        counts.append(len(keys))
    assert (counts[0], min(counts)) == (3, 1)


def test_a_plan_travels_and_is_bound_once_for_each_worker(compiled, scheduler, tmp_path):
    def build(x):
        row = ops.GatherV2(np.arange(500_000), ops.TestNote(x, folder=str(tmp_path)), 0)
        return [row, ops.TestSleep(x, 0.0)]

    session, fetches, run = compiled(build)
    sizes = []

    class Watcher(SchedulerPlugin):
        def update_graph(self, scheduler, *, tasks, **details):
            sizes.extend(len(pickle.dumps(scheduler.tasks[key].run_spec)) for key in tasks)

    scheduler.add_plugin(Watcher(), name="sizes")
    try:
        assert [run(n)[0] for n in range(3)] == [0, 1, 2]
        assert [row for row, _ in session.map(fetches, batches(range(12)))] == list(range(12))
    finally:
        scheduler.remove_plugin("sizes")
    assert len(sizes) >= 15
    assert max(sizes) < 10_000
    built = notes(tmp_path, "built")
    assert len(built) == len(set(built)) == 3


def test_plans_leave_the_cluster_with_their_session_or_client(client, compiled):
    until(lambda: not plans(client))
    for settings in ({}, {"scheduler": client.scheduler.address}):
        session, _, run = compiled(ops.Neg, **settings)
        assert len(plans(client)) == 1
        session.close()
        until(lambda: not plans(client))
    assert client.status == "running"

    executor = DaskExecutor()
    negate = hr.function(lambda x: ops.Neg(x), config=hr.Config(executor))
    assert negate(np.int64(1)) == -1
    del negate
    gc.collect()
    until(lambda: not plans(client))

    # To the scheduler, this is a client whose process was killed.
    with Client(client.scheduler.address, set_as_default=False) as other, other.as_current():
        *_, run = compiled(ops.Neg)
    until(lambda: not plans(client))
    with pytest.raises(errors.UnavailableError, match="lost or closed"):
        run(1)


def test_no_key_is_reused_so_no_result_is_stale(compiled, keys):
    *_, run = compiled(ops.Neg)
    values = [*range(15), *[7] * 5]
    assert [run(n) for n in values] == [-n for n in values]
    assert len(set(keys)) == len(values)


def test_strings_whose_tokens_collide_stay_apart(compiled):
    session, y, _ = compiled(ops.StringLength, hr.string, [2])
    got = session.map(y, batches([strings("a-b", "c"), strings("a", "b-c")]))
    assert [lengths.tolist() for lengths in got] == [[3, 1], [1, 3]]


def test_a_string_that_equals_a_key_is_only_text(client, scheduler):
    held = client.submit(int, 5, key="held")
    assert held.result() == 5
    with hr.Graph().as_default() as graph:
        ops.StringJoin([hr.placeholder(hr.string, [], "x"), "held"], name="held")
    with hr.Session(graph, hr.Config(executor="dask")) as session:
        assert session.run("held", {"x": "held"}) == b"heldheld"
    held.release()


def test_inputs_reach_kernels_aligned_and_read_only(compiled):
    unaligned = np.zeros(8 * 1000 + 1, np.uint8)[1:].view(np.float64)
    *_, run = compiled(lambda x: [ops.TestIsAligned(x), ops.Exp(x)], hr.float64, None)
    aligned, ones = run(unaligned)
    assert aligned
    assert ones.flags.aligned and ones.flags.writeable and ones.flags.owndata
    *_, run = compiled(ops.TestOverwrite, hr.float64, None)
    with pytest.raises(errors.InvalidArgumentError, match="read-only"):
        run(np.ones(3))


def test_a_large_feed_gives_no_warning(compiled, recwarn):
    *_, run = compiled(lambda x: ops.Sum(x, 0), shape=[None])
    assert run(np.ones(2_000_000, np.int64)) == 2_000_000
    assert not [warning for warning in recwarn if "large graph" in str(warning.message)]


def test_an_error_keeps_its_class_node_and_cause(compiled):
    *_, run = compiled(partial(ops.TestRaise, name="culprit"))
    with pytest.raises(QuotaError, match=r"^node 'culprit' \(TestRaise\): over quota"):
        run(0)
    with pytest.raises(errors.UnknownError, match=r"'culprit'.*KeyError") as caught:
        run(1)
    assert type(caught.value.__cause__) is KeyError
    assert "dask_ops.py" in caught.value.__cause__.__notes__[0]
    with pytest.raises(errors.UnknownError, match=r"'culprit'.*RuntimeError.*lock"):
        run(2)


def test_system_exit_kills_no_worker(client, compiled):
    *_, run = compiled(lambda x: ops.TestFailAt(x, 0, "SystemExit"))
    before = client.run(os.getpid)
    with pytest.raises(errors.UnknownError, match="SystemExit"):
        run(0)
    assert client.run(os.getpid) == before


def test_an_error_stops_the_other_branch_and_leaves_no_key(client, compiled, tmp_path):
    *_, run = compiled(lambda x: [endless(x, tmp_path), ops.TestFailAt(x, 0, "ValueError")])
    with pytest.raises(errors.InvalidArgumentError, match="on purpose") as caught:
        run(0)
    assert_idle(client)
    # The traceback, which holds the run's futures, was alive all along.
    assert caught.value.__traceback__


@pytest.mark.parametrize("how", ["run", "map"])
def test_ctrl_c_cancels_the_tasks(client, compiled, tmp_path, how, request):
    # A shell starts its background jobs with Ctrl-C ignored.
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    request.addfinalizer(partial(signal.signal, signal.SIGINT, before))
    session, y, run = compiled(lambda x: endless(x, tmp_path))

    def interrupt():
        until(lambda: notes(tmp_path, "ran"))
        signal.pthread_kill(threading.main_thread().ident, signal.SIGINT)

    threading.Thread(target=interrupt).start()
    with pytest.raises(KeyboardInterrupt) as caught:
        run(0) if how == "run" else next(session.map(y, batches(itertools.count())))
    assert_idle(client)
    assert caught.value.__traceback__


def test_closing_a_session_stops_its_running_task(client, compiled, tmp_path):
    session, _, run = compiled(lambda x: endless(x, tmp_path))

    def close():
        until(lambda: notes(tmp_path, "ran"))
        session.close()

    threading.Thread(target=close).start()
    with pytest.raises(errors.UnavailableError, match="dropped this session's plan"):
        run(0)
    assert_idle(client)


def test_workers_keep_no_record_of_finished_or_cancelled_tasks(client, compiled, tmp_path):
    def remembered(dask_worker):
        return sum(len(getattr(p, "_released", ())) for p in dask_worker.plugins.values())

    *_, run = compiled(lambda x: [endless(x, tmp_path), ops.TestFailAt(x, 0, "ValueError")])
    with pytest.raises(errors.InvalidArgumentError):
        run(0)
    session, y, _ = compiled(ops.Neg)
    assert list(session.map(y, batches(range(9)))) == list(range(0, -9, -1))
    assert_idle(client)
    assert set(client.run(remembered).values()) == {0}


def test_a_timeout_is_for_each_batch_and_cancels_the_rest(client, compiled, tmp_path):
    def build(x):
        return hr.cond(ops.Less(x, 14), lambda: ops.TestSleep(x, 0.3), lambda: endless(x, tmp_path))

    session, y, _ = compiled(build, timeout=2)
    results = session.map(y, batches(itertools.count()))
    assert list(itertools.islice(results, 14)) == list(range(14))
    with pytest.raises(errors.DeadlineExceededError, match="timeout of 2 s"):
        next(results)
    assert_idle(client)


def test_map_uses_every_worker_and_reads_a_bounded_way_ahead(client, compiled, tmp_path):
    session, y, _ = compiled(partial(ops.TestMeet, folder=str(tmp_path)))
    source = itertools.count()
    results = session.map(y, batches(source))
    assert list(itertools.islice(results, 30)) == list(range(30))
    assert next(source) <= 30 + 2 * BATCHES_PER_THREAD
    del results
    assert_idle(client)


def test_neither_client_nor_scheduler_keeps_the_batches_that_are_done(client, compiled):
    session, y, run = compiled(ops.Neg, shape=[None])
    run([1])
    tracemalloc.start()
    try:
        results = session.map(y, batches(np.full(15_000, n) for n in range(60)))
        assert sum(result.nbytes for result in results) == 7_200_000
        assert_idle(client)
        gc.collect()
        assert tracemalloc.get_traced_memory()[0] < 3_000_000
    finally:
        tracemalloc.stop()


def test_map_takes_an_iterator_that_reuses_its_array(compiled):
    def refilled(buffer):
        for n in range(12):
            buffer[:] = n
            yield buffer

    session, y, _ = compiled(lambda x: [ops.Max(x, 0), x], shape=[None])
    got = session.map(y, batches(refilled(np.empty(50_000, np.int64))))
    assert [(top, x[0]) for top, x in got] == [(n, n) for n in range(12)]


@pytest.mark.parametrize(
    ("bad", "error", "text"),
    [
        (lambda: -1, errors.UnknownError, "on purpose"),
        (lambda: "text", errors.InvalidArgumentError, "cannot feed"),
        (lambda: 1 // 0, ZeroDivisionError, "zero"),
    ],
    ids=["kernel", "feed", "iterator"],
)
def test_an_error_in_map_comes_after_the_results_before_it(client, compiled, bad, error, text):
    session, y, _ = compiled(lambda x: ops.TestFailAt(x, -1, "RuntimeError"))
    results = session.map(y, batches(bad() if n == 4 else n for n in range(20)))
    assert list(itertools.islice(results, 4)) == [0, 1, 2, 3]
    with pytest.raises(error, match=text):
        next(results)
    assert_idle(client)


def test_map_stops_when_its_session_closes(compiled):
    session, y, _ = compiled(ops.Neg)
    results = session.map(y, batches(itertools.count()))
    assert next(results) == 0
    session.close()
    with pytest.raises(errors.FailedPreconditionError, match="closed"):
        next(results)


def test_a_killed_worker_loses_no_row_and_repeats_no_random_number(compiled, tmp_path):
    (tmp_path / "rows.csv").write_text("id\n" + "".join(f"{n}\n" for n in range(10)))

    def build(x):
        ids = hr.CsvDataset(tmp_path / "rows.csv", batch_size=2).next()["id"]
        noise = ops.RandomUniform([3], hr.float64, seed=7)
        fifth = ops.Equal(ops.Min(ids, 0), 4)
        survivor = ops.TestDieOnce(noise, fifth, folder=str(tmp_path))
        return [ops.AddV2(ids, x), ops.Mul(survivor, np.arange(3.0))]

    session, fetches, _ = compiled(build)
    # A map that is left early must not have read further.
    got = [next(session.map(fetches, batches(itertools.repeat(0))))]
    got += session.stream(fetches, {"x": 0})
    assert len(notes(tmp_path, "died")) == 1
    with hr.Session(session.graph) as local:
        assert_same(got, list(local.stream(fetches, {"x": 0})))
    assert np.concatenate([ids for ids, _ in got]).tolist() == list(range(10))


def test_map_outlives_a_worker_and_its_successor_gets_the_plan(client, compiled, tmp_path):
    def build(x):
        x = ops.TestDieOnce(x, ops.Equal(x, 5), folder=str(tmp_path))
        return ops.GatherV2(np.arange(100) * 3, ops.TestNote(x, folder=str(tmp_path)), 0)

    session, y, _ = compiled(build)
    assert list(session.map(y, batches(range(20)))) == list(range(0, 60, 3))
    assert len(notes(tmp_path, "died")) == 1
    until(lambda: len(set(notes(tmp_path, "built"))) == 4)


def test_a_task_that_keeps_killing_workers_is_given_up(compiled, scheduler, tmp_path, monkeypatch):
    monkeypatch.setattr(scheduler, "allowed_failures", 0)
    *_, run = compiled(lambda x: ops.TestDieOnce(x, True, folder=str(tmp_path)))
    with pytest.raises(errors.UnavailableError, match="1 Dask worker died"):
        run(1)
    assert run(2) == 2


@pytest.fixture
def declare():
    """Runs code as a notebook's cell, and then forgets its ops."""
    before = set(registry._OPS)
    yield lambda code, **names: exec(code, {"__name__": "__main__", "hr": hr, **names})
    for name in set(registry._OPS) - before:
        del registry._OPS[name]


CELL = """
@hr.op("TestCell(x: int64) -> y: int64")
def cell(attrs, env):
    return lambda x: x + step
"""


def test_each_plan_has_its_own_notebook_op_also_inside_bodies(compiled, declare):
    def build(x):
        def body(n):
            return [hr.cond(ops.Less(n, 10), lambda: ops.TestCell(n), lambda: n)]

        return [ops.TestCell(x), *hr.while_loop(lambda n: ops.Less(n, 10), body, [x])]

    runs = []
    for step in (3, 7):
        declare(CELL, step=step)
        runs.append(compiled(build)[2])
    assert [run(0) for run in runs] == [[3, 12], [7, 14]]


def test_an_op_that_cannot_travel_is_explained(compiled, declare, tmp_path, monkeypatch):
    declare(CELL, step=threading.Lock())
    with pytest.raises(errors.FailedPreconditionError, match=r"TestCell: cannot be pickled.*lock"):
        compiled(ops.TestCell)

    (tmp_path / "only_here.py").write_text("import headrace as hr" + CELL.replace("Cell", "Here"))
    monkeypatch.syspath_prepend(tmp_path)
    importlib.import_module("only_here")
    with pytest.raises(errors.FailedPreconditionError, match=r"'only_here'.*importable"):
        compiled(ops.TestHere)[2](1)
    del sys.modules["only_here"]


def test_a_kernel_may_run_a_dask_graph_itself(compiled):
    session, y, _ = compiled(ops.TestNested)
    assert list(session.map(y, batches(range(4)))) == [0, -1, -2, -3]


def test_a_worker_with_another_version_is_refused(client, compiled):
    session, *_ = compiled(ops.Neg)
    set_version = partial(client.run, lambda v: setattr(__import__("headrace"), "__version__", v))
    message = rf"worker tcp://127.0.0.1:\d+ has headrace 0.0.0, but the client has {hr.__version__}"
    set_version("0.0.0")
    try:
        with pytest.raises(errors.FailedPreconditionError, match=message):
            compiled(ops.Neg)
        # As for a worker that joins after the session has opened.
        with pytest.raises(errors.FailedPreconditionError, match=message):
            session.run(["Neg", "x"], {"x": 1})
    finally:
        set_version(hr.__version__)


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_the_child_of_a_fork_gets_an_error_and_not_a_hang(compiled):
    session, _, run = compiled(ops.Neg)
    if (child := os.fork()) == 0:
        try:
            signal.alarm(60)
            run(1)
        except errors.FailedPreconditionError:
            session.close()
            os._exit(0)
        finally:
            os._exit(1)
    assert os.waitpid(child, 0)[1] == 0
    assert run(1) == -1


def test_nothing_listens_beyond_loopback(client, scheduler):
    processes = map(psutil.Process, [os.getpid(), *client.run(os.getpid).values()])
    sockets = [s.laddr for p in processes for s in p.net_connections() if s.status == "LISTEN"]
    assert {address.ip for address in sockets} == {"127.0.0.1"}
    assert 8787 not in {address.port for address in sockets}


def test_the_command_scores_several_files(scheduler, keys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with hr.Graph().as_default() as graph:
        ops.Neg(hr.placeholder(hr.int64, [None], "n"), name="score")
    hr.save(graph, "graph.pb")
    for name, start in (("a.csv", 1), ("b.csv", 11)):
        (tmp_path / name).write_text("n\n" + "".join(f"{n}\n" for n in range(start, start + 10)))
    command = "run graph.pb --csv a.csv b.csv --batch-size 3 --executor dask --out out.csv"
    assert main(command.split()) == 0
    assert (tmp_path / "out.csv").read_text().split() == ["score", *map(str, range(-1, -21, -1))]
    assert len(keys) == 7


def test_the_example_counts_distinct_ids(scheduler, declare, tmp_path, monkeypatch, capsys):
    shards = np.random.default_rng(0).integers(-50, 400, (9, 100)) * 2**40
    shards[:, :5] = 7
    paths = [tmp_path / f"shard{n}.csv" for n in range(len(shards) + 1)]
    for path, ids in zip(paths, [*shards, []], strict=True):
        path.write_text("when,user\n" + "".join(f"today,{n}\n" for n in ids))
    script = str(ROOT / "examples" / "distinct_ids.py")
    options = ["--column", "user", "--top", "1", "--scheduler", scheduler.address]
    monkeypatch.setattr(sys, "argv", [script, *options, *map(str, paths)])
    example = runpy.run_path(script, run_name="__main__")
    distinct, counts = np.unique(shards, return_counts=True)
    assert capsys.readouterr().out == f"{len(distinct)} distinct ids in 900 rows\n7: 45\n"
    got = example["merged"](hr.unique_with_counts(ids)[::2] for ids in shards)
    assert dict(zip(*got, strict=True)) == dict(zip(distinct, counts, strict=True))

    monkeypatch.setattr(sys, "argv", [script, *options, str(tmp_path / "gone.csv")])
    with pytest.raises(SystemExit, match=r"gone\.csv"):
        runpy.run_path(script, run_name="__main__")


def test_tensorflows_graphs(scheduler):
    for path in run_graphs.find_cases():
        run_graphs.run_case(path, executor="dask")


def test_tensorflows_models(scheduler):
    for folder in run_models.find_cases():
        run_models.run_case(folder, executor="dask")


def test_a_model_maps_batches_and_keeps_its_state_in_the_client(scheduler):
    with hr.Model(MODELS / "tf2", hr.Config(executor="dask")) as model:
        batches = ({"word": ["ant"] * n, "weight": [1] * n} for n in range(1, 4))
        assert [out["score"].tolist() for out in model.map(batches)] == [
            [[12]] * n for n in range(1, 4)
        ]
        assert [model.signatures["add"](x=[1])["after"] for _ in range(2)] == [102, 104]
