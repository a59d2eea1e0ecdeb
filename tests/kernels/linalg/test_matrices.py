"""Each result is held to its definition. The literals and the errors are TensorFlow's."""

import itertools

import numpy as np
import pytest

import headrace as hr
from tests.support import assert_same

ops, nan, inf, f32 = hr.ops, np.nan, np.inf, np.float32
A, SINGULAR, ONES = f32([[2, 1], [1, 3]]), f32([[1, 2], [2, 4]]), f32([[1], [1]])
WITH_NAN, BANDS = f32([[nan, 1], [1, 2]]), f32([[2, 0], [1, 4], [0, 2]])
FLAGS = list(itertools.product([False, True], repeat=2))


@pytest.fixture(params=["float32", "float64", "complex64", "complex128"])
def random(request):
    rng = np.random.default_rng(0)

    def make(*shape):
        x = rng.normal(size=shape) + 1j * rng.normal(size=shape)
        return (x if "complex" in request.param else x.real).astype(request.param)

    return make


def close(got, want):
    assert got.shape == want.shape
    tolerance = 3000 * np.finfo(got.dtype).eps
    np.testing.assert_allclose(got, want, rtol=tolerance, atol=tolerance)


def adjoint(x, flip=True):
    return x.mT.conj() if flip else x


def dominant(x):
    return x + 6 * np.eye(x.shape[-1], dtype=x.dtype)


def zeros(*shape):
    return np.zeros(shape, f32)


def test_hermitian_ops_read_only_the_lower_triangle(random):
    x = random(2, 3, 5, 5)
    a = dominant(x @ adjoint(x))
    given = np.where(np.tri(5, dtype=bool), a, nan)
    lower = ops.Cholesky(given)
    close(lower @ adjoint(lower), a)
    assert not np.triu(lower, 1).any()
    e, v = ops.SelfAdjointEigV2(given)
    assert e.dtype == a.dtype
    assert (np.diff(e.real) > 0).all()
    close(v * e[..., None, :] @ adjoint(v), a)
    close(ops.SelfAdjointEigV2(given, compute_v=False)[0], e)


def test_lu_and_determinants(random):
    a = random(2, 3, 6, 6)
    lu, p = ops.Lu(a, output_idx_type=hr.int64)
    assert p.dtype == np.int64
    assert np.abs(np.tril(lu, -1)).max() <= 1
    unit = np.tril(lu, -1) + np.eye(6, dtype=a.dtype)
    close(unit @ np.triu(lu), np.take_along_axis(a, p[..., None], -2))
    determinant = lu.diagonal(0, -2, -1).prod(-1) * np.linalg.det(np.eye(6)[p])
    close(ops.MatrixDeterminant(a), determinant)
    sign, logarithm = ops.LogMatrixDeterminant(a)
    close(sign * np.exp(logarithm), determinant)


@pytest.mark.parametrize("shape", [(5, 3), (3, 5), (1, 1)])
@pytest.mark.parametrize("full", [False, True])
def test_qr_and_svd(random, shape, full):
    a, k = random(2, *shape), min(shape)
    q, r = ops.Qr(a, full_matrices=full)
    close(q @ np.triu(r), a)
    s, u, v = ops.Svd(a, full_matrices=full)
    close(u[..., :k] * s[:, None] @ adjoint(v[..., :k]), a)
    close(ops.Svd(a, compute_uv=False)[0], s)
    assert (v[..., :k].real.max(1) > np.abs(v[..., :k]).max(1) - 1e-5).all()
    for basis in (q, u, v):
        width = basis.shape[1] if full else k
        close(adjoint(basis) @ basis, np.stack([np.eye(width)] * 2))


def test_eig(random):
    a = random(3, 5, 5)
    wanted = np.result_type(a, np.complex64)
    e, v = ops.Eig(a, Tout=wanted)
    assert e.dtype == v.dtype == wanted
    close(a @ v, v * e[:, None])
    close(ops.Eig(a, Tout=wanted, compute_v=False)[0], e)
    assert a.dtype.kind == "f" or (np.diff(np.abs(e)) >= 0).all()


def test_square_root(random):
    root = dominant(random(2, 5, 5))
    close(ops.MatrixSquareRoot(root @ root), root)


