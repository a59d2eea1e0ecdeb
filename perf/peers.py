"""Set-up of the peers that several suites share. Each is imported on first use."""

import functools
import os
from collections.abc import Callable, Mapping, Sequence
from typing import Any

TF_EXECUTORS = ("DEFAULT", "SINGLE_THREADED_EXECUTOR")


@functools.cache
def tensorflow() -> Any:
    """The `tensorflow` module, on the CPU and with quiet logs."""
    os.environ.setdefault("TF_CPP_MIN_LOG_LEVEL", "3")
    os.environ.setdefault("CUDA_VISIBLE_DEVICES", "-1")
    import tensorflow as tf

    tf.get_logger().setLevel("ERROR")
    return tf


def tf_session(graph: Any, executor: str = "DEFAULT", *, optimize: bool = True) -> Any:
    """A session on a `tf.Graph` or a serialized GraphDef, on one of `TF_EXECUTORS`."""
    tf = tensorflow()
    if isinstance(graph, bytes):
        definition = tf.compat.v1.GraphDef.FromString(graph)
        with tf.Graph().as_default() as graph:
            tf.import_graph_def(definition, name="")
    config = tf.compat.v1.ConfigProto()
    config.experimental.executor_type = executor
    if executor == "SINGLE_THREADED_EXECUTOR":
        config.inter_op_parallelism_threads = -1  # on the caller's thread, with no hand-off
    if not optimize:
        config.graph_options.optimizer_options.opt_level = tf.compat.v1.OptimizerOptions.L0
        config.graph_options.rewrite_options.disable_meta_optimizer = True
    return tf.compat.v1.Session(graph=graph, config=config)


def tf_callable(session: Any, fetches: Sequence[str], feeds: Sequence[str]) -> Callable[..., Any]:
    """TensorFlow's private C callable, its cheapest way to run. Feed it arrays of exact dtype."""
    from tensorflow.core.protobuf.config_pb2 import CallableOptions

    call: Callable[..., Any] = session._make_callable_from_options(
        CallableOptions(feed=feeds, fetch=fetches)
    )
    return call


def tf_contenders(
    graph: Any,
    fetches: Sequence[str],
    feeds: Mapping[str, Any],
    *,
    private: bool = False,
    executors: Sequence[str] = TF_EXECUTORS,
    setup: Sequence[Any] = (),
) -> dict[str, Callable[[], Any]]:
    """One contender per executor, by `Session.run` or by the private callable. Each gives a list.

    They are named "TF run, default", "TF run, single", "TF callable, default" and so on. Each
    session first runs `setup`.
    """
    contenders: dict[str, Callable[[], Any]] = {}
    for executor in executors:
        session = tf_session(graph, executor)
        if setup:
            session.run(setup)
        label = executor.partition("_")[0].lower()
        if private:
            call = tf_callable(session, fetches, list(feeds))
            contenders[f"TF callable, {label}"] = functools.partial(call, *feeds.values())
        else:
            contenders[f"TF run, {label}"] = functools.partial(session.run, list(fetches), feeds)
    return contenders


def onnx_session(graph: Any, *, threads: int = 0) -> Any:
    """An ONNX Runtime session on an `onnx.GraphProto`. With 0 threads it chooses their number."""
    import onnx
    import onnxruntime

    opsets = [onnx.helper.make_opsetid("", 18)]
    model = onnx.helper.make_model(graph, opset_imports=opsets, ir_version=8)
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = threads
    options.log_severity_level = 3
    return onnxruntime.InferenceSession(
        model.SerializeToString(), options, providers=["CPUExecutionProvider"]
    )


def fresh_process_env() -> dict[str, str]:
    """For timing a start-up. Without cached bytecode, most of it would be Python's compiler."""
    return {**os.environ, "CUDA_VISIBLE_DEVICES": "-1", "PYTHONDONTWRITEBYTECODE": ""}
