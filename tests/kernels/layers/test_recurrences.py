"""Loops that the recurrence pass takes, against the same graphs unoptimised."""

import threading

import cloudpickle
import numpy as np
import pytest

import headrace as hr
from headrace import ops
from headrace.executors.planner import bind_plan
from headrace.executors.single_threaded import straight_line
from headrace.kernels.layers import recurrences
from tests.functions import define
from tests.support import assert_same, plan_of

DEPTH, UNITS = 5, 6
ZERO, ONE = np.int32(0), np.int32(1)


def ints(*values):
    return np.array(values, np.int32)


def random(*shape, dtype=np.float32):
    return np.random.default_rng(shape).uniform(-0.7, 0.7, shape).astype(dtype)


def columns(x, start, stop):
    return ops.StridedSlice(x, [0, start], [0, stop], [1, 1], begin_mask=1, end_mask=1)


def lstm(x, h, c, w, u, b, **_):
    i, f, g, o = ops.Split(ONE, ops.BiasAdd(ops.MatMul(x, w) + ops.MatMul(h, u), b), 4)
    c = ops.Sigmoid(f) * c + ops.Sigmoid(i) * ops.Tanh(g)
    return ops.Sigmoid(o) * ops.Tanh(c), c


def gru(x, h, c, w, u, b, **_):
    xz, xr, xh, _ = ops.SplitV(ops.MatMul(x, w) + b, ints(6, 6, 6, -1), np.int32(-1), 4)
    inner = ops.BiasAdd(ops.MatMul(h, u), b)
    z, r = ops.Sigmoid(xz + columns(inner, 0, 6)), ops.Sigmoid(xr + columns(inner, 6, -12))
    return z * h + (1 - z) * ops.Tanh(xh + r * columns(inner, -6, 99)), c + z


def gru_that_resets_first(x, h, c, w, u, b, **_):
    xz, xr, xh, _ = ops.Split(ONE, ops.MatMul(x, w), 4)
    hz, hr_, _ = ops.SplitV(ops.MatMul(h, columns(u, 0, 12)), ints(6, 6, -1), ONE, 3)
    z, r = ops.Sigmoid(xz + hz), ops.Sigmoid(xr + hr_)
    return z * h + (1 - z) * ops.Tanh(xh + ops.MatMul(r * h, columns(u, 12, 18))), h


def product_of_concat(x, h, c, w, u, b, **_):
    joined = ops.ConcatV2([h, x, c], 1)
    gates = ops.Sigmoid(ops.MatMul(joined, ops.ConcatV2([u, w, u], 0)) + b)
    return columns(gates, 3, 9) * h, columns(joined, 2, 8)


def masked(x, h, c, keep, **rest):
    new_h, new_c = lstm(x, h, c, **rest)
    wide = ops.Tile(keep, ints(1, UNITS))
    return ops.Select(wide, new_h, h), ops.SelectV2(ops.Tile(keep, ints(1, 1)), new_c, c)


def with_lengths(x, h, c, t, lengths, **rest):
    new_h, new_c = lstm(x, h, c, **rest)
    live = ops.Less(t, lengths)
    return ops.Select(live, new_h, ops.ZerosLike(h)), ops.SelectV2(live[:, None], new_c, c)


def swapping(x, h, c, **_):
    return c, h


def without_state(x, h, c, w, t, **_):
    y = ops.Relu(columns(ops.MatMul(x * x, w), 0, 6)) * ops.Cast(t, x.dtype)
    return y, ops.OnesLike(c)


def with_columns(x, h, c, u, lengths, **_):
    scale = ops.ExpandDims(ops.Cast(lengths, x.dtype), 1) * columns(x, 2, 3)
    tiled = ops.MatMul(ops.Tile(scale, ints(1, UNITS)), columns(u, 0, 6), transpose_b=True)
    return ops.Tanh(tiled + h * columns(c, 0, 1)), ops.Tile(columns(h, 1, 2), ints(1, UNITS))


def with_many_operands(x, h, c, **_):
    for k in range(70):
        h = h * 0.5 + random(UNITS, dtype=x.dtype.dtype) * (k / 70)
    return h, c * h


CELLS = [
    lstm,
    gru,
    gru_that_resets_first,
    product_of_concat,
    masked,
    with_lengths,
    swapping,
    without_state,
    with_columns,
    with_many_operands,
]


