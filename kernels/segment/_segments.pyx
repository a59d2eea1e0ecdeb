# distutils: language = c++
"""Reduces the rows of an array into segments, without gathering them first."""

cimport numpy as cnp
from libc.math cimport sqrt
from libc.stdint cimport (
    int8_t, int16_t, int32_t, int64_t, uint8_t, uint16_t, uint32_t, uint64_t
)

from kernels.native.gil cimport release_gil, restore_gil

cdef extern from *:
    void prefetch "__builtin_prefetch"(const void *address) noexcept nogil

cnp.import_array()

ctypedef fused number:
    float
    double
    int8_t
    int16_t
    int32_t
    int64_t
    uint8_t
    uint16_t
    uint32_t
    uint64_t

cpdef enum:
    SUM, MEAN, SQRT_N, PROD, MAX, MIN

cdef enum:
    # How many entries ahead a scattered row is fetched into the cache.
    LOOKAHEAD = 8
    # Up to this width, a row is copied before a call of memmove would have started.
    NARROW = 8
    # A table of this many elements stays in the cache.
    CACHED = 8192


cdef struct Job:
    int operation
    bint ordered
    void *out
    const void *data
    const void *weights
    const int64_t *ids
    const int64_t *rows
    Py_ssize_t count, width, segments, data_rows


cdef inline void _combine(
    number *out, const number *row, Py_ssize_t width, int operation
) noexcept nogil:
    cdef Py_ssize_t j
    if operation == MAX:
        for j in range(width):
            out[j] = row[j] if (row[j] > out[j]) | (row[j] != row[j]) else out[j]
    elif operation == MIN:
        for j in range(width):
            out[j] = row[j] if (row[j] < out[j]) | (row[j] != row[j]) else out[j]
    elif operation == PROD:
        for j in range(width):
            out[j] *= row[j]
    else:
        for j in range(width):
            out[j] += row[j]


cdef inline void _copy(number *out, const number *row, Py_ssize_t width) noexcept nogil:
    cdef Py_ssize_t j
    if width <= NARROW:
        for j in range(NARROW):
            if j < width:
                out[j] = row[j]
    else:
        for j in range(width):
            out[j] = row[j]


cdef inline void _average(
    number *out, Py_ssize_t width, int operation, Py_ssize_t count
) noexcept nogil:
    cdef number divisor = <number> sqrt(count) if operation == SQRT_N else <number> count
    cdef Py_ssize_t j
    if divisor > 0 and count > 1:
        for j in range(width):
            out[j] = <number> (out[j] / divisor)


cdef Py_ssize_t _reduce(number *out, Job job) noexcept nogil:
    cdef const number *data = <const number *> job.data
    cdef const number *source
    cdef number *target
    cdef number weight
    cdef Py_ssize_t i, j, start = 0, width = job.width
    cdef int64_t segment, row, previous = -1
    cdef bint scattered = job.data_rows * width > CACHED
    for i in range(job.count):
        segment, row = job.ids[i], i
        if job.rows != NULL:
            row = job.rows[i]
            if <uint64_t> row >= <uint64_t> job.data_rows:
                return i
            if scattered and i + LOOKAHEAD < job.count:
                for j in range(0, min(width, 128), 16):
                    prefetch(data + <uint64_t> job.rows[i + LOOKAHEAD] * width + j)
        if <uint64_t> segment >= <uint64_t> job.segments:
            if segment < 0 and not job.ordered:
                continue
            return i
        source, target = data + row * width, out + segment * width
        if job.weights != NULL:
            weight = (<const number *> job.weights)[i]
            for j in range(width):
                target[j] += weight * source[j]
        elif job.ordered and segment != previous:
            if segment < previous:
                return i
            start, previous = i, segment
            _copy(target, source, width)
        elif width == 1:
            _combine(target, source, 1, job.operation)
        else:
            _combine(target, source, width, job.operation)
        if job.operation in (MEAN, SQRT_N) and (i + 1 == job.count or job.ids[i + 1] != segment):
            _average(target, width, job.operation, i + 1 - start)
    return -1


cdef Py_ssize_t _dispatch(Job job, char kind, int size) noexcept nogil:
    cdef void *out = job.out
    if kind == b"f":
        return _reduce(<float *> out, job) if size == 4 else _reduce(<double *> out, job)
    if size == 1:
        return _reduce(<int8_t *> out, job) if kind == b"i" else _reduce(<uint8_t *> out, job)
    if size == 2:
        return _reduce(<int16_t *> out, job) if kind == b"i" else _reduce(<uint16_t *> out, job)
    if size == 4:
        return _reduce(<int32_t *> out, job) if kind == b"i" else _reduce(<uint32_t *> out, job)
    return _reduce(<int64_t *> out, job) if kind == b"i" else _reduce(<uint64_t *> out, job)


cdef inline cnp.ndarray _array(object array, int kind):
    return cnp.PyArray_FROM_OTF(array, kind, cnp.NPY_ARRAY_IN_ARRAY)


def reduce_into(
    cnp.ndarray out not None, int operation, bint ordered, data, ids, rows=None, weights=None
):
    """Combine `data[rows[i]]`, or `data[i]`, into `out[ids[i]]`. Given weights, add the products.

    If `ordered`, the ids must not decrease, and a segment's first row replaces what `out` held.
    If not, rows with a negative id are left out. Returns the first i that is at fault, or -1.
    """
    cdef int kind = cnp.PyArray_TYPE(out), size = cnp.PyArray_ITEMSIZE(out)
    cdef char letter = out.descr.kind
    if not (cnp.PyArray_ISINTEGER(out) or kind in (cnp.NPY_FLOAT32, cnp.NPY_FLOAT64)):
        raise TypeError(f"there is no loop for {out.dtype}")
    if not cnp.PyArray_ISCARRAY(out) or cnp.PyArray_NDIM(out) == 0:
        raise TypeError("out must be a writable array of rows, in C order")
    cdef cnp.ndarray values = _array(data, kind), targets = _array(ids, cnp.NPY_INT64)
    cdef cnp.ndarray sources, factors
    cdef Job job
    job.operation, job.ordered = operation, ordered
    job.rows = NULL
    job.weights = NULL
    job.out, job.data = cnp.PyArray_DATA(out), cnp.PyArray_DATA(values)
    job.ids, job.count = <int64_t *> cnp.PyArray_DATA(targets), cnp.PyArray_SIZE(targets)
    job.segments, job.data_rows = cnp.PyArray_DIM(out, 0), job.count
    job.width = cnp.PyArray_MultiplyList(cnp.PyArray_DIMS(out) + 1, cnp.PyArray_NDIM(out) - 1)
    if rows is not None:
        sources = _array(rows, cnp.NPY_INT64)
        if cnp.PyArray_SIZE(sources) != job.count:
            raise ValueError("expected one row for each id")
        job.rows, job.data_rows = <int64_t *> cnp.PyArray_DATA(sources), len(values)
    if weights is not None:
        factors = _array(weights, kind)
        if cnp.PyArray_SIZE(factors) != job.count:
            raise ValueError("expected one weight for each id")
        job.weights = cnp.PyArray_DATA(factors)
    if cnp.PyArray_SIZE(values) != job.data_rows * job.width:
        raise ValueError("the rows of data do not fit those of out")
    # Each element is read from one row, and combined into another.
    state = release_gil(2 * job.count * job.width)
    cdef Py_ssize_t fault = _dispatch(job, letter, size)
    restore_gil(state)
    return fault
