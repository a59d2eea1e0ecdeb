"""google-re2's private matcher, against its public API."""

import pytest
import re2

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
