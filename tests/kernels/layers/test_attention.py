import tracemalloc

import numpy as np
import pytest

import headrace as hr
from tests.rewrites import built, checked_steps, normal

ops = hr.ops


def keras_3(q, k, v):
    scores = ops.Einsum([q, k], "BTNH,BSNH->BNTS") * 0.3
    return ops.Einsum([ops.Softmax(scores), v], "BNTS,BSNH->BTNH")


def keras_2(q, k, v):
    return ops.Einsum([ops.Softmax(ops.Einsum([k, q], "aecd,abcd->acbe")), v], "acbe,aecd->abcd")


def by_products(q, k, v, mask=None):
    q, k, v = (x.transpose(0, 2, 1, 3) for x in (q, k, v))
    scores = q @ k.mT / 3
    return hr.softmax(scores if mask is None else mask + scores) @ v


def heads(queries, keys, dtype=np.float32):
    sizes = [(queries, 9), (keys, 9), (keys, 20)]
    return [normal(2, length, 3, width, dtype=dtype) for length, width in sizes]


@pytest.mark.parametrize("attention", [keras_3, keras_2, by_products])
@pytest.mark.parametrize(
    ("queries", "keys"), [(1, 1), (7, 3), (13, 70), (250, 400), (0, 4), (4, 0)]
)
def test_each_form_is_one_step(attention, queries, keys):
    assert checked_steps(attention, *heads(queries, keys))[-1].startswith("_Attention")


@pytest.mark.parametrize("shape", [(2, 3, 210, 30), (2, 1, 1, 30), (210, 30), (2, 1, 210, 1)])
def test_a_mask_is_broadcast(shape):
    mask = np.where(normal(*shape) > 1, -np.inf, normal(*shape, dtype=np.float64))
    steps = checked_steps(by_products, *heads(210, 30, np.float64), mask, tolerance=1e-12)
    assert "AddV2 Softmax" in steps[-1]


def test_a_batch_that_is_broadcast_gives_the_same():
    q, k, v = heads(5, 6)
    assert checked_steps(by_products, q, k[:1], v)[-1].startswith("_Attention")


def test_scores_that_are_read_stay():
    def with_weights(q, k, v):
        shares = ops.Softmax(ops.Einsum([q, k], "BTNH,BSNH->BNTS"))
        return [ops.Einsum([shares, v], "BNTS,BSNH->BTNH"), shares]

    def over_the_queries(q, k, v):
        shares = ops.Softmax(ops.Einsum([q, k], "BTNH,BSNH->BNST"))
        return ops.Einsum([shares, v], "BNST,BSNH->BTNH")

    for other in (with_weights, over_the_queries):
        assert checked_steps(other, *heads(5, 5)) == ["Einsum", "Softmax", "Einsum"]


def test_the_scores_are_never_whole():
    graph, ends, feeds = built(keras_3, heads(1000, 1000))
    session = hr.Session(graph)
    tracemalloc.start()
    session.run(ends, feeds)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 2 * 3 * 1000 * 1000 * 4 / 10
