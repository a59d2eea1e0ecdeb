"""The string ops, against Python's bytes methods and TensorFlow's recorded answers."""

import itertools
import re
import string
import sys
import threading

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import headrace as hr
from headrace.kernels.strings import _text
from tests.support import assert_same, strings

Invalid = hr.errors.InvalidArgumentError
ops = hr.ops
PIECES = [bytes([c]) for c in b"aAzZ@[`{,. \t\n\x0b\x1c\0\x85\xa0\xff\xe2"]
PIECES += [character.encode() for character in "é€😀"]
TEXTS = st.lists(st.lists(st.sampled_from(PIECES), max_size=12).map(b"".join), max_size=5)


@settings(deadline=None)
@given(TEXTS)
def test_simple_ops_are_those_of_bytes(texts):
    x = strings(*texts)
    assert ops.StringLower(x).tolist() == [text.lower() for text in texts]
    assert ops.StringUpper(x).tolist() == [text.upper() for text in texts]
    assert ops.StringStrip(x).tolist() == [text.strip() for text in texts]
    assert ops.StringLength(x).tolist() == [len(text) for text in texts]
    assert ops.StringJoin([x, "+", x], separator=b"\xff").tolist() == [
        b"\xff".join([text, b"+", text]) for text in texts
    ]


@settings(deadline=None)
@given(TEXTS, st.sampled_from([b"", b",", b"aa", b"\0", "é".encode()]), st.sampled_from([-1, 1, 2]))
def test_split_is_that_of_bytes(texts, sep, maxsplit):
    rows = [text.split(sep or None, maxsplit) for text in texts]
    if not sep:
        # After the last cut that it may make, TensorFlow keeps the rest even when it is empty.
        rows = [[*row, b""] if len(row) == maxsplit else row for row in rows]
    want = hr.SparseTensor.from_ragged(rows, hr.string)
    got = ops.StringSplitV2(strings(*texts), sep, maxsplit=maxsplit)
    assert_same(got, (want.indices, want.values, want.dense_shape))


def test_limited_splits_on_white_space():
    assert ops.StringSplitV2(["a", " "], "", maxsplit=1)[1].tolist() == [b"a", b""]
    assert ops.StringSplitV2([" a b ", ""], "", maxsplit=0)[1].tolist() == [b" a b ", b""]


def test_utf8_case_and_length():
    text = ["ΟΔΟΣ İ\0A", b"A\xffB\xe2\x82"]
    assert_same(ops.StringLower(text, encoding="utf-8"), strings("οδος i̇\0a", "a\ufffdb\ufffd"))
    lengths = ops.StringLength([b"a\xffb\x80\x80", "é€😀"], unit="UTF8_CHAR")
    assert lengths.tolist() == [3, 3]


@pytest.mark.parametrize(("text", "unit"), [("hello", "BYTE"), ("hé😀€o", "UTF8_CHAR")])
def test_substr_is_a_slice(text, unit):
    pos, length = np.meshgrid(range(-5, 6), [-2, 0, 1, 3, 9, 2**63 - 1])
    pairs = zip(pos.ravel().tolist(), length.ravel().tolist(), strict=True)
    want = [text[p:] if n < 0 else text[p:][:n] for p, n in pairs]
    assert_same(ops.Substr(text, pos, length, unit=unit), strings(*want, shape=pos.shape))
    for outside in (6, -6, -(2**63)):
        with pytest.raises(Invalid, match=f"pos {outside} is out of range for string 0"):
            ops.Substr([text], outside, 1, unit=unit)


def test_shapes_that_do_not_fit_are_named():
    with pytest.raises(Invalid, match=r"one shape, got \[2\] and \[\]"):
        ops.Substr(["a"], [0, 0], 1)
    with pytest.raises(Invalid, match=r"got \[1\] and \[2\]"):
        ops.StringJoin(["-", ["a"], ["b", "c"]])


