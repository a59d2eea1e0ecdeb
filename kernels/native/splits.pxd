# The one check of row splits.

cimport numpy as cnp
from libc.stdint cimport int64_t


cdef inline int64_t check_splits(str name, cnp.ndarray splits, Py_ssize_t count) except -1:
    """Check that contiguous int64 `splits` cut `count` items into rows. Gives the longest."""
    cdef const int64_t *split = <int64_t *> cnp.PyArray_DATA(splits)
    cdef Py_ssize_t i, rows = cnp.PyArray_SIZE(splits) - 1
    cdef int64_t longest = 0
    if rows < 0 or split[0] != 0 or split[rows] != count:
        got = "is empty" if rows < 0 else f"runs from {split[0]} to {split[rows]}"
        raise ValueError(f"{name} must run from 0 to {count}, but {got}")
    for i in range(rows):
        if split[i + 1] < split[i]:
            raise ValueError(f"{name} falls from {split[i]} to {split[i + 1]} after {i}")
        longest = max(longest, split[i + 1] - split[i])
    return longest
