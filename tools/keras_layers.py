"""Export each layer of Keras 3, run it in headrace, and write docs/keras-layers.md.

    python -m tools.keras_layers [LAYER ...]

It needs TensorFlow. With names, it only prints what becomes of those layers.
"""

import inspect
import re
import sys
import tempfile
from collections import defaultdict
from pathlib import Path
from typing import Any

import keras
import numpy as np
import tensorflow as tf
from keras import layers

import headrace as hr

PAGE = Path(__file__).resolve().parent.parent / "docs/keras-layers.md"
RELATIVE, ABSOLUTE = 1e-4, 1e-5
BATCH = 2
INTRO = """\
# Keras layers

Of {count} layers of Keras {version}, {running} run as [SavedModels](models.md).
`python -m tools.keras_layers` writes this page. It exports each layer in one small setting with
`model.export`, runs it in headrace, and compares the result with Keras's. A value may differ by
{relative:g} of itself plus {absolute:g} of the largest.

Dropout and the other random layers are called with `training=False`, so most pass their input on.
Other settings may need other ops: `headrace show --check MODEL` tells you.

| Group | Layers that run |
| --- | --- |"""

# These are base classes, or hold code of another framework.
LEFT_OUT = {"FlaxLayer", "JaxLayer", "Layer", "TFSMLayer", "TorchModuleWrapper", "Wrapper"}
# These are not random, but would pass their input on with `training=False`.
FIXED = {"AutoContrast", "ContrastLimitedAdaptiveHistogramEqualization", "Equalization"}
# By the last part of the name of the layer's package.
GROUPS = {
    "core": "Core",
    "activations": "Activation",
    "convolutional": "Convolution",
    "pooling": "Pooling",
    "rnn": "Recurrent",
    "attention": "Attention",
    "normalization": "Normalization",
    "regularization": "Regularization",
    "reshaping": "Reshaping",
    "merging": "Merging",
    "preprocessing": "Preprocessing",
    "image_preprocessing": "Images",
}

rng = np.random.default_rng(0)


def floats(*shape: int) -> np.ndarray:
    return rng.normal(size=(BATCH, *shape)).astype(np.float32)


IDS = np.int64([[1, 4, 0], [3, 3, 7]])
WORDS = np.array([[b"a", b"b", b"z"], [b"b", b"", b"a"]], object)
IMAGES = rng.uniform(0, 255, (BATCH, 8, 8, 3)).astype(np.float32)

# A value for each parameter that some layer requires.
REQUIRED: dict[str, Any] = {
    "activation": "gelu", "axes": 2, "dims": (2, 1), "factor": 0.3, "filters": 3, "head_dim": 2,
    "height": 5, "height_factor": 0.2, "input_dim": 8, "kernel_size": 2, "key_dim": 2,
    "max_number": 3, "n": 2, "num_bins": 7, "num_heads": 2, "num_key_value_heads": 2,
    "num_query_heads": 4, "output_dim": 3, "output_size": 4, "pool_size": 2, "rate": 0.3,
    "scale": 0.5, "stddev": 0.1, "target_shape": (-1, 2), "units": 3, "width": 6,
    "width_factor": 0.2,
}  # fmt: skip
# The layers that need more than that.
MAKERS = {
    "Bidirectional": lambda: layers.Bidirectional(layers.LSTM(3)),
    "CategoryEncoding": lambda: layers.CategoryEncoding(8),
    "Discretization": lambda: layers.Discretization([-0.5, 0.0, 1.0]),
    "EinsumDense": lambda: layers.EinsumDense("abc,cd->abd", (None, 3), bias_axes="d"),
    # By itself it gives its symbolic input back, which Keras takes for a cycle.
    "Equalization": lambda: layers.Lambda(layers.Equalization(), IMAGES.shape[1:]),
    "GRUCell": lambda: layers.RNN(layers.GRUCell(3)),
    "GroupNormalization": lambda: layers.GroupNormalization(2),
    "InputLayer": layers.Identity,
    "IntegerLookup": lambda: layers.IntegerLookup(vocabulary=[3, 4]),
    "LSTMCell": lambda: layers.RNN(layers.LSTMCell(3)),
    "Lambda": lambda: layers.Lambda(keras.ops.square),
    "MelSpectrogram": lambda: layers.MelSpectrogram(64, 32, num_mel_bins=8),
    "Normalization": lambda: layers.Normalization(mean=1.0, variance=4.0),
    "Pipeline": lambda: layers.Pipeline([layers.Rescaling(2), layers.Rescaling(1, 3)]),
    "RNN": lambda: layers.RNN(layers.SimpleRNNCell(3), return_sequences=True),
    "RandomPosterization": lambda: layers.RandomPosterization(4),
    "STFTSpectrogram": lambda: layers.STFTSpectrogram(frame_length=64),
    "SimpleRNNCell": lambda: layers.RNN(layers.SimpleRNNCell(3)),
    "SpectralNormalization": lambda: layers.SpectralNormalization(layers.Dense(3)),
    "StackedRNNCells": lambda: layers.RNN([layers.LSTMCell(3), layers.GRUCell(2)]),
    "StringLookup": lambda: layers.StringLookup(vocabulary=["a", "b"]),
    "TextVectorization": lambda: layers.TextVectorization(vocabulary=["the", "cat"]),
    "TimeDistributed": lambda: layers.TimeDistributed(layers.Dense(3)),
}
INPUTS: dict[str, Any] = {
    "CategoryEncoding": IDS,
    "Embedding": IDS,
    "HashedCrossing": [IDS[:, :1], WORDS[:, :1]],
    "Hashing": WORDS,
    "IntegerLookup": IDS,
    "MelSpectrogram": floats(256),
    "RepeatVector": floats(4),
    "ReversibleEmbedding": IDS,
    "STFTSpectrogram": floats(256, 1),
    "StringLookup": WORDS,
    "TextVectorization": np.array([[b"The cat, sat!"], [b"cat"]], object),
}