@pytest.mark.parametrize(("lower", "flip"), FLAGS)
def test_solvers(random, lower, flip):
    a, rhs = dominant(random(3, 7, 7)), random(2, 1, 7, 2)
    close(ops.MatrixInverse(a, adjoint=flip) @ adjoint(a, flip), np.stack([np.eye(7)] * 3))
    close(adjoint(a, flip) @ ops.MatrixSolve(a, a[..., :2], adjoint=flip), a[..., :2])
    triangle, wanted = np.tril(a) if lower else np.triu(a), np.broadcast_to(rhs, (2, 3, 7, 2))
    close(adjoint(triangle, flip) @ ops.MatrixTriangularSolve(a, rhs, lower, flip), wanted)
    k = (-2, 0) if lower else (0, 2)
    band = ops.MatrixDiagPartV3(a, k, np.array(nan, a.dtype), align="LEFT_RIGHT")
    narrow = np.triu(np.tril(a, k[1]), k[0])
    close(adjoint(narrow, flip) @ ops.BandedTriangularSolve(band, rhs, lower, flip), wanted)


@pytest.mark.parametrize("shape", [(6, 3), (3, 6)])
def test_least_squares(random, shape):
    a, rhs = random(2, *shape), random(2, shape[0], 2)
    best = np.stack([np.linalg.lstsq(*pair)[0] for pair in zip(a, rhs, strict=True)])
    close(ops.MatrixSolveLs(a, rhs, 0.0), best)
    close(ops.MatrixSolveLs(a, rhs, 9.0, fast=False), best)
    ridge = ops.MatrixSolveLs(a, rhs, 2.0)
    close(adjoint(a) @ (rhs - a @ ridge), 2 * ridge)


@pytest.mark.parametrize("n", [1, 2, 7])
@pytest.mark.parametrize(("pivoting", "perturb"), [(False, False), (True, False), (True, True)])
def test_tridiagonal(random, n, pivoting, perturb):
    diagonals, rhs = random(4, 3, n), random(4, n, 2)
    diagonals[:, 1] += 0 if pivoting else 6
    diagonals[:, 0, -1] = diagonals[:, 2, 0] = nan
    x = ops.TridiagonalSolve(diagonals, rhs, pivoting, perturb)
    dense = [
        np.diag(up[:-1], 1) + np.diag(on) + np.diag(down[1:], -1) for up, on, down in diagonals
    ]
    close(dense @ x, rhs)
    close(ops.TridiagonalMatMul(*np.split(diagonals, 3, 1), x), rhs)


