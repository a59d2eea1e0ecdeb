# distutils: language = c++
"""The gates of an LSTM. In NumPy each step would take a dozen calls."""

cimport numpy as cnp

from kernels.native.arrays cimport as_contiguous, is_float32
from kernels.native.gil cimport release_gil, restore_gil

cdef extern from "kernels/recurrent/lstm.h" namespace "hr" nogil:
    cdef cppclass LstmStep:
        Py_ssize_t batch, units, right_step
        Py_ssize_t blocks[4]
        const float *left
        const float *right
        const float *cs_prev
        const float *peepholes[3]
        float forget_bias, clip
        float *out[7]
    void lstm_gates(LstmStep)

cnp.import_array()


cdef float *_floats(cnp.ndarray array, Py_ssize_t size, list kept) except NULL:
    """The data of a float32 array of this size. `kept` holds any copy that had to be made."""
    if array is None or not is_float32(array) or cnp.PyArray_SIZE(array) != size:
        raise ValueError(f"expected {size} float32 values")
    array = as_contiguous(array)
    kept.append(array)
    return <float *> array.data


def apply_gates(
    tuple settings not None,
    list peepholes not None,
    cnp.ndarray left not None,
    cnp.ndarray right not None,
    cnp.ndarray cs_prev not None,
    list outputs not None,
    Py_ssize_t time,
):
    """Fill step `time` of the seven `outputs`, from gates whose sums are `left + right`.

    `right` may be one row. `settings` has the forget bias, the clip, and whether the forget gate's
    block comes before the cell input's. `peepholes` has three vectors, or none.
    """
    if cs_prev.ndim != 2 or len(outputs) != 7 or len(peepholes) not in (0, 3):
        raise ValueError("expected a matrix of states, 7 outputs, and 0 or 3 peepholes")
    cdef Py_ssize_t size = cnp.PyArray_SIZE(cs_prev), units = cs_prev.shape[1], k
    if size == 0:
        return
    cdef LstmStep step
    cdef bint forget_first
    cdef list kept = []
    cdef cnp.ndarray out
    step.forget_bias, step.clip, forget_first = settings
    step.batch, step.units = cs_prev.shape[0], units
    step.blocks[0], step.blocks[3] = 0, 3 * units
    step.blocks[1], step.blocks[2] = (1 + forget_first) * units, (2 - forget_first) * units
    step.right_step = 0 if right.ndim == 1 else 4 * units
    step.left = _floats(left, 4 * size, kept)
    step.right = _floats(right, 4 * size if step.right_step else 4 * units, kept)
    step.cs_prev = _floats(cs_prev, size, kept)
    for k in range(3):
        step.peepholes[k] = _floats(peepholes[k], units, kept) if peepholes else NULL
    for k in range(7):
        out = <cnp.ndarray?> outputs[k]
        if not (cnp.PyArray_ISCARRAY(out) and is_float32(out)):
            raise TypeError("expected packed float32 arrays to write to")
        if not 0 <= time < cnp.PyArray_SIZE(out) // size:
            raise ValueError(f"the outputs have no step {time}")
        step.out[k] = <float *> out.data + time * size
    state = release_gil(16 * size)
    lstm_gates(step)
    restore_gil(state)
