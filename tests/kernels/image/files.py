"""Writes small image files, of the kinds that Pillow cannot write too."""

import io
import struct
import zlib

import numpy as np
from PIL import Image

from tests.kernels.image.cases import noise

ADAM7 = [
    (0, 0, 8, 8), (0, 4, 8, 8), (4, 0, 8, 4), (0, 2, 4, 4), (2, 0, 4, 2), (0, 1, 2, 2), (1, 0, 2, 1)
]  # fmt: skip


def saved(image, kind, **options):
    file = io.BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()


def picture(height, width):
    return Image.fromarray(noise(height, width, 3, dtype="uint8", top=256))


def chunk(kind, contents):
    return len(contents).to_bytes(4) + kind + contents + zlib.crc32(kind + contents).to_bytes(4)


def png(samples, depth, color_type, extra=b"", interlaced=False, claimed=None):
    """`claimed` is the width and height for the header, if those are to be false."""
    rows = b"".join(
        b"\0" + np.packbits(row.reshape(-1, 1) >> np.arange(depth)[::-1] & 1).tobytes()
        for top, left, down, across in (ADAM7 if interlaced else [(0, 0, 1, 1)])
        for row in samples[top::down, left::across]
        if row.size
    )
    size = claimed or samples.shape[1::-1]
    header = chunk(b"IHDR", struct.pack(">IIBBxxB", *size, depth, color_type, interlaced))
    pixels = chunk(b"IDAT", zlib.compress(rows))
    return b"\x89PNG\r\n\x1a\n" + header + extra + pixels + chunk(b"IEND", b"")


def png_files():
    """Each is named for its colour type and depth."""
    for color_type, channels, depths in [
        (0, 1, [1, 4, 8, 16]), (2, 3, [8, 16]), (3, 1, [2, 4]), (4, 2, [8, 16]), (6, 4, [8, 16])
    ]:  # fmt: skip
        for depth in depths:
            samples = noise(3, 5, channels, dtype=int, top=2**depth)
            colors = noise(2**depth, 3, dtype="uint8", top=256) if color_type == 3 else None
            extra = b"" if colors is None else chunk(b"PLTE", colors.tobytes())
            yield f"{color_type}-{depth}.png", png(samples, depth, color_type, extra)
            if color_type < 4:
                clear = samples[1, 1].astype(">u2").tobytes() if colors is None else b"\0\x80"
                extra += chunk(b"tRNS", clear)
                yield (
                    f"{color_type}-{depth}-clear.png",
                    png(samples, depth, color_type, extra, True),
                )
    samples = noise(3, 5, 3, dtype=int, top=256)
    yield "srgb.png", png(samples, 8, 2, chunk(b"sRGB", b"\0"))
    yield "gamma.png", png(samples, 8, 2, chunk(b"gAMA", (70_000).to_bytes(4)))


def all_files():
    files = dict(png_files())
    for name in "4:4:4", "4:2:2", "4:2:0":
        files[f"{name[::2]}.jpg"] = saved(picture(11, 21), "JPEG", subsampling=name)
    # A square of 16 has as many blocks if its luma is doubled downwards instead.
    wide = saved(picture(16, 16), "JPEG", subsampling="4:2:2")
    files["440.jpg"] = wide.replace(b"\x01\x21\x00\x02", b"\x01\x12\x00\x02")
    files["narrow.jpg"] = saved(picture(6, 4), "JPEG", progressive=True)
    files["gray.jpg"] = saved(picture(5, 6).convert("L"), "JPEG")
    files["cmyk.jpg"] = saved(picture(5, 6).convert("CMYK"), "JPEG")
    files["still.gif"] = saved(picture(17, 3), "GIF", interlace=True)
    frames = [picture(5, 6).convert("RGBA") for _ in range(3)]
    frames[0].paste((0, 0, 0, 0), (0, 0, 2, 2))
    frames[1].paste((0, 0, 0, 0), (3, 0, 6, 5))
    frames[2].paste((0, 0, 0, 0), (0, 0, 6, 2))
    frames[2].paste((9, 200, 9, 255), (1, 3, 4, 5))
    files["moving.gif"] = saved(
        frames[0], "GIF", save_all=True, append_images=frames[1:], disposal=2
    )
    for mode in "L", "RGB", "RGBA":
        files[f"{mode}.bmp"] = saved(frames[0].convert(mode), "BMP")
    upright = files["RGB.bmp"]
    files["top-down.bmp"] = upright[:22] + struct.pack("<i", -5) + upright[26:]
    return files
