"""What a file's first bytes say: how it is compressed, or that it is no CSV file at all."""

from __future__ import annotations

import gzip
import re
import zlib
from collections.abc import Callable
from types import SimpleNamespace
from typing import Any, TypeAlias

from ...graphs.support.checksum import masked_crc32c
from ...graphs.support.errors import UnimplementedError

Read: TypeAlias = Callable[[int], bytes]

MAGIC_BYTES = 10
_INPUT_BYTES = 2**16
# Each pattern is long enough that no header of text matches it, as `BZh` or `PAR1` alone could.
_BZIP2 = re.compile(rb"BZh[1-9](?:1AY&SY|\x17rE8P\x90)")
_FOREIGN = {
    rb"PAR[1E][\x00-\x08\x0e-\x1f]": "a Parquet file; read it with pyarrow, pandas or Polars",
    rb"ARROW1\0\0": "an Arrow or Feather file; read it with pyarrow, pandas or Polars",
    rb"\x93NUMPY": "a NumPy array; read it with np.load",
    rb"\x28\xb5\x2f\xfd": "Zstandard data; decompress it, or use gzip, bzip2 or xz",
}


class CorruptData(Exception):
    """Its args: the name of the compression, and what is wrong."""


def foreign_format(start: bytes) -> str | None:
    """What a file is and what to do with it, if it has a well-known binary format."""
    # A TFRecord starts with a length of 8 bytes, and its checksum.
    if start[6:8] == b"\0\0" and masked_crc32c(start[:8]).to_bytes(4, "little") == start[8:12]:
        return "a TFRecord file; read it with hr.TFRecordDataset"
    return next((what for magic, what in _FOREIGN.items() if re.match(magic, start)), None)


def decompressing(read: Read, start: bytes) -> Read:
    """A function that reads the content of a file, given its first `MAGIC_BYTES` bytes."""
    try:
        if _BZIP2.match(start):
            import bz2

            return _Streams(read, "bzip2", bz2.BZ2Decompressor, OSError).read
        if start.startswith(b"\xfd7zXZ\0"):
            import lzma

            return _Streams(read, "xz", lzma.LZMADecompressor, lzma.LZMAError).read
    except ImportError as error:
        message = f"this Python was built without {error.name}; decompress the file first"
        raise UnimplementedError(message) from None
    return _gunzipping(read) if start.startswith(b"\x1f\x8b") else read


def _gunzipping(read: Read) -> Read:
    # GzipFile asks for seek() only to rewind, which never happens here.
    file = gzip.GzipFile(fileobj=SimpleNamespace(read=read), mode="rb")

    def read_content(size: int) -> bytes:
        try:
            return file.read(size)
        except (EOFError, zlib.error, gzip.BadGzipFile) as error:
            raise CorruptData("gzip", error) from None

    return read_content


class _Streams:
    """Decompresses streams that follow each other, as parallel compressors write them.

    `bz2.open` and `lzma.open` would take a damaged later stream for the end of the file.
    """

    def __init__(
        self, read: Read, name: str, make: Callable[[], Any], fault: type[Exception]
    ) -> None:
        self._read, self._name, self._make, self._fault = read, name, make, fault
        self._stream = make()

    def read(self, size: int) -> bytes:
        parts = []
        while size and (data := self._next_input()) is not None:
            try:
                parts.append(self._stream.decompress(data, size))
            except self._fault as error:
                raise CorruptData(self._name, error) from None
            size -= len(parts[-1])
        return b"".join(parts)

    def _next_input(self) -> bytes | None:
        """What to give the decompressor next, or None at the end of the file."""
        if self._stream.eof:
            # Zeros may pad a stream.
            data: bytes = self._stream.unused_data.lstrip(b"\0")
            while not data:
                if not (data := self._read(_INPUT_BYTES)):
                    return None
                data = data.lstrip(b"\0")
            self._stream = self._make()
            return data
        if not self._stream.needs_input:
            return b""
        if not (data := self._read(_INPUT_BYTES)):
            raise CorruptData(self._name, "the file ends before the stream does")
        return data
