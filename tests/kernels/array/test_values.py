"""The array ops' results and refusals, in eager calls and in graphs that know more or less."""

import itertools

import numpy as np
import pytest

import headrace as hr
from tests.support import as_constant, assert_same, build, fed, strings

Invalid = hr.errors.InvalidArgumentError


def i32(values):
    return np.array(values, np.int32)


def i64(values):
    return np.array(values, np.int64)


def f32(values):
    return np.array(values, np.float32)


V = i32([1, 2, 3, 4, 5])
M = i32([[1, 2, 3], [4, 5, 6]])
C = np.arange(24, dtype=np.int32).reshape(2, 3, 4)
IMAGE = np.arange(16, dtype=np.int32).reshape(1, 4, 4, 1)
BATCHED = i32([[0, 2, 8, 10], [1, 3, 9, 11], [4, 6, 12, 14], [5, 7, 13, 15]]).reshape(4, 2, 2, 1)
DEEP = i32([[0, 1, 4, 5], [2, 3, 6, 7], [8, 9, 12, 13], [10, 11, 14, 15]]).reshape(1, 2, 2, 4)
A, AB = strings("a", shape=()), strings("a", "b\0")
NO_PADS = i32([[0, 0], [0, 0]])
ZERO, ONE, TWO = i32(0), i32(1), i32(2)


def first_fed(shape_of):
    """The first input is fed and the others are constants, which picks the specialized kernels."""
    return lambda array, feeds: (as_constant if feeds else fed(shape_of))(array, feeds)


STAND_INS = [
    None,
    as_constant,
    fed(lambda array: None),
    first_fed(lambda array: array.shape),
    first_fed(lambda array: [None] * array.ndim),
    first_fed(lambda array: None),
]


def run(op, inputs, attrs, stand_in):
    function = getattr(hr.ops, op)
    if stand_in is None:
        return function(*inputs, **attrs)
    graph, tensors, feeds = build(lambda all: function(*all, **attrs), {"all": inputs}, stand_in)
    with hr.Session(graph) as session:
        return session.run(tensors, feeds)


def strided(begin, end, strides):
    return [i32(begin), i32(end), i32(strides)]


def bounds(dtype, *values):
    return [np.array(value, dtype) for value in values]


CHANNELS_FIRST = {"block_size": 2, "data_format": "NCHW"}
IGNORE = {"bad_indices_policy": "IGNORE"}
TOP = 2**64 - 1

