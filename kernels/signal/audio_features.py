"""Spectrograms and cepstral coefficients of audio. Both work in float64, as TensorFlow's do."""

from __future__ import annotations

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from ...graphs.ops.attr_specs import BoolAttr, FloatAttr, IntAttr
from ...graphs.ops.attrs import AttrSlice
from ...graphs.ops.kernel_api import Kernel, KernelEnv, ShapeContext
from ...graphs.support._lru import memoize
from ...graphs.support.errors import InvalidArgumentError
from ...graphs.types.dtypes import Array
from ...graphs.types.shapes import Dims
from ..common.checks import as_int, require_rank
from ..common.shape_rules import with_rank
from . import op

# Frames are transformed in blocks of about this many values, which stay in the cache.
_BLOCK = 2**15
# Keeps the logarithm of a silent band finite.
_LEAST_ENERGY = 1e-12


def _fft_length(window: int) -> int:
    return 1 << (window - 1).bit_length()


def _frame_count(samples: int, attrs: AttrSlice) -> int:
    return max((samples - attrs.get_int("window_size")) // attrs.get_int("stride") + 1, 0)


def _spectrogram_shape(context: ShapeContext) -> Dims:
    samples, channels = with_rank("input", context.shape(0), 2)
    frames = None if samples is None else _frame_count(samples, context.attrs)
    return channels, frames, _fft_length(context.attrs["window_size"]) // 2 + 1


@op(
    "AudioSpectrogram(input: float32) -> spectrogram: float32",
    attrs={
        "window_size": IntAttr(minimum=2),
        "stride": IntAttr(minimum=1),
        "magnitude_squared": BoolAttr(False),
    },
    shape=_spectrogram_shape,
    fresh=True,
)
def audio_spectrogram(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """The magnitudes `[channels, frames, bins]` of audio of shape `[samples, channels]`.

    Each frame is multiplied by a periodic Hann window, and padded to a power of two.
    """
    size, stride, squared = attrs["window_size"], attrs["stride"], attrs["magnitude_squared"]
    length = _fft_length(size)
    step = max(_BLOCK // length, 1)

    def kernel(audio: Array) -> Array:
        require_rank("input", audio, 2)
        count = _frame_count(len(audio), attrs)
        out = np.empty((audio.shape[1], count, length // 2 + 1), np.float32)
        if not out.size:
            return out
        window = 0.5 - 0.5 * np.cos(2 * np.pi / size * np.arange(size))
        frames = sliding_window_view(audio.T, size, 1)[:, ::stride]
        for start in range(0, count, step):
            block = slice(start, start + step)
            spectrum = np.fft.rfft(frames[:, block] * window, length)
            out[:, block] = spectrum.real**2 + spectrum.imag**2
        return out if squared else np.sqrt(out, out)

    return kernel


def _mel(hertz: Array | float) -> Array:
    mels: Array = 1127 * np.log1p(hertz / 700)
    return mels


def _filterbank(bins: int, rate: int, low: float, high: float, bands: int) -> tuple[slice, Array]:
    """The bins that lie in some band, and the weight of each of them in each band.

    The bands are triangles of equal width on the mel scale. Each peaks where the next one starts.
    """
    if bins < 2:
        raise InvalidArgumentError(f"spectrogram must have 2 or more bins, got {bins}")
    if rate <= 0:
        raise InvalidArgumentError(f"sample_rate must be positive, got {rate}")
    width = rate / 2 / (bins - 1)
    if high / width >= bins:
        message = f"upper_frequency_limit is {high:g}, which is above half of sample_rate {rate}"
        raise InvalidArgumentError(message)
    used = slice(int(1.5 + low / width), int(high / width) + 1)
    mels = _mel(np.arange(used.start, used.stop) * width)
    places = (mels - _mel(low)) / (_mel(high) - _mel(low)) * (bands + 1)
    return used, np.maximum(1 - abs(places[:, None] - np.arange(1, bands + 1)), 0)


def _mfcc_options(attrs: AttrSlice) -> tuple[float, float, int, int]:
    low, high = attrs["lower_frequency_limit"], attrs["upper_frequency_limit"]
    bands, count = attrs["filterbank_channel_count"], attrs["dct_coefficient_count"]
    if not 0 <= low < high:
        raise InvalidArgumentError(
            f"lower_frequency_limit must be at least 0 and below upper_frequency_limit, got "
            f"{low:g} and {high:g}"
        )
    if count > bands:
        message = f"dct_coefficient_count {count} is above filterbank_channel_count {bands}"
        raise InvalidArgumentError(message)
    return low, high, bands, count


def _mfcc_shape(context: ShapeContext) -> Dims:
    channels, frames, _ = with_rank("spectrogram", context.shape(0), 3)
    with_rank("sample_rate", context.shape(1), 0)
    return channels, frames, _mfcc_options(context.attrs)[3]


@op(
    "Mfcc(spectrogram: float32, sample_rate: int32) -> output: float32",
    attrs={
        "upper_frequency_limit": FloatAttr(4000),
        "lower_frequency_limit": FloatAttr(20),
        "filterbank_channel_count": IntAttr(40, minimum=1),
        "dct_coefficient_count": IntAttr(13, minimum=1),
    },
    shape=_mfcc_shape,
    fresh=True,
)
def mfcc(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """The mel-frequency cepstral coefficients of an AudioSpectrogram with `magnitude_squared`."""
    low, high, bands, count = _mfcc_options(attrs)

    @memoize(4)
    def matrices(bins: int, rate: int) -> tuple[slice, Array, Array]:
        angles = np.outer(np.arange(bands) + 0.5, np.arange(count) * np.pi / bands)
        return *_filterbank(bins, rate, low, high, bands), np.sqrt(2 / bands) * np.cos(angles)

    def kernel(spectrogram: Array, sample_rate: Array) -> Array:
        require_rank("spectrogram", spectrogram, 3)
        *outer, bins = spectrogram.shape
        used, weights, cosines = matrices(bins, as_int("sample_rate", sample_rate))
        energies = np.sqrt(spectrogram.reshape(-1, bins)[:, used], dtype=np.float64) @ weights
        coefficients: Array = np.log(np.maximum(energies, _LEAST_ENERGY)) @ cosines
        return coefficients.astype(np.float32).reshape(*outer, count)

    return kernel
