"""The command as a process: standard streams that are closed or full, and signals to stop."""

from __future__ import annotations

import os
import signal
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from typing import TextIO


class Terminated(KeyboardInterrupt):
    """A signal, whose number is the argument. It unwinds the command as Ctrl-C does."""


@contextmanager
def _waking_on_signals() -> Iterator[None]:
    """Interrupt the main thread soon after each signal, so that the signal's handler runs.

    A signal that goes to another thread, or comes just before a read, does not end that read.
    """
    (reader, writer), main = os.pipe(), threading.get_ident()
    os.set_blocking(writer, False)

    def wake() -> None:
        while number := os.read(reader, 1)[0]:
            if number != signal.SIGURG:
                time.sleep(0.1)
                signal.pthread_kill(main, signal.SIGURG)

    thread = threading.Thread(target=wake, daemon=True)
    thread.start()
    handler = signal.signal(signal.SIGURG, lambda number, frame: None)
    descriptor = signal.set_wakeup_fd(writer)
    try:
        yield
    finally:
        signal.set_wakeup_fd(descriptor)
        os.write(writer, b"\0")
        thread.join()
        signal.signal(signal.SIGURG, handler)
        os.close(reader)
        os.close(writer)


@contextmanager
def signals_as_exceptions() -> Iterator[None]:
    """Let SIGTERM and SIGHUP unwind the stack, which removes temporary files."""

    def stop(number: int, frame: object) -> None:
        # If the clean-up hangs, a second signal ends the process.
        signal.signal(number, signal.SIG_DFL)
        raise Terminated(number)

    is_main = threading.current_thread() is threading.main_thread()
    wanted = (signal.SIGTERM, signal.SIGHUP) if is_main else ()
    # One that is ignored, as under nohup, stays so.
    numbers = [number for number in wanted if signal.getsignal(number) is signal.SIG_DFL]
    for number in numbers:
        signal.signal(number, stop)
    try:
        with _waking_on_signals() if is_main else nullcontext():
            yield
    finally:
        for number in numbers:
            signal.signal(number, signal.SIG_DFL)


def replace_closed_streams() -> None:
    """Python gives None for a closed stream. Make its use an OSError, and its neglect harmless.

    The null device, opened in the wrong direction, refuses each read or write. It also takes the
    free descriptor, which would otherwise go to the next file that is opened.
    """
    if sys.stdin is None:
        sys.stdin = os.fdopen(os.open(os.devnull, os.O_WRONLY), "r")
    if sys.stdout is None:
        sys.stdout = os.fdopen(os.open(os.devnull, os.O_RDONLY), "w")
    if sys.stderr is None:
        sys.stderr = os.fdopen(os.open(os.devnull, os.O_WRONLY), "w", errors="replace")


def flush_or_discard(stream: TextIO) -> OSError | None:
    """Flush a stream. If that fails, drop what is left, or Python would fail on it at exit."""
    try:
        stream.flush()
    except OSError as error:
        with open(os.devnull, "wb") as null:
            os.dup2(null.fileno(), stream.fileno())
        return error
    return None
