"""Matrix products and Einsum."""

import itertools
import re

import numpy as np
import pytest

import headrace as hr
from tests.support import assert_same

Invalid = hr.errors.InvalidArgumentError
rng = np.random.default_rng(0)


def whole(shape, dtype):
    """Small whole numbers, whose products are exact in any order."""
    return rng.integers(-3, 4, shape).astype(dtype)


@pytest.mark.parametrize("dtype", ["float32", "float64"])
def test_every_tile_and_remainder(dtype):
    widths = [0, 1, 2, 3, 4, 5, 7, 8, 9, 16, 17, 33]
    for m, k, n in itertools.product([0, 1, 2, 7, 9, 17], [0, 1, 13], widths):
        a, b = whole((m, k), dtype), whole((k, n), dtype)
        assert_same(hr.ops.MatMul(a, b), a @ b)
        assert_same(hr.ops.MatMul(a.T.copy(), b.T.copy(), True, True), a @ b)
        assert_same(hr.ops.MatMul(a[::-1], b[::-1, ::-1]), a[::-1] @ b[::-1, ::-1])


@pytest.mark.parametrize("dtype", ["float16", "float32", "int16", "int64"])
def test_large_products_and_constant_weights(dtype):
    a, b = whole((40, 100), dtype), whole((90, 100), dtype)
    assert_same(hr.ops.MatMul(a, b, transpose_b=True), a @ b.T)
    with hr.Graph().as_default() as graph:
        x = hr.placeholder(dtype)
        product = hr.ops.MatMul(x, b, transpose_b=True)
    with hr.Session(graph) as session:
        assert_same(session.run(product, {x: a}), a @ b.T)
        with pytest.raises(Invalid, match=r"\[40, 3\] and \[90, 100\]"):
            session.run(product, {x: a[:, :3]})
        with pytest.raises(Invalid, match="a must be a matrix"):
            session.run(product, {x: a[0]})


@pytest.mark.parametrize(("dtype", "limit"), [("int64", 2**29), ("int32", 2**20)])
def test_integer_products_are_exact_and_wrap(dtype, limit):
    a = rng.integers(-limit, limit, (40, 40)).astype(dtype)
    assert_same(hr.ops.MatMul(a, a), a @ a)


def test_zero_times_nan_is_nan():
    assert np.isnan(hr.ops.MatMul(np.zeros((1, 1)), np.full((1, 5), np.nan))).all()


def test_batches_broadcast_from_the_second_version_on():
    for left, right in itertools.product([(), (1,), (3,), (2, 1), (2, 3), (0, 1)], repeat=2):
        if {left[:1], right[:1]} != {(0,), (2,)}:
            x, y = whole((*left, 5, 4), "float32"), whole((*right, 4, 6), "float32")
            assert_same(hr.ops.BatchMatMulV2(x, y), x @ y)
            assert_same(hr.ops.BatchMatMulV2(x.mT.copy(), y.mT.copy(), True, True), x @ y)
    with pytest.raises(Invalid, match="different batch sizes"):
        hr.ops.BatchMatMul(np.ones((1, 2, 2)), np.ones((3, 2, 2)))
    with pytest.raises(Invalid, match="do not broadcast"):
        hr.ops.BatchMatMulV2(np.ones((2, 4, 4)), np.ones((3, 4, 4)))


def test_the_third_version_widens_first():
    x, y = np.int8([[100, -100]]), np.uint8([[200], [1]])
    assert_same(hr.ops.BatchMatMulV3(x, y, hr.int32), np.int32([[19900]]))


@pytest.mark.parametrize("dtype", ["float16", "float32", "int32"])
@pytest.mark.parametrize(
    "equation",
    [
        "abc,cde->abde",
        "abcd,cde->abe",
        "adbc,aebc->abde",
        "abde,aebc->adbc",
        "ab,bc->ca",
        "a,b->ba",
        "ab,ab->ab",
        "ab,ab->a",
        "a,a->",
        ",->",
        ",ab->ba",
        "aab,bcc->ac",
        "abd,bce->ac",
        "abc,cde->daeb",
        "abc->cab",
        "aba->ab",
        "abc->b",
        "aa->",
        "->",
        "ab,cd->",
    ],
)
def test_einsum_matches_numpy(equation, dtype):
    for sizes in [(2, 3, 4, 5, 6), (1, 2, 1, 3, 1), (2, 0, 3, 0, 4)]:
        size = dict(zip("abcde", sizes, strict=True))
        terms = equation.partition("->")[0].split(",")
        inputs = [np.asarray(whole([size[label] for label in term], dtype)) for term in terms]
        got = hr.ops.Einsum(inputs, equation)
        assert_same(got, np.einsum(equation, *inputs))
        assert not any(np.shares_memory(got, x) for x in inputs)


def test_only_the_ellipsis_broadcasts():
    x, y = whole((2, 5, 1, 3), "float64"), whole((4, 3, 6), "float64")
    equation = "i...j,...jk->k...i"
    assert_same(hr.ops.Einsum([x, y], equation), np.einsum(equation, x, y))
    with hr.Graph().as_default():
        inputs = [hr.placeholder(hr.float64, shape) for shape in ([None, 5, 1, 3], [4, None, 6])]
        assert hr.ops.Einsum(inputs, equation).shape == [6, 5, 4, None]


def test_a_repeated_output_label_makes_a_diagonal():
    assert_same(
        hr.ops.Einsum([np.float32([[1, 2], [3, 4]])], "ij->ii"), np.float32([[3, 0], [0, 7]])
    )


@pytest.mark.parametrize(
    ("equation", "shapes", "text"),
    [
        ("ij", [(2, 2)], "needs '->'"),
        ("i1->i", [(2, 2)], "only letters"),
        ("i,j->i", [(2,)], "2 input terms for 1 input"),
        ("i,i,i->i", [(2,)] * 3, "more than two"),
        ("i->j", [(2,)], "output label 'j'"),
        ("ij->i", [(2,)], "shape [2] does not fit 'ij'"),
        ("i,i->i", [(1,), (3,)], "label 'i' must be equal, got 1 and 3"),
        ("...i->i", [(2, 2)], "the output needs it"),
    ],
)
def test_bad_equations_say_why(equation, shapes, text):
    with pytest.raises(Invalid, match=re.escape(text)):
        hr.ops.Einsum([np.ones(shape) for shape in shapes], equation)
