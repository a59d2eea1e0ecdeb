import threading
from random import Random

import numpy as np
import pytest

import headrace as hr
from tests.kernels.example import reference
from tests.kernels.example.reference import Spec
from tests.kernels.samples.example import SAMPLES
from tests.records import MUTATIONS, entry, example, feature, feature_lists, field, mutated
from tests.support import assert_same, strings

both_kinds = pytest.mark.parametrize("sequences", [False, True])
FIVE = np.array(5, "i8")


def parse(records, specs, sequences=False, **changes):
    op = hr.ops.ParseSequenceExampleV2 if sequences else hr.ops.ParseExampleV2
    serialized = records if isinstance(records, np.ndarray) else strings(*records)
    return list(map(list, op(serialized, **reference.arguments(specs, sequences) | changes)))


def listed(outputs):
    return [array.tolist() for group in outputs for array in group]


@both_kinds
def test_random_batches_agree_with_the_reference(sequences):
    random = Random(1)
    for size in [0, 1, 2, 5] * 25 + [100] * 4:
        specs = reference.random_specs(random, sequences)
        records = [reference.random_example(specs, random, sequences) for _ in range(size)]
        assert_same(parse(records, specs, sequences), reference.parse(records, specs, sequences))


@both_kinds
def test_blocks_on_threads_are_joined_in_order_and_the_first_fault_is_named(sequences):
    random = Random(3)
    op = hr.ops.ParseSequenceExampleV2 if sequences else hr.ops.ParseExampleV2
    for _ in range(8):
        specs = reference.random_specs(random, sequences)
        # An unknown field makes a few examples enough work for several threads.
        records = [
            reference.random_example(specs, random, sequences) + field(9, bytes(3000))
            for _ in range(50)
        ]
        with hr.Graph().as_default() as graph:
            x = hr.placeholder(hr.string, [None])
            ends = list(map(list, op(x, **reference.arguments(specs, sequences))))
        session = hr.Session(graph, hr.Config(threads=3))
        got = session.run(ends, {x: strings(*records)})
        assert_same(got, reference.parse(records, specs, sequences))
        records[23] = records[45] = b"\n\x7f"
        with pytest.raises(hr.errors.InvalidArgumentError, match="example 23 "):
            session.run(ends, {x: strings(*records)})


@both_kinds
def test_mutated_examples_are_parsed_or_refused_as_by_the_reference(sequences):
    random, accepted = Random(2), 0
    for number in range(MUTATIONS):
        if number % 20 == 0:
            specs = reference.random_specs(random, sequences)
            valid = reference.random_example(specs, random, sequences)
        records = [valid, mutated(valid, random)]
        try:
            want = reference.parse(records, specs, sequences)
        except reference.RefusalError:
            with pytest.raises(hr.errors.InvalidArgumentError, match="example 1"):
                parse(records, specs, sequences)
        else:
            assert_same(parse(records, specs, sequences), want)
            accepted += records[1] != valid
    assert MUTATIONS // 20 < accepted < MUTATIONS * 0.9


TAGS = [[[0, 0], [0, 1]], [b"a", b"b"], [2, 2]]
ONE_TAGS = [[[0], [1]], [b"a", b"b"], [2]]
X = [[1.5, 2.5], [0, -1]]
WORDS = [b"x", b"y", b"z"]
# What TensorFlow gives for the samples.
ANSWERS = {
    "ParseExample": [*TAGS, X, [[7, 9, 9], [1, 2, 3]]],
    "ParseSingleExample": [*ONE_TAGS, X[0], [7]],
    "ParseSequenceExample": [
        *TAGS, X, [[0, 0, 0], [0, 1, 0], [0, 1, 1]], WORDS, [2, 2, 2], [[1, 2], [0, 0]], [2, 0]
    ],
    "ParseSingleSequenceExample": [
        *ONE_TAGS, X[0], [[0, 0], [1, 0], [1, 1]], WORDS, [2, 2], [1, 2]
    ],
}  # fmt: skip


@pytest.mark.parametrize("name", ANSWERS)
def test_the_older_ops(name):
    assert listed(getattr(hr.ops, name)(**SAMPLES[name][0])) == ANSWERS[name]


def test_a_scalar_has_no_batch_axis():
    outputs = hr.ops.ParseExampleV2(**SAMPLES["ParseExampleV2"][1])
    assert listed(outputs) == [*ONE_TAGS, X[0], [7], [7], []]
    record = strings(example(a=[1]) + example(a=None), shape=())
    assert listed(parse(record, [Spec("a", int, "sparse")])) == [[[0]], [1], [1]]


