"""Fusion and planning.

Traced float32 arithmetic, which runs as one native loop. numexpr and JAX use both cores, as
headrace does. JAX is timed on arrays that are already its own, and waits for its result.
"""

from functools import partial
from typing import Any

import numpy as np

import headrace as hr
from perf.harness import Bench, Contender, optional

FORMULA = "(a * b + c) * (a - b) / (c * c + 1) - 2 * a + b"
ADDS = 1000


def formula(a: Any, b: Any, c: Any) -> Any:
    return (a * b + c) * (a - b) / (c * c + 1) - 2 * a + b


def chain(x: Any, y: Any) -> Any:
    for _ in range(ADDS):
        x = x + y
    return x


def _jax(function: Any, *arrays: np.ndarray) -> Contender:
    import jax

    jitted, own = jax.jit(function), [jax.device_put(array) for array in arrays]
    return Contender(lambda: jitted(*own).block_until_ready(), np.asarray)


def _arithmetic(bench: Bench) -> None:
    rng = np.random.default_rng(0)
    table = bench.table("A formula of ten ops", f"`{FORMULA}`", rtol=1e-4, atol=1e-5)
    traced = hr.function(formula)
    sizes = {"8": 8, "4K": 4096, "256K": 2**18, "4M": 2**22}
    for case, size in sizes.items():
        a, b, c = rng.random((3, size), np.float32)
        contenders: dict[str, Any] = {
            "headrace": partial(traced, a, b, c),
            "NumPy": partial(formula, a, b, c),
        }
        with optional():
            import numexpr

            compiled = numexpr.NumExpr(FORMULA, [(name, float) for name in "abc"])
            contenders["numexpr"] = partial(compiled, a, b, c)
        with optional():
            contenders["jax.jit"] = _jax(formula, a, b, c)
        table.time(case, contenders)
    for peer in ("NumPy", "numexpr", "jax.jit"):
        table.ratio(f"On {peer}", of=peer, to="headrace")
    table.target("Ten ops on 8 elements against NumPy", "On NumPy", at_least=2, cases=["8"])
    table.target("Ten ops on 4M elements against NumPy", "On NumPy", at_least=3, cases=["4M"])
    table.target("Ten ops against jax.jit", "On jax.jit", at_least=0.9, cases=["256K", "4M"])

    table = bench.table("A traced chain of 1,000 adds")
    x, y = rng.random((2, 8), np.float32)
    table.time("8", {"headrace": partial(hr.function(chain), x, y), "NumPy": partial(chain, x, y)})
    table.ratio("Speed-up", of="NumPy", to="headrace")
    table.target("1,000 traced adds against NumPy", "Speed-up", at_least=20)


def _planner(count: int) -> Any:
    """Plans a chain in which fused groups alternate with other nodes."""
    with hr.Graph().as_default() as graph:
        end = x = hr.placeholder(hr.float32, [None, 4])
        axis = hr.constant(1)
        for _ in range(count // 4):
            end = hr.ops.Cumsum(hr.identity(hr.ops.Tanh(hr.ops.AddV2(end, x))), axis)
    return lambda: hr.Session(graph).make_callable(end, [x])


def _planning(bench: Bench) -> None:
    note = "Pruning, optimising, binding kernels and generating the runner."
    table = bench.table("Planning", note, check=False, limit=120)
    small = bench.pick(full=10_000, quick=2_000, smoke=100)
    fewer, more = f"{small:,} nodes", f"{small * 10:,} nodes"
    table.once("A chain", {fewer: _planner(small), more: _planner(small * 10)})
    table.ratio("Growth", of=more, to=fewer)
    table.target("Ten times the nodes: growth in planning time", "Growth", at_most=13)


def measure(bench: Bench) -> None:
    _arithmetic(bench)
    _planning(bench)
