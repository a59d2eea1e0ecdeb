"""The crosses, against `itertools.product` and hashes that TensorFlow gave."""

from functools import reduce
from itertools import product

import numpy as np
import pytest

import headrace as hr
from tests.kernels.samples.cross import COLUMNS, SAMPLES

Invalid = hr.errors.InvalidArgumentError
ops = hr.ops


@pytest.mark.parametrize(
    ("op", "sample", "start"),
    [
        ("SparseCross", 0, [13, 97, 35, 26, 68, 34, 9, 85]),
        ("SparseCross", 1, [b"b_X_1", b"b_X_-2", b"a\0_X_1", b"a\0_X_-2", b"a_X_5"]),
        ("SparseCrossV2", 0, [b"b|1", b"b|-2", b"a\0|1", b"a\0|-2", b"a|5", b"a|1099511627776"]),
        ("SparseCrossHashed", 0, [2710501547301610977, 2810017110717938343, 5294990489650201320]),
        ("SparseCrossHashed", 1, [3930523467401424362, 8852627440906138796, 8238405316109726828]),
        ("RaggedCross", 0, [83, 0, 67, 27, 77, 87, 98, 81, 23, 26, 10, 98]),
    ],
)
def test_values_are_tensorflows(op, sample, start):
    values = getattr(ops, op)(**SAMPLES[op][sample])[0 if op == "RaggedCross" else 1]
    assert values[: len(start)].tolist() == start


def test_sparse_layout():
    indices, _, shape = ops.SparseCrossV2(**COLUMNS, sep="")
    assert indices.tolist() == [[row, at] for row in (0, 2) for at in range(4)]
    assert shape.tolist() == [3, 4]


def concatenated(first, second):
    def mixed(number):
        number = number * factor % 2**64
        return number ^ number >> 47

    factor = 0xC6A4A7935BD1E995
    return mixed(mixed(first ^ factor ^ mixed(second) * factor))


def ragged_cross(values, splits, hashed):
    return ops.RaggedCross(
        *(values, splits, [], [], [], []),
        input_order="R" * len(values),
        hashed_output=hashed,
        num_buckets=0,
        hash_key=5,
        out_values_type=hr.int64 if hashed else hr.string,
        out_row_splits_type=hr.int64,
    )


@pytest.mark.parametrize("columns", [1, 2, 4])
def test_every_combination_comes_in_order(columns):
    rng = np.random.default_rng(columns)
    lengths = rng.integers(0, 4, (columns, 20))
    splits = [np.r_[0, own.cumsum()] for own in lengths]
    values = [rng.integers(-(2**63), 2**63, own[-1]) for own in splits]
    rows = zip(*(np.split(v, s[1:-1]) for v, s in zip(values, splits, strict=True)), strict=True)
    crosses = [cross for row in rows for cross in product(*(part.tolist() for part in row))]
    texts, out_splits = ragged_cross(values, splits, False)
    assert np.diff(out_splits).tolist() == lengths.prod(0).tolist()
    assert texts.tolist() == ["_X_".join(map(str, cross)).encode() for cross in crosses]
    hashes = [reduce(concatenated, cross, 5) % (2**63 - 1) for cross in crosses]
    assert ragged_cross(values, splits, True)[0].tolist() == hashes


def test_too_many_crosses_are_refused_before_they_are_made():
    with pytest.raises(Invalid, match="too many crosses"):
        ragged_cross([np.arange(256)] * 8, [np.array([0, 256])] * 8, True)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"indices": [COLUMNS["indices"][0][::-1]]}, r"sparse input 0's indices\[2\] is out of"),
        ({"shapes": [np.array([2, 4])]}, r"in row 2, which is not in \[0, 2\)"),
        ({"dense_inputs": [np.array([[1]])]}, r"equally many rows, got \[3, 1\]"),
        ({"dense_inputs": [np.array([1, 2, 3])]}, "dense input 0 must be a matrix"),
    ],
)
def test_bad_columns(change, message):
    with pytest.raises(Invalid, match=message):
        ops.SparseCrossV2(**{**COLUMNS, **change}, sep="")