class Scan:
    """A loop as Keras writes it, with the weights among its variables."""

    def __init__(self, cell, dtype=hr.float32, last_only=False, stated=(-1, DEPTH), batch=None):
        def body(count, t, out, h, c, limit, xs, mask, lengths, w, u, b):
            x = ops.TensorListGetItem(xs, t, np.array(stated, np.int32), dtype)
            keep = ops.TensorListGetItem(mask, t, ints(-1, 1), hr.bool)
            h, c = cell(x=x, h=h, c=c, w=w, u=u, b=b, t=t, keep=keep, lengths=lengths)
            out = ops.TensorListSetItem(out, ZERO if last_only else t, h)
            return count + 1, 1 + t, out, h, c, ops.Identity(limit), xs, mask, lengths, w, u, b

        def cond(count, t, out, h, c, limit, *_):
            return ops.LogicalAnd(ops.Less(count, 1000), ops.Less(t, limit))

        self.dtype, self.graph = dtype.dtype, hr.Graph()
        with self.graph.as_default():
            x, state = (
                hr.placeholder(dtype, shape) for shape in ([batch, None, DEPTH], [batch, UNITS])
            )
            mask = hr.placeholder(hr.bool, [None, batch, 1])
            lengths = hr.placeholder(hr.int32, [batch])
            start, limit, room = (hr.placeholder(hr.int32, []) for _ in range(3))
            shapes = (DEPTH, 4 * UNITS), (UNITS, 4 * UNITS), (4 * UNITS,)
            first = [
                hr.constant(ZERO),
                start,
                ops.TensorListReserve(ints(-1, UNITS), room, dtype),
                state,
                state,
                limit,
                ops.TensorListFromTensor(ops.Transpose(x, [1, 0, 2]), np.int32(-1)),
                ops.TensorListFromTensor(mask, ints(-1, 1)),
                lengths,
                *[hr.constant(random(*shape, dtype=self.dtype)) for shape in shapes],
            ]
            types = [tensor.dtype for tensor in first]
            last = ops.While(first, define("cond", cond, *types), define("body", body, *types))
            self.outputs = [ops.TensorListStack(last[2], ints(-1, UNITS), dtype), *last[:2]]
            self.outputs += last[3:6]
        self.inputs = [x, state, mask, lengths, start, limit, room]

    def feeds(self, rows, steps, **changes):
        values = {
            "x": random(rows, steps, DEPTH, dtype=self.dtype),
            "state": random(UNITS, rows, dtype=self.dtype).T,
            "mask": random(steps, rows, 1) > -0.3,
            "lengths": np.arange(rows, dtype=np.int32) % 7,
            "start": ZERO,
            "limit": np.int32(steps),
            "room": np.int32(steps),
        }
        return [np.asarray(value) for value in (values | changes).values()]

    def callable(self, **settings):
        session = hr.Session(self.graph, hr.Config(**settings))
        return session.make_callable(self.outputs, self.inputs)

    def plan(self):
        return plan_of(self.graph, self.outputs, self.inputs)

    def is_recurrence(self):
        return "_Recurrence" in [step.node.op for step in self.plan().steps]


@pytest.fixture
def native_only(monkeypatch):
    monkeypatch.setattr(recurrences, "run_kernel", lambda *_: pytest.fail("ran the ordinary loop"))


def assert_close(got, want):
    tolerance = 1e-12 if want[0].dtype == np.float64 else 2e-5
    assert_same(got, want, rtol=tolerance, atol=tolerance)


@pytest.mark.parametrize("dtype", [hr.float32, hr.float64])
@pytest.mark.parametrize("cell", CELLS)
def test_cells(cell, dtype, native_only):
    scan = Scan(cell, dtype)
    assert scan.is_recurrence()
    plain, one, three = (
        scan.callable(**settings)
        for settings in ({"optimize": False}, {"threads": 1}, {"threads": 3})
    )
    for rows, steps in (1, 1), (1, 9), (7, 45), (1100, 4):
        feeds = scan.feeds(rows, steps)
        assert_close(one(*feeds), plain(*feeds))
        assert_same(three(*feeds), one(*feeds))
        assert_same(feeds, scan.feeds(rows, steps))


@pytest.mark.parametrize("cell", [masked, with_lengths, product_of_concat])
@pytest.mark.parametrize("form", [{"last_only": True}, {"stated": -1}, {"batch": 1}, {"batch": 6}])
def test_other_forms_in_short_stretches(cell, form, native_only, monkeypatch):
    monkeypatch.setattr(recurrences, "_STRETCH", 3000)
    scan = Scan(cell, **form)
    assert scan.is_recurrence()
    feeds = scan.feeds(form.get("batch", 3), 20, limit=np.int32(17))
    assert_close(scan.callable()(*feeds), scan.callable(optimize=False)(*feeds))


def test_what_needs_no_state_is_done_ahead():
    for cell, products in (lstm, 1), (product_of_concat, 2), (without_state, 0):
        [node] = [s.node for s in Scan(cell).plan().steps if s.node.op == "_Recurrence"]
        program = node.attrs["recurrence"].program
        ahead, stepwise = (
            [call.work.weights.shape for call in calls if hasattr(call.work, "weights")]
            for calls in (program.ahead, program.steps)
        )
        assert (ahead, stepwise) == ([(DEPTH, 4 * UNITS)], [(UNITS, 4 * UNITS)] * products)


