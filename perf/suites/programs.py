"""NumPy programs.

`hr.function` on the ordinary NumPy programs of an outside collection that it can trace, and on
single functions of a million elements. JAX and numba stand beside it where they are installed and
give NumPy's answer. JAX gets the same source with `jax.numpy` for `np`, and its own arrays.
"""

import math
import runpy
import types
import warnings
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import numpy as np

import headrace as hr
from perf.harness import Bench, Contender, optional
from perf.harness.answers import assert_same
from perf.harness.runner import ROOT

PROGRAMS = ROOT.parent / "shared" / "programs" / "programs.py"
RTOL, ATOL = 1e-4, 1e-5
Function = Callable[..., Any]


def _headrace(function: Function, arguments: tuple[Any, ...]) -> Contender:
    return Contender(partial(hr.function(function), *arguments), lambda result: result)


def _jax(function: Any, arguments: tuple[Any, ...]) -> Contender:
    import jax

    jax.config.update("jax_enable_x64", True)
    names = {**function.__globals__, "np": jax.numpy, "special": jax.scipy.special}
    ported = types.FunctionType(function.__code__, names, None, function.__defaults__)
    jitted, own = jax.jit(ported), jax.device_put(arguments)
    return Contender(lambda: jax.block_until_ready(jitted(*own)), jax.device_get)


def _numba(function: Function, arguments: tuple[Any, ...]) -> Contender:
    import numba

    return Contender(partial(numba.njit(function), *arguments), lambda result: result)


def _peers(function: Function, arguments: tuple[Any, ...], want: Any) -> dict[str, Contender]:
    found = {}
    for name, make in {"jax.jit": _jax, "numba": _numba}.items():
        try:
            with optional():
                peer = make(function, arguments)
                assert_same(want, peer.answer(peer.call()), RTOL, ATOL)
                found[name] = peer
        except Exception:  # each peer refuses a program with errors of its own
            continue
    return found


def _programs(bench: Bench) -> None:
    if not PROGRAMS.exists():
        print("skipped: ../shared/programs is not here")
        return
    table = bench.table("Programs", chart="ratio", rtol=RTOL, atol=ATOL)
    for name, (function, make_arguments) in runpy.run_path(str(PROGRAMS))["PROGRAMS"].items():
        arguments = make_arguments()
        ours = _headrace(function, arguments)
        try:
            # A program that draws random numbers traces with a warning, and has no one answer.
            with warnings.catch_warnings(action="error", category=UserWarning):
                ours.call()
        except (hr.errors.OpError, TypeError, UserWarning):
            print(f"skipped: {name} does not trace")
            continue
        plain = partial(function, *arguments)
        table.time(name, {"NumPy": plain, "headrace": ours, **_peers(function, arguments, plain())})
    table.ratio("On NumPy", of="NumPy", to="headrace")
    table.target("The programs against NumPy", "On NumPy", at_least=2, over="geomean")
    table.target("The slowest program against NumPy", "On NumPy", at_least=0.8)


def _single_functions(size: int) -> Iterator[tuple[str, Function, tuple[Any, ...]]]:
    rng = np.random.default_rng(0)
    x, codes = rng.normal(size=size), rng.integers(0, 1000, size)
    ordered, rows = np.sort(x), x.reshape(-1, 10)
    for function in (np.sort, np.argsort, np.median, np.unique, np.cumsum, np.std, np.argmax):
        yield function.__name__, function, (x,)
    yield "argsort, in order", np.argsort, (ordered,)
    yield "sort, rows of 10", np.sort, (rows,)
    yield "unique, 1,000 integers", np.unique, (codes,)
    yield "bincount", np.bincount, (codes,)
    yield "searchsorted, of 100", np.searchsorted, (ordered, x[:100])
    yield "searchsorted, among 100", np.searchsorted, (np.sort(x[:100]), x)
    yield "isin, 10 floats", np.isin, (x, x[:10])
    yield "isin, 100 integers", np.isin, (codes, codes[:100])
    yield "tanh, float32", np.tanh, (x.astype(np.float32),)
    yield "exp", np.exp, (x,)
    yield "maximum", np.maximum, (x, ordered)
    yield "floor_divide", np.floor_divide, (codes, codes[::-1] + 1)
    yield "clip, integers", partial(np.clip, min=2, max=800), (codes,)
    yield "any", np.any, (x,)
    yield "nonzero", np.nonzero, (x > 0,)
    yield "max, integers", np.max, (codes,)
    side = math.isqrt(size)
    square = x[: side * side].reshape(side, side)
    yield "repeat, rows", partial(np.repeat, repeats=2, axis=0), (square,)
    yield "take", np.take, (x, rng.integers(0, size, size))
    yield "m[i, j]", lambda m, i, j: m[i, j], (square, codes % side, codes[::-1] % side)
    yield "add, a complex number", lambda x: x + 1j, (x,)
    yield "dot", np.dot, (x, ordered)
    yield "vector @ matrix", np.matmul, (x[:side], square)
    yield "matrix @ matrix", np.matmul, (square, square.copy())
    yield "m.T @ m", lambda m: m.T @ m, (square,)
    yield "m.T @ m, rows of 10", lambda m: m.T @ m, (rows,)
    yield "norm, rows of 10", partial(np.linalg.norm, axis=1), (rows,)


def _functions(bench: Bench) -> None:
    table = bench.table("Single functions", rtol=RTOL, atol=ATOL)
    size = bench.pick(full=10**6, quick=10**6, smoke=10**5)
    for case, function, arguments in _single_functions(size):
        ours = _headrace(partial(_apply, function), arguments)
        table.time(case, {"NumPy": partial(function, *arguments), "headrace": ours})
    table.ratio("On NumPy", of="NumPy", to="headrace")
    table.target("The slowest single function against NumPy", "On NumPy", at_least=0.8)


def _apply(function: Function, *arrays: Any) -> Any:
    return function(*arrays)


def measure(bench: Bench) -> None:
    _programs(bench)
    _functions(bench)
