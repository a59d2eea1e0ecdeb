import copy
import pickle

import numpy as np
import pytest

import headrace as hr
from tests.support import assert_same, strings

Invalid = hr.errors.InvalidArgumentError
DENSE = np.float32([[0, 1, 0], [0, 0, 0], [2, 0, 3]])


def shuffled():
    return hr.SparseTensor([[2, 2], [0, 1], [2, 0]], np.float32([3, 1, 2]), [3, 3])


def listed(x):
    return x.indices.tolist(), x.values.tolist(), x.dense_shape.tolist()


def test_parts_become_arrays_and_are_not_copied():
    indices, values = np.array([[0, 1]]), np.float32([5])
    x = hr.SparseTensor(indices, values, np.int32([1, 2]))
    assert x.indices is indices and x.values is values
    assert_same(x.dense_shape, np.int64([1, 2]))
    assert (x.dtype, x.shape) == (hr.float32, (1, 2))
    assert repr(x) == "<hr.SparseTensor float32[1, 2], 1 value>"
    assert hr.SparseTensor([], [], [3, 4]).indices.shape == (0, 2)
    assert_same(hr.SparseTensor([[0]], ["a\0"], [1]).values, strings("a\0"))


@pytest.mark.parametrize(
    ("parts", "message"),
    [
        (([[0, 0], [1, 2]], [1, 2], [2, 2]), r"indices\[1\] = \[1, 2\] is outside .* \[2, 2\]"),
        (([[-1, 0]], [1], [2, 2]), r"indices\[0\] = \[-1, 0\] is outside"),
        (([[0, 0]], [1, 2], [2, 2]), r"values must be a vector of 1 .* shape \[2\]"),
        (([[0, 0]], [1], [2]), "vector of 2 sizes"),
        (([0, 1], [1, 2], [2]), "indices must be a matrix"),
        (([[0.5]], [1], [2]), "indices: expected int64"),
        (([], [], [-1]), "negative size"),
        (([[0], [1]], ["a", None], [2]), "values: .* position 1"),
        (([[0]], [1], [2**63]), "dense_shape: .* does not fit"),
    ],
)
def test_bad_parts_are_refused(parts, message):
    with pytest.raises(Invalid, match=message):
        hr.SparseTensor(*parts)


def test_it_is_immutable_and_copies_whole():
    x = shuffled()
    with pytest.raises(AttributeError):
        x.values = None
    assert listed(pickle.loads(pickle.dumps(x))) == listed(copy.deepcopy(x)) == listed(x)
    with pytest.raises(Invalid, match="to_dense"):
        hr.ops.Identity(x)


def test_reorder():
    assert listed(shuffled().reorder()) == ([[0, 1], [2, 0], [2, 2]], [1, 2, 3], [3, 3])
    assert listed(shuffled().reorder(1)) == ([[2, 0], [0, 1], [2, 2]], [2, 1, 3], [3, 3])


def test_to_and_from_dense():
    assert_same(shuffled().to_dense(), DENSE)
    assert_same(shuffled().to_dense(-1), np.where(DENSE, DENSE, -1))
    assert listed(hr.SparseTensor.from_dense(DENSE)) == listed(shuffled().reorder())
    for dense in (strings("", "a", "\0"), np.array([[True], [False]]), np.zeros((0, 2))):
        x = hr.SparseTensor.from_dense(dense)
        assert len(x.values) == np.count_nonzero(dense)
        assert_same(x.to_dense(), dense)
    assert np.isnan(hr.SparseTensor.from_dense([0, np.nan]).values).tolist() == [True]
    with pytest.raises(Invalid, match=r"\[1\] is repeated"):
        hr.SparseTensor([[1], [0], [1]], [1, 2, 3], [2]).to_dense()


