# distutils: language = c++
"""Holds the pool of native threads that all kernels share. pool.h has its policy."""

from cpython.pycapsule cimport PyCapsule_New

cdef extern from "graphs/support/pool.h" namespace "hr":
    cppclass Pool:
        @staticmethod
        Pool &instance()
        void enter()
        void leave()
        int size()

    cppclass PoolApi:
        pass

    PoolApi POOL_API
    const char *POOL_CAPSULE

Pool.instance()
API = PyCapsule_New(&POOL_API, POOL_CAPSULE, NULL)


def enter():
    """Count this thread as busy until `leave`, so that kernels elsewhere use one thread fewer."""
    Pool.instance().enter()


def leave():
    Pool.instance().leave()


def worker_count():
    return Pool.instance().size()
