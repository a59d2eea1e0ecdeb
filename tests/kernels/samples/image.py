import numpy as np

from tests.kernels.image.cases import all_cases, noise, recorded_files


def as_input(value):
    if isinstance(value, bytes):
        return np.array(value, object)
    return np.asarray(value) if isinstance(value, np.generic) else value


PIXELS = noise(5, 6, 3, dtype="uint8", top=256)
BOUNDS = {"min_value": np.float32(0), "max_value": np.float32(200)}
CASES = {
    **all_cases(recorded_files()),
    "AdjustContrast": [{"images": PIXELS, "contrast_factor": np.float32(2), **BOUNDS}],
    "EncodePng": [{"image": PIXELS}, {"image": PIXELS[None].astype(np.uint16)}],
    "EncodeJpeg": [{"image": PIXELS}],
    "EncodeJpegVariableQuality": [{"images": PIXELS, "quality": np.int32(50)}],
}
# About three calls of each op.
SAMPLES = {
    op: [{name: as_input(value) for name, value in case.items()} for case in cases[::step]]
    for op, cases in CASES.items()
    for step in [len(cases) // 3 + 1]
}
