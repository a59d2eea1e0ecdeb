"""Full-size models.

Keras models with random weights and calibrated batch norms, at batch 1 and at a larger batch, on
all cores. headrace runs the SavedModel, ONNX Runtime its conversion by tf2onnx, and TensorFlow the
frozen graph, through its private C callable and with oneDNN. tf2onnx leaves the GRU as a loop,
and does not use ONNX Runtime's own op for it, so that model is not timed there.
"""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

import headrace as hr
from perf import peers
from perf.harness import Bench, Contender, optional, peak_memory
from perf.keras_models import MODELS, exported, random_input


def _inputs(model: hr.Model, batch: int) -> dict[str, np.ndarray]:
    specs = model.signatures["serving_default"].inputs
    return {name: random_input(spec.dtype, spec.shape, batch) for name, spec in specs.items()}


def _runtimes(folder: Path, with_onnx: bool) -> Callable[[int], dict[str, Any]]:
    """Load the model in each runtime. The result gives the contenders for a batch size."""
    ours, theirs = hr.Model(folder / "model"), {}
    if with_onnx:
        with optional():
            import onnxruntime

            providers = ["CPUExecutionProvider"]
            onnx = onnxruntime.InferenceSession(folder / "model.onnx", providers=providers)
            theirs["ONNX Runtime"] = lambda inputs: partial(onnx.run, None, inputs)
    with optional():
        session = peers.tf_session((folder / "graph.pb").read_bytes())
        call = peers.tf_callable(session, ["Identity:0"], [f"{n}:0" for n in _inputs(ours, 1)])
        theirs["TF callable"] = lambda inputs: partial(call, *inputs.values())

    def contenders(batch: int) -> dict[str, Any]:
        inputs = _inputs(ours, batch)
        found = {"headrace": Contender(partial(ours, **inputs), lambda results: [results["y"]])}
        return found | {name: make(inputs) for name, make in theirs.items()}

    return contenders


def _first_run(folder: Path) -> Callable[[], Any]:
    return lambda: (model := hr.Model(folder / "model"))(**_inputs(model, 1))


def measure(bench: Bench) -> None:
    names = bench.pick(full=list(MODELS), quick=list(MODELS), smoke=["LSTM"])
    table = bench.table("A call", chart="ratio", rtol=1e-3, atol=1e-3, limit=120)
    cases = []
    for name in names:
        with_onnx = name != "GRU"
        contenders = _runtimes(exported(name), with_onnx)
        for batch in (1, MODELS[name].larger_batch):
            table.time(case := f"{name}, batch {batch}", contenders(batch))
            if with_onnx:
                cases.append(case)
    table.ratio("On ONNX Runtime", of="ONNX Runtime", to="headrace")
    table.ratio("On TensorFlow", of="TF callable", to="headrace")
    table.target("Against ONNX Runtime", "On ONNX Runtime", at_least=1, over="geomean", cases=cases)
    table.target("Against ONNX Runtime, each model", "On ONNX Runtime", at_least=0.7, cases=cases)
    table.target("Against TensorFlow's callable", "On TensorFlow", at_least=1.3, over="geomean")

    name = bench.pick(full="ResNet50", quick="ResNet50", smoke="LSTM")
    folder = exported(name)
    weights = sum(file.stat().st_size for file in folder.glob("model/variables/*.data-*"))
    table = bench.table("Peak memory, to load and call", unit="byte", limit=120)
    table.record(
        name, {"headrace": partial(peak_memory, _first_run, folder), "weights": lambda: weights}
    )
    table.ratio("Multiple", of="headrace", to="weights")
    table.target("Peak memory over the weights", "Multiple", at_most=2.2)