def test_hash_buckets_are_tensorflows():
    got = ops.StringToHashBucketFast(["", "Hello", "x" * 40, "y" * 100], num_buckets=2**63 - 1)
    assert got.tolist() == [
        1936946117179621456,
        6181326957702750344,
        7780224193200209045,
        7898120570302252548,
    ]


@pytest.mark.parametrize(
    ("text", "pattern", "rewrite", "everywhere", "want"),
    [
        ("abc", "b*", "-", True, "-a-c-"),
        (b"a\xffc", "b*", "-", True, b"-a-\xff-c-"),
        ("é", "", "-", True, "-é-"),
        ("", "b*", "-", True, "-"),
        ("abc", "(b)(x)?", r"[\0\1\2\\]", True, "a[bb\\]c"),
        ("aaa", "^a", "", True, "aa"),
        ("a a", "a", "b", False, "b a"),
        ("a" * 5000, "(a+)+b", "", True, "a" * 5000),
    ],
    ids=range(8),
)
def test_regex_replace(text, pattern, rewrite, everywhere, want):
    got = ops.StaticRegexReplace([text], pattern, rewrite, replace_global=everywhere)
    assert_same(got, strings(want))


@settings(deadline=None)
@given(
    TEXTS,
    st.sampled_from(
        [
            "[^a-z]",
            r"\s",
            r"\W",
            ".",
            r"\.",
            r"\pL",
            "[[:punct:]é]",
            r"[\[\]]",
            "[!-[:alpha:]]",
            "[,-~]",
            "[[:^alpha:]]",
            r"[\351]",
        ]
    ),
    st.sampled_from(["", "+"]),
    st.sampled_from(["", "_", "<>"]),
)
def test_the_loop_for_one_class_agrees_with_re2(texts, pattern, repeat, rewrite):
    x = strings(*texts)
    want = ops.StaticRegexReplace(x, f"(?:{pattern}{repeat})", rewrite)
    assert_same(ops.StaticRegexReplace(x, pattern + repeat, rewrite), want)


@pytest.mark.parametrize(
    ("pattern", "rewrite", "message"),
    [("(b", "", r"missing \)"), ("(b)", r"\2", "has 1 group"), ("b", "x\\", "a backslash must")],
)
def test_a_bad_pattern_or_rewrite_is_refused(pattern, rewrite, message, capfd):
    with pytest.raises(Invalid, match=message):
        ops.StaticRegexReplace(["abc"], pattern, rewrite)
    assert not capfd.readouterr().err


def test_no_reference_is_leaked_or_lost():
    word = bytes(bytearray(b"unchanged"))
    x = strings(word, b"")
    before = sys.getrefcount(word)
    for _ in range(3):
        ops.StringLower(x), ops.StringStrip(x), ops.StringSplitV2(x, ""), ops.Substr(x, 0, -1)
        with pytest.raises(Invalid):
            ops.Substr(x, [0, 5], [-1, -1])
    assert sys.getrefcount(word) == before


@settings(deadline=None)
@given(TEXTS, st.sampled_from([b"", b",", b", \0"]), st.booleans())
def test_the_older_split_cuts_at_any_delimiter(texts, delimiters, skip_empty):
    def pieces(text):
        if not (delimiters and text):
            return [bytes([code]) for code in text]
        return [x for x in re.split(b"[%s]" % delimiters, text) if x or not skip_empty]

    want = hr.SparseTensor.from_ragged([pieces(text) for text in texts], hr.string)
    got = ops.StringSplit(strings(*texts), delimiters, skip_empty=skip_empty)
    assert_same(got, (want.indices, want.values, want.dense_shape))


@settings(deadline=None)
@given(TEXTS, st.sampled_from(["a", "aA", r"\.\[", "é", "z "]), st.booleans())
def test_the_replacement_of_a_literal_agrees_with_re2(texts, pattern, everywhere):
    x = strings(*texts, "aaA.[éz aA")
    want = ops.StaticRegexReplace(x, f"(?:{pattern})", "_", replace_global=everywhere)
    assert_same(ops.RegexReplace(x, pattern, "_", replace_global=everywhere), want)


