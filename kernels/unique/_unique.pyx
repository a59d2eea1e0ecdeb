# distutils: language = c++
# distutils: extra_compile_args = -fvisibility=hidden
# distutils: define_macros = NPY_TARGET_VERSION=NPY_2_0_API_VERSION NPY_NO_DEPRECATED_API=NPY_2_0_API_VERSION
"""Dense ids for the distinct keys of an array, and look-ups among them.

The tables are in this folder's headers. This module checks arrays and picks a table for them.
"""

import os

import numpy as np

cimport numpy as cnp
from cpython.object cimport PyObject
from cpython.ref cimport Py_XDECREF, Py_XINCREF
from libc.stdint cimport INT32_MAX, int32_t, int64_t, uint64_t
from libc.string cimport memcpy
from libcpp.memory cimport unique_ptr

from graphs.columns.string_tensor cimport Strings, check_strings, view_strings
from kernels.native.arrays cimport MAX_RANK, as_contiguous, new_vector
from kernels.native.gil cimport release_gil, restore_gil
from kernels.native.parallel cimport import_pool

from ...graphs.columns.packed import PackedStrings, packed

cnp.import_array()
import_pool()

cdef extern from "numpy/arrayobject.h" nogil:
    ctypedef struct Allocator "npy_string_allocator"
    ctypedef struct StringDType "PyArray_StringDTypeObject"
    Allocator* acquire_allocator "NpyString_acquire_allocator"(const StringDType*)
    void release_allocator "NpyString_release_allocator"(Allocator*)

cdef extern from "kernels/unique/numbers.h" namespace "hr" nogil:
    uint64_t seeds[8]
    void copy(void*, const void*, size_t)

    cdef struct Keys:
        const char* data
        Py_ssize_t stride
        Py_ssize_t size

    cdef struct Ids:
        void* data
        bint wide

    cdef cppclass Table:
        Py_ssize_t count
        bint build(Keys, Ids, bint) except +
        const void* distinct()

    Table* number_table(char, Py_ssize_t) except +

cdef extern from "kernels/unique/readers.h" namespace "hr" nogil:
    Table* bytes_table(Keys) except +
    Table* str_table(Keys) except +
    Table* fixed_table(Py_ssize_t) except +
    Table* packed_table(Keys) except +
    Table* string_dtype_table(Allocator*) except +
    Table* slice_table(char, Py_ssize_t, const Py_ssize_t*, Py_ssize_t) except +

cdef extern from "kernels/unique/base.h" namespace "hr":
    bint build_table(Table*, Keys, Ids, bint for_lookup, Py_ssize_t work) except +
    void find_numbers(Table*, Keys, int64_t*, int64_t missing, int threads) except +
    void find_strings(Table*, Strings&, int64_t*, int64_t missing, int threads) except +
    const Py_ssize_t WORK_PER_KEY

ctypedef fused index_t:
    int32_t
    int64_t

MAX_KEYS = INT32_MAX

cdef bytes entropy = os.urandom(sizeof(seeds))
copy(seeds, <const char*>entropy, sizeof(seeds))


def factorize(tensor, bint wide):
    """The distinct elements of a vector, and each element's index among them.

    The indices are int64 if `wide`, and else int32. The result is None if `x` must first be
    converted or refused: for another rank or dtype, swapped bytes, too many keys, objects that are
    not all bytes or all str, or a missing string.
    """
    cdef bint is_packed = not cnp.PyArray_Check(tensor)
    cdef cnp.ndarray x = tensor.refs if is_packed else tensor
    if cnp.PyArray_NDIM(x) != 1 or cnp.PyArray_DIM(x, 0) > INT32_MAX:
        return None
    if is_packed:
        y, idx = factorize_copies(packed_table(keys_of(x)), x, wide)
        return PackedStrings(y, tensor.owners), idx
    cdef char kind = x.descr.kind
    if is_number(x):
        return factorize_copies(number_table(kind, cnp.PyArray_ITEMSIZE(x)), x, wide)
    if kind == b"O":
        return factorize_objects(x, wide)
    if kind == b"T":
        return factorize_string_dtype(x, wide)
    if kind == b"S" or kind == b"U":
        return factorize_slices(x, wide)
    return None


cdef factorize_copies(Table* new_table, cnp.ndarray x, bint wide):
    """With a table that keeps a copy of each distinct element."""
    cdef unique_ptr[Table] table
    table.reset(new_table)
    idx = build(table.get(), x, wide)
    cdef cnp.ndarray y = new_vector(table.get().count, cnp.PyArray_TYPE(x))
    copy(cnp.PyArray_DATA(y), table.get().distinct(), cnp.PyArray_NBYTES(y))
    return y, idx


