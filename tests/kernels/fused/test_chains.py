"""Each link of a chain gives NumPy's bits, in whole strips and in every kind of tail."""

import itertools
import os
import subprocess
import sys

import numpy as np
import pytest

from headrace.graphs.passes.fusion import Formula, Instruction
from headrace.kernels.fused.elementwise_loop import native_loop
from tests.shared import ROOT

BINARY = [np.add, np.subtract, np.multiply, np.divide, np.maximum, np.minimum]
UNARY = [np.negative, np.absolute, np.square, np.sqrt]
LENGTHS = [*range(1, 162), 255, 256, 2047, 2048, 2049, 4500]
floats = pytest.mark.parametrize("dtype", [np.dtype("f4"), np.dtype("f8")], ids=str)


def specials(dtype):
    info = np.finfo(dtype)
    plain = [0.0, -0.0, np.nan, np.inf, -np.inf, 1, -0.1, 3]
    return np.array([*plain, info.max, info.smallest_subnormal], dtype)


def loop_of(dtype, inputs, *steps):
    instructions = tuple(Instruction(function, operands, dtype) for function, operands in steps)
    return native_loop(Formula((dtype,) * inputs, (), instructions, (inputs + len(steps) - 1,), ()))


def assert_bits(loop, function, *arrays):
    with np.errstate(all="ignore"):
        [got], want = loop(*arrays), function(*arrays)
    # IEEE 754 leaves open which NaN an operation gives.
    assert (
        np.where(got != got, np.nan, got).tobytes()
        == np.where(want != want, np.nan, want).tobytes()
    )


@floats
@pytest.mark.parametrize("function", BINARY)
def test_binary_links_with_the_accumulator_on_either_side(function, dtype):
    pairs = np.array(list(itertools.product(specials(dtype), repeat=2)))
    x, y = np.resize(pairs, (4600, 2)).T.copy()
    first = loop_of(dtype, 2, (np.negative, (0,)), (function, (2, 1)))
    second = loop_of(dtype, 2, (np.negative, (0,)), (function, (1, 2)))
    for n in LENGTHS:
        a, b = x[n % 100 :][:n], y[n % 100 :][:n]
        scalar = specials(dtype)[n % 10, ...]
        for operands in (a, b), (a, scalar), (scalar, b):
            assert_bits(first, lambda a, b: function(-a, b), *operands)
            assert_bits(second, lambda a, b: function(b, -a), *operands)


@floats
@pytest.mark.parametrize("function", UNARY)
def test_unary_links(function, dtype):
    x, loop = np.resize(specials(dtype), 4600), loop_of(dtype, 1, (function, (0,)))
    for n in LENGTHS:
        assert_bits(loop, function, x[n % 10 :][:n])


@floats
def test_a_product_is_rounded_before_it_is_added(dtype):
    loop = loop_of(dtype, 2, (np.square, (0,)), (np.multiply, (2, 1)), (np.add, (3, 2)))
    x, y = np.random.default_rng(0).normal(size=(2, 4500)).astype(dtype)
    for n in LENGTHS:
        assert_bits(loop, lambda a, b: a * a * b + a * a, x[:n], y[:n])


@pytest.mark.parametrize("width", ["16", "32"])
def test_narrower_vectors(width):
    env = {**os.environ, "HEADRACE_VECTOR_BYTES": width}
    command = [sys.executable, "-m", "pytest", "-q", __file__, "-k", "not narrower"]
    done = subprocess.run(command, env=env, cwd=ROOT, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout
