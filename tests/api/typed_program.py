"""What a user's type checker sees. `make types` checks this, and nothing runs it.

An ignore comment marks a mistake that must be caught: mypy fails on one that is not needed.
"""

from collections.abc import Iterator
from typing import Any, assert_type

import numpy as np
from numpy.typing import NDArray

import headrace as hr

Array = NDArray[Any]


@hr.function
def scale(x: Array, factor: float = 2.0) -> Array:
    return x * factor


class Scaler:
    @hr.function(reduce_retracing=True)
    def transform(self, x: Array) -> tuple[Array, Array]:
        return x, x


def ops(x: Array, t: hr.Tensor) -> None:
    assert_type(hr.ops.Tanh(x), Array)
    assert_type(hr.ops.AddV2(x, t), hr.Tensor)
    assert_type(hr.ops.Unique([7, 3]), tuple[Array, Array])
    assert_type(hr.ops.Split(0, t, num_split=2), list[hr.Tensor])
    assert_type(hr.ops.ConcatV2([x, t], 0), hr.Tensor)
    assert_type(hr.ops.Assert(t > 0, [t]), hr.Operation)
    assert_type(hr.unique(x, equal_nan=True)[0], Array)
    assert_type(hr.embedding_lookup(x, t), hr.Tensor)
    assert_type(hr.strings.lower(["A"]), Array)
    assert_type(hr.strings.hash_bucket(t, 10), hr.Tensor)
    hr.ops.Tahn(x)  # type: ignore[attr-defined]
    hr.ops.MatMul(x, x, transpose=True)  # type: ignore[call-overload]
    hr.uniqe(x)  # type: ignore[attr-defined]


def runs(session: hr.Session, model: hr.Model, t: hr.Tensor, sparse: hr.SparseTensor) -> None:
    assert_type(session.run("y", {"x": [1]}), Array)
    assert_type(session.run([t, t]), list[Array])
    assert_type(session.run((t, "y")), tuple[Array, ...])
    assert_type(session.run({"a": t}), dict[str, Array])
    assert_type(session.run(sparse), hr.SparseTensor)
    assert_type(session.make_callable(t, ["x"])(1), Array)
    assert_type(session.map(["a", "b"], [{"x": 1}]), Iterator[list[Array]])
    assert_type(session.profile(t).by_node[0], hr.StepTime)
    assert_type(session.graph.nodes["y"], hr.Node)
    assert_type(model(city=["Oslo"]), dict[str, Array])
    assert_type(model.signatures["serve"], hr.Signature)


def traced(x: Array, plan: hr.Plan) -> hr.Function:
    assert_type(scale(x, factor=3), Array)
    assert_type(Scaler().transform(x), tuple[Array, Array])
    assert_type(scale.get_concrete_function(x), hr.ConcreteFunction)
    assert_type(plan.steps[0], hr.Step)
    scale(x, fator=3)  # type: ignore[call-arg]
    scale(np.ones(3), "twice")  # type: ignore[arg-type]
    Scaler().transform()  # type: ignore[call-arg]
    return scale
