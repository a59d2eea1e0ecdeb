import numpy as np

from tests.kernels.samples.dense import floats

IMAGES = floats(2, 5, 6, 4)
SAME = {"strides": [1, 2, 1, 1], "padding": "SAME"}
VALID = {"strides": [1, 1, 2, 2], "padding": "VALID", "data_format": "NCHW"}
EXPLICIT = {
    "strides": [1, 1, 1, 1],
    "padding": "EXPLICIT",
    "explicit_paddings": [0, 0, 1, 0, 0, 1, 0, 0],
}
VECTORS = {
    name: np.arange(1, 5, dtype=np.float32) for name in ["scale", "offset", "mean", "variance"]
}
NORMS = [
    {"x": IMAGES, **VECTORS, "is_training": False},
    {"x": floats(2, 4, 3, 2), **VECTORS, "data_format": "NCHW", "exponential_avg_factor": 0.5},
]

SAMPLES = {
    "Conv2D": [
        {"input": IMAGES, "filter": floats(3, 2, 4, 3), **SAME},
        {"input": IMAGES, "filter": floats(2, 2, 5, 3), **VALID},
        {"input": IMAGES, "filter": floats(1, 1, 4, 3), **SAME, "strides": [1, 1, 1, 1]},
        {"input": IMAGES.astype(np.int32), "filter": np.ones((2, 2, 2, 4), np.int32), **EXPLICIT},
    ],
    "DepthwiseConv2dNative": [
        {"input": IMAGES, "filter": floats(3, 2, 4, 2), **SAME},
        {"input": IMAGES, "filter": floats(2, 2, 5, 1), **VALID},
    ],
    "MaxPool": [
        {"input": IMAGES, "ksize": [1, 2, 3, 1], **SAME},
        {"input": IMAGES.astype(np.int8), "ksize": [1, 2, 2, 1], **EXPLICIT},
        {"input": IMAGES, "ksize": [1, 1, 1, 2], "strides": [1, 1, 1, 2], "padding": "VALID"},
    ],
    "AvgPool": [
        {"value": IMAGES, "ksize": [1, 2, 3, 1], **SAME},
        {"value": IMAGES, "ksize": [1, 1, 2, 2], **VALID},
    ],
    **dict.fromkeys(["FusedBatchNorm", "FusedBatchNormV2", "FusedBatchNormV3"], NORMS),
}
