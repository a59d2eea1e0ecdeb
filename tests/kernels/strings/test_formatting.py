"""AsString and StringFormat, against TensorFlow's recorded answers."""

import numpy as np
import pytest

import headrace as hr
from tests.support import strings

Invalid = hr.errors.InvalidArgumentError
ops = hr.ops


@pytest.mark.parametrize("dtype", ["int8", "int32", "int64", "uint8", "uint64"])
def test_integers_are_decimal(dtype):
    numbers = [np.iinfo(dtype).min, 0, 9, 10, 100, np.iinfo(dtype).max]
    assert ops.AsString(np.array(numbers, dtype)).tolist() == [b"%d" % n for n in numbers]


@pytest.mark.parametrize(
    ("values", "attrs", "want"),
    [
        ([-5, 7], {"width": 4, "fill": "0"}, ["-005", "0007"]),
        ([7], {"fill": "+"}, ["+7"]),
        (np.uint8([7]), {"fill": "+"}, ["7"]),
        ([1.5, -np.nan], {}, ["1.500000", "-nan"]),
        ([1.5, np.inf], {"width": 5, "fill": "0", "precision": 1}, ["001.5", "  inf"]),
        ([1.5, np.inf], {"width": 4, "fill": "-", "shortest": True}, ["1.5 ", "inf "]),
        ([123.456], {"scientific": True, "precision": 2}, ["1.23e+02"]),
        ([True, False], {"width": 7}, ["true", "false"]),
        (["a"], {"width": 3}, ["  a"]),
        (["ab"], {"width": 2, "precision": 1}, [" a"]),
    ],
)
def test_as_string_is_printf(values, attrs, want):
    assert ops.AsString(values, **attrs).tolist() == [text.encode() for text in want]


@pytest.mark.parametrize(
    ("value", "attrs", "message"),
    [
        (1, {"precision": 2}, "are for floats"),
        (1.0, {"scientific": True, "shortest": True}, "cannot both"),
        (1, {"fill": "n"}, "is not one of"),
        (1, {"width": 2**40}, "at most"),
    ],
)
def test_a_bad_format_is_refused(value, attrs, message):
    with pytest.raises(Invalid, match=message):
        ops.AsString(value, **attrs)


def test_string_format():
    inputs = [np.float32([1 / 3, 1e10]), np.array(0.1), strings(b'\xff"\t\x01')]
    got = ops.StringFormat(inputs, template="{}, {}: {}", placeholder="{}").item()
    assert got == b'[0.333333343 1e+10], 0.1: ["\xff\\"\\t\\001"]'
    got = ops.StringFormat([np.arange(12).reshape(3, 1, 4)], summarize=1).item()
    assert got == b"[[[0 ... 3]]\n\n ...\n\n [[8 ... 11]]]"
    with pytest.raises(Invalid, match="has 2 placeholders for 1 input"):
        ops.StringFormat([1], template="%s%s")
