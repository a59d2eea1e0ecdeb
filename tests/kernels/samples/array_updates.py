"""Calls of the array ops that update, permute and reinterpret, each with TensorFlow's answer."""

import numpy as np

from tests.support import strings

f32, i32, i64, u8, c64 = np.float32, np.int32, np.int64, np.uint8, np.complex64
NAN = np.nan
GRID = i32([[1, 2, 3], [4, 5, 6]])
IMAGE = f32([1, 2, 3, 4]).reshape(1, 2, 2, 1)
PADDED = f32([0, 2, 1, 0, 0, 4, 3, 0]).reshape(4, 1, 2, 1)
MARGINS = i32([[0, 0], [1, 1]])
SCATTER = {"indices": i32([[0], [2], [0]]), "updates": f32([5, 1, -2])}
NANS = {"tensor": f32([NAN, 1]), "indices": i64([[0], [1]]), "updates": f32([1, NAN])}
ROWS = {"x": GRID, "i": i32([-1, 3]), "v": i32([[1, 1, 1], [2, 2, 2]])}
COLUMN = {"begin": i32([0, 1]), "end": i32([0, 2]), "strides": i32([-1, 1])}
COLUMN |= {"begin_mask": 1, "end_mask": 1, "shrink_axis_mask": 2}
RUNS = {"data": i32([2, 3, -4]), "segment_ids": i32([0, 0, 2]), "num_segments": np.array(4, i32)}
COMPLEX_RUNS = {"data": c64([[1j], [2], [3]]), "segment_ids": i32([0, 0, 2])}


def scalars(**values):
    return {name: np.array(value) for name, value in values.items()}


def scatter(tensor, dtype=f32):
    return SCATTER | {
        "tensor": np.array(tensor, dtype),
        "updates": SCATTER["updates"].astype(dtype),
    }


