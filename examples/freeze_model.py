"""Freeze a Keras model or a SavedModel into a GraphDef that headrace can load.

    python examples/freeze_model.py model.keras graph.pb
    python examples/freeze_model.py saved_model_folder graph.pb

It needs TensorFlow, and does not need headrace.
"""

import argparse
from pathlib import Path


def freeze(source: Path, target: Path) -> None:
    import tensorflow as tf
    from tensorflow.python.framework.convert_to_constants import convert_variables_to_constants_v2

    if source.is_dir():
        model = tf.saved_model.load(str(source))
        function = model.signatures["serving_default"]
    else:
        model = tf.keras.models.load_model(source, compile=False)
        specs = [tf.TensorSpec(x.shape, x.dtype, name=x.name) for x in model.inputs]
        traced = tf.function(lambda *xs: model(xs[0] if len(xs) == 1 else list(xs), training=False))
        function = traced.get_concrete_function(*specs)

    # Without lower_control_flow=False, loops and branches become Switch and Merge nodes.
    frozen = convert_variables_to_constants_v2(function, lower_control_flow=False)
    target.write_bytes(frozen.graph.as_graph_def().SerializeToString())
    print("feed:", *(tensor.name for tensor in frozen.inputs))
    print("fetch:", *(tensor.name for tensor in frozen.outputs))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("source", type=Path, help="a .keras or .h5 file, or a SavedModel's folder")
    parser.add_argument("target", type=Path, help="the .pb file to write")
    arguments = parser.parse_args()
    freeze(arguments.source, arguments.target)
