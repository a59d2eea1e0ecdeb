"""A window that moves over the bytes of one file, and knows which line it is on."""

from __future__ import annotations

import codecs
import os
import re
import sys
from typing import IO

import numpy as np

from ...graphs.support.errors import (
    DataLossError,
    FailedPreconditionError,
    InvalidArgumentError,
    OpError,
)
from ...graphs.support.files import file_error
from ..common.sources import STDIN, file_size, label
from ._csv import count_lines
from .containers import MAGIC_BYTES, CorruptData, decompressing, foreign_format

CHUNK_BYTES = 2**18
# A large batch is read in chunks of up to this size, so that there is work for several threads.
MAX_CHUNK_BYTES = 2**21

_LINE_END = re.compile(rb"\r\n?|\n")

# A pipe cannot be read twice, so the bytes that a preview read are kept here, by path, for the
# next reader. Like the pipe itself, an entry belongs to the process, whose id it has. It holds one
# preview at most.
_PREVIEWED: dict[str, tuple[IO[bytes], bytes, int]] = {}


def _os_error(path: str, error: OSError | ValueError) -> OpError:
    return file_error(f"cannot read {label(path)}", error)


def shared_pipe_error(path: str) -> OpError:
    return FailedPreconditionError(
        f"the parent process has begun to read {label(path)}, and a forked child would take rows "
        "from it; read a pipe in one process only, or save it to a file first"
    )


class _RawFile:
    """Reads a file's bytes before any decompression or decoding. `offset` counts those read."""

    def __init__(self, path: str, preview: bool) -> None:
        self.size = file_size(path)
        self.offset = 0
        self._path = path
        self._taken: list[bytes] | None = [] if preview and self.size is None else None
        if path in _PREVIEWED and _PREVIEWED[path][2] != os.getpid():
            raise shared_pipe_error(path)
        stream, self._ahead, _ = _PREVIEWED.pop(path, (None, b"", 0))
        if path == STDIN and stream is not sys.stdin.buffer:
            stream, self._ahead = sys.stdin.buffer, b""
        self._stream = stream or open(path, "rb")  # noqa: SIM115
        self._fetched = 0

    def _fetch(self, size: int) -> bytes:
        if self.size is None:
            return self._stream.read(size)
        # Forked processes share a descriptor's position, so each keeps one of its own.
        data = os.pread(self._stream.fileno(), size, self._fetched)
        self._fetched += len(data)
        return data

    def peek(self, size: int) -> bytes:
        self._ahead = self._ahead or self._fetch(size)
        return self._ahead[:size]

    def read(self, size: int, /) -> bytes:
        data, self._ahead = self._ahead[:size], self._ahead[size:]
        data += self._fetch(size - len(data))
        self.offset += len(data)
        if self._taken is not None:
            self._taken.append(data)
        return data

    def close(self) -> None:
        if self._taken is not None:
            _PREVIEWED[self._path] = (
                self._stream,
                b"".join([*self._taken, self._ahead]),
                os.getpid(),
            )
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
        self._started = False
        self._after_cr = False
        self._encoding = encoding
        self._decoder = codecs.getincrementaldecoder(encoding)() if encoding else None
        try:
            self.raw = _RawFile(path, preview)
            self._read = decompressing(self.raw.read, self.raw.peek(MAGIC_BYTES))
        except (OSError, ValueError) as error:
            raise error if isinstance(error, OpError) else _os_error(path, error) from None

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
        except CorruptData as error:
            name, reason = error.args
            raise DataLossError(
                f"{label(self.path)}: the {name} data is cut short or corrupt at or after line "
                f"{self.line_at(len(self.data))}: {reason}"
            ) from None
        except OSError as error:
            raise _os_error(self.path, error) from None
        if not self._started and (what := foreign_format(chunk)):
            raise InvalidArgumentError(f"{label(self.path)} is not CSV text but {what}")
        self._started, self.last = True, not chunk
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
