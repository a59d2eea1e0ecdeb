import numpy as np

from tests.support import strings


def ints(*values, dtype=np.int32):
    return np.array(values, dtype)


def scalar(value, dtype=np.int32):
    return np.array(value, dtype)


def counting(*shape):
    return np.arange(1, np.prod(shape) + 1, dtype=np.float32).reshape(shape)


CUBE = counting(2, 3, 4)
MATRIX = ints([1, 2, 3], [4, 5, 6])
WORDS = strings("a", "b\0", "", "d", "e", "f", shape=(2, 3))
MATRICES = [counting(2, 3), MATRIX, WORDS]
PADDINGS = ints([1, 0], [2, 1])


def each(name, **others):
    """The same call on a matrix of floats, of integers and of strings."""
    return [{name: matrix, **others} for matrix in MATRICES]


def one_of(matrix):
    return matrix[0, 1, ...]


STITCHES = [
    {"indices": [ints(3, 0), scalar(1)], "data": [matrix, matrix[0]]} for matrix in MATRICES
]

SAMPLES = {
    **{
        name: each("input")
        for name in ("StopGradient", "PreventGradient", "Snapshot", "Shape", "Size", "Rank")
    },
    "IdentityN": [{"input": [CUBE, WORDS]}],
    "ShapeN": [{"input": [CUBE, CUBE[0]], "out_type": "int64"}],
    "EnsureShape": each("input", shape=[None, 3]),
    "CheckNumerics": [{"tensor": CUBE, "message": "m"}],
    "Assert": [{"condition": np.array(True), "data": [CUBE, WORDS]}],
    "Reshape": [*each("tensor", shape=ints(3, -1)), {"tensor": CUBE, "shape": scalar(-1)}],
    "ExpandDims": each("input", axis=scalar(-2)),
    "Squeeze": [{"input": MATRIX[:1, :1]}, {"input": WORDS[:1]}],
    "Transpose": [*each("x", perm=ints(1, 0)), {"x": CUBE, "perm": ints(-1, 0, 1)}],
    "ReverseV2": each("tensor", axis=ints(-1)),
    "ConcatV2": [{"values": [m, m[:, :1]], "axis": scalar(-1)} for m in MATRICES],
    "Pack": [
        *({"values": [m, m[::-1]], "axis": axis} for m in MATRICES for axis in (0, -2)),
        {"values": [MATRIX]},
    ],
    "Unpack": [*each("value", num=3, axis=-1), {"value": WORDS[0, :1], "num": 1}],
    "Split": each("value", axis=scalar(1), num_split=3),
    "SplitV": each("value", size_splits=ints(-1, 1), axis=scalar(-1), num_split=2),
    "Slice": each("input", begin=ints(1, 1), size=ints(1, -1)),
    "StridedSlice": [
        *each("input", begin=ints(1, 2), end=ints(0, 0), strides=ints(1, -1), shrink_axis_mask=1),
        *each("input", begin=ints(1, 2), end=ints(0, 0), strides=ints(1, 1), shrink_axis_mask=3),
    ],
    "Gather": each("params", indices=ints([1], [0])),
    "GatherV2": [
        *each("params", indices=ints(2, 0), axis=scalar(-1)),
        {"params": WORDS[0], "indices": scalar(1), "axis": scalar(0)},
        {"params": CUBE, "indices": scalar(1), "axis": scalar(1)},
        {"params": CUBE, "indices": ints([1, 3], [0, 0]), "axis": scalar(2), "batch_dims": 1},
    ],
    "GatherNd": [
        *each("params", indices=ints([1, 2], [0, 0])),
        *each("params", indices=ints([1], [7]), bad_indices_policy="IGNORE"),
    ],
    "ScatterNd": each("updates", indices=ints([2], [2]), shape=ints(4, 3)),
    "TensorScatterUpdate": [
        {"tensor": m, "indices": ints([0]), "updates": m[1:]} for m in MATRICES
    ],
    "Pad": each("input", paddings=PADDINGS),
    "PadV2": [{"input": m, "paddings": PADDINGS, "constant_values": one_of(m)} for m in MATRICES],
    "MirrorPad": [
        *each("input", paddings=PADDINGS, mode="REFLECT"),
        *each("input", paddings=PADDINGS, mode="SYMMETRIC"),
    ],
    "Tile": [*each("input", multiples=ints(2, 3)), {"input": MATRIX, "multiples": ints(1, 1)}],
    "BroadcastTo": each("input", shape=ints(2, 2, 3)),
    "BroadcastArgs": [{"s0": ints(2, 1, 3), "s1": ints(4, 1)}, {"s0": ints(2), "s1": ints(2)}],
    "Fill": [
        *({"dims": ints(2, 2), "value": one_of(m)} for m in MATRICES),
        {"dims": ints(2, 2), "value": scalar(0, np.float32)},
    ],
    "ZerosLike": each("x"),
    "OnesLike": [{"x": CUBE}],
    "Range": [
        {"start": scalar(1, dtype), "limit": scalar(6, dtype), "delta": scalar(delta, dtype)}
        for dtype, delta in ((np.int32, 1), (np.int64, 2), (np.float32, 0.75))
    ],
    "OneHot": [
        {
            "indices": ints([0, 2], [-1, 1]),
            "depth": scalar(3),
            "on_value": one_of(m),
            "off_value": m[0, 2, ...],
            "axis": axis,
        }
        for m in MATRICES
        for axis in (-1, 1)
    ],
    "Where": [{"condition": CUBE % 3}, {"condition": np.array([True, False, True])}],
    "SpaceToBatchND": [{"input": CUBE, "block_shape": ints(2), "paddings": ints([1, 0])}],
    "BatchToSpaceND": [{"input": CUBE, "block_shape": ints(2), "crops": ints([1, 0])}],
    **{
        name: [
            {"input": counting(1, 4, 2, 4), "block_size": 2, "data_format": layout}
            for layout in ("NHWC", "NCHW")
        ]
        for name in ("SpaceToDepth", "DepthToSpace")
    },
    "DynamicPartition": [
        *each("data", partitions=ints(2, 0), num_partitions=3),
        {"data": CUBE, "partitions": MATRIX, "num_partitions": 9},
    ],
    "DynamicStitch": STITCHES,
    "ParallelDynamicStitch": STITCHES,
    "Roll": each("input", shift=ints(1, -4), axis=ints(0, -1)),
    "MatrixBandPart": each("input", num_lower=scalar(0), num_upper=scalar(1)),
}
