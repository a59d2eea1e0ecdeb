"""What follows from the op declarations: the index, the stub and the reference."""

from __future__ import annotations

import pkgutil
import textwrap
from itertools import groupby
from pathlib import Path
from typing import Any

import numpy as np

from headrace import kernels
from headrace.engine.eager.op_functions import Parameter, attr_parameters, has_wildcard
from headrace.graphs.ops.attr_specs import REQUIRED
from headrace.graphs.ops.registry import OpDef, built_in_ops
from headrace.graphs.types.dtypes import DType
from headrace.graphs.types.shapes import TensorShape

ROOT = Path(__file__).resolve().parent.parent

INDEX_HEAD = '''\
"""Which family declares each op. `make generate` writes this from the declarations."""

OPS_BY_FAMILY = {
'''

STUB_HEAD = """\
# Written by `make generate` from the op declarations.
# fmt: off
# ruff: noqa: E501
from collections.abc import Sequence
from typing import Any as _Any  # there is an op named Any
from typing import overload

from headrace.engine.building.tensor import Operation, Tensor
from headrace.graphs.types.dtypes import Array, DTypeLike
from headrace.graphs.types.hints import Data
from headrace.graphs.types.shapes import ShapeLike

"""

REFERENCE_HEAD = """\
<!-- Written by `make generate` from the op declarations. -->
# Ops

Each op is a function in `hr.ops`, with the argument names of `tf.raw_ops`. Attrs that follow from
the inputs, such as `T` and `N`, are not parameters. [Limits and differences](limits.md) lists where
a result differs from TensorFlow's.
"""


def builtin_ops() -> list[OpDef]:
    return [op for op in built_in_ops() if not op.name.startswith("_")]


def by_family(ops: list[OpDef]) -> list[tuple[str, list[OpDef]]]:
    ordered = sorted(ops, key=lambda op: op.family)
    return [(name, list(members)) for name, members in groupby(ordered, lambda op: op.family)]


def index() -> str:
    entries = []
    for family, ops in by_family(built_in_ops()):
        names = textwrap.indent(textwrap.fill(" ".join(op.name for op in ops), 92), " " * 8)
        entries.append(f'    "{family}": """\n{names}\n    """,\n')
    return f"{INDEX_HEAD}{''.join(entries)}}}\n"


def literal(value: Any) -> str:
    if isinstance(value, DType):
        return f'"{value}"'
    if isinstance(value, TensorShape):
        return "None" if value.dims is None else str(value)
    if isinstance(value, (tuple, np.ndarray)):
        return f"[{', '.join(map(literal, value))}]"
    if isinstance(value, float):
        return str(np.float32(value))
    return repr(value).replace("'", '"')


def stub(op: OpDef) -> str:
    def attr(parameter: Parameter) -> str:
        optional = "" if parameter.default is REQUIRED else " | None = ..."
        return f"{parameter.name}: {parameter.spec.hint.replace('Any', '_Any')}{optional}"

    def form(takes: str, gives: str, nothing: str) -> str:
        parameters = [
            f"{arg.name}: {f'Sequence[{takes}]' if arg.length_attr else takes}" for arg in op.inputs
        ]
        parameters += [*map(attr, attr_parameters(op)), "name: str | None = None"]
        parameters += ["**more: _Any"] if has_wildcard(op) else []
        results = [f"list[{gives}]" if arg.length_attr else gives for arg in op.outputs]
        result = f"tuple[{', '.join(results)}]" if results[1:] else (results or [nothing])[0]
        return f"def {op.name}({', '.join(parameters)}) -> {result}:"

    summary = " ".join(op.doc.split("\n\n")[0].split()).replace("\\", "\\\\").replace('"', "'")
    doc = f'\n    """{summary}"""\n'
    if not op.inputs:
        # Nothing tells a type checker whether the call is eager.
        gives = "Tensor" if op.graph_input else "Tensor | _Any"
        return form("_Any", gives, "Operation | _Any") + doc
    eager, building = form("Data", "Array", "_Any"), form("_Any", "Tensor", "Operation")
    return f"@overload\n{eager}{doc}@overload\n{building} ...\n"


def entry(op: OpDef) -> str:
    signature = f"{op.name}({', '.join(map(str, op.inputs))})"
    if op.outputs:
        signature += f" -> {', '.join(map(str, op.outputs))}"
    lines = [
        f"### {op.name}",
        "",
        f"`{signature}`{f' (effect: {str(op.effect.name).lower()})' if op.effect else ''}",
        "",
        op.doc,
    ]
    if op.attrs:
        lines.append("")
    keywords = {parameter.attr: parameter.name for parameter in attr_parameters(op)}
    for name, spec in op.attrs.items():
        default = "" if spec.default is REQUIRED else f"; default `{literal(spec.default)}`"
        alias = f" (the parameter `{keywords[name]}`)" if keywords.get(name, name) != name else ""
        lines.append(f"- `{name}`{alias}: {spec.describe()}{default}")
    return "\n".join(lines) + "\n"


def reference() -> str:
    families = by_family(builtin_ops())
    index = ["| Family | Ops |", "| --- | --- |"]
    for name, ops in families:
        index.append(f"| {name} | {', '.join(f'[{op.name}](#{op.name.lower()})' for op in ops)} |")
    parts = [REFERENCE_HEAD, "\n".join(index) + "\n"]
    for name, ops in families:
        parts += [f"## The {name} family\n", *map(entry, ops)]
    return "\n".join(parts)


def generated() -> dict[Path, str]:
    for folder in pkgutil.iter_modules(kernels.__path__):
        if folder.ispkg:
            kernels.import_family(folder.name)
    return {
        ROOT / "kernels" / "index.py": index(),
        ROOT / "api" / "ops.pyi": STUB_HEAD + "".join(map(stub, builtin_ops())),
        ROOT / "docs" / "ops.md": reference(),
    }
