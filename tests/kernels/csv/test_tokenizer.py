"""The native tokenizer and conversion, against Python's own."""

import csv
import io
import re
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import headrace as hr
from headrace.graphs.columns.packed import REF, PackedStrings, stored_as
from headrace.kernels.csv import byte_window
from headrace.kernels.csv import file as csv_file
from headrace.kernels.csv._csv import Fault, ParseError, Syntax, count_lines
from tests.csv_files import read, refusal, write  # noqa: F401

ALPHABET = ',,,""\r\n\0ab é'


def split_all(data, syntax, size):
    """Split records from a buffer that grows by `size` bytes at a time."""
    rows, start = [], 0
    for stop in [*range(size, len(data), size), len(data)]:
        while found := syntax.split(data[:stop], start, stop == len(data), 1000):
            _, start, cells = found
            rows.append(cells)
    return rows


def convert(cells, dtype, **syntax):
    out = np.empty((len(cells), 1), dtype)
    target = (out, np.zeros(1, np.int64), np.zeros(1, np.uint8), np.zeros(1, dtype))
    data = "\n".join(cells).encode()
    _, rows, _ = Syntax(b"|", **syntax).read_lines(
        data, 0, True, (1, 1, 1), (target,), [], 0, len(cells)
    )
    assert rows == len(cells)
    return out[:, 0]


def fault_of(cell, dtype, **syntax):
    with pytest.raises(ParseError) as caught:
        convert([cell], dtype, **syntax)
    return caught.value.args[0]


@settings(max_examples=400)
@given(st.text(ALPHABET, max_size=50), st.integers(1, 64))
def test_any_text_splits_as_pythons_csv_splits_it(text, size):
    # Python refuses the spaces that may follow a closing quote here.
    text = re.sub('" +', '"', text)
    try:
        rows = list(csv.reader(io.StringIO(text, newline=""), strict=True))
    except csv.Error:
        with pytest.raises(ParseError):
            split_all(text.encode(), Syntax(b","), size)
        return
    got = split_all(text.encode(), Syntax(b","), size)
    want = [[cell.encode() for cell in row] for row in rows if "".join(row).strip(" \r\n")]
    assert [row for row in got if b"".join(row).strip()] == want


@pytest.fixture
def small_buffers(monkeypatch):
    """Makes the reader fetch the given number of bytes at a time, from the first record on."""
    monkeypatch.setattr(csv_file, "PROBE_RECORDS", 1)

    def use(size):
        monkeypatch.setattr(byte_window, "CHUNK_BYTES", size)
        monkeypatch.setattr(csv_file, "_CHUNK_ROWS", 0)

    return use


@settings(max_examples=15)
@given(
    st.lists(st.tuples(*[st.text(ALPHABET, max_size=20)] * 2), max_size=6),
    st.sampled_from(["\r\n", "\n", "\r"]),
    st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
)
def test_every_buffer_size_gives_the_rows_that_were_written(tmp_path_factory, rows, end, quoting):
    lines = []
    for row in [("n", "a", "b"), *((number, *row) for number, row in enumerate(rows))]:
        csv.writer(text := io.StringIO(), quoting=quoting).writerow(row)
        lines.append(text.getvalue()[:-2])
    path = tmp_path_factory.getbasetemp() / "written.csv"
    path.write_bytes(end.join(lines).encode())
    want = {name: [row[i].encode() for row in rows] for i, name in enumerate("ab")}
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(csv_file, "PROBE_RECORDS", 1)
        patch.setattr(csv_file, "_CHUNK_ROWS", 0)
        for size in range(1, 65):
            patch.setattr(byte_window, "CHUNK_BYTES", size)
            assert read(path, dict.fromkeys("ab", hr.string), batch_size=2) == want


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", [None, "utf-16"])
def test_every_buffer_size_gives_the_same_line_number(write, small_buffers, end, encoding):  # noqa: F811
    text = 'title "x\n\na,b\n1,"é\ny"\n\n2,z\n3,"\n\n"\nbad,w\n'.replace("\n", end)
    path = write(text.encode(encoding or "utf-8"))
    for size in range(1, 65):
        small_buffers(size)
        message = refusal(path, {"a": hr.int32}, skip_rows=2, encoding=encoding)
        assert "line 11, column 'a'" in message


