"""Updates write in place where no one can tell, and only there."""

import time

import numpy as np
import pytest

import headrace as hr
from headrace.kernels.array import common, scatter, update
from tests.support import assert_same, plan_of

LOCAL = ["single_threaded", "threaded"]


@pytest.fixture
def copied(monkeypatch):
    """The bytes of each buffer that an update copies, in a run or as it is folded."""
    sizes = []

    def counting(attrs):
        writable = common.buffer_to_update(attrs)

        def counted(tensor):
            out = writable(tensor)
            if out is not tensor:
                sizes.append(out.nbytes)
            return out

        return counted

    for module in (scatter, update):
        monkeypatch.setattr(module, "buffer_to_update", counting)
    return sizes


def recurrence(x):
    t = np.zeros_like(x)
    for i in range(1, 40):
        t[i] = t[i - 1] * 0.5 + x[i]
    return t


def swaps(x):
    t = x * 2
    for i in range(20):
        t[i], t[-i] = t[-i], t[i]
    return t


def stencil(x):
    t = x * 2
    for _ in range(10):
        t[1:-1] = (t[2:] + t[:-2]) / 2
        t[1:] += t[:-1]
        t[:5] = t[1:6]
    return t


def scatters(x):
    t = (x * 2).reshape(-1, 4).copy() + 1
    for i in range(10):
        t[[i, 0], 1] += t[i, 2]
        np.add.at(t, [i, i], t[0])
        np.multiply.at(t, [i], 2)
    return t


def shared_zeros(x):
    a, b = np.zeros_like(x), np.zeros_like(x)
    for i in range(20):
        a[i], b[i] = b[i - 1] + x[i], a[i - 1] - x[i]
    return a - b


PROGRAMS = {recurrence: 1, swaps: 0, stencil: 0, scatters: 0, shared_zeros: 2}


@pytest.mark.parametrize("executor", LOCAL)
@pytest.mark.parametrize("size", [1000, None])
@pytest.mark.parametrize("program", PROGRAMS)
def test_the_copies_do_not_grow_with_the_assignments(program, size, executor, copied):
    x = np.arange(1000.0)
    function = hr.function(
        program, input_signature=[hr.TensorSpec([size], hr.float64)], config=hr.Config(executor)
    )
    for _ in range(2):
        copied.clear()
        assert_same(function(x), program(x))
        assert sum(copied) <= PROGRAMS[program] * x.nbytes
    assert_same(x, np.arange(1000.0))


def test_without_the_pass_each_assignment_copies(copied):
    hr.function(recurrence, config=hr.Config(optimize=False))(np.arange(1000.0))
    assert copied == [8000] * 39


def test_folding_copies_a_bounded_amount(copied):
    def table(x):
        t = np.zeros_like(x)
        for i in range(100):
            t[i] = i
        return t

    x = np.zeros(2**16)
    assert_same(hr.function(table)(x), table(x))
    assert len(copied) <= 17


def test_a_loops_body_overwrites_its_own_buffers(copied):
    def function(x):
        return hr.while_loop(lambda n, t: n < 3, lambda n, t: (n + 1, swaps(t)), (0, x))[1]

    x = np.arange(100.0)
    assert_same(hr.function(function)(x), function(x))
    assert not copied


def updated(tensor, **attrs):
    return hr.ops.TensorScatterUpdate(tensor, [[0]], np.array([9.0]), **attrs)


@pytest.mark.parametrize("executor", LOCAL)
def test_feeds_constants_and_fetches_are_not_overwritten(executor):
    with hr.Graph().as_default() as graph:
        x = hr.placeholder(hr.float64, [4])
        whole, viewed, fed, constant = x + 1, x + 2, x + 3, hr.constant(np.ones(4))
        new = hr.ops.TensorScatterAdd(constant, [[0]], x[:1] + 1)
        fetches = [
            updated(x),
            updated(whole),
            whole,
            viewed[:2],
            updated(viewed),
            updated(fed),
            new,
        ]
    zeros, ones = np.zeros(4), np.ones(4)
    with hr.Session(graph, hr.Config(executor)) as session:
        for _ in range(2):
            assert [value.tolist() for value in session.run(fetches, {x: zeros, fed: ones})] == [
                [9, 0, 0, 0], [9, 1, 1, 1], [1, 1, 1, 1], [2, 2], [9, 2, 2, 2], [9, 1, 1, 1],
                [2, 1, 1, 1],
            ]  # fmt: skip
    assert (zeros.tolist(), ones.tolist()) == ([0] * 4, [1] * 4)


def test_an_update_waits_for_the_readers_of_a_view():
    with hr.Graph().as_default() as graph:
        x = hr.placeholder(hr.float64, [4])
        t = x + 1
        total = hr.ops.Sum(t[::-1][1:], 0, name="total")
        new = updated(t, name="new")
    steps = plan_of(graph, [new, total], [x]).steps
    names = [step.node.name for step in steps]
    assert names.index("total") in steps[names.index("new")].after


def test_a_slow_reader_on_another_thread_sees_the_old_value(copied):
    def slow(value):
        time.sleep(0.02)
        return value

    def function(x):
        t = x + 1
        old = t[:2] * hr.call(slow, x[0], outputs=hr.TensorSpec([], hr.float64))
        t[0] = 9
        return t, old

    _, old = hr.function(function, config=hr.Config("threaded", threads=2))(np.ones(4))
    assert old.tolist() == [2, 2]


def test_a_file_cannot_grant_itself_a_feed():
    with hr.Graph().as_default() as graph:
        updated(hr.placeholder(hr.float64, [2], name="x"), name="new")
    network = graph.to_networkx()
    network.nodes["new"]["attrs"]["_grant"] = 1
    x = np.zeros(2)
    with hr.Session(network) as session:
        assert session.run("new", {"x": x}).tolist() == [9, 0]
    assert not x.any()


def test_workers_of_a_cluster_give_the_same_results():
    pytest.importorskip("distributed")

    def function(x):
        t = x * 2
        # A random op runs in the client, so one task makes `t` and a later one updates it.
        t[0] = hr.ops.RandomUniform([], hr.float64) * 0 if isinstance(x, hr.Tensor) else 0
        return t, *[program(x) for program in PROGRAMS]

    x = np.arange(100.0)
    traced = hr.function(function, config=hr.Config("dask", threads=1))
    for got, want in zip(traced(x), function(x), strict=True):
        assert_same(got, want)
