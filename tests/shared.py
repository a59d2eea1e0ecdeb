"""Reaches the outside cases and data in ../shared, which are not part of the project."""

import importlib.util
import sys
from functools import cache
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


@cache
def conformance_script(name):
    """Import `run_ops`, `run_graphs` or `run_models`."""
    spec = importlib.util.spec_from_file_location(name, shared_path(f"conformance/{name}.py"))
    sys.modules[name] = module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module