RESULTS = [
    ("Shape", [C], {"out_type": "int64"}, i64([2, 3, 4])),
    ("Size", [C], {}, i32(24)),
    ("Rank", [A], {}, ZERO),
    ("ShapeN", [[M, ONE]], {}, [i32([2, 3]), i32([])]),
    ("Reshape", [C, i32([4, -1])], {}, C.reshape(4, 6)),
    ("Reshape", [M, i32(-1)], {}, M.ravel()),
    ("Reshape", [V[:1], i32([])], {}, ONE),
    ("Reshape", [C[:0], i32([0, 2, -1])], {}, np.empty((0, 2, 6), np.int32)),
    ("ExpandDims", [M, i32([-1])], {}, M[..., None]),
    ("Squeeze", [M[None, :1]], {"axis": [0, -3]}, M[:1]),
    ("Transpose", [C, i32([-1, 0, 1])], {}, C.transpose(2, 0, 1)),
    ("ReverseV2", [C, i32([0, -1])], {}, C[::-1, :, ::-1]),
    ("ConcatV2", [[M, M[:, :1]], i32([-1])], {}, i32([[1, 2, 3, 1], [4, 5, 6, 4]])),
    ("Pack", [[A, A]], {}, strings("a", "a")),
    ("Pack", [[M, -M]], {"axis": -2}, np.stack([M, -M], -2)),
    ("Unpack", [AB], {"num": 2}, [A, strings("b\0", shape=())]),
    ("Split", [i32(-1), C], {"num_split": 2}, [C[..., :2], C[..., 2:]]),
    ("SplitV", [V, i32([1, -1, 0]), ZERO], {"num_split": 3}, [V[:1], V[1:], V[:0]]),
    ("Slice", [M, i32([1, 1]), i32([-1, 1])], {}, M[1:, 1:2]),
    ("StridedSlice", [V, *strided([9], [-9], [-2])], {}, V[::-2]),
    ("StridedSlice", [AB, *strided([-2], [0], [1])], {"shrink_axis_mask": 1, "begin_mask": 1}, A),
    (
        "StridedSlice",
        [C, *strided([0, 0, 1], [0, 0, 0], [0, 0, 1])],
        {"new_axis_mask": 3, "ellipsis_mask": 2, "end_mask": 4},
        C[None, ..., 1:],
    ),
    ("Gather", [M, i64([[1], [0]])], {}, M[[[1], [0]]]),
    ("GatherV2", [C.T, i32([2, 0]), i32(-2)], {}, C.T[:, [2, 0]]),
    ("GatherV2", [C, i32([3, 1]), TWO], {"batch_dims": 1}, i32([[3, 7, 11], [13, 17, 21]])),
    ("GatherV2", [M, i32([[2], [0]]), ONE], {"batch_dims": -1}, i32([[3], [4]])),
    ("GatherNd", [M, i32([[1, 2], [0, 0]])], {}, i32([6, 1])),
    ("GatherNd", [AB, i32([[-1], [0], [2]])], IGNORE, strings("", "a", "")),
    ("ScatterNd", [i32([[1], [1]]), M, i32([2, 3])], {}, i32([[0, 0, 0], [5, 7, 9]])),
    ("ScatterNd", [i32([[1], [1]]), AB, i32([2])], {}, strings("", "ab\0")),
    ("ScatterNd", [i32([[-1], [1]]), V[:2], i32([2])], IGNORE, i32([0, 2])),
    ("TensorScatterUpdate", [V, i32([[1], [1]]), i32([8, 9])], {}, i32([1, 9, 3, 4, 5])),
    ("Pad", [AB, i32([[1, 0]])], {}, strings("", "a", "b\0")),
    ("PadV2", [V[:1], i32([[1, 2]]), TWO], {}, i32([2, 1, 2, 2])),
    ("Tile", [C, i32([2, 1, 3])], {}, np.tile(C, (2, 1, 3))),
    ("BroadcastTo", [M[:, :1], i32([1, 2, 2])], {}, i32([[[1, 1], [4, 4]]])),
    ("BroadcastArgs", [i32([2, 1, 0]), i32([4, 1])], {}, i32([2, 4, 0])),
    ("Fill", [TWO, i32([7])], {}, i32([7, 7])),
    ("ZerosLike", [AB], {}, strings("", "")),
    ("OnesLike", [np.array([False])], {}, np.array([True])),
    ("Range", bounds(np.int8, -128, 127, 127), {}, np.array([-128, -1, 126], np.int8)),
    ("Range", bounds(np.uint64, TOP - 2, TOP, 1), {}, np.array([TOP - 2, TOP - 1], np.uint64)),
    ("Range", bounds(np.int64, 2**60, 2**60 - 3, -2), {}, i64([2**60, 2**60 - 2])),
    ("Range", bounds(np.float32, 0, 1, 0.3), {}, f32([0, 0.3, 0.6, 0.90000004])),
    ("OneHot", [i32([-1, 1, 2]), TWO, ONE, ZERO], {}, i32([[0, 0], [0, 1], [0, 0]])),
    ("OneHot", [i32([-1, 1, 2]), TWO, ONE, TWO], {"axis": 0}, i32([[2, 2, 2], [2, 1, 2]])),
    ("OneHot", [V, i32(999), ONE, ZERO], {}, np.eye(5, 999, 1, np.int32)),
    ("Where", [f32([0, -0.0, np.nan, 0.5])], {}, i64([[2], [3]])),
    ("Where", [C % 5], {}, np.argwhere(C % 5)),
    ("SpaceToBatchND", [IMAGE, i32([2, 2]), NO_PADS], {}, BATCHED),
    ("SpaceToBatchND", [V[None], i32([2]), i32([[1, 0]])], {}, i32([[0, 2, 4], [1, 3, 5]])),
    ("BatchToSpaceND", [BATCHED, i32([2, 2]), i32([[1, 0], [0, 2]])], {}, IMAGE[:, 1:, :2]),
    ("SpaceToDepth", [IMAGE], {"block_size": 2}, DEEP),
    ("DepthToSpace", [DEEP], {"block_size": 2}, IMAGE),
    ("DynamicPartition", [V, V % 2], {"num_partitions": 3}, [V[1::2], V[::2], V[:0]]),
    ("DynamicPartition", [V, V % 2 * 8], {"num_partitions": 9}, [V[1::2], *[V[:0]] * 7, V[::2]]),
    ("DynamicStitch", [[i32([3, 0]), ZERO], [V[:2], i32(9)]], {}, i32([9, 0, 0, 1])),
    ("ParallelDynamicStitch", [[i32([1, 0])], [M]], {}, M[::-1]),
    ("Roll", [C, i32([1, -5, 2]), i32([1, -1, 2])], {}, np.roll(C, (1, -3), (1, 2))),
    ("MatrixBandPart", [C, ONE, ZERO], {}, np.triu(np.tril(C), -1)),
    ("MatrixBandPart", [C, i32(-1), ONE], {}, np.tril(C, 1)),
]