cdef factorize_objects(cnp.ndarray x, bint wide):
    cdef unique_ptr[Table] table
    cdef Keys keys = keys_of(x)
    table.reset(str_table(keys) if keys.size and type(x[0]) is str else bytes_table(keys))
    idx = build(table.get(), x, wide)
    if idx is None:
        return None
    # The table only borrows the strings. NumPy releases the GIL to allocate, and another thread
    # may then assign to `x`, so they are owned first.
    cdef Py_ssize_t i, count = table.get().count
    cdef PyObject** items = <PyObject**>table.get().distinct()
    cdef cnp.ndarray y
    for i in range(count):
        Py_XINCREF(items[i])
    try:
        y = new_vector(count, cnp.NPY_OBJECT)
    except BaseException:
        for i in range(count):
            Py_XDECREF(items[i])
        raise
    # A new object array holds null pointers, so there is nothing to release.
    copy(cnp.PyArray_DATA(y), items, count * sizeof(PyObject*))
    return y, idx


cdef factorize_string_dtype(cnp.ndarray x, bint wide):
    cdef unique_ptr[Table] table
    cdef cnp.ndarray idx = new_ids(x, wide)
    cdef bint valid
    # The GIL stays held: a thread that took it could wait for this lock and never give it back.
    cdef Allocator* allocator = acquire_allocator(<StringDType*>cnp.PyArray_DESCR(x))
    try:
        table.reset(string_dtype_table(allocator))
        valid = table.get().build(keys_of(x), ids_of(idx), False)
    finally:
        release_allocator(allocator)
    return (take_first(x, idx, table.get().count), idx) if valid else None


def factorize_slices(cnp.ndarray x not None, bint wide):
    """As `factorize`, for the slices `x[i]` of an array of numbers or fixed-width text."""
    cdef char kind = x.descr.kind
    if not (is_number(x) or kind == b"S" or kind == b"U"):
        raise TypeError(f"no table takes slices of {x.dtype}")
    if cnp.PyArray_NDIM(x) == 0 or cnp.PyArray_DIM(x, 0) > INT32_MAX:
        raise ValueError("there are too many slices, or no axis")
    cdef unique_ptr[Table] table
    cdef cnp.ndarray offsets, first = x[:1]
    if first.size == 0 or (kind != b"f" and kind != b"b" and cnp.PyArray_IS_C_CONTIGUOUS(first)):
        table.reset(fixed_table(cnp.PyArray_NBYTES(first)))
    elif is_number(x):
        offsets = element_offsets(first)
        table.reset(slice_table(
            kind, cnp.PyArray_ITEMSIZE(x), <Py_ssize_t*>cnp.PyArray_DATA(offsets), offsets.size
        ))
    else:
        return factorize_slices(x.copy(), wide)
    idx = build(table.get(), x, wide)
    return take_first(x, idx, table.get().count), idx


cdef cnp.ndarray element_offsets(array):
    """How many bytes from the start of an array each of its elements is."""
    offsets = np.zeros(1, np.intp)
    for size, stride in zip(array.shape, array.strides):
        if size != 1:
            offsets = (offsets[:, None] + np.arange(size) * stride).ravel()
    return offsets


cdef take_first(cnp.ndarray x, cnp.ndarray idx, Py_ssize_t count):
    first = first_indices(idx, count)
    # `take` is the faster, but would first copy all of any other array.
    return x.take(first, 0) if cnp.PyArray_ISCARRAY_RO(x) else x[first]


def count_ids(cnp.ndarray idx not None, Py_ssize_t count):
    """How often each id below `count` occurs, in the dtype of `idx`. That of a null is -1."""
    cdef bint wide = is_wide(idx), valid
    cdef cnp.ndarray counts = cnp.PyArray_ZEROS(1, <cnp.npy_intp*>&count, cnp.PyArray_TYPE(idx), 0)
    cdef void* ids = cnp.PyArray_DATA(idx)
    cdef void* out = cnp.PyArray_DATA(counts)
    cdef Py_ssize_t n = cnp.PyArray_DIM(idx, 0)
    state = release_gil(n)
    if wide:
        valid = tally(<int64_t*>ids, n, <int64_t*>out, count)
    else:
        valid = tally(<int32_t*>ids, n, <int32_t*>out, count)
    restore_gil(state)
    if not valid:
        raise ValueError(f"an id is outside [0, {count})")
    return counts


cdef bint tally(index_t* ids, Py_ssize_t n, index_t* counts, size_t count) noexcept nogil:
    cdef Py_ssize_t i
    cdef size_t id
    for i in range(n):
        id = ids[i]
        if id < count:
            counts[id] += 1
        elif ids[i] != -1:
            return False
    return True


