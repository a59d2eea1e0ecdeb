import numpy as np

from tests.kernels.samples.dense import ONE, floats, ints


def ramp(*shape):
    """Small whole numbers in a fixed order, for answers that were recorded from TensorFlow."""
    return (np.arange(np.prod(shape), dtype=np.float32) * 5 % 7 - 3).reshape(shape)


LSTM = {
    "cs_prev": ramp(1, 2) * 2,
    "h_prev": ramp(1, 2) / 4,
    "w": ramp(3, 8) / 4,
    "wci": np.float32([0.5, -0.5]),
    "wcf": np.float32([0.25, 1]),
    "wco": np.float32([-1, 0.75]),
    "b": ramp(8) / 2,
}
GRU = {
    "h_prev": ramp(1, 2) / 4,
    "w_ru": ramp(3, 4) / 4,
    "w_c": ramp(3, 2) / 4,
    "b_ru": ramp(4) / 2,
    "b_c": ramp(2) / 2,
}
SEQUENCE = {"seq_len_max": np.array(2, np.int64), "x": ramp(3, 1, 1), **LSTM}
SCORES = floats(3, 4)

SAMPLES = {
    "FusedResizeAndPadConv2D": [
        {
            "input": ramp(1, 2, 2, 1),
            "size": np.int32([3, 4]),
            "paddings": np.int32([[0, 0], [1, 0], [0, 1], [0, 0]]),
            "filter": ramp(2, 2, 1, 1),
            "mode": "REFLECT",
            "strides": [1, 2, 2, 1],
            "padding": "VALID",
        }
    ],
    "LSTMBlockCell": [{"x": ramp(1, 1), **LSTM, "use_peephole": True}],
    "BlockLSTM": [SEQUENCE],
    "BlockLSTMV2": [{**SEQUENCE, "use_peephole": True}],
    "GRUBlockCell": [{"x": ramp(1, 1), **GRU}],
    "CTCGreedyDecoder": [{"inputs": floats(5, 2, 3), "sequence_length": ints(5, 3)}],
    "SoftmaxCrossEntropyWithLogits": [
        {"features": SCORES, "labels": ramp(3, 4)},
        {"features": ramp(4), "labels": ramp(3, 1)},
    ],
    "SparseSoftmaxCrossEntropyWithLogits": [{"features": SCORES, "labels": ints(3, 0, 1)}],
    "L2Loss": [{"t": SCORES}],
    "InTopK": [{"predictions": SCORES, "targets": ints(3, 0, 1), "k": 2}],
    "InTopKV2": [{"predictions": SCORES, "targets": ints(3, 0, 1), "k": ONE}],
    "TopK": [{"input": SCORES, "k": 2}],
    "NthElement": [{"input": SCORES, "n": ONE}, {"input": ints(3, 1), "n": ONE, "reverse": True}],
    "DataFormatDimMap": [{"x": ints(0, -1, 2)}],
    "DataFormatVecPermute": [{"x": ints(5, 6, 7, 8)}, {"x": ints(5, 6, 7, 8).reshape(2, 2)}],
    "BiasAddV1": [{"value": SCORES, "bias": ramp(4)}],
    "BatchNormWithGlobalNormalization": [
        {
            "t": floats(2, 1, 3, 4),
            **dict.fromkeys(["m", "v", "beta", "gamma"], ramp(4) + 4),
            "variance_epsilon": 0.5,
            "scale_after_normalization": True,
        }
    ],
}
