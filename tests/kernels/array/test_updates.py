"""The ops that update, permute and reinterpret: TensorFlow's answers, and the errors."""

import numpy as np
import pytest

import headrace as hr
from tests.kernels.samples.array_updates import ANSWERS, COMPLEX_ANSWERS, GRID, IMAGE, f32, i32
from tests.support import assert_same

FIRST = {name: arguments for name, arguments, _ in reversed(ANSWERS + COMPLEX_ANSWERS)}


@pytest.mark.parametrize(("name", "arguments", "want"), ANSWERS + COMPLEX_ANSWERS)
def test_answers(name, arguments, want):
    got = getattr(hr.ops, name)(**arguments)
    assert_same(list(got) if isinstance(want, list) else got, want)


@pytest.mark.parametrize(
    ("name", "change", "message"),
    [
        ("Bitcast", {"input": f32([1, 2, 3]), "type": "int64"}, r"size 2, got shape \[3\]"),
        ("Bitcast", {"input": f32(1), "type": "int64"}, "last axis of size 2"),
        ("ReverseSequence", {"seq_lengths": [1, 4]}, r"seq_lengths\[1\] = 4"),
        ("ReverseSequence", {"seq_lengths": [-1, 1]}, r"seq_lengths\[0\] = -1"),
        ("ReverseSequence", {"seq_lengths": [1]}, "must be equal, got 2 and 1"),
        ("ReverseSequence", {"seq_dim": 0}, "are both 0"),
        ("ReverseSequence", {"seq_dim": 2}, "seq_dim 2 is out of range"),
        ("InvertPermutation", {"x": [1, 1]}, "holds 1 more than once"),
        ("InvertPermutation", {"x": [0, 2]}, r"x\[1\] = 2"),
        ("UnravelIndex", {"indices": i32([6])}, r"6 is not in \[0, 6\)"),
        ("UnravelIndex", {"indices": i32([[1]])}, "a scalar or a vector"),
        ("UnravelIndex", {"dims": i32([2, 0])}, "dims must be positive"),
        ("TensorScatterAdd", {"tensor": f32([1, 2])}, r"indices\[1\] = \[2\] is outside"),
        ("TensorScatterMax", {"updates": f32([1])}, r"updates must have shape \[3\]"),
        ("TensorStridedSliceUpdate", {"value": i32([1, 2, 3])}, "does not broadcast"),
        ("StridedSliceGrad", {"dy": f32([1])}, "dy must have the slice's shape"),
        ("InplaceAdd", {"v": i32([1, 2])}, r"v must have shape \[2, 3\]"),
        ("Empty", {"shape": i32([-1])}, "negative"),
        ("LinSpace", {"num": 0}, "num must be positive"),
        ("Concat", {"concat_dim": 0}, r"values\[1\] has shape \[2, 1\]"),
        ("ConcatOffset", {"concat_dim": 0}, r"shape\[1\] is \[1, 3\]"),
        ("ParallelConcat", {"shape": [2, 4]}, r"values\[0\] must have shape"),
        ("ParallelConcat", {"shape": [None, 3]}, "fully known"),
        ("Reverse", {"dims": [True]}, "must be equal, got 2 and 1"),
        ("SpaceToBatch", {"input": GRID}, "of rank 4"),
        ("BatchToSpace", {"input": IMAGE}, "not a multiple of 4"),
        ("BroadcastGradientArgs", {"s1": i32([2])}, "do not broadcast"),
        ("CheckNumericsV2", {"tensor": f32([np.nan])}, r"image: tensor\[0\] is nan"),
        ("SegmentSumV2", {"num_segments": 2}, r"segment_ids\[2\] = 2"),
        ("SegmentMaxV2", {"segment_ids": [1, 0, 2]}, "must be sorted"),
        ("SegmentProd", {"segment_ids": [1, 0, 2]}, "must be sorted"),
    ],
)
def test_errors(name, change, message):
    with pytest.raises(hr.errors.InvalidArgumentError, match=message):
        getattr(hr.ops, name)(**FIRST[name] | change)


def test_concat_carries_a_partly_known_shape():
    with hr.Graph().as_default():
        sizes = hr.ops.Shape(hr.placeholder(hr.float32, [None, 3]))
        assert hr.ops.Empty(hr.ops.Concat(0, [sizes, i32([2])]), hr.int8).shape == (None, 3, 2)
