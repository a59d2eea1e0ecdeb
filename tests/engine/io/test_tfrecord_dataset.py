import gzip
import io
import os
import signal
import sys
import threading
import tracemalloc
import zlib
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from random import Random

import pytest

import headrace as hr
from headrace.kernels.example import record_file
from tests.records import MUTATIONS, framed, header, mutated
from tests.shared import ROOT

RECORDS = [b"record %d" % number for number in range(10)]
SIZE = len(framed(RECORDS[:1]))
any_compression = pytest.mark.parametrize("compress", [bytes, gzip.compress, zlib.compress])
forks = pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")


@pytest.fixture
def write(tmp_path):
    def write(data, name="data"):
        (tmp_path / name).write_bytes(data)
        return tmp_path / name

    return write


def read(paths, batch_size=4):
    """The records that come, and the DataLossError after them, if any."""
    records = []
    try:
        for batch in hr.TFRecordDataset(paths, batch_size=batch_size):
            records += batch.tolist()
    except hr.errors.DataLossError as error:
        return records, str(error)
    return records, None


@any_compression
@pytest.mark.parametrize("chunk", [1, 7, 2**18])
def test_records_of_any_size_across_chunks(write, monkeypatch, compress, chunk):
    monkeypatch.setattr(record_file, "CHUNK_BYTES", chunk)
    records = [b"", b"\0", Random(0).randbytes(700), bytes(1025), *RECORDS, b""]
    path = write(compress(framed(records[:3])) + compress(framed(records[3:])))
    assert read(path) == (records, None)


def test_batches_run_on_across_files(write, tmp_path):
    for number, data in enumerate([framed(RECORDS[:3]), b"", gzip.compress(b"")]):
        write(data, f"part-{number}")
    write(gzip.compress(framed(RECORDS[3:])), "part-3")
    dataset = hr.TFRecordDataset(tmp_path / "part-*", batch_size=4)
    assert dataset.paths == tuple(str(tmp_path / f"part-{number}") for number in range(4))
    for _ in range(2):
        assert [batch.tolist() for batch in dataset] == [RECORDS[:4], RECORDS[4:8], RECORDS[8:]]
    with closing(dataset.open_reader()) as reader:
        while reader.read() is not None:
            assert 0 < reader.bytes_read <= reader.total_bytes()
        assert reader.bytes_read == reader.total_bytes()


@pytest.mark.parametrize("length", [0x8B1F, 0x088B1F, 0x9C78])
def test_a_length_that_looks_like_a_magic_number(write, length):
    assert read(write(framed([bytes(length)]))) == ([bytes(length)], None)


@any_compression
def test_standard_input(monkeypatch, compress):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(compress(framed(RECORDS)))))
    assert read("-") == (RECORDS, None)
    assert not sys.stdin.closed


def test_a_saved_graph_reads_in_each_session(write, tmp_path):
    graph = hr.Graph()
    with graph.as_default():
        hr.TFRecordDataset(write(framed(RECORDS)), batch_size=6).next(name="records")
    hr.save(graph, tmp_path / "graph.pb")
    for each in (graph, hr.load(tmp_path / "graph.pb")):
        with hr.Session(each) as session:
            assert [b.tolist() for b in session.stream("records")] == [RECORDS[:6], RECORDS[6:]]
            with pytest.raises(hr.errors.OutOfRangeError, match="no more records"):
                session.run("records")


def test_files_that_tensorflow_wrote():
    paths = sorted(ROOT.glob("tests/conformance/models/*/examples.tfrecord"))
    assert paths
    for path in paths:
        records, error = read(path)
        assert error is None
        data = path.read_bytes()
        assert framed(records) == (gzip.decompress(data) if data[:2] == b"\x1f\x8b" else data)


@any_compression
@pytest.mark.parametrize(
    ("at", "cut", "message"),
    [
        (2, False, "the length does not match"),
        (13, False, "the data does not match"),
        (SIZE - 1, False, "the data does not match"),
        (5, True, "the file is cut short after 5 of its header's 12 bytes"),
        (SIZE - 1, True, f"the file is cut short after {SIZE - 1} of its {SIZE} bytes"),
    ],
)
def test_damage_is_reported_after_the_whole_batches(write, compress, at, cut, message):
    data, at = framed(RECORDS), 9 * SIZE + at
    path = write(compress(data[:at] + (b"" if cut else bytes([data[at] ^ 1]) + data[at + 1 :])))
    records, error = read(path)
    assert records == RECORDS[:8]
    assert error.startswith(f"{path}, record 9 at offset {9 * SIZE}")
    assert message in error


@pytest.mark.parametrize("ending", [b"", b"12345678"])
def test_damaged_compression_loses_nothing_before_it(write, ending):
    records, error = read(write(gzip.compress(framed(RECORDS))[:-8] + ending), 5)
    assert records == RECORDS
    assert "record 10" in error
    assert "compressed data is cut short or corrupt" in error


