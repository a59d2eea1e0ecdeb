"""The `std::unordered_map` baseline for Unique, compiled on first use."""

import importlib
from types import ModuleType

import pyximport

from perf.harness.runner import ROOT


def load() -> ModuleType:
    """Compile into build/baseline, unless that is up to date, and import the module."""
    hooks = pyximport.install(build_dir=str(ROOT / "build" / "baseline"), language_level=3)
    try:
        return importlib.import_module("perf.baseline.unordered_map")
    finally:
        pyximport.uninstall(*hooks)
