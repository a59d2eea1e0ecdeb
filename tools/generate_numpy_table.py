"""Writes the tables of docs/numpy.md, from NumPy's list of overridable functions."""

import textwrap
from collections import defaultdict
from pathlib import Path
from typing import Any

import numpy as np
from numpy.testing import overrides

import headrace as hr
from headrace.engine.building.refusals import reason_for
from headrace.engine.numpy_rules.registry import RULES
from headrace.kernels.numpy_calls.table import name_of

PAGE = Path(__file__).resolve().parent.parent / "docs" / "numpy.md"
START, END = "<!-- `make generate` writes these tables. -->\n", "<!-- End of the tables. -->\n"
OPS, CALL = "TensorFlow's ops", "A call node"


def overridable() -> dict[str, Any]:
    """NumPy's public functions and ufuncs that dispatch to a tensor, by their names under `np`."""
    # NumPy lists the functions of the modules that have been imported.
    for module in ("char", "fft", "linalg", "polynomial", "strings"):
        getattr(np, module)
    found = {}
    for function in overrides.get_overridable_numpy_array_functions():
        name = f"{function.__module__}.{function.__name__}".removeprefix("numpy.")
        # A function that takes `like=` is listed under a private wrapper too.
        found[name] = getattr(np, name, function)
    for ufunc in overrides.get_overridable_numpy_ufuncs():
        if getattr(np, ufunc.__name__, None) is ufunc:
            found[ufunc.__name__] = ufunc
        elif getattr(np.strings, ufunc.__name__, None) is ufunc:
            found[f"strings.{ufunc.__name__}"] = ufunc
    return {name: found[name] for name in sorted(found) if "._" not in f".{name}"}


def treatment(name: str, function: Any) -> str | None:
    """OPS, CALL, the reason for a refusal, or None if nobody has decided."""
    return OPS if function in RULES else CALL if name_of(function) else reason_for(name)


def members() -> list[str]:
    return [name for name in dir(np.ndarray) if not name.startswith("_")]


def tables() -> str:
    rows = defaultdict(list)
    for name, function in overridable().items():
        rows[treatment(name, function)].append(name)
    for name in members():
        if not hasattr(hr.Tensor, name):
            rows[reason_for(f"ndarray.{name}")].append(f"ndarray.{name}")

    def cell(names: list[str]) -> str:
        return " ".join(f"`{name}`" for name in names)

    own = [
        name for name in members() if hasattr(hr.Tensor, name) and name not in ("item", "tolist")
    ]
    lines = ["| Becomes | Functions |", "| --- | --- |"]
    lines += [f"| {kind} | {cell(rows.pop(kind))} |" for kind in (OPS, CALL)]
    lines += ["", textwrap.fill(f"A tensor has these members of `ndarray`: {cell(own)}.", 100), ""]
    lines += ["| Refused | Why, and what to write |", "| --- | --- |"]
    lines += [f"| {cell(names)} | {reason} |" for reason, names in rows.items()]
    return "\n".join(lines) + "\n"


def generated() -> dict[Path, str]:
    before, _, rest = PAGE.read_text(encoding="utf-8").partition(START)
    return {PAGE: f"{before}{START}\n{tables()}\n{END}{rest.partition(END)[2]}"}
