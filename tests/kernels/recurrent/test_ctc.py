"""Greedy CTC decoding. The answers are TensorFlow's."""

import re

import numpy as np
import pytest

import headrace as hr
from tests.support import assert_same

Invalid = hr.errors.InvalidArgumentError
LOGITS = 2 * np.eye(3, dtype=np.float32)[[[0, 1], [0, 2], [2, 1], [0, 1], [1, 0]]]


@pytest.mark.parametrize(
    ("attrs", "rows"),
    [
        ({}, [[0, 0, 0, 1], [1, 1, 1]]),
        ({"merge_repeated": True}, [[0, 0, 1], [1, 1]]),
        ({"blank_index": 0}, [[2, 1], [1, 2, 1, 1]]),
    ],
)
def test_decoding(attrs, rows):
    indices = [(i, j) for i, row in enumerate(rows) for j in range(len(row))]
    sparse = map(np.int64, (indices, rows[0] + rows[1], [2, max(map(len, rows))]))
    got = hr.ops.CTCGreedyDecoder(LOGITS, [5, 4], **attrs)
    assert_same(list(got), [*sparse, np.float32([[-10], [-8]])])


def test_empty_sequences_and_nan():
    got = hr.ops.CTCGreedyDecoder(LOGITS, [-1, 0])
    assert [output.tolist() for output in got] == [[], [], [2, 0], [[0], [0]]]
    logits = np.float32([[[0, np.nan, 1, 0]], [[np.nan, 1, 0, 0]]])
    assert hr.ops.CTCGreedyDecoder(logits, [2])[1].tolist() == [2, 0]


@pytest.mark.parametrize(
    ("lengths", "blank", "text"),
    [
        ([5, 6], 0, "sequence_length[1] = 6"),
        ([5], 0, "batch sizes"),
        ([1, 1], 3, "blank_index 3 is not one of 3 classes"),
    ],
)
def test_bad_input_says_why(lengths, blank, text):
    with pytest.raises(Invalid, match=re.escape(text)):
        hr.ops.CTCGreedyDecoder(LOGITS, lengths, blank_index=blank)
