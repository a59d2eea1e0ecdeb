"""The calls whose results are recorded in answers.npz. record.py asks TensorFlow for them."""

import itertools
from pathlib import Path

import numpy as np

ANSWERS = Path(__file__).with_name("answers.npz")
CORNER_RULES = [{}, {"align_corners": True}, {"half_pixel_centers": True}]
FILTERS = [
    "lanczos1",
    "lanczos3",
    "lanczos5",
    "gaussian",
    "box",
    "triangle",
    "keyscubic",
    "mitchellcubic",
]
f32, i32 = np.float32, np.int32


def noise(*shape, dtype="float32", top=1):
    """The same numbers in every version of NumPy."""
    return (np.random.RandomState(sum(shape)).rand(*shape) * top).astype(dtype)


def resizes():
    layouts = [
        (noise(1, 5, 7, 3), [8, 3]),
        (noise(2, 9, 4, 1, dtype="uint8", top=256), [6, 7]),
        (noise(1, 1, 3, 2, dtype="float64"), [3, 1]),
        (noise(1, 2, 3, 43, dtype="uint8", top=256), [1, 2]),
        (noise(0, 2, 3, 1, dtype="int64"), [4, 4]),
    ]
    for (images, size), rule in itertools.product(layouts, CORNER_RULES):
        for op in "ResizeBilinear", "ResizeNearestNeighbor", "ResizeBicubic", "ResizeArea":
            if op != "ResizeArea" or "half_pixel_centers" not in rule:
                yield op, {"images": images, "size": i32(size), **rule}
    for kernel, antialias in itertools.product(FILTERS, [True, False]):
        move = {"size": i32([5, 4]), "scale": f32([1.5, 0.4]), "translation": f32([1.25, -0.5])}
        rules = {"kernel_type": kernel, "antialias": antialias}
        yield "ScaleAndTranslate", {"images": noise(1, 4, 11, 2), **move, **rules}


def crops_and_warps():
    boxes = f32([[0, 0, 1, 1], [0.9, 0.7, 0.2, 0.1], [-0.3, 0.25, 0.75, 1.4]])
    for method, size, channels in itertools.product(
        ["bilinear", "nearest"], [[3, 4], [1, 1]], [3, 5]
    ):
        where = {"boxes": boxes, "box_ind": i32([1, 0, 1]), "crop_size": i32(size)}
        rules = {"method": method, "extrapolation_value": -2.0}
        yield "CropAndResize", {"image": noise(2, 5, 7, channels), **where, **rules}
    transforms = f32([[1.5, -2, 3.5, 0.7, 2.5, -6.5, 0, 0], [1, 0.2, -1, 0, 1, 0.4, -0.25, 0]])
    for interpolation, dtype in itertools.product(["NEAREST", "BILINEAR"], ["float32", "uint8"]):
        common = {
            "images": noise(2, 3, 4, 2, dtype=dtype, top=200),
            "output_shape": i32([4, 6]),
            "interpolation": interpolation,
        }
        yield "ImageProjectiveTransformV2", {**common, "transforms": transforms[:1]}
        for mode in "CONSTANT", "NEAREST", "REFLECT", "WRAP":
            fill = {"fill_value": f32(7.5), "fill_mode": mode}
            yield "ImageProjectiveTransformV3", {**common, "transforms": transforms, **fill}


def patches_and_outlines():
    images = np.arange(84, dtype=np.int16).reshape(1, 6, 7, 2)
    volumes = images.reshape(1, 6, 7, 2, 1)
    for padding, (taps, stride, rate) in itertools.product(
        ["SAME", "VALID"], [(2, 2, 1), (3, 2, 2), (1, 4, 1), (7, 3, 1)]
    ):
        flat = {"ksizes": [1, taps, 2, 1], "strides": [1, stride, 3, 1], "rates": [1, rate, 2, 1]}
        yield "ExtractImagePatches", {"images": images, "padding": padding, **flat}
        deep = {"ksizes": [1, 2, taps, 1, 1], "strides": [1, 6, stride, 1, 1]}
        yield "ExtractVolumePatches", {"input": volumes, "padding": padding, **deep}
    boxes = np.sort(noise(1, 24, 2, 2) * 1.8 - 0.4, axis=2).reshape(1, 24, 4)
    boxes[0, -1] = [0.9, 0.9, 0.1, 0.1]
    for channels, dtype in (1, "float32"), (3, "float16"), (4, "float32"):
        common = {"images": np.full((1, 12, 11, channels), 0.25, dtype), "boxes": boxes}
        yield "DrawBoundingBoxes", common
        for count in 0, 3:
            yield "DrawBoundingBoxesV2", {**common, "colors": noise(count, 4)}


