# distutils: language = c++
"""Pooling of images and volumes, and copies of their windows, with the channels last.

`geometry` has (taps, stride, dilation, padding before, output size) for each spatial axis.
Pooling takes two such axes, and the rest two or three.
"""

cimport numpy as cnp
from libc.stdint cimport int64_t, uint32_t, uint64_t

from kernels.native.arrays cimport as_contiguous, is_float32
from graphs.support.buffers cimport new_array
from kernels.native.gil cimport release_gil, restore_gil
from kernels.native.parallel cimport import_pool

cdef extern from "kernels/conv/windows.h" namespace "hr" nogil:
    cdef cppclass WindowAxis:
        Py_ssize_t size, taps, stride, dilation, before, out
    cdef cppclass Windows:
        Py_ssize_t batch, channels
        WindowAxis z, y, x
    enum Pooling:
        MAX_POOL, AVG_POOL
    void pool_argmax[T](const T *image, T *out, int64_t *places, Windows, bint in_batch)
    void col2im[T](T *images, const T *rows, const T *weights, Windows, Py_ssize_t, Py_ssize_t)
    void im2col(const char *images, char *out, Windows, Py_ssize_t first, Py_ssize_t count)

cdef extern from "kernels/conv/windows.h" namespace "hr":
    # Releases the GIL itself.
    void pool[T](Pooling, const T *image, T *out, Windows, int threads) except +

cnp.import_array()
import_pool()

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


cdef int _read_geometry(Windows *w, cnp.ndarray images, tuple geometry, int most=3) except -1:
    cdef int axes = len(geometry)
    if not 2 <= axes <= most or images.ndim != axes + 2:
        raise ValueError(f"cannot slide a window of {axes} axes over images of rank {images.ndim}")
    w.batch, w.channels = images.shape[0], images.shape[axes + 1]
    if axes == 3:
        _read_axis(&w.z, images.shape[1], geometry[0])
    else:
        w.z.size = w.z.taps = w.z.stride = w.z.dilation = w.z.out = 1
        w.z.before = 0
    _read_axis(&w.y, images.shape[axes - 1], geometry[axes - 2])
    return _read_axis(&w.x, images.shape[axes], geometry[axes - 1])


cdef cnp.ndarray _new_output(Windows *w, Py_ssize_t channels, cnp.ndarray like):
    cdef cnp.npy_intp[5] shape = [w.batch, w.z.out, w.y.out, w.x.out, channels]
    cdef cnp.npy_intp *sizes = &shape[5 - like.ndim]
    sizes[0] = w.batch
    return new_array(like.ndim, sizes, cnp.PyArray_TYPE(like))


cdef cnp.ndarray _checked_filter(Windows *w, cnp.ndarray filter, cnp.ndarray images):
    if is_float32(filter) != is_float32(images) or filter.ndim != images.ndim:
        raise TypeError("expected a filter with the rank and the dtype of the images")
    cdef Py_ssize_t[4] wanted = [w.z.taps, w.y.taps, w.x.taps, w.channels]
    cdef int axis
    for axis in range(filter.ndim - 1):
        if filter.shape[axis] != wanted[5 - filter.ndim + axis]:
            raise ValueError("the filter does not fit the window")
    return as_contiguous(filter)


cdef cnp.ndarray _pool(Pooling kind, cnp.ndarray images, Windows *w, int threads):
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
    if single:
        pool(kind, <float *> x, <float *> y, w[0], threads)
    elif not is_integer:
        pool(kind, <double *> x, <double *> y, w[0], threads)
    elif letter == b"i":
        pool(kind, <int64_t *> x, <int64_t *> y, w[0], threads)
    else:
        pool(kind, <uint64_t *> x, <uint64_t *> y, w[0], threads)
    return out


def pool_max(int threads, cnp.ndarray images not None, tuple geometry not None):
    """The largest value of each window, for float32, float64 and 64-bit integers."""
    cdef Windows w
    _read_geometry(&w, images, geometry, 2)
    return _pool(MAX_POOL, images, &w, threads)


