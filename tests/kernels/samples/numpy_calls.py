import numpy as np

X = np.array([[4.0, 1.0, 2.0], [0.5, 3.0, 8.0]])


def call(function, arguments, rank):
    declared = {"Tout": [np.float64], "output_shapes": [[None] * rank]}
    return {"inputs": [X], "function": function, "arguments": arguments, **declared}


SAMPLES = {
    "NumPyCall": [
        call("numpy.partition", '[[{"input": 0}, 1], {"axis": 1}]', 2),
        call("numpy.diagonal", '[[{"input": 0}], {}]', 1),
    ],
    "NumPyView": [call("numpy.diagonal", '[[{"input": 0}], {"offset": 1}]', 1)],
    "NumPyUfunc": [{"inputs": [X, -X[0]], "function": "numpy.copysign", "Tout": np.float64}],
}