def test_from_ragged():
    make = hr.SparseTensor.from_ragged
    assert listed(make([[7, 8], [], (9,), []])) == ([[0, 0], [0, 1], [2, 0]], [7, 8, 9], [4, 2])
    assert listed(make([[[], ["a"]], []])) == ([[0, 1, 0]], [b"a"], [2, 2, 1])
    assert listed(make(np.arange(n) for n in (1, 0))) == ([[0, 0]], [0], [2, 1])
    assert listed(make([])) == ([], [], [0, 0])
    assert make([[], []], hr.string).dtype is hr.string
    assert make([[1]], hr.int8).dtype is hr.int8


def test_from_ragged_refuses_other_nestings():
    endless = []
    endless.append(endless)
    for rows, message in [
        ("ab", "list of lists"),
        ([["a"], "bc"], r"rows\[1\] must be a list"),
        ([[[1]], [2]], r"rows\[1\]\[0\] must be a list"),
        ([[1], [[2]]], "rows: "),
        (endless, "nested more than"),
    ]:
        with pytest.raises(Invalid, match=message):
            hr.SparseTensor.from_ragged(rows)


def test_to_and_from_scipy():
    scipy = pytest.importorskip("scipy.sparse")
    x = shuffled()
    matrix = x.to_scipy()
    assert_same(matrix.toarray(), DENSE)
    assert not np.shares_memory(matrix.data, x.values)
    for other in (matrix, matrix.tocsc(), scipy.csr_matrix(DENSE)):
        assert listed(hr.SparseTensor.from_scipy(other)) == listed(x.reorder())
    repeats = scipy.coo_array(([1, 2], ([0, 0], [1, 1])), shape=(1, 2))
    assert listed(hr.SparseTensor.from_scipy(repeats)) == ([[0, 1]], [3], [1, 2])
    assert repeats.nnz == 2
    with pytest.raises(Invalid, match="SciPy cannot hold"):
        hr.SparseTensor([[0, 0]], ["a"], [1, 1]).to_scipy()
    with pytest.raises(Invalid, match="expected a SciPy"):
        hr.SparseTensor.from_scipy(DENSE)


@pytest.mark.parametrize("executor", ["single_threaded", "threaded"])
def test_it_is_fed_and_fetched(executor):
    graph = hr.Graph()
    with graph.as_default():
        x = hr.sparse.placeholder(hr.float32, rank=2, name="x")
        fetches = {"sorted": x.reorder(), "dense": x.to_dense()}
    assert (x.shape, x.values.name) == ((None, None), "x/values:0")
    with hr.Session(graph, hr.Config(executor=executor)) as session:
        given = shuffled()
        for got in session.run(fetches, {x: given}), session.make_callable(fetches, x)(given):
            assert listed(got["sorted"]) == listed(given.reorder())
            assert not np.shares_memory(got["sorted"].dense_shape, given.dense_shape)
            assert_same(got["dense"], DENSE)
        with pytest.raises(Invalid, match="must be fed a SparseTensor"):
            session.run(fetches, {x: DENSE})
    with pytest.raises(Invalid, match="fetch it"):
        x.group(0)


def test_tensors_and_arrays_mix_in_a_graph():
    graph = hr.Graph()
    with graph.as_default():
        indices, rows = hr.placeholder(hr.int32, [None, 2]), hr.placeholder(hr.int64, [])
        x = hr.SparseTensor(indices, [5], [rows, 4])
        with pytest.raises(Invalid, match="must be equal, got 2 and 1"):
            hr.SparseTensor(indices, [5], [4])
    assert x.shape == (None, 4)
    with hr.Session(graph) as session:
        assert listed(session.run(x, {indices: [[1, 3]], rows: 2})) == ([[1, 3]], [5], [2, 4])


def test_it_passes_through_a_traced_function():
    traces = []

    @hr.function
    def doubled(x):
        traces.append(x.dtype)
        return hr.SparseTensor(x.indices, hr.ops.Mul(x.values, 2), x.dense_shape).reorder()

    assert_same(doubled(shuffled()).to_dense(), DENSE * 2)
    assert_same(doubled(hr.SparseTensor.from_dense(DENSE.T)).to_dense(), DENSE.T * 2)
    assert traces == [hr.float32]
    assert_same(hr.function(lambda d: hr.SparseTensor.from_dense(d))(DENSE).to_dense(), DENSE)
