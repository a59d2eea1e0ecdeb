import threading

import numpy as np
import pytest

import headrace as hr
from tests.support import assert_same

X = np.array([3, 3, 4])


def test_a_callback_sees_name_inputs_attrs_and_outputs_even_of_a_warm_op():
    hr.ops.Unique(X)
    seen = []
    with hr.op_callback(lambda *event: seen.append(event)):
        assert hr.executing_eagerly()
        result = hr.ops.Unique(X)
        hr.identity(X)
    hr.ops.Unique(X)
    (name, inputs, attrs, outputs), identity = seen
    assert (name, identity[0]) == ("Unique", "Identity")
    assert dict(attrs) == {"T": hr.int64, "out_idx": hr.int32}
    assert_same([inputs, outputs], [(X,), result])


def test_callbacks_nest_and_do_not_see_their_own_ops():
    seen = []

    def watcher(label):
        return hr.op_callback(lambda op, *_: seen.append((label, op, int(hr.ops.Neg(1)))))

    with watcher("outer"):
        with watcher("inner"):
            hr.ops.Abs(X)
        hr.ops.Sign(X)
    assert seen == [("inner", "Abs", -1), ("outer", "Abs", -1), ("outer", "Sign", -1)]


def test_other_threads_graphs_and_traces_are_not_seen():
    seen = []
    with hr.op_callback(lambda op, *_: seen.append(op)):
        thread = threading.Thread(target=hr.ops.Abs, args=[X])
        thread.start()
        thread.join()
        assert_same(hr.function(hr.ops.Neg)(X), -X)
        with hr.Graph().as_default():
            hr.ops.Abs(X)
        hr.ops.Sign(X)
    assert seen == ["Sign"]


def test_an_error_in_a_callback_reaches_the_caller_and_ends_the_block():
    with pytest.raises(ZeroDivisionError), hr.op_callback(lambda *_: 1 / 0):
        hr.ops.Abs(X)
    assert_same(hr.ops.Abs(X), X)


def test_misuse():
    with pytest.raises(hr.errors.InvalidArgumentError, match="takes a function"), hr.op_callback(3):
        pass
    building = hr.Graph().as_default()
    with pytest.raises(hr.errors.FailedPreconditionError), building, hr.op_callback(print):
        pass
