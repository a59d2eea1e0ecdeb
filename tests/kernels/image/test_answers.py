"""Each image op against TensorFlow's recorded answers, and against references for the rest."""

import numpy as np
import pytest

import headrace as hr
from tests.kernels.image.cases import ANSWERS, all_cases, noise, outputs, recorded_files, summary
from tests.support import assert_same

ops = hr.ops
CASES = all_cases(recorded_files())
# All others give TensorFlow's very bits. It rounds each step of float16, and we round once.
TOLERANCES = dict.fromkeys(["ResizeArea", "ScaleAndTranslate", "NonMaxSuppressionV5"], 1e-6)
HALF_TOLERANCES = dict.fromkeys(["RGBToHSV", "HSVToRGB"], 2e-3)


@pytest.mark.parametrize("op", CASES)
def test_results_are_tensorflows(op):
    results = [(case, r) for case in CASES[op] for r in outputs(getattr(ops, op)(**case))]
    with np.load(ANSWERS) as stored:
        values, line = stored[op], stored[f"{op} shapes"].item().decode()
    assert summary([result for _, result in results])[1] == line
    for case, got in results:
        want, values = values[: got.size].reshape(got.shape), values[got.size :]
        close = (HALF_TOLERANCES if got.dtype == np.float16 else TOLERANCES).get(op, 0)
        np.testing.assert_allclose(got, want, close, close, err_msg=str(case))


@pytest.mark.parametrize("op", ["ResizeBilinear", "ResizeBicubic", "ResizeArea"])
@pytest.mark.parametrize("channels", [2, 3, 4, 7, 8, 33, 70])
@pytest.mark.parametrize("dtype", ["uint8", "float32"])
def test_each_channel_is_resized_as_a_gray_image_is(op, channels, dtype):
    images, resize = noise(2, 7, 37, channels, dtype=dtype, top=256), getattr(ops, op)
    planes = [resize(images[..., [c]].astype(np.float32), [10, 9]) for c in range(channels)]
    assert_same(resize(images, [10, 9]), np.concatenate(planes, 3))


def test_bilinear_keeps_flat_areas_flat_and_the_same_size_exact():
    assert (ops.ResizeBilinear(np.full((1, 7, 9, 3), 255, np.uint8), [31, 17]) == 255).all()
    images = np.float32([[[[np.inf], [1]]]])
    assert_same(ops.ResizeBilinear(images, [1, 2]), images)


def test_the_first_adjust_contrast_clips():
    images = np.uint8([[[0, 10], [100, 30]]])
    assert_same(ops.AdjustContrast(images, 2.0, 0.0, 120.0), np.float32([[[0, 0], [120, 40]]]))


def test_whole_turns_of_hue_change_nothing():
    images = noise(3, 5, 3)
    assert_same(ops.AdjustHue(images, 1e30), images, atol=1e-6)
    assert_same(ops.AdjustHue(images, -99.75), ops.AdjustHue(images, 0.25))


def test_nan_and_minus_infinity_are_never_selected():
    boxes = np.float32([[i, 0, i + 1, 1] for i in range(4)])
    scores = np.float32([np.nan, -np.inf, -3, np.inf])
    assert ops.NonMaxSuppressionV2(boxes, scores, 2**31 - 1, 0.5).tolist() == [3, 2]


def test_a_huge_empty_batch_costs_nothing():
    images = np.empty((0, 2**20, 2**20, 3), np.float32)
    for op in ops.ResizeBilinear, ops.ResizeNearestNeighbor, ops.ResizeBicubic, ops.ResizeArea:
        assert op(images, [2**28, 2**28]).shape == (0, 2**28, 2**28, 3)
        with pytest.raises(hr.errors.ResourceExhaustedError):
            op(noise(1, 2, 2, 3), [2**28, 2**28])


def test_static_shapes():
    with hr.Graph().as_default():
        images = hr.placeholder(hr.float32, [None, None, None, 3])
        size = ops.Pack([hr.placeholder(hr.int32, []), np.int32(5)])
        assert ops.ResizeBilinear(images, size).shape == [None, None, 5, 3]
        boxes, scores = hr.placeholder(hr.float32, None), hr.placeholder(hr.float32, [2, None, 3])
        found = ops.CombinedNonMaxSuppression(boxes, scores, 4, 20, 0.5, 0.0, pad_per_class=True)
        assert [tensor.shape for tensor in found] == [[2, 12, 4], [2, 12], [2, 12], [2]]
        assert ops.DecodeJpeg(hr.placeholder(hr.string, []), channels=3).shape == [None, None, 3]


