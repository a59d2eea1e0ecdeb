"""The limit on BLAS's threads, which different threads set and lift."""

import os
from concurrent.futures import ThreadPoolExecutor

import pytest
from threadpoolctl import threadpool_limits

from headrace.graphs.support.blas_threads import ONE_BLAS_THREAD, _libraries


def counts():
    return {library.num_threads for library in _libraries()}


@pytest.fixture
def threads():
    """Two threads that stay alive, while the test's own has set BLAS's count to 2."""
    if not _libraries():
        pytest.skip("threadpoolctl does not know this BLAS")
    with threadpool_limits(2), ThreadPoolExecutor(1) as first, ThreadPoolExecutor(1) as second:
        yield first, second


def test_the_last_holder_restores_the_setting_and_the_user_can_still_change_it(threads):
    for thread in threads:
        thread.submit(ONE_BLAS_THREAD.hold).result()
    for thread in threads:
        assert thread.submit(counts).result() == {1}
        thread.submit(ONE_BLAS_THREAD.drop).result()
    assert counts() == {2}
    with threadpool_limits(1):
        assert counts() == {1}


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_the_child_of_a_fork_is_not_limited(threads):
    threads[0].submit(ONE_BLAS_THREAD.hold).result()
    if (child := os.fork()) == 0:
        os._exit(counts() != {2})
    threads[0].submit(ONE_BLAS_THREAD.drop).result()
    assert os.waitpid(child, 0)[1] == 0
    assert counts() == {2}
