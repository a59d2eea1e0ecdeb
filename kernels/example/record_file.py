"""The records of one TFRecord file, which may be compressed or a pipe."""

from __future__ import annotations

import os
import re
import sys
import zlib
from collections.abc import Callable
from typing import Any

from ...graphs.formats.common.detect import LFS_POINTER
from ...graphs.support.checksum import masked_crc32c
from ...graphs.support.errors import DataLossError, FailedPreconditionError
from ...graphs.support.files import file_error
from ..common.sources import STDIN, file_size, label
from ._records import Splitter, Stop

CHUNK_BYTES = 2**18
# Protobuf's own limit. Without one, a small compressed file could take all memory.
MAX_RECORD_BYTES = 2**31
_HEADER_BYTES, _FRAMING_BYTES = 12, 16
_SAMPLE_BYTES = 512

_OTHER_FORMATS = {
    LFS_POINTER: "a Git LFS pointer; fetch the data with `git lfs pull`",
    rb"PAR1": "a Parquet file",
    rb"ARROW1": "an Arrow file",
    rb"PK\x03\x04": "a zip archive; unpack it first",
    rb"\x28\xb5\x2f\xfd|BZh[1-9]1AY|\xfd7zXZ": "compressed, but not by gzip or zlib",
    rb"\x93NUMPY": "a NumPy file",
}


def _is_text(data: bytes) -> bool:
    """A few bytes may as well be a cut header, unless they end a line."""
    enough = len(data) >= _HEADER_BYTES or data[1:].endswith(b"\n")
    return enough and not re.search(rb"[\x00-\x08\x0e-\x1f]", data[:_SAMPLE_BYTES])


class _StoredBytes:
    """A file's bytes as they are stored. `offset` counts those read."""

    def __init__(self, path: str) -> None:
        self.offset = 0
        self.regular = file_size(path) is not None
        self._label = label(path)
        self._process = os.getpid()
        self._owned = None if path == STDIN else open(path, "rb", buffering=0)  # noqa: SIM115
        self._stream: Any = self._owned or sys.stdin.buffer

    def read(self) -> bytes:
        """The next chunk, which is empty only at the end."""
        if self.regular:
            # A forked process shares the descriptor's position, so that is not used.
            chunk = os.pread(self._stream.fileno(), CHUNK_BYTES, self.offset)
        elif self._process == os.getpid():
            chunk = getattr(self._stream, "read1", self._stream.read)(CHUNK_BYTES)
        else:
            raise FailedPreconditionError(
                f"{self._label} is a pipe that was opened before a fork; only the parent reads it"
            )
        self.offset += len(chunk)
        return chunk

    def size(self) -> int:
        return os.fstat(self._stream.fileno()).st_size

    def close(self) -> None:
        if owned := getattr(self, "_owned", None):
            owned.close()

    # A reader that is dropped half way is not a mistake, so there is no ResourceWarning.
    __del__ = close


class _Inflater:
    """Decompresses gzip or zlib streams, one after another, in chunks of bounded size."""

    def __init__(self, head: bytes, read: Callable[[], bytes]) -> None:
        self._pending, self._read = head, read
        self._stream = self._new_stream()
        self._error: zlib.error | None = None

    @staticmethod
    def _new_stream() -> Any:
        # Adding 32 accepts either header.
        return zlib.decompressobj(32 + zlib.MAX_WBITS)

    def read(self) -> bytes:
        """The next chunk. All that precedes a fault is given before `zlib.error` is raised."""
        while self._error is None:
            data = self._pending or self._read()
            if self._stream.eof:
                if not data:
                    return b""
                self._stream = self._new_stream()
            before = self._stream.copy()
            try:
                chunk: bytes = self._stream.decompress(data, CHUNK_BYTES)
            except zlib.error as error:
                self._error, chunk = error, self._salvage(before, data)
            stream = self._stream
            self._pending = stream.unused_data if stream.eof else stream.unconsumed_tail
            if chunk:
                return chunk
            if not (data or stream.eof or self._error):
                self._error = zlib.error("it ends early")
        raise self._error

    @staticmethod
    def _salvage(stream: Any, data: bytes) -> bytes:
        """A call that fails gives no output, so repeat it a byte at a time."""
        output = bytearray()
        try:
            for index in range(len(data)):
                output += stream.decompress(data[index : index + 1])
        except zlib.error:
            pass
        return bytes(output)


