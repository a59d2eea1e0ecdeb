"""The values that are written out are TensorFlow's."""

import numpy as np
import pytest

import headrace as hr
from tests.support import assert_same

ops = hr.ops
POWERS = (np.arange(1, 19, dtype=np.float32) ** 2).reshape(1, 2, 9)


def test_spectrogram():
    audio = np.float32([[0, 1, 0.5, -1, 2, 0.25, -0.5]]).T
    want = np.float32(
        [[[1.125, 0.8385255, 0.375], [0.75, 1.677051, 2.25], [0.1875, 0.4192627, 0.5625]]]
    )
    assert_same(ops.AudioSpectrogram(audio, 3, 2), want, rtol=1e-6)
    assert_same(ops.AudioSpectrogram(audio, 3, 2, magnitude_squared=True), want**2, rtol=1e-6)
    assert ops.AudioSpectrogram(audio, 8, 1).shape == (1, 0, 5)


def test_frames_and_channels_of_a_long_clip_are_independent():
    audio = np.random.default_rng(0).random((30_000, 2), np.float32)
    whole = ops.AudioSpectrogram(audio, 400, 160)
    assert whole.shape == (2, 186, 257)
    for frame in (0, 63, 64, 185):
        alone = ops.AudioSpectrogram(audio[frame * 160 :][:400, 1:], 400, 1)
        assert_same(whole[1, frame], alone[0, 0], rtol=1e-6)


def test_mfcc():
    got = ops.Mfcc(POWERS, 8000, filterbank_channel_count=4, dct_coefficient_count=3)
    want = [[[4.273818, -1.8693304, -0.04776637], [7.963196, -1.251041, -0.06387707]]]
    assert_same(got, np.float32(want), rtol=1e-6)
    # Most of the 40 bands have no bin here.
    want = [-209.9391, -16.97707, -6.5226517]
    assert_same(ops.Mfcc(POWERS, 16000)[0, 0, :3], np.float32(want), rtol=1e-6)
    assert ops.Mfcc(POWERS[:, :0], 16000).shape == (1, 0, 13)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: ops.AudioSpectrogram(POWERS, 2, 1), "input must be a matrix"),
        (lambda: ops.AudioSpectrogram(POWERS[0], 1, 1), "window_size"),
        (lambda: ops.AudioSpectrogram(POWERS[0], 2, 0), "stride"),
        (lambda: ops.Mfcc(POWERS[..., :1], 16000), "2 or more bins"),
        (lambda: ops.Mfcc(POWERS, 0), "sample_rate must be positive"),
        (lambda: ops.Mfcc(POWERS, 4000), "above half of sample_rate"),
        (lambda: ops.Mfcc(POWERS, 16000, dct_coefficient_count=41), "above filterbank"),
        (lambda: ops.Mfcc(POWERS, 16000, lower_frequency_limit=4000), "below upper"),
    ],
)
def test_bad_inputs(call, message):
    with pytest.raises(hr.errors.InvalidArgumentError, match=message):
        call()