def colors():
    corners = f32(list(itertools.product([0, 0.5, 1], repeat=3)))
    images = np.concatenate([corners, noise(6, 3) * 1.4 - 0.2]).reshape(3, 11, 3)
    for op, dtype in itertools.product(["RGBToHSV", "HSVToRGB"], ["float16", "float32", "float64"]):
        yield op, {"images": images.astype(dtype)}
    for amount in f32([-0.3, 0.6, 1, 2.5]):
        yield "AdjustHue", {"images": images, "delta": amount}
        yield "AdjustSaturation", {"images": images, "scale": amount}
        yield "AdjustContrastv2", {"images": noise(2, 3, 4, 2), "contrast_factor": amount}


def suppressions():
    """Scores on a coarse grid have many ties. Some boxes are flipped, and some have no area."""
    for dtype, iou in itertools.product([np.float16, f32], [0, 0.3, 1]):
        boxes, scores = noise(40, 4, top=7).round().astype(dtype), dtype(noise(40).round(1))
        given = {"boxes": boxes, "scores": scores, "max_output_size": i32(25)}
        if dtype is f32:
            yield "NonMaxSuppression", {**given, "iou_threshold": iou}
        yield "NonMaxSuppressionV2", {**given, "iou_threshold": f32(iou)}
        given |= {"iou_threshold": dtype(iou), "score_threshold": dtype(0.2)}
        yield "NonMaxSuppressionV3", given
        given = {**given, "pad_to_max_output_size": iou == 0}
        yield "NonMaxSuppressionV4", given
        for sigma in 0, 0.2:
            yield "NonMaxSuppressionV5", {**given, "soft_nms_sigma": dtype(sigma)}
    limits = {"max_output_size": i32(9), "overlap_threshold": f32(0.8), "score_threshold": f32(0.1)}
    yield "NonMaxSuppressionWithOverlaps", {"overlaps": noise(40, 40), "scores": scores, **limits}
    for classes, variants, flag in (3, 1, False), (3, 3, True), (21, 21, False), (21, 1, True):
        yield (
            "CombinedNonMaxSuppression",
            {
                "boxes": noise(2, 30, variants, 4) * 1.2 - 0.1,
                "scores": noise(2, 30, classes),
                "max_output_size_per_class": i32(5),
                "max_total_size": i32(18),
                "iou_threshold": f32(0.1),
                "score_threshold": f32(0.85),
                "pad_per_class": flag,
                "clip_boxes": not flag,
            },
        )


def decodings(files):
    for name, contents in files.items():
        given = {"contents": contents}
        if name.endswith(".jpg"):
            yield "ExtractJpegShape", given
            for ratio in 1, 2, 8:
                yield "DecodeJpeg", {**given, "ratio": ratio}
        if name.endswith(".png"):
            for channels, dtype in (0, "uint16"), (1, "uint8"), (3, "uint8"), (4, "uint16"):
                yield "DecodePng", {**given, "channels": channels, "dtype": dtype}
        if name.endswith(".bmp"):
            for channels in 0, 3, 4:
                yield "DecodeBmp", {**given, "channels": channels}
    photo = {"contents": files["420.jpg"]}
    yield "DecodeJpeg", {**photo, "channels": 1}
    yield "DecodeJpeg", {**photo, "fancy_upscaling": False}
    yield "DecodeJpeg", {**photo, "dct_method": "INTEGER_ACCURATE"}
    yield "ExtractJpegShape", {**photo, "output_type": "int64"}
    for window in [1, 3, 5, 7], [2, 17, 9, 3]:
        yield "DecodeAndCropJpeg", {**photo, "crop_window": i32(window)}
    yield "DecodeGif", {"contents": files["moving.gif"]}
    yield "DecodeImage", {"contents": files["moving.gif"], "expand_animations": False}
    for name in "gray.jpg", "2-8.png", "still.gif":
        for op in "DecodeJpeg", "DecodePng", "DecodeGif":
            yield op, {"contents": files[name]}
    for name in "gray.jpg", "2-8.png", "2-16.png", "still.gif", "RGB.bmp":
        for dtype in "uint16", "float32":
            yield "DecodeImage", {"contents": files[name], "dtype": dtype, "channels": 3}


def all_cases(files):
    """For each op, the arguments of its calls."""
    cases = {}
    groups = resizes(), crops_and_warps(), patches_and_outlines(), colors(), suppressions()
    for op, arguments in itertools.chain(*groups, decodings(files)):
        cases.setdefault(op, []).append(arguments)
    return cases


def recorded_files():
    with np.load(ANSWERS) as stored:
        return {name: stored[name].tobytes() for name in stored if "." in name}


def outputs(result):
    return [np.asarray(part) for part in (result if isinstance(result, tuple) else [result])]


def summary(results):
    """All of an op's results as one vector, and a line that has their dtypes and shapes."""
    line = " ".join(f"{result.dtype}{list(result.shape)}" for result in results)
    return np.concatenate([result.ravel() for result in results]), line
