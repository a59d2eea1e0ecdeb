import numpy as np

from tests.support import strings

SHAPE = {"shape": np.int32([2, 3])}
SEED = {"seed": np.int64([1, 2])}
KEY = {"key": np.uint64([1]), "counter": np.uint64([2, 3]), "alg": np.array(1, np.int32)}
BOUNDS = {"minval": np.array(-2), "maxval": np.array(5)}
CLASSES = {"logits": np.float32([[0, 1, 2], [3, 0, 0]]), "num_samples": np.array(4, np.int32)}
VALUES = [{"value": np.arange(8).reshape(4, 2)}, {"value": strings("a", "b", "c")}]
GAMMA = {"shape": np.int32([2, 3]), "alpha": np.float32([0.2, 1, 3])}

SAMPLES = {
    "TruncatedNormal": [SHAPE | {"dtype": "float32"}],
    "RandomUniformInt": [SHAPE | BOUNDS],
    "RandomShuffle": VALUES,
    "Multinomial": [CLASSES],
    "StatelessMultinomial": [CLASSES | SEED],
    "StatelessShuffle": [value | KEY for value in VALUES],
    "StatelessRandomGammaV2": [GAMMA | SEED],
    "StatelessRandomGammaV3": [GAMMA | KEY],
    "StatelessRandomGetAlg": [{}],
    "StatelessRandomGetKeyCounter": [SEED],
    "StatelessRandomGetKeyCounterAlg": [SEED],
}
for _form, _source in [("", SEED), ("V2", KEY)]:
    for _name in ["RandomUniform", "RandomNormal", "TruncatedNormal", "RandomUniformFullInt"]:
        SAMPLES[f"Stateless{_name}{_form}"] = [SHAPE | _source]
    SAMPLES[f"StatelessRandomUniformInt{_form}"] = [SHAPE | _source | BOUNDS]
