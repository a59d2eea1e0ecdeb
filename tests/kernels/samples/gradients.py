import numpy as np

from tests.kernels.samples.conv import EXPLICIT, IMAGES, SAME, SAME_3D, VOLUMES
from tests.kernels.samples.dense import floats
from tests.kernels.samples.layers import ramp

BACK = {"input": IMAGES, "out_backprop": floats(2, 3, 6, 4), **SAME}
CTC = {
    "inputs": ramp(4, 2, 3),
    "labels_indices": np.int64([[0, 0], [0, 1], [1, 0]]),
    "labels_values": np.int32([1, 1, 0]),
    "sequence_length": np.int32([4, 2]),
}

SAMPLES = {
    "Conv2DBackpropFilter": [{**BACK, "filter_sizes": np.int32([3, 2, 2, 4])}],
    "Conv2DBackpropFilterV2": [
        {"input": IMAGES, "filter": floats(2, 2, 4, 3), "out_backprop": floats(2, 5, 6, 3)}
        | EXPLICIT
    ],
    "Conv3DBackpropFilterV2": [
        {
            "input": VOLUMES,
            "filter_sizes": np.int32([2, 2, 2, 2, 3]),
            "out_backprop": floats(2, 2, 4, 2, 3),
            **SAME_3D,
        }
    ],
    "DepthwiseConv2dNativeBackpropFilter": [{**BACK, "filter_sizes": np.int32([3, 2, 4, 1])}],
    "CTCLoss": [CTC, CTC | {"ctc_merge_repeated": False}],
}
