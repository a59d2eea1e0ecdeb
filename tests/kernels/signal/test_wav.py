import numpy as np
import pytest

import headrace as hr
from tests.support import assert_same

ops = hr.ops
AUDIO = np.float32([[0.5 / 2**15, -1.5 / 2**15], [2, -2], [np.nan, 2.5 / 2**15]])
# What TensorFlow makes of it.
FILE = (
    b"RIFF0\0\0\0WAVEfmt \x10\0\0\0\x01\0\x02\0@\x1f\0\0\0}\0\0\x04\0\x10\0"
    b"data\x0c\0\0\0\x01\0\xfe\xff\xff\x7f\0\x80\0\0\x03\0"
)
DECODED = np.float32([[1, -2], [32767, -32768], [0, 3]]) / 2**15


def test_encoding_rounds_and_clips():
    assert ops.EncodeWav(AUDIO, 8000).item() == FILE
    assert ops.DecodeWav(ops.EncodeWav(AUDIO[:0], 1))[0].shape == (0, 2)


def test_decoding_skips_other_chunks():
    tagged = FILE[:12] + b"JUNK\x01\0\0\0a\0" + FILE[12:] + b"LIST\x02\0\0\0ab"
    for contents in (FILE, tagged):
        assert_same(ops.DecodeWav(contents), (DECODED, np.int32(8000)))


@pytest.mark.parametrize("channels", [0, 1, 3])
@pytest.mark.parametrize("samples", [0, 2, 4])
def test_desired_sizes(channels, samples):
    want = np.pad(DECODED[:, [0, 1, 1]], [(0, 1), (0, 0)])[:samples, :channels]
    assert_same(ops.DecodeWav(FILE, channels, samples)[0], want)


def test_every_cut_file_is_refused():
    for size in range(len(FILE)):
        with pytest.raises(hr.errors.InvalidArgumentError, match="WAV file"):
            ops.DecodeWav(FILE[:size])


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: ops.DecodeWav(FILE[:20] + b"\x03" + FILE[21:]), "encoding 3"),
        (lambda: ops.DecodeWav(FILE[:34] + b"\x08" + FILE[35:]), "8 bits"),
        (lambda: ops.DecodeWav(FILE[:22] + b"\0" + FILE[23:]), "0 channels"),
        (lambda: ops.DecodeWav(FILE + FILE[36:]), "twice"),
        (lambda: ops.DecodeWav([FILE]), "must be a scalar"),
        (lambda: ops.DecodeWav(FILE, desired_samples=-2), "desired_samples"),
        (lambda: ops.EncodeWav(AUDIO[:, :0], 8000), "channels"),
        (lambda: ops.EncodeWav(AUDIO, 0), "sample_rate"),
        (lambda: ops.EncodeWav(np.broadcast_to(AUDIO[0], (2**30, 2)), 1), "cannot hold"),
    ],
)
def test_bad_inputs(call, message):
    with pytest.raises(hr.errors.InvalidArgumentError, match=message):
        call()
