"""The transforms, against their definition as sums."""

import numpy as np
import pytest

import headrace as hr
from tests.support import assert_same

ops = hr.ops
X = np.sin(np.arange(120.0) ** 2).reshape(2, 3, 4, 5)
each_precision = pytest.mark.parametrize(("real", "whole"), ["fF", "dD"])
each_rank = pytest.mark.parametrize(("count", "suffix"), [(1, ""), (2, "2D"), (3, "3D")])


def dft(x, lengths, axes):
    for length, axis in zip(lengths, axes, strict=True):
        rows = np.moveaxis(x, axis, -1)[..., :length]
        turns = np.outer(range(rows.shape[-1]), range(length)) / length
        x = np.moveaxis(rows @ np.exp(-2j * np.pi * turns), -1, axis)
    return x


def fitted(x, lengths, axes):
    for length, axis in zip(lengths, axes, strict=True):
        x = np.moveaxis(np.moveaxis(x, axis, -1) @ np.eye(x.shape[axis], length), -1, axis)
    return x


def assert_close(got, want, dtype):
    assert_same(got, want.astype(dtype), atol=300 * np.finfo(dtype).eps)


@each_precision
@each_rank
def test_complex_transforms(real, whole, count, suffix):
    z = (X + 1j * X[::-1]).astype(whole)
    spectrum = getattr(ops, f"FFT{suffix}")(z)
    assert_close(spectrum, dft(z, z.shape[-count:], range(-count, 0)), whole)
    assert_close(getattr(ops, f"IFFT{suffix}")(spectrum), z, whole)


@each_precision
@each_rank
@pytest.mark.parametrize("lengths", [[3, 4, 5], [2, 3, 4], [4, 6, 9], [1, 1, 1]])
def test_real_transforms_crop_and_pad(real, whole, count, suffix, lengths):
    lengths, axes = lengths[-count:], range(-count, 0)
    spectrum = getattr(ops, f"RFFT{suffix}")(X.astype(real), lengths, np.dtype(whole))
    assert_close(spectrum, dft(X, lengths, axes)[..., : lengths[-1] // 2 + 1], whole)
    back = getattr(ops, f"IRFFT{suffix}")(spectrum, lengths, np.dtype(real))
    assert_close(back, fitted(X, lengths, axes), real)


def test_chosen_axes():
    lengths, axes, x = [3, 6], [-1, 1], X.astype("f")
    want = dft(X, lengths, axes)
    assert_close(ops.FFTND(x + 0j, lengths, axes), want, "F")
    assert_close(ops.IFFTND(want, lengths, axes), fitted(X, lengths, axes), "D")
    assert_close(ops.RFFTND(x, lengths, axes), want[:, :4], "F")
    assert_close(ops.IRFFTND(want.astype("F"), lengths, axes), fitted(X, lengths, axes), "f")


def test_empty_lengths_and_axes_are_the_defaults():
    assert_close(ops.FFTND(X + 0j, [], []), dft(X, X.shape, range(4)), "D")
    assert_close(ops.FFTND(X + 0j, [2], []), dft(X, [2], [3]), "D")
    assert_close(ops.IRFFTND(ops.RFFTND(X.astype("f"), [], [2]), [], [2]), X, "f")


def test_a_spectrum_that_no_real_signal_has_gives_tensorflows_answer():
    z = np.complex64([1 + 1j, 2 + 3j, 4 + 5j])
    assert_same(ops.IRFFT(z, [4]), np.float32([2.25, -2.25, 0.25, 0.75]))
    want = np.float32([2.6, -3.16405, 1.24398, -1.14956, 1.46962])
    assert_same(ops.IRFFT(z, [5]), want, atol=1e-5)


def test_no_values():
    empty = np.zeros((2, 0), "f")
    assert_same(ops.RFFT(empty, [4]), np.zeros((2, 3), "F"))
    assert_same(ops.RFFT(empty, [0]), np.zeros((2, 0), "F"))
    assert_same(ops.RFFT(empty.T, [2]), np.zeros((0, 2), "F"))
    assert_same(ops.FFT(empty + 0j), np.zeros((2, 0), "F"))


def test_shapes_follow_from_the_lengths_that_are_known():
    with hr.Graph().as_default():
        x, n = hr.placeholder(hr.float32, [7, None, None]), hr.placeholder(hr.int32, [])
        assert ops.RFFT2D(x, ops.Pack([n, 10])).shape == (7, None, 6)
        assert ops.RFFTND(x, [4], [0]).shape == (3, None, None)
        assert ops.RFFTND(x, [4], ops.Pack([n])).shape == (None, None, None)


@pytest.mark.parametrize("wrap", [lambda f: f, hr.function])
@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda x: ops.RFFT(x, [-1]), "cannot be negative"),
        (lambda x: ops.RFFT(x, [2, 2]), "fft_length must have length 1, got 2"),
        (lambda x: ops.RFFT(x, 2), "fft_length must be a vector"),
        (lambda x: ops.RFFT3D(x, [2, 2, 2]), "rank 3 or more"),
        (lambda x: ops.FFT(x[0, 0] + 0j), "rank 1 or more"),
        (lambda x: ops.RFFT(x, [2], hr.complex128), "float32 and Tcomplex is complex128"),
        (lambda x: ops.RFFTND(x, [2, 2], [1, -1]), "names an axis twice"),
        (lambda x: ops.RFFTND(x, [2], [2]), "out of range"),
        (lambda x: ops.RFFTND(x, [2], [0, 1]), "but axes has 2"),
        (lambda x: ops.RFFTND(x, [1] * 65, []), "at most 64"),
    ],
)
def test_bad_inputs(wrap, call, message):
    with pytest.raises(hr.errors.InvalidArgumentError, match=message):
        wrap(call)(np.ones((2, 2), "f"))


def test_a_result_that_cannot_fit_is_refused():
    with pytest.raises(hr.errors.OpError, match="RFFT3D"):
        ops.RFFT3D(np.ones((1, 1, 1), "f"), [2**20] * 3)
