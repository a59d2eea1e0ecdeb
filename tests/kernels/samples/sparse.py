import numpy as np

from tests.support import strings

INDICES = np.array([[0, 1], [0, 3], [2, 0], [2, 1]])
SHUFFLED = INDICES[[2, 0, 3, 1]]
SHAPE = np.array([3, 4])
FLOATS = np.float32([1.5, -2, 3, 0.25])
INTS = np.int32([7, 5, 5, 5])
WORDS = strings("b", "a\0", "a", "b")


def parts(prefix, indices, values):
    return {f"{prefix}_indices": indices, f"{prefix}_values": values, f"{prefix}_shape": SHAPE}


SAMPLES = {
    "SparseReorder": [parts("input", SHUFFLED, WORDS), parts("input", INDICES, FLOATS)],
    "SparseToDense": [
        {"sparse_indices": INDICES, "output_shape": SHAPE, "sparse_values": v, "default_value": d}
        for v, d in [(FLOATS, np.array(0, np.float32)), (WORDS, strings("-", shape=()))]
    ],
    "SparseReshape": [
        {"input_indices": SHUFFLED, "input_shape": SHAPE, "new_shape": np.array([2, -1, 3])}
    ],
    "SparseFillEmptyRows": [
        {"indices": SHUFFLED, "values": v, "dense_shape": SHAPE, "default_value": d}
        for v, d in [(INTS, np.array(-1, np.int32)), (WORDS, strings("-", shape=()))]
    ],
    "SparseSoftmax": [parts("sp", INDICES, FLOATS), parts("sp", SHUFFLED, np.float16(FLOATS))],
    "SparseTensorDenseMatMul": [
        {**parts("a", SHUFFLED, FLOATS), "b": np.arange(8, dtype=np.float32).reshape(4, 2)},
        {
            **parts("a", np.int32(INDICES), INTS),
            "b": np.int32([[1, 2, 3], [4, 5, 6]]),
            "adjoint_a": True,
            "adjoint_b": True,
        },
    ],
    "SetSize": [parts("set", INDICES, INTS), parts("set", INDICES, WORDS)],
    "DenseToDenseSetOperation": [
        {"set1": INTS.reshape(2, 2), "set2": np.int32([[5], [1]]), "set_operation": "a-b"}
    ],
    "DenseToSparseSetOperation": [
        {"set1": WORDS[:3].reshape(3, 1), **parts("set2", INDICES, WORDS), "set_operation": "union"}
    ],
    "SparseToSparseSetOperation": [
        {
            **parts("set1", SHUFFLED, INTS),
            **parts("set2", INDICES, INTS),
            "set_operation": "intersection",
            "validate_indices": False,
        }
    ],
    "EditDistance": [
        {**parts("hypothesis", INDICES[1:], values[:3]), **parts("truth", INDICES, values)}
        for values in (INTS, WORDS)
    ],
}
for name in ("Sum", "Max", "SumSparse", "MaxSparse"):
    SAMPLES[f"SparseReduce{name}"] = [
        {**parts("input", SHUFFLED, FLOATS), "reduction_axes": np.int32([-1])},
        {**parts("input", INDICES, INTS), "reduction_axes": np.int32([0]), "keep_dims": True},
    ]
