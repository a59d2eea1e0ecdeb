"""WAV files of 16-bit PCM samples, to and from floats between -1 and 1."""

from __future__ import annotations

import struct

import numpy as np

from ...graphs.ops.attr_specs import IntAttr
from ...graphs.ops.attrs import AttrSlice
from ...graphs.ops.kernel_api import Kernel, KernelEnv, ShapeContext
from ...graphs.support.errors import InvalidArgumentError
from ...graphs.support.messages import brief
from ...graphs.types.dtypes import Array
from ...graphs.types.shapes import Dims
from ..common.checks import as_int, require_rank
from ..common.shape_rules import with_rank
from . import op

# A chunk's name and size.
_CHUNK = struct.Struct("<4sI")
# The encoding, channels, frames a second, bytes a second, bytes a frame and bits a sample.
_FORMAT = struct.Struct("<HHIIHH")
_PCM = 1
_FULL_SCALE = 2**15
_HEADER_BYTES = 44


def _chunks(contents: bytes) -> tuple[memoryview, memoryview]:
    """The format chunk and the data chunk. Others, such as lists of tags, are skipped."""
    if contents[:4] != b"RIFF" or contents[8:12] != b"WAVE":
        raise InvalidArgumentError(f"contents is not a WAV file: it starts {brief(contents[:12])}")
    found: dict[bytes, memoryview] = {}
    start = 12
    while start + _CHUNK.size <= len(contents):
        name, size = _CHUNK.unpack_from(contents, start)
        start += _CHUNK.size
        if start + size > len(contents):
            raise InvalidArgumentError(f"the WAV file ends inside its chunk {brief(name)}")
        if name in (b"fmt ", b"data"):
            if name in found:
                raise InvalidArgumentError(f"the WAV file has the chunk {brief(name)} twice")
            found[name] = memoryview(contents)[start : start + size]
        start += size + size % 2
    if len(found.get(b"fmt ", b"")) < _FORMAT.size or b"data" not in found:
        raise InvalidArgumentError("the WAV file needs a whole format chunk and a data chunk")
    return found[b"fmt "], found[b"data"]


def _read(contents: bytes) -> tuple[Array, int]:
    """The samples, as `[frames, channels]`, and their rate."""
    header, data = _chunks(contents)
    encoding, channels, rate, byte_rate, frame_bytes, bits = _FORMAT.unpack_from(header)
    if (encoding, bits) != (_PCM, 16):
        message = f"the WAV file must be 16-bit PCM, but has encoding {encoding} with {bits} bits"
        raise InvalidArgumentError(message)
    if not channels or frame_bytes != 2 * channels or byte_rate != rate * frame_bytes:
        raise InvalidArgumentError(
            f"the WAV file's header contradicts itself: {channels} channels at {rate} Hz, in "
            f"{frame_bytes} bytes a frame and {byte_rate} a second"
        )
    samples = np.frombuffer(data, "<i2", len(data) // frame_bytes * channels)
    return samples.reshape(-1, channels), rate


def _decoded_shapes(context: ShapeContext) -> list[Dims]:
    with_rank("contents", context.shape(0), 0)
    sizes = context.attrs["desired_samples"], context.attrs["desired_channels"]
    return [tuple([None if size < 0 else size for size in sizes]), ()]


@op(
    "DecodeWav(contents: string) -> audio: float32, sample_rate: int32",
    attrs={"desired_channels": IntAttr(-1, minimum=-1), "desired_samples": IntAttr(-1, minimum=-1)},
    shape=_decoded_shapes,
    fresh=True,
)
def decode_wav(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """The audio `[samples, channels]` of a 16-bit PCM WAV file, scaled to [-1, 1).

    `desired_samples` crops it or pads it with zeros. `desired_channels` drops channels or repeats
    the last one.
    """
    desired = attrs["desired_samples"], attrs["desired_channels"]

    def kernel(contents: Array) -> tuple[Array, Array]:
        require_rank("contents", contents, 0)
        samples, rate = _read(contents.item())
        pairs = zip(desired, samples.shape, strict=True)
        frames, channels = [own if size < 0 else size for size, own in pairs]
        audio = np.zeros((frames, channels), np.float32)
        kept = samples[:frames, :channels]
        rows, columns = kept.shape
        np.multiply(kept, np.float32(1 / _FULL_SCALE), audio[:rows, :columns])
        audio[:rows, columns:] = audio[:rows, columns - 1 : columns]
        return audio, np.array(rate, np.int32)

    return kernel


def _encoded_shape(context: ShapeContext) -> Dims:
    with_rank("audio", context.shape(0), 2)
    return with_rank("sample_rate", context.shape(1), 0)


def _header(frames: int, channels: int, rate: int) -> bytes:
    frame_bytes = 2 * channels
    size = frames * frame_bytes
    if not 0 < frame_bytes < 2**16:
        raise InvalidArgumentError(f"audio must have 1 to 32,767 channels, got {channels:,}")
    if not 0 < rate * frame_bytes < 2**32:
        limit = (2**32 - 1) // frame_bytes
        raise InvalidArgumentError(f"sample_rate must be 1 to {limit:,}, got {rate}")
    if _HEADER_BYTES + size >= 2**32:
        raise InvalidArgumentError(f"a WAV file cannot hold {size:,} bytes of audio")
    return b"".join(
        [
            _CHUNK.pack(b"RIFF", _HEADER_BYTES - _CHUNK.size + size),
            b"WAVE",
            _CHUNK.pack(b"fmt ", _FORMAT.size),
            _FORMAT.pack(_PCM, channels, rate, rate * frame_bytes, frame_bytes, 16),
            _CHUNK.pack(b"data", size),
        ]
    )


@op(
    "EncodeWav(audio: float32, sample_rate: int32) -> contents: string",
    shape=_encoded_shape,
    fresh=True,
)
def encode_wav(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """Audio `[samples, channels]` as a 16-bit PCM WAV file. Values are clipped to [-1, 1)."""

    def kernel(audio: Array, sample_rate: Array) -> Array:
        require_rank("audio", audio, 2)
        header = _header(len(audio), audio.shape[1], as_int("sample_rate", sample_rate))
        scaled = np.nan_to_num(audio.astype(np.float64) * _FULL_SCALE, copy=False)
        # A half goes away from zero, as in C's round.
        rounded = (scaled + np.copysign(0.5, scaled)).clip(-_FULL_SCALE, _FULL_SCALE - 1)
        return np.array(header + rounded.astype("<i2").tobytes(), object)

    return kernel
