import numpy as np

from tests.kernels.samples.sparse import INDICES, SHAPE, WORDS

DENSE = np.array([[1, -2], [3, 4], [5, 2**40]])
COLUMNS = {"indices": [INDICES], "values": [WORDS], "shapes": [SHAPE], "dense_inputs": [DENSE]}
MODES = [
    ({"hashed_output": True, "num_buckets": 100, "hash_key": -3}, "int64"),
    ({"hashed_output": False, "num_buckets": 0, "hash_key": 0}, "string"),
]

SAMPLES = {
    "SparseCross": [
        {**COLUMNS, **mode, "out_type": dtype, "internal_type": "int64"} for mode, dtype in MODES
    ],
    "SparseCrossV2": [{**COLUMNS, "sep": np.array(b"|", object)}],
    "SparseCrossHashed": [
        {
            **COLUMNS,
            "values": [INDICES[:, 1] - 1],
            "dense_inputs": [dense],
            "num_buckets": np.array(0),
            "strong_hash": np.array(strong),
            "salt": np.array([7, -1]),
        }
        for strong, dense in [(False, DENSE), (True, WORDS[:3, None])]
    ],
    "RaggedCross": [
        {
            "ragged_values": [WORDS],
            "ragged_row_splits": [np.int32([0, 1, 2, 4])],
            "sparse_indices": [INDICES],
            "sparse_values": [INDICES[:, 1]],
            "sparse_shape": [SHAPE],
            "dense_inputs": [DENSE],
            "input_order": "SDR",
            "out_values_type": dtype,
            "out_row_splits_type": "int32",
            **mode,
        }
        for mode, dtype in MODES
    ],
}
