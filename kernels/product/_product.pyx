# distutils: language = c++
"""Binds product.h: products of any two arrays, and layers whose weights are packed once.

All arrays are float32, or all are float64.
"""

from itertools import zip_longest

import numpy as np

cimport cython
cimport numpy as cnp

from kernels.native.arrays cimport as_contiguous, is_float32
from graphs.support.buffers cimport new_array
from kernels.native.parallel cimport import_pool
from kernels.native.row_kernel cimport RowKernel, offer, row_kernel_of

from ..native._rows import compact

cdef extern from "kernels/product/product.h" namespace "hr":
    cppclass Operand:
        char *data
        Py_ssize_t down, along

    cdef struct BatchAxis:
        Py_ssize_t size, a, b, out, bias

    cppclass PatchAxis:
        Py_ssize_t size, taps, stride, dilation, before, out

    cppclass Patches:
        PatchAxis z, y, x
        Py_ssize_t channels, depth

    cppclass Product:
        Py_ssize_t rows, depth, width
        Operand a, b, out
        bint packed, depthwise, symmetric
        const Patches *patches
        const char *bias
        const char *residual
        double low, high
        const RowKernel *activation
        int batch_rank
        BatchAxis batch[64]

    void multiply[T](const Product &, int threads) except +
    void multiply_by_dots[T](const Product &, int threads) except +
    Py_ssize_t packed_size[T](Py_ssize_t depth, Py_ssize_t width, bint depthwise)
    void pack[T](const Operand &, Py_ssize_t, Py_ssize_t, bint, const char *scale, char *to)
    RowKernel row_kernel_for[T](const Product *)

cdef extern from "kernels/product/attention.h" namespace "hr":
    void attend[T](const Product &, const Product &, double scale, int threads) except +

cnp.import_array()
import_pool()

cdef enum:
    # With fewer columns or rows than this, and at least that depth, dot products are faster.
    THIN = 4
    DOT_DEPTH = 32
    # A result this small cannot be shared out, so a product of many slabs is cut along its depth.
    SMALL_RESULT = 1024
    SLAB = 4096
    MANY_SLABS = 16
    # From this size, copying half of a symmetric result is quicker than computing it.
    SYMMETRIC_ROWS = 48
    # Products of two such numbers cannot overflow.
    MAX_WINDOW = 0x7FFFFFFF


cdef inline Py_ssize_t _size(cnp.ndarray array, int back) noexcept:
    """The size of the axis `back` from the end, which is 1 for a missing axis."""
    return array.shape[array.ndim - back] if back <= array.ndim else 1


cdef inline Py_ssize_t _stride(cnp.ndarray array, int back) noexcept:
    return 0 if _size(array, back) == 1 else array.strides[array.ndim - back]


cdef inline bint _is_dense(cnp.ndarray array, int back) noexcept:
    return _size(array, back) == 1 or _stride(array, back) == cnp.PyArray_ITEMSIZE(array)


cdef inline bint _is_transpose(cnp.ndarray a, cnp.ndarray b) noexcept:
    return (
        a.data == b.data
        and a.ndim == b.ndim == 2
        and a.shape[0] == b.shape[1]
        and a.strides[0] == b.strides[1]
        and a.strides[1] == b.strides[0]
    )


cdef inline cnp.ndarray _behaved(cnp.ndarray array):
    return array if cnp.PyArray_ISBEHAVED_RO(array) else as_contiguous(array)


cdef inline void _point(Operand *operand, cnp.ndarray array) noexcept:
    operand.data, operand.down = array.data, _stride(array, 2)
    operand.along = cnp.PyArray_ITEMSIZE(array) if _size(array, 1) == 1 else _stride(array, 1)


