# What the native loops on dense arrays share.

cimport numpy as cnp

cdef enum:
    MAX_RANK = 64


cdef inline cnp.ndarray as_contiguous(cnp.ndarray array):
    """The array in C order, aligned and in native byte order."""
    if cnp.PyArray_ISCARRAY_RO(array):
        return array
    return array.astype(array.dtype.newbyteorder("="), order="C")


cdef inline bint is_float32(cnp.ndarray array) except -1:
    """True for float32, and False for float64."""
    if cnp.PyArray_TYPE(array) not in (cnp.NPY_FLOAT32, cnp.NPY_FLOAT64):
        raise TypeError(f"expected float32 or float64, got {array.dtype}")
    return cnp.PyArray_TYPE(array) == cnp.NPY_FLOAT32


cdef inline cnp.ndarray new_vector(cnp.npy_intp size, int kind):
    return cnp.PyArray_SimpleNew(1, &size, kind)
