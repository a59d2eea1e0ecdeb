"""Writes the SavedModels in tests/graphs/saved/models. It needs TensorFlow.

The tests know their weights, so they need no recorded answers.
"""

import contextlib
import shutil
import tempfile
from pathlib import Path

import tensorflow as tf

MODELS = Path(__file__).resolve().parent.parent / "tests/graphs/saved/models"
FLOATS, WORDS = tf.TensorSpec([None], tf.float32), tf.TensorSpec([None], tf.string)


class Objects(tf.Module):
    def __init__(self) -> None:
        self.scale, self.shift = tf.Variable(2.0, name="scale"), tf.Variable(10.0, name="shift")
        self.rows = tf.Variable(tf.reshape(tf.range(400.0), [4, 100]), name="rows")
        self.total = tf.Variable(100.0, name="total")
        lines = tf.lookup.TextFileInitializer("words.txt", tf.string, -2, tf.int64, -1)
        self.ids = tf.lookup.StaticHashTable(lines, 3)
        self.seen = tf.lookup.experimental.MutableHashTable(tf.string, tf.int64, 0)
        self.seen.insert(["old"], tf.constant([5], tf.int64))

    @tf.function
    def affine(self, x):
        return x * self.scale + self.shift

    @tf.function(input_signature=[WORDS, tf.TensorSpec([None, 1], tf.float32)])
    def score(self, word, weight):
        ids = self.ids.lookup(word)
        return {"id": ids, "score": self.affine(tf.gather(self.rows, ids)[:, 1:2]) * weight}

    @tf.function(input_signature=[FLOATS, tf.TensorSpec([], tf.int32)])
    def repeat(self, x, times):
        def step(i, x):
            return i + 1, tf.cond(i % 2 == 0, lambda: self.affine(x), lambda: x - self.rows[0, 3])

        return {"y": tf.while_loop(lambda i, x: i < times, step, (0, x))[1]}

    @tf.function(input_signature=[FLOATS])
    def add(self, x):
        before = self.total.read_value()
        return {"before": before, "after": self.total.assign_add(tf.reduce_sum(x) * self.scale)}

    @tf.function(input_signature=[WORDS])
    def count(self, word):
        self.seen.insert(word, self.seen.lookup(word) + 1)
        return {"count": self.seen.lookup(word)}

    @tf.function(input_signature=[tf.TensorSpec([], tf.float32)])
    def train(self, gradient):
        tf.raw_ops.ResourceApplyGradientDescent(var=self.scale.handle, alpha=0.1, delta=gradient)
        return {"shift": self.shift.assign_sub(gradient)}


def export_objects(folder: Path) -> None:
    model = Objects()
    others = {name: getattr(model, name) for name in ("repeat", "add", "count", "train")}
    tf.saved_model.save(model, folder, {"serving_default": model.score, **others})


def export_session(folder: Path) -> None:
    v1 = tf.compat.v1
    with tf.Graph().as_default(), v1.Session() as session:
        counter = v1.Variable(7.0, name="counter", use_resource=False)
        slope = v1.Variable([1.0, 2.0], name="slope", use_resource=False)
        x = v1.placeholder(tf.float32, [None, 2], "x")
        bias = v1.placeholder_with_default(0.5, [], "bias")
        word = v1.placeholder(tf.string, [None], "word")
        lines = tf.lookup.TextFileInitializer("words.txt", tf.string, -2, tf.int64, -1)
        with tf.control_dependencies([v1.assign_add(counter, 1.0)]):
            raised = tf.identity(counter)
        signature = v1.saved_model.predict_signature_def
        signatures = {
            "line": signature({"x": x, "bias": bias}, {"y": x * slope + bias}),
            "ids": signature(
                {"word": word}, {"id": v1.lookup.StaticHashTable(lines, -1).lookup(word)}
            ),
            "raise": v1.saved_model.build_signature_def(
                outputs={"counter": v1.saved_model.build_tensor_info(raised)}
            ),
        }
        session.run(v1.global_variables_initializer())
        builder = v1.saved_model.Builder(str(folder))
        shared = {
            "assets_collection": v1.get_collection(v1.GraphKeys.ASSET_FILEPATHS),
            "main_op": v1.tables_initializer(),
        }
        builder.add_meta_graph_and_variables(session, ["serve"], signatures, **shared)
        builder.add_meta_graph(["serve", "lean"], {"line": signatures["line"]})
        builder.save(as_text=True)


if __name__ == "__main__":
    shutil.rmtree(MODELS, ignore_errors=True)
    with tempfile.TemporaryDirectory() as scratch, contextlib.chdir(scratch):
        Path("words.txt").write_text("ant\nbee\ncat\n")
        export_objects(MODELS / "tf2")
        export_session(MODELS / "tf1")