def group_of(kind: type) -> str:
    return GROUPS[kind.__module__.split(".")[-2]]


def make_layer(kind: type) -> layers.Layer:
    if kind.__name__ in MAKERS:
        return MAKERS[kind.__name__]()
    parameters = inspect.signature(kind).parameters.values()
    needed = [p.name for p in parameters if p.default is p.empty and p.kind != p.VAR_KEYWORD]
    return kind(**{name: REQUIRED[name] for name in needed})


def make_inputs(kind: type) -> list[np.ndarray]:
    name, group = kind.__name__, group_of(kind)
    if name in INPUTS:
        return keras.tree.flatten(INPUTS[name])
    if group == "Images":
        return [IMAGES]
    if group in ("Attention", "Merging"):
        return [floats(5, 4), floats(5, 4)]
    space = re.search(r"(\d)D", name)
    axes = (int(space[1]) if space else 1) + name.startswith("ConvLSTM")
    return [floats(*[6] * axes, 4)]


def make_model(kind: type, arrays: list[np.ndarray]) -> keras.Model:
    inputs = [
        keras.Input(
            x.shape[1:], dtype="string" if x.dtype == object else x.dtype.name, name=f"x{i}"
        )
        for i, x in enumerate(arrays)
    ]
    layer = make_layer(kind)
    parameters = inspect.signature(layer.call).parameters
    arguments = [inputs] if len(inputs) > 1 and "value" not in parameters else inputs
    mode = {"training": False} if "training" in parameters and kind.__name__ not in FIXED else {}
    model = keras.Model(inputs, layer(*arguments, **mode))
    # Biases and the like start at 0 or 1, which would hide a step that is left out.
    for weight in model.trainable_weights:
        weight.assign_add(rng.normal(0, 0.2, weight.shape).astype(weight.dtype))
    return model


def fault_of(kind: type) -> str | None:
    """Why the layer does not run, or None if it gives Keras's answer."""
    arrays = make_inputs(kind)
    with tempfile.TemporaryDirectory() as folder:
        try:
            model = make_model(kind, arrays)
            want = model([tf.constant(x) for x in arrays]).numpy()
            model.export(folder, verbose=False)
        except Exception as error:
            print(error, file=sys.stderr)
            return f"Keras cannot export it (`{type(error).__name__}`)."
        try:
            with hr.Model(folder) as loaded:
                [got] = loaded({f"x{i}": x for i, x in enumerate(arrays)}).values()
        except hr.errors.OpError as error:
            return " ".join(re.sub(r" \(at .*", "", error.message).split())
    alike = (got.dtype, got.shape) == (want.dtype, want.shape)
    if alike and np.allclose(got, want, RELATIVE, ABSOLUTE * np.abs(want).max()):
        return None
    return "Its result is not Keras's."


def all_layers() -> list[type]:
    """Each class once, although some have several names."""
    kinds = {k for k in vars(layers).values() if inspect.isclass(k) and issubclass(k, layers.Layer)}
    return sorted((k for k in kinds if k.__name__ not in LEFT_OUT), key=lambda k: k.__name__)


def page(faults: dict[type, str | None]) -> str:
    running = defaultdict(list)
    for kind, fault in faults.items():
        if fault is None:
            running[group_of(kind)].append(kind.__name__)
    failing = [f"| {kind.__name__} | {fault} |" for kind, fault in faults.items() if fault]
    intro = INTRO.format(
        count=len(faults),
        version=keras.__version__,
        running=len(faults) - len(failing),
        relative=RELATIVE,
        absolute=ABSOLUTE,
    )
    lines = [
        intro,
        *(f"| {group} | {', '.join(running[group])} |" for group in GROUPS.values()),
    ]
    if failing:
        lines += ["", "| Does not run | Why |", "| --- | --- |", *failing]
    lines += ["", "Not tried, as they only hold other code:", ", ".join(sorted(LEFT_OUT)) + "."]
    return "\n".join(lines) + "\n"


def main(names: list[str]) -> None:
    faults = {}
    for kind in [getattr(layers, name) for name in names] or all_layers():
        faults[kind] = fault_of(kind)
        print(f"{kind.__name__}: {faults[kind] or 'runs'}", flush=True)
    if not names:
        PAGE.write_text(page(faults), encoding="utf-8")


if __name__ == "__main__":
    main(sys.argv[1:])
