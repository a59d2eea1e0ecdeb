"""Dtypes, shapes and specs."""

import copy
import pickle

import numpy as np
import pytest

import headrace as hr

Shape = hr.TensorShape


@pytest.mark.parametrize("spelling", ["int32", np.int32, np.dtype(">i4"), np.intc, "i4", hr.int32])
def test_spellings_of_a_dtype(spelling):
    assert hr.as_dtype(spelling) is hr.int32
    assert hr.int32 == spelling
    assert hr.int64 != spelling


@pytest.mark.parametrize("spelling", [str, bytes, object, "U3", "S1", np.dtypes.StringDType()])
def test_all_text_is_string(spelling):
    assert hr.as_dtype(spelling) is hr.string


@pytest.mark.parametrize(
    "nonsense", [None, 3, "int33", "", [], dict, np.datetime64, "a,b(", np.number]
)
def test_comparing_with_nonsense_is_false(nonsense):
    assert not any(dtype == nonsense for dtype in (hr.int32, hr.float64, hr.string))


def test_bad_dtypes_are_named():
    with pytest.raises(hr.errors.InvalidArgumentError, match="did you mean 'float32'"):
        hr.as_dtype("flaot32")
    with pytest.raises(hr.errors.UnimplementedError, match="datetime64"):
        hr.as_dtype(np.datetime64)


def test_numpy_takes_a_dtype():
    assert np.zeros(1, hr.float16).dtype == np.float16


@pytest.mark.parametrize("value", [hr.uint8, Shape([1, None]), hr.TensorSpec([2], "int8")])
def test_immutable_slotted_and_picklable(value):
    assert not hasattr(value, "__dict__")
    with pytest.raises(AttributeError):
        setattr(value, type(value).__slots__[0], None)
    for twin in (pickle.loads(pickle.dumps(value)), copy.deepcopy(value)):
        assert (twin, hash(twin)) == (value, hash(value))


def test_a_shape_reads_like_a_tuple():
    shape = Shape([2, -1, np.int64(3)])
    assert shape == (2, None, 3)
    assert shape == [2, None, 3]
    assert (len(shape), shape[-1], shape[:2], shape + (4,)) == (3, 3, (2, None), (2, None, 3, 4))  # noqa: RUF005
    assert Shape(None).rank is None
    assert Shape([]).num_elements() == 1


def test_relations_between_shapes():
    a, b = Shape([2, None]), Shape([None, 3])
    assert a.merge_with(b) == (2, 3)
    assert a.relax(b) == (None, None)
    assert a.relax(Shape([2])).rank is None
    assert Shape([2, 3]).is_subtype_of(a)
    assert a.is_subtype_of(Shape(None))
    assert not a.is_subtype_of(b)
    assert not a.is_compatible_with([3, 3])


@pytest.mark.parametrize("bad", [3, [1.5], "ab", [-2], [2**63]])
def test_bad_shapes(bad):
    with pytest.raises(hr.errors.InvalidArgumentError, match="shape"):
        Shape(bad)


@pytest.mark.parametrize("name", ["bool", "int32", "float16", "string", "variant"])
def test_a_dtype_hashes_as_the_name_that_it_equals(name):
    dtype = getattr(hr, name)
    assert {name: 1}[dtype] == {dtype: 1}[name] == 1
