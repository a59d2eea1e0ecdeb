import pickle
import weakref
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import headrace as hr
from headrace.errors import (
    FailedPreconditionError,
    InvalidArgumentError,
    NotFoundError,
    PermissionDeniedError,
    UnimplementedError,
)
from headrace.graphs.types.conversion import frozen
from headrace.kernels.state import entries
from tests.state import Kernels, handle
from tests.support import assert_same, strings


@pytest.fixture
def run(tmp_path):
    return Kernels(tmp_path)


@pytest.fixture
def builds(monkeypatch):
    """The number of keys in each hash table that is built."""
    sizes, build = [], entries.KeyTable
    monkeypatch.setattr(entries, "KeyTable", lambda keys: sizes.append(len(keys)) or build(keys))
    return sizes


def contents(run, table):
    return dict(zip(*(array.tolist() for array in run.snapshot(table)), strict=True))


def test_a_static_table_is_filled_once(run):
    table = run("HashTableV2", key_dtype="string", value_dtype="int64")
    assert (run("LookupTableSizeV2", table), run.snapshot(table)) == (0, None)
    with pytest.raises(FailedPreconditionError, match="not initialised"):
        run("LookupTableFindV2", table, "a", -1)
    with pytest.raises(FailedPreconditionError, match="b'a' has two values, 1 and 3"):
        run("InitializeTableV2", table, ["a", "b", "a"], [1, 2, 3])
    run("InitializeTableV2", table, ["a", "b", "a"], [1, 2, 1])
    run("LookupTableImportV2", table, ["b", "a"], [2, 1])
    with pytest.raises(FailedPreconditionError, match="other data"):
        run("LookupTableImportV2", table, ["b", "a"], [1, 2])
    with pytest.raises(UnimplementedError, match="cannot be changed"):
        run("LookupTableInsertV2", table, "c", 1)
    with pytest.raises(InvalidArgumentError, match="has string keys, not int64"):
        run("LookupTableFindV2", table, 1, 1)
    assert run("LookupTableFindV2", table, [["b", "c"]], -1).tolist() == [[2, -1]]
    assert contents(run, table) == {b"a": 1, b"b": 2}


@pytest.mark.parametrize("dtype", [bool, np.float32, np.int64, object])
@pytest.mark.parametrize("row", [(), (3,), (2, 0)])
def test_look_ups_take_one_default_or_one_for_each_key(run, dtype, row):
    numbers = np.arange(6 * np.prod(row, dtype=int)).reshape(6, *row) % 5
    values = (numbers.astype("S") if dtype is object else numbers).astype(dtype)
    pairs = {"table_keys": np.array([10, 20]), "table_values": values[:2]}
    keys, table = np.array([[20, 5], [6, 10]]), handle("t", *pairs.values())
    for default, rows in [
        (values[2, ...], [[1, 2], [2, 0]]),
        (values[2:].reshape(2, 2, *row), [[1, 3], [4, 0]]),
    ]:
        assert_same(run("LookupTableFindV2", table, keys, default), values[np.array(rows)])
        assert_same(hr.ops.StaticTableLookup(keys, default, **pairs), values[np.array(rows)])
    with pytest.raises(InvalidArgumentError, match="default_value must have shape"):
        hr.ops.StaticTableLookup(keys, values, **pairs)


def test_one_array_of_keys_is_indexed_once_and_not_kept_alive(run, builds):
    keys, values = frozen(np.arange(500) * 3), np.arange(500)
    table = run("HashTableV2", key_dtype="int64", value_dtype="int64")
    with hr.Graph().as_default() as graph:
        x = hr.placeholder(hr.int64)
        found = [hr.ops.StaticTableLookup(x, np.int64(n), keys, values) for n in (-1, -2)]
    assert builds == []
    run("InitializeTableV2", table, keys, values)
    assert run.snapshot(table)[0] is keys
    for _ in range(2):
        with hr.Session(graph) as session:
            assert_same(session.run(found, {x: [6, 7]}), [np.array([2, -1]), np.array([2, -2])])
    assert builds == [500]
    other = entries.entries_of(keys + 1, values).keys
    number, reference = id(other), weakref.ref(other)
    del other
    assert reference() is None and number not in entries._INDEXES


