"""The warnings for code that means something else once it is traced."""

import subprocess
import sys
import warnings
from types import SimpleNamespace

import numpy as np
import pytest

import headrace as hr

RNG = np.random.default_rng(0)


def warnings_of(function, *arguments, wrap=np.asarray):
    traced = hr.function(function)
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        for size in (1, 2, 2):
            traced(wrap(np.ones(size)), *arguments)
    assert all(warning.filename == __file__ for warning in caught)
    return [str(warning.message) for warning in caught]


def noise():
    return RNG.normal()


def test_a_draw_warns_once():
    legacy, inner = np.random.RandomState(0), hr.function(lambda x: x + RNG.random())
    for function, *arguments in [
        (lambda x: x + np.random.rand(),),
        (lambda x: x + RNG.random(),),
        (lambda x: x + noise(),),
        (lambda x: x + legacy.randn(),),
        (lambda x: inner(x) + 1,),
        (lambda x: hr.cond(x.sum() > 0, lambda: x + RNG.random(), lambda: x),),
        (lambda x, rng: x + rng.random(), np.random.default_rng()),
        (lambda x, model: x + model.rng.random(), SimpleNamespace(rng=legacy)),
    ]:
        [message] = warnings_of(function, *arguments)
        assert "drew random numbers" in message and "pass them as an argument" in message


def test_no_draw_gives_no_warning():
    assert warnings_of(lambda x, rng: x if RNG else -x, RNG) == []
    assert warnings_of(lambda x: x + np.random.default_rng(0).random()) == []
    assert warnings_of(lambda x: x + hr.ops.RandomUniform([1], hr.float64)) == []


@pytest.mark.parametrize(("draw", "warns"), [("rand()", True), ("default_rng(0).random()", False)])
def test_a_trace_that_first_imports_the_generator(draw, warns):
    script = f"import headrace as hr, numpy as np; hr.function(lambda: np.random.{draw})()"
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, check=True)
    assert (b"drew random numbers" in done.stderr) == warns


@pytest.mark.parametrize("library", ["pandas", "polars"])
def test_a_series_warns_once(library):
    [message] = warnings_of(lambda x: x.std(), wrap=pytest.importorskip(library).Series)
    assert library in message.lower() and "to_numpy" in message