def pool_max_indexed(cnp.ndarray images not None, tuple geometry not None, bint in_batch):
    """As `pool_max`, with each winner's flat int64 index in its image, or in the whole batch."""
    cdef Windows w
    _read_geometry(&w, images, geometry, 2)
    cdef char letter = images.descr.kind
    cdef bint is_integer = letter in b"iu" and cnp.PyArray_ITEMSIZE(images) == 8
    cdef bint single = not is_integer and is_float32(images)
    images = as_contiguous(images)
    cdef cnp.npy_intp[4] shape = [w.batch, w.y.out, w.x.out, w.channels]
    cdef cnp.ndarray out = cnp.PyArray_ZEROS(4, shape, cnp.PyArray_TYPE(images), 0)
    cdef cnp.ndarray indices = cnp.PyArray_ZEROS(4, shape, cnp.NPY_INT64, 0)
    cdef void *x = images.data
    cdef void *y = out.data
    cdef int64_t *places = <int64_t *> indices.data
    if cnp.PyArray_SIZE(out) == 0:
        return out, indices
    state = release_gil(cnp.PyArray_SIZE(images) + cnp.PyArray_SIZE(out))
    if single:
        pool_argmax(<float *> x, <float *> y, places, w, in_batch)
    elif not is_integer:
        pool_argmax(<double *> x, <double *> y, places, w, in_batch)
    elif letter == b"i":
        pool_argmax(<int64_t *> x, <int64_t *> y, places, w, in_batch)
    else:
        pool_argmax(<uint64_t *> x, <uint64_t *> y, places, w, in_batch)
    restore_gil(state)
    return out, indices


def pool_average(int threads, cnp.ndarray images not None, tuple geometry not None):
    """The mean of each window, without its padding."""
    cdef Windows w
    _read_geometry(&w, images, geometry, 2)
    return _pool(AVG_POOL, images, &w, threads)


cdef int _check_patches(
    Windows *w, cnp.ndarray images, Py_ssize_t first, cnp.ndarray patches, cnp.ndarray target
) except -1:
    """`target` is whichever of the two arrays is written."""
    if not cnp.PyArray_ISCARRAY(target) or images.dtype != patches.dtype:
        raise TypeError("expected arrays of one dtype, and a packed one to write to")
    window = <object> w.z.taps * w.y.taps * w.x.taps * w.channels
    if patches.ndim != 2 or patches.shape[1] != window:
        raise ValueError("each row must hold one window")
    if not 0 <= first <= <object> w.batch * w.z.out * w.y.out * w.x.out - patches.shape[0]:
        raise ValueError("there are not that many windows")
    return 0


def copy_patches(
    cnp.ndarray images not None, tuple geometry, Py_ssize_t first, cnp.ndarray out not None
):
    """Fill the rows of `out` with the windows of consecutive output pixels, from `first` on."""
    cdef Windows w
    _read_geometry(&w, images, geometry)
    _check_patches(&w, images, first, out, out)
    if not cnp.PyArray_ISNUMBER(out):
        raise TypeError(f"expected numbers, got {out.dtype}")
    images = as_contiguous(images)
    w.channels *= cnp.PyArray_ITEMSIZE(images)
    if cnp.PyArray_SIZE(out):
        state = release_gil(cnp.PyArray_SIZE(out))
        im2col(images.data, out.data, w, first, out.shape[0])
        restore_gil(state)


cdef int _col2im(
    cnp.ndarray images, cnp.ndarray rows, void *weights, Windows *w, Py_ssize_t first
) except -1:
    cdef bint is_integer = images.descr.kind == b"i" and cnp.PyArray_ITEMSIZE(images) == 4
    cdef bint single = not is_integer and is_float32(images)
    rows = as_contiguous(rows)
    cdef void *x = images.data
    cdef void *y = rows.data
    cdef Py_ssize_t count = rows.shape[0]
    if cnp.PyArray_SIZE(rows) == 0:
        return 0
    state = release_gil(cnp.PyArray_SIZE(rows))
    if is_integer:
        # Unsigned sums wrap around, with the same bits.
        col2im(<uint32_t *> x, <uint32_t *> y, <uint32_t *> weights, w[0], first, count)
    elif single:
        col2im(<float *> x, <float *> y, <float *> weights, w[0], first, count)
    else:
        col2im(<double *> x, <double *> y, <double *> weights, w[0], first, count)
    restore_gil(state)
    return 0


def add_patches(
    cnp.ndarray images not None, tuple geometry, Py_ssize_t first, cnp.ndarray patches not None
):
    """The transpose of `copy_patches`: add each row to its window. It takes floats and int32."""
    cdef Windows w
    _read_geometry(&w, images, geometry)
    _check_patches(&w, images, first, patches, images)
    _col2im(images, patches, NULL, &w, first)


def add_depthwise(
    cnp.ndarray images not None,
    cnp.ndarray filter not None,
    tuple geometry,
    cnp.ndarray pixels not None,
):
    """A transposed depthwise convolution, added to `images`. `pixels` has one row a window."""
    cdef Windows w
    _read_geometry(&w, images, geometry)
    filter = _checked_filter(&w, filter, images)
    if not cnp.PyArray_ISCARRAY(images) or images.dtype != pixels.dtype:
        raise TypeError("expected arrays of one dtype, and a packed one to write to")
    wanted = <object> w.batch * w.z.out * w.y.out * w.x.out, w.channels
    if filter.shape[filter.ndim - 1] != 1 or (<object> pixels).shape != wanted:
        raise ValueError("expected one filter for each channel, and one pixel for each window")
    _col2im(images, pixels, filter.data, &w, 0)
