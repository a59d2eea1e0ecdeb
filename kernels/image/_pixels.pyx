# distutils: language = c++
"""The loops over pixels. Each fills `out`, a new array whose shape the caller has worked out.

Indices into an image are trusted. They are intp, and their weights and fractions are float32.
"""

cimport numpy as cnp
from libc.stdint cimport uint8_t

from kernels.native.arrays cimport as_contiguous, is_float32
from kernels.native.gil cimport release_gil, restore_gil

cdef extern from "kernels/image/resample.h" namespace "hr":
    cdef struct Neighbors:
        const Py_ssize_t *low
        const Py_ssize_t *high
        const float *fraction
        Py_ssize_t count
    cdef struct Taps:
        const Py_ssize_t *start
        const Py_ssize_t *pixel
        const float *weight
        Py_ssize_t count
    void interpolate[T](
        const T *, Py_ssize_t, Py_ssize_t, Neighbors, Neighbors, float, float *
    ) except +
    void filter[T](const T *, Py_ssize_t, Py_ssize_t, Taps, Taps, float, float *) except +

cdef extern from "kernels/image/warp.h" namespace "hr" nogil:
    cdef cppclass Warp[T]:
        const T *image
        const T *fill
        Py_ssize_t height, width, depth
    void warp_nearest(const Warp[char] &, const float *, int, Py_ssize_t, Py_ssize_t, char *)
    void warp_bilinear(const Warp[float] &, const float *, int, Py_ssize_t, Py_ssize_t, float *)

cdef extern from "kernels/image/color.h" namespace "hr" nogil:
    void change_colors[T](const T *, Py_ssize_t, int, T, T *)

cdef extern from "kernels/image/chroma.h" namespace "hr":
    void smooth_chroma(const uint8_t *, Py_ssize_t, Py_ssize_t, int, int, uint8_t *) except +

cnp.import_array()


cdef void *data(cnp.ndarray array, int dtype) except? NULL:
    if cnp.PyArray_TYPE(array) != dtype or not cnp.PyArray_ISCARRAY_RO(array):
        raise TypeError(f"expected a contiguous array of {cnp.PyArray_DescrFromType(dtype)}")
    return array.data


cdef cnp.ndarray bytes_or_floats(cnp.ndarray images):
    if cnp.PyArray_TYPE(images) in (cnp.NPY_UINT8, cnp.NPY_FLOAT32):
        return as_contiguous(images)
    return images.astype("float32", order="C")


cdef inline char *entry(cnp.ndarray array, Py_ssize_t i) noexcept:
    """array[i], or array[0] if that one serves the whole batch."""
    return array.data + (i * array.strides[0] if array.shape[0] > 1 else 0)


cdef Neighbors neighbors(arrays, Py_ssize_t i) except *:
    cdef cnp.ndarray low = arrays[0]
    cdef Py_ssize_t count = low.shape[1], first = i * count if low.shape[0] > 1 else 0
    return Neighbors(
        <Py_ssize_t *> data(low, cnp.NPY_INTP) + first,
        <Py_ssize_t *> data(arrays[1], cnp.NPY_INTP) + first,
        <float *> data(arrays[2], cnp.NPY_FLOAT32) + first,
        count,
    )


cdef Taps taps(arrays) except *:
    return Taps(
        <Py_ssize_t *> data(arrays[0], cnp.NPY_INTP),
        <Py_ssize_t *> data(arrays[1], cnp.NPY_INTP),
        <float *> data(arrays[2], cnp.NPY_FLOAT32),
        len(arrays[0]) - 1,
    )


def interpolate_images(
    cnp.ndarray images not None, sources, rows, columns, float fill,
    cnp.ndarray out not None,
):
    """Bilinear interpolation of images[sources[i]] into out[i].

    `rows` and `columns` are (low, high, fraction): matrices with one row, or one for each output.
    """
    images = bytes_or_floats(images)
    cdef bint narrow = cnp.PyArray_TYPE(images) == cnp.NPY_UINT8
    cdef Py_ssize_t i, width = images.shape[2], channels = images.shape[3]
    for i in range(out.shape[0]):
        y, x = neighbors(rows, i), neighbors(columns, i)
        source, target = entry(images, sources[i]), <float *> entry(out, i)
        if narrow:
            interpolate(<uint8_t *> source, width, channels, y, x, fill, target)
        else:
            interpolate(<float *> source, width, channels, y, x, fill, target)


def filter_images(
    cnp.ndarray images not None, rows, columns, float gain, cnp.ndarray out not None
):
    """Weighted sums of pixels. `rows` and `columns` are (start, pixel, weight)."""
    images = bytes_or_floats(images)
    cdef bint narrow = cnp.PyArray_TYPE(images) == cnp.NPY_UINT8
    cdef Py_ssize_t i, width = images.shape[2], channels = images.shape[3]
    y, x = taps(rows), taps(columns)
    for i in range(out.shape[0]):
        source, target = entry(images, i), <float *> entry(out, i)
        if narrow:
            filter(<uint8_t *> source, width, channels, y, x, gain, target)
        else:
            filter(<float *> source, width, channels, y, x, gain, target)


def warp_images(
    cnp.ndarray images not None, cnp.ndarray matrices not None, cnp.ndarray fill not None,
    int border, bint bilinear, cnp.ndarray out not None,
):
    """Projective transforms. `fill` is one pixel. If `bilinear`, all arrays are float32."""
    images, matrices = as_contiguous(images), as_contiguous(matrices)
    cdef Warp[char] raw
    cdef Warp[float] floats
    raw.height = floats.height = images.shape[1]
    raw.width = floats.width = images.shape[2]
    raw.depth, floats.depth = fill.nbytes, images.shape[3]
    raw.fill, floats.fill = fill.data, <float *> fill.data
    cdef Py_ssize_t i, rows = out.shape[1], columns = out.shape[2]
    for i in range(out.shape[0]):
        raw.image = entry(images, i)
        floats.image = <float *> raw.image
        matrix, target = <float *> entry(matrices, i), entry(out, i)
        state = release_gil(rows * columns * floats.depth)
        if bilinear:
            warp_bilinear(floats, matrix, border, rows, columns, <float *> target)
        else:
            warp_nearest(raw, matrix, border, rows, columns, target)
        restore_gil(state)


def recolor(cnp.ndarray images not None, int change, double amount, cnp.ndarray out not None):
    """Apply a `Change` to float32 or float64 pixels of three channels."""
    cdef bint single = is_float32(images)
    images = as_contiguous(images)
    cdef Py_ssize_t pixels = cnp.PyArray_SIZE(images) // 3
    cdef void *source = images.data
    cdef void *target = data(out, cnp.PyArray_TYPE(images))
    state = release_gil(8 * pixels)
    if single:
        change_colors[float](<float *> source, pixels, change, <float> amount, <float *> target)
    else:
        change_colors[double](<double *> source, pixels, change, amount, <double *> target)
    restore_gil(state)


def ycc_to_rgb(cnp.ndarray image not None, int down, int across, cnp.ndarray out not None):
    """Smooth the chroma of [height, width, 4] bytes, whose blocks are `down` by `across`."""
    source, target = <uint8_t *> data(image, cnp.NPY_UINT8), <uint8_t *> data(out, cnp.NPY_UINT8)
    smooth_chroma(source, image.shape[0], image.shape[1], down, across, target)