def test_a_failure_repeats(write):
    reader = hr.TFRecordDataset([write(b"x"), write(framed(RECORDS), "b")]).open_reader()
    for _ in range(2):
        with pytest.raises(hr.errors.DataLossError, match="record 0"):
            reader.read()


@any_compression
def test_memory_is_set_by_the_batch_and_not_by_claimed_lengths(write, compress):
    paths = [write(compress(header(n) + b"abc"), str(n)) for n in (2**30, 2**40, 2**64 - 1)]
    long = write(compress(framed([bytes(10_000)]) * 2000))
    tracemalloc.start()
    try:
        assert all("record 0 at offset 0" in read(path)[1] for path in paths)
        assert sum(map(len, hr.TFRecordDataset(long, batch_size=10))) == 2000
        assert tracemalloc.get_traced_memory()[1] < 4 * 2**20
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize(
    ("data", "name"),
    [
        (b"a,b\n1,2\n", "CSV"),
        ("80,é\n".encode() * 300, "CSV"),
        (gzip.compress(b"name,price\n" * 9), "CSV"),
        (b"PAR1" + bytes(40), "Parquet"),
        (b"version https://git-lfs.github.com/spec/v1\noid sha256:0\n", "git lfs pull"),
    ],
)
def test_other_formats_are_named(write, data, name):
    _, error = read(write(data))
    assert "is not a TFRecord file" in error
    assert name in error


def test_bad_arguments(write, tmp_path):
    with pytest.raises(hr.errors.NotFoundError, match="no file matches"):
        hr.TFRecordDataset(tmp_path / "*.tfrecord")
    with pytest.raises(hr.errors.InvalidArgumentError, match="batch_size"):
        hr.TFRecordDataset(write(b""), batch_size=0)
    with pytest.raises(hr.errors.InvalidArgumentError, match="directory"):
        read(tmp_path)


@any_compression
def test_mutated_files_give_only_records_that_were_written(write, compress):
    random, valid, given, refused = Random(3), compress(framed(RECORDS)), 0, 0
    assert read(write(valid)) == (RECORDS, None)
    for _ in range(MUTATIONS):
        data = mutated(valid, random)
        records, error = read(write(data), 1)
        assert set(records) <= set(RECORDS)
        if compress is bytes:
            assert data.startswith(framed(records))
            assert (error is None) == (data == framed(records))
        elif error is None and data:
            assert records == RECORDS
        given, refused = given + bool(records), refused + bool(error)
    assert min(given, refused) > MUTATIONS // 4


def test_threads_get_whole_batches(write):
    records = [b"%d" % number for number in range(3000)]
    reader = hr.TFRecordDataset(write(framed(records)), batch_size=30).open_reader()
    with closing(reader), ThreadPoolExecutor(4) as pool:
        batches = list(pool.map(lambda _: reader.read().tolist(), range(100)))
    assert sorted(batches) == sorted(records[at : at + 30] for at in range(0, 3000, 30))


def holds_in_a_child(check):
    if not (child := os.fork()):
        passed = False
        with suppress(BaseException):
            signal.signal(signal.SIGALRM, signal.SIG_DFL)
            signal.alarm(30)
            passed = check()
        os._exit(not passed)
    return os.waitpid(child, 0)[1] == 0


@forks
@any_compression
def test_a_child_does_not_move_its_parent(write, monkeypatch, compress):
    monkeypatch.setattr(record_file, "CHUNK_BYTES", 16)
    batches = iter(hr.TFRecordDataset(write(compress(framed(RECORDS))), batch_size=1))
    next(batches)
    assert holds_in_a_child(lambda: [batch[0] for batch in batches] == RECORDS[1:])
    assert [batch[0] for batch in batches] == RECORDS[1:]


@forks
def test_a_child_neither_waits_for_a_held_lock_nor_takes_from_a_pipe(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    reader = hr.TFRecordDataset(tmp_path / "pipe", batch_size=5).open_reader()

    def refuses(message):
        with pytest.raises(hr.errors.FailedPreconditionError, match=message):
            reader.read()
        return True

    thread = threading.Thread(target=reader.read)
    thread.start()
    # This opens only once the thread has opened the other end, and so holds the lock.
    with closing(reader), open(tmp_path / "pipe", "wb", buffering=0) as pipe:
        while_held = holds_in_a_child(lambda: refuses("another thread was reading"))
        pipe.write(framed(RECORDS[:5]))
        thread.join()
        pipe.write(framed(RECORDS[5:]))
        assert while_held
        assert holds_in_a_child(lambda: refuses("only the parent"))
        assert reader.read().tolist() == RECORDS[5:]
