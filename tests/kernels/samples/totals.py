import numpy as np

X = np.arange(6, dtype=np.float32).reshape(2, 3) - 2.3
THREE = np.array(3, np.int32)

SAMPLES = {
    "AccumulateNV2": [{"inputs": inputs, "shape": [2, 3]} for inputs in ([X], [X, X * 2])],
    "ApproximateEqual": [{"x": X, "y": X * X, "tolerance": 1.0}],
    "CumulativeLogsumexp": [{"x": X, "axis": np.array(1), "exclusive": True}],
    "HistogramFixedWidth": [{"values": X, "value_range": np.float32([-1, 2]), "nbins": THREE}],
    "SparseMatMul": [{"a": X, "b": X, "transpose_b": True, "a_is_sparse": True}],
}