@settings(max_examples=300)
@given(
    st.binary(max_size=60) | st.text(',;\t"\r\n 0.e-+a\0', max_size=60).map(str.encode),
    st.sampled_from([None, "string", "float16", "uint8", "bool", {"a": "float32"}]),
    st.sampled_from([{}, {"header": False}, {"thousands": " "}, {"max_record_bytes": 4}]),
)
@pytest.mark.filterwarnings("ignore::UserWarning")
def test_arbitrary_bytes_are_read_or_refused(tmp_path_factory, data, columns, options):
    path = tmp_path_factory.getbasetemp() / "arbitrary.csv"
    path.write_bytes(data)
    try:
        table = read(path, columns, **options)
    except hr.errors.OpError as error:
        assert "arbitrary.csv" in str(error)
    else:
        assert len({len(values) for values in table.values()}) == 1


@given(st.text("\r\nx", max_size=40), st.integers(1, 30))
def test_lines_are_counted_as_python_counts_them(text, copies):
    data = text.encode() * copies
    assert count_lines(data, len(data), False) == len((data + b"x").splitlines()) - 1


@given(st.lists(st.floats(allow_nan=False), min_size=1))
def test_doubles_come_back_bit_for_bit(values):
    assert convert(list(map(repr, values)), "f8").tobytes() == np.array(values).tobytes()


@given(st.floats(2.0**-140, 2.0**100, width=32), st.sampled_from([-1, 1]))
def test_float32_is_rounded_once(low, side):
    high = float(np.nextafter(np.float32(low), np.float32("inf")))
    middle = (Fraction(low) + Fraction(high)) / 2
    assert convert([f"{int(middle * 10**200) + side}e-200"], "f4")[0] == (high if side > 0 else low)


def test_every_float16_and_every_tie_rounds_as_in_numpy():
    exact = np.arange(0x7C00, dtype=np.uint16).view(np.float16).astype(np.float64)
    values = np.concatenate([exact, -(exact[1:] + exact[:-1]) / 2, [np.inf, -np.inf, 65519, 1e-30]])
    got = convert(list(map(repr, values.tolist())), "f2")
    assert got.tobytes() == values.astype(np.float16).tobytes()
    assert np.isnan(convert(["nan"], "f2")[0])


@pytest.mark.parametrize("dtype", ["i1", "i2", "i4", "i8", "u1", "u2", "u4", "u8"])
def test_integers_fit_up_to_their_limits(dtype):
    low, high = np.iinfo(dtype).min, np.iinfo(dtype).max
    assert convert([str(low), f"+{high}", " 12.0 "], dtype).tolist() == [low, high, 12]
    assert {fault_of(str(n), dtype) for n in (low - 1, high + 1)} == {Fault.OUT_OF_RANGE}


@pytest.mark.parametrize(("cell", "dtype"), [("65520", "f2"), ("-1e39", "f4"), ("1e309", "f8")])
def test_a_float_that_overflows_is_refused(cell, dtype):
    assert fault_of(cell, dtype) == Fault.OUT_OF_RANGE


@pytest.mark.parametrize("cell", ["0x10", "1_0", "2#x", "--1", "+-1", "-+1", "-", "1 2", "1e", "."])
@pytest.mark.parametrize("dtype", ["i4", "f4", "f8", "?"])
def test_other_spellings_are_refused(cell, dtype):
    assert fault_of(cell, dtype) == Fault.MALFORMED


def test_thousands_marks_must_be_in_their_places():
    marks = {"decimal": b",", "thousands": b"."}
    got = convert(["1.234.567,5", "-1.000", "12,5", "1234", ",5"], "f8", **marks)
    assert got.tolist() == [1234567.5, -1000, 12.5, 1234, 0.5]
    for cell in ["1.5", "12.34", "1.2345", "1234.567", "0.123", "1,234.567", ".123", "1.234."]:
        assert fault_of(cell, "f8", **marks) == Fault.MALFORMED
    assert fault_of("12.000", "i4") == Fault.MALFORMED


