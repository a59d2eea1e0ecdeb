import numpy as np

X = np.float32([[-7, -0.3, 0.01], [0.4, 2.5, 9]])
LOW, HIGH = np.float32([-1, -2, 0]), np.float32([1, 3, 6])
SCALARS = {"input_min": LOW[0, ...], "input_max": HIGH[0, ...]}
VECTORS = {"input_min": LOW, "input_max": HIGH, "axis": 1, "range_given": True}

SAMPLES = {
    "FakeQuantWithMinMaxArgs": [{"inputs": X}],
    "FakeQuantWithMinMaxVars": [{"inputs": X, "min": LOW[0, ...], "max": HIGH[0, ...]}],
    "FakeQuantWithMinMaxVarsPerChannel": [{"inputs": X, "min": LOW, "max": HIGH}],
    "QuantizeAndDequantize": [{"input": X}, {"input": X.astype(np.float16)}],
    "QuantizeAndDequantizeV2": [{"input": X, **SCALARS}, {"input": X, **VECTORS}],
    "QuantizeAndDequantizeV3": [{"input": X, **SCALARS, "num_bits": np.array(4, np.int32)}],
    "QuantizeAndDequantizeV4": [{"input": X, **SCALARS, "axis": 0, "round_mode": "HALF_UP"}],
}
