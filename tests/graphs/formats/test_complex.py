"""Complex numbers on their way in and out: Python values, graph files and the command's text."""

import base64
import io

import numpy as np
import pytest

import headrace as hr
from headrace.cli._csv_output import write_csv
from headrace.cli._feeds import made_up
from headrace.graphs.formats.node_link.values import array_from_json, array_to_json, value_from_json
from headrace.graphs.ops.attrs import attr_key
from headrace.graphs.types.conversion import to_array
from tests.graph_files import FORMATS, SAVED, const, load, reloaded, run
from tests.support import assert_same

each_form = pytest.mark.parametrize("form", FORMATS)
ODD = [0.1 - 0.2j, complex(-0.0, 0), complex(0, -0.0), complex(np.nan, -np.inf), 1e-40j, 1e30]


def test_python_values():
    assert_same(to_array([1, 2j]), np.complex128([1, 2j]))
    assert_same(to_array([True, 2.5], hr.complex64), np.complex64([1, 2.5]))
    assert_same(to_array(np.array([1, 2j, np.complex64(3j)], object)), np.array([1, 2j, 3j]))
    assert_same(to_array(2**70, hr.complex64), np.complex64(2.0**70))
    assert_same(hr.ops.Mul(np.complex64(2), 1j), np.complex64(2j))
    with pytest.raises(hr.errors.InvalidArgumentError, match="does not fit in complex64"):
        to_array(1e300j, hr.complex64)
    with pytest.raises(hr.errors.InvalidArgumentError, match="masked"):
        to_array([1j, np.ma.masked])


@pytest.mark.parametrize("dtype", [hr.float64, hr.int32, hr.bool, hr.string], ids=str)
@pytest.mark.parametrize(
    "value", [1j, [1, 1j], np.complex64(1j), np.array([np.complex64(1j)], "O")]
)
def test_no_imaginary_part_is_dropped_unasked(value, dtype):
    with pytest.raises(
        hr.errors.InvalidArgumentError, match=f"expected {dtype} values|not a string"
    ):
        to_array(value, dtype)


def test_attrs_compare_by_bits():
    assert attr_key(complex(0, 0)) != attr_key(complex(0, -0.0))
    assert attr_key(np.complex64([np.nan])) == attr_key(np.complex64([-np.nan]))
    assert attr_key(np.complex64([np.nan])) != attr_key(np.complex64([complex(np.nan, 1)]))


@each_form
@pytest.mark.parametrize("dtype", "FD")
def test_constants_keep_their_bits(tmp_path, form, dtype):
    values = [np.array(value, dtype) for value in [*ODD, np.reshape(ODD, (2, 3)), []]]
    with hr.Graph().as_default() as graph:
        names = [hr.constant(value).name for value in values]
    got = run(reloaded(graph, tmp_path, form), names, {})
    assert attr_key(got) == attr_key(values)


def test_listed_values(tmp_path):
    text = const("a", "DT_COMPLEX64", [3], "scomplex_val: [1, 2, 3, 4]")
    text += const("b", "DT_COMPLEX128", [2])
    want = [np.complex64([1 + 2j, 3 + 4j, 3 + 4j]), np.complex128([0, 0])]
    assert_same(run(load(tmp_path, text), ["a", "b"], {}), want)
    with pytest.raises(hr.errors.DataLossError, match="dcomplex_val must list pairs"):
        load(tmp_path, const("a", "DT_COMPLEX128", [2], "dcomplex_val: [1, 2, 3]"))


@pytest.mark.parametrize("form", ["pb", "pbtxt", "json"])  # GraphML came later
def test_files_from_before_complex_dtypes_still_open(tmp_path, form):
    graph = hr.load(SAVED / f"format1_complex.{form}")
    assert sorted(graph.nodes) == ["c", "call", "fine", "product", "wide", "x", "y", "z"]
    want = [np.float32([20**0.5, 10, 10]), np.complex128(0.1 - 0.2j), np.complex64(1j)]
    for each in (graph, reloaded(graph, tmp_path, form)):
        assert_same(run(each, ["y", "wide", "call"], {"x": 2}), want, rtol=1e-6)


@pytest.mark.parametrize("data", [b"\xff", bytes.fromhex("420a08081206120408808040")])
def test_an_opaque_tensor_that_is_damaged_or_would_grow_much_is_kept(data):
    value = {"proto": base64.b64encode(data).decode(), "what": "a tensor of complex64"}
    assert value_from_json(value, lambda name: None).data == data


def test_json_values_are_strings():
    assert array_to_json(np.complex64([[0.1 - 2j], [1j]])) == [["0.1-2j"], ["1j"]]
    assert_same(
        array_from_json([1, "nan", "2-1j"], hr.complex64), np.complex64([1, np.nan, 2 - 1j])
    )
    with pytest.raises(hr.errors.InvalidArgumentError, match="such as \"1-2j\", got '2i'"):
        array_from_json("2i", hr.complex64)


def test_csv_cells_lose_no_digits():
    z, file = np.array([-1 / 3e100 - 1j / 7e100, 1j]), io.BytesIO()
    write_csv(file, {"z": hr.TensorShape([None])}, [[z]])
    assert [*map(complex, file.getvalue().decode().split()[1:])] == z.tolist()


def test_made_up_feeds_and_pictures(tmp_path):
    with hr.Graph().as_default() as graph:
        hr.placeholder(hr.complex64, [None, 2], name="z") * 2j
    value = made_up(graph.nodes["z"], 3)
    assert (value.dtype, value.shape, value.imag.all()) == (np.complex64, (3, 2), True)
    hr.draw(graph, tmp_path / "graph.dot")
    assert "2j" in (tmp_path / "graph.dot").read_text(encoding="utf-8")
