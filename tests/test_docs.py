"""Runs the examples in the docs, and checks their links and their cover of the public names.

A page's `python` blocks share one process, in a folder with only `examples`. In a `console` block,
each `$` line is run there too, and the lines below it, if any, are its whole output.
"""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

import headrace as hr
from tests.shared import ROOT

PAGES = [ROOT / "README.md", ROOT / "perf/README.md", *sorted(ROOT.glob("docs/*.md"))]
BLOCK = re.compile(r"^```(\w*)\n(.*?)^```$", re.MULTILINE | re.DOTALL)
PRELUDE = """\
def _shell(command, expected):
    import subprocess
    output = subprocess.run(command, shell=True, check=True, stdout=subprocess.PIPE, text=True)
    assert not expected or output.stdout == expected, output.stdout
"""


def name_of(page):
    return str(page.relative_to(ROOT))


def script_of(page):
    parts = []
    for language, text in BLOCK.findall(page.read_text(encoding="utf-8")):
        assert language in ("python", "console", "sh", "text")
        if language == "python":
            parts.append(text)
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
    return {re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in titles}


@pytest.mark.parametrize("page", PAGES, ids=name_of)
def test_links_lead_somewhere(page):
    for link in re.findall(r"\]\((?!https?:)([^)\s]+)\)", re.sub(r"`.*?`", "", prose_of(page))):
        file, _, anchor = link.partition("#")
        target = page.parent / file if file else page
        assert target.exists(), link
        assert not anchor or anchor in anchors_of(target), link


def test_the_readme_lists_every_page():
    readme = prose_of(PAGES[0])
    assert [name for name in map(name_of, PAGES[2:]) if f"({name})" not in readme] == []


@pytest.mark.parametrize("module", [hr, hr.errors, hr.sparse, hr.strings], ids=lambda m: m.__name__)
def test_every_public_name_is_documented(module):
    text = "".join(page.read_text(encoding="utf-8") for page in PAGES if page.name != "ops.md")
    assert [name for name in module.__all__ if not re.search(rf"[`.]{name}\b", text)] == []
