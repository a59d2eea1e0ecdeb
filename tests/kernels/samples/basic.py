import numpy as np

from tests.support import strings

MATRIX = np.arange(6, dtype=np.float32).reshape(2, 3)

SAMPLES = {
    "Const": [{"value": [[1, 2]], "dtype": "int16"}, {"value": "a"}],
    "Identity": [{"input": MATRIX}, {"input": strings("a", "b\0")}],
    "NoOp": [{}],
    "PlaceholderWithDefault": [{"input": MATRIX, "shape": [None, 3]}],
}
