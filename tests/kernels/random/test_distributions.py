"""The random ops."""

from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import headrace as hr

each_op = pytest.mark.parametrize(
    "name", ["RandomUniform", "RandomStandardNormal", "TruncatedNormal"]
)


def draws(name, count, threads=1, **seeds):
    with hr.Graph().as_default() as graph:
        numbers = getattr(hr.ops, name)([200], hr.float64, **seeds)
    with hr.Session(graph) as session, ThreadPoolExecutor(threads) as pool:
        return list(pool.map(lambda _: session.run(numbers).tobytes(), range(count)))


@pytest.mark.parametrize("dtype", ["float16", "float32", "float64"])
def test_distributions(dtype):
    uniform = hr.ops.RandomUniform([100_000], dtype, seed=1)
    normal = hr.ops.RandomStandardNormal([100_000], dtype, seed=1)
    assert uniform.dtype == normal.dtype == dtype
    assert uniform.min() >= 0 and uniform.max() < 1
    np.testing.assert_allclose(
        np.quantile(uniform.astype(float), [0.1, 0.9]), [0.1, 0.9], atol=0.01
    )
    np.testing.assert_allclose(
        np.quantile(normal.astype(float), [0.159, 0.977]), [-1, 2], atol=0.04
    )


@each_op
def test_seeds_fix_the_sequence_of_each_session(name):
    first = draws(name, 3, seed=-1, seed2=2)
    assert len(set(first)) == 3
    assert draws(name, 3, seed=-1, seed2=2) == first
    assert draws(name, 3, seed=2, seed2=-1) != first
    assert draws(name, 1) != draws(name, 1)


@each_op
def test_different_seed_pairs_give_different_numbers(name):
    pairs = [(1, 0), (0, 1), (1, 1), (2**32 + 1, 0), (2**32, 0)]
    assert len({draws(name, 1, seed=a, seed2=b)[0] for a, b in pairs}) == len(pairs)


@each_op
def test_threads_share_one_sequence(name):
    assert sorted(draws(name, 40, threads=4, seed=5)) == sorted(draws(name, 40, seed=5))


@each_op
def test_eager_calls_go_on_and_check_their_shape(name):
    function = getattr(hr.ops, name)
    assert function([4], hr.float64, seed=3).tolist() != function([4], hr.float64, seed=3).tolist()
    with pytest.raises(hr.errors.InvalidArgumentError, match=r"negative size, got \[2, -1\]"):
        function([2, -1], hr.float32)


@pytest.mark.parametrize("dtype", ["float16", "float32", "float64"])
def test_truncated_normal(dtype):
    numbers = hr.ops.TruncatedNormal([100, 500], dtype, seed=1)
    assert numbers.dtype == dtype and abs(numbers).max() < 2
    assert numbers.std(dtype=float) == pytest.approx(0.8796, abs=0.01)


def test_integers_fill_their_range():
    assert set(hr.ops.RandomUniformInt([200], -2, 3, seed=1).tolist()) == {-2, -1, 0, 1, 2}
    assert hr.ops.RandomUniformInt([0], 3, 3).shape == (0,)
    with pytest.raises(hr.errors.InvalidArgumentError, match="less than maxval, got 3 and 3"):
        hr.ops.RandomUniformInt([1], 3, 3)


def test_shuffle_moves_whole_rows():
    rows = np.arange(40).reshape(20, 2)
    shuffled = hr.ops.RandomShuffle(rows, seed=1).tolist()
    assert shuffled != rows.tolist() == sorted(shuffled)


def test_multinomial_follows_each_row():
    logits = np.float32([[0, np.log(3), -np.inf], [-np.inf, 900, 900]])
    classes = hr.ops.Multinomial(logits, 20_000, seed=1, output_dtype=hr.int32)
    assert classes.dtype == np.int32
    shares = [np.bincount(row, minlength=3) / len(row) for row in classes]
    np.testing.assert_allclose(shares, [[0.25, 0.75, 0], [0, 0.5, 0.5]], atol=0.015)
