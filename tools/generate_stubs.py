"""The stubs of `headrace` and `headrace.strings`.

A function such as `hr.unique` gives arrays for arrays and tensors for tensors. Its source says
`Any` for both, and its stub has an overload for each.
"""

from __future__ import annotations

import inspect
import re
from pathlib import Path
from types import ModuleType
from typing import Any

import headrace as hr

API = Path(__file__).resolve().parent.parent / "api"
_DUAL = tuple(
    f"headrace.engine.functional.{name}" for name in ("nn", "segments", "strings", "unique")
)
HEAD = """\
# Written by `make generate` from the functions' own signatures.
# fmt: off
# ruff: noqa
from collections.abc import Sequence
from typing import Any, overload

from headrace.engine.building.tensor import Tensor as _Tensor
from headrace.graphs.types.dtypes import Array, DType as _DType, DTypeLike
from headrace.graphs.types.hints import Data
import builtins
"""


def _overload(function: Any, takes: str, gives: str) -> str:
    signature, parts = inspect.signature(function), []
    for parameter in signature.parameters.values():
        if parameter.kind is parameter.KEYWORD_ONLY and "*" not in parts:
            parts.append("*")
        hint = parameter.annotation.replace("Any", takes)
        if parameter.default is None and "None" not in hint:
            hint += " | None"
        # In this module, `bool` is a dtype.
        hint = re.sub(r"\bbool\b", "builtins.bool", hint)
        parts.append(
            f"{parameter.name}: {hint}{' = ...' * (parameter.default is not parameter.empty)}"
        )
    result = signature.return_annotation.replace("Any", gives)
    summary = function.__doc__.partition("\n")[0].replace("\\", "\\\\")
    return (
        f'@overload\ndef {function.__name__}({", ".join(parts)}) -> {result}:\n    """{summary}"""'
    )


def _declaration(name: str, value: Any) -> str:
    if isinstance(value, ModuleType):
        return f"from headrace import {name} as {name}"
    if isinstance(value, hr.DType):
        return f"{name}: _DType"
    is_dual = value is hr.identity or value.__module__ in _DUAL
    if is_dual and "Any" in inspect.signature(value).return_annotation:
        return f"{_overload(value, 'Data', 'Array')}\n{_overload(value, 'Any', '_Tensor')}"
    return f"from {value.__module__} import {name} as {name}"


def _stub(module: ModuleType, more: str = "") -> str:
    lines = [_declaration(name, getattr(module, name)) for name in module.__all__]
    return "\n".join([HEAD, *lines, f"{more}__all__ = {module.__all__}", ""])


def generated() -> dict[Path, str]:
    return {
        API / "__init__.pyi": _stub(hr, "__version__: str\n"),
        API / "strings.pyi": _stub(hr.strings),
    }