@pytest.mark.parametrize("text", [False, True])
def test_a_mutable_table_acts_as_a_dict(run, text):
    rng, want, snapshots = np.random.default_rng(0), {}, []
    key_dtype = "string" if text else "int64"
    table = run(
        "MutableHashTableOfTensorsV2", key_dtype=key_dtype, value_dtype="int64", value_shape=[2]
    )
    for _ in range(600):
        keys = np.asarray(rng.integers(0, 700, [(), (0,), (3,), (8, 9)][rng.integers(4)]))
        keys = keys.astype("S").astype(object) if text else keys
        flat, move = keys.ravel().tolist(), rng.random()
        if move < 0.4:
            values = rng.integers(0, 99, (*keys.shape, 2))
            run("LookupTableInsertV2", table, keys, values)
            want.update(zip(flat, values.reshape(-1, 2).tolist(), strict=True))
        elif move < 0.6:
            run("LookupTableRemoveV2", table, keys)
            want = {key: value for key, value in want.items() if key not in flat}
        elif move < 0.97:
            got = run("LookupTableFindV2", table, keys, [-1, -2])
            assert got.reshape(-1, 2).tolist() == [want.get(key, [-1, -2]) for key in flat]
        else:
            pair = run("LookupTableExportV2", table, Tkeys=key_dtype, Tvalues="int64")
            snapshots.append((pair, dict(want)))
        assert run("LookupTableSizeV2", table) == len(want)
    assert snapshots
    for (keys, values), then in snapshots:
        assert dict(zip(keys.tolist(), values.tolist(), strict=True)) == then


def test_changes_from_many_threads_are_all_kept_at_a_constant_cost(run, builds):
    table = handle("t", [-1], [0])

    def change(key):
        run("LookupTableInsertV2", table, [key, key + 10**6], [key, 0])
        run("LookupTableRemoveV2", table, key + 10**6)

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(change, range(1500)))
    assert sum(builds) < 20 * 1500
    assert contents(run, table) == {-1: 0} | {key: key for key in range(1500)}


def test_a_dense_table_imports_its_used_buckets(run):
    table = pickle.loads(pickle.dumps(run("MutableDenseHashTableV2", "", "$", value_dtype="int64")))
    buckets = strings("", "\0", "$", "b", shape=(4, 1))
    run("LookupTableImportV2", table, buckets, [[0], [1], [2], [3]])
    assert contents(run, table) == {b"\0": 1, b"b": 3}
    exported = run("LookupTableExportV2", table, Tkeys="string", Tvalues="int64")
    assert_same(list(exported), [buckets[1::2], np.array([[1], [3]])])
    with pytest.raises(InvalidArgumentError, match="neither its empty key"):
        run("LookupTableInsertV2", table, "$", 1)


def from_text(folder, text, key_dtype="string", value_dtype="int64", **attrs):
    run, path = Kernels(folder), folder / "words.txt"
    path.write_bytes(text)
    table = run("HashTableV2", key_dtype=key_dtype, value_dtype=value_dtype)
    attrs = {"key_index": -2, "value_index": -1, **attrs}
    run("InitializeTableFromTextFileV2", table, str(path), **attrs)
    return contents(run, table)


def test_a_text_file_gives_lines_their_numbers_or_columns(tmp_path):
    text = b"a,7\r\nb\rc,8\r\n\xff,9"
    assert from_text(tmp_path, text, offset=2) == {b"a,7": 2, b"b\rc,8": 3, b"\xff,9": 4}
    columns = {"delimiter": ",", "vocab_size": 2}
    assert from_text(tmp_path, text, key_index=0, value_index=1, **columns) == {b"a": 7, b"b\rc": 8}
    inverse = from_text(tmp_path, text, "int64", "string", key_index=-1, value_index=0, **columns)
    assert inverse == {0: b"a", 1: b"b\rc"}


@pytest.mark.parametrize(
    ("text", "attrs", "message"),
    [
        (b"a\n\nb\n", {}, "line 2 is empty"),
        (b"a\n", {"vocab_size": 2}, "has 1 line, not 2"),
        (b"a\t1\nb\n", {"value_index": 1}, "line 2, b'b', has no column 1"),
        (b"a\t1\nb\t2\nc\tx\nd\ty", {"value_index": 1}, "line 3: b'x' is no int64"),
    ],
)
def test_a_bad_text_file_is_named_with_its_line(tmp_path, text, attrs, message):
    with pytest.raises(InvalidArgumentError, match=f"words.txt.*{message}"):
        from_text(tmp_path, text, **attrs)


def test_a_text_file_must_be_in_the_models_folder(run, tmp_path):
    table = run("HashTableV2", key_dtype="string", value_dtype="int64")
    for name, error in [("../words.txt", PermissionDeniedError), ("words.txt", NotFoundError)]:
        with pytest.raises(error):
            path = str(tmp_path / name)
            run("InitializeTableFromTextFileV2", table, path, key_index=-2, value_index=-1)
