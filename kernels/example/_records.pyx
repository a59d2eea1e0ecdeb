"""Splits a buffer into TFRecords: a uint64 length, its checksum, the data, and its checksum."""

from cpython.bytes cimport PyBytes_FromStringAndSize
from libc.stdint cimport uint32_t, uint64_t
from libc.string cimport memcmp, memcpy

cdef enum:
    HEADER = 12
    FOOTER = 4
    KNOWN_HEADERS = 1024

cpdef enum Stop:
    FULL, NEEDS_MORE, BAD_LENGTH, BAD_DATA


cdef inline uint32_t _uint32(const unsigned char *at) noexcept:
    return at[0] | at[1] << 8 | at[2] << 16 | <uint32_t> at[3] << 24


cdef class Splitter:
    """`crc32c` gives the plain checksum of bytes."""

    cdef object crc32c
    # Lengths repeat, so a header that was right once needs no second checksum.
    cdef unsigned char known[KNOWN_HEADERS][HEADER]
    cdef bint filled[KNOWN_HEADERS]

    def __cinit__(self, crc32c):
        self.crc32c = crc32c

    cdef bint matches(self, bytes data, const unsigned char *stored) except -1:
        cdef uint32_t crc = self.crc32c(data)
        return <uint32_t> ((crc >> 15 | crc << 17) + 0xA282EAD8U) == _uint32(stored)

    def split(self, bytes data not None, Py_ssize_t position, list out not None, Py_ssize_t limit):
        """Append the records from `position` on, until `out` has `limit` of them.

        Gives the reason to stop, the position of the next record, and the bytes that it needs.
        """
        cdef const unsigned char *at
        cdef uint64_t length
        cdef Py_ssize_t slot
        if not 0 <= position <= len(data):
            raise ValueError("the position is outside the data")
        while len(out) < limit:
            if len(data) - position < HEADER:
                return NEEDS_MORE, position, HEADER
            at = <const unsigned char *> data + position
            length = _uint32(at) | <uint64_t> _uint32(at + 4) << 32
            slot = length % KNOWN_HEADERS
            if not self.filled[slot] or memcmp(self.known[slot], at, HEADER):
                if not self.matches(PyBytes_FromStringAndSize(<const char *> at, 8), at + 8):
                    return BAD_LENGTH, position, 0
                memcpy(self.known[slot], at, HEADER)
                self.filled[slot] = True
            if length > <uint64_t> len(data) or (
                <Py_ssize_t> length > len(data) - position - HEADER - FOOTER
            ):
                return NEEDS_MORE, position, <object> length + (HEADER + FOOTER)
            record = PyBytes_FromStringAndSize(<const char *> at + HEADER, length)
            if not self.matches(record, at + HEADER + length):
                return BAD_DATA, position, 0
            out.append(record)
            position += HEADER + length + FOOTER
        return FULL, position, 0