@pytest.mark.parametrize(
    ("record", "dense", "ragged"),
    [
        (b"", 5, []),
        (example(a=None), 5, []),
        (example(a=[1]) + example(a=[2]), 2, [2]),
        (example(a=[b"wrong"]) + example(a=[-2]), -2, [-2]),
        (example(a=[1]) + example(a=None), 1, []),
        (field(1, field(1, field(2, feature([3])) + field(1, b"a"))), 3, [3]),
        (field(1, entry("a", field(3, field(1, b"\1") + field(1, b"\2")))), 1, [1]),
        (example(a=[4]) + feature_lists(a=[[6]]), 4, [4]),
    ],
)
def test_unusual_encodings_are_read_as_by_tensorflow(record, dense, ragged):
    specs = [Spec("a", int, "fixed", default=FIVE), Spec("a", int, "ragged")]
    assert listed(parse([record], specs))[:2] == [[dense], ragged]


def test_many_keys_and_many_distinct_strings():
    keys = [f"feature_{number:03}_of_the_model" for number in range(300)]
    record = example(**{key: [number] for number, key in enumerate(keys)})
    got = listed(parse([record], [Spec(key, int, "fixed") for key in reversed(keys)]))
    assert got == [[number] for number in reversed(range(300))]
    words = [b"%0*d" % (number % 40, number % 1500) for number in range(6000)]
    assert listed(parse([example(a=words)], [Spec("a", bytes, "ragged")]))[0] == words


@pytest.mark.parametrize(
    ("record", "spec", "message"),
    [
        (b"", Spec("a", int, "fixed"), "feature 'a' is missing, and has no default"),
        (
            example(a=[1.0]),
            Spec("a", int, "sparse"),
            "'a' has the kind float_list, but must be int",
        ),
        (example(a=[1, 2]), Spec("a", int, "fixed"), r"'a' has 2 values, but shape \[\] needs 1"),
        (example(a=[1]), Spec("a", int, "padded", False, (2,), FIVE), "need a multiple of 2"),
        (example(a=[1]), Spec("a", int, "padded", False, (0,), FIVE), "need a multiple of 0"),
        (example(a=[1])[:-1], Spec("a", int, "sparse"), "is cut short or corrupt, or is not"),
        (field(1, entry("a", b"\x1a\x05")), Spec("a", int, "sparse"), "'a' is cut short"),
        (b"", Spec("a", int, "fixed", True), "feature list 'a' is missing"),
        (feature_lists(a=[[1], [2, 3]]), Spec("a", int, "fixed", True), "'a', step 1, has 2"),
    ],
)
def test_errors_name_the_example_and_the_feature(record, spec, message):
    valid = example(a=None if spec.dims else [1]) + feature_lists(a=[[1]])
    names = {"debug_name" if spec.is_list else "names": strings("p", "q")}
    with pytest.raises(hr.errors.InvalidArgumentError, match=rf"example 1 \('q'\).*{message}"):
        parse([valid, record], [spec], spec.is_list, **names)


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"dense_defaults": [np.int64([1, 2])]}, r"'a' must be empty or have shape \[\], got"),
        ({"dense_defaults": [np.int64([])], "dense_shapes": [[None]]}, "must be one value"),
        ({"dense_shapes": [[2, None]]}, "must be known, except for its first"),
        ({"dense_shapes": [None]}, "must be known"),
        ({"dense_shapes": [[2**40, 2**40]]}, "larger than any example"),
        ({"dense_shapes": [[1] * 63]}, "63 dimensions"),
        ({"dense_shapes": []}, "dense_shapes has 0 values, but Tdense has 1"),
        ({"dense_keys": strings("a", "b")}, "dense_keys has 2 values"),
        ({"num_sparse": 1}, "num_sparse is 1, but sparse_types has 0"),
        ({"names": strings("p", "q")}, "one for each example"),
    ],
)
def test_bad_arguments(changes, message):
    with pytest.raises(hr.errors.InvalidArgumentError, match=message):
        parse([b""], [Spec("a", int, "fixed", default=FIVE)], **changes)


def test_keys_may_change_from_call_to_call():
    got = [listed(parse([example(a=[1], b=[2])], [Spec(key, int, "fixed")])) for key in "aba"]
    assert got == [[[1]], [[2]], [[1]]]


def test_another_thread_may_replace_the_examples():
    templates = [example(a=[letter * 3000]) for letter in (b"x", b"y")]
    records, done = strings(*templates * 100), threading.Event()

    def replace():
        while not done.wait(0.0001):
            for template in templates:
                records[:] = strings(*[bytes(bytearray(template)) for _ in records])

    thread = threading.Thread(target=replace)
    thread.start()
    try:
        for _ in range(50):
            (values,) = listed(parse(records, [Spec("a", bytes, "fixed")]))
            assert set(values) <= {b"x" * 3000, b"y" * 3000}
    finally:
        done.set()
        thread.join()