@pytest.mark.parametrize(
    ("name", "inputs", "want"),
    [
        ("Cholesky", [np.stack([-A, f32([[4, 2], [2, 2]])])],
         [[[[nan, 0], [nan, nan]], [[2, 0], [1, 1]]]]),
        ("LogMatrixDeterminant", [SINGULAR], [0, -inf]),
        ("LogMatrixDeterminant", [WITH_NAN], [nan, nan]),
        ("LogMatrixDeterminant", [zeros(2, 0, 0)], [[1, 1], [0, 0]]),
        ("MatrixDeterminant", [zeros(0, 0)], [1]),
        ("MatrixInverse", [A.astype(np.float16)], [[[0.6, -0.2], [-0.2, 0.4]]]),
        ("MatrixSolve", [SINGULAR, zeros(2, 0)], [zeros(2, 0)]),
        ("MatrixSolveLs", [SINGULAR, ONES, 0.0, False], [[[0.12], [0.24]]]),
        ("MatrixTriangularSolve", [zeros(2, 2), ONES], [[[inf], [nan]]]),
        ("Qr", [-A], [[[-0.89443, -0.44721], [-0.44721, 0.89443]],
                      [[2.23607, 2.23607], [0, -2.23607]]]),
        ("Qr", [zeros(2, 0), True], [np.eye(2), zeros(2, 0)]),
        ("Svd", [-A], [[3.61803, 1.38197], [[-0.52573, -0.85065], [-0.85065, 0.52573]],
                       [[0.52573, 0.85065], [0.85065, -0.52573]]]),
        ("Svd", [zeros(0, 2), True, True], [[], zeros(0, 0), np.eye(2)]),
        ("Svd", [f32([[inf, 1]])], [[nan], [[nan]], [[nan], [nan]]]),
        ("Svd", [f32([[[nan]], [[-2]]]), False], [[[nan], [2]], 0, 0]),
        ("MatrixSquareRoot", [SINGULAR], [[[0.44721, 0.89443], [0.89443, 1.78885]]]),
        ("MatrixSquareRoot", [f32([[0, 1], [-1, 0]])], [np.array([[1, 1], [-1, 1]]) * 0.70711]),
        ("MatrixSquareRoot", [f32([[4, 1], [0, 4]])], [[[2, 0.25], [0, 2]]]),
        ("MatrixSquareRoot", [np.stack([-A, WITH_NAN])], [np.full((2, 2, 2), nan)]),
        ("TridiagonalSolve", [BANDS, ONES], [[[nan], [nan]]]),
        ("TridiagonalSolve", [BANDS, ONES, True, True], [[[8.38861e6], [-4.1943e6]]]),
        ("TridiagonalSolve", [zeros(3, 2), ONES, True, True], [[[8.50706e37]] * 2]),
        ("Cross", [np.int32([[1, 2, 3]]), np.int32([[4, 5, 7]])], [[[-1, 5, -3]]]),
        ("EuclideanNorm", [np.int32([3, 5]), 0], [5]),
        ("EuclideanNorm", [f32([-3, 5]), np.int32([])], [[3, 5]]),
        ("EuclideanNorm", [np.complex64([[3j, 4]]), -1, True], [[[5]]]),
    ],
)  # fmt: skip
def test_values(name, inputs, want):
    got = getattr(ops, name)(*inputs)
    want = [np.array(value, inputs[0].dtype) for value in want]
    assert_same(list(got) if len(want) > 1 else [got], want, rtol=2e-5, atol=1e-6)


def test_many_empty_matrices_cost_nothing():
    many = np.empty((2**40, 0, 0), f32)
    assert ops.Cholesky(many).shape == ops.Svd(many)[1].shape == many.shape


@pytest.mark.parametrize(
    ("name", "inputs", "message"),
    [
        ("MatrixInverse", [np.stack([A, SINGULAR])], "not invertible"),
        ("MatrixInverse", [WITH_NAN], "not invertible"),
        ("MatrixSolve", [SINGULAR, ONES], "not invertible"),
        ("Lu", [SINGULAR], "not invertible"),
        ("Lu", [WITH_NAN], "not invertible"),
        ("BandedTriangularSolve", [zeros(1, 2), ONES], "not invertible"),
        ("BandedTriangularSolve", [zeros(0, 2), ONES], "must hold a diagonal"),
        ("MatrixSolveLs", [SINGULAR, ONES, 0.0], "rank deficient"),
        ("MatrixSolveLs", [A, ONES, -1.0], "l2_regularizer must be at least 0"),
        ("MatrixSolveLs", [A, ONES, [1.0]], "l2_regularizer must be a scalar"),
        ("SelfAdjointEigV2", [WITH_NAN], "NaN or infinity"),
        ("Cholesky", [ONES], "rows and columns of input must be equal, got 2 and 1"),
        ("Qr", [A[0]], "rank 2 or more"),
        ("MatrixSolve", [A[None], zeros(2, 2, 1)], r"batch shapes \[1\] and \[2\]"),
        ("MatrixSolve", [A, zeros(3, 1)], "rows of matrix and rhs"),
        ("MatrixTriangularSolve", [zeros(2, 1, 1), zeros(3, 1, 1)], "do not broadcast"),
        ("TridiagonalSolve", [A, ONES], r"diagonals must have shape \[..., 3, n\]"),
        ("TridiagonalSolve", [BANDS, ONES, False, True], "needs partial_pivoting"),
        ("Cross", [A, A], r"shape \[..., 3\]"),
        ("Cross", [zeros(3), zeros(1, 3)], "do not match"),
        ("EuclideanNorm", [A, [0, -2]], "twice"),
    ],
)
def test_refused(name, inputs, message):
    with pytest.raises(hr.errors.InvalidArgumentError, match=f"^{name}: .*{message}"):
        getattr(ops, name)(*inputs)
