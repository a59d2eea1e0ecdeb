"""Softmax and top-k, as ops and as `hr.softmax` and `hr.top_k`."""

import numpy as np
import pytest

import headrace as hr
from tests.support import assert_same

rng = np.random.default_rng(0)


@pytest.mark.parametrize(("dtype", "rtol"), [("float32", 1e-6), ("float64", 1e-14)])
@pytest.mark.parametrize("n", [1, 2, 5, 15, 16, 17, 40, 1500])
def test_softmax_matches_its_definition(dtype, rtol, n):
    for rows in [1, 9, 70]:
        # Sixteenths keep the subtraction exact, so that all error is the exponential's.
        x = (rng.integers(-600, 600, (rows, n)) / 16 + 1000).astype(dtype)
        shifted = x.astype(np.float64) - x.max(1, keepdims=True)
        total = np.exp(shifted).sum(1, keepdims=True)
        assert_same(hr.softmax(x), (np.exp(shifted) / total).astype(dtype), rtol, 1e-37)
        assert_same(hr.log_softmax(x), (shifted - np.log(total)).astype(dtype), rtol, rtol)


@pytest.mark.parametrize("dtype", ["float16", "float32", "float64"])
@pytest.mark.parametrize("n", [3, 21])
def test_masked_and_broken_rows_leave_the_others_alone(dtype, n):
    x = np.full((5, n), -np.inf, dtype)
    x[0, :2], x[1, -1], x[2, -1], x[4, :2] = 7, np.nan, np.inf, (0, -2000)
    want = np.zeros_like(x)
    want[0, :2], want[1:4], want[4, 0] = 0.5, np.nan, 1
    assert_same(hr.softmax(x), want)
    assert hr.log_softmax(x)[4, :3].tolist() == [0, -2000, -np.inf]


def test_equal_logits_get_equal_probabilities():
    for n in range(1, 50):
        x = np.full((11, n), -1.3, np.float32)
        x[:, 0] = 0.4
        assert len(np.unique(hr.softmax(x))) == min(n, 2)


@pytest.mark.parametrize(
    "dtype",
    [
        "float16",
        "float32",
        "float64",
        "int8",
        "int16",
        "int32",
        "int64",
        "uint8",
        "uint16",
        "uint32",
        "uint64",
    ],
)
def test_top_k_matches_a_stable_sort(dtype):
    for n in [1, 5, 33, 400]:
        x = rng.integers(-100, 100, (4, n)).astype(dtype)
        x[1], x[2], x[3] = np.sort(x[1]), np.sort(x[2])[::-1], x[3] // 50
        order = np.int32(
            [sorted(range(n), key=row.__getitem__, reverse=True) for row in x.tolist()]
        )
        for k in {0, 1, 3, 16, 17, 100, n} & set(range(n + 1)):
            assert_same(hr.top_k(x, k), (np.take_along_axis(x, order[:, :k], 1), order[:, :k]))


@pytest.mark.parametrize("dtype", ["float16", "float32", "float64"])
def test_top_k_ranks_nan_first_and_zeros_as_equal(dtype):
    x = np.array([-np.inf, -0.0, np.inf, -np.nan, 0.0, np.nan], dtype)
    values, indices = hr.top_k(x, 6)
    assert indices.tolist() == [3, 5, 2, 1, 4, 0]
    assert values.tobytes() == x[indices].tobytes()


def test_top_k_refuses_what_cannot_fit():
    for k, text in [(-1, "negative"), (4, r"k is 4, .* \[2, 3\]")]:
        with pytest.raises(hr.errors.InvalidArgumentError, match=text):
            hr.top_k(np.zeros((2, 3)), k)
    with pytest.raises(hr.errors.InvalidArgumentError, match="too long for int16"):
        hr.ops.TopKV2(np.zeros(2**15 + 1), 1, index_type=hr.int16)


def test_convenience_functions_add_nodes_to_a_graph():
    with hr.Graph().as_default() as graph:
        x = hr.placeholder(hr.float64, [None, 3], name="x")
        values, indices = hr.top_k(hr.softmax(hr.log_softmax(x)), 2, name="best")
    assert values.shape == indices.shape == [None, 2]
    with hr.Session(graph) as session:
        got = session.run(["best:0", "best:1"], {"x": np.log([[1, 5, 4]])})
    assert_same(got, [np.array([[0.5, 0.4]]), np.int32([[1, 2]])], rtol=1e-12)


def test_the_old_top_k_takes_an_attr():
    assert_same(list(hr.ops.TopK(np.int8([1, 3, 2, 3]), k=2)), [np.int8([3, 3]), np.int32([1, 3])])
    with pytest.raises(hr.errors.InvalidArgumentError, match="k is 2, more than"):
        hr.ops.TopK([1], k=2)


@pytest.mark.parametrize("reverse", [False, True])
def test_nth_element_matches_sorting(reverse):
    x = np.float32([[[1, np.nan, 0, 3], [2, 2, -1, 5]]])
    ordered = np.sort(x)[..., :: -1 if reverse else 1]
    for n in range(4):
        assert_same(hr.ops.NthElement(x, n, reverse=reverse), ordered[..., n])
    for n in (-1, 4):
        with pytest.raises(hr.errors.InvalidArgumentError, match=f"n is {n}, which is not in"):
            hr.ops.NthElement(x, n, reverse=reverse)


@pytest.mark.parametrize(("k", "want"), [(0, "000000"), (1, "010000"), (2, "010010")])
def test_in_top_k_counts_ties_but_not_bad_rows(k, want):
    scores = np.float32([[0, -np.inf], [1, 1], [1, 2], [1, 2], [1, 2], [np.nan, 1]])
    for function in (hr.ops.InTopK, hr.ops.InTopKV2):
        assert_same(function(scores, [0, 1, -1, 2, 0, 1], k=k), np.array(list(want)) == "1")
        with pytest.raises(hr.errors.InvalidArgumentError, match="length of targets"):
            function(scores, [0], k=k)
