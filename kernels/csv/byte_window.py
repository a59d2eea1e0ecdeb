"""A window that moves over the bytes of one file, and knows which line it is on."""

from __future__ import annotations

import codecs
import gzip
import os
import re
import stat
import sys
import zlib
from typing import IO

import numpy as np

from ...graphs.support.errors import DataLossError, InvalidArgumentError, OpError
from ...graphs.support.files import file_error
from ._csv import count_lines

STDIN = "-"
CHUNK_BYTES = 2**18
# A large batch is read in chunks of up to this size, so that there is work for several threads.
MAX_CHUNK_BYTES = 2**21

_LINE_END = re.compile(rb"\r\n?|\n")

# A pipe cannot be read twice, so the bytes that a preview read are kept here, by path, for the
# next reader. Like the pipe itself, an entry belongs to the process. It holds one preview at most.
_PREVIEWED: dict[str, tuple[IO[bytes], bytes]] = {}


def label(path: str) -> str:
    return "standard input" if path == STDIN else path


def file_size(path: str) -> int | None:
    """The size of a regular file, or None for a pipe or the like."""
    if path == STDIN:
        return None
    try:
        status = os.stat(path)
    except (OSError, ValueError) as error:
        raise _os_error(path, error) from None
    return status.st_size if stat.S_ISREG(status.st_mode) else None


def _os_error(path: str, error: OSError | ValueError) -> OpError:
    return file_error(f"cannot read {label(path)}", error)


class _RawFile:
    """Reads a file's bytes before any decompression or decoding. `offset` counts those read."""

    def __init__(self, path: str, preview: bool) -> None:
        self.size = file_size(path)
        self.offset = 0
        self._path = path
        self._taken: list[bytes] | None = [] if preview and self.size is None else None
        stream, self._ahead = _PREVIEWED.pop(path, (None, b""))
        if path == STDIN and stream is not sys.stdin.buffer:
            stream, self._ahead = sys.stdin.buffer, b""
        self._stream = stream or open(path, "rb")  # noqa: SIM115

    def starts_with(self, magic: bytes) -> bool:
        self._ahead = self._ahead or self._stream.read(len(magic))
        return self._ahead.startswith(magic)

    def read(self, size: int, /) -> bytes:
        data, self._ahead = self._ahead[:size], self._ahead[size:]
        data += self._stream.read(size - len(data))
        self.offset += len(data)
        if self._taken is not None:
            self._taken.append(data)
        return data

    def close(self) -> None:
        if self._taken is not None:
            _PREVIEWED[self._path] = self._stream, b"".join([*self._taken, self._ahead])
            self._taken = None
        elif self._path != STDIN:
            self._stream.close()

    # A reader that is dropped half way is not a mistake, so there is no ResourceWarning.
    def __del__(self) -> None:
        if hasattr(self, "_stream") and self.size is not None:
            self._stream.close()


class CsvInput:
    """A buffered file. `data[position:]` is unread, and `last` says that the file ends there.

    A `preview` leaves a pipe as it found it, for the next CsvInput with the same path.
    """

    def __init__(self, path: str, encoding: str | None, *, preview: bool = False) -> None:
        self.path = path
        self.data = b""
        self.position = 0
        self.last = False
        self.min_chunk = 0
        self._line = 1
        self._after_cr = False
        self._encoding = encoding
        self._decoder = codecs.getincrementaldecoder(encoding)() if encoding else None
        try:
            self.raw = _RawFile(path, preview)
            zipped = self.raw.starts_with(b"\x1f\x8b")
        except (OSError, ValueError) as error:
            raise error if isinstance(error, OpError) else _os_error(path, error) from None
        # GzipFile asks for seek() only to rewind, which never happens here.
        self._read = gzip.open(self.raw).read if zipped else self.raw.read  # type: ignore[call-overload]  # noqa: SIM115

    def close(self) -> None:
        self.raw.close()

    def line_at(self, offset: int) -> int:
        return self._line + count_lines(self.data, offset, self._after_cr)

    def place(self, offset: int, column: str | None = None) -> str:
        """Where an offset into `data` is, for a message."""
        line = f"{label(self.path)}, line {self.line_at(offset)}"
        return f"{line}, {column}" if column else line

    def extend(self) -> None:
        """Read more, and keep all offsets valid. Doubling keeps a long record's cost linear."""
        try:
            chunk = self._read(max(CHUNK_BYTES, self.min_chunk, len(self.data) - self.position))
        except (EOFError, zlib.error, gzip.BadGzipFile) as error:
            raise DataLossError(
                f"{label(self.path)}: the gzip data is cut short or corrupt at or after line "
                f"{self.line_at(len(self.data))}: {error}"
            ) from None
        except OSError as error:
            raise _os_error(self.path, error) from None
        self.last = not chunk
        # Freeing a larger block raises glibc's mmap and trim thresholds, so it keeps the chunks'
        # pages. Otherwise it returns them each time, and page faults take a quarter of the time.
        np.empty(3 * min(len(chunk), MAX_CHUNK_BYTES), np.uint8)
        self.data += self._transcode(self._decoder, chunk) if self._decoder else chunk

    def require(self, size: int) -> None:
        """Read until `size` bytes are unread or the file ends."""
        while len(self.data) - self.position < size and not self.last:
            self.extend()

    def advance(self) -> None:
        """Drop what has been read, and read more."""
        if self.position:
            self._line = self.line_at(self.position)
            self._after_cr = self.data.endswith(b"\r", 0, self.position)
            self.data, self.position = self.data[self.position :], 0
        self.extend()

    def skip_lines(self, count: int) -> None:
        """Skip physical lines, whatever quotes they hold."""
        while count:
            end = _LINE_END.search(self.data, self.position)
            if end and (end.end() < len(self.data) or self.last):
                self.position = end.end()
                count -= 1
                continue
            self.position = end.start() if end else len(self.data)
            if self.last:
                return
            self.advance()

    def _transcode(self, decoder: codecs.IncrementalDecoder, chunk: bytes) -> bytes:
        mode = decoder.getstate()[1]
        try:
            return decoder.decode(chunk, self.last).encode()
        except UnicodeError as error:
            reason = getattr(error, "reason", error)
            if isinstance(error, UnicodeDecodeError):
                # The text before the fault tells its line.
                decoder.setstate((b"", mode))
                decoder.errors = "replace"
                self.data += decoder.decode(error.object[: error.start]).encode(errors="replace")
            raise InvalidArgumentError(
                f"{self.place(len(self.data))}: the text is not {self._encoding} ({reason}); "
                "set encoding= to the encoding that the file was saved in"
            ) from None