def test_the_native_reader_checks_its_arguments():
    sources, flags, values = np.zeros(1, np.int64), np.zeros(1, np.uint8), np.zeros(1)

    def fill(*target, start=0):
        Syntax(b",").read_lines(b"1\n2\n", start, True, (1, 1, 1), (target,), [], 0, 2)

    for target in [
        (np.zeros((1, 1)), sources, flags, values),
        (np.zeros((2, 2)), sources, flags, values),
        (np.zeros((2, 1)), sources, flags, values.astype("f4")),
        (np.broadcast_to(0.0, (2, 1)), sources, flags, values),
    ]:
        with pytest.raises(ValueError, match="expected a"):
            fill(*target)
    with pytest.raises(ParseError):
        fill(np.zeros((2, 1)), sources - 1, flags, values)
    with pytest.raises(IndexError):
        fill(np.zeros((2, 1)), sources, flags, values, start=5)


def filled(data, dtypes, rows, threads=1, last=True, delimiter=b",", **syntax):
    """All that `read_lines` gives or raises, with a block for each column."""
    targets = tuple(
        (
            np.zeros((rows, 1), stored_as(dtype)),
            np.int64([n]),
            np.uint8([3]),
            np.array([b"7"]).astype(dtype),
        )
        for n, dtype in enumerate(map(np.dtype, dtypes))
    )
    width, owners = (len(dtypes),) * 3, []
    try:
        stop, count, skipped = Syntax(delimiter, **syntax).read_lines(
            data, 0, last, width, targets, owners, 0, rows, threads
        )
    except ParseError as error:
        return error.args
    blocks = [out[:count] for out, *_ in targets]
    return (
        data[stop:].lstrip(b"\n").replace(delimiter, b","),
        skipped,
        [
            repr(np.asarray(PackedStrings(x, owners) if x.dtype == REF else x).tolist())
            for x in blocks
        ],
    )


CELLS = [b"1", b"-20", b"3", b"-0", b"-999", b"45"] * 6 + [
    *b"2.5 -1e3 1e 007 +4 1e99 3000000000 9007199254740993 nan 0x1 - 1.".split(),
    *[b"", b" 6", b"6 ", b'"8"', b'"9\n"', b'"\n1,2\n"', b"1,2"],
]
LINES = st.lists(
    st.tuples(
        st.sampled_from(CELLS),
        st.just(b","),
        st.sampled_from(CELLS),
        st.sampled_from([b"\n"] * 8 + [b"\r\n", b"\r\n", b"\r", b"\n\n", b""]),
    ).map(b"".join),
    max_size=14,
).map(b"".join)
NUMBERS = st.sampled_from(["float32", "float64", "int32", "int64"])


@settings(max_examples=1000)
@given(LINES, st.tuples(NUMBERS, NUMBERS), st.integers(1, 16), st.booleans(), st.integers(6, 30))
def test_lines_of_only_numbers_read_as_other_lines_do(data, dtypes, rows, last, limit):
    options = {"last": last, "markers": [b"-999"], "max_bytes": limit}
    # An unusual delimiter takes the general path.
    want = filled(data.replace(b",", b"~"), dtypes, rows, delimiter=b"~", **options)
    got = filled(data, dtypes, rows, **options)
    assert repr(got) == repr(want).replace("~", ",")


@settings(max_examples=1000)
@given(
    LINES, st.sampled_from(["O", "float64"]), st.integers(1, 16), st.booleans(), st.integers(2, 9)
)
def test_threads_give_what_one_thread_gives(data, dtype, rows, last, threads):
    dtypes = [dtype, "float64"]
    assert filled(data, dtypes, rows, threads, last) == filled(data, dtypes, rows, 1, last)


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_a_large_file_on_several_threads(tmp_path, end):
    count = 150_000
    lines = ["n,text", *(f"{n},row {n}" for n in range(count))]
    lines[90_001] = f'90000,"two{end}lines"{end}'
    (tmp_path / "rows.csv").write_bytes(end.join([*lines, "x,y"]).encode())
    batches = iter(hr.CsvDataset(tmp_path / "rows.csv", batch_size=count // 2, threads=4))
    texts = [f"two{end}lines" if n == 90_000 else f"row {n}" for n in range(count)]
    for start in (0, count // 2):
        batch = next(batches)
        assert batch["n"].tolist() == list(range(start, start + count // 2))
        assert [text.decode() for text in batch["text"]] == texts[start : start + count // 2]
    with pytest.raises(hr.errors.InvalidArgumentError, match=f"line {count + 4}, column 'n'"):
        next(batches)