REFUSALS = [
    ("EnsureShape", [M], {"shape": [None, 2]}, r"2\]"),
    ("CheckNumerics", [f32([1, np.inf])], {"message": "loss"}, r"loss: tensor\[1\] is inf"),
    ("Reshape", [M, i32([4])], {}, r"cannot reshape \[2, 3\]"),
    ("Reshape", [M, i32([-2, 3])], {}, r"got \[-2, 3\]"),
    ("Reshape", [M, i32([[2, 3]])], {}, "must be a vector"),
    ("ExpandDims", [M, i32(-4)], {}, "axis -4"),
    ("Squeeze", [M], {"axis": [0]}, "does not have size 1"),
    ("Squeeze", [ONE], {"axis": [0]}, "axis 0"),
    ("Transpose", [M, i32([1, -1])], {}, "twice"),
    ("Transpose", [M, i64([2**32 + 1, 0])], {}, "4294967297"),
    ("ReverseV2", [M, i32([1, -1])], {}, "twice"),
    ("ConcatV2", [[M, C[0]], ZERO], {}, r"values\[1\] has shape \[3, 4\]"),
    ("ConcatV2", [[M, M], i32(-(2**31))], {}, "axis -2147483648"),
    ("ConcatV2", [[ONE, ONE], ZERO], {}, "scalars"),
    ("Pack", [[V[:1], ONE]], {}, r"values\[1\] has shape \[\]"),
    ("Pack", [[V, V]], {"axis": 2**40}, "out of range"),
    ("Unpack", [M], {"num": 3}, "num is 3"),
    ("Split", [ZERO, V], {"num_split": 2}, "size 5"),
    ("SplitV", [V, i32([6, -1]), ZERO], {"num_split": 2}, "do not add up"),
    ("Slice", [V, i32([-1]), i32([1])], {}, r"begin \[-1\]"),
    ("Slice", [V, i32([3]), i32([3])], {}, r"within shape \[5\]"),
    ("StridedSlice", [V, *strided([5], [6], [1])], {"shrink_axis_mask": 1}, "index 5"),
    ("StridedSlice", [V, *strided([0], [1], [-1])], {"shrink_axis_mask": 1}, "is -1"),
    ("StridedSlice", [V, *strided([0], [1], [0])], {}, "cannot be 0"),
    ("StridedSlice", [ONE, *strided([0], [1], [1])], {}, "too many"),
    ("Gather", [V, i32([0, -1])], {}, r"indices\[1\] = -1 is not in \[0, 5\)"),
    ("GatherV2", [V, i64([2**32]), ZERO], {}, r"indices\[0\] = 4294967296"),
    ("GatherV2", [M.T, i32([[0, -1]]), ZERO], {}, r"indices\[0, 1\] = -1"),
    ("GatherV2", [M, i32([3, 0]), ONE], {"batch_dims": 1}, r"indices\[0\] = 3"),
    ("GatherV2", [M, ZERO, i32(-(2**31))], {}, "axis -2147483648"),
    ("GatherV2", [ONE, ZERO, ZERO], {}, "rank"),
    ("GatherNd", [M, i32([[0, 0], [0, 3]])], {}, r"indices\[1\] = \[0, 3\]"),
    ("GatherNd", [M, i32([[-1]])], {}, r"\[-1\]"),
    ("ScatterNd", [i32([[-1]]), V[:1], i32([4])], {}, r"\[-1\]"),
    ("TensorScatterUpdate", [M, i32([[0]]), M], {}, r"updates must have shape \[1, .*got \[2, 3\]"),
    ("Pad", [V, i32([[-1, 0]])], {}, "negative"),
    ("MirrorPad", [V, i32([[5, 0]])], {"mode": "REFLECT"}, "too wide"),
    ("Tile", [M, i32([2])], {}, "one entry for each axis"),
    ("BroadcastTo", [V[None], i32([5])], {}, r"does not broadcast to \[5\]"),
    ("BroadcastArgs", [i32([2]), i32([3])], {}, "do not broadcast"),
    ("Fill", [i32([-1]), ZERO], {}, "negative"),
    ("Fill", [i32([5]), V], {}, "value must be a scalar"),
    ("Range", [ZERO, ONE, ZERO], {}, "delta 0"),
    ("Range", bounds(np.float32, 0, np.inf, 1), {}, "too many"),
    ("Range", bounds(np.float32, 0, np.nan, 1), {}, "nan"),
    ("OneHot", [V, i32(-1), ONE, ZERO], {}, "negative"),
    ("SpaceToBatchND", [IMAGE, i32([3, 2]), NO_PADS], {}, "not a multiple of 3"),
    ("BatchToSpaceND", [BATCHED, i32([0, 2]), NO_PADS], {}, "positive"),
    ("DepthToSpace", [IMAGE], {"block_size": 2}, "channels, 1"),
    ("DynamicPartition", [V, -V], {"num_partitions": 2}, r"partitions\[0\] = -1"),
    ("DynamicStitch", [[i32([1, -1])], [M]], {}, "= -1"),
    ("DynamicStitch", [[ZERO, ONE], [V, V[:1]]], {}, r"data\[1\]"),
    ("Roll", [V, ONE, ONE], {}, "axis 1"),
    ("MatrixBandPart", [M, i32(3), ZERO], {}, "only 2 rows"),
]


