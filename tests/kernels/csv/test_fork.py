"""A reader in a forked process."""

import bz2
import gzip
import os
import pickle
import signal
from contextlib import closing

import pytest

import headrace as hr
from headrace.kernels.csv import byte_window
from tests.csv_files import write  # noqa: F401

# ruff: noqa: F811
pytestmark = pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
ROWS = 100_000


def rest(reader):
    return [n for (batch,) in iter(reader.read, None) for n in batch.tolist()]


def in_child(work):
    """What `work` returns in a forked process, or the error that it raises there."""
    source, sink = os.pipe()
    if not (child := os.fork()):
        try:
            signal.signal(signal.SIGALRM, signal.SIG_DFL)
            signal.alarm(60)
            try:
                result = work()
            except hr.errors.OpError as error:
                result = error
            with open(sink, "wb") as file:
                pickle.dump(result, file)
        finally:
            os._exit(0)
    os.close(sink)
    with open(source, "rb") as file:
        result = pickle.load(file)
    os.waitpid(child, 0)
    return result


@pytest.mark.parametrize("pack", [bytes, gzip.compress, lambda data: bz2.compress(data, 1)])
def test_both_processes_read_on_from_the_same_row(write, pack):
    numbers = [n * 2654435761 % 2**32 for n in range(ROWS)]
    path = write(pack(b"n\n" + b"".join(b"%d\n" % n for n in numbers)))
    with closing(hr.CsvDataset(path, {"n": hr.int64}, batch_size=1000).open_reader()) as reader:
        reader.read()
        assert in_child(lambda: rest(reader)) == numbers[1000:]
        assert rest(reader) == numbers[1000:]


def test_a_pipe_stays_with_the_parent(monkeypatch):
    monkeypatch.setattr(byte_window, "_PREVIEWED", {})
    source, sink = os.pipe()
    os.write(sink, b"n\n1\n2\n3\n")
    os.close(sink)
    dataset = hr.CsvDataset(f"/dev/fd/{source}", batch_size=1)
    assert "parent process" in in_child(lambda: list(dataset)).message
    with closing(dataset.open_reader()) as reader:
        reader.read()
        assert "parent process" in in_child(reader.read).message
        assert rest(reader) == [2, 3]
    os.close(source)


def test_a_held_lock_is_not_inherited(write):
    with closing(hr.CsvDataset(write("n\n1\n")).open_reader()) as reader:
        with reader._lock:
            assert "forked while" in in_child(reader.read).message
        assert rest(reader) == [1]
