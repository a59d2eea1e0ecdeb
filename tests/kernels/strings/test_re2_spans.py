"""google-re2's private matcher, against its public API."""

import sys
from types import ModuleType

import pytest
import re2

import headrace as hr
from headrace.kernels.strings.re2_spans import span_search


@pytest.mark.parametrize("pattern", [b"b+", b"b*", b"(a)(x)?(b)", b"^a", rb"\bb", b"c$", b"."])
@pytest.mark.parametrize("text", [b"", b"abbc ab b", b"a\xffb", "éab".encode()])
def test_spans_are_those_of_the_public_search(pattern, text):
    regexp = re2.compile(pattern)
    search, groups = span_search(regexp), range(regexp.groups + 1)
    for start in range(len(text) + 1):
        match = regexp.search(text, start, len(text))
        want = [match.span(group) if match else (-1, -1) for group in groups]
        assert list(search(text, start, len(text))) == want


@pytest.mark.parametrize(
    ("module", "message"), [(None, "cannot be imported"), (ModuleType("re2"), "is another's")]
)
def test_a_missing_or_wrong_re2_is_named(module, message, monkeypatch):
    monkeypatch.setitem(sys.modules, "re2", module)
    with pytest.raises(hr.errors.FailedPreconditionError, match=f"google-re2.*{message}"):
        hr.ops.StaticRegexFullMatch(["a"], f"never compiled: {message}")
    assert hr.ops.StringLower("A").item() == b"a"
