"""Traces that wait for other threads."""

import threading
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import headrace as hr


@pytest.mark.parametrize("count", [2, 3])
def test_functions_that_call_each_other_are_traced_on_many_threads(count):
    inside = threading.Barrier(count)

    def make(number):
        def step(x, left):
            if left == count:
                inside.wait(60)
            return functions[(number + 1) % count](x + 1, left - 1) if left else x

        return hr.function(step)

    functions = [make(number) for number in range(count)]
    with ThreadPoolExecutor(count) as pool:
        assert list(pool.map(lambda f: f(np.int64(0), count), functions)) == [count] * count


def test_a_trace_may_wait_for_a_thread_that_calls_the_same_function():
    @hr.function
    def add(x, again):
        with ThreadPoolExecutor(1) as pool:
            return x + (pool.submit(add, np.int64(1), False).result(60) if again else 1)

    assert add(np.int64(5), True) == 7
