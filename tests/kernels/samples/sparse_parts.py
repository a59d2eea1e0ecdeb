import numpy as np

from tests.kernels.samples.sparse import FLOATS, INDICES, INTS, SHAPE, WORDS, parts

OTHER = np.array([[0, 0], [0, 3], [2, 1], [2, 2]])
PAIR = {**parts("a", INDICES, FLOATS), **parts("b", OTHER, -FLOATS[::-1])}
TENSOR = {"indices": INDICES, "values": WORDS, "shape": SHAPE}
COUNTED = {"indices": INDICES, "values": INTS, "dense_shape": SHAPE, "weights": FLOATS}
CWISE = [
    {**parts("sp", INDICES, FLOATS), "dense": FLOATS},
    {**parts("sp", INDICES, INTS), "dense": np.int32([[-2], [1], [3]])},
]

SAMPLES = {
    "SparseSlice": [{**TENSOR, "start": np.array([0, 1]), "size": np.array([9, 2])}],
    "SparseSplit": [{**TENSOR, "split_dim": np.array(-1), "num_split": 3}],
    "SparseConcat": [
        {"indices": [INDICES, OTHER], "values": [WORDS] * 2, "shapes": [SHAPE] * 2, "concat_dim": 1}
    ],
    "SparseAdd": [{**PAIR, "thresh": np.array(3, np.float32)}],
    "SparseSparseMaximum": [PAIR],
    "SparseSparseMinimum": [PAIR],
    "SparseTensorDenseAdd": [{**parts("a", INDICES, FLOATS), "b": np.ones(SHAPE, np.float32)}],
    "SparseDenseCwiseAdd": CWISE,
    "SparseDenseCwiseMul": CWISE,
    "SparseDenseCwiseDiv": CWISE,
    "SparseBincount": [{**COUNTED, "size": np.array(6, np.int32)}],
    "SparseCountSparseOutput": [{**COUNTED, "binary_output": False, "maxlength": 6}],
    "DenseCountSparseOutput": [
        {"values": INTS, "weights": FLOATS, "binary_output": False, "minlength": 9},
        {"values": OTHER, "weights": FLOATS[:0], "binary_output": True},
    ],
    "Bincount": [
        {"arr": INTS, "size": np.array(7, np.int32), "weights": w} for w in (FLOATS, INTS[:0])
    ],
}
