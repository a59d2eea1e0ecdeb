import pytest

import headrace as hr
from tests.support import strings

UINT8S = b'\x08\x04\x12\x04\x12\x02\x08\x02"\x02\x07\x09'


def test_decode_raw():
    data = strings(b"\1\0\2\0", b"\0\1\0\0", shape=(2, 1))
    assert hr.ops.DecodeRaw(data, out_type="int16").tolist() == [[[1, 2]], [[256, 0]]]
    assert hr.ops.DecodeRaw(data[1], out_type="int32", little_endian=False).tolist() == [[65536]]
    assert hr.ops.DecodeRaw(b"\0\2", out_type="bool").view("u1").tolist() == [0, 1]
    assert hr.ops.DecodeRaw(strings(b"", b""), out_type="float32").shape == (2, 0)


def test_decode_padded_raw_cuts_and_pads():
    got = hr.ops.DecodePaddedRaw([b"", b"\0\0\xff", b"\1\0\2\0\3"], 4, out_type="int16")
    assert got.tolist() == [[0, 0], [0, 255], [1, 2]]


def test_parse_tensor():
    assert hr.ops.ParseTensor(UINT8S, out_type="uint8").tolist() == [7, 9]


@pytest.mark.parametrize(
    ("name", "inputs", "dtype", "message"),
    [
        ("DecodeRaw", [[b"ab", b"c"]], "uint8", "string 1 has 1"),
        ("DecodeRaw", [b"abc"], "int16", "3 bytes, which is not a whole number of int16"),
        ("DecodePaddedRaw", [b"a", 0], "uint8", "must be positive"),
        ("DecodePaddedRaw", [b"a", 3], "int16", "fixed_length is 3 bytes"),
        ("ParseTensor", [UINT8S], "int8", "is of uint8, but out_type is int8"),
        ("ParseTensor", [UINT8S[:-1]], "uint8", "not a valid TensorProto"),
        ("ParseTensor", [UINT8S.replace(b"\x08\x02", b"\x08\x03")], "uint8", "cannot be 2 bytes"),
    ],
)
def test_bad_input(name, inputs, dtype, message):
    with pytest.raises(hr.errors.InvalidArgumentError, match=message):
        getattr(hr.ops, name)(*inputs, out_type=dtype)
