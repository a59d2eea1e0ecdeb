import os
import random
import tracemalloc

import numpy as np
import pytest

import headrace as hr
from headrace.errors import DataLossError, InvalidArgumentError, NotFoundError, OpError
from headrace.graphs.formats.checkpoint.index import slice_key
from headrace.graphs.formats.checkpoint.reader import Checkpoint
from headrace.graphs.types.conversion import dtype_of, frozen
from tests.checkpoints import Writer, description, field, varint
from tests.support import assert_same, strings

MUTATIONS = int(os.environ.get("HEADRACE_MUTATIONS", "200"))
GRID = np.arange(24, dtype=np.float32).reshape(6, 4)
TILES = [((0, 2), (0, -1)), ((2, 4), (0, 1)), ((2, 4), (1, 3))]
WORDS = strings("", "a\0", "b" * 128, "c" * 200, shape=(2, 2))
TENSORS = {
    b"flag": np.array(True),
    b"layer/bias": np.arange(3, dtype=np.float16),
    b"layer/kernel": GRID.astype(np.int64),
    b"none": np.empty((0, 3)),
    b"no words": strings(),
    b"word": strings("one", shape=()),
    b"words": WORDS,
}
EVERYTHING = {**TENSORS, b"grid": GRID, b"split words": WORDS}
LFS = b"version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 9\n"


@pytest.fixture
def writer(tmp_path):
    made = Writer(tmp_path / "variables", shards=2)
    for key, array in TENSORS.items():
        made.add(key, array)
    made.add_slices(b"split words", WORDS, [((0, 1), (0, -1)), ((1, 1), (0, -1))])
    return made.add_slices(b"grid", GRID, TILES)


def read_all(prefix):
    checkpoint = Checkpoint(prefix)
    return [checkpoint.read(key, dtype_of(array)) for key, array in EVERYTHING.items()]


@pytest.mark.parametrize("snappy", [False, True])
def test_tensors_come_back_read_only(writer, snappy):
    got = read_all(writer.write(snappy=snappy))
    assert_same(got, list(EVERYTHING.values()))
    assert not any(array.flags.writeable for array in got)


def test_slice_keys_are_tensorflows():
    key = slice_key(b"w", ((78, 8999), (0, -1)))
    assert key == b"\0w\0\1\1\2" + bytes.fromhex("c04e e02327 80 7f")


def test_any_part_of_a_variable_can_be_read(writer):
    checkpoint = Checkpoint(writer.write())
    parts = {b"1,3:-": GRID[1:4], b"-:1,2": GRID[:, 1:3], b"5,0:0,4": GRID[5:5], b"-:-": GRID}
    for text, want in parts.items():
        assert_same(checkpoint.read(b"grid", hr.float32, b"6 4 " + text), want)
        assert_same(checkpoint.read(b"layer/kernel", hr.int64, b"6 4 " + text), want.astype("i8"))
    for text in (b"6 4 5,2:-", b"6 4 -", b"6 4 a:-", b"6 4 -1,1:-", b"6 4 1:-"):
        with pytest.raises(InvalidArgumentError, match="not a shape and a slice"):
            checkpoint.read(b"grid", hr.float32, text)
    with pytest.raises(InvalidArgumentError, match=r"\[6, 4\] in the checkpoint, but \[7, 4\]"):
        checkpoint.read(b"grid", hr.float32, b"7 4 -:-")


@pytest.mark.parametrize("slices", [None, [((0, 2**19),), ((2**19, 2**19),)]])
def test_a_large_tensor_is_never_copied(tmp_path, slices):
    large, made = np.arange(2**20), Writer(tmp_path / "v")
    made.add_slices(b"x", large, slices) if slices else made.add(b"x", large)
    checkpoint = Checkpoint(made.write())
    tracemalloc.start()
    try:
        got = frozen(checkpoint.read(b"x", hr.int64))
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert peak < 1.1 * large.nbytes
    assert_same(got, large)


