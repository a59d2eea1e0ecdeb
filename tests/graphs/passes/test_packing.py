"""Strings stay packed inside a plan, and nothing outside can tell."""

import pickle

import numpy as np
import pyarrow as pa
import pytest
from hypothesis import given
from hypothesis import strategies as st

import headrace as hr
from headrace.graphs.columns.packed import PackedStrings, packed
from tests.support import assert_same, plan_of, strings

ops = hr.ops
PIECES = [b"Ab", b"ab", b" ", b"\t\n", b",", b"<br>", "É".encode(), b"\xff", b"Z" * 15, b"q" * 62]
texts = st.lists(st.lists(st.sampled_from(PIECES), max_size=9).map(b"".join), max_size=6)


def words_of(x):
    clean = hr.strings.regex_replace(hr.strings.lower(x, encoding="utf-8"), "<br>", ",")
    clean = hr.strings.strip(hr.strings.regex_replace(clean, "[^a-z]+", " "))
    return ops.StringSplitV2(ops.Squeeze(ops.ExpandDims(clean, 1), [1]), "")[1]


def features(x):
    words = words_of(x)
    y, idx = hr.unique(words)
    ids = ops.VocabularyLookup(words, vocabulary=strings("ab", "z" * 15), num_oov_buckets=3)
    return ops.GatherV2(y, idx[:2], 0), idx, ids, hr.strings.hash_bucket(words, 99), words == b"ab"


def built(function):
    with hr.Graph().as_default() as graph:
        return graph, function(hr.placeholder(hr.string, name="x"))


def forms_in(plan, *feeds):
    """Whether each string that the plan's steps give is packed."""
    values = plan.start(feeds)
    for step in plan.steps:
        step.run(values)
    made = [values[slot] for step in plan.steps for slot in step.outputs]
    return [type(x) is PackedStrings for x in made if x.dtype == object]


@given(texts)
def test_either_form_gives_the_eager_results(items):
    x = strings(*items)
    want = features(x)
    for session, ends in SESSIONS:
        for feed in (x, pa.array(items, pa.binary()), pa.array(items, pa.binary_view())):
            assert_same(session.run(ends, {"x": feed}), want)


GRAPH, ENDS = built(lambda x: features(ops.Reshape(x, [-1])))
SESSIONS = [(hr.Session(GRAPH, hr.Config(optimize=flag)), ENDS) for flag in (True, False)]


@given(texts, st.sampled_from([None, b",", b"<br>", b"qq"]), st.sampled_from([-1, 1, 2]))
def test_the_native_loops_agree_with_python(items, separator, limit):
    x = strings(*items)
    assert hr.strings.lower(x).tolist() == [item.lower() for item in items]
    assert hr.strings.strip(x).tolist() == [item.strip() for item in items]
    assert hr.strings.regex_replace(x, "qq", "-+-").tolist() == [
        item.replace(b"qq", b"-+-") for item in items
    ]
    limit = limit if separator else -1
    rows = [item.split(separator, limit) for item in items]
    got = hr.strings.split(x, separator, maxsplit=limit)
    assert got.values.tolist() == [piece for row in rows for piece in row]
    assert got.indices.tolist() == [[i, j] for i, row in enumerate(rows) for j in range(len(row))]


def test_no_result_depends_on_the_threads():
    rng = np.random.default_rng(0)
    x = strings(*[b"".join(PIECES[i] for i in row) for row in rng.integers(0, 10, (20_000, 8))])
    one, three = (hr.Session(GRAPH, hr.Config(threads=n)).run(ENDS, {"x": x}) for n in (1, 3))
    assert_same(three, one)


def test_only_a_fetch_has_objects():
    plan = plan_of(GRAPH, ENDS, ["x"])
    forms = forms_in(plan, packed(strings("Ab ab")))
    assert plan.packed_feeds == [True]
    assert (forms.count(False), len(forms)) == (1, 10)


def test_sources_give_packed_strings(tmp_path):
    (tmp_path / "a.csv").write_text("text,id\nAb AB,x\n,y\n")
    with hr.Graph().as_default() as graph:
        batch = hr.CsvDataset(tmp_path / "a.csv", defaults={"text": "none"}).next()
        ends = [hr.strings.length(words_of(batch["text"])), batch["id"]]
    session = hr.Session(graph)
    assert forms_in(session.make_callable(ends).__self__.bound().plan)[:2] == [True, False]
    session.reset()
    assert_same(session.run(ends), [np.int32([2, 2, 4]), strings("x", "y")])

    record = b"\n\x0d\n\x0b\n\x01t\x12\x06\n\x04\n\x02Ab"
    none = strings()

    def parsed(x):
        found = ops.ParseExampleV2(
            x, none, none, ["t"], none, [np.array(b"none", object)],
            num_sparse=0, sparse_types=[], ragged_value_types=[], ragged_split_types=[],
            dense_shapes=[[]],
        )  # fmt: skip
        return hr.strings.length(found[3][0])

    graph, end = built(parsed)
    assert forms_in(plan_of(graph, end, ["x"]), strings(record, b"")) == [True]
    assert hr.Session(graph).run(end, {"x": [record, b""]}).tolist() == [2, 4]


def test_a_users_code_sees_objects():
    seen = []

    def look(words):
        seen.append(words)
        return words

    spec = hr.TensorSpec([None], hr.string)
    hr.function(lambda x: hr.call(look, words_of(x), outputs=spec))(pa.array(["Ab c"]))
    with hr.op_callback(lambda op, inputs, attrs, outputs: seen.extend(inputs)):
        hr.strings.lower(pa.array(["ab", "c"]))
    assert_same(seen, [strings("ab", "c")] * 2)


@pytest.mark.parametrize("shape", [(), (2, 1)])
def test_a_pickle_holds_the_strings_and_no_address(shape):
    x = np.full(shape, b"abc", object)
    assert_same(pickle.loads(pickle.dumps(packed(x))), x)