cdef void _lay_out(
    Product *p, cnp.ndarray a, cnp.ndarray b, cnp.ndarray out, cnp.ndarray batch
) noexcept:
    """Point at three arrays, which are broadcast to the leading axes of `batch`."""
    cdef int axis
    _point(&p.a, a)
    _point(&p.b, b)
    _point(&p.out, out)
    p.batch_rank = batch.ndim - 2
    for axis in range(3, batch.ndim + 1):
        p.batch[axis - 3] = BatchAxis(
            _size(batch, axis), _stride(a, axis), _stride(b, axis), _stride(out, axis), 0
        )


cdef inline int _multiply(Product *product, bint single, int threads) except -1:
    if single:
        multiply[float](product[0], threads)
    else:
        multiply[double](product[0], threads)
    return 0


def numpy_product(cnp.ndarray a not None, cnp.ndarray b not None, cnp.ndarray out=None):
    """`np.matmul(a, b, out)`, which would visit each of any number of empty matrices or rows."""
    if (cnp.PyArray_SIZE(a) and cnp.PyArray_SIZE(b)) or min(a.ndim, b.ndim) < 2:
        return np.matmul(a, b, out)
    left, right = np.shape(a)[::-1], np.shape(b)[::-1]
    pairs = list(zip_longest(left[2:], right[2:], fillvalue=1))[::-1]
    shape = (*[y if x == 1 else x for x, y in pairs], left[1], right[0])
    fits = left[0] == right[1] and all([x == y or 1 in (x, y) for x, y in pairs])
    if fits and 0 in shape and (out is None or np.shape(out) == shape):
        return np.empty(shape, np.result_type(a, b)) if out is None else out
    return np.matmul(a, b, out)


def float_product(
    int threads, cnp.ndarray a not None, cnp.ndarray b not None, cnp.ndarray out=None
):
    """`np.matmul(a, b, out)`, where `out` shares no memory with `a` or `b`."""
    cdef int axis, rank = max(a.ndim, b.ndim), kind = cnp.PyArray_TYPE(a)
    cdef bint single = is_float32(a)
    cdef cnp.npy_intp shape[64]
    cdef Py_ssize_t first, second
    if min(a.ndim, b.ndim) < 2 or cnp.PyArray_TYPE(b) != kind or _size(a, 1) != _size(b, 2):
        return np.matmul(a, b, out)
    if cnp.PyArray_SIZE(a) == 0 or cnp.PyArray_SIZE(b) == 0:
        return numpy_product(a, b, out)
    for axis in range(rank - 2):
        first, second = _size(a, rank - axis), _size(b, rank - axis)
        if first != second and first != 1 and second != 1:
            return np.matmul(a, b, out)
        shape[axis] = second if first == 1 else first
    shape[rank - 2], shape[rank - 1] = _size(a, 2), _size(b, 1)
    if out is None:
        out = new_array(rank, shape, kind)
    elif not (
        out.ndim == rank
        and cnp.PyArray_TYPE(out) == kind
        and cnp.PyArray_ISBEHAVED(out)
        and cnp.PyArray_CompareLists(out.shape, shape, rank)
    ):
        return np.matmul(a, b, out)
    _product_into(_behaved(a), _behaved(b), out, single, threads)
    return out


cdef int _product_into(
    cnp.ndarray a, cnp.ndarray b, cnp.ndarray out, bint single, int threads
) except -1:
    """The operand with the long side is the one that must not be copied, so it picks the loop."""
    cdef Product p
    p.rows, p.depth, p.width = _size(a, 2), _size(a, 1), _size(b, 1)
    if out.ndim == 2 and p.rows * p.width <= SMALL_RESULT and p.depth >= MANY_SLABS * SLAB:
        return _product_by_slabs(a, b, out, threads)
    cdef bint deep = p.depth >= DOT_DEPTH
    if p.rows < min(THIN, p.width) and deep and not _is_dense(b, 1) and _is_dense(b, 2):
        return _product_into(b.mT, a.mT, out.mT, single, threads)
    if p.width < min(THIN, p.rows) and not _is_dense(a, 1) and _is_dense(a, 2):
        return _product_into(b.mT, a.mT, out.mT, single, threads)
    cdef bint dots = deep and p.width < THIN
    if not (dots or _is_dense(out, 1)):
        out[...] = float_product(threads, a, b)
        return 0
    p.symmetric = not dots and p.rows >= SYMMETRIC_ROWS and _is_transpose(a, b)
    if not _is_dense(a, 1):
        a = compact(a, threads)
    if dots and not _is_dense(b, 2):
        b = compact(b.mT, threads).mT
    _lay_out(&p, a, b, out, out)
    if not dots:
        _multiply(&p, single, threads)
    elif single:
        multiply_by_dots[float](p, threads)
    else:
        multiply_by_dots[double](p, threads)
    return 0


