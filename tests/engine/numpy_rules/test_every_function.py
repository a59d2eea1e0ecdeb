"""Each function that NumPy hands over to a tensor agrees with NumPy, or is refused with a reason.

A case is an expression in the matrix `m` [3, 4], the positive definite `s` [3, 3], the vector `v`
[6], the sorted `u` [3], the complex `z` [6] and the indices `i` [3].
"""

import re
import warnings
from pathlib import Path

import numpy as np
import pytest
from numpy.lib.stride_tricks import sliding_window_view
from numpy.polynomial import polynomial

import headrace as hr
from headrace.engine.building.refusals import REASONS, reason_for
from headrace.kernels.numpy_calls.table import UFUNCS, find_function
from tests.engine.numpy_rules.agreement import assert_agrees, specs, untraced
from tests.support import assert_same
from tools.generate_numpy_table import CALL, OPS, PAGE, members, overridable, treatment

CALLS = """
np.argpartition(v, 2); np.partition(m, [0, 2], axis=1); v.argpartition(i[0]); np.lexsort((i, u))
np.array_equal(v, v); np.array_equiv(u, s); np.block([[m, s], [m, s]]); np.choose(i, [u, 1, -u])
np.compress(v > 0, v); m.compress([True, False], 1); np.extract(m > 0, m); np.trim_zeros(i)
np.convolve(v, u); np.convolve(v, np.ones(2), mode="valid"); np.correlate(v, u, "same")
np.corrcoef(m); np.cov(m, rowvar=False); np.cov(v, v**2); np.cov(m[:1]); np.cross(u, s)
np.cumulative_sum(v, include_initial=True); np.cumulative_prod(m, axis=1); np.ediff1d(v, to_end=u)
np.delete(v, i); np.delete(m, slice(1, None, 2), 1); np.delete(v, v > 0); np.insert(v, 2, u)
np.insert(v, i, 7); np.diag(u); np.diag(m, 1); np.diagflat(u); np.diagonal(m); m.diagonal(-1)
np.diag_indices_from(s); np.tril_indices_from(m); np.triu_indices_from(m, 1); np.ix_(i, v > 0)
np.fix(m); np.i0(v); np.sinc(v); np.unwrap(v * 9); np.isneginf(v / 0); np.isposinf(v / 0)
np.geomspace(u[1], u[2], 4); np.linspace(v.min(), v.max(), 5); np.logspace(u, 2, 3)
np.linspace(0, u[1], i[0] + 2, retstep=True); np.gradient(m); np.gradient(u**2, u); np.trapezoid(v)
np.histogram(v, 4); np.histogram(v, u, weights=v); np.histogram(v, "auto"); np.histogram(v, i[0])
np.histogram(v, 3, (v.min(), 9), density=True); np.histogram_bin_edges(v, bins="fd")
np.histogram2d(v, -v, 2); np.histogramdd((v, -v), (2, 3)); np.interp(v, u, u**2, left=-1)
np.intersect1d(i, [2, 5], return_indices=True); np.setdiff1d(i, 1); np.setxor1d(i, [2, 5])
np.union1d(i, u); np.unique_all(i // 2); np.unique_counts(i // 2); np.unique_inverse(i // 2)
np.unique_values(i * 0); np.kron(m, s); np.resize(v, (2, 5)); np.rollaxis(m, 1); np.rot90(m)
np.nanargmax(v); np.nanargmin(m, 0); np.nancumprod(v); np.nancumsum(m, 1); np.nanprod(m)
np.nanmedian(m, 0); np.nanpercentile(v, 30); np.nanquantile(m, [0.1, 0.5], axis=1, keepdims=True)
np.percentile(v, [1, 99]); np.quantile(m, u / 9, 0); np.quantile(i, 0.3, method="lower")
np.packbits(v > 0); np.unpackbits(i.astype(np.uint8)); np.sort_complex(z); np.trace(m); m.trace(1)
np.ravel_multi_index((i, i), (3, 4)); np.unravel_index(i, (2, 2)); np.vander(u, 2); i.choose(s)
np.polyadd(u, v); np.polysub(u, v); np.polymul(i[::-1] - 1, v); np.polydiv(v, u); np.polyder(v)
np.polyint(u); np.polyval(u, m); np.polyfit(v, v**3, 2); np.polyfit(v, v**3, 1, full=True)
np.polyfit(v, v**3, 1, cov=True)
sliding_window_view(v, 4); sliding_window_view(m, (2, 2)).sum((2, 3)); u.searchsorted(v)
np.linalg.cholesky(s); np.linalg.cond(s); np.linalg.cross(u, s); np.linalg.diagonal(m)
np.linalg.eigh(s); np.linalg.eigvalsh(s); np.linalg.lstsq(m.T, m[0]); np.linalg.lstsq(m, u)
np.linalg.matrix_norm(m); np.linalg.matrix_power(s, -2); np.linalg.matrix_rank(m); np.linalg.qr(m)
np.linalg.multi_dot([s, s, m]); np.linalg.outer(u, v); np.linalg.pinv(m); np.linalg.slogdet(s)
np.linalg.svd(m); np.linalg.svdvals(m); np.linalg.tensordot(s, m, axes=1); np.linalg.trace(s)
np.linalg.tensorinv(s, 1); np.linalg.tensorsolve(s, u); np.linalg.vecdot(s, u)
np.linalg.vector_norm(m, axis=1); np.linalg.solve(s[None], m); np.linalg.det(s > 1)
np.linalg.inv(s); np.linalg.inv(s * np.nan); np.linalg.solve(s, u); np.linalg.solve(s * np.nan, m)
np.fft.fft(v, 8); np.fft.ifft(z, norm="ortho"); np.fft.rfft(m, axis=0); np.fft.irfft(z, 16)
np.fft.fft2(m); np.fft.ifft2(m); np.fft.fftn(m); np.fft.ifftn(m); np.fft.hfft(z); np.fft.ihfft(v)
np.fft.rfft2(m); np.fft.irfft2(m); np.fft.rfftn(m); np.fft.irfftn(m); np.fft.fft(v, v.size * 2)
np.matvec(s, u); np.vecmat(u, m); np.vecdot(m, m, axis=0); np.add.reduceat(v, i)
np.subtract.reduce(m, 1); np.maximum.accumulate(v); np.logaddexp.reduce(m, None); np.gcd.outer(i, i)
"""
# Arguments that the rules in TensorFlow's ops do not take.
HANDED_OVER = """
m.sum(1, where=m > 0); m.max(initial=9); np.sum(m, 0, None, None, False, 1); m.mean(dtype=int)
m.mean(where=m > 0); np.var(m, correction=1); np.add.reduce(m, initial=u[0]); m.flatten("F")
m.reshape(-1, order="F"); np.pad(m, 1, "mean"); np.pad(v, 2, "reflect", reflect_type="odd")
np.linalg.norm(m, 2); np.linalg.norm(m, "nuc"); np.reciprocal(i + 1); np.tril(u); z > z[::-1]
z.max(); np.sort(z); z.argmax(); np.maximum(z, 0); np.unique(m > 0, axis=1); np.digitize(v, u)
np.einsum(m, [0, 1], u, [0]); np.average(v, weights=v**2, returned=True); np.ones_like(m, order="F")
np.add(v, 1, dtype=int, casting="unsafe"); np.concatenate([v, u], dtype=int, casting="unsafe")
np.searchsorted(u[::-1], v, sorter=[2, 1, 0]); np.nanmax(m, 0, initial=0.5)
"""
IN_OPS = """
np.atleast_3d(v); np.atleast_3d(m, v[0]); np.dstack([s, s]); np.hsplit(m, 2); np.hsplit(v, [1])
np.vsplit(m, [2]); np.dsplit(m[None], 2); np.meshgrid(u, v, i); np.meshgrid(u, 1, indexing="ij")
np.meshgrid(u, m, sparse=True); np.meshgrid(u); np.fft.fftshift(m); np.fft.ifftshift(m, 0)
np.linalg.det(s); np.fft.fft(z)
np.fft.ifft(z); np.fft.rfft(m); np.fft.irfft(z); np.fft.irfft(z, 7); v * np.can_cast(i, float)
i.astype(np.common_type(i, v)); v * m.itemsize + m.nbytes; np.linalg.matmul(s, m)
np.pad(m, 1, "edge"); np.pad(m, (2, 1), "reflect"); np.pad(m, 3, "reflect")
np.pad(m, 3, "symmetric"); np.pad(m, 2, "edge"); np.pad(m > 0, 1, "edge")
"""
CASES = re.split(r"; |\n", (CALLS + HANDED_OVER.lstrip() + IN_OPS.lstrip()).strip())
# The manual is written with NumPy 2.4, which lacks these.
NEWER = {
    "polynomial.polynomial.polyvalnd": "polynomial.polyvalnd((v, v), m)",
    "minmax": "np.minmax(m, 1)",
    "top_k": "np.top_k(m, 2)",
}
SINCE_2_4 = {
    "polynomial.polynomial.polyval2d": "polynomial.polyval2d(v, v, m)",
    "polynomial.polynomial.polygrid2d": "polynomial.polygrid2d(u, v, m)",
}
CASES += [case for name, case in (SINCE_2_4 | NEWER).items() if name in overridable()]
SCOPE = {"np": np, "polynomial": polynomial, "sliding_window_view": sliding_window_view}


