"""What every executor must do. A subclass supplies the fixture `settings`, for `hr.Config`."""

import itertools
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import headrace as hr
from tests.executors import user_ops  # noqa: F401 - declares the ops
from tests.graph_files import MODELS
from tests.records import framed
from tests.support import assert_same, strings

errors = hr.errors


class ExecutorSuite:
    @pytest.fixture(params=[True, False], ids=["optimized", "as_written"])
    def open_session(self, settings, request):
        sessions = []

        def opened(graph, **more):
            sessions.append(
                hr.Session(graph, hr.Config(**settings, optimize=request.param, **more))
            )
            return sessions[-1]

        yield opened
        for session in sessions:
            session.close()

    def test_reset_rewinds_sources_and_state_under_old_callables(self, open_session, tmp_path):
        (tmp_path / "rows.csv").write_text("n\n1\n2\n3\n")
        (tmp_path / "records").write_bytes(framed([b"a", b"b", b"c"]))
        with hr.Graph().as_default() as graph:
            x = hr.placeholder(hr.int64, [], "x")
            rows = hr.CsvDataset(tmp_path / "rows.csv", batch_size=1).next()["n"] * x
            records = hr.TFRecordDataset(tmp_path / "records", batch_size=1).next()
            noise = hr.function(lambda: hr.ops.RandomUniform([2], dtype=hr.float32, seed=1))()
        session, fetches = open_session(graph), [rows, records, noise]
        run = session.make_callable(fetches, [x])
        first = list(session.stream(fetches, {x: 10}))
        assert [batch[0].item() for batch in first] == [10, 20, 30]
        session.reset()
        assert_same([run(10), session.run(fetches, {x: 10})], first[:2])
        session.reset()
        mapped = session.map(fetches, [{x: 10}] * 4)
        assert_same(next(mapped), first[0])
        session.reset()
        assert_same(list(mapped), first)

    def test_reset_gives_variables_and_tables_their_saved_values(self, settings):
        with hr.Model(MODELS / "tf2", hr.Config(**settings)) as model:
            add, count = model.signatures["add"], model.signatures["count"]
            for _ in range(2):
                assert [add(x=[1])["after"] for _ in range(2)] == [102, 104]
                assert count(word=["old", "new"])["count"].tolist() == [6, 1]
                model.reset()

    def test_a_diamond_with_nested_fetches(self, open_session):
        with hr.Graph().as_default() as graph:
            x = hr.placeholder(hr.float64, [None, 2], "x")
            left, right = hr.ops.MatMul(x, np.eye(2) * 2), hr.ops.TestScale(x, factor=3)
            total = hr.ops.AddN([left, right, x], name="total")
            done = hr.ops.NoOp()
        value = np.arange(6.0).reshape(3, 2)
        got = open_session(graph).run({"a": [total, (left, done)], "b": "x"}, {x: value})
        assert_same(got, {"a": [value * 6, (value * 2, None)], "b": value})

    def test_several_outputs_strings_and_scalars(self, open_session):
        with hr.Graph().as_default() as graph:
            words = hr.placeholder(hr.string, [None])
            y, idx = hr.ops.Unique(words)
            number = hr.placeholder(hr.int32, [])
            fetches = [y, idx, hr.ops.Mul(number, number), hr.ops.GatherV2(y, 1, 0)]
        got = open_session(graph).run(fetches, {words: ["b", "a\0", "b"], number: 3})
        want = [strings("b", "a\0"), np.int32([0, 1, 0]), np.int32(9), strings("a\0", shape=())]
        assert_same(got, want)

    def test_only_what_is_needed_runs_and_any_tensor_can_be_fed(self, open_session):
        with hr.Graph().as_default() as graph:
            failing = hr.ops.TestFailAt(hr.placeholder(hr.int64, []), 1, "RuntimeError")
            doubled = hr.ops.AddV2(failing, failing)
            hr.ops.TestFailAt(1, 1, "RuntimeError")
        assert_same(open_session(graph).run(doubled, {failing: 1}), np.int64(2))

    def test_reshapes_of_one_result_share_no_memory(self, open_session):
        with hr.Graph().as_default() as graph:
            x = hr.placeholder(hr.float64, [4])
            doubled = hr.ops.AddV2(x, x)
            square = hr.ops.Reshape(doubled, [2, 2])
            fetches = [hr.ops.ExpandDims(square, 0), doubled[1:], square, doubled]
        for array in open_session(graph).run(fetches, {x: np.ones(4)}):
            assert (array == 2).all()
            array[...] = 7

    def test_results_belong_to_the_caller(self, open_session):
        source = np.arange(4.0)
        with hr.Graph().as_default() as graph:
            x = hr.placeholder(hr.float64, [4])
            constant, doubled = hr.constant(source), hr.ops.AddV2(x, x)
            views = [hr.identity(x), hr.ops.Reshape(x, [2, 2]), hr.ops.Reshape(doubled, [4, 1])]
        source[:] = -1
        session, value = open_session(graph), np.ones(4)
        fetches = [x, constant, doubled, doubled, *views]
        first = session.run(fetches, {x: value})
        for number, array in enumerate(first):
            assert not any(np.shares_memory(array, other) for other in [value, *first[:number]])
            array[...] = 7
        assert_same(value, np.ones(4))
        assert value.flags.writeable
        assert_same(session.run([constant, doubled], {x: value}), [np.arange(4.0), value * 2])

    @pytest.mark.parametrize(
        ("raised", "expected"),
        [
            ("RuntimeError", errors.UnknownError),
            ("ValueError", errors.InvalidArgumentError),
            ("MemoryError", errors.ResourceExhaustedError),
            ("SystemExit", errors.UnknownError),
        ],
    )
    def test_a_failure_at_any_step_names_its_node(self, open_session, raised, expected):
        with hr.Graph().as_default() as graph:
            x = hr.placeholder(hr.int64, [])
            ends = [x, x]
            for step in range(4):
                ends[step % 2] = hr.ops.TestFailAt(ends[step % 2], step, raised, name=f"n{step}")
        run = open_session(graph).make_callable(ends, [x])
        for step in range(4):
            with pytest.raises(expected, match=rf"'n{step}' \(TestFailAt\).*on purpose") as caught:
                run(step)
            assert (caught.value.node, caught.value.op) == (f"n{step}", "TestFailAt")
            assert_same(run(9), [np.int64(9)] * 2)

    def test_an_error_in_fused_arithmetic_names_the_users_node(self, open_session):
        with hr.Graph().as_default() as graph:
            x, y = hr.placeholder(hr.float32, [None]), hr.placeholder(hr.float32, [None])
            end = hr.ops.Tanh(hr.ops.Mul(hr.ops.Exp(x), y, name="product"))
        with pytest.raises(errors.InvalidArgumentError, match=r"^node 'product' \(Mul\): .*\(3,\)"):
            open_session(graph).run(end, {x: [1, 2], y: [1, 2, 3]})

    def test_control_inputs_run(self, open_session):
        with hr.Graph().as_default() as graph:
            x = hr.placeholder(hr.int64, [])
            with hr.control_dependencies([hr.ops.TestFailAt(x, 0, "RuntimeError", name="guard")]):
                result = hr.constant(5)
        session = open_session(graph)
        assert session.run(result, {x: 1}) == 5
        with pytest.raises(errors.UnknownError, match="'guard'"):
            session.run(result, {x: 0})

    def test_floating_point_warnings_are_silent(self, open_session):
        with hr.Graph().as_default() as graph:
            x = hr.placeholder(hr.float64, [2])
            fetches = [hr.ops.Log(x), hr.ops.TestScale(hr.ops.Exp(hr.ops.Neg(x)), factor=1e30)]
        with np.errstate(all="raise"):
            got = open_session(graph).run(fetches, {x: [0, -700]})
        assert_same(got[0], np.array([-np.inf, np.nan]))
        assert got[1][1] == np.inf

    def test_state_lasts_for_a_session_across_its_plans(self, open_session):
        with hr.Graph().as_default() as graph:
            count = hr.ops.TestCounter(stop=5)
            doubled = hr.ops.AddV2(count, count)
        session = open_session(graph)
        assert [session.run(count), session.run(doubled)] == [0, 2]
        assert list(session.stream(count)) == [2, 3, 4]
        with pytest.raises(errors.OutOfRangeError):
            session.run(count)
        assert open_session(graph).run(count) == 0

    def test_map_is_lazy_and_in_order(self, open_session):
        with hr.Graph().as_default() as graph:
            x = hr.placeholder(hr.int64, [], "x")
            square = hr.ops.Mul(x, x)
        results = open_session(graph).map({"y": square}, ({x: n} for n in itertools.count()))
        assert list(itertools.islice(results, 12)) == [{"y": n * n} for n in range(12)]

    def test_a_timeout_ends_the_run_and_not_the_session(self, open_session):
        with hr.Graph().as_default() as graph:
            slow = x = hr.placeholder(hr.int64, [])
            for _ in range(2000):
                slow = hr.ops.TestSleep(slow, 0.02)
            quick = hr.ops.Neg(x)
        session = open_session(graph, timeout=self.timeout)
        with pytest.raises(errors.DeadlineExceededError, match="timeout"):
            session.run(slow, {x: 1})
        assert session.run(quick, {x: 1}) == -1

    timeout = 0.5

    def test_twenty_threads_share_a_session(self, open_session):
        with hr.Graph().as_default() as graph:
            x = hr.placeholder(hr.int64, [None])
            ends = [hr.ops.Unique(hr.ops.Mul(x, k))[0] for k in (2, 3, 4)]
        session = open_session(graph)

        def work(n):
            value = np.arange(n, n + 50)
            got = session.run(ends[: 1 + n % 3], {x: np.tile(value, 2)})
            assert_same(got, [value * k for k in (2, 3, 4)][: 1 + n % 3])

        with ThreadPoolExecutor(20) as pool:
            list(pool.map(work, range(60)))

    @pytest.mark.parametrize("name", ['a"); import os #', "<script>", "x\n{y}\\", "é ü"])
    def test_names_are_only_text(self, open_session, name):
        with hr.Graph().as_default() as graph:
            x = hr.placeholder(hr.int64, [], name)
            hr.ops.TestFailAt(x, 0, "RuntimeError", name=name * 2)
        session = open_session(graph)
        assert session.run(name * 2, {name: 4}) == 4
        with pytest.raises(errors.UnknownError) as caught:
            session.run(name * 2, {name: 0})
        assert caught.value.node == name * 2