cdef int _product_by_slabs(cnp.ndarray a, cnp.ndarray b, cnp.ndarray out, int threads) except -1:
    cdef Py_ssize_t slabs = b.shape[0] // SLAB, whole = slabs * SLAB
    left = a[:, :whole].reshape(a.shape[0], slabs, SLAB).swapaxes(0, 1)
    parts = float_product(threads, left, b[:whole].reshape(slabs, SLAB, b.shape[1]))
    rest = float_product(threads, a[:, whole:], b[whole:])
    np.add(np.add.reduce(parts, 0, np.float64), rest, out)
    return 0


def attention(
    cnp.ndarray q not None, cnp.ndarray k not None, cnp.ndarray v not None, cnp.ndarray mask,
    double scale, cnp.ndarray out not None, int threads,
):
    """Fill `out` with `softmax(scale * q @ k + mask) @ v`. False if the arrays do not fit.

    They have one rank and one batch, but for the mask, which may be broadcast or None.
    """
    cdef Product scores, mixture
    cdef bint single = is_float32(out)
    cdef cnp.ndarray array
    *batch, queries, width = np.shape(out)
    depth, keys = _size(k, 2), _size(k, 1)
    for array, sides in ((q, (queries, depth)), (k, (depth, keys)), (v, (keys, width))):
        if array.dtype != out.dtype or np.shape(array) != (*batch, *sides) or not array.size:
            return False
    if not (_is_dense(out, 1) and cnp.PyArray_ISBEHAVED(out)):
        return False
    if mask is not None:
        pairs = zip(np.shape(mask), (*batch, queries, keys))
        if mask.dtype != out.dtype or mask.ndim != out.ndim or _size(mask, 1) != keys:
            return False
        if not all([size in (1, wanted) for size, wanted in pairs]):
            return False
        mask = _behaved(mask if _is_dense(mask, 1) else compact(mask, threads))
    q, k, v = _behaved(q if _is_dense(q, 1) else compact(q, threads)), _behaved(k), _behaved(v)
    scores.rows, scores.depth, scores.width, mixture.width = queries, depth, keys, width
    _lay_out(&scores, q, k, q if mask is None else mask, out)
    if mask is None:
        scores.out.data = NULL
    _lay_out(&mixture, v, v, out, out)
    if single:
        attend[float](scores, mixture, scale, threads)
    else:
        attend[double](scores, mixture, scale, threads)
    return True


cdef int _read_axis(PatchAxis *axis, Py_ssize_t size, tuple numbers) except -1:
    axis.size = size
    axis.taps, axis.stride, axis.dilation, axis.before, axis.out = numbers
    if (
        min(axis.taps, axis.stride, axis.dilation) < 1
        or min(axis.before, axis.out) < 0
        or max(axis.taps, axis.stride, axis.dilation, axis.before, axis.out) > MAX_WINDOW
    ):
        raise ValueError(f"the window {numbers} is out of range")
    return 0