def arguments(dtype):
    m = np.array([[1, -2, 3.5, 0], [4, 0.5, -6, 2], [-7, 8, 1, 3]], dtype)
    v, u = np.array([3, -1, 0.5, 2, -4, 7], dtype), np.array([0.5, 1, 4], dtype)
    return m, m @ m.T / 8, v, u, v + 1j * v[::-1], np.array([2, 1, 0])


def function_of(expression):
    return eval(f"lambda m, s, v, u, z, i: {expression}", SCOPE)


@pytest.mark.parametrize("expression", CASES)
@pytest.mark.filterwarnings("ignore:.*np.fix:DeprecationWarning")
def test_agrees_with_numpy(expression):
    for dtype, known in ((np.float64, True), (np.float32, True), (np.float64, False)):
        function, arrays = function_of(expression), arguments(dtype)
        trace = hr.function(function).get_concrete_function(*specs(arrays, known))
        error = 50 * np.finfo(dtype).eps
        assert_same(trace(*arrays), untraced(function, *arrays), rtol=error, atol=error)


@pytest.mark.parametrize("expression", re.split(r"; |\n", IN_OPS.strip()))
def test_an_op_is_used_where_one_fits(expression):
    trace = hr.function(function_of(expression)).get_concrete_function(*arguments(float))
    assert [node.op for node in trace.graph.nodes.values() if "NumPy" in node.op] == []


