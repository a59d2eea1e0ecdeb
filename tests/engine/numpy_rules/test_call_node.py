"""What tracing knows of a call node's results, and where such a node can go."""

import importlib.util
from unittest.mock import Mock

import numpy as np
import pytest
from numpy.lib.stride_tricks import sliding_window_view

import headrace as hr
from headrace.engine.numpy_rules import probing
from headrace.graphs.support.blas_threads import ONE_BLAS_THREAD
from tests.engine.numpy_rules.agreement import assert_agrees, ops_of
from tests.shared import shared_path
from tests.support import assert_same, plan_of

X = np.array([[4.0, -1, 2], [0.5, 3, 8], [1, 1, -2], [7, 0, 6]])


def shape_of(function, shape):
    with hr.Graph().as_default():
        return function(hr.placeholder(hr.float64, shape)).shape.dims


@pytest.mark.parametrize(
    ("function", "given", "want"),
    [
        (lambda x: np.percentile(x, [1, 99], axis=0), [4, 3], (2, 3)),
        (lambda x: np.convolve(x, np.ones(3), "valid"), [10], (8,)),
        (lambda x: np.partition(x, 500), [None], (None,)),
        (lambda x: np.histogram(x, 5)[1], [9], (6,)),
        (lambda x: np.histogram(x, "auto")[1], [9], (None,)),
        (lambda x: np.histogram(x, x[0].astype(int))[1], [9], (None,)),
        (lambda x: np.delete(x, x.astype(int)), [9], (None,)),
        (lambda x: np.compress(x > 0, x), [9], (None,)),
        (lambda x: np.linalg.lstsq(x, x[:, 0])[0], [9, 2], (2,)),
        (lambda x: np.linalg.lstsq(x, x[:, 0])[1], [9, 2], (None,)),
        # For one variable, the result is a scalar.
        (np.cov, [None, 5], None),
        (np.nancumsum, [2**40], (None,)),
    ],
)
def test_a_shape_says_no_more_than_is_true(function, given, want):
    assert shape_of(function, given) == want


def test_large_inputs_are_probed_at_a_small_size(monkeypatch):
    monkeypatch.setattr(probing, "_MAX_ELEMENTS", 100)
    assert_agrees(lambda x: np.quantile(x, 0.5, axis=0), np.arange(300.0).reshape(100, 3))


@pytest.mark.parametrize(
    "view",
    [np.diag, np.rot90, lambda y: sliding_window_view(y, 2, 0), lambda y: y.T.ravel("F"),
     lambda y: np.trim_zeros(y[0]), lambda y: np.hsplit(y, 3)[0], np.atleast_3d],
)  # fmt: skip
def test_a_view_is_not_read_after_its_array_changes(view):
    def function(x):
        y = x * 2
        seen = view(y)
        y += 1
        return seen

    with pytest.raises(hr.errors.UnimplementedError, match="in-place"):
        hr.function(function)(X)


def test_a_new_array_may_be_changed():
    def function(x):
        y, (grid, _) = np.partition(x, 1), np.meshgrid(x[0], x[1])
        y += 1
        grid *= 2
        return y, grid, x

    assert_agrees(function, X)


def test_masked_elements_are_zero():
    got = hr.function(lambda x: (np.sqrt(x, where=x > 0), np.modf(x, where=x < 1)[0]))(X)
    assert_same(got, (np.sqrt(np.maximum(X, 0)), np.where(X == 0.5, 0.5, 0)))


def test_a_ufunc_is_fused_with_its_neighbours():
    special = pytest.importorskip("scipy.special")

    def function(x):
        return special.ndtr(np.cbrt(x * 2)) + 1

    assert ops_of(function, X) == ["Mul", "NumPyUfunc", "NumPyUfunc", "AddV2"]
    assert ops_of(lambda x: special.erf(x), X) == ["Erf"]
    with hr.Graph().as_default() as graph:
        x = hr.placeholder(hr.float64, [None])
        y = function(x)
    values = np.linspace(-9, 9, 100_000)
    with hr.Session(graph) as session:
        assert_same(session.run(y, {x: values}), function(values))
    assert [step.node.op for step in plan_of(graph, [y], [x]).steps] == ["_Fused"]