def renumber(index_t[::1] idx not None, const index_t[::1] ids not None):
    """`idx[:] = ids[idx]`"""
    cdef Py_ssize_t i
    for i in range(idx.shape[0]):
        if not 0 <= idx[i] < ids.shape[0]:
            raise ValueError(f"an id is outside [0, {ids.shape[0]})")
        idx[i] = ids[idx[i]]


cpdef first_indices(cnp.ndarray idx, Py_ssize_t count):
    """Where each id first occurs, in the dtype of `idx`. Ids must first appear in order."""
    cdef bint wide = is_wide(idx), valid
    cdef cnp.ndarray first = new_vector(count, cnp.PyArray_TYPE(idx))
    cdef void* ids = cnp.PyArray_DATA(idx)
    cdef void* out = cnp.PyArray_DATA(first)
    cdef Py_ssize_t n = cnp.PyArray_DIM(idx, 0)
    state = release_gil(n)
    if wide:
        valid = find_first(<int64_t*>ids, n, <int64_t*>out, count)
    else:
        valid = find_first(<int32_t*>ids, n, <int32_t*>out, count)
    restore_gil(state)
    if not valid:
        raise ValueError(f"the ids below {count} do not all appear, in order")
    return first


cdef bint find_first(index_t* ids, Py_ssize_t n, index_t* first, Py_ssize_t count) noexcept nogil:
    cdef Py_ssize_t i = 0, found = 0
    while i < n and found < count:
        first[found] = <index_t>i
        found += ids[i] == found
        i += 1
    return found == count


cdef class KeyTable:
    """A fixed set of numbers or bytes objects, with the ids that `factorize` would give them.

    Any number of threads may look keys up concurrently.
    """

    cdef unique_ptr[Table] table
    cdef cnp.dtype dtype
    # The table refers to strings by address, so it must own a reference to each.
    cdef object strings

    def __cinit__(self, cnp.ndarray keys not None):
        if cnp.PyArray_NDIM(keys) != 1 or cnp.PyArray_DIM(keys, 0) > INT32_MAX:
            raise ValueError(f"the keys must be a vector of at most {MAX_KEYS:,} elements")
        self.dtype = keys.descr
        if is_number(keys):
            self.table.reset(number_table(keys.descr.kind, cnp.PyArray_ITEMSIZE(keys)))
        elif keys.descr.kind == b"O":
            self.strings = packed(keys)
            keys = self.strings.refs
            self.table.reset(packed_table(keys_of(keys)))
        else:
            raise TypeError(f"no table takes keys of {keys.dtype}")
        build(self.table.get(), keys, wide=False, for_lookup=True)

    def __len__(self):
        return self.table.get().count

    def find(self, keys, int64_t missing=-1, int threads=1):
        """The int64 id of each key, or `missing`, in the shape of `keys`. They may be packed."""
        cdef cnp.dtype dtype = keys.dtype
        if not cnp.PyArray_EquivTypes(dtype, self.dtype):
            raise TypeError(f"the table holds {self.dtype}, not {dtype}")
        cdef Strings strings
        cdef cnp.ndarray array = keys if self.strings is None else view_strings(keys, &strings)
        cdef cnp.ndarray ids = cnp.PyArray_SimpleNew(
            cnp.PyArray_NDIM(array), cnp.PyArray_DIMS(array), cnp.NPY_INT64
        )
        cdef int64_t* out = <int64_t*>cnp.PyArray_DATA(ids)
        if self.strings is None:
            array = array if cnp.PyArray_NDIM(array) == 1 else array.reshape(-1)
            find_numbers(self.table.get(), keys_of(array), out, missing, threads)
        else:
            find_strings(self.table.get(), strings, out, missing, threads)
            check_strings(&strings)
        return ids


