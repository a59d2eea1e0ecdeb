import numpy as np

import headrace as hr
from tests.support import strings

OUTER, SPLITS = np.array([0, 1, 1, 3]), np.array([0, 2, 2, 5])
ROW_IDS, IDS = np.array([0, 0, 2, 2, 2]), np.array([3, 1, 0, 3, 3])
FLOATS, WORDS = np.float32([1.5, -2, 3, 0.25, 8]), strings("a", "b\0", "", "d", "é")
NO_WEIGHTS = np.float32([])


def padded(shape, values, default, **partitions):
    return {
        "shape": np.array(shape),
        "values": values,
        "default_value": default,
        "row_partition_tensors": list(partitions.values()),
        "row_partition_types": [kind.upper() for kind in partitions],
    }


def encoded(folder):
    return {
        "encoded_ragged": hr.ops.RaggedTensorToVariant([SPLITS], FLOATS, batched_input=False),
        "input_ragged_rank": -1,
        "output_ragged_rank": 1,
        "Tvalues": hr.float32,
    }


SAMPLES = {
    "RaggedTensorToSparse": [
        {"rt_nested_splits": [OUTER, SPLITS], "rt_dense_values": values}
        for values in (FLOATS, WORDS, IDS.repeat(2).reshape(5, 2))
    ],
    "RaggedTensorToTensor": [
        padded(-1, FLOATS, np.array(0, np.float32), row_splits=SPLITS),
        padded([-1, 2], WORDS, strings("-", shape=()), row_splits=np.int32(SPLITS)),
        padded(
            [4, -1, 2], np.c_[IDS, IDS], IDS[:2], first_dim_size=np.array(3), value_rowids=ROW_IDS
        ),
        padded([-1, 1, 4], IDS, np.array(7), row_splits=OUTER, value_rowids=ROW_IDS),
    ],
    "RaggedFillEmptyRows": [
        {"value_rowids": ROW_IDS, "values": IDS, "nrows": np.array(4), "default_value": np.array(9)}
    ],
    "RaggedGather": [
        {
            "params_nested_splits": [OUTER, SPLITS],
            "params_dense_values": WORDS,
            "indices": indices,
            "OUTPUT_RAGGED_RANK": indices.ndim + 1,
        }
        for indices in (np.array(2), np.int32([2, 1, 0]), np.array([[0, 2], [2, 2]]))
    ],
    "RaggedRange": [
        {"starts": IDS, "limits": ROW_IDS, "deltas": np.array(-2)},
        {
            "starts": np.array(0, np.float32),
            "limits": FLOATS,
            "deltas": FLOATS / 4,
            "Tsplits": "int32",
        },
    ],
    "RaggedTensorToVariant": [
        {"rt_nested_splits": [OUTER, SPLITS], "rt_dense_values": WORDS, "batched_input": False}
    ],
    "RaggedTensorFromVariant": [encoded],
    "RaggedBincount": [
        {"splits": SPLITS, "values": IDS, "size": np.array(4), "weights": weights}
        for weights in (FLOATS, NO_WEIGHTS)
    ],
    "RaggedCountSparseOutput": [
        {"splits": SPLITS, "values": IDS, "weights": FLOATS, "binary_output": False}
    ],
}