@cython.final
cdef class Weights:
    """A matrix or a filter that is not empty, with `groups` groups of its last axis.

    If `depthwise`, the last axis has the channels, and the others the taps. `packed` weights are
    copied in the order in which tiles read them, with each column times its `scale`.
    """

    cdef readonly cnp.ndarray source
    cdef cnp.ndarray data
    cdef Operand operand
    cdef Py_ssize_t depth, width, groups, group_step
    cdef bint single, packed, depthwise
    cdef object __weakref__

    def __init__(
        self, cnp.ndarray source not None, Py_ssize_t groups=1, bint depthwise=False,
        bint packed=False, cnp.ndarray scale=None,
    ):
        self.single, self.source, self.groups = is_float32(source), source, groups
        self.packed, self.depthwise = packed, depthwise
        cdef Py_ssize_t group, columns = _size(source, 1), item = cnp.PyArray_ITEMSIZE(source)
        if cnp.PyArray_SIZE(source) == 0 or groups < 1 or columns % groups:
            raise ValueError(f"weights of shape {np.shape(source)} cannot have {groups} groups")
        self.depth, self.width = cnp.PyArray_SIZE(source) // columns, columns // groups
        self.data = _behaved(source.reshape(self.depth, columns))
        _point(&self.operand, self.data)
        self.group_step = self.width * self.operand.along
        if not packed:
            return
        if scale is not None:
            scale = _per_column(scale, source)
        cdef cnp.npy_intp[2] dims = [groups, 0]
        if self.single:
            dims[1] = packed_size[float](self.depth, self.width, depthwise)
        else:
            dims[1] = packed_size[double](self.depth, self.width, depthwise)
        cdef cnp.ndarray panels = new_array(2, dims, cnp.PyArray_TYPE(source))
        cdef const char *factors = NULL
        cdef char *to
        for group in range(groups):
            if scale is not None:
                factors = scale.data + group * self.width * item
            to = panels.data + group * dims[1] * item
            if self.single:
                pack[float](self.operand, self.depth, self.width, depthwise, factors, to)
            else:
                pack[double](self.operand, self.depth, self.width, depthwise, factors, to)
            self.operand.data += self.group_step
        self.data, self.group_step = panels, dims[1] * item
        self.operand.data = panels.data


cdef cnp.ndarray _per_column(cnp.ndarray vector, cnp.ndarray weights):
    if vector.dtype != weights.dtype or np.shape(vector) != (_size(weights, 1),):
        raise ValueError("expected a number of the weights' dtype for each column")
    return as_contiguous(vector)


