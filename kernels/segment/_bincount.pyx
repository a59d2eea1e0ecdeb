# distutils: language = c++
"""Counts integers into the bins of each row, or marks them as one-hot vectors."""

cimport numpy as cnp
from libc.stdint cimport int32_t, int64_t, uint8_t, uint16_t, uint32_t, uint64_t

from graphs.support.buffers cimport new_array
from kernels.native.arrays cimport MAX_RANK
from kernels.native.parallel cimport import_pool

cdef extern from "kernels/segment/bins.h" namespace "hr":
    cdef struct Bins:
        void *out
        Py_ssize_t rows, width
        bint zeroed
        int threads

    cdef struct Counted:
        const int64_t *values
        const int64_t *row_ids
        const int64_t *splits
        const void *weights
        Py_ssize_t count
        bint binary

    bint count_values[T](Bins, Counted) except +
    void set_one_hot[T](Bins, const int64_t *, Py_ssize_t, const void *, const void *) except +

cnp.import_array()
import_pool()

cdef enum:
    # The allocator of buffers.h would keep no array of more bytes than this.
    MAX_REUSED = 32 << 20


cdef cnp.ndarray _new_bins(shape, int axis, cnp.dtype dtype, int threads, Bins *bins):
    """An array that is not set yet. `bins` sees it as a matrix, whose rows start at `axis`."""
    cdef cnp.npy_intp[MAX_RANK] dims
    cdef int k, rank = len(shape)
    cdef double size = dtype.itemsize
    if not 0 <= axis < rank <= MAX_RANK:
        raise ValueError(f"an array of rank {rank} cannot have its bins along axis {axis}")
    for k in range(rank):
        dims[k] = shape[k]
        size *= dims[k]
    bins.zeroed, bins.threads = size > MAX_REUSED, threads
    cdef cnp.ndarray out = (
        cnp.PyArray_ZEROS(rank, dims, dtype.num, 0)
        if bins.zeroed
        else new_array(rank, dims, dtype.num)
    )
    bins.out, bins.rows = out.data, cnp.PyArray_MultiplyList(dims, axis)
    bins.width = cnp.PyArray_MultiplyList(dims + axis, rank - axis)
    return out


cdef cnp.ndarray _array(object array, int kind, Py_ssize_t count):
    if array is None:
        return None
    cdef cnp.ndarray result = cnp.PyArray_FROM_OTF(array, kind, cnp.NPY_ARRAY_IN_ARRAY)
    if cnp.PyArray_SIZE(result) != count:
        raise ValueError(f"expected {count} elements, got {cnp.PyArray_SIZE(result)}")
    return result


cdef inline const int64_t *_ints(cnp.ndarray array) noexcept:
    return <int64_t *> NULL if array is None else <int64_t *> array.data


def counts(
    shape, cnp.dtype dtype not None, cnp.ndarray values not None, row_ids, splits, weights,
    bint binary, int threads,
):
    """Add 1, or `weights[i]`, to bin `values[i]` of its row; or if `binary`, set that to 1.

    Without `row_ids` or `splits`, the rows share the values equally. A value past the last bin is
    left out. The result is None if a value is negative, or its row is out of range.
    """
    if dtype.itemsize not in (4, 8) or dtype.kind not in b"if":
        raise TypeError(f"there is no loop for {dtype}")
    cdef Bins bins
    cdef cnp.ndarray out = _new_bins(shape, len(shape) - 1, dtype, threads, &bins)
    cdef Py_ssize_t count = cnp.PyArray_SIZE(values)
    cdef cnp.ndarray ints = _array(values, cnp.NPY_INT64, count)
    cdef cnp.ndarray ids = _array(row_ids, cnp.NPY_INT64, count)
    cdef cnp.ndarray ends = _array(splits, cnp.NPY_INT64, bins.rows + 1)
    cdef cnp.ndarray addends = _array(weights, dtype.num, count)
    cdef Counted job
    job.values, job.row_ids, job.splits = _ints(ints), _ints(ids), _ints(ends)
    job.weights, job.count, job.binary = _ints(addends), count, binary
    if bins.width == 0:
        # There may be any number of rows, and only the values are left to check.
        bins.rows = 1
        job.row_ids = NULL
        job.splits = NULL
    cdef bint valid, narrow = dtype.itemsize == 4
    if dtype.kind == b"f":
        valid = count_values[float](bins, job) if narrow else count_values[double](bins, job)
    else:
        valid = count_values[int32_t](bins, job) if narrow else count_values[int64_t](bins, job)
    return out if valid else None


def one_hot(
    shape, int axis, indices, cnp.ndarray on not None, cnp.ndarray off not None, int threads
):
    """An array of `off`, with `on` at each index along `axis`. Each takes up to 8 bytes."""
    cdef int size = cnp.PyArray_ITEMSIZE(on), kind = cnp.PyArray_TYPE(on)
    if not cnp.PyArray_ISNUMBER(on) or size > 8:
        raise TypeError(f"there is no loop for {on.dtype}")
    on, off = _array(on, kind, 1), _array(off, kind, 1)
    cdef Bins bins
    cdef cnp.ndarray out = _new_bins(shape, axis, on.descr, threads, &bins)
    if cnp.PyArray_SIZE(out) == 0:
        return out
    cdef Py_ssize_t inner = bins.width // out.shape[axis]
    cdef cnp.ndarray ints = _array(indices, cnp.NPY_INT64, bins.rows * inner)
    if size == 1:
        set_one_hot[uint8_t](bins, _ints(ints), inner, on.data, off.data)
    elif size == 2:
        set_one_hot[uint16_t](bins, _ints(ints), inner, on.data, off.data)
    elif size == 4:
        set_one_hot[uint32_t](bins, _ints(ints), inner, on.data, off.data)
    else:
        set_one_hot[uint64_t](bins, _ints(ints), inner, on.data, off.data)
    return out
