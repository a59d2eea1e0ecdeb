"""Non-max suppression: keep the best boxes, and drop those that overlap a better one."""

from __future__ import annotations

import numpy as np

from ...graphs.ops.attr_specs import AttrSpec, BoolAttr, FloatAttr
from ...graphs.ops.attrs import AttrSlice
from ...graphs.ops.kernel_api import Kernel, KernelEnv, ShapeContext
from ...graphs.support.errors import InvalidArgumentError
from ...graphs.types.dtypes import Array
from ...graphs.types.shapes import Dim, Dims, TensorShape
from ..common.checks import as_int, require_rank
from ..common.shape_rules import merge_dims, with_rank
from . import op
from ._suppression import select_boxes, select_by_class
from .common import HALF_OR_SINGLE, box_dims

_TYPES: dict[str, AttrSpec] = {"T": HALF_OR_SINGLE, "T_threshold": HALF_OR_SINGLE}
_PAD = {"pad_to_max_output_size": BoolAttr(False)}


def _count(name: str, value: Array, minimum: int) -> int:
    count = as_int(name, value)
    if count < minimum:
        raise InvalidArgumentError(f"{name} must be at least {minimum}, got {count}")
    return count


def _known_count(context: ShapeContext, index: int, name: str, minimum: int) -> Dim:
    value = context.value(index)
    return None if value is None else _count(name, value, minimum)


def _number(name: str, value: Array, low: float | None = None, high: float = np.inf) -> float:
    require_rank(name, value, 0)
    number = float(value)
    if low is not None and not low <= number <= high:
        raise InvalidArgumentError(f"{name} must be in [{low}, {high}], got {number}")
    return number


def _check_boxes(boxes: TensorShape, scores: TensorShape) -> None:
    (count,), (other,) = box_dims(boxes, 2), with_rank("scores", scores, 1)
    merge_dims("the lengths of boxes and scores", count, other)


def _padded(values: Array, length: int) -> Array:
    out = np.zeros(length, values.dtype)
    out[: len(values)] = values
    return out


def _select(
    boxes: Array,
    scores: Array,
    limit: int,
    iou: Array,
    floor: Array | None = None,
    sigma: Array | None = None,
) -> tuple[Array, Array]:
    """The selected indices and scores. The thresholds are rounded to the scores' dtype."""
    if scores.ndim != 1 or boxes.shape != (len(scores), 4):
        _check_boxes(TensorShape(boxes.shape), TensorShape(scores.shape))
    dtype = scores.dtype
    floor = np.array(np.finfo(dtype).min) if floor is None else floor.astype(dtype)
    thresholds = (
        _number("iou_threshold", iou.astype(dtype), 0, 1),
        _number("score_threshold", floor),
    )
    decay = float(-0.5 / sigma) if sigma is not None and _number("soft_nms_sigma", sigma, 0) else 0
    indices, final = select_boxes(boxes, False, scores, limit, *thresholds, decay)
    return indices, final.astype(dtype, copy=False)


def _declare(signature: str, attrs: dict[str, AttrSpec], doc: str) -> None:
    """The versions differ in which settings they take, and in which of three results they give."""
    results = ["selected_indices", "selected_scores", "valid_outputs"]
    given = [number for number, name in enumerate(results) if name in signature]

    def shape(context: ShapeContext) -> Dims | list[Dims]:
        _check_boxes(context.shape(0), context.shape(1))
        padded = context.attrs.get("pad_to_max_output_size")
        length = _known_count(context, 2, "max_output_size", 0) if padded else None
        shapes: list[Dims] = [(length,), (length,), ()]
        return [shapes[number] for number in given] if len(given) > 1 else shapes[0]

    @op(signature, attrs=attrs, shape=shape, fresh=True, doc=doc)
    def factory(attrs: AttrSlice, env: KernelEnv) -> Kernel:
        padded = attrs.get("pad_to_max_output_size")
        from_attr = [np.array(attrs["iou_threshold"])] if "iou_threshold" in attrs else []

        def kernel(boxes: Array, scores: Array, size: Array, *settings: Array) -> object:
            limit = _count("max_output_size", size, 0)
            found = _select(boxes, scores, limit, *from_attr, *settings)
            if len(given) == 1:
                return found[0]
            valid = np.array(len(found[0]), np.int32)
            outputs = [*(_padded(values, limit) if padded else values for values in found), valid]
            return [outputs[number] for number in given]

        return kernel


_INPUTS = "boxes: T, scores: T, max_output_size: int32"
_THRESHOLDS = "iou_threshold: T_threshold, score_threshold: T_threshold"
_declare(
    "NonMaxSuppression(boxes: float32, scores: float32, max_output_size: int32)"
    " -> selected_indices: int32",
    {"iou_threshold": FloatAttr(0.5)},
    "NonMaxSuppressionV2 with the threshold as an attr.",
)
_declare(
    f"NonMaxSuppressionV2({_INPUTS}, iou_threshold: T_threshold) -> selected_indices: int32",
    _TYPES,
    """Select boxes by falling score, less those that overlap a selected one too much.

    A box is [y1, x1, y2, x2], and overlap is intersection over union. Of equal scores, the lower
    index goes first.
    """,
)
_declare(
    f"NonMaxSuppressionV3({_INPUTS}, {_THRESHOLDS}) -> selected_indices: int32",
    _TYPES,
    "NonMaxSuppressionV2 of the boxes whose scores are above `score_threshold`.",
)
_declare(
    f"NonMaxSuppressionV4({_INPUTS}, {_THRESHOLDS})"
    " -> selected_indices: int32, valid_outputs: int32",
    {**_TYPES, **_PAD},
    "NonMaxSuppressionV3 with a count, and with optional padding by zeros.",
)
_declare(
    f"NonMaxSuppressionV5({_INPUTS}, iou_threshold: T, score_threshold: T, soft_nms_sigma: T)"
    " -> selected_indices: int32, selected_scores: T, valid_outputs: int32",
    {"T": HALF_OR_SINGLE, **_PAD},
    """NonMaxSuppressionV4 with the selected scores, and with optional soft suppression.

    If `soft_nms_sigma` is positive, an overlap does not drop a box. It multiplies the box's score
    by `exp(-overlap ** 2 / (2 * soft_nms_sigma))`.
    """,
)