@pytest.mark.parametrize("op, inputs, attrs, want", RESULTS, ids=[case[0] for case in RESULTS])
def test_result(op, inputs, attrs, want):
    for stand_in in STAND_INS:
        assert_same(run(op, inputs, attrs, stand_in), want)


@pytest.mark.parametrize("op, inputs, attrs, text", REFUSALS, ids=[case[0] for case in REFUSALS])
@pytest.mark.falls_back("folding", "binding")
def test_refusal_names_the_op_and_the_values(op, inputs, attrs, text):
    for stand_in in STAND_INS:
        with pytest.raises(Invalid, match=text) as caught:
            run(op, inputs, attrs, stand_in)
        assert op in str(caught.value)


@pytest.mark.parametrize("mode, widest", [("REFLECT", 1), ("SYMMETRIC", 2)])
def test_mirror_pad_is_numpys_at_every_width(mode, widest):
    for widths in itertools.product(range(widest + 1), repeat=4):
        paddings = i32([widths[:2], widths[1:3], widths[2:]])
        assert_same(hr.ops.MirrorPad(C, paddings, mode), np.pad(C, paddings, mode.lower()))


@pytest.mark.parametrize("op", [hr.ops.SpaceToDepth, hr.ops.DepthToSpace])
def test_channels_first_is_channels_last_transposed(op):
    image = np.arange(2 * 4 * 6 * 8).reshape(2, 4, 6, 8)
    got = op(image.transpose(0, 3, 1, 2), **CHANNELS_FIRST)
    assert_same(got, op(image, block_size=2).transpose(0, 3, 1, 2))


@pytest.mark.parametrize("dtype", [np.bool_, np.float32, np.int64])
@pytest.mark.parametrize("axis", [1, -1])
def test_concat_of_many_narrow_rows_is_numpys(dtype, axis):
    whole = np.random.default_rng(0).integers(0, 3, (3000, 4, 4)).astype(dtype)
    values = [part.copy() for part in np.split(whole, [1, 1, 3], axis)]
    for stand_in in STAND_INS:
        assert_same(run("ConcatV2", [values, i32(axis)], {}, stand_in), whole)
    with pytest.raises(Invalid, match=r"values\[1\]"):
        hr.ops.ConcatV2([values[0], values[0][:1]], axis)


@pytest.mark.parametrize("dtype", [np.float16, np.float32, np.float64, np.int8, np.bool_])
def test_scatter_adds_repeated_slices_as_numpy_does(dtype):
    random = np.random.default_rng(0)
    indices, updates = random.integers(0, 4, (50, 2)), random.integers(0, 3, (50, 3)).astype(dtype)
    want = np.zeros((4, 5, 3), dtype)
    np.add.at(want, tuple(indices.T), updates)
    assert_same(hr.ops.ScatterNd(indices, updates, want.shape), want)


def test_a_negative_zero_keeps_its_sign():
    for stand_in in STAND_INS:
        assert np.signbit(run("Fill", [i32([2]), f32(-0.0)], {}, stand_in)).all()
        assert np.signbit(run("OneHot", [V, i32(999), f32(-1), f32(-0.0)], {}, stand_in)).all()


def test_a_shape_that_does_not_fit_its_dtype_is_refused():
    huge = np.broadcast_to(ONE, (2**31,))
    assert_same(hr.ops.Size(huge, out_type="int64"), i64(2**31))
    for op in (hr.ops.Shape, hr.ops.Size):
        with pytest.raises(Invalid, match="2147483648"):
            op(huge)


def test_assert_shows_its_data():
    assert hr.ops.Assert(True, [V]) is None
    with pytest.raises(Invalid, match=r"assertion failed: \[a\] \[1 2\.\.\.\]"):
        hr.ops.Assert(False, [A, V], summarize=2)