@pytest.mark.parametrize("name", sorted(UFUNCS))
def test_ufunc_agrees(name):
    if name.startswith("scipy"):
        special = pytest.importorskip("scipy.special")
        if not hasattr(special, name.rpartition(".")[2]):
            pytest.skip("this SciPy does not have it")
    ufunc = find_function(name)
    shape = (2, 2) if ufunc.signature else (4,)
    whole = np.array([2, 3, 4, 5], np.int32)
    # SciPy's spheroidal functions may never return for float32.
    fractions = [] if re.search("obl_|pro_", name) else [np.float32(whole / 8)]
    for values in (whole, whole.astype(float), *fractions):
        arrays = [values.reshape(shape)] * ufunc.nin
        # Some of SciPy's warn that they truncate floats.
        with warnings.catch_warnings(action="ignore"):
            assert_agrees(lambda *x: ufunc(*x), *arrays, ulps=4, sizes=[True])


@pytest.mark.parametrize("name", [n for n in sorted(UFUNCS) if n.startswith("numpy")])
def test_ufunc_methods_agree(name):
    ufunc = find_function(name)
    methods = [
        lambda x: ufunc.reduce(x, 1),
        lambda x: ufunc.accumulate(x),
        lambda x: ufunc.reduceat(x, [0, 2], axis=1),
        lambda x: ufunc.outer(x, x[0]),
    ]
    if (ufunc.nin, ufunc.nout, ufunc.signature) != (2, 1, None):
        with pytest.raises((hr.errors.OpError, ValueError, RuntimeError)):
            hr.function(methods[0])(np.ones((2, 3)))
        return
    for method in methods:
        for x in (np.array([[3, 1, 2], [1, 2, 2]]), np.array([[1.5, 1, 2], [1, 2, 0.5]])):
            assert_agrees(method, x, ulps=4, sizes=[True])


@pytest.mark.parametrize(("name", "function"), overridable().items())
def test_each_function_is_checked_or_refused(name, function):
    found = treatment(name, function)
    assert found, f"add np.{name} to the table of call nodes, or give a reason to refuse it"
    if found not in (OPS, CALL):
        with (
            hr.Graph().as_default() as graph,
            pytest.raises(hr.errors.UnimplementedError) as caught,
        ):
            graph.rule_for(function)
        assert found in str(caught.value)
    elif isinstance(function, np.ufunc):
        assert f"numpy.{name}" in UFUNCS
    else:
        assert re.search(
            rf"\b{name.rpartition('.')[2]}\(", " ".join(CASES) if found == CALL else TESTS
        )


TESTS = "".join(path.read_text() for path in Path(__file__).parent.glob("test_*.py"))


def test_each_member_of_ndarray_is_there_or_has_a_reason():
    assert [
        n for n in members() if not hasattr(hr.Tensor, n) and not reason_for(f"ndarray.{n}")
    ] == []


def test_no_reason_is_kept_for_what_is_supported():
    supported = {
        name for name, found in overridable().items() if treatment(name, found) in (OPS, CALL)
    }
    supported |= {f"ndarray.{name}" for name in members() if hasattr(hr.Tensor, name)}
    assert supported & REASONS.keys() == set()


def test_the_manual_has_each_function_in_its_row():
    rows = PAGE.read_text(encoding="utf-8").splitlines()
    for name, function in overridable().items():
        found = treatment(name, function)
        # The page is written with one release of NumPy, and others refuse other functions.
        if found in (OPS, CALL) and name not in NEWER:
            [row] = [row for row in rows if row.startswith(f"| {found} |")]
            assert f"`{name}`" in row, "run `make generate`"
