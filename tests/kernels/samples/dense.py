import numpy as np


def floats(*shape, dtype=np.float32):
    return np.random.default_rng(len(shape)).normal(size=shape).astype(dtype)


def ints(*values):
    return np.array(values, np.int32)


CUBE = floats(2, 3, 4)
COUNTS = np.arange(24, dtype=np.int32).reshape(2, 3, 4) % 5 - 2
ONE = np.array(1, np.int32)


def reductions(*inputs):
    return [
        sample
        for x in inputs
        for sample in (
            {"input": x, "axis": ONE},
            {"input": x, "axis": ints(0, -1), "keep_dims": True},
            {"input": x, "axis": ints()},
        )
    ]


NUMBERS = reductions(CUBE, COUNTS)
POSITIONS = [
    {"input": CUBE, "dimension": ONE},
    {"input": COUNTS[0], "dimension": np.array(-1), "output_type": "int32"},
]
SCANS = [{"x": CUBE, "axis": ONE}, {"x": COUNTS, "axis": ONE, "exclusive": True, "reverse": True}]
BATCHES = [{"x": CUBE, "y": floats(2, 4, 2)}, {"x": COUNTS, "y": COUNTS, "adj_y": True}]
LOGITS = [{"logits": CUBE}, {"logits": floats(19, dtype=np.float16)}]
DRAWS = [
    {"shape": ints(2, 3), "dtype": "float32"},
    {"shape": ints(), "dtype": "float16", "seed": 1},
]

SAMPLES = {
    **dict.fromkeys(["Sum", "Mean", "Max", "Min"], NUMBERS),
    "Prod": [*NUMBERS, {"input": ints(2, 3), "axis": ints(0)}],
    **dict.fromkeys(["All", "Any"], reductions(COUNTS > 0)),
    **dict.fromkeys(["ArgMax", "ArgMin"], POSITIONS),
    **dict.fromkeys(["Cumsum", "Cumprod"], SCANS),
    "MatMul": [
        {"a": floats(2, 3), "b": floats(3, 4)},
        {"a": floats(2, 3), "b": floats(4, 3), "transpose_b": True},
        {"a": COUNTS[0], "b": COUNTS[1], "transpose_a": True},
    ],
    "BatchMatMul": BATCHES,
    "BatchMatMulV2": [*BATCHES, {"x": CUBE, "y": floats(4, 2)}],
    "BatchMatMulV3": [{"x": COUNTS.astype(np.int8), "y": COUNTS[0].T, "Tout": "int32"}],
    "Einsum": [
        {"inputs": [CUBE, floats(4, 2, 2)], "equation": "abc,cde->abde"},
        {"inputs": [CUBE, floats(1, 4, 5)], "equation": "...ij,...jk->i...k"},
        {"inputs": [COUNTS], "equation": "ijk->ijk"},
        {"inputs": [floats(3, 3)], "equation": "ii->i"},
    ],
    "Bucketize": [{"input": CUBE, "boundaries": [-1, 0.5]}, {"input": COUNTS, "boundaries": []}],
    "DenseBincount": [
        {"input": ints(1, 1, 7), "size": np.array(3, np.int32), "weights": floats(0)},
        {"input": COUNTS[0] + 2, "size": np.array(4, np.int32), "weights": floats(3, 4)},
    ],
    **dict.fromkeys(["Softmax", "LogSoftmax"], LOGITS),
    "TopKV2": [
        {"input": CUBE, "k": ONE},
        {"input": COUNTS, "k": np.array(3), "index_type": "int64"},
    ],
    **dict.fromkeys(["RandomUniform", "RandomStandardNormal"], DRAWS),
}
