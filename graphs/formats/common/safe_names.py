"""Replacements for names that TensorFlow would refuse."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence

# The attr in which a renamed node keeps its own name.
ORIGINAL_NAME = "_headrace_name"

_NODE = re.compile(r"[A-Za-z0-9.][A-Za-z0-9_./>-]*")
# A name in CamelCase may belong to one of TensorFlow's ops.
_FUNCTION = re.compile(r"(?!_?[A-Z][A-Za-z0-9]*$)[A-Za-z0-9_.-]+")
_UNSAFE = re.compile(r"[^A-Za-z0-9_./-]")


def safe_node_names(names: Sequence[str]) -> list[str]:
    def repair(name: str) -> str:
        name = _UNSAFE.sub("_", name)
        return name if _NODE.fullmatch(name) else f"n{name}"

    return _distinct(names, repair, lambda name: _NODE.fullmatch(name) is not None)


def safe_function_names(names: Sequence[str], is_op: Callable[[str], bool]) -> list[str]:
    """Distinct, valid names. None is an op's, as a direct call has the function's name as op."""
    return _distinct(
        names,
        lambda name: _UNSAFE.sub("_", name).replace("/", "_") or "function",
        lambda name: _FUNCTION.fullmatch(name) is not None and not is_op(name),
    )


def _distinct(
    names: Sequence[str], repair: Callable[[str], str], is_safe: Callable[[str], bool]
) -> list[str]:
    """Make names safe and distinct. The first use of a safe name keeps it; others get suffixes."""
    unclaimed = set(filter(is_safe, names))
    taken = set(unclaimed)
    suffixes: dict[str, int] = {}
    result = []
    for name in names:
        if name in unclaimed:
            unclaimed.remove(name)
        else:
            name = base = repair(name)
            while name in taken or not is_safe(name):
                suffixes[base] = suffixes.get(base, 0) + 1
                name = f"{base}_{suffixes[base]}"
            taken.add(name)
        result.append(name)
    return result