ANSWERS = [
    ("Bitcast", {"input": f32([1, -2]), "type": "int32"}, i32([0x3F800000, -0x40000000])),
    ("Bitcast", {"input": np.array(258, np.int16), "type": "uint8"}, u8([2, 1])),
    ("Bitcast", {"input": u8([[1, 1], [0, 2]]), "type": "int16"}, np.int16([257, 512])),
    ("Bitcast", {"input": c64([1 + 2j]), "type": "float32"}, f32([[1, 2]])),
    ("Bitcast", {"input": i64([]), "type": "int32"}, np.zeros((0, 2), i32)),
    (
        "ReverseSequence",
        {"input": GRID, "seq_lengths": i64([2, 3]), "seq_dim": 1},
        i32([[2, 1, 3], [6, 5, 4]]),
    ),
    (
        "ReverseSequence",
        {"input": GRID[:, None], "seq_lengths": i64([2, 0, 1]), "seq_dim": 0, "batch_dim": 2},
        i32([[[4, 2, 3]], [[1, 5, 6]]]),
    ),
    ("InvertPermutation", {"x": i32([2, 0, 1])}, i32([1, 2, 0])),
    ("UnravelIndex", {"indices": i32([5, 1]), "dims": i32([2, 3])}, i32([[1, 0], [2, 1]])),
    ("UnravelIndex", {"indices": np.array(4, i32), "dims": i32([2, 3])}, i32([1, 1])),
    ("TensorScatterAdd", scatter([1, 2, 3]), f32([4, 2, 4])),
    ("TensorScatterAdd", scatter([1j, 2, 3], c64), c64([3 + 1j, 2, 4])),
    ("TensorScatterAdd", scatter([1, 2]) | {"bad_indices_policy": "IGNORE"}, f32([4, 2])),
    ("TensorScatterSub", scatter([1, 2, 3], np.float16), np.float16([-2, 2, 2])),
    (
        "TensorScatterSub",
        {"tensor": u8([1, 9]), "indices": i32([[0], [1]]), "updates": u8([2, 2])},
        u8([255, 7]),
    ),
    ("TensorScatterMin", scatter([1, 2, 3], i64), i64([-2, 2, 1])),
    ("TensorScatterMax", scatter([1, 2, 3]), f32([5, 2, 3])),
    ("TensorScatterMin", NANS, f32([NAN, 1])),
    ("TensorScatterMax", NANS, f32([NAN, 1])),
    (
        "TensorScatterUfunc",
        {
            "tensor": f32([1, 2, 3]),
            "indices": i64([[2], [0], [2]]),
            "operands": [i32([2, 5, 4])],
            "ufunc": "multiply",
        },
        f32([5, 2, 24]),
    ),
    ("ScatterNdNonAliasingAdd", SCATTER | {"input": f32([1, 2, 3])}, f32([4, 2, 4])),
    (
        "TensorStridedSliceUpdate",
        COLUMN | {"input": GRID, "value": i32([8, 9])},
        i32([[1, 9, 3], [4, 8, 6]]),
    ),
    (
        "TensorStridedSliceUpdate",
        COLUMN | {"input": GRID, "value": np.array(0, i32)},
        i32([[1, 0, 3], [4, 0, 6]]),
    ),
    ("StridedSliceGrad", COLUMN | {"shape": i32([2, 2]), "dy": f32([8, 9])}, f32([[0, 9], [0, 8]])),
    ("InplaceUpdate", ROWS, i32([[1, 2, 3], [2, 2, 2]])),
    (
        "InplaceUpdate",
        {"x": strings("a", "b"), "i": i32([0]), "v": strings("c")},
        strings("c", "b"),
    ),
    ("InplaceAdd", ROWS, i32([[1, 2, 3], [7, 8, 9]])),
    ("InplaceSub", ROWS, i32([[1, 2, 3], [1, 2, 3]])),
    ("Empty", {"shape": i32([2]), "dtype": "float32", "init": True}, f32([0, 0])),
    ("Empty", {"shape": i32([1]), "dtype": "string"}, strings("")),
    ("LinSpace", scalars(start=f32(0.1), stop=f32(1), num=i32(4)), f32([0.1, 0.39999998, 0.7, 1])),
    ("LinSpace", scalars(start=f32(3), stop=f32(1), num=i32(1)), f32([3])),
    (
        "Concat",
        {"concat_dim": np.array(-1, i32), "values": [GRID, GRID[:, :1]]},
        i32([[1, 2, 3, 1], [4, 5, 6, 4]]),
    ),
    ("Concat", {"concat_dim": np.array(0, i32), "values": [i32([7]), i32([1])]}, i32([7, 1])),
    (
        "ConcatOffset",
        {"concat_dim": np.array(-1, i32), "shape": [i32([1, 2]), i32([1, 3]), i32([1, 4])]},
        [i32([0, 0]), i32([0, 2]), i32([0, 5])],
    ),
    ("ParallelConcat", {"values": [GRID[:1], GRID[1:]], "shape": [2, 3]}, GRID),
    ("Reverse", {"tensor": GRID, "dims": np.array([False, True])}, i32([[3, 2, 1], [6, 5, 4]])),
    ("SpaceToBatch", {"input": IMAGE, "paddings": MARGINS, "block_size": 2}, PADDED),
    ("BatchToSpace", {"input": PADDED, "crops": MARGINS, "block_size": 2}, IMAGE),
    (
        "BroadcastGradientArgs",
        {"s0": i32([2, 1, 1, 3]), "s1": i32([1, 4, 1])},
        [i32([1, 2]), i32([0, 1, 3])],
    ),
    ("BroadcastGradientArgs", {"s0": i32([2, 1]), "s1": i32([2, 1])}, [i32([]), i32([])]),
    ("DeepCopy", {"x": GRID}, GRID),
    ("Copy", {"input": GRID}, GRID),
    ("CopyHost", {"input": GRID, "tensor_name": "grid:0"}, GRID),
    ("GuaranteeConst", {"input": GRID}, GRID),
    ("DebugGradientIdentity", {"input": GRID}, GRID),
    ("CheckNumericsV2", {"tensor": IMAGE, "message": "image"}, IMAGE),
    ("SegmentSumV2", RUNS, i32([5, 0, -4, 0])),
    ("SegmentProdV2", RUNS, i32([6, 1, -4, 1])),
    ("SegmentMinV2", RUNS, i32([2, 2**31 - 1, -4, 2**31 - 1])),
    ("SegmentMaxV2", RUNS, i32([3, -(2**31), -4, -(2**31)])),
]
# These ops have their samples in other modules.
COMPLEX_ANSWERS = [
    ("OnesLike", {"x": c64([2j])}, c64([1])),
    ("Where", {"condition": c64([0, 1j])}, i64([[1]])),
    ("ScatterNd", SCATTER | {"updates": c64([1j, 2, 3]), "shape": i32([3])}, c64([3 + 1j, 0, 2])),
    ("SegmentSum", COMPLEX_RUNS, c64([[2 + 1j], [0], [3]])),
    ("SegmentMean", COMPLEX_RUNS, c64([[1 + 0.5j], [0], [3]])),
    ("SegmentProd", COMPLEX_RUNS, c64([[2j], [1], [3]])),
]

SAMPLES = {
    "Print": [{"input": GRID, "data": [IMAGE], "first_n": 0}],
    "PrintV2": [{"input": np.array(b"", object), "end": ""}],
}
for _name, _arguments, _ in ANSWERS:
    SAMPLES.setdefault(_name, []).append(_arguments)
