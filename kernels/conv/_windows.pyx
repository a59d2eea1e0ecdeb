# distutils: language = c++
"""Pooling and convolution of NHWC images.

`geometry` has (taps, stride, dilation, padding before, output size) for the height and the width.
"""

cimport numpy as cnp
from libc.stdint cimport int64_t, uint64_t

from kernels.native.arrays cimport as_contiguous, is_float32
from kernels.native.gil cimport release_gil, restore_gil

cdef extern from "kernels/conv/windows.h" namespace "hr" nogil:
    cdef cppclass WindowAxis:
        Py_ssize_t size, taps, stride, dilation, before, out
        Py_ssize_t span()
    cdef cppclass Windows:
        Py_ssize_t batch, channels
        WindowAxis y, x
    enum Pooling:
        MAX_POOL, AVG_POOL, DEPTHWISE
    void pool[T](Pooling, const T *image, const T *weights, T *out, Windows)
    void im2col(const char *images, char *out, Windows, Py_ssize_t first, Py_ssize_t count)

cdef extern from "kernels/conv/windows.h" namespace "hr":
    # Releases the GIL itself.
    void convolve[T](const T *image, const T *filter, T *out, Windows, Py_ssize_t filters) except +

cnp.import_array()

# Products of two such numbers cannot overflow.
cdef Py_ssize_t LIMIT = 2**31


cdef int _read_axis(WindowAxis *axis, Py_ssize_t size, tuple numbers) except -1:
    axis.size = size
    axis.taps, axis.stride, axis.dilation, axis.before, axis.out = numbers
    if (
        min(axis.taps, axis.stride, axis.dilation) < 1
        or min(axis.before, axis.out) < 0
        or max(axis.taps, axis.stride, axis.dilation, axis.before, axis.out) >= LIMIT
    ):
        raise ValueError(f"the window {numbers} is out of range")
    return 0


cdef int _read_geometry(Windows *w, cnp.ndarray images, tuple geometry) except -1:
    if images.ndim != 4:
        raise ValueError("expected images of rank 4")
    w.batch, w.channels = images.shape[0], images.shape[3]
    along_y, along_x = geometry
    _read_axis(&w.y, images.shape[1], along_y)
    return _read_axis(&w.x, images.shape[2], along_x)


cdef cnp.ndarray _new_output(Windows *w, Py_ssize_t channels, cnp.ndarray like):
    cdef cnp.npy_intp[4] shape = [w.batch, w.y.out, w.x.out, channels]
    return cnp.PyArray_EMPTY(4, shape, cnp.PyArray_TYPE(like), 0)


cdef cnp.ndarray _checked_filter(Windows *w, cnp.ndarray filter, cnp.ndarray images):
    if is_float32(filter) != is_float32(images) or filter.ndim != 4:
        raise TypeError("expected a filter of rank 4, with the dtype of the images")
    if filter.shape[0] != w.y.taps or filter.shape[1] != w.x.taps or filter.shape[2] != w.channels:
        raise ValueError("the filter does not fit the window")
    return as_contiguous(filter)


cdef cnp.ndarray _pool(Pooling kind, cnp.ndarray images, void *weights, Windows *w):
    cdef char letter = images.descr.kind
    cdef bint is_wide = cnp.PyArray_ITEMSIZE(images) == 8
    cdef bint is_integer = kind == MAX_POOL and letter in b"iu" and is_wide
    cdef bint single = not is_integer and is_float32(images)
    images = as_contiguous(images)
    cdef cnp.ndarray out = _new_output(w, w.channels, images)
    cdef void *x = images.data
    cdef void *y = out.data
    if cnp.PyArray_SIZE(out) == 0:
        return out
    state = release_gil(cnp.PyArray_SIZE(images) + cnp.PyArray_SIZE(out))
    if single:
        pool(kind, <float *> x, <float *> weights, <float *> y, w[0])
    elif not is_integer:
        pool(kind, <double *> x, <double *> weights, <double *> y, w[0])
    elif letter == b"i":
        pool(kind, <int64_t *> x, <int64_t *> weights, <int64_t *> y, w[0])
    else:
        pool(kind, <uint64_t *> x, <uint64_t *> weights, <uint64_t *> y, w[0])
    restore_gil(state)
    return out


def pool_max(cnp.ndarray images not None, tuple geometry not None):
    """The largest value of each window, for float32, float64 and 64-bit integers."""
    cdef Windows w
    _read_geometry(&w, images, geometry)
    return _pool(MAX_POOL, images, NULL, &w)


def pool_average(cnp.ndarray images not None, tuple geometry not None):
    """The mean of each window, without its padding."""
    cdef Windows w
    _read_geometry(&w, images, geometry)
    return _pool(AVG_POOL, images, NULL, &w)


def convolve_depthwise(cnp.ndarray images not None, cnp.ndarray filter not None, tuple geometry):
    """Convolve each channel by itself, with a filter of shape [height, width, channels, 1]."""
    cdef Windows w
    _read_geometry(&w, images, geometry)
    filter = _checked_filter(&w, filter, images)
    if filter.shape[3] != 1:
        raise ValueError("expected one filter for each channel")
    return _pool(DEPTHWISE, images, filter.data, &w)


def convolve_direct(cnp.ndarray images not None, cnp.ndarray filter not None, tuple geometry):
    """Convolve without copying the windows. It may make a padded copy of one image."""
    cdef Windows w
    _read_geometry(&w, images, geometry)
    images, filter = as_contiguous(images), _checked_filter(&w, filter, images)
    cdef bint single = is_float32(images)
    cdef Py_ssize_t filters = filter.shape[3]
    cdef cnp.ndarray out = _new_output(&w, filters, images)
    if cnp.PyArray_SIZE(out) == 0:
        return out
    if <double> w.y.span() * w.x.span() * w.channels > 1e15:
        raise MemoryError
    cdef void *x = images.data
    if single:
        convolve(<float *> x, <float *> filter.data, <float *> out.data, w, filters)
    else:
        convolve(<double *> x, <double *> filter.data, <double *> out.data, w, filters)
    return out


def copy_patches(
    cnp.ndarray images not None, tuple geometry, Py_ssize_t first, cnp.ndarray out not None
):
    """Fill the rows of `out` with the windows of consecutive output pixels, from `first` on."""
    cdef Windows w
    _read_geometry(&w, images, geometry)
    if not (cnp.PyArray_ISNUMBER(out) and cnp.PyArray_ISCARRAY(out) and images.dtype == out.dtype):
        raise TypeError("expected numbers, and a packed array of their dtype to write to")
    if out.ndim != 2 or out.shape[1] != <object> w.y.taps * w.x.taps * w.channels:
        raise ValueError("each row must hold one window")
    cdef Py_ssize_t count = out.shape[0]
    if not 0 <= first <= <object> w.batch * w.y.out * w.x.out - count:
        raise ValueError("there are not that many windows")
    images = as_contiguous(images)
    w.channels *= cnp.PyArray_ITEMSIZE(images)
    if cnp.PyArray_SIZE(out):
        state = release_gil(cnp.PyArray_SIZE(out))
        im2col(images.data, out.data, w, first, count)
        restore_gil(state)
