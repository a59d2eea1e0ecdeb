"""The API reference, from the docstrings of the public names."""

from __future__ import annotations

import inspect
import re
import textwrap
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import headrace as hr

PAGE = Path(__file__).resolve().parent.parent / "docs" / "api.md"
MODULES = {"hr": hr, "hr.strings": hr.strings, "hr.sparse": hr.sparse, "hr.errors": hr.errors}
HEAD = """\
<!-- Written by `make generate` from the docstrings. -->
# API reference

The examples assume `import headrace as hr` and `import numpy as np`, in a clone. `hr.ops` has
[a page of its own](ops.md), and the dtypes are listed under
[Graphs](graphs.md#values-dtypes-and-shapes).
"""
# Users receive these classes, and do not make them. The value lists the public members.
RECEIVED = {
    "ConcreteFunction": "graph inputs outputs",
    "Function": "trace_count get_concrete_function",
    "GraphSignature": "",
    "Group": "",
    "GroupIterable": "",
    "KernelEnv": "shape constant resource",
    "Node": "",
    "OpTime": "",
    "Operation": "",
    "Picture": "save",
    "Plan": "start finish",
    "Profile": "table draw timeline save_trace",
    "ShapeContext": "value",
    "Signature": "__call__ map",
    "Step": "run",
    "StepTime": "",
    "Tensor": "shape size",
}
MEMBERS = RECEIVED | {
    "AttrSlice": "find get_bytes",
    "Config": "from_file",
    "CsvDataset": "paths columns read next",
    "Executor": "prepare close",
    "FunctionType": "is_subtype_of",
    "Graph": "from_networkx to_networkx nodes signatures tensor as_default name_scope "
    "control_dependencies",
    "Model": "__call__ map reset close",
    "Session": "run make_callable map stream profile draw reset close",
    "SparseTensor": "shape from_dense from_ragged from_scipy to_scipy to_dense reorder group",
    "TFRecordDataset": "paths next",
    "TensorShape": "is_compatible_with is_subtype_of merge_with relax",
    "TensorSpec": "is_subtype_of",
    "TypeDispatchTable": "targets add_target delete clear dispatch try_generalizing_function_type",
}


def public() -> dict[str, Any]:
    """Every public function and class, by the name that users write."""
    return {
        f"{prefix}.{name}": value
        for prefix, module in MODULES.items()
        for name in sorted(module.__all__, key=str.lower)
        if callable(value := getattr(module, name))
    }


def _parameters(value: Any) -> str:
    if not callable(value):
        return ""
    plain = [
        p.replace(annotation=p.empty, default=... if type(p.default) is frozenset else p.default)
        for p in inspect.signature(value).parameters.values()
        if p.name != "self" and not p.name.startswith("_")
    ]
    return str(inspect.Signature(plain)).replace("Ellipsis", "...")


def _markdown(value: Any) -> Iterator[str]:
    """The parts of a docstring in Google's style."""
    text, *sections = re.split(r"\n\n(\w+):\n", inspect.getdoc(value))
    yield text
    for title, indented in zip(sections[::2], sections[1::2], strict=True):
        body = textwrap.dedent(indented)
        if title == "Example":
            yield f"```pycon\n{body}\n```"
        elif title == "Returns":
            yield f"Returns: {body}"
        else:
            items = (" ".join(item.split()).split(": ", 1) for item in re.split(r"\n(?! )", body))
            yield "\n".join([f"{title}:\n", *(f"- `{name}`: {text}" for name, text in items)])


def _entry(name: str, value: Any) -> Iterator[str]:
    yield f"### {name}"
    if value.__name__ not in RECEIVED and value is not hr.Executor and ".errors." not in name:
        yield f"`{name}{_parameters(value)}`"
    elif hasattr(value, "_fields") and value is not hr.Node:
        yield f"A named tuple of {', '.join(f'`{field}`' for field in value._fields)}."
    yield from _markdown(value)
    for key in MEMBERS.get(value.__name__, "").split():
        member = getattr(value, key)
        yield f"**`{value.__name__}.{key}{_parameters(member)}`**"
        yield from _markdown(member)


def generated() -> dict[Path, str]:
    names, index, entries = public(), ["| In | Names |", "| --- | --- |"], []
    for prefix in MODULES:
        own = {name: value for name, value in names.items() if name.rpartition(".")[0] == prefix}
        # Two names may differ only in case. The second heading's anchor then has a number.
        seen: set[str] = set()
        links = []
        for name, value in own.items():
            anchor = name.replace(".", "").lower()
            links.append(f"[{value.__name__}](#{anchor}{'-1' * (anchor in seen)})")
            seen.add(anchor)
        index.append(f"| `{prefix}` | {', '.join(links)} |")
        entries += [f"## The module {prefix}", *(p for pair in own.items() for p in _entry(*pair))]
    return {PAGE: "\n\n".join([HEAD.rstrip(), "\n".join(index), *entries]) + "\n"}
