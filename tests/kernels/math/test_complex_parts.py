"""Complex arithmetic, against cmath and, where a value is written out, TensorFlow."""

import cmath
import operator

import numpy as np
import pytest

import headrace as hr
from tests.support import assert_same

ops = hr.ops
INF, NAN = np.inf, np.nan
Z = np.array([[1 + 2j, -0.3j + 0.1], [-2.5 + 0.5j, 0.75 - 1j], [-1 - 1j, 3 + 0.25j]])
each_dtype = pytest.mark.parametrize("dtype", "FD")
UNARY = {
    **{
        n: getattr(cmath, n.lower())
        for n in ["Acos", "Asin", "Atan", "Cos", "Sin", "Tan", "Exp", "Log", "Sqrt"]
    },
    **{n: getattr(cmath, n.lower()) for n in ["Acosh", "Asinh", "Atanh", "Cosh", "Sinh", "Tanh"]},
    **dict.fromkeys(["Inv", "Reciprocal"], lambda z: 1 / z),
    "Expm1": lambda z: cmath.exp(z) - 1,
    "Log1p": lambda z: cmath.log(1 + z),
    "Rsqrt": lambda z: z**-0.5,
    "Sigmoid": lambda z: 1 / (1 + cmath.exp(-z)),
    "Sign": lambda z: z / abs(z),
    "Square": lambda z: z * z,
    "Conj": complex.conjugate,
}
BINARY = {
    **dict.fromkeys(["Div", "DivNoNan", "RealDiv", "Xdivy"], operator.truediv),
    **dict.fromkeys(["Mul", "MulNoNan"], operator.mul),
    "Pow": pow,
    "SquaredDifference": lambda x, y: abs(x - y) ** 2,
    "Xlogy": lambda x, y: x * cmath.log(y),
}


def c(*values):
    return np.complex64(values)


def assert_close(got, want):
    error = 20 * np.finfo(got.dtype).eps
    assert_same(got, want, rtol=error, atol=error)


@each_dtype
@pytest.mark.parametrize("name", [*UNARY, *BINARY])
def test_elementwise(name, dtype):
    inputs = [Z.astype(dtype), Z[1].astype(dtype)][: 1 + (name in BINARY)]
    want = np.frompyfunc((UNARY | BINARY)[name], len(inputs), 1)(*inputs).astype(dtype)
    assert_close(getattr(ops, name)(*inputs), want)
    assert_close(getattr(ops, name)(*[x.flat[0] for x in inputs]), want[0, 0])


def test_edges():
    assert_same(ops.Log1p(np.array([1e-20 + 1e-20j, -2])), np.array([1e-20 + 1e-20j, np.pi * 1j]))
    assert_close(ops.Sigmoid(c(-100 + 1j, 100 + 1j, -200)), c(0, 1, 0))
    assert_close(ops.Sign(c(0, 1e-30j)), c(0, 1j))
    assert_same(ops.DivNoNan(c(1, INF), c(0, 0)), c(0, 0))
    assert_same(ops.MulNoNan(c(INF), c(0)), c(0))
    assert_same(ops.Equal(c(1j, 1j, NAN), c(1j, 2j, NAN)), np.array([True, False, False]))
    assert_same(ops.NotEqual(c(1j, 1j), 1j), np.zeros(2, bool))
    assert_same(ops.ClipByValue(c(1 + 5j, -3 - 3j), -1 - 2j, 2 + 2j), c(1 + 2j, -1 - 2j))
    assert_same(ops.Mean(c(), 0), np.complex64(0))


@each_dtype
def test_parts(dtype):
    z = Z.astype(dtype)
    part = z.real.dtype
    assert_same(ops.Complex(ops.Real(z, part), ops.Imag(z, part), z.dtype), z)
    lengths, angles = np.frompyfunc(cmath.polar, 1, 2)(z)
    assert_close(ops.ComplexAbs(z, part), lengths.astype(part))
    assert_close(ops.Angle(z, part), angles.astype(part))
    assert_same(ops.ConjugateTranspose(z, [1, 0]), z.T.conj())
    assert_same(ops.ConjugateTranspose(z.real, [1, 0]), z.T.real)


def test_parts_at_the_edges():
    made = ops.Complex(np.float32([1, 2]), INF)
    assert_same(made.view(np.float32), np.float32([1, INF, 2, INF]))
    got = ops.Angle(c(0, -1, complex(-1, -0.0), complex(-0.0, 0)))
    assert_close(got, np.float32([0, np.pi, -np.pi, np.pi]))
    assert_same(ops.Real(Z[0, 0]), np.float32(1))
    with pytest.raises(hr.errors.InvalidArgumentError, match="float64 and Tout is complex64"):
        ops.Complex(Z.real, Z.imag)
    with pytest.raises(hr.errors.InvalidArgumentError, match="broadcast"):
        ops.Complex(np.float32([1, 2]), np.float32([1, 2, 3]))


def test_casts_drop_the_imaginary_part():
    for dtype, want in {"?": [0, 0, 1], "i": [0, 0, 2], "e": [0, 0, 2.5]}.items():
        assert_same(ops.Cast(c(0, 1j, 2.5 + 1j), np.dtype(dtype)), np.array(want, dtype))
    assert_same(ops.Cast(np.array([True, False]), hr.complex128), np.complex128([1, 0]))
    for truncate, bits in ((True, 1036831948), (False, 1036831949)):
        narrow = ops.Cast(np.array([0.1 + 0.1j]), hr.complex64, Truncate=truncate)
        assert narrow.view(np.uint32).tolist() == [bits, bits]


@each_dtype
def test_products(dtype):
    z = Z.astype(dtype)
    assert_close(ops.Prod(z, 0), z[0] * z[1] * z[2])
    assert_close(ops.Cumprod(z, 0, exclusive=True), np.stack([z[0] ** 0, z[0], z[0] * z[1]]))
    plain, adjoint = [(left[:, :, None] * z[:, None]).sum(0) for left in (z, z.conj())]
    assert_close(ops.MatMul(z, z, transpose_a=True), plain)
    assert_close(ops.Einsum([z, z], equation="ij,ik->jk"), plain)
    for product in (ops.BatchMatMul, ops.BatchMatMulV2):
        assert_close(product(z[None], z[None], adj_x=True), adjoint[None])
        assert_close(product(z.T[None], z.T[None], adj_y=True), adjoint.conj()[None])
    assert_close(ops.BatchMatMulV3(z.T, z.real, z.dtype), z.T @ z.real)
    with pytest.raises(hr.errors.UnimplementedError, match="Tout must be complex"):
        ops.BatchMatMulV3(z.T, z.real, hr.float64)


def test_plans_fuse_the_real_arithmetic_around_complex_nodes():
    def model(x):
        z = ops.Exp(ops.Cast(x * 2 + 1, hr.complex64) * 1j)
        flipped = ops.Transpose(ops.ConjugateTranspose(z, [1, 0]), [1, 0])
        chosen = ops.SelectV2(x > 0, np.complex64(1j), np.complex64(2))
        return ops.Imag(flipped * chosen) * 2 + 1, z

    x = Z.real.astype(np.float32)
    z = np.exp((x * 2 + 1) * 1j)
    want = (z.conj() * np.where(x > 0, np.complex64(1j), 2)).imag * 2 + 1
    assert_same(hr.function(model)(x), (want, z), rtol=1e-5, atol=1e-6)
