import asyncio
import threading
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import headrace as hr
from tests.support import assert_same

Invalid = hr.errors.InvalidArgumentError


def test_names_and_scopes():
    with hr.Graph().as_default() as graph:
        names = [hr.constant(1, name="a").name, hr.constant(1, name="a").name]
        with hr.name_scope("outer"), graph.name_scope("inner"):
            names += [tensor.name for tensor in hr.ops.Unique([1])]
        names.append(hr.constant(1).name)
    assert names == ["a:0", "a_1:0", "outer/inner/Unique:0", "outer/inner/Unique:1", "Const:0"]
    assert graph.tensor("a") is graph.tensor("a:0")


@pytest.mark.parametrize("name", ["", "a:1", "^a", 3])
def test_names_that_would_read_as_something_else(name):
    with hr.Graph().as_default(), pytest.raises(Invalid, match="name"):
        hr.constant(1, name=name)


def test_control_dependencies_nest():
    with hr.Graph().as_default() as graph:
        first, second = hr.ops.NoOp(name="first"), hr.constant(1, name="second")
        with hr.control_dependencies([first]), graph.control_dependencies([second, "first"]):
            hr.constant(2, name="inner")
        hr.constant(3, name="after")
    assert graph.nodes["inner"].controls == ("first", "second")
    assert graph.nodes["after"].controls == ()


def test_shapes_are_inferred_as_nodes_are_added():
    with hr.Graph().as_default():
        x = hr.placeholder(hr.float32, [None, 4])
        product = hr.ops.MatMul(x, np.ones((4, 6), np.float32))
        batch = hr.ops.GatherV2(hr.ops.Shape(x), 0, 0)
        assert (product.dtype, product.shape) == (hr.float32, [None, 6])
        assert hr.ops.Reshape(product, [batch, 2, 3]).shape == [None, 2, 3]
        with pytest.raises(Invalid, match=r"'bad' \(AddV2\).*\[None, 4\] and \[None, 6\]"):
            hr.ops.AddV2(x, product, name="bad")


def test_a_tensor_stays_in_its_graph():
    with hr.Graph().as_default():
        x = hr.placeholder(hr.int32, [], "x")
    with hr.Graph().as_default(), pytest.raises(Invalid, match="'x:0' belongs to another graph"):
        hr.ops.Neg(x)
    with pytest.raises(hr.errors.OpError, match="as_default"):
        hr.ops.Neg(x)
    with pytest.raises(hr.errors.FailedPreconditionError, match="as_default"):
        hr.placeholder(hr.int32)


def test_the_mode_belongs_to_one_thread():
    with hr.Graph().as_default(), ThreadPoolExecutor(1) as pool:
        assert not hr.executing_eagerly()
        assert pool.submit(hr.executing_eagerly).result()
    assert hr.executing_eagerly()


def test_the_mode_belongs_to_one_task():
    async def main():
        building, looked = asyncio.Event(), asyncio.Event()

        async def build():
            with hr.Graph().as_default():
                building.set()
                await looked.wait()
                return hr.executing_eagerly()

        async def look():
            await building.wait()
            looked.set()
            return hr.executing_eagerly()

        return await asyncio.gather(build(), look())

    assert asyncio.run(main()) == [False, True]


def test_threads_may_build_one_graph():
    graph, start = hr.Graph(), threading.Barrier(4)

    def build(n):
        start.wait()
        with graph.as_default():
            return [hr.ops.Neg(n) for _ in range(200)]

    with ThreadPoolExecutor(4) as pool:
        ends = list(pool.map(build, range(4)))
    assert_same(hr.Session(graph).run(ends), [[np.int64(-n)] * 200 for n in range(4)])
