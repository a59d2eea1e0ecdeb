import numpy as np
import pytest

import headrace as hr
from headrace.errors import InvalidArgumentError
from headrace.kernels.unique import vocabulary as module
from tests.kernels.unique.reference import INTEGERS
from tests.support import assert_same, strings

lookup = hr.ops.VocabularyLookup


@pytest.mark.parametrize("dtype", INTEGERS)
def test_integer_keys_keep_their_shape(dtype):
    keys = np.array([[9, 4], [5, 9]], dtype)
    assert_same(lookup(keys, [4, 9]), np.array([[1, 0], [-1, 1]]))
    assert_same(lookup(keys.T, [4, 9], default_value=7), np.array([[1, 7], [0, 1]]))
    assert_same(lookup(keys[0, 0], [4, 9]), np.array(1))


def test_any_kind_of_text_is_one_key():
    assert_same(lookup(["é", "a\0", "a"], [b"a", "é".encode()]), np.array([1, -1, 0]))
    assert_same(lookup(strings("b"), np.array(["a", "b"])), np.array([1]))


@pytest.mark.parametrize(
    ("keys", "vocabulary", "tensorflow"),
    [
        ([5, 7, 1, 2, -3, 2**40, 0, 1], [5, 7], [0, 1, 851, 761, 701, 380, 737, 851]),
        (np.int32([[1, 5], [-3, 0]]).T, [5, 7], [[851, 701], [0, 737]]),
        ([b"a", b"", b"zz", b"x" * 40, b"\xff\0"], ["a", "b"], [0, 265, 344, 854, 465]),
        ("zz", ["a", "b"], 344),
    ],
)
def test_buckets_are_tensorflows(keys, vocabulary, tensorflow):
    assert_same(lookup(keys, vocabulary, num_oov_buckets=1000), np.array(tensorflow))


def test_an_empty_vocabulary_knows_nothing():
    assert_same(lookup([0, 1], []), np.array([-1, -1]))
    assert_same(lookup(["zz"], [], num_oov_buckets=1000), np.array([342]))


@pytest.mark.parametrize(
    ("keys", "attrs", "message"),
    [
        (["a"], {"vocabulary": ["x", "b", "c", "b"]}, "b'b' twice, at 1 and 3"),
        ([1], {"vocabulary": [0, 0]}, "0 twice, at 0 and 1"),
        ([1], {"vocabulary": [[1]]}, "vocabulary must be a vector"),
        ([1], {"vocabulary": ["a"]}, "must suit the keys' dtype"),
        (["a"], {"vocabulary": [1]}, "must suit the keys' dtype"),
        ([1], {"vocabulary": [1.5]}, "must suit the keys' dtype"),
        (np.int8([44]), {"vocabulary": [300]}, "300 does not fit in int8"),
        ([1], {"vocabulary": [1], "num_oov_buckets": -1}, "at least 0"),
        ([1], {"vocabulary": [1, 2], "num_oov_buckets": 2**63 - 1}, "do not fit in int64"),
        ([1], {"vocabulary": [1], "num_oov_buckets": 2, "default_value": 0}, "not both"),
    ],
)
def test_bad_attrs_are_refused_eagerly_and_in_a_graph(keys, attrs, message):
    with pytest.raises(InvalidArgumentError, match=f"VocabularyLookup.*{message}"):
        lookup(keys, **attrs)
    with hr.Graph().as_default(), pytest.raises(InvalidArgumentError, match=f"'ids'.*{message}"):
        lookup(keys, **attrs, name="ids")


@pytest.fixture
def tables_built(monkeypatch):
    built, make = [], module.KeyTable
    monkeypatch.setattr(module, "KeyTable", lambda keys: built.append(keys) or make(keys))
    return built


def test_a_plan_builds_its_table_once(tables_built):
    with (graph := hr.Graph()).as_default():
        keys = hr.placeholder("string", [None])
        ids = lookup(keys, ["a", "b"])
    with hr.Session(graph) as session:
        assert session.run(ids, {keys: ["b"]}).tolist() == [1]
        tables_built.clear()
        assert session.run(ids, {keys: ["a", "c"]}).tolist() == [0, -1]
    assert not tables_built


def test_eager_calls_reuse_the_table_until_the_vocabulary_changes(tables_built):
    vocabulary, keys = np.array([90_210, 31_337]), np.array([31_337])
    assert [lookup(keys, vocabulary).item() for _ in range(3)] == [1, 1, 1]
    assert len(tables_built) == 1
    vocabulary[:] = [31_337, 90_210]
    assert lookup(keys, vocabulary).item() == 0
