"""Compressed files, and files of other formats."""

import bz2
import gzip
import lzma

import pytest

import headrace as hr
from headrace.graphs.support.checksum import masked_crc32c
from tests.csv_files import read, refusal, write  # noqa: F401

# ruff: noqa: F811
each_codec = pytest.mark.parametrize("codec", [gzip, bz2, lzma])
LENGTH = (5).to_bytes(8, "little")


@each_codec
def test_streams_that_follow_each_other(write, codec):
    rows = b"".join(b"%d\n" % n for n in range(60_000))
    data = codec.compress(b"n\n") + codec.compress(b"") + bytes(4) + codec.compress(rows)
    assert read(write(data)) == {"n": list(range(60_000))}


@each_codec
def test_damage_is_data_loss(write, codec):
    first, second = codec.compress(b"n\n1\n"), codec.compress(b"2\n")
    for data in [first[:-3], first + second[:-3], first + b"?" + second[1:]]:
        assert "cut short or corrupt" in refusal(write(data), kind=hr.errors.DataLossError)


@pytest.mark.parametrize("encoding", [None, "utf-16"])
@pytest.mark.parametrize("pack", [bytes, gzip.compress])
@pytest.mark.parametrize(
    ("start", "name"),
    [
        (b"PAR1\x15\x04", "Parquet"),
        (b"ARROW1\0\0", "Arrow"),
        (LENGTH + masked_crc32c(LENGTH).to_bytes(4, "little"), "TFRecord"),
    ],
)
def test_another_format_is_named(write, start, name, pack, encoding):
    assert name in refusal(write(pack(start + b"hello")), encoding=encoding)


@pytest.mark.parametrize("name", ["PAR1", "BZh9", "ARROW1"])
def test_a_header_may_start_like_another_format(write, name):
    assert read(write(f"{name},b\n1,2\n")) == {name: [1], "b": [2]}
