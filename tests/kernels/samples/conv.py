import numpy as np

from tests.kernels.samples.dense import floats, ints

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
VOLUMES = floats(2, 3, 4, 3, 2)
SAME_3D = {"strides": [1, 2, 1, 2, 1], "padding": "SAME"}
VALID_3D = {"strides": [1, 1, 2, 1, 1], "padding": "VALID", "data_format": "NCDHW"}
POOLS_3D = [
    {"input": VOLUMES, "ksize": [1, 2, 3, 2, 1], **SAME_3D},
    {"input": VOLUMES, "ksize": [1, 1, 2, 2, 1], **VALID_3D},
]
BACK = {"filter": floats(3, 2, 4, 3), "out_backprop": floats(2, 3, 6, 3), **SAME}
BACK_3D = {"filter": floats(2, 2, 2, 2, 3), "out_backprop": floats(2, 2, 4, 2, 3), **SAME_3D}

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
    "Conv3D": [
        {"input": VOLUMES, "filter": floats(2, 3, 2, 2, 3), **SAME_3D},
        {"input": VOLUMES, "filter": floats(2, 2, 2, 1, 6), **VALID_3D},
    ],
    "Conv": [
        {"input": VOLUMES, "filter": floats(2, 2, 1, 4), **EXPLICIT, "batch_dims": 2, "groups": 2},
        {
            "input": VOLUMES,
            "filter": floats(2, 2, 2, 3, 1),
            **VALID_3D,
            "data_format": "CHANNELS_FIRST",
        },
    ],
    "FusedPadConv2D": [
        {
            "input": IMAGES,
            "paddings": ints(0, 0, 1, 2, 2, 0, 0, 0).reshape(4, 2),
            "filter": floats(3, 2, 4, 3),
            "mode": "REFLECT",
            **SAME,
        }
    ],
    "Conv2DBackpropInput": [
        {"input_sizes": ints(2, 5, 6, 4), **BACK},
        {"input_sizes": ints(5, 6), **BACK},
        {
            "input_sizes": ints(2, 10, 13, 8),
            "filter": floats(2, 2, 2, 5),
            "out_backprop": IMAGES,
            **VALID,
        },
    ],
    "Conv2DBackpropInputV2": [{"input": IMAGES, **BACK}],
    "DepthwiseConv2dNativeBackpropInput": [
        {
            "input_sizes": ints(2, 9, 6, 2),
            "filter": floats(3, 2, 2, 2),
            "out_backprop": IMAGES,
            **SAME,
        }
    ],
    "Conv3DBackpropInputV2": [{"input_sizes": np.int64(VOLUMES.shape), **BACK_3D}],
    "Conv3DBackpropInput": [{"input": VOLUMES, **BACK_3D}],
    **dict.fromkeys(["MaxPool3D", "AvgPool3D"], POOLS_3D),
    "MaxPoolV2": [
        {"input": IMAGES, "ksize": ints(1, 1, 2, 3), **VALID, "strides": ints(1, 1, 2, 2)}
    ],
    "MaxPoolWithArgmax": [{"input": IMAGES, "ksize": [1, 2, 3, 1], **SAME}],
    "Dilation2D": [{"input": IMAGES, "filter": floats(3, 2, 4), "rates": [1, 1, 2, 1], **SAME}],
    "LRN": [{"input": IMAGES, "depth_radius": 1}],
    **dict.fromkeys(["FusedBatchNorm", "FusedBatchNormV2", "FusedBatchNormV3"], NORMS),
}
