"""Image ops.

Resizing, cropping, non-max suppression, colour and decoding as one-op graphs, at sizes from image
classifiers and detectors. TensorFlow runs through its private callable, its cheapest way, with all
of its threads; the faster of its two executors counts.
"""

from collections.abc import Iterator
from typing import Any

import numpy as np

import headrace as hr
from perf.harness import Bench
from perf.one_op import PEERS, named_op_contenders

# A label, the op, and its arguments. The first of those is fed.
Case = tuple[str, str, dict[str, Any]]

_rng = np.random.default_rng(0)


def _floats(*shape: int) -> np.ndarray:
    return _rng.random(shape, np.float32)


def _boxes(*shape: int) -> np.ndarray:
    corners = _floats(*shape, 2) * 0.7
    return np.concatenate([corners, corners + 0.05 + _floats(*shape, 2) / 4], -1)


def _photo() -> np.ndarray:
    """Smooth shapes with some noise, so that it compresses about as a photograph does."""
    smooth = hr.ops.ResizeBilinear(_floats(1, 30, 40, 3), [480, 640])
    return np.asarray(smooth * 0.95 + _floats(1, 480, 640, 3) / 20)


def _resizes(photo: np.ndarray, full: bool) -> Iterator[Case]:
    inputs = [("480 x 640 x 3 to 224 x 224", photo, 224)]
    if full:
        inputs.append(("56 x 56 x 64 to 112 x 112", _floats(1, 56, 56, 64), 112))
    for label, images, side in inputs:
        common = {"images": images, "size": [side, side]}
        for op in ("ResizeBilinear", "ResizeNearestNeighbor", "ResizeBicubic"):
            yield label, op, {**common, "half_pixel_centers": True}
        yield label, "ResizeArea", common
        scale = [side / size for size in images.shape[1:3]]
        yield label, "ScaleAndTranslate", {**common, "scale": scale, "translation": [0.0, 0.0]}


def _suppressions(full: bool) -> Iterator[Case]:
    thresholds = {"iou_threshold": 0.5, "score_threshold": 0.05}
    for count in (2000, 20_000) if full else (2000,):
        one = {"scores": _floats(count), "boxes": _boxes(count), "max_output_size": 100}
        yield f"100 of {count:,}", "NonMaxSuppressionV3", one | thresholds
        soft = {**one, **thresholds, "soft_nms_sigma": 0.5}
        yield f"soft, 100 of {count:,}", "NonMaxSuppressionV5", soft
        many = {"scores": _floats(1, count, 90), "boxes": _boxes(1, count, 1), **thresholds}
        limits = {"max_output_size_per_class": 100, "max_total_size": 100}
        yield f"100 of {count:,} in 90 classes", "CombinedNonMaxSuppression", many | limits


def _cases(full: bool) -> Iterator[Case]:
    photo, size = _photo(), "480 x 640 x 3"
    pixels = (photo[0] * 255).astype(np.uint8)
    yield from _resizes(photo, full)
    crops = {"boxes": _boxes(100), "box_ind": [0] * 100, "crop_size": [14, 14]}
    yield "100 of 14 x 14 x 256", "CropAndResize", {"image": _floats(1, 38, 50, 256), **crops}
    yield from _suppressions(full)
    yield size, "DecodeJpeg", {"contents": hr.ops.EncodeJpeg(pixels, quality=90)}
    if not full:
        return
    yield size, "DecodePng", {"contents": hr.ops.EncodePng(pixels)}
    yield size, "EncodeJpeg", {"image": pixels}
    turn = {"transforms": [[0.96, -0.28, 80, 0.28, 0.96, -80, 0, 0]], "output_shape": [480, 640]}
    rules = {"interpolation": "BILINEAR", "fill_mode": "REFLECT"}
    yield size, "ImageProjectiveTransformV2", {"images": photo, **turn, **rules}
    tiles = {"ksizes": [1, 16, 16, 1], "strides": [1, 16, 16, 1], "rates": [1, 1, 1, 1]}
    yield (
        f"16 x 16 of {size}",
        "ExtractImagePatches",
        {"images": photo, **tiles, "padding": "VALID"},
    )
    yield f"20 on {size}", "DrawBoundingBoxes", {"images": photo, "boxes": _boxes(1, 20)}
    yield size, "RGBToHSV", {"images": photo}
    yield size, "HSVToRGB", {"images": photo}
    yield size, "AdjustHue", {"images": photo, "delta": 0.1}
    yield size, "AdjustSaturation", {"images": photo, "scale": 1.5}
    yield size, "AdjustContrastv2", {"images": photo, "contrast_factor": 1.5}


def measure(bench: Bench) -> None:
    import PIL  # noqa: F401 - the test images are encoded with it

    table = bench.table("One op", chart="ratio", rtol=1e-4, atol=1e-4)
    for label, op, arguments in _cases(bench.pick(full=True, quick=False, smoke=True)):
        table.time(f"{op}, {label}", named_op_contenders(op, arguments, next(iter(arguments))))
    table.ratio("Speed-up", of=PEERS, to="headrace")
    table.target("Level with TensorFlow", "Speed-up", at_least=1, over="geomean")
    table.target("Never more than 2x slower", "Speed-up", at_least=0.5)