def take_rows(cnp.ndarray values not None, cnp.ndarray ids not None, cnp.ndarray default not None):
    """`values[ids]`, with `default` wherever an id is not that of a row.

    `default` has the shape of one row, or that of the result.
    """
    cdef int axes = cnp.PyArray_NDIM(ids), row_axes = cnp.PyArray_NDIM(values) - 1, rank, axis
    rank = axes + row_axes
    if row_axes < 0 or rank > MAX_RANK or cnp.PyArray_TYPE(ids) != cnp.NPY_INT64:
        raise ValueError(f"cannot take rows of rank {row_axes} by {ids.dtype} ids of rank {axes}")
    cdef bint objects = cnp.PyArray_TYPE(values) == cnp.NPY_OBJECT
    if not cnp.PyArray_EquivTypes(default.descr, values.descr) or values.descr.kind in b"TVSU":
        raise TypeError(f"the values are {values.dtype}, and the default is {default.dtype}")
    cdef cnp.npy_intp dims[MAX_RANK]
    cdef Py_ssize_t width = cnp.PyArray_ITEMSIZE(values)
    for axis in range(axes):
        dims[axis] = cnp.PyArray_DIM(ids, axis)
    for axis in range(row_axes):
        dims[axes + axis] = cnp.PyArray_DIM(values, axis + 1)
        width *= dims[axes + axis]
    cdef bint one_default = has_shape(default, dims + axes, row_axes)
    if not one_default and not has_shape(default, dims, rank):
        row = list((<object>values).shape[1:])
        whole, got = [*(<object>ids).shape, *row], list((<object>default).shape)
        raise ValueError(f"default_value must have shape {row} or {whole}, got {got}")
    values, ids, default = as_contiguous(values), as_contiguous(ids), as_contiguous(default)
    cdef cnp.ndarray out = cnp.PyArray_SimpleNew(rank, dims, cnp.PyArray_TYPE(values))
    cdef Keys rows = Keys(cnp.PyArray_BYTES(values), width, cnp.PyArray_DIM(values, 0))
    cdef Keys defaults = Keys(
        cnp.PyArray_BYTES(default), 0 if one_default else width, cnp.PyArray_SIZE(ids)
    )
    cdef const int64_t* wanted = <int64_t*>cnp.PyArray_DATA(ids)
    cdef char* to = cnp.PyArray_BYTES(out)
    cdef Py_ssize_t i, size = cnp.PyArray_SIZE(out)
    # Objects are borrowed from here until they are counted, so they keep the GIL.
    state = release_gil(0 if objects else size)
    if width == 8:
        copy_rows(rows, wanted, defaults, to, 8)
    elif width == 4:
        copy_rows(rows, wanted, defaults, to, 4)
    else:
        copy_rows(rows, wanted, defaults, to, width)
    restore_gil(state)
    for i in range(size if objects else 0):
        Py_XINCREF((<PyObject**>to)[i])
    return out


cdef inline void copy_rows(
    Keys rows, const int64_t* ids, Keys defaults, char* to, size_t width
) noexcept nogil:
    cdef Py_ssize_t i
    cdef uint64_t id
    cdef const char* sources[2]
    for i in range(defaults.size):
        # No branch, because whether a key is known is often a coin toss.
        id = ids[i]
        sources[0] = defaults.data + i * defaults.stride
        sources[1] = rows.data + id * width
        memcpy(to + i * width, sources[id < <uint64_t>rows.size], width)


cdef inline bint has_shape(cnp.ndarray x, const cnp.npy_intp* dims, int rank) noexcept:
    cdef int axis
    if cnp.PyArray_NDIM(x) != rank:
        return False
    for axis in range(rank):
        if cnp.PyArray_DIM(x, axis) != dims[axis]:
            return False
    return True


cdef build(Table* table, cnp.ndarray x, bint wide, bint for_lookup=False):
    """Insert the keys along the first axis. The result is their ids, or None if one is invalid."""
    cdef cnp.ndarray idx = new_ids(x, wide)
    return idx if build_table(table, keys_of(x), ids_of(idx), for_lookup, hashing_work(x)) else None


cdef inline Py_ssize_t hashing_work(cnp.ndarray x) noexcept:
    """The work to state for `release_gil`. It is 0 for objects, which must keep the GIL."""
    return 0 if cnp.PyArray_TYPE(x) == cnp.NPY_OBJECT else WORK_PER_KEY * cnp.PyArray_SIZE(x)


cdef inline bint is_number(cnp.ndarray x) noexcept:
    cdef int code = cnp.PyArray_TYPE(x)
    return (code <= cnp.NPY_DOUBLE or code == cnp.NPY_FLOAT16) and cnp.PyArray_ISNOTSWAPPED(x)


cdef bint is_wide(cnp.ndarray idx) except -1:
    if idx is not None and cnp.PyArray_NDIM(idx) == 1 and cnp.PyArray_ISCARRAY_RO(idx):
        if idx.descr.kind == b"i" and cnp.PyArray_ITEMSIZE(idx) >= 4:
            return cnp.PyArray_ITEMSIZE(idx) == 8
    raise TypeError("ids must be a contiguous vector of int32 or int64")


cdef inline cnp.ndarray new_ids(cnp.ndarray x, bint wide):
    return new_vector(cnp.PyArray_DIM(x, 0), cnp.NPY_INT64 if wide else cnp.NPY_INT32)


cdef inline Keys keys_of(cnp.ndarray x) noexcept:
    return Keys(cnp.PyArray_BYTES(x), cnp.PyArray_STRIDE(x, 0), cnp.PyArray_DIM(x, 0))


cdef inline Ids ids_of(cnp.ndarray idx) noexcept:
    return Ids(cnp.PyArray_DATA(idx), cnp.PyArray_ITEMSIZE(idx) == 8)
