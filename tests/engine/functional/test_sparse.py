import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import headrace as hr
from tests.support import assert_same

Invalid = hr.errors.InvalidArgumentError
ragged = hr.SparseTensor.from_ragged
TABLE = np.float32([[1, 2], [3, 4], [5, 6]])
OPERATIONS = {
    hr.sparse.intersection: set.intersection,
    hr.sparse.union: set.union,
    hr.sparse.difference: set.difference,
}
ELEMENTS = {
    "int64": st.sampled_from([-(2**63), -1, 0, 1, 2**61 - 1, 2**63 - 1]),
    "uint8": st.integers(250, 255),
    "string": st.sampled_from([b"", b"\0", b"a", b"a\0", b"B", b"\xff"]),
}


@st.composite
def row_pairs(draw):
    dtype = draw(st.sampled_from(list(ELEMENTS)))
    row = st.lists(ELEMENTS[dtype], max_size=6)
    pairs = draw(st.lists(st.tuples(row, row), max_size=5))
    return dtype, [a for a, _ in pairs], [b for _, b in pairs]


def listed(x):
    return x.indices.tolist(), x.values.tolist(), x.dense_shape.tolist()


def in_graph(function, x, *others):
    """Call it on a placeholder of which not even the rank is known."""
    graph = hr.Graph()
    with graph.as_default():
        stand_in = hr.sparse.placeholder(x.dtype)
        result = function(stand_in, *others)
    with hr.Session(graph) as session:
        return session.run(result, {stand_in: x})


each_way = pytest.mark.parametrize("run", [lambda f, *args: f(*args), in_graph])


@settings(deadline=None)
@given(row_pairs())
def test_set_operations_are_those_of_python(case):
    dtype, left, right = case
    a, b = ragged(left, dtype), ragged(right, dtype)
    assert hr.sparse.set_size(a).tolist() == [len(set(row)) for row in left]
    dense = b.to_dense()
    for ours, python in OPERATIONS.items():
        for x, y, xs, ys in [
            (a, b, left, right),
            (a, dense, left, dense.tolist()),
            (dense, a, dense.tolist(), left),
            (a.to_dense(), dense, a.to_dense().tolist(), dense.tolist()),
        ]:
            want = [sorted(python(set(p), set(q))) for p, q in zip(xs, ys, strict=True)]
            assert_same(ours(x, y), ragged(want, dtype))


def levenshtein(a, b):
    costs = list(range(len(b) + 1))
    for i, x in enumerate(a, 1):
        previous, costs = costs, [i]
        for j, y in enumerate(b):
            costs.append(min(previous[j] + (x != y), previous[j + 1] + 1, costs[j] + 1))
    return costs[-1]


@settings(deadline=None)
@given(row_pairs())
def test_edit_distance_is_levenshtein(case):
    dtype, left, right = case
    got = hr.sparse.edit_distance(ragged(left, dtype), ragged(right, dtype), normalize=False)
    assert_same(got, np.float32(list(map(levenshtein, left, right))))


def test_normalised_edit_distance():
    guess, truth = ragged([[np.nan, 0.0], [], [1.0], []]), ragged([[np.nan, -0.0], [2.0], []])
    assert hr.sparse.edit_distance(guess, truth).tolist() == [0.5, 1, np.inf, 0]


def test_an_empty_intersection_keeps_its_rows():
    assert listed(hr.sparse.intersection([[1], [2]], [[3], [4]])) == ([], [], [2, 0])


def test_a_huge_dense_shape_costs_nothing():
    n = 10**9
    x = hr.SparseTensor([[n - 1, 5], [3, n - 1], [3, 0]], [1, 2, 4], [n, n]).reorder()
    assert listed(hr.sparse.union(x, x)) == ([[3, 0], [3, 1], [n - 1, 0]], [2, 4, 1], [n, 2])
    assert hr.sparse.reduce_sum(x) == 7
    assert listed(hr.sparse.reduce_max(x, 1, sparse=True)) == ([[3], [n - 1]], [4, 1], [n])
    assert hr.sparse.reshape(x, [-1]).indices.tolist() == [[3 * n], [4 * n - 1], [n * n - n + 5]]
    floats = hr.SparseTensor(x.indices, [1.0, 1.0, 9.0], x.dense_shape)
    assert hr.sparse.softmax(floats).values.tolist() == [0.5, 0.5, 1]


@each_way
def test_reductions_reshape_and_matmul(run):
    dense = np.float32([[0, -1, 0], [2, 0, 3]])
    x = hr.SparseTensor.from_dense(dense)
    assert_same(run(hr.sparse.reduce_sum, x), np.array(4, np.float32))
    assert_same(run(hr.sparse.reduce_max, x, 0), np.float32([2, -1, 3]))
    kept = run(lambda x: hr.sparse.reduce_sum(x, [-1], keepdims=True, sparse=True), x)
    assert_same(kept.to_dense(), dense.sum(-1, keepdims=True))
    assert_same(run(hr.sparse.reshape, x, [3, -1]).to_dense(), dense.reshape(3, 2))
    assert_same(run(hr.sparse.matmul, x, TABLE), dense @ TABLE)
    both = hr.sparse.matmul(x, TABLE, transpose_a=True, transpose_b=True)
    assert_same(both, dense.T @ TABLE.T)


@each_way
def test_fill_empty_rows(run):
    filled, was_empty = run(hr.sparse.fill_empty_rows, ragged([[], ["a", "b"]]), "-")
    assert (filled.values.tolist(), was_empty.tolist()) == ([b"-", b"a", b"b"], [True, False])
    filled, _ = run(hr.sparse.fill_empty_rows, ragged([[], []], hr.int32), 9)
    assert_same(filled.to_dense(), np.int32([[9], [9]]))


@each_way
@pytest.mark.parametrize("weights", [None, [2, 0.5, 1, 3]])
@pytest.mark.parametrize("combiner", ["sum", "mean", "sqrtn"])
def test_pooled_embedding_lookup(run, combiner, weights):
    ids = hr.SparseTensor([[2, 0], [0, 0], [0, 1], [0, 2]], [1, 2, 0, 2], [4, 3])
    w = np.float32(weights or [1] * 4)
    want = np.zeros((4, 2), np.float32)
    for row, entries in {0: [1, 2, 3], 2: [0]}.items():
        divisor = {"sum": 1, "mean": w[entries].sum(), "sqrtn": np.linalg.norm(w[entries])}
        want[row] = w[entries] @ TABLE[ids.values[entries]] / divisor[combiner]
    got = run(
        lambda x: hr.sparse.embedding_lookup(TABLE, x, weights=weights, combiner=combiner), ids
    )
    assert_same(got, want, rtol=1e-6)


def test_embedding_lookup_with_no_ids_at_all():
    assert_same(hr.sparse.embedding_lookup(TABLE, ragged([[], []])), np.zeros((2, 2), np.float32))


def test_bad_arguments_are_refused():
    ids = ragged([[0, 1]])
    for call, message in [
        (lambda: hr.sparse.embedding_lookup(TABLE, ragged([[3]])), r"3 is not in \[0, 3\)"),
        (lambda: hr.sparse.embedding_lookup(TABLE, ids, combiner="max"), "combiner"),
        (lambda: hr.sparse.embedding_lookup(TABLE, ids, weights=[1.0]), "one weight for each"),
        (lambda: hr.sparse.embedding_lookup(TABLE, [[0]]), "ids must be an hr.SparseTensor"),
        (lambda: hr.sparse.union(ids, [[1], [2]]), r"\[2\] and \[1\]"),
    ]:
        with pytest.raises(Invalid, match=message):
            call()
