# A module whose C++ uses parallel.h calls this once, when it is imported.

cdef extern from "kernels/native/parallel.h" namespace "hr":
    int import_pool() except -1