def _overlaps_shape(overlaps: TensorShape, scores: TensorShape) -> Dims:
    count = merge_dims("the two sizes of overlaps", *with_rank("overlaps", overlaps, 2))
    merge_dims("the lengths of overlaps and scores", count, *with_rank("scores", scores, 1))
    return (None,)


@op(
    "NonMaxSuppressionWithOverlaps(overlaps: float32, scores: float32, max_output_size: int32,"
    " overlap_threshold: float32, score_threshold: float32) -> selected_indices: int32",
    shape=lambda context: _overlaps_shape(*context.shapes[:2]),
    fresh=True,
)
def non_max_suppression_with_overlaps(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """NonMaxSuppressionV3 with a matrix of each pair's overlap in place of the boxes."""

    def kernel(overlaps: Array, scores: Array, size: Array, most: Array, least: Array) -> Array:
        _overlaps_shape(TensorShape(overlaps.shape), TensorShape(scores.shape))
        limit = _count("max_output_size", size, 0)
        thresholds = _number("overlap_threshold", most), _number("score_threshold", least)
        return select_boxes(overlaps, True, scores, limit, *thresholds, 0)[0]

    return kernel


def _batch_and_classes(boxes: TensorShape, scores: TensorShape) -> tuple[Dim, Dim]:
    batch, count, variants = box_dims(boxes, 4)
    other_batch, other_count, classes = with_rank("scores", scores, 3)
    merge_dims("the box counts of boxes and scores", count, other_count)
    if variants not in (None, 1, classes) and classes is not None:
        message = f"axis 2 of boxes must be 1 or the number of classes, {classes}, got {variants}"
        raise InvalidArgumentError(message)
    return merge_dims("the batch sizes of boxes and scores", batch, other_batch), classes


def _combined_shape(context: ShapeContext) -> list[Dims]:
    batch, classes = _batch_and_classes(context.shape(0), context.shape(1))
    length = _known_count(context, 3, "max_total_size", 1)
    if length is not None and context.attrs["pad_per_class"]:
        limit = _known_count(context, 2, "max_output_size_per_class", 1)
        length = None if limit is None or classes is None else min(length, limit * classes)
    return [(batch, length, 4), (batch, length), (batch, length), (batch,)]


@op(
    "CombinedNonMaxSuppression(boxes: float32, scores: float32, max_output_size_per_class: int32,"
    " max_total_size: int32, iou_threshold: float32, score_threshold: float32)"
    " -> nmsed_boxes: float32, nmsed_scores: float32, nmsed_classes: float32,"
    " valid_detections: int32",
    attrs={"pad_per_class": BoolAttr(False), "clip_boxes": BoolAttr(True)},
    shape=_combined_shape,
    fresh=True,
)
def combined_non_max_suppression(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """Non-max suppression within each class, and then each image's best over all classes.

    `scores` is [batch, boxes, classes], and `boxes` is [batch, boxes, 1 or classes, 4]. The results
    are padded with zeros to `max_total_size`, or with `pad_per_class` to no more than the classes
    can fill. `clip_boxes` clips them to [0, 1].
    """
    pad_per_class, clip = attrs["pad_per_class"], attrs["clip_boxes"]

    def kernel(
        boxes: Array, scores: Array, per_class: Array, total: Array, iou: Array, floor: Array
    ) -> tuple[Array, ...]:
        _batch_and_classes(TensorShape(boxes.shape), TensorShape(scores.shape))
        batch, _, classes = scores.shape
        limit = _count("max_output_size_per_class", per_class, 1)
        length = _count("max_total_size", total, 1)
        thresholds = _number("iou_threshold", iou, 0, 1), _number("score_threshold", floor)
        if pad_per_class:
            length = min(length, limit * classes)
        corners = np.zeros((batch, length, 4), np.float32)
        best, labels = np.zeros((batch, length), np.float32), np.zeros((batch, length), np.float32)
        valid = np.zeros(batch, np.int32)
        for i in range(batch if scores.size else 0):
            found = select_by_class(boxes[i], scores[i], limit, *thresholds)[:length]
            valid[i] = count = len(found)
            best[i, :count], labels[i, :count] = found["score"], found["label"]
            corners[i, :count] = boxes[i, found["box"], found["label"] % boxes.shape[2]]
            # As in TensorFlow, an empty place outranks a score below -1.
            corners[i, :count][found["box"] < 0] = 0
        return corners.clip(0, 1) if clip else corners, best, labels, valid

    return kernel
