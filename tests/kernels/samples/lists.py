import numpy as np

import headrace as hr

MATRIX = np.arange(6, dtype=np.float32).reshape(3, 2)
PAIR, TWO, INDICES = np.int32([2]), np.array(2, np.int32), np.int32([2, 0, 1])
ROWS = hr.ops.TensorListFromTensor(MATRIX, PAIR)
OF_ROWS = {"input_handle": ROWS, "element_dtype": hr.float32}
SCATTER = {"tensor": MATRIX, "indices": INDICES}

SAMPLES = {
    "EmptyTensorList": [{"element_shape": PAIR, "max_num_elements": TWO, "element_dtype": hr.int8}],
    "TensorListPushBack": [{"input_handle": ROWS, "tensor": MATRIX[0]}],
    "TensorListPushBackBatch": [{"input_handles": np.stack([ROWS] * 3), "tensor": MATRIX}],
    "TensorListPopBack": [{**OF_ROWS, "element_shape": PAIR}],
    "TensorListResize": [{"input_handle": ROWS, "size": TWO}],
    "TensorListConcatLists": [{"input_a": ROWS, "input_b": ROWS, "element_dtype": hr.float32}],
    "TensorListElementShape": [{"input_handle": ROWS, "shape_type": hr.int64}],
    "TensorListGather": [{**OF_ROWS, "indices": INDICES, "element_shape": PAIR}],
    "TensorListScatter": [{**SCATTER, "element_shape": PAIR}],
    "TensorListScatterV2": [{**SCATTER, "element_shape": PAIR, "num_elements": np.array(4, "i4")}],
    "TensorListScatterIntoExistingList": [{**SCATTER, "input_handle": ROWS}],
    "TensorListSplit": [
        {"tensor": MATRIX, "element_shape": np.int32([-1, 2]), "lengths": np.int64([1, 0, 2])}
    ],
    "TensorListConcat": [OF_ROWS, {**OF_ROWS, "element_shape": [2]}],
    "TensorListConcatV2": [{**OF_ROWS, "element_shape": PAIR, "leading_dims": np.int64([2])}],
    "ToBool": [{"input": MATRIX}, {"input": TWO}],
    "FakeParam": [{"dtype": hr.float32, "shape": shape} for shape in ([], [None, 2])],
}
