"""The error function, which NumPy lacks, as ufuncs."""

cimport cython
cimport numpy as cnp
from libc cimport math

cnp.import_array()
cnp.import_umath()

ctypedef fused real:
    float
    double


@cython.ufunc
cdef real erf(real x) noexcept nogil:
    if real is float:
        return math.erff(x)
    else:
        return math.erf(x)


@cython.ufunc
cdef real erfc(real x) noexcept nogil:
    if real is float:
        return math.erfcf(x)
    else:
        return math.erfc(x)
