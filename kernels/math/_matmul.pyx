# distutils: language = c++
"""Products of small float matrices, for which BLAS spends more time on packing than on sums."""

from itertools import zip_longest

import numpy as np

cimport numpy as cnp

from kernels.native.gil cimport release_gil, restore_gil

cdef extern from "kernels/native/tiles.h" namespace "hr" nogil:
    const Py_ssize_t MAX_RIGHT_BYTES
    cdef cppclass Matrix:
        char *data
        Py_ssize_t row_step, column_step
    void multiply_matrices[T](Matrix, Matrix, Matrix, Py_ssize_t, Py_ssize_t, Py_ssize_t)

cnp.import_array()

cdef object _matmul = np.matmul
# Past this many multiplications in one product, BLAS gains from its threads.
cdef Py_ssize_t MAX_WORK = 1 << 20
# Fewer than four columns do not fill a vector, so only a tiny product is worth doing here.
cdef Py_ssize_t MAX_NARROW_WORK = 2048


cdef inline Py_ssize_t _size(cnp.ndarray array, int back) noexcept:
    """The size of the axis `back` from the end, which is 1 for a missing axis."""
    return array.shape[array.ndim - back] if back <= array.ndim else 1


cdef inline Py_ssize_t _stride(cnp.ndarray array, int back) noexcept:
    return 0 if _size(array, back) == 1 else array.strides[array.ndim - back]


cdef inline bint _is_native_matrix(cnp.ndarray array, int kind) noexcept:
    return array.ndim >= 2 and cnp.PyArray_TYPE(array) == kind and cnp.PyArray_ISBEHAVED_RO(array)


cdef bint _is_small(cnp.ndarray a, cnp.ndarray b) noexcept:
    """Whether the tiled loop can take this product, and would be faster than BLAS."""
    cdef int kind = cnp.PyArray_TYPE(a)
    if kind not in (cnp.NPY_FLOAT32, cnp.NPY_FLOAT64):
        return False
    if not (_is_native_matrix(a, kind) and _is_native_matrix(b, kind)):
        return False
    cdef Py_ssize_t width = _size(b, 1), right = _size(b, 2) * width
    if width < 4 and _size(a, 2) < 8 < _size(a, 1):
        return False  # a few long dot products
    return (
        _size(a, 1) == _size(b, 2)
        and 0 < right * cnp.PyArray_ITEMSIZE(b) <= MAX_RIGHT_BYTES
        and <double> _size(a, 2) * right <= (MAX_WORK if width >= 4 else MAX_NARROW_WORK)
    )


cdef inline Matrix _first_matrix(cnp.ndarray array) noexcept:
    cdef Matrix matrix
    matrix.data = array.data
    matrix.row_step, matrix.column_step = _stride(array, 2), _stride(array, 1)
    return matrix


def numpy_product(cnp.ndarray a not None, cnp.ndarray b not None, cnp.ndarray out=None):
    """`np.matmul(a, b, out)`, which would visit each of any number of empty matrices or rows."""
    if (cnp.PyArray_SIZE(a) and cnp.PyArray_SIZE(b)) or min(a.ndim, b.ndim) < 2:
        return _matmul(a, b, out)
    left, right = np.shape(a)[::-1], np.shape(b)[::-1]
    pairs = list(zip_longest(left[2:], right[2:], fillvalue=1))[::-1]
    shape = (*[y if x == 1 else x for x, y in pairs], left[1], right[0])
    fits = left[0] == right[1] and all([x == y or 1 in (x, y) for x, y in pairs])
    if fits and 0 in shape and (out is None or np.shape(out) == shape):
        return np.empty(shape, np.result_type(a, b)) if out is None else out
    return _matmul(a, b, out)


def float_product(cnp.ndarray a not None, cnp.ndarray b not None, cnp.ndarray out=None):
    """`np.matmul(a, b, out)`, where `out` shares no memory with `a` or `b`."""
    if not _is_small(a, b):
        return numpy_product(a, b, out)
    cdef int rank = max(a.ndim, b.ndim), kind = cnp.PyArray_TYPE(a), axis
    cdef cnp.npy_intp shape[64]
    cdef Py_ssize_t first, second
    for axis in range(rank - 2):
        first, second = _size(a, rank - axis), _size(b, rank - axis)
        if first != second and first != 1 and second != 1:
            return _matmul(a, b, out)
        shape[axis] = second if first == 1 else first
    shape[rank - 2], shape[rank - 1] = _size(a, 2), _size(b, 1)
    if out is None:
        out = cnp.PyArray_EMPTY(rank, shape, kind, 0)
    elif not (
        out.ndim == rank
        and _is_native_matrix(out, kind)
        and cnp.PyArray_ISWRITEABLE(out)
        and cnp.PyArray_CompareLists(out.shape, shape, rank)
        and out.strides[rank - 1] == cnp.PyArray_ITEMSIZE(out)
    ):
        return _matmul(a, b, out)
    if cnp.PyArray_SIZE(out):
        _multiply_batches(a, b, out)
    return out


cdef void _multiply_batches(cnp.ndarray a, cnp.ndarray b, cnp.ndarray out) noexcept:
    cdef Py_ssize_t rows = _size(a, 2), depth = _size(a, 1), width = _size(b, 1)
    cdef Py_ssize_t[64] sizes, a_steps, b_steps, out_steps
    cdef Py_ssize_t batch, rest, place
    cdef int axis, axes = out.ndim - 2
    for axis in range(axes):
        sizes[axis], out_steps[axis] = _size(out, axis + 3), _stride(out, axis + 3)
        a_steps[axis], b_steps[axis] = _stride(a, axis + 3), _stride(b, axis + 3)
    cdef Matrix first_a = _first_matrix(a), first_b = _first_matrix(b)
    cdef Matrix first_out = _first_matrix(out), left, right, result
    cdef bint single = cnp.PyArray_TYPE(a) == cnp.NPY_FLOAT32
    cdef Py_ssize_t size = cnp.PyArray_SIZE(out)
    # A tile does about 16 multiply-adds in the time of one element operation.
    state = release_gil(size * depth // 16)
    for batch in range(size // (rows * width)):
        left, right, result, rest = first_a, first_b, first_out, batch
        for axis in range(axes):
            rest, place = rest // sizes[axis], rest % sizes[axis]
            left.data += place * a_steps[axis]
            right.data += place * b_steps[axis]
            result.data += place * out_steps[axis]
        if single:
            multiply_matrices[float](left, right, result, rows, depth, width)
        else:
            multiply_matrices[double](left, right, result, rows, depth, width)
    restore_gil(state)