def test_the_punctuation_of_text_vectorization_needs_no_search(monkeypatch):
    monkeypatch.delattr("headrace.kernels.strings.regex._replacer")
    monkeypatch.delattr("headrace.kernels.strings.regex.memoize")
    pattern = r'[!"#$%&()\*\+,-\./:;<=>?@\[\\\]^_`{|}~\']'
    got = ops.StaticRegexReplace([f"é{string.punctuation}a b", "¡sí"], pattern, "")
    assert_same(got, strings("éa b", "¡sí"))


def test_a_full_match_takes_the_whole_string():
    texts = ["a", "ab", "abc", "", "ab\n"]
    want = [True, True, False, False, False]
    assert ops.StaticRegexFullMatch(texts, "a|ab").tolist() == want
    assert ops.RegexFullMatch(texts, "a|ab").tolist() == want
    with pytest.raises(Invalid, match="pattern must be a scalar"):
        ops.RegexFullMatch(texts, ["a"])


def test_base64():
    texts = strings(b"", b"A", b"\xfb\xff", b"abc")
    assert ops.EncodeBase64(texts).tolist() == [b"", b"QQ", b"-_8", b"YWJj"]
    assert ops.EncodeBase64(texts, pad=True).tolist() == [b"", b"QQ==", b"-_8=", b"YWJj"]
    for pad in (False, True):
        assert_same(ops.DecodeBase64(ops.EncodeBase64(texts, pad=pad)), texts)
    for text in ("Q", "QQ=", "Q===", "+/8=", "QQ\n", "=QQQ"):
        with pytest.raises(Invalid, match="is not web-safe Base64"):
            ops.DecodeBase64(text)


def test_scripts_have_the_codes_of_icu():
    codes = [[*map(ord, "aЖ日 \u0301ก")], [0x1E900, 0x378, 0xD800, 0x10FFFF, -1, 2**31 - 1]]
    got = ops.UnicodeScript(np.int32(codes))
    assert got.tolist() == [[25, 8, 17, 0, 1, 38], [167, 103, 103, 103, -1, -1]]


def test_a_string_outlives_its_place_in_the_input():
    """The callback does what another thread could do during any call into Python."""
    x = strings("é" * 50_000 + ",")

    def contains(character):
        x[0] = b"x" * 100_001
        return False

    flags = bytes([code == ord(",") for code in range(128)])
    assert_same(
        _text.replace_class(flags, contains, False, b"", 1, x).__array__(), strings("é" * 50_000)
    )


@pytest.mark.parametrize(
    "call",
    [
        lambda x: ops.StringJoin([x, x]),
        lambda x: ops.ReduceJoin(x[:, None], 1),
        lambda x: ops.StringSplit(x, " ")[1],
        lambda x: ops.StringSplitV2(x, "")[1],
        lambda x: ops.UnicodeTranscode(x, "UTF-8", "UTF-8"),
        lambda x: ops.RegexReplace(x, r"\PL", ""),
        lambda x: ops.StringNGrams(x, [0, len(x)], "", [1, 2], "", "", 0, False)[0],
    ],
)
def test_another_thread_may_assign_to_the_input(call):
    x, done = strings(*["é"] * 200), threading.Event()

    def assign():
        for size in itertools.cycle([1, 40, 3]):
            if done.is_set():
                return
            x[:] = ["é".encode() * size for _ in x]

    interval, thread = sys.getswitchinterval(), threading.Thread(target=assign)
    sys.setswitchinterval(1e-5)
    thread.start()
    try:
        for _ in range(10):
            assert set(b"".join(call(x)).decode()) == {"é"}
    finally:
        done.set()
        thread.join()
        sys.setswitchinterval(interval)
