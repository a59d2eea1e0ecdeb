import operator

import numpy as np
import pytest

import headrace as hr
from headrace.engine.numpy_rules.ufunc_formulas import FORMULAS
from tests.engine.numpy_rules.agreement import (
    DTYPES,
    assert_agrees,
    extremes,
    ops_of,
    traced,
    untraced,
)
from tests.support import assert_same, strings

# These take other steps than NumPy does, or have a vector loop that rounds in another way.
ROUNDED = {np.log2, np.log10, np.exp2, np.logaddexp, np.hypot, np.rad2deg, np.degrees}
ROUNDED |= {np.power, np.float_power, np.arctan2}
BINARY = "add sub mul truediv floordiv mod pow and_ or_ xor lshift rshift eq ne lt le gt ge"
NUMBERS = [True, 0, 2, -1, 300, 2**63, -(2**70), 0.5, 2.0, 1e300]


def by_name(function):
    return function.__name__


def assert_all_agree(cases, *arrays, ulps=0):
    """The cases that NumPy takes share one trace, which saves time."""
    taken = []
    for case in cases:
        try:
            untraced(case, *arrays)
            taken.append(case)
        except (TypeError, ValueError, OverflowError):
            assert_agrees(case, *arrays, sizes=[False])
    assert_agrees(lambda *xs: [case(*xs) for case in taken], *arrays, ulps=ulps, sizes=[False])


@pytest.mark.parametrize("ufunc", FORMULAS, ids=by_name)
def test_a_ufunc_on_the_extremes_of_every_dtype(ufunc):
    for dtype in DTYPES:
        x = extremes(dtype)
        arrays = [x[:, None], x][: ufunc.nin]
        assert_all_agree([ufunc], *arrays, ulps=4 * (ufunc in ROUNDED))


@pytest.mark.parametrize(
    "ufunc", [np.add, np.divide, np.less, np.equal, np.bitwise_or], ids=by_name
)
@pytest.mark.parametrize("dtype", DTYPES, ids=str)
def test_every_pair_of_dtypes(ufunc, dtype):
    cases = [lambda x, *ys, i=i: ufunc(x, ys[i]) for i in range(len(DTYPES))]
    assert_all_agree(cases, extremes(dtype)[:, None], *map(extremes, DTYPES))


@pytest.mark.parametrize("name", BINARY.split())
@pytest.mark.parametrize("dtype", [*map(np.dtype, "?bLf")], ids=str)
def test_an_operator_with_a_constant_on_either_side(name, dtype):
    apply = getattr(operator, name)
    constants = [*NUMBERS, np.float64(2), np.int16(-3), np.array([[0], [3]], np.uint8), [[1], [2]]]
    cases = [lambda x, c=c: apply(x, c) for c in constants]
    cases += [lambda x, c=c: apply(c, x) for c in constants]
    assert_all_agree(cases, extremes(dtype), ulps=4 * (name == "pow"))


@pytest.mark.parametrize(
    "function",
    [
        lambda x: (-x, +x, abs(x), *divmod(x, 3), *divmod(7, x), *np.divmod(x, -2)),
        lambda x: np.add(x, 1, dtype=np.float64),
        lambda x: np.add(x, 1.5, dtype=np.int8),
        lambda x: np.subtract.outer(x, x[:2]),
        lambda x: np.multiply(x, 2, out=None, where=True),
        lambda x: x + [x[0]],  # noqa: RUF005
    ],
)
def test_other_spellings(function):
    assert_agrees(function, np.array([3, 0, -8], np.int16))
    assert_agrees(function, np.array([3, 0.1, -8], np.float32))


def test_float_floor_division_keeps_the_sign_of_zero():
    x = extremes(np.dtype(float))
    got, want = (run(operator.floordiv, x[:, None], x) for run in (traced, untraced))
    assert_same(np.signbit(got[want == 0]), np.signbit(want[want == 0]))


def test_logarithms_are_whole_at_powers_of_their_base():
    powers = np.arange(-20.0, 23)
    assert_same(traced(np.log2, 2**powers), powers)
    assert_same(traced(np.log10, np.array([float(f"1e{n:.0f}") for n in powers])), powers)


def test_strings_compare_and_join():
    words = strings("a", "b\0", "b")
    assert_agrees(lambda x: (x == b"b", x != x[::-1], x + x), words)
    assert traced(lambda x: x == "b", np.array(["a", "b"])).tolist() == [False, True]
    with pytest.raises(hr.errors.UnimplementedError, match=r"np\.less is not supported on strings"):
        traced(lambda x: x < x, words)


@pytest.mark.parametrize("known", [True, False])
@pytest.mark.parametrize(
    ("function", "ops"),
    [
        (lambda x, i: (2 * x + 1.5) / x - 3, "Mul AddV2 RealDiv Sub"),
        (lambda x, i: np.tanh(x**2) ** 0.5, "Square Tanh Sqrt"),
        (lambda x, i: np.float32(2) * x + np.ones(3, np.int8), "Mul AddV2"),
        (lambda x, i: i // 2 % 3 << 1, "FloorDiv FloorMod LeftShift"),
        (lambda x, i: i / 2, "Cast RealDiv"),
        (lambda x, i: np.where(x > 0, x, 0), "Greater SelectV2"),
        (lambda x, i: x[1:, None, ::-1].mean(axis=0), "StridedSlice Mean"),
        (lambda x, i: x[:, [0, 2]] @ x.T[:2], "GatherV2 Transpose StridedSlice MatMul"),
    ],
)
def test_plain_code_gives_plain_ops(function, ops, known):
    arrays = np.ones((2, 3), np.float32), np.ones(3, np.int32)
    assert ops_of(function, *arrays, known=known) == ops.split()
