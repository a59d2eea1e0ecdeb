"""SavedModels.

`hr.Model` beside TensorFlow's own loaded signature, `tf.saved_model.load(...).signatures[key]`, on
the models of `../shared/conformance` that headrace runs and that hold no state. TensorFlow gets
tensors of its own, and its results are not converted. Where that loader refuses an old model, the
peer is a callable of a TensorFlow 1 session.
"""

import json
import subprocess
import sys
import tempfile
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

import headrace as hr
from perf import peers
from perf.harness import Bench, Contender, peak_memory
from perf.harness.runner import ROOT

CASES = ROOT.parent / "shared" / "conformance"
BATCHED = (
    "keras_tabular", "keras_feature_space", "keras_text_tfidf", "keras_text_lstm",
    "keras2_text_gru", "example_wide_and_deep", "example_ragged", "v1_input_layer",
    "v1_linear_model",
)  # fmt: skip
_FIRST_RESULT = {
    "headrace": "import headrace as hr\ncall = hr.Model(sys.argv[1])",
    "TensorFlow": "import tensorflow as tf\nmodel = tf.saved_model.load(sys.argv[1])\n"
    "call = lambda **inputs: model.signatures['serving_default'](\n"
    "    **{name: tf.constant(value) for name, value in inputs.items()})",
}


def _array(spec: dict[str, Any]) -> np.ndarray:
    if spec["dtype"] != "string":
        return np.array(spec["values"], spec["dtype"]).reshape(spec["shape"])
    items = [v.encode() if isinstance(v, str) else bytes.fromhex(v["hex"]) for v in spec["values"]]
    return np.array(items, object).reshape(spec["shape"])


def _in_order(results: dict[str, Any]) -> list[np.ndarray]:
    return [np.asarray(results[name]) for name in sorted(results)]


def _tensorflow_call(folder: str, tags: Any, key: str, values: dict[str, Any]) -> Callable[[], Any]:
    tf = peers.tensorflow()
    with suppress(ValueError):
        loaded = tf.saved_model.load(folder, tags=tags)
        tensors = {name: tf.constant(value) for name, value in values.items()}
        call = partial(loaded.signatures[key], **tensors)
        # A signature does not keep its model's variables alive.
        vars(call)["model"] = loaded
        return call
    session = tf.compat.v1.Session(graph=tf.Graph())
    with session.graph.as_default():
        meta_graph = tf.compat.v1.saved_model.load(session, tags or ["serve"], folder)
    signature = meta_graph.signature_def[key]
    fetches = {name: output.name for name, output in signature.outputs.items()}
    run = session.make_callable(fetches, [signature.inputs[name].name for name in values])
    return partial(run, *values.values())


def _calls(bench: Bench) -> None:
    options: dict[str, Any] = {"rtol": 1e-3, "atol": 1e-4, "limit": 120}
    small = bench.table("A call", "Each model's first recorded call.", chart="ratio", **options)
    large = bench.table("Batches of 4,096", "That call's rows, repeated.", **options)
    for file in sorted(CASES.glob("*models/*/case.json")):
        case, folder = json.loads(file.read_bytes()), str(file.with_name("model"))
        key = case["runs"][0]["signature"]
        inputs = {name: _array(spec) for name, spec in case["runs"][0]["inputs"].items()}
        ours = hr.Model(folder, tags=case.get("tags")).signatures[key]
        with suppress(hr.errors.UnimplementedError):
            if case.get("stateful") or not ours(**inputs):
                continue
            batch = {n: np.resize(v, (4096, *v.shape[1:])) for n, v in inputs.items() if v.ndim}
            for table, values in [(small, inputs), (large, batch)][
                : 1 + (file.parent.name in BATCHED)
            ]:
                theirs = _tensorflow_call(folder, case.get("tags"), key, values)
                contenders = {
                    "headrace": Contender(partial(ours, **values), _in_order),
                    "TensorFlow": Contender(theirs, _in_order),
                }
                table.time(file.parent.name, contenders)
    for table in (small, large):
        table.ratio("Speed-up", of=["TensorFlow"], to="headrace")
    small.target("A call, all models", "Speed-up", at_least=5, over="geomean")
    small.target("A call, each model", "Speed-up", at_least=1)
    large.target("Batches of 4,096", "Speed-up", at_least=2)


def _start_up(bench: Bench) -> None:
    table = bench.table("From process start to the first result", limit=120, rtol=1e-4)
    end = "\nprint(call(city=[['Oslo']], kilos=[[7.0]])['late'][0][0].__float__())"
    contenders = {
        name: Contender(
            partial(
                subprocess.check_output,
                [sys.executable, "-c", f"import sys\n{start}{end}", ROOT / "examples/parcel_model"],
                stderr=subprocess.DEVNULL,
                env=peers.fresh_process_env(),
            ),
            float,
        )
        for name, start in _FIRST_RESULT.items()
    }
    table.time("the manual's model", contenders)
    table.ratio("Speed-up", of=["TensorFlow"], to="headrace")
    table.target("Start-up", "Speed-up", at_least=10)


def _export(folder: Path, spec: Any, state: Any, look_up: Callable[[Any], Any]) -> str:
    tf = peers.tensorflow()
    module = tf.Module()
    module.state = state
    module.serve = tf.function(lambda x: {"y": look_up(x)}, input_signature=[spec])
    tf.saved_model.save(module, str(folder), module.serve)
    return str(folder)


def _load_and_call(folder: str, x: list[Any]) -> Any:
    return hr.Model(folder)(x=x)


def _embedding_run(folder: str) -> Callable[[], Any]:
    return partial(_load_and_call, folder, [1, 2])


def _memory(bench: Bench, folder: Path) -> None:
    tf = peers.tensorflow()
    rows = bench.pick(full=10**9 // 256, quick=10**9 // 256, smoke=1000)
    weights = tf.Variable(tf.ones([rows, 64]))
    path = _export(
        folder / "embedding", tf.TensorSpec([None], tf.int64), weights, weights.sparse_read
    )
    table = bench.table("Peak memory, to load and call", unit="byte", limit=120)
    table.record("a 1 GB embedding", {"headrace": partial(peak_memory, _embedding_run, path)})
    table.target("A 1 GB embedding", "headrace", at_most=1.2e9)


def _vocabularies(bench: Bench, folder: Path) -> None:
    tf = peers.tensorflow()
    small = bench.pick(full=10**6, quick=10**6, smoke=100)
    loads = {}
    for size in (small, 10 * small):
        file = folder / f"{size}.txt"
        file.write_text("".join([f"word{n}\n" for n in range(size)]))
        lines = tf.lookup.TextFileInitializer(str(file), tf.string, -2, tf.int64, -1)
        ids = tf.lookup.StaticHashTable(lines, -1)
        path = _export(folder / str(size), tf.TensorSpec([None], tf.string), ids, ids.lookup)
        loads[f"{size:,} words"] = partial(_load_and_call, path, ["word7"])
    table = bench.table("Loading ten times the vocabulary", limit=120)
    table.time("a text file", {n: Contender(load, _in_order) for n, load in loads.items()})
    few, many = loads
    table.ratio("Growth", of=[many], to=few)
    table.target("About ten times the cost", "Growth", at_most=13)


def measure(bench: Bench) -> None:
    if CASES.exists():
        _calls(bench)
    _start_up(bench)
    with tempfile.TemporaryDirectory() as folder:
        _vocabularies(bench, Path(folder))
        _memory(bench, Path(folder))
