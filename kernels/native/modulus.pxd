from libc.stdint cimport uint64_t

cdef extern from "kernels/native/modulus.h" namespace "hr" nogil:
    cppclass Modulus:
        Modulus()
        Modulus(uint64_t divisor)
        uint64_t of(uint64_t value)