def test_each_mistake_has_its_own_message(writer):
    checkpoint = Checkpoint(writer.write())
    with pytest.raises(NotFoundError, match=r"no variable 'layer/bais' \(did you mean 'layer/bias"):
        checkpoint.read(b"layer/bais", hr.float16)
    with pytest.raises(InvalidArgumentError, match="'flag' is bool, but the graph asks for int8"):
        checkpoint.read(b"flag", hr.int8)
    shard, data = writer.shard_path(1), writer.shards[1]
    for content, message in [
        (b"", "00001-of-00002 is cut or corrupt at variable 'flag': it ends at byte 1"),
        (b"\0" + data[1:], "00001-of-00002 is cut or corrupt at variable 'flag': the checksum"),
        (LFS, "00001-of-00002 is a Git LFS pointer"),
    ]:
        shard.write_bytes(content)
        with pytest.raises(DataLossError, match=message):
            read_all(writer.prefix)
    shard.unlink()
    with pytest.raises(NotFoundError, match="00002 is missing; it is the shard of variable 'flag'"):
        read_all(writer.prefix)
    writer.prefix.with_suffix(".index").write_bytes(LFS)
    with pytest.raises(DataLossError, match="index is a Git LFS pointer"):
        read_all(writer.prefix)


@pytest.mark.parametrize(
    ("entry", "message"),
    [
        (description(hr.int8, [2**50]) + field(5, 2**50), "but the file has"),
        (description(hr.int8, [2**50]) + field(5, 1), "do not fit the shape"),
        (description(hr.int8, [0, 2**63]), "no array has the shape"),
        (description(hr.int8, [1]) + field(5, 1) + field(3, 2), "shard 2 of 2"),
        (description(hr.int8, [2**50]) + field(7, field(1, b"")), "has no entry"),
    ],
)
def test_sizes_are_checked_before_they_are_allocated(writer, entry, message):
    writer.entries[b"x"] = entry
    with pytest.raises(DataLossError, match=message):
        Checkpoint(writer.write()).read(b"x", hr.int8)


def test_a_snappy_block_cannot_claim_any_size(writer):
    with pytest.raises(DataLossError, match="claims to hold 4,000,000,000"):
        Checkpoint(writer.write(snappy=True, change=lambda body: varint(4 * 10**9) + body[1:]))


@pytest.mark.parametrize(
    ("rows", "message"), [([(0, 2)], "do not cover"), ([(0, 3), (2, 3)], "overlap")]
)
def test_slices_must_hold_each_element_once(writer, rows, message):
    writer.add_slices(b"grid", GRID, [(extent, (0, -1)) for extent in rows])
    with pytest.raises(DataLossError, match=f"'grid': its slices {message}"):
        read_all(writer.write())


def mutated(data, rng):
    data, at = bytearray(data), rng.randrange(len(data))
    length = rng.choice([0, 1, 1, 1, 3, len(data)])
    data[at : at + length] = rng.choice([b"", b"\0", b"\xff" * 9, *[rng.randbytes(1)] * 4])
    return bytes(data)


def test_a_damaged_file_is_refused_or_gives_the_right_values(writer):
    rng, accepted = random.Random(1), 0
    paths = sorted(writer.write().parent.iterdir())
    for _ in range(MUTATIONS):
        path = rng.choice(paths)
        data = path.read_bytes()
        path.write_bytes(mutated(data, rng))
        try:
            assert_same(read_all(writer.prefix), list(EVERYTHING.values()))
            accepted += 1
        except DataLossError as error:
            assert path.name in str(error)
        path.write_bytes(data)
    assert 0 < accepted < MUTATIONS / 2


def test_damage_under_a_valid_checksum_gives_only_our_errors(writer):
    rng, accepted = random.Random(2), 0
    for _ in range(MUTATIONS):
        prefix = writer.write(
            snappy=rng.random() < 0.3,
            change=lambda body: mutated(body, rng) if rng.random() < 0.25 else body,
        )
        try:
            got = read_all(prefix)
        except OpError:
            continue
        assert list(map(dtype_of, got)) == list(map(dtype_of, EVERYTHING.values()))
        accepted += 1
    assert 0 < accepted < MUTATIONS
