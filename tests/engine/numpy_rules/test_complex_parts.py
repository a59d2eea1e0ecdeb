import numpy as np
import pytest

import headrace as hr
from headrace.engine.numpy_rules.ufunc_formulas import FORMULAS
from tests.engine.numpy_rules.agreement import assert_agrees, traced, untraced

Z = np.array([[0.5 + 2j, -0.3j, 1.5 - 1j], [-2.5 + 0.5j, 0.75 + 0.1j, 3 + 0.25j]])
X = np.float32([[1, 0, -2], [3, -1, 0.5]])
each_dtype = pytest.mark.parametrize("dtype", "FD")


def function_of(expression):
    return eval(f"lambda z, x: ({expression})")


@each_dtype
@pytest.mark.parametrize("ufunc", FORMULAS, ids=lambda ufunc: ufunc.__name__)
def test_every_ufunc_agrees(ufunc, dtype):
    inputs = [Z.astype(dtype), Z[1].astype(dtype)][: ufunc.nin]
    assert_agrees(lambda *z: ufunc(*z), *inputs, ulps=8, sizes=[False])


@each_dtype
@pytest.mark.parametrize(
    "expression",
    [
        "z.real, z.imag, z.conj(), abs(z), np.angle(z), np.angle(z, deg=True)",
        "x.real, x.imag, x.conj(), np.angle(x), np.angle(x.astype(int))",
        "np.iscomplex(z * x), np.isreal(z * x), np.iscomplex(x)",
        "z if np.iscomplexobj(z) and np.isrealobj(x) else x",
        "x * 1j, x.astype(int) + 1j, z**2, z**0.5, z**-1, 2**z, z / x.shape[0], x * (x.size * 1j)",
        "z.astype(bool), z.astype('f'), x.astype(complex), z.astype('F'), z.any(0), z.all()",
        "np.where(z * x, z, 1j), np.argwhere(z * x), np.count_nonzero(z), np.tril(z)",
        "z.sum(0), z.prod(), z.cumsum(1), z.mean(), z[:0].mean(0), np.average(x, weights=z)",
        "z.var(), z.std(0, ddof=1), z.var(dtype=complex), x.mean(dtype=complex)",
        "z @ z.T, np.vdot(z, z[::-1]), np.inner(z, x), np.outer(z, z), np.einsum('ij,ij', z, z)",
        "[np.linalg.norm(z, order, 1) for order in (None, 0, 1, 3, np.inf)]",
        "np.round(z * 1.37, 1), np.isclose(z, -0.3j), np.allclose(z, z.conj())",
        "np.pad(z, 1, constant_values=1j), np.concatenate([z, x]), np.diff(z), np.ones_like(z)",
        "np.bincount(np.array([0, 1, 1]), z[0])",
        "round(z[0, 0])",
    ],
)
def test_functions(expression, dtype):
    assert_agrees(function_of(expression), Z.astype(dtype), X, ulps=16)


@pytest.mark.parametrize(
    "name", ["isnan", "isinf", "isfinite", "nan_to_num", "nansum", "nanmean", "nanvar", "nanstd"]
)
@pytest.mark.parametrize("odd", [complex(1, np.nan), complex(np.nan, 0), complex(1, -np.inf)])
def test_either_part_may_be_nan_or_infinite(name, odd):
    assert_agrees(lambda z: getattr(np, name)(z), np.append(Z, odd), ulps=8, sizes=[False])


@pytest.mark.parametrize(
    "name", ["max", "argmin", "ptp", "sort", "argsort", "unique", "median", "nanmax"]
)
def test_they_are_ordered_as_in_numpy(name):
    assert_agrees(lambda z: getattr(np, name)(z), Z, ulps=8)


def test_a_part_is_a_view():
    def changed_through_a_part(z):
        z = z * 2
        part = z.real
        part += 1
        return z

    assert untraced(changed_through_a_part, Z)[0, 0] == 2 + 4j
    with pytest.raises(hr.errors.OpError, match=r"in.place|overwritten|changed"):
        traced(changed_through_a_part, Z)


def test_a_complex_attribute_is_part_of_a_traces_key():
    class Settings:
        gain = None

    settings, scaled = Settings(), hr.function(lambda x, settings: x * settings.gain)
    for gain in (1, 2):
        settings.gain = complex(0, gain)
        assert (scaled(X, settings) == X * settings.gain).all()
