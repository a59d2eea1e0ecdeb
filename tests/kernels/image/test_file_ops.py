"""Encoding, and files that are damaged, huge or of another format."""

import contextlib
import io
import struct
import sys

import numpy as np
import pytest
from PIL import Image

import headrace as hr
from tests.kernels.image.cases import noise, recorded_files
from tests.kernels.image.files import picture, png, saved
from tests.support import assert_same

ops = hr.ops
Invalid = hr.errors.InvalidArgumentError
FILES = recorded_files()
ONE_OF_EACH = ["420.jpg", "narrow.jpg", "3-2-clear.png", "moving.gif", "RGB.bmp"]


@pytest.mark.parametrize("dtype", ["uint8", "uint16"])
@pytest.mark.parametrize("channels", [1, 2, 3, 4])
def test_png_loses_nothing(dtype, channels):
    # Ramps and noise, so that rows choose different filters.
    images = noise(2, 30, 9, channels, top=9).cumsum(1).cumsum(2).astype(dtype)
    images[1] = noise(30, 9, channels, dtype=dtype, top=np.iinfo(dtype).max)
    for image, contents in zip(images, ops.EncodePng(images, compression=9), strict=True):
        assert_same(ops.DecodePng(contents, dtype=dtype), image)
        if dtype == "uint8":
            assert_same(np.atleast_3d(Image.open(io.BytesIO(contents))), image)


def test_jpeg_settings_reach_the_file():
    image = np.asarray(picture(2, 3).resize((40, 30), Image.Resampling.BILINEAR))
    plain = Image.open(io.BytesIO(ops.EncodeJpeg(image).item()))
    assert (plain.info["dpi"], plain.layer[0][1:3]) == ((300, 300), (2, 2))
    contents = ops.EncodeJpeg(
        image,
        quality=100,
        progressive=True,
        chroma_downsampling=False,
        density_unit="cm",
        x_density=7,
        xmp_metadata="<x/>",
    )
    opened = Image.open(io.BytesIO(contents.item()))
    names = "progressive", "jfif_unit", "jfif_density", "xmp"
    assert [opened.info[name] for name in names] == [1, 2, (7, 300), b"<x/>"]
    assert abs(np.asarray(opened, int) - image).max() <= 4
    assert ops.EncodeJpegVariableQuality(image, 30) == ops.EncodeJpeg(image, quality=30)
    assert len(ops.EncodeJpeg(image, optimize_size=True).item()) < len(ops.EncodeJpeg(image).item())


def test_noise_can_be_encoded_with_a_second_pass():
    image = noise(300, 300, 3, dtype="uint8", top=256)
    files = [
        ops.EncodeJpeg(image, quality=90, chroma_downsampling=False, progressive=progressive)
        for progressive in (True, False)
    ]
    assert_same(*map(ops.DecodeJpeg, files))


@pytest.mark.parametrize(
    ("op", "shape", "attrs", "message"),
    [
        ("EncodeJpeg", (2, 2, 4), {}, "1 or 3 channels"),
        ("EncodeJpeg", (2, 2, 1), {"format": "rgb"}, "3 channels, got 1"),
        ("EncodeJpeg", (2, 2, 1), {"quality": 101}, r"quality must be in \[0, 100\]"),
        ("EncodeJpeg", (70_000, 1, 1), {}, "sides must be in"),
        ("EncodePng", (0, 2, 1), {}, "cannot be empty"),
        ("EncodePng", (2, 2, 1), {"compression": 10}, r"compression must be in \[-1, 9\]"),
    ],
)
def test_what_cannot_be_encoded(op, shape, attrs, message):
    with pytest.raises(Invalid, match=message):
        getattr(ops, op)(np.zeros(shape, np.uint8), **attrs)


@pytest.mark.parametrize("kind", ["TIFF", "PPM", "EPS", "ICO"])
def test_no_other_format_is_opened(kind):
    with pytest.raises(Invalid, match="must be JPEG or PNG or GIF or BMP, got data that starts"):
        ops.DecodeImage(np.array(saved(picture(16, 16), kind), object))


def test_each_op_takes_only_its_formats():
    for op, contents, message in [
        (ops.DecodeBmp, FILES["2-8.png"], "must be BMP, got PNG"),
        (ops.DecodeJpeg, FILES["RGB.bmp"], "got BMP"),
        (ops.ExtractJpegShape, FILES["2-8.png"], "must be JPEG, got PNG"),
        (ops.DecodePng, FILES["moving.gif"], "has 3 frames"),
        (ops.DecodeGif, b"", "got an empty string"),
        (ops.DecodeJpeg, FILES["gray.jpg"].replace(b"\xff\xc0", b"\xff\xc3"), "sequential or"),
    ]:
        with pytest.raises(Invalid, match=message):
            op(contents)


@pytest.mark.parametrize("name", ONE_OF_EACH)
def test_a_cut_file_is_refused(name):
    for length in range(8, len(FILES[name]) - 2, 3):
        with pytest.raises(Invalid, match=f"cannot decode the .* of {length} bytes"):
            ops.DecodeImage(FILES[name][:length])


def test_a_cut_jpeg_is_recovered_on_request():
    whole = saved(picture(64, 16), "JPEG")
    got = ops.DecodeJpeg(whole[:-200], try_recover_truncated=True)
    assert got.shape == (64, 16, 3)
    assert_same(got[:16], ops.DecodeJpeg(whole)[:16])


@pytest.mark.parametrize("name", ONE_OF_EACH)
def test_a_changed_byte_gives_an_image_or_a_clear_error(name):
    for at in range(min(len(FILES[name]), 300)):
        changed = bytearray(FILES[name])
        changed[at] ^= 1 << at % 5
        with contextlib.suppress(Invalid):
            assert ops.DecodeImage(bytes(changed)).dtype == np.uint8
            assert not name.endswith(".png") or b"tRNS" in FILES[name][at - 9 : at + 4]


def claiming(side):
    """Tiny files whose headers claim a square of this side."""
    jpeg, gif, bmp = FILES["gray.jpg"], FILES["still.gif"], FILES["L.bmp"]
    return [
        jpeg.replace(struct.pack(">BHH", 8, 5, 6), struct.pack(">BHH", 8, side, side)),
        png(np.zeros((1, side, 1), int), 8, 0, claimed=(side, side)),
        gif.replace(struct.pack("<HH", 3, 17), struct.pack("<HH", side, side)),
        bmp[:18] + struct.pack("<ii", side, side) + bmp[26:],
    ]


@pytest.mark.parametrize("side", [20_000, 65_000])
def test_a_header_alone_takes_no_memory(side):
    for contents in claiming(side):
        with pytest.raises(Invalid, match=r"too short|are needed|calls for|but this has 65,000 x"):
            ops.DecodeImage(contents)


def test_a_missing_pillow_names_its_extra(monkeypatch):
    monkeypatch.setitem(sys.modules, "PIL.Image", None)
    with pytest.raises(hr.errors.FailedPreconditionError, match=r"\[image\]"):
        ops.DecodeJpeg(FILES["420.jpg"])