@pytest.mark.parametrize("name", ["erf", "erfc", "erfinv", "expit", "ndtri"])
def test_ops_stand_for_scipys_functions_in_the_tails(name):
    ufunc = getattr(pytest.importorskip("scipy.special"), name)
    x = np.array([-np.inf, -30, -9, -1, -1e-20, 0, 1e-9, 0.3, 1, 2, 5, 9, 25, np.inf, np.nan])
    for values in (x, x.astype(np.float32)):
        error = 40 * np.finfo(values.dtype).eps
        assert_same(hr.function(lambda x: ufunc(x))(values), ufunc(values), rtol=error)


def mixed(x):
    windows = sliding_window_view(np.cbrt(x), 2, axis=0)
    return np.quantile(windows, (0.25, 0.5), axis=1) + np.interp(x[0, 0], [0, 9], [1, 2], np.nan)


def mixed_graph():
    with hr.Graph().as_default() as graph:
        hr.ops.Identity(mixed(hr.placeholder(hr.float64, [4, 3], name="x")), name="y")
    return graph


@pytest.mark.parametrize("suffix", ["pb", "pbtxt", "json", "graphml"])
def test_saves_and_loads(tmp_path, suffix):
    hr.save(mixed_graph(), tmp_path / f"graph.{suffix}")
    with hr.Session(hr.load(tmp_path / f"graph.{suffix}")) as session:
        assert_same(session.run("y", {"x": X}), mixed(X))


def test_runs_on_dask():
    distributed = pytest.importorskip("distributed")
    options = {"n_workers": 1, "processes": False, "dashboard_address": None}
    with distributed.Client(**options), hr.Session(mixed_graph(), hr.Config("dask")) as session:
        assert_same(session.run("y", {"x": X}), mixed(X))


def test_numpys_errors_name_the_function():
    with pytest.raises(hr.errors.InvalidArgumentError, match=r"np\.partition: kth"):
        hr.function(lambda x: np.partition(x, 7))(X)
    with pytest.raises(hr.errors.InvalidArgumentError, match="not positive definite"):
        hr.function(lambda x: np.linalg.cholesky(x[:3]))(X)


PROGRAMS = [
    "black_scholes", "bucketize", "cosine_top_k", "ewma_loop", "fft_low_pass", "grey_and_gamma",
    "histogram_entropy", "impute_and_scale", "mlp_forward", "nbody_step", "pca",
    "rolling_mean_convolve", "rolling_zscore", "safe_ratio_mask", "sobel",
    "softmax_regression_step", "winsorise",
]  # fmt: skip


@pytest.mark.parametrize("name", PROGRAMS)
def test_ordinary_programs_trace_unchanged(name):
    pytest.importorskip("scipy")
    spec = importlib.util.spec_from_file_location("programs", shared_path("programs/programs.py"))
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    function, make_arguments = module.PROGRAMS[name]
    arrays = make_arguments()
    error = 1e-4 if arrays[0].dtype == np.float32 else 1e-8
    assert_same(hr.function(function)(*arrays), function(*arrays), rtol=error, atol=error)


@pytest.mark.parametrize(("width", "limited"), [(3, False), (30, True), (200, False)])
def test_small_factorizations_leave_blas_threads_asleep(width, limited, monkeypatch):
    held = Mock(wraps=ONE_BLAS_THREAD.hold)
    monkeypatch.setattr(ONE_BLAS_THREAD, "hold", held)
    got = hr.function(np.linalg.eigvalsh)(np.diag(np.arange(width, dtype=float)))
    assert got.tolist() == list(range(width))
    assert held.called is limited
    assert not ONE_BLAS_THREAD._holders
