# distutils: language = c++
"""The Cartesian product of several columns, row by row."""

cimport cython
cimport numpy as cnp
from libc.stdint cimport INT64_MAX, int64_t, uint64_t
from libcpp.vector cimport vector

from kernels.native.gil cimport release_gil, restore_gil
from kernels.native.modulus cimport Modulus

cdef extern from *:
    bint add_overflows "__builtin_add_overflow"(int64_t, int64_t, int64_t *) noexcept nogil
    bint mul_overflows "__builtin_mul_overflow"(int64_t, int64_t, int64_t *) noexcept nogil

cnp.import_array()


cdef inline uint64_t _concatenate(uint64_t first, uint64_t second) noexcept nogil:
    """One fingerprint from two, with the value of TensorFlow's FingerprintCat64."""
    cdef uint64_t factor = 0xC6A4A7935BD1E995ULL, mixed = second * factor
    mixed = (first ^ factor ^ (mixed ^ mixed >> 47) * factor) * factor
    mixed = (mixed ^ mixed >> 47) * factor
    return mixed ^ mixed >> 47


cdef inline int64_t *_data(cnp.ndarray array) noexcept:
    return <int64_t *> cnp.PyArray_DATA(array)


cdef cnp.ndarray _empty(int rank, Py_ssize_t rows, Py_ssize_t columns=0):
    cdef cnp.npy_intp[2] dims = [rows, columns]
    return cnp.PyArray_EMPTY(rank, dims, cnp.NPY_INT64, 0)


