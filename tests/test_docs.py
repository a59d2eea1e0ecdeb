"""Runs the examples in the docs, and checks their links and their cover of the public names.

A page's `python` blocks share one process, in a folder with only `examples`. What one prints must
be the `output` block after it. In a `console` block, each `$` line is run there too, and the lines
below it, if any, are its whole output. `pycon` blocks are docstrings, which have their own test.
"""

import os
import re
import subprocess
import sys
from collections import Counter
from itertools import pairwise
from pathlib import Path

import pytest

import headrace as hr
from tests.shared import ROOT

MANUAL = sorted(ROOT.glob("docs/*.md"))
PAGES = [
    *(ROOT / folder / "README.md" for folder in (".", "perf", "examples", "tests/conformance")),
    ROOT / "CONTRIBUTING.md",
    *MANUAL,
    *sorted(ROOT.glob("docs/benchmarks/*.md")),
]
BLOCK = re.compile(r"^```(\w*)\n(.*?)^```$", re.MULTILINE | re.DOTALL)
PRELUDE = """\
def _shell(command, expected):
    import subprocess
    output = subprocess.run(command, shell=True, check=True, stdout=subprocess.PIPE, text=True)
    assert not expected or output.stdout == expected, output.stdout

def _python(code, expected):
    import contextlib, doctest, io
    with contextlib.redirect_stdout(io.StringIO()) as output:
        exec(code, globals())
    printed = output.getvalue()
    assert doctest.OutputChecker().check_output(expected, printed, doctest.ELLIPSIS), printed
"""


def name_of(page):
    return str(page.relative_to(ROOT))


def script_of(page):
    parts, blocks = [], BLOCK.findall(page.read_text(encoding="utf-8"))
    for (language, text), (next_language, next_text) in pairwise([*blocks, ("", "")]):
        assert language in ("python", "output", "console", "pycon", "sh", "text")
        assert next_language != "output" or language == "python"
        if language == "python":
            assert not re.search(r"^ *assert ", text, re.MULTILINE), "print the value instead"
            parts.append(f"_python({text!r}, {next_text if next_language == 'output' else ''!r})\n")
        elif language == "console":
            for part in re.split(r"^\$ ", text, flags=re.MULTILINE)[1:]:
                command, _, expected = part.partition("\n")
                parts.append(f"_shell({command!r}, {expected!r})\n")
    return "".join(parts)


@pytest.mark.parametrize("page", [page for page in PAGES if script_of(page)], ids=name_of)
def test_examples_run(page, tmp_path):
    (tmp_path / "examples").symlink_to(ROOT / "examples")
    # As at a prompt, so that a worker process has no main file to import again.
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    done = subprocess.run(
        [sys.executable, "-W", "error::RuntimeWarning", "-c", PRELUDE + script_of(page)],
        cwd=tmp_path,
        env={**os.environ, "PATH": path, "PYTHONPATH": str(ROOT)},
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stderr


def prose_of(page):
    return BLOCK.sub("", page.read_text(encoding="utf-8"))


def anchors_of(page):
    titles = re.findall(r"^#+ (.*)", prose_of(page), re.MULTILINE)
    slugs = Counter(re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in titles)
    # GitHub numbers the repeats.
    return {f"{slug}-{n}" if n else slug for slug, count in slugs.items() for n in range(count)}


@pytest.mark.parametrize("page", PAGES, ids=name_of)
def test_links_lead_somewhere(page):
    for link in re.findall(r"\]\((?!https?:)([^)\s]+)\)", re.sub(r"`.*?`", "", prose_of(page))):
        file, _, anchor = link.partition("#")
        target = page.parent / file if file else page
        assert target.exists(), link
        assert not anchor or anchor in anchors_of(target), link


def test_the_readme_lists_every_page():
    readme = prose_of(PAGES[0])
    assert [name for name in map(name_of, MANUAL) if f"({name})" not in readme] == []


def test_every_example_is_listed():
    listing = (ROOT / "examples/README.md").read_text(encoding="utf-8")
    assert [
        file.name for file in ROOT.glob("examples/*.py") if f"({file.name})" not in listing
    ] == []


@pytest.mark.parametrize("module", [hr, hr.errors, hr.sparse, hr.strings], ids=lambda m: m.__name__)
def test_every_public_name_is_documented(module):
    text = "".join(page.read_text(encoding="utf-8") for page in MANUAL if page.name != "ops.md")
    assert [name for name in module.__all__ if not re.search(rf"[`.]{name}\b", text)] == []
