"""Reaches the outside cases and data in ../shared, which are not part of the project."""

from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parent.parent
SHARED = ROOT.parent / "shared"


def shared_path(relative):
    """A file or folder under ../shared. The test, or the module, is skipped if it is absent."""
    path = SHARED / relative
    if not path.exists():
        pytest.skip(f"../shared/{relative} is not here", allow_module_level=True)
    return path


def with_published(find_cases, name):
    """The project's own cases as parameters, then the published ones or a skip in their place."""
    folder = SHARED / "conformance" / name
    outside = find_cases(folder) if folder.exists() else []
    skip = pytest.mark.skip(reason=f"../shared/conformance/{name} is not here")
    cases = [pytest.param(c, id=f"{c.parent.name}/{c.name}") for c in [*find_cases(), *outside]]
    return cases if outside else [*cases, pytest.param(None, id=name, marks=skip)]