@cython.final
cdef class Layer:
    """`activation(clip(x @ weights + bias + residual, low, high))`, or the same with a convolution.

    `activation` is a fused loop of one input. A residual may have any shape of the result's size.
    A call gives None if its arrays do not fit.
    """

    cdef Weights weights
    cdef Product model
    cdef RowKernel kernel
    cdef object held
    cdef int threads

    def __init__(
        self, Weights weights not None, int threads, cnp.ndarray bias=None, low=None, high=None,
        activation=None,
    ):
        self.weights, self.threads = weights, threads
        cdef Product *p = &self.model
        p.depth, p.width, p.b = weights.depth, weights.width, weights.operand
        p.packed, p.depthwise = weights.packed, weights.depthwise
        if bias is not None:
            bias = _per_column(bias, weights.source)
            p.bias = bias.data
        if low is not None:
            p.low = low
        if high is not None:
            p.high = high
        if activation is not None:
            p.activation = row_kernel_of(activation)
        self.held = bias, activation

    def row_kernel(self):
        """`multiply`, for other native code."""
        if not self.weights.packed or self.weights.groups > 1 or self.weights.depthwise:
            raise ValueError("only a packed matrix can be run by rows")
        if self.weights.single:
            self.kernel = row_kernel_for[float](&self.model)
        else:
            self.kernel = row_kernel_for[double](&self.model)
        return offer(&self.kernel)

    def multiply(self, cnp.ndarray x not None, cnp.ndarray residual=None):
        """The product with the last axis of `x`."""
        cdef Product p
        cdef cnp.npy_intp shape[64]
        cdef int axis, rank = x.ndim
        if rank == 0 or self.weights.depthwise:
            return None
        if x.shape[rank - 1] != self.model.depth * self.weights.groups:
            return None
        for axis in range(rank):
            shape[axis] = x.shape[axis]
        if not (cnp.PyArray_IS_C_CONTIGUOUS(x) or (rank == 2 and _is_dense(x, 1))):
            x = compact(x, self.threads)
        x = _behaved(x)
        p.a.down = _stride(x, 2) if rank == 2 else x.shape[rank - 1] * cnp.PyArray_ITEMSIZE(x)
        return self._run(&p, x, residual, rank, shape, self.model.depth)

    def convolve(self, cnp.ndarray images not None, tuple geometry, cnp.ndarray residual=None):
        """`geometry` has (taps, stride, dilation, padding before, output size) for each axis."""
        cdef Product p
        cdef Patches patches
        cdef cnp.npy_intp shape[5]
        cdef PatchAxis *axes[3]
        cdef PatchAxis *axis
        cdef int k, count = len(geometry)
        cdef bint pointwise = not self.weights.depthwise
        if not 0 < count == images.ndim - 2 <= 3:
            return None
        axes[0], axes[1], axes[2] = &patches.z, &patches.y, &patches.x
        shape[0], patches.channels = images.shape[0], _size(images, 1)
        patches.depth = patches.channels // self.weights.groups
        cdef double depth = 1 if self.weights.depthwise else patches.depth
        for k in range(count):
            axis = axes[3 - count + k]
            _read_axis(axis, images.shape[k + 1], geometry[k])
            shape[k + 1], depth = axis.out, depth * axis.taps
            pointwise &= axis.taps == axis.stride == 1 and not axis.before and axis.out == axis.size
        if depth != self.model.depth or patches.depth * self.weights.groups != patches.channels:
            return None
        if self.weights.depthwise and patches.channels != self.model.width * self.weights.groups:
            return None
        if not cnp.PyArray_IS_C_CONTIGUOUS(images):
            images = compact(images, self.threads)
        p.a.down = patches.channels * cnp.PyArray_ITEMSIZE(images)
        if not pointwise:
            p.patches = &patches
        return self._run(&p, _behaved(images), residual, count + 2, shape, patches.depth)

    cdef _run(
        self, Product *p, cnp.ndarray x, cnp.ndarray residual, int rank, cnp.npy_intp *shape,
        Py_ssize_t group_inputs,
    ):
        """`shape` is that of the result, but for its last size."""
        cdef Weights weights = self.weights
        cdef Product *model = &self.model
        cdef int kind = cnp.PyArray_TYPE(weights.source)
        cdef Py_ssize_t item = cnp.PyArray_ITEMSIZE(x), across = weights.width * item
        shape[rank - 1] = weights.width * weights.groups
        if cnp.PyArray_TYPE(x) != kind:
            return None
        cdef cnp.ndarray out = new_array(rank, shape, kind)
        if residual is not None:
            fits = cnp.PyArray_SIZE(residual) == cnp.PyArray_SIZE(out)
            if not fits or cnp.PyArray_TYPE(residual) != kind:
                return None
            residual = as_contiguous(residual)
            p.residual = residual.data
        if cnp.PyArray_SIZE(out) == 0:
            return out
        p.rows = cnp.PyArray_MultiplyList(shape, rank - 1)
        p.depth, p.width, p.b = model.depth, model.width, model.b
        p.packed, p.depthwise, p.bias = model.packed, model.depthwise, model.bias
        p.low, p.high, p.activation = model.low, model.high, model.activation
        p.a.data, p.out.data, p.out.down = x.data, out.data, across * weights.groups
        p.batch_rank = 1
        p.batch[0] = BatchAxis(
            weights.groups, group_inputs * item, weights.group_step, across, across
        )
        _multiply(p, weights.single, self.threads)
        return out
