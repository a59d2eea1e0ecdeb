"""A graph of one op, on headrace and on each of TensorFlow's executors."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any

import numpy as np

import headrace as hr
from perf.harness import optional
from perf.peers import tensorflow, tf_contenders

PEERS = ["TF callable, default", "TF callable, single"]

# Given `hr.ops` or `tf.raw_ops`, and a placeholder for each feed, it adds the op.
Build = Callable[..., Any]
Contenders = dict[str, Callable[[], Any]]


def _listed(outputs: Any) -> list[Any]:
    return list(outputs) if isinstance(outputs, tuple) else [outputs]


def one_op_contenders(build: Build, arrays: Sequence[np.ndarray]) -> Contenders:
    """Each contender gives a list of the op's outputs."""
    with hr.Graph().as_default() as graph:
        inputs = [hr.placeholder(array.dtype, array.shape) for array in arrays]
        outputs = _listed(build(hr.ops, *inputs))
    contenders: Contenders = {
        "headrace": partial(hr.Session(graph).make_callable(outputs, inputs), *arrays)
    }
    with optional():
        tf = tensorflow()
        with tf.Graph().as_default() as graph:
            inputs = [tf.compat.v1.placeholder(array.dtype, array.shape) for array in arrays]
            fetches = [tensor.name for tensor in _listed(build(tf.raw_ops, *inputs))]
            setup = tf.compat.v1.tables_initializer()
        feeds = {tensor.name: array for tensor, array in zip(inputs, arrays, strict=True)}
        contenders |= tf_contenders(graph, fetches, feeds, private=True, setup=[setup])
    return contenders


def named_op_contenders(op: str, arguments: Mapping[str, Any], fed: str) -> Contenders:
    """The argument `fed` is a placeholder, and the others are constants and attrs."""
    return one_op_contenders(
        lambda ops, x: getattr(ops, op)(**{**arguments, fed: x}), [arguments[fed]]
    )
