"""The Unicode ops, against Python's codecs and TensorFlow's recorded answers."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import headrace as hr
from tests.support import assert_same, strings

Invalid = hr.errors.InvalidArgumentError
ops = hr.ops
EDGES = st.sampled_from(b"\0a\x7f\x80\x8f\x90\x9f\xa0\xbf\xc1\xc2\xdf\xe0\xed\xef\xf0\xf4\xf5")
TEXTS = st.lists(st.lists(EDGES).map(bytes) | st.text().map(str.encode), max_size=4)


@settings(deadline=None)
@given(
    TEXTS,
    st.sampled_from(["replace", "ignore"]),
    st.sampled_from(["UTF-8", "UTF-16-BE", "UTF-32-BE"]),
)
def test_utf8_is_that_of_python(texts, errors, encoding):
    x, decoded = strings(*texts), [text.decode(errors=errors) for text in texts]
    splits, codes = ops.UnicodeDecode(x, "UTF-8", errors=errors)
    assert splits.tolist() == np.cumsum([0, *map(len, decoded)]).tolist()
    assert codes.tolist() == [*map(ord, "".join(decoded))]
    want = strings(*[text.encode(encoding) for text in decoded])
    assert_same(ops.UnicodeEncode(codes, splits, encoding), want)
    assert_same(ops.UnicodeTranscode(x, "UTF-8", encoding, errors=errors), want)


@pytest.mark.parametrize(
    ("text", "attrs", "codes", "starts"),
    [
        (b"\xc3\xa9\xe2\x82a", {"replacement_char": 63}, [233, 63, 97], [0, 2, 4]),
        (b"\n\xffa", {"errors": "ignore", "replace_control_characters": True}, [97], [2]),
        (b"\xff\xfea\0=\xd8\0\xde\0", {"input_encoding": "UTF-16"}, [97, 128512, 65533], [0, 4, 8]),
        (b"\0a", {"input_encoding": "UTF-16"}, [97], [0]),
        (b"\x93\xfaa", {"input_encoding": "shift_jis"}, [26085, 97], [0, 2]),
    ],
)
def test_offsets(text, attrs, codes, starts):
    got = ops.UnicodeDecodeWithOffsets(strings(text), **{"input_encoding": "UTF-8", **attrs})
    assert [part.tolist() for part in got] == [[0, len(codes)], codes, starts]


def test_invalid_codes_are_replaced_dropped_or_refused():
    arguments = np.int32([97, -1, 0xD800, 0x110000, 0xFFFF]), [0, 5], "UTF-8"
    assert_same(ops.UnicodeEncode(*arguments, replacement_char=63), strings("a???\uffff"))
    assert_same(ops.UnicodeEncode(*arguments, errors="ignore"), strings("a\uffff"))
    with pytest.raises(Invalid, match=r"input_values\[1\] = -1"):
        ops.UnicodeEncode(*arguments, errors="strict")


def test_bad_input_is_named():
    with pytest.raises(Invalid, match=r"string 2, .* is not valid utf-8"):
        ops.UnicodeDecode(strings("a", "", b"\xff"), "UTF-8", errors="strict")
    with pytest.raises(Invalid, match="has a control character"):
        ops.UnicodeTranscode(
            "\n", "UTF-8", "UTF-8", errors="strict", replace_control_characters=True
        )
    for encoding in ("nope", "zlib", "utf-7", "\0"):
        with pytest.raises(Invalid, match="is not supported"):
            ops.UnicodeDecode("a", encoding)
    with pytest.raises(Invalid, match="runs from 0 to 2"):
        ops.UnicodeEncode([97], [0, 2], "UTF-8")
