"""Native code includes only the headers that setup.py makes its module depend on."""

import re

from tests.shared import ROOT

INCLUDE = re.compile(r'(?:#include|cdef extern from) "(kernels/.*?)"')


def test_a_family_includes_only_its_own_headers_and_the_shared_ones():
    kernels = ROOT / "kernels"
    includes = [
        (source, ROOT / header)
        for suffix in ("h", "pyx", "pxd")
        for source in kernels.rglob(f"*.{suffix}")
        for header in INCLUDE.findall(source.read_text(encoding="utf-8"))
    ]
    assert includes
    for source, header in includes:
        assert header.parent in (source.parent, kernels / "native"), source
