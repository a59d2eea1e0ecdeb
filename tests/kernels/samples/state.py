import numpy as np

from tests.state import handle
from tests.support import strings

MATRIX = np.arange(1, 7, dtype=np.float32).reshape(3, 2)
MATRIX_VARIABLE = handle("sample matrix", MATRIX)
WORDS_VARIABLE = handle("sample words", strings("a", "b", "c"))
ROWS, POINTS = np.array([2, 0, 2]), np.array([[2], [0], [2]], np.int32)
READS = [
    {"resource": MATRIX_VARIABLE, "dtype": "float32"},
    {"resource": WORDS_VARIABLE, "dtype": "string"},
]
BOUNDS = {"begin": np.array([0]), "end": np.array([3]), "strides": np.array([2])}

SAMPLES = {
    "VarHandleOp": [{"dtype": "float32", "shape": [2], "shared_name": "sample"}],
    "ReadVariableOp": READS,
    "AssignVariableOp": [{"resource": handle("sample unset"), "value": MATRIX}],
    "AssignAddVariableOp": [{"resource": MATRIX_VARIABLE, "value": MATRIX}],
    "AssignSubVariableOp": [{"resource": MATRIX_VARIABLE, "value": MATRIX}],
    "VarIsInitializedOp": [{"resource": MATRIX_VARIABLE}],
    "VariableShape": [{"input": MATRIX_VARIABLE}],
    "DisableCopyOnRead": [{"resource": MATRIX_VARIABLE}],
    "ResourceGather": [
        *[{**read, "indices": ROWS} for read in READS],
        {**READS[0], "indices": POINTS // 2, "batch_dims": 1},
    ],
    "ResourceGatherNd": [{**read, "indices": POINTS} for read in READS],
    "RngReadAndSkip": [
        {
            "resource": handle("sample generator", np.array([1, 2, 3])),
            "alg": np.array(1, np.int32),
            "delta": np.array(5, np.uint64),
        }
    ],
    "ResourceStridedSliceAssign": [{"ref": MATRIX_VARIABLE, **BOUNDS, "value": MATRIX[:2]}],
    **{
        f"ResourceScatter{name}": [
            {"resource": MATRIX_VARIABLE, "indices": ROWS, "updates": MATRIX}
        ]
        for name in ("Update", "Add", "Sub", "Mul", "Div", "Min", "Max")
    },
    **{
        f"ResourceScatterNd{name}": [{"ref": MATRIX_VARIABLE, "indices": POINTS, "updates": MATRIX}]
        for name in ("Update", "Add", "Sub", "Min", "Max")
    },
}