WRONG = [
    ("ResizeBilinear", {"images": noise(2, 2, 3)}, "images must be of rank 4"),
    ("ResizeBicubic", {"images": noise(1, 0, 2, 3)}, "images cannot be empty"),
    ("ResizeArea", {"size": [3, 0]}, r"size must be a positive height and width, got \[3, 0\]"),
    ("ResizeNearestNeighbor", {"size": [3]}, "size must be a positive height and width"),
    ("ResizeBilinear", {"align_corners": True, "half_pixel_centers": True}, "cannot both be true"),
    ("ScaleAndTranslate", {"kernel_type": "lanczos2"}, "'lanczos2' is not one of"),
    ("ScaleAndTranslate", {"scale": [1.0, np.nan]}, "scale must be positive"),
    ("ScaleAndTranslate", {"translation": [1.0]}, r"must have shape \[2\]"),
    ("CropAndResize", {"box_ind": [0, 2, 0]}, r"box_ind\[1\] = 2 is not in \[0, 2\)"),
    ("CropAndResize", {"box_ind": [0]}, "lengths of boxes and box_ind"),
    ("CropAndResize", {"boxes": [[0, 0, np.inf, 1]] * 3}, r"boxes\[0\] = .* is not finite"),
    ("ImageProjectiveTransformV2", {"transforms": noise(3, 8)}, r"\[1, 8\] or \[2, 8\]"),
    ("ImageProjectiveTransformV3", {"fill_value": [0.0]}, "fill_value must be a scalar"),
    ("ExtractImagePatches", {"rates": [1, 0, 1, 1]}, "rates needs 4 values"),
    ("ExtractImagePatches", {"ksizes": [1, 11, 1, 1], "padding": "VALID"}, "does not fit"),
    ("ExtractVolumePatches", {"strides": [2, 1, 1, 1, 1]}, "1 for the batch and channel"),
    ("DrawBoundingBoxes", {"images": noise(1, 2, 2, 2)}, "1 or 3 or 4 channels, got 2"),
    ("DrawBoundingBoxes", {"boxes": noise(2, 1, 4)}, "batch sizes of images and boxes"),
    ("DrawBoundingBoxesV2", {"colors": noise(3)}, "colors must be a matrix"),
    ("RGBToHSV", {"images": noise(2, 4)}, "3 channels, got 4"),
    ("AdjustHue", {"images": noise(2, 3)}, "rank 3 or more"),
    ("AdjustContrastv2", {"contrast_factor": [1.0]}, "contrast_factor must be a scalar"),
    ("NonMaxSuppression", {"iou_threshold": 1.5}, r"iou_threshold must be in \[0, 1\]"),
    ("NonMaxSuppression", {"boxes": noise(40, 3)}, "boxes must have 4 coordinates"),
    ("NonMaxSuppression", {"scores": noise(39)}, "lengths of boxes and scores"),
    ("NonMaxSuppressionV4", {"max_output_size": -1}, "max_output_size must be at least 0"),
    ("NonMaxSuppressionV5", {"soft_nms_sigma": np.float16(-1)}, "soft_nms_sigma must be in"),
    ("NonMaxSuppressionWithOverlaps", {"overlaps": noise(40, 4)}, "two sizes of overlaps"),
    ("CombinedNonMaxSuppression", {"boxes": noise(2, 30, 2, 4)}, "1 or the number of classes"),
    ("CombinedNonMaxSuppression", {"max_total_size": 0}, "max_total_size must be at least 1"),
    ("DecodeJpeg", {"ratio": 3}, "ratio must be one of"),
    ("DecodePng", {"channels": 2}, "channels must be one of"),
    ("DecodeBmp", {"channels": 1}, "a BMP cannot give channels=1"),
    ("DecodeImage", {"channels": 4}, "a GIF cannot give channels=4"),
    ("DecodeAndCropJpeg", {"crop_window": [0, 0, 12, 1]}, r"within the image's \[11, 21\]"),
]


@pytest.mark.parametrize(("op", "change", "message"), WRONG)
def test_wrong_arguments_are_named(op, change, message):
    with pytest.raises(hr.errors.InvalidArgumentError, match=message):
        getattr(ops, op)(**CASES[op][0] | change)
