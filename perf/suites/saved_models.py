"""SavedModels.

`hr.Model` on the models of `tests/conformance/models` that hold no state, and on those that other
projects published. "TF signature" is `tf.saved_model.load(...).signatures[key]`, with tensors of
its own and results that are not converted. "TF callable" is the private C callable of a session,
TensorFlow's cheapest way. A dash means that TensorFlow refuses to run the model that way.
"""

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
from perf.harness import Bench, Contender, optional, peak_memory
from perf.harness.runner import ROOT
from tests.conformance import run_models

PUBLISHED = ROOT.parent / "shared" / "conformance" / "public_models"
PEERS = ["TF signature", "TF callable"]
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


def _in_order(results: dict[str, Any]) -> list[np.ndarray]:
    return [np.asarray(results[name]) for name in sorted(results)]


def _tensorflow_calls(folder: str, tags: Any, key: str) -> dict[str, Callable[..., Contender]]:
    """For each way to run the model, what makes a contender from the inputs."""
    tf, ways = peers.tensorflow(), {}
    with suppress(ValueError):
        # A signature does not keep its model's variables alive, so this holds the model.
        loaded = tf.saved_model.load(folder, tags=tags)
        ways["TF signature"] = lambda values: Contender(
            partial(loaded.signatures[key], **{n: tf.constant(v) for n, v in values.items()}),
            _in_order,
        )
    config = tf.compat.v1.ConfigProto(allow_soft_placement=True)
    session = tf.compat.v1.Session(graph=tf.Graph(), config=config)
    with session.graph.as_default():
        signature = tf.compat.v1.saved_model.load(session, tags or ["serve"], folder).signature_def[
            key
        ]
    feeds, fetches = (
        [side[n].name for n in sorted(side)] for side in (signature.inputs, signature.outputs)
    )
    with suppress(tf.errors.InvalidArgumentError):
        call = peers.tf_callable(session, fetches, feeds)
        ways["TF callable"] = lambda values: Contender(
            partial(call, *(values[name] for name in sorted(values))), list
        )
    return ways


def _calls(bench: Bench) -> None:
    options: dict[str, Any] = {"rtol": 1e-3, "atol": 1e-4, "limit": 120}
    small = bench.table("A call", "Each model's first recorded call.", chart="ratio", **options)
    large = bench.table("Batches of 4,096", "That call's rows, repeated.", **options)
    signed = []
    published = run_models.find_cases(PUBLISHED) if PUBLISHED.exists() else []
    for folder in run_models.find_cases() + published:
        case, (key, inputs, _) = run_models.load_case(folder), run_models.load_runs(folder)[0]
        if case.get("stateful"):
            continue
        ours, ways = hr.Model(folder / "model", tags=case.get("tags")).signatures[key], {}
        with optional():
            ways = _tensorflow_calls(str(folder / "model"), case.get("tags"), key)
        # TensorFlow 2 cannot load the signatures of some old models.
        if "TF signature" in ways:
            signed.append(folder.name)
        rows = [(small, inputs)]
        if folder.name in BATCHED:
            rows.append((large, {n: np.resize(v, (4096, *v.shape[1:])) for n, v in inputs.items()}))
        for table, values in rows:
            theirs = {name: make(values) for name, make in ways.items()}
            table.time(
                folder.name, {"headrace": Contender(partial(ours, **values), _in_order), **theirs}
            )
    for table in (small, large):
        table.ratio("On the fastest", of=PEERS, to="headrace")
        table.ratio("On the signature", of="TF signature", to="headrace")
    small.target(
        "A call, against the signature",
        "On the signature",
        at_least=5,
        over="geomean",
        cases=signed,
    )
    small.target("A call, each model", "On the fastest", at_least=1)
    large.target("Batches of 4,096", "On the signature", at_least=2)


@optional()
def _start_up(bench: Bench) -> None:
    peers.tensorflow()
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


@optional()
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


@optional()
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
    _calls(bench)
    _start_up(bench)
    with tempfile.TemporaryDirectory() as folder:
        _vocabularies(bench, Path(folder))
        _memory(bench, Path(folder))
