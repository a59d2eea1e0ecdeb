"""Compares an optimised plan with the graph as it is written."""

import numpy as np

import headrace as hr
from headrace.graphs.ir.node import members_of
from tests.support import assert_same, plan_of

RNG = np.random.default_rng(0)


def normal(*shape, dtype=np.float32):
    return RNG.standard_normal(shape).astype(dtype)


def built(function, arrays):
    """Each array's first size is unknown."""
    with hr.Graph().as_default() as graph:
        fed = [hr.placeholder(x.dtype, [None, *x.shape[1:]]) for x in arrays]
        ends = function(*fed)
    return graph, ends if isinstance(ends, list) else [ends], dict(zip(fed, arrays, strict=True))


def checked_steps(function, *arrays, tolerance=2e-5):
    """The plan's steps, each as its op and then its members' ops, once its results agree."""
    graph, ends, feeds = built(function, arrays)
    plain = hr.Session(graph, hr.Config(optimize=False)).run(ends, feeds)
    one, three = (hr.Session(graph, hr.Config(threads=n)).run(ends, feeds) for n in (1, 3))
    for got, again, want in zip(one, three, plain, strict=True):
        size = np.abs(want[np.isfinite(want)]).max(initial=1)
        assert_same(got, want, rtol=tolerance, atol=tolerance * size)
        assert_same(again, got)
    nodes = [step.node for step in plan_of(graph, ends, list(feeds)).steps]
    return [
        f"{node.op}: {' '.join(m.op for m in members_of(node))}" if node.op[0] == "_" else node.op
        for node in nodes
    ]
