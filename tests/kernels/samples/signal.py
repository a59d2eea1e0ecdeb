import numpy as np

import headrace as hr

X = np.sin(np.arange(60, dtype=np.float32) ** 2).reshape(3, 4, 5)
Z = X + 1j * X[::-1]
RATE = np.array(16000, np.int32)
AUDIO = X.reshape(30, 2)


def ints(*values):
    return np.array(values, np.int32)


SAMPLES = {
    "Complex": [{"real": X, "imag": X[0]}],
    "ConjugateTranspose": [{"x": x, "perm": ints(2, 0, 1)} for x in (X, Z)],
    "ComplexAbs": [{"x": Z}],
    "AudioSpectrogram": [{"input": AUDIO, "window_size": 6, "stride": 4}],
    "Mfcc": [{"spectrogram": X * X, "sample_rate": RATE}],
    "EncodeWav": [{"audio": AUDIO, "sample_rate": RATE}],
    "DecodeWav": [lambda _: {"contents": hr.ops.EncodeWav(AUDIO, RATE), "desired_channels": 3}],
}
SAMPLES |= {name: [{"input": Z}] for name in ("Real", "Imag", "Angle", "Conj")}
for _name, _input in {"FFT": Z, "IFFT": Z, "RFFT": X, "IRFFT": Z}.items():
    for _count, _suffix in enumerate(["", "2D", "3D"], 1):
        _lengths = {"fft_length": ints(2, 3, 4)[-_count:]} if "R" in _name else {}
        SAMPLES[_name + _suffix] = [{"input": _input, **_lengths}]
    SAMPLES[f"{_name}ND"] = [{"input": _input, "fft_length": ints(6, 2), "axes": ints(-1, 0)}]
