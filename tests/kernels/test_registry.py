"""Holds every built-in op to its declaration."""

import copy
import itertools

import numpy as np
import pytest

import headrace as hr
from headrace.engine import nest
from headrace.graphs.ops.traits import Effect
from headrace.graphs.types.conversion import Handle, dtype_of
from headrace.graphs.types.dtypes import DATA
from tests.kernels.samples import SAMPLES
from tests.support import as_constant, assert_same, build, fed
from tools.generate_ops import builtin_ops

# A Placeholder has no kernel to run, and the others run only while a model loads.
NO_SAMPLE = {"Placeholder", "RestoreV2", "InitializeTableFromTextFileV2"}
OPS = [op for op in builtin_ops() if op.name not in NO_SAMPLE]
each_op = pytest.mark.parametrize("op", OPS, ids=lambda op: op.name)
CLOSE = {"rtol": 2e-3, "atol": 1e-5}
SERIAL = itertools.count()
STAND_INS = [
    as_constant,
    fed(lambda array: array.shape),
    fed(lambda array: [None] * array.ndim),
    fed(lambda array: None),
]


def samples(op, folder):
    assert SAMPLES.get(op.name), f"{op.name} has no sample in tests/kernels/samples"
    return [sample(folder) if callable(sample) else sample for sample in SAMPLES[op.name]]


def with_inputs(op, sample, change, only=None):
    def changed(value):
        return [changed(item) for item in value] if isinstance(value, list) else change(value)

    names = only or [arg.name for arg in op.inputs]
    return {name: changed(value) if name in names else value for name, value in sample.items()}


def input_arrays(op, sample):
    return nest.flatten([sample[arg.name] for arg in op.inputs])[0]


def read_only(array):
    view = array.view()
    view.flags.writeable = False
    return view


def strided(array):
    if not array.ndim:
        return array
    wide = np.repeat(array[..., ::-1], 2, axis=-1)
    return np.asfortranarray(wide)[..., ::-2]


def unaligned(array):
    if array.dtype == object:
        return array
    moved = np.empty(array.nbytes + 1, np.uint8)[1:].view(array.dtype).reshape(array.shape)
    moved[...] = array
    return moved


def swapped(array):
    return array.astype(array.dtype.newbyteorder())


def empty(array):
    return array[:0] if array.ndim else array


def empty_last(array):
    return array[..., :0] if array.ndim else array


def zero_d(array):
    return array.reshape(-1)[:1].reshape(()) if array.size else array


def with_new_state(op, sample):
    """The sample with a resource that no call has changed, and what reads that resource."""
    if op.resource is None or not sample[op.resource].size:
        return sample, lambda handle: []
    old = sample[op.resource].item()
    new = np.array(Handle(f"{old.name} {next(SERIAL)}", old.initial), object)
    sample = {**sample, op.resource: new.reshape(sample[op.resource].shape)}
    if op.resource == "table_handle":
        keys, values = map(dtype_of, old.initial)
        return sample, lambda handle: hr.ops.LookupTableExportV2(handle, keys, values)
    dtype = dtype_of(old.initial[0] if old.initial else sample["value"])
    return sample, lambda handle: hr.ops.ReadVariableOp(handle, dtype)


def run_eagerly(op, sample):
    """The op's result, and the state that it leaves."""
    sample, read_state = with_new_state(op, sample)
    inputs = input_arrays(op, sample)
    before = [copy.copy(array) for array in inputs]
    result = getattr(hr.ops, op.name)(**sample)
    assert_same(inputs, before)
    outputs = nest.flatten(result)[0]
    assert all(type(output) is np.ndarray for output in outputs)
    if op.fresh:
        for number, output in enumerate(outputs):
            assert output.flags.writeable
            assert not any(np.shares_memory(output, other) for other in inputs + outputs[:number])
    return result, read_state(sample.get(op.resource))


def run_in_graph(op, sample, stand_in):
    sample, read_state = with_new_state(op, sample)
    names = [arg.name for arg in op.inputs]
    attrs = {name: value for name, value in sample.items() if name not in names}
    graph, tensors, feeds = build(
        lambda **inputs: (
            getattr(hr.ops, op.name)(**inputs, **attrs),
            read_state(inputs.get(op.resource)),
        ),
        {name: sample[name] for name in names},
        stand_in,
    )
    with hr.Session(graph) as session:
        result = session.run(tensors, feeds)
    fetched = [leaf for leaf in nest.flatten(tensors)[0] if isinstance(leaf, hr.Tensor)]
    for tensor, array in zip(fetched, nest.flatten(result)[0], strict=True):
        assert tensor.dtype is dtype_of(array)
        assert tensor.shape.is_compatible_with(array.shape), (tensor, array.shape)
        assert array.flags.writeable
    return result


def comparable(op, result):
    """The arrays of a result. Of random numbers, only the dtype and shape have one right value."""
    arrays = [array for array in nest.flatten(result)[0] if dtype_of(array) != "variant"]
    is_random = op.family == "random" and op.effect is Effect.SOURCE
    return list(map(np.zeros_like, arrays)) if is_random else arrays


@each_op
def test_memory_layout_changes_nothing(op, tmp_path):
    for sample in samples(op, tmp_path):
        want = comparable(op, run_eagerly(op, sample))
        for layout in (read_only, strided, unaligned, swapped):
            got = run_eagerly(op, with_inputs(op, sample, layout))
            assert_same(comparable(op, got), want, **CLOSE)


@each_op
def test_inference_fits_and_graphs_agree_with_eager_calls(op, tmp_path):
    for sample in samples(op, tmp_path):
        want = comparable(op, run_eagerly(op, sample))
        for stand_in in STAND_INS:
            if stand_in is as_constant and {*map(dtype_of, input_arrays(op, sample))} - DATA:
                continue
            got = run_in_graph(op, with_inputs(op, sample, read_only), stand_in)
            assert_same(comparable(op, got), want, **CLOSE)


@each_op
@pytest.mark.parametrize("change", [empty, empty_last, zero_d])
def test_empty_and_0d_inputs_give_one_answer_or_are_refused(op, change, tmp_path):
    def outcome(run, *arguments):
        try:
            return comparable(op, run(op, *arguments))
        except (hr.errors.InvalidArgumentError, hr.errors.UnimplementedError) as error:
            assert op.name in str(error)
            return None

    for sample in samples(op, tmp_path):
        for only in [None, *([arg.name] for arg in op.inputs if len(op.inputs) > 1)]:
            changed = with_inputs(op, sample, change, only)
            want = outcome(run_eagerly, changed)
            assert_same(outcome(run_in_graph, changed, STAND_INS[1]), want, **CLOSE)


@each_op
def test_op_is_documented_and_infers_shapes(op):
    assert op.doc.endswith(".")
    assert op.shape is not None or not op.outputs
