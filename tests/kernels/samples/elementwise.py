import numpy as np

from headrace.graphs.ops.registry import find_op
from tests.support import ELEMENTWISE_OPS, strings


def values(dtype, shape):
    """Non-zero, so that they can divide."""
    numbers = np.arange(1, np.prod(shape) + 1).reshape(shape)
    if dtype == "string":
        return strings(*(f"s{n % 3}\0" for n in numbers.flat), shape=shape)
    if dtype == "bool":
        return numbers % 2 == 0
    return (numbers / 4 if dtype.is_floating else numbers).astype(dtype.dtype)


def broadcasting(op):
    """A sample for three of the dtypes. The first input is a matrix, and the others are rows."""
    allowed = op.attrs["T"].allowed if "T" in op.attrs else [None]
    wanted = [t for t in allowed if t in (None, "float16", "float64", "int32", "string")]
    return [
        {a.name: values(a.dtype or t, (3,) if n else (2, 3)) for n, a in enumerate(op.inputs)}
        for t in wanted
    ]


X = np.arange(6, dtype=np.float32).reshape(2, 3) - 2.3
SAMPLES = {
    "AddN": [{"inputs": [X]}, {"inputs": [X, X * 2, X]}],
    "Cast": [{"x": X, "DstT": "int8"}, {"x": X, "DstT": "float16", "Truncate": True}],
    "ClipByValue": [{"t": X, "clip_value_min": np.zeros((), X.dtype), "clip_value_max": X * X}],
    "Select": [{"condition": c, "x": X, "y": -X} for c in (X > 0, np.array([True, False]))],
}
SAMPLES |= {name: broadcasting(find_op(name)) for name in ELEMENTWISE_OPS - SAMPLES.keys()}
SAMPLES["BiasAdd"].append({"value": X[None], "bias": X[:, 0], "data_format": "NCHW"})
SAMPLES["Equal"].append({"x": X, "y": X[:, :2], "incompatible_shape_error": False})
