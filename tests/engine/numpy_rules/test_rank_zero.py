"""At rank 0, `+=` changes an array and leaves a scalar alone. NumPy says which a result is."""

import warnings

import numpy as np
import pytest

import headrace as hr
from tests.engine.numpy_rules.agreement import assert_agrees, traced, untraced
from tests.support import assert_same
from tools.generate_numpy_table import CALL, OPS, overridable, treatment

X = np.array([2.0, 3.0])
# A scalar, an array of rank 0, and a vector and a matrix of one element.
SOURCES = ["x.sum()", "(x * 1)[0, ...]", "x[:1] * 1", "x[None, :1] * 1"]
ARGUMENTS = ["a", "a, a", "a, ()", "a, 0", "a, (), ()", "a > 0, a, a", "[a > 0], [a]", "a, float"]


def changed_through_an_alias(source, expression, function=None):
    scope = {"np": np, "f": function}
    body = f"a = {source}; r = {expression}; assert r.ndim == 0; alias = r; r += 1; return alias, r"
    exec(f"def program(x): {body}", scope)
    return scope["program"]


@pytest.mark.parametrize("source", SOURCES[:2])
@pytest.mark.parametrize(
    "expression",
    [
        "a", "a.copy()", "a[()]", "a[...]", "a.T", "a.real", "a.conj()", "a.astype(int)", "-a",
        "a.copy().astype(float, copy=False)", "a.reshape(1).reshape(())", "a.squeeze()", "a + 1",
        "np.zeros((), like=x)", "np.full((), a, like=x)", "np.broadcast_arrays(a, a)[0].copy()",
    ],
)  # fmt: skip
def test_an_alias_sees_a_change_only_to_an_array(source, expression):
    assert_agrees(changed_through_an_alias(source, expression), X)


def test_each_function_gives_the_kind_that_numpy_gives():
    compared, wrong = 0, []
    for name, function in overridable().items():
        if treatment(name, function) not in (OPS, CALL) or name.startswith("empty"):
            continue
        for source, arguments in [(s, a) for s in SOURCES for a in ARGUMENTS]:
            program = changed_through_an_alias(source, f"f({arguments})", function)
            try:
                want = untraced(program, X)
            except Exception:  # these arguments do not suit the function, or give no rank 0
                continue
            try:
                with warnings.catch_warnings(action="ignore"):
                    got = traced(program, X)
            except hr.errors.OpError:
                continue
            compared += 1
            if np.array_equal(*got, equal_nan=True) != np.array_equal(*want, equal_nan=True):
                wrong.append(f"np.{name}({arguments}) of {source}")
    assert not wrong, "\n".join(wrong)
    assert compared > 500


def test_a_second_view_of_a_changed_array_is_refused():
    def program(x):
        array = (x * 1)[0, ...].copy()
        view = array.astype(array.dtype, copy=False)
        array *= -1.5
        return view

    with pytest.raises(hr.errors.UnimplementedError, match="used after"):
        traced(program, X)


def test_an_array_made_of_a_scalar_leaves_it_alone():
    def program(x):
        scalar = x.sum()
        arrays = [scalar[...], np.copy(scalar), np.pad(scalar, 1), np.tile(scalar, ())]
        for array in arrays:
            array[...] = 0
        return scalar, *arrays

    assert_same(traced(program, X), untraced(program, X))
