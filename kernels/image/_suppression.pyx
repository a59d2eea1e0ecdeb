# distutils: language = c++
"""Non-max suppression. The caller checks the shapes."""

cimport numpy as cnp
from libc.stdint cimport int32_t

import numpy as np

cdef extern from "kernels/image/suppression.h" namespace "hr":
    cdef struct Suppression:
        Py_ssize_t limit
        float max_overlap, min_score, decay
        bint half
    cdef struct Detection:
        pass
    Py_ssize_t suppress(
        const float *, bint, const float *, Py_ssize_t, const Suppression &, int32_t *, float *
    ) except +
    Py_ssize_t suppress_by_class(
        const float *, Py_ssize_t, const float *, Py_ssize_t, Py_ssize_t, const Suppression &,
        Detection *,
    ) except +

cnp.import_array()

DETECTION = np.dtype([("score", np.float32), ("box", np.int32), ("label", np.int32)])


cdef cnp.ndarray as_floats(array):
    return cnp.PyArray_FROMANY(array, cnp.NPY_FLOAT32, 0, 0, cnp.NPY_ARRAY_CARRAY_RO)


def select_boxes(
    geometry, bint is_matrix, scores, Py_ssize_t limit, float max_overlap, float min_score,
    float decay,
):
    """The indices of the selected boxes, and their float32 scores. suppression.h has the rule."""
    cdef cnp.ndarray places = as_floats(geometry), values = as_floats(scores)
    cdef Suppression rule
    rule.limit, rule.half = min(limit, len(values)), scores.itemsize == 2
    rule.max_overlap, rule.min_score, rule.decay = max_overlap, min_score, decay
    cdef cnp.ndarray indices = np.empty(rule.limit, np.int32)
    cdef cnp.ndarray final = np.empty(rule.limit, np.float32)
    count = suppress(
        <float *> places.data, is_matrix, <float *> values.data, len(values), rule,
        <int32_t *> indices.data, <float *> final.data,
    )
    return indices[:count], final[:count]


def select_by_class(boxes, scores, Py_ssize_t limit, float max_overlap, float min_score):
    """One image's detections, best first, as records of `score`, `box` and `label`.

    `boxes` is [count, 1 or classes, 4], and `scores` is [count, classes].
    """
    cdef cnp.ndarray corners = as_floats(boxes), values = as_floats(scores)
    cdef Py_ssize_t count = values.shape[0], classes = values.shape[1]
    cdef Suppression rule
    rule.limit, rule.max_overlap, rule.min_score = min(limit, count), max_overlap, min_score
    cdef cnp.ndarray found = np.empty(classes * rule.limit, DETECTION)
    total = suppress_by_class(
        <float *> corners.data, corners.shape[1], <float *> values.data, classes, count, rule,
        <Detection *> found.data,
    )
    return found[:total]
