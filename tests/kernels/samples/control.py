import numpy as np

import headrace as hr
from tests.functions import define
from tests.support import strings

MATRIX = np.arange(6, dtype=np.float32).reshape(3, 2)
ANY_SHAPE = np.array(-1, np.int32)
ONE = np.array(1, np.int32)
SAME = define("same", lambda x: x, hr.float32)
FIXED = define("fixed", lambda x: np.ones(4, np.float32), hr.float32)
ROWS = hr.ops.TensorListFromTensor(MATRIX, ANY_SHAPE)
WORDS = hr.ops.TensorListFromTensor(strings("a", "b\0"), ANY_SHAPE)
UNSET = hr.ops.TensorListReserve(np.array([2], np.int32), 3, hr.float32)

CALL = [{"args": [MATRIX], "Tout": [hr.float32], "f": f} for f in (SAME, FIXED)]
BRANCH = {"input": [MATRIX], "Tout": [hr.float32]}
IF = [
    {"cond": cond, "then_branch": SAME, "else_branch": FIXED, **BRANCH}
    for cond in (np.array(True), np.array(0.0), np.zeros(2, np.int32), strings("", shape=()))
]
CASE = [
    {"branch_index": np.array(index, np.int32), "branches": [SAME, FIXED], **BRANCH}
    for index in (0, 1, -1)
]
WHILE = [
    {
        "input": [np.array(go), MATRIX],
        "cond": define("go", lambda go, x: go, hr.bool, hr.float32),
        "body": define("once", lambda go, x: [False, np.ones(4, np.float32)], hr.bool, hr.float32),
    }
    for go in (True, False)
]
LISTS = [
    {"input_handle": handle, "element_shape": np.array(shape, np.int32), "element_dtype": dtype}
    for handle, shape, dtype in [
        (ROWS, [2], hr.float32),
        (ROWS, -1, hr.float32),
        (UNSET, [-1], hr.float32),
        (WORDS, [], hr.string),
    ]
]

SAMPLES = {
    "PartitionedCall": CALL,
    "StatefulPartitionedCall": CALL,
    "If": IF,
    "StatelessIf": IF,
    "Case": CASE,
    "StatelessCase": CASE,
    "While": WHILE,
    "StatelessWhile": WHILE,
    "TensorListFromTensor": [{"tensor": MATRIX, "element_shape": np.array([-1])}],
    "TensorListReserve": [
        {"element_shape": np.array([2]), "num_elements": ONE, "element_dtype": hr.int8}
    ],
    "TensorListGetItem": [{**sample, "index": ONE} for sample in LISTS],
    "TensorListSetItem": [{"input_handle": UNSET, "index": ONE, "item": MATRIX[0]}],
    "TensorListStack": LISTS,
    "TensorListLength": [{"input_handle": ROWS}],
}