@cython.final
cdef class Product:
    """Lays out the crosses of `rows` rows. Within a row, the last column varies fastest.

    Each of `partitions` is a column's row splits, or the one length of all of its rows.
    """

    cdef Py_ssize_t rows, columns
    # The splits of each column, and last those of the crosses. They are a checked copy, so that
    # the loops can trust them without the GIL.
    cdef cnp.ndarray table
    cdef readonly int64_t total, longest

    def __cinit__(self, list partitions not None, Py_ssize_t rows):
        if not 0 <= rows < 2**62:
            raise ValueError(f"there cannot be {rows} rows")
        self.rows, self.columns = rows, len(partitions)
        self.table = _empty(2, self.columns + 1, rows + 1)
        cdef int64_t *out = self._splits(self.columns)
        cdef int64_t *split
        cdef int64_t count
        cdef Py_ssize_t row, column
        cdef bint overflow = False
        for column in range(self.columns):
            self._read(self._splits(column), partitions[column])
        out[0] = 0
        for row in range(rows):
            count = self.columns > 0
            for column in range(self.columns):
                split = self._splits(column) + row
                overflow |= mul_overflows(count, split[1] - split[0], &count)
            overflow |= add_overflows(out[row], count, out + row + 1)
            self.longest = max(self.longest, count)
        if overflow:
            raise ValueError("there are too many crosses for int64")
        self.total = out[rows]

    cdef inline int64_t *_splits(self, Py_ssize_t column) noexcept nogil:
        return <int64_t *> cnp.PyArray_DATA(self.table) + column * (self.rows + 1)

    cdef int _read(self, int64_t *split, object partition) except -1:
        cdef cnp.ndarray given
        cdef const int64_t *source = NULL
        cdef uint64_t length = 0
        cdef Py_ssize_t row
        if isinstance(partition, int):
            length = partition
        else:
            given = cnp.PyArray_FROM_OTF(partition, cnp.NPY_INT64, cnp.NPY_ARRAY_IN_ARRAY)
            if cnp.PyArray_SIZE(given) != self.rows + 1:
                raise ValueError(f"expected the splits of {self.rows} rows")
            source = _data(given)
        for row in range(self.rows + 1):
            split[row] = source[row] if source != NULL else <int64_t> (row * length)
            if split[row] < (split[row - 1] if row else 0):
                raise ValueError("splits must not be negative, nor decrease")
        return 0

    def splits(self):
        """The row splits of the crosses."""
        return self.table[self.columns].copy()

    def indices(self):
        """The row of each cross, and its place in that row."""
        cdef cnp.ndarray indices = _empty(2, self.total, 2)
        cdef int64_t *out = _data(indices)
        cdef const int64_t *split = self._splits(self.columns)
        cdef Py_ssize_t row, i
        state = release_gil(2 * self.total)
        for row in range(self.rows):
            for i in range(split[row], split[row + 1]):
                out[2 * i], out[2 * i + 1] = row, i - split[row]
        restore_gil(state)
        return indices

    def picks(self):
        """For each column, the position of the value that each cross takes from it."""
        cdef cnp.ndarray picks = _empty(2, self.columns, self.total)
        cdef const int64_t *cross = self._splits(self.columns)
        cdef const int64_t *split
        cdef int64_t *out
        cdef Py_ssize_t row, column, i, run, length
        state = release_gil(self.columns * self.total)
        for row in range(self.rows):
            run = cross[row + 1] - cross[row]
            for column in range(self.columns if run else 0):
                split = self._splits(column) + row
                out, length = _data(picks) + column * self.total + cross[row], split[1] - split[0]
                # How many crosses in a row take the same value.
                run //= length
                for i in range(cross[row + 1] - cross[row]):
                    out[i] = split[0] + i // run % length
        restore_gil(state)
        return picks

    def hashes(self, list features not None, key, uint64_t buckets):
        """Chain the 64-bit features of each cross, starting from `key` unless that is None.

        The result is taken modulo `buckets`, or modulo the largest int64 if that is 0.
        """
        if len(features) != self.columns:
            raise ValueError("expected features for each column")
        cdef vector[uint64_t *] data
        cdef list held = []
        cdef cnp.ndarray array
        cdef Py_ssize_t row, column, i, j, done, length
        for column in range(self.columns):
            array = cnp.PyArray_FROM_OF(features[column], cnp.NPY_ARRAY_IN_ARRAY)
            if not cnp.PyArray_ISINTEGER(array) or cnp.PyArray_ITEMSIZE(array) != 8:
                raise TypeError("features must be 64-bit integers")
            if cnp.PyArray_SIZE(array) != self._splits(column)[self.rows]:
                raise ValueError("the features do not fit their splits")
            held.append(array)
            data.push_back(<uint64_t *> array.data)
        cdef cnp.ndarray result = _empty(1, self.total)
        cdef const int64_t *cross = self._splits(self.columns)
        cdef const int64_t *split
        cdef const uint64_t *feature
        cdef uint64_t *out
        cdef bint keyed = key is not None
        cdef uint64_t prefix, last, seed = key if keyed else 0
        cdef Modulus modulus = Modulus(buckets if buckets else <uint64_t> INT64_MAX)
        state = release_gil(self.columns * self.total)
        # Most rows have one cross. Column by column, their chains of products overlap.
        out = <uint64_t *> result.data
        for column in range(self.columns):
            split, feature = self._splits(column), data[column]
            for row in range(self.rows):
                i = cross[row]
                if cross[row + 1] == i + 1:
                    prefix, last = out[i] if column else seed, feature[split[row]]
                    out[i] = _concatenate(prefix, last) if keyed or column else last
        for row in range(self.rows):
            if cross[row + 1] - cross[row] <= 1:
                continue
            out, done = <uint64_t *> result.data + cross[row], 1
            out[0] = seed
            for column in range(self.columns):
                split = self._splits(column) + row
                feature, length = data[column] + split[0], split[1] - split[0]
                # Each hash so far is extended by each feature: in place, so from the last back.
                for i in range(done - 1, -1, -1):
                    prefix = out[i]
                    for j in range(length):
                        out[i * length + j] = (
                            _concatenate(prefix, feature[j]) if keyed or column else feature[j]
                        )
                done *= length
        out = <uint64_t *> result.data
        for i in range(self.total):
            out[i] = modulus.of(out[i])
        restore_gil(state)
        return result