def outcome(function, feeds):
    try:
        return function(*feeds)
    except hr.errors.OpError as error:
        return type(error), error.node, error.callers


@pytest.mark.parametrize("last_only", [False, True])
@pytest.mark.parametrize(
    ("rows", "changes", "fails"),
    [
        (0, {}, False),
        (3, {"start": np.int32(2)}, False),
        (3, {"state": random(1, UNITS)}, False),
        (3, {"mask": random(4, 1, 1) > 0}, True),
        (3, {"limit": ZERO}, True),
        (3, {"start": np.int32(-1)}, True),
        (3, {"limit": np.int32(5), "room": np.int32(5)}, True),
        (3, {"room": ZERO}, True),
        (3, {"state": random(2, UNITS)}, True),
    ],
)
def test_irregular_calls(rows, changes, fails, last_only):
    scan = Scan(masked if "mask" in changes else lstm, last_only=last_only)
    feeds = scan.feeds(rows, 4, **changes)
    got, want = (outcome(scan.callable(optimize=flag), feeds) for flag in (True, False))
    assert isinstance(want, tuple) == fails
    if fails:
        assert got == want
    else:
        assert_close(got, want)


@pytest.mark.parametrize(
    "cell",
    [
        lambda h, c, **_: (h - ops.Mean(h, 0, keep_dims=True), c),
        lambda h, c, **_: (ops.ReverseV2(h, [0]), c),
        lambda h, c, **_: (ops.MatMul(h, c), c),
        lambda h, c, u, **_: (ops.MatMul(h, columns(u, 0, 6), transpose_a=True), c),
        lambda h, c, lengths, **_: (h * ops.Cast(lengths, hr.float32), c),
        lambda h, c, **_: (ops.ConcatV2([h[3:], c[:3]], 0), c),
        lambda h, c, **_: (h[:, ::-1], c),
        lambda h, c, **_: (h + c[:1, :], c),
        lambda h, c, t, **_: (h + ops.GatherV2(c, t, 0), c),
    ],
)
def test_work_across_rows_is_left_alone(cell):
    scan = Scan(cell)
    assert not scan.is_recurrence()
    feeds = scan.feeds(UNITS, 3)
    assert_close(scan.callable()(*feeds), scan.callable(optimize=False)(*feeds))


@pytest.mark.parametrize(
    "item", [lambda x, t: x[t], lambda x, t: x[:, t], lambda x, t: ops.GatherV2(x, t, 1)]
)
def test_traced_loops(item, native_only):
    w = random(3, 3)

    def run(x, h):
        def step(t, h):
            return t + 1, np.tanh(item(x, t) @ w + h @ w)

        return hr.while_loop(lambda t, h: t < 4, step, (1, h))[1]

    graph, arrays = hr.Graph(), (random(4, 3, 4).swapaxes(1, 2), random(4, 3))
    with graph.as_default():
        inputs = [hr.placeholder(hr.float32, array.shape) for array in arrays]
        result = hr.function(run)(*inputs)
    assert "_Recurrence" in [step.node.op for step in plan_of(graph, [result], inputs).steps]
    assert_close([hr.function(run)(*arrays)], [run(*arrays)])


def test_a_plan_can_be_pickled(native_only):
    scan = Scan(masked)
    plan, feeds = scan.plan(), scan.feeds(3, 4)
    source = cloudpickle.loads(cloudpickle.dumps(plan.source))
    copy = straight_line(bind_plan(source, plan.config, plan.resources))
    assert_same(copy(*feeds), straight_line(plan)(*feeds))


def endless_session(**settings):
    graph = hr.Graph()
    with graph.as_default():
        first = [hr.constant(0, hr.int64), hr.constant(random(2, 3))]
        cond = define("cond", lambda t, h: ops.Less(t, 2**62), hr.int64, hr.float32)
        body = define("body", lambda t, h: (t + 1, ops.Tanh(h)), hr.int64, hr.float32)
        result = ops.While(first, cond, body)[1]
    return hr.Session(graph, hr.Config(**settings)), result


def test_a_long_loop_times_out(native_only):
    session, result = endless_session(timeout=0.05)
    with pytest.raises(hr.errors.DeadlineExceededError):
        session.run(result)


def test_closing_the_session_stops_a_long_loop(native_only):
    session, result = endless_session()
    run = session.make_callable(result, [])
    threading.Timer(0.1, session.close).start()
    with pytest.raises(hr.errors.CancelledError):
        run()
