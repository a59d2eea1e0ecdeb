"""Full-size Keras models with random weights, each exported once for every runtime."""

import importlib
import shutil
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from perf import peers
from perf.harness.runner import ROOT

CACHE = ROOT / "build" / "perf" / "keras"


def _application(name: str) -> Callable[[Any], Any]:
    """Its logits: a softmax of 1,000 classes would hide a wrong answer."""
    return lambda keras: getattr(keras.applications, name)(weights=None, classifier_activation=None)


def _transformer(keras: Any) -> Any:
    layers = keras.layers
    tokens = keras.Input([128], dtype="int32")
    x = layers.Embedding(8000, 256)(tokens)
    for _ in range(4):
        x = layers.LayerNormalization()(x + layers.MultiHeadAttention(4, 64)(x, x))
        wide = keras.activations.gelu(layers.Dense(1024)(x), approximate=True)
        x = layers.LayerNormalization()(x + layers.Dense(256)(wide))
    return keras.Model(tokens, layers.Dense(4)(layers.GlobalAveragePooling1D()(x)))


def _clicks(keras: Any) -> Any:
    layers = keras.layers

    def mlp(x: Any, *widths: int) -> Any:
        for width in widths:
            x = layers.Dense(width, "relu")(x)
        return x

    numbers, ids = keras.Input([13]), keras.Input([26], dtype="int32")
    dense = mlp(numbers, 512, 256, 32)
    vectors = [layers.Embedding(8000, 32)(ids[:, i : i + 1]) for i in range(26)]
    stacked = layers.Concatenate(1)([layers.Reshape([1, 32])(dense), *vectors])
    dots = layers.Flatten()(layers.Dot(2)([stacked, stacked]))
    top = mlp(layers.Concatenate()([dense, dots]), 512, 256)
    return keras.Model([numbers, ids], layers.Dense(1, "sigmoid")(top))


def _recurrent(layer: str) -> Callable[[Any], Any]:
    def build(keras: Any) -> Any:
        steps, cell = keras.Input([100, 64]), getattr(keras.layers, layer)
        last = cell(128)(cell(128, return_sequences=True)(steps))
        return keras.Model(steps, keras.layers.Dense(4)(last))

    return build


class Recipe(NamedTuple):
    build: Callable[[Any], Any]
    larger_batch: int


MODELS = {
    "MobileNetV2": Recipe(_application("MobileNetV2"), 8),
    "MobileNetV3Small": Recipe(_application("MobileNetV3Small"), 8),
    "EfficientNetB0": Recipe(_application("EfficientNetB0"), 8),
    "ResNet50": Recipe(_application("ResNet50"), 4),
    "DenseNet121": Recipe(_application("DenseNet121"), 4),
    "transformer": Recipe(_transformer, 8),
    "clicks": Recipe(_clicks, 256),
    "LSTM": Recipe(_recurrent("LSTM"), 16),
    "GRU": Recipe(_recurrent("GRU"), 16),
}


def random_input(dtype: Any, shape: Any, batch: int) -> np.ndarray:
    rng, sizes = np.random.default_rng(0), (batch, *shape[1:])
    if np.dtype(dtype).kind == "i":
        return rng.integers(0, 8000, sizes).astype(dtype)
    return rng.standard_normal(sizes, np.float32)


def exported(name: str, package: str = "keras") -> Path:
    """A folder with the SavedModel `model`, the frozen `graph.pb` and `model.onnx`.

    The inputs are `x0`, `x1` and so on, and the frozen graph's output is `Identity`.
    """
    folder = CACHE / package / name
    if not folder.exists():
        partial = folder.with_suffix(".partial")
        shutil.rmtree(partial, ignore_errors=True)
        partial.mkdir(parents=True)
        peers.tensorflow()
        keras = importlib.import_module(package)
        keras.utils.set_random_seed(0)
        _export(_calibrated(MODELS[name].build(keras)), partial)
        partial.rename(folder)
    return folder


def _calibrated(model: Any) -> Any:
    """Give each batch norm the statistics of a batch, or the activations would vanish."""
    norms = [layer for layer in model.layers if hasattr(layer, "moving_mean")]
    for layer in norms:
        layer.momentum = 0.0
    if norms:
        model(random_input(np.float32, [None, 224, 224, 3], 4), training=True)
    return model


def _export(model: Any, folder: Path) -> None:
    import onnx
    import tf2onnx
    from tensorflow.python.framework.convert_to_constants import convert_variables_to_constants_v2

    tf = peers.tensorflow()
    specs = [
        tf.TensorSpec([None, *(size or 224 for size in x.shape[1:])], x.dtype, f"x{i}")
        for i, x in enumerate(model.inputs)
    ]
    serve = tf.function(
        lambda *x: {"y": model(list(x) if len(x) > 1 else x[0], training=False)}, specs
    )
    module = tf.Module()
    module.weights = [w if isinstance(w, tf.Variable) else w.value for w in model.variables]
    tf.saved_model.save(module, str(folder / "model"), serve.get_concrete_function())
    frozen = convert_variables_to_constants_v2(serve.get_concrete_function())
    (folder / "graph.pb").write_bytes(frozen.graph.as_graph_def().SerializeToString())
    converted, _ = tf2onnx.convert.from_function(serve, specs, opset=18)
    # The converter makes an input of each tensor that a layer captured.
    captured = {inner.name: outer for outer, inner in serve.get_concrete_function().graph.captures}
    for extra in [x for x in converted.graph.input if x.name in captured]:
        value = captured[extra.name].numpy()
        converted.graph.initializer.append(onnx.numpy_helper.from_array(value, extra.name))
        converted.graph.input.remove(extra)
    onnx.save(converted, folder / "model.onnx")
