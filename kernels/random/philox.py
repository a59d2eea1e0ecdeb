"""The Philox 4x32-10 generator, and the rules by which TensorFlow makes numbers of its words.

Philox enciphers a 128-bit counter with a 64-bit key, which gives a block of four 32-bit words.
No block depends on another, so NumPy computes many in each step.
"""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from ...graphs.types.dtypes import Array
from .common import TRUNCATION

_WORD = 2**32 - 1
_MULTIPLIERS = np.array([[0xD2511F53], [0xCD9E8D57]], np.uint64)
# What each of the ten rounds adds to the two words of the key.
_KEY_STEPS = np.arange(10, dtype=np.uint64)[:, None] * np.array([0x9E3779B9, 0xBB67AE85], np.uint64)
_SEED_KEY = 0x02461E29_3EC8F720
# This many blocks, with their temporaries, fit the cache.
_CHUNK = 8192
# Box-Muller takes the logarithm of nothing smaller.
_EPSILON = 1e-7
# Each truncated normal number has this many blocks to itself, for its rejections.
_RESERVED_BLOCKS = 64
# Likewise for each gamma number.
_GAMMA_BLOCKS = 256


class Philox(NamedTuple):
    """A stream of blocks, of which the first is that of `counter`."""

    key: int
    counter: int

    @classmethod
    def from_seed(cls, first: int, second: int) -> Philox:
        """The stream of a stateless op's seed. One block scrambles it, so any seed will do."""
        block = cls(_SEED_KEY, first % 2**64 | second % 2**64 << 64).draw(np.uint64, 2)
        return cls(block.item(0), block.item(1) << 64)

    def blocks(self, offsets: Array) -> Array:
        """A row of four words for each uint64 offset from the counter."""
        high, low = map(np.uint64, divmod(self.counter, 2**64))
        lows = offsets + low
        counters = np.array([lows, (lows < low) + high])
        # Words 0 and 2 are multiplied. Words 1 and 3 may have junk above their 32 bits.
        even, odd = counters & _WORD, counters >> 32
        keys = _KEY_STEPS + np.array([self.key & _WORD, self.key >> 32], np.uint64)
        for key in keys[:, :, None]:
            even *= _MULTIPLIERS
            products = even[::-1]
            odd ^= products >> 32
            odd ^= key
            odd &= _WORD
            even, odd = odd, products
        out = np.empty((len(offsets), 4), "<u4")
        out[:, 0], out[:, 1], out[:, 2], out[:, 3] = even[0], odd[0], even[1], odd[1]
        return out

    def draw(
        self, dtype: Any, count: int, convert: Callable[[Array], Array] | None = None
    ) -> Array:
        """`count` numbers, each from a word, or from two if `dtype` has 64 bits.

        `convert` makes them from a vector of such unsigned integers. By default they are cast.
        """
        out = np.empty(count, dtype)
        width = max(out.itemsize, 4)
        group = 16 // width
        for start in range(0, count, _CHUNK * group):
            part = out[start : start + _CHUNK * group]
            offsets = np.arange(start // group, -(-(start + len(part)) // group), dtype=np.uint64)
            bits = self.blocks(offsets).reshape(-1).view(f"<u{width}")
            part[:] = (bits if convert is None else convert(bits))[: len(part)]
        return out


def _fractions(bits: Array, dtype: Any) -> Array:
    """Numbers in [0, 1), with the low bits as their mantissas."""
    if bits.itemsize == 8:
        # Here alone, the first of two words is the high one.
        bits = bits << 32 | bits >> 32
    steps = 2 ** np.finfo(dtype).nmant
    fractions: Array = (bits & steps - 1).astype(f"f{bits.itemsize}") / steps
    return fractions


def _box_muller(bits: Array) -> Array:
    """Two normal numbers from each pair of integers, as floats of the same width."""
    dtype = np.dtype(f"f{bits.itemsize}")
    first, second = _fractions(bits, dtype).reshape(-1, 2).T
    angle = (second * np.float64(2 * math.pi)).astype(dtype)
    # NumPy's float32 functions differ more from the C library's than its rounded float64 ones do.
    radius = np.sqrt(-2 * np.log(np.maximum(first, _EPSILON), dtype=np.float64).astype(dtype))
    out = np.empty((len(angle), 2), dtype)
    out[:, 0], out[:, 1] = np.sin(angle, dtype=np.float64), np.cos(angle, dtype=np.float64)
    out *= radius[:, None]
    return out.reshape(-1)


def uniform(stream: Philox, dtype: np.dtype[Any], count: int) -> Array:
    return stream.draw(dtype, count, lambda bits: _fractions(bits, dtype))


def integers(stream: Philox, dtype: np.dtype[Any], count: int, low: int, high: int) -> Array:
    start = low % 256**dtype.itemsize
    return stream.draw(dtype, count, lambda bits: bits % (high - low) + start)


def normal(stream: Philox, dtype: np.dtype[Any], count: int) -> Array:
    return stream.draw(dtype, count, _box_muller)


def truncated_normal(stream: Philox, dtype: np.dtype[Any], count: int) -> Array:
    """Each group of outputs, as many as a block gives, takes the first good numbers of its own."""
    width = max(dtype.itemsize, 4)
    group = 16 // width
    out = np.empty((-(-count // group), group), dtype)
    for start in range(0, len(out), _CHUNK):
        pending = np.arange(start, min(start + _CHUNK, len(out)))
        filled, attempt = np.zeros(len(pending), np.intp), 0
        while pending.size:
            offsets = (pending * (group * _RESERVED_BLOCKS) + attempt).astype(np.uint64)
            bits = stream.blocks(offsets).reshape(-1).view(f"<u{width}")
            for drawn in _box_muller(bits).reshape(-1, group).T:
                good = (abs(drawn) < TRUNCATION) & (filled < group)
                out.reshape(-1)[(pending * group + filled)[good]] = drawn[good]
                filled += good
            pending, filled, attempt = pending[filled < group], filled[filled < group], attempt + 1
    return out.reshape(-1)[:count]


def _pairs(
    stream: Philox, offsets: Array, convert: Callable[[Array], Array]
) -> Callable[[Array], Array]:
    """A function that gives the next float64 number of each of the outputs that it is given.

    `offsets` has each output's next block, and advances. A block gives two numbers, the last first.
    """
    held, has_spare = np.empty((len(offsets), 2)), np.zeros(len(offsets), bool)

    def take(outputs: Array) -> Array:
        empty = outputs[~has_spare[outputs]]
        held[empty] = convert(stream.blocks(offsets[empty]).reshape(-1).view("<u8")).reshape(-1, 2)
        offsets[empty] += 1
        has_spare[outputs] ^= True
        numbers: Array = held[outputs, has_spare[outputs].view(np.uint8)]
        return numbers

    return take


def gamma(stream: Philox, alphas: Array) -> Array:
    """A number for each of the positive float64 `alphas`, by the method of Marsaglia and Tsang."""
    offsets = np.arange(len(alphas), dtype=np.uint64) * _GAMMA_BLOCKS
    normals = _pairs(stream, offsets, _box_muller)
    uniforms = _pairs(stream, offsets, lambda bits: _fractions(bits, np.float64))
    out, exponential = np.empty(len(alphas)), abs(alphas - 1) < np.finfo(np.float64).eps
    out[exponential] = -np.log(1 - uniforms(np.flatnonzero(exponential)))
    scales = alphas + np.where(alphas < 1, 2 / 3, -1 / 3)
    pending = np.flatnonzero(~exponential)
    while pending.size:
        x, d = normals(pending), scales[pending]
        v = (1 + x / 3 / np.sqrt(d)) ** 3
        good = v > 0
        x, d, v, u = x[good], d[good], v[good], uniforms(pending[good])
        out[pending[good]] = d * v
        good[good.copy()] = (u < 1 - 0.0331 * x**4) | (
            np.log(u) < x * x / 2 + d * (1 - v + np.log(v))
        )
        pending = pending[~good]
    small = np.flatnonzero((alphas < 1) & ~exponential)
    out[small] *= uniforms(small) ** (1 / alphas[small])
    return out


def permutation(stream: Philox, count: int) -> list[int]:
    """A Fisher-Yates shuffle. Each swap depends on those before it, so this is a loop."""
    order = list(range(count))
    places = np.arange(count)
    others = places + stream.draw(np.uint32, count) % (count - places)
    for place, other in enumerate(others.tolist()):
        order[place], order[other] = order[other], order[place]
    return order
