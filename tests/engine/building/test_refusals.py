"""A refusal gives the user's line, and advice that fits what the line says."""

import numpy as np
import pytest

import headrace as hr

special = pytest.importorskip("scipy.special")
stats = pytest.importorskip("scipy.stats")
RNG = np.random.default_rng(0)


@pytest.mark.parametrize(
    ("function", "advice"),
    [
        (lambda x: np.r_[0, x], "np.r_ needs its values: write np.hstack"),
        (lambda x: np.c_[x, x], "np.c_ needs its values: write np.column_stack"),
        (lambda x: RNG.choice(x, 2), "draw outside"),
        (lambda x: np.asarray(RNG.choice(x)), "draw outside"),
        (lambda x: np.random.permutation(x), "draw outside"),
        (lambda x: special.logsumexp(x), "np.logaddexp.reduce"),
        (lambda x: special.softmax(x), "np.exp(x - m)"),
        (lambda x: stats.norm.sf(x), "ndtr(-x)"),
        (lambda x: np.ma.masked_invalid(x), "numpy's masked_invalid needs"),
        (lambda x: np.array([x, x]), "np.stack"),
        (lambda x: np.ones(3)[x.astype(int)], "hr.constant(array)[tensor]"),
        (lambda x: np.linalg.eig(x[:, None] * x), "np.linalg.eigh"),
        (lambda x: np.apply_along_axis(sum, 0, x), "`axis=`"),
        (lambda x: x.view(int), "hr.ops.Bitcast"),
        (lambda x: x if x[0] else -x, "hr.cond"),
    ],
)
def test_advice_fits_the_line(function, advice):
    with pytest.raises(hr.errors.OpError) as caught:
        hr.function(function)(np.ones(3))
    assert advice in str(caught.value)
    assert "asarray" not in str(caught.value)
    assert f"{__file__}:{function.__code__.co_firstlineno}" in str(caught.value)


def test_asarray_is_named_where_it_was_written():
    with pytest.raises(hr.errors.InvalidArgumentError, match=r"leave out np\.asarray"):
        hr.function(lambda x: np.asarray(x, dtype=float))(np.ones(3))
