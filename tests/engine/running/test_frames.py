"""A frame as the feeds of a run, the inputs of a model and an argument of a traced function."""

import decimal
import pickle

import nanoarrow
import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest

import headrace as hr
from tests.shared import ROOT
from tests.support import assert_same

pytestmark = pytest.mark.filterwarnings("error::UserWarning")
DATA = {
    "city": ["Oslo", "Lima"],
    "kilos": [12.0, None],
    "y": [7, 7],
    "unused": [1, None],
    "price": [decimal.Decimal(1), decimal.Decimal(2)],
}
MAKERS = [pd.DataFrame, pl.DataFrame, pa.table, lambda d: nanoarrow.Array(pa.record_batch(d))]
each_library = pytest.mark.parametrize("make", MAKERS)


def session(executor="single_threaded"):
    with hr.Graph().as_default() as graph:
        city = hr.placeholder(hr.string, [None], name="city")
        kilos = hr.placeholder(hr.float32, [None, 1], name="kilos")
        hr.placeholder(hr.int64, [None], name="unused")
        size = hr.identity(hr.strings.length(hr.strings.upper(city)), name="size")
        hr.identity(kilos[:, 0] + size.astype(np.float32), name="y")
    return hr.Session(graph, hr.Config(executor))


@each_library
@pytest.mark.parametrize("executor", ["single_threaded", "threaded"])
def test_only_the_needed_columns_feed_a_run(make, executor):
    with session(executor) as opened:
        assert_same(opened.run("y", make(DATA)), np.float32([16, np.nan]))
        with pytest.raises(hr.errors.InvalidArgumentError, match="kilos"):
            opened.run("y", make({"city": ["a"], "y": [1.0]}))
        with pytest.raises(hr.errors.InvalidArgumentError, match="column 'city': row 1 is null"):
            opened.run("size", make({"city": ["a", None]}))


def test_a_column_feeds_an_inner_tensor_if_nothing_else_can():
    assert session().run("y", pd.DataFrame({"size": [1], "kilos": [2]})).tolist() == [3]


def test_map_takes_record_batches():
    table = pa.table({"city": ["a", "bb", "ccc"]})
    batches = table.to_batches(2)
    for source in (batches, table.to_reader(2), pa.Table.from_batches(batches)):
        assert [x.tolist() for x in session().map("size", source)] == [[1, 2], [3]]
    assert [x.tolist() for x in session().map("size", pl.DataFrame(table))] == [[1, 2, 3]]


@each_library
def test_a_model_takes_a_frame(make):
    with hr.Model(ROOT / "examples" / "parcel_model") as model:
        want = model(city=DATA["city"], kilos=[12, np.nan])
        assert_same(model(make(DATA)), want)
        assert_same(list(model.map([make(DATA)])), [want])
        assert_same(model(make(DATA), kilos=[1, 2]), model(city=DATA["city"], kilos=[1, 2]))


@each_library
def test_a_traced_function_reads_columns_by_name(make):
    @hr.function
    def inner(frame):
        return frame["y"] * len(frame)

    @hr.function
    def outer(frame):
        twice = hr.cond(frame["y"][0] > 0, lambda: frame["kilos"] * 2, lambda: frame["kilos"])
        return hr.strings.lower(frame["city"]), twice, inner(frame), frame[["y", "kilos"]]

    for _ in range(2):
        cities, twice, scaled, both = outer(make(DATA))
        assert (cities.tolist(), scaled.tolist()) == ([b"oslo", b"lima"], [14, 14])
        assert_same((twice, both), (np.array([24, np.nan]), np.array([[7, 12], [7, np.nan]])))
    assert outer.trace_count == 1
    concrete = pickle.loads(pickle.dumps(inner.get_concrete_function(make(DATA))))
    assert [x.ref.node for x in concrete.inputs] == ["y"]
    assert concrete(make({"y": [1, 2]})).tolist() == [2, 4]


def test_a_traced_frame_of_numbers_is_also_a_matrix():
    share = hr.function(lambda frame: frame["a"] / frame.sum(axis=1), reduce_retracing=True)
    with pytest.warns(UserWarning, match="pandas DataFrame"):
        for rows in (1, 2, 3):
            assert share(pd.DataFrame({"a": [1] * rows, "b": 3.0})).tolist() == [0.25] * rows
    assert share.trace_count == 2
    assert share(pd.DataFrame({"b": [1], "a": [3.0]})).tolist() == [0.75]


@pytest.mark.parametrize(
    ("function", "message"),
    [
        (lambda frame: frame * 2, "take its columns"),
        (lambda frame: frame["kilo"], "no column 'kilo'.*'kilos'"),
        (lambda frame: frame["unused"] + 1, "column 'unused': row 1 is null"),
        (lambda frame: frame["price"], "column 'price'"),
    ],
)
def test_a_traced_frame_names_what_it_cannot_give(function, message):
    with pytest.raises(hr.errors.OpError, match=message):
        hr.function(function)(pa.table(DATA))