class RecordFile:
    """A cursor over one file's records. Errors count records from 0, as a batch's indices do."""

    def __init__(self, path: str) -> None:
        import google_crc32c

        self._label = label(path)
        self._splitter = Splitter(google_crc32c.value)
        # `_data[_position:]` is unread, and `_dropped` bytes came before `_data`.
        self._data = b""
        self._position = self._dropped = self._count = 0
        self._compressed = False
        try:
            self.stored = _StoredBytes(path)
        except OSError as error:
            raise file_error(f"cannot read {self._label}", error) from None
        self._read = self.stored.read
        self._buffer(_HEADER_BYTES)
        if self._starts_compressed():
            self._read = _Inflater(self._data, self.stored.read).read
            self._data, self._compressed = b"", True

    def read_into(self, records: list[bytes], limit: int) -> bool:
        """Append records until there are `limit`. Gives False if the file ends before that."""
        while True:
            before = len(records)
            stop, self._position, needed = self._splitter.split(
                self._data, self._position, records, limit
            )
            self._count += len(records) - before
            if stop == Stop.FULL:
                return True
            if stop == Stop.BAD_DATA:
                raise self._damaged("the data does not match its checksum")
            if stop == Stop.BAD_LENGTH:
                raise self._other_format() or self._damaged(
                    "the length does not match its checksum"
                )
            self._check_length(needed)
            if not self._buffer(needed):
                if not self._data:
                    return False
                other = self._other_format() if needed == _HEADER_BYTES else None
                raise other or self._cut_short(len(self._data), needed)

    def _starts_compressed(self) -> bool:
        head = self._data
        # A record's length may look like either magic number, so its checksum is asked first.
        if len(head) < 2 or head[8:_HEADER_BYTES] == masked_crc32c(head[:8]).to_bytes(4, "little"):
            return False
        if head[0] & 0x8F != 8 or int.from_bytes(head[:2], "big") % 31:
            return head.startswith(b"\x1f\x8b")
        if not head[:2].isascii():
            return True
        # Some of zlib's headers, such as "80", also start texts.
        self._buffer(_SAMPLE_BYTES)
        return not _is_text(self._data)

    def _check_length(self, needed: int) -> None:
        if needed > _HEADER_BYTES and self.stored.regular and not self._compressed:
            left = self.stored.size() - self._dropped - self._position
            if needed > left:
                raise self._cut_short(max(left, 0), needed)
        if (length := needed - _FRAMING_BYTES) > MAX_RECORD_BYTES:
            raise self._damaged(f"it claims {length:,} bytes; the limit is {MAX_RECORD_BYTES:,}")

    def _buffer(self, needed: int) -> bool:
        """Drop what was read, and read until there are `needed` bytes, if the file has them."""
        chunks = [self._data[self._position :]]
        self._dropped += self._position
        self._position, size = 0, len(chunks[0])
        try:
            while size < needed and (chunk := self._read()):
                chunks.append(chunk)
                size += len(chunk)
        except zlib.error as error:
            raise self._damaged(f"the compressed data is cut short or corrupt: {error}") from None
        except OSError as error:
            raise file_error(f"cannot read {self._label}", error) from None
        self._data = b"".join(chunks)
        return size >= needed

    def _other_format(self) -> DataLossError | None:
        known = (what for magic, what in _OTHER_FORMATS.items() if re.match(magic, self._data))
        what = next(known, "text, such as CSV or JSON" * _is_text(self._data))
        if self._count or not what:
            return None
        return DataLossError(f"{self._label} is not a TFRecord file: it is {what}")

    def _cut_short(self, found: int, needed: int) -> DataLossError:
        part = "header's " * (needed == _HEADER_BYTES)
        return self._damaged(f"the file is cut short after {found:,} of its {part}{needed:,} bytes")

    def _damaged(self, why: str) -> DataLossError:
        offset = (
            f"offset {self._dropped + self._position}" + " once decompressed" * self._compressed
        )
        return DataLossError(f"{self._label}, record {self._count} at {offset}: {why}")
