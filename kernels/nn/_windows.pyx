# distutils: language = c++
# distutils: extra_compile_args = -std=c++17
"""Pooling and convolution of NHWC images.

`slides` has (taps, stride, dilation, padding before, output size) for the height and the width.
"""

cimport numpy as cnp
from libc.stdint cimport int64_t, uint64_t

from kernels.native.arrays cimport is_single, packed, release_gil, restore_gil

cdef extern from "kernels/nn/windows.h" namespace "simd" nogil:
    cdef cppclass Slide:
        Py_ssize_t size, taps, stride, dilation, before, out
        Py_ssize_t span()
    cdef cppclass Windows:
        Py_ssize_t batch, channels
        Slide y, x
    enum Pooling:
        LARGEST, AVERAGE, WEIGHTED
    void pool[T](Pooling, const T *image, const T *weights, T *out, Windows)
    void patches(const char *images, char *out, Windows, Py_ssize_t first, Py_ssize_t count)
    void convolve[T](const T *image, const T *filter, T *out, Windows, Py_ssize_t filters) except +

cnp.import_array()

# Products of two such numbers cannot overflow.
cdef Py_ssize_t LIMIT = 2**31


cdef int _read_slide(Slide *slide, Py_ssize_t size, tuple numbers) except -1:
    slide.size = size
    slide.taps, slide.stride, slide.dilation, slide.before, slide.out = numbers
    if (
        min(slide.taps, slide.stride, slide.dilation) < 1
        or min(slide.before, slide.out) < 0
        or max(slide.taps, slide.stride, slide.dilation, slide.before, slide.out) >= LIMIT
    ):
        raise ValueError(f"the window {numbers} is out of range")
    return 0


cdef int _read(Windows *w, cnp.ndarray images, tuple slides) except -1:
    if images.ndim != 4:
        raise ValueError("expected images of rank 4")
    w.batch, w.channels = images.shape[0], images.shape[3]
    along_y, along_x = slides
    _read_slide(&w.y, images.shape[1], along_y)
    return _read_slide(&w.x, images.shape[2], along_x)


cdef cnp.ndarray _output(Windows *w, Py_ssize_t channels, cnp.ndarray like):
    cdef cnp.npy_intp[4] shape = [w.batch, w.y.out, w.x.out, channels]
    return cnp.PyArray_EMPTY(4, shape, cnp.PyArray_TYPE(like), 0)


cdef cnp.ndarray _checked_filter(Windows *w, cnp.ndarray filter, cnp.ndarray images):
    if is_single(filter) != is_single(images) or filter.ndim != 4:
        raise TypeError("expected a filter of rank 4, with the dtype of the images")
    if filter.shape[0] != w.y.taps or filter.shape[1] != w.x.taps or filter.shape[2] != w.channels:
        raise ValueError("the filter does not fit the window")
    return packed(filter)


cdef cnp.ndarray _pooled(Pooling kind, cnp.ndarray images, void *weights, Windows *w):
    cdef char letter = images.descr.kind
    cdef bint whole = kind == LARGEST and letter in b"iu" and cnp.PyArray_ITEMSIZE(images) == 8
    cdef bint single = not whole and is_single(images)
    images = packed(images)
    cdef cnp.ndarray out = _output(w, w.channels, images)
    cdef void *x = images.data
    cdef void *y = out.data
    if cnp.PyArray_SIZE(out) == 0:
        return out
    state = release_gil(cnp.PyArray_SIZE(images) + cnp.PyArray_SIZE(out))
    if single:
        pool(kind, <float *> x, <float *> weights, <float *> y, w[0])
    elif not whole:
        pool(kind, <double *> x, <double *> weights, <double *> y, w[0])
    elif letter == b"i":
        pool(kind, <int64_t *> x, <int64_t *> weights, <int64_t *> y, w[0])
    else:
        pool(kind, <uint64_t *> x, <uint64_t *> weights, <uint64_t *> y, w[0])
    restore_gil(state)
    return out


def pool_largest(cnp.ndarray images not None, tuple slides not None):
    """The largest value of each window, for float32, float64 and 64-bit integers."""
    cdef Windows w
    _read(&w, images, slides)
    return _pooled(LARGEST, images, NULL, &w)


def pool_average(cnp.ndarray images not None, tuple slides not None):
    """The mean of each window, without its padding."""
    cdef Windows w
    _read(&w, images, slides)
    return _pooled(AVERAGE, images, NULL, &w)


def convolve_channels(cnp.ndarray images not None, cnp.ndarray filter not None, tuple slides):
    """Convolve each channel by itself, with a filter of shape [height, width, channels, 1]."""
    cdef Windows w
    _read(&w, images, slides)
    filter = _checked_filter(&w, filter, images)
    if filter.shape[3] != 1:
        raise ValueError("expected one filter for each channel")
    return _pooled(WEIGHTED, images, filter.data, &w)


def convolve_direct(cnp.ndarray images not None, cnp.ndarray filter not None, tuple slides):
    """Convolve without copying the windows. It may make a padded copy of one image."""
    cdef Windows w
    _read(&w, images, slides)
    images, filter = packed(images), _checked_filter(&w, filter, images)
    cdef bint single = is_single(images)
    cdef Py_ssize_t filters = filter.shape[3]
    cdef cnp.ndarray out = _output(&w, filters, images)
    if cnp.PyArray_SIZE(out) == 0:
        return out
    if <double> w.y.span() * w.x.span() * w.channels > 1e15:
        raise MemoryError
    cdef void *x = images.data
    with nogil:
        if single:
            convolve(<float *> x, <float *> filter.data, <float *> out.data, w, filters)
        else:
            convolve(<double *> x, <double *> filter.data, <double *> out.data, w, filters)
    return out


def copy_patches(
    cnp.ndarray images not None, tuple slides, Py_ssize_t first, cnp.ndarray out not None
):
    """Fill the rows of `out` with the windows of consecutive output pixels, from `first` on."""
    cdef Windows w
    _read(&w, images, slides)
    if not (cnp.PyArray_ISNUMBER(out) and cnp.PyArray_ISCARRAY(out) and images.dtype == out.dtype):
        raise TypeError("expected numbers, and a packed array of their dtype to write to")
    if out.ndim != 2 or out.shape[1] != <object> w.y.taps * w.x.taps * w.channels:
        raise ValueError("each row must hold one window")
    cdef Py_ssize_t count = out.shape[0]
    if not 0 <= first <= <object> w.batch * w.y.out * w.x.out - count:
        raise ValueError("there are not that many windows")
    images = packed(images)
    w.channels *= cnp.PyArray_ITEMSIZE(images)
    if cnp.PyArray_SIZE(out):
        with nogil:
            patches(images.data, out.data, w, first, count)
