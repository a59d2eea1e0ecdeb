"""Takes nested lists, tuples, dicts and dataclasses apart, and puts them together again."""

from __future__ import annotations

from collections import OrderedDict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import fields, is_dataclass
from typing import Any, NamedTuple, Self, TypeAlias

from ..graphs.support.errors import InvalidArgumentError
from ..graphs.support.messages import brief, counted


class Composite:
    """A value made of several tensors, such as a sparse tensor, that is fed and fetched whole."""

    __slots__ = ()

    def components(self) -> Sequence[Any]:
        raise NotImplementedError

    @classmethod
    def from_components(cls, components: Sequence[Any]) -> Self:
        raise NotImplementedError


class Branch(NamedTuple):
    """A container without its leaves. It is hashable, and equal for equal nestings."""

    kind: Any
    keys: tuple[Any, ...] | None
    children: tuple[Structure, ...]


# None is a leaf.
Structure: TypeAlias = Branch | None


def flatten(value: Any, mappings: list[Any] | None = None) -> tuple[list[Any], Structure]:
    """The leaves in order, and the structure that `pack` needs. A None value has no leaves.

    `pack` makes a dict of any mapping but an OrderedDict. Those that were not are added to
    `mappings`, each with the number of leaves before it.
    """
    leaves: list[Any] = []
    return leaves, _flatten(value, leaves, mappings)


def _flatten(value: Any, leaves: list[Any], mappings: list[Any] | None) -> Structure:
    opened = _open(value)
    if opened is None:
        leaves.append(value)
        return None
    kind, keys, items = opened
    if kind is dict and type(value) is not dict and mappings is not None:
        mappings.append((len(leaves), value))
    return Branch(kind, keys, tuple([_flatten(item, leaves, mappings) for item in items]))


def _open(value: Any) -> tuple[Any, tuple[Any, ...] | None, Sequence[Any]] | None:
    """A container's kind, keys and items, or None for a leaf."""
    kind = type(value)
    if isinstance(value, (list, tuple)):
        return kind, None, value
    if isinstance(value, Mapping):
        return kind if kind is OrderedDict else dict, tuple(value), tuple(value.values())
    if isinstance(value, Composite):
        return kind, None, value.components()
    if value is None:
        return kind, None, ()
    if is_dataclass(kind):
        names = dict.fromkeys([field.name for field in fields(kind) if hasattr(value, field.name)])
        names.update(getattr(value, "__dict__", ()))
        return kind, tuple(names), [getattr(value, name) for name in names]
    return None


def flatten_as(structure: Structure, value: Any, *path: Any) -> list[Any]:
    """What `value` has at each leaf of `structure`. `path` names the value in errors.

    A list may stand for a tuple, and keys may be in any order.
    """
    if structure is None:
        return [value]
    opened = _open(value)
    if opened is None or not _is_alike(structure, *opened):
        message = f"{path_label(path)} must be {_described(structure)}, got {brief(value)}"
        raise InvalidArgumentError(message)
    _, keys, items = opened
    found = dict(zip(keys or (key for key, _ in _labelled(structure)), items, strict=True))
    return [
        leaf
        for key, child in _labelled(structure)
        for leaf in flatten_as(child, found[key], *path, key)
    ]


def _is_alike(
    branch: Branch, kind: Any, keys: tuple[Any, ...] | None, items: Sequence[Any]
) -> bool:
    if len(items) != len(branch.children) or set(keys or ()) != set(branch.keys or ()):
        return False
    return kind is branch.kind or any(
        issubclass(kind, family) and issubclass(branch.kind, family)
        for family in ((list, tuple), dict)
    )


def _described(branch: Branch) -> str:
    if branch.kind is type(None):
        return "None"
    if branch.keys is not None:
        return f"a {branch.kind.__name__} with the keys {brief(list(branch.keys))}"
    return f"a {branch.kind.__name__} of {counted(len(branch.children), 'item')}"


def _labelled(branch: Branch) -> Iterator[tuple[Any, Structure]]:
    keys = branch.keys or getattr(branch.kind, "_fields", None) or range(len(branch.children))
    return zip(keys, branch.children, strict=True)


def paths(structure: Structure) -> list[tuple[Any, ...]]:
    """For each leaf, the keys, field names and positions that lead to it."""
    if structure is None:
        return [()]
    return [(key, *rest) for key, child in _labelled(structure) for rest in paths(child)]


def path_label(path: Sequence[Any]) -> str:
    """A path as Python would spell it, such as `params['w']`."""
    return f"{path[0]}{''.join(f'[{brief(key)}]' for key in path[1:])}"


def pack(structure: Structure, leaves: Iterable[Any]) -> Any:
    """The inverse of `flatten`: put the leaves into containers with this structure."""
    return _pack(structure, iter(leaves))


def _pack(structure: Structure, leaves: Iterator[Any]) -> Any:
    if structure is None:
        return next(leaves)
    kind, keys, children = structure
    return _container(kind, keys, [_pack(child, leaves) for child in children])


def pack_like(value: Any, leaves: Iterator[Any], remake: Callable[[Any, Any], Any]) -> Any:
    """`value` with other leaves. `remake(mapping, items)` makes each mapping that is no dict."""
    opened = _open(value)
    if opened is None:
        return next(leaves)
    kind, keys, items = opened
    made = _container(kind, keys, [pack_like(item, leaves, remake) for item in items])
    return remake(value, made) if kind is dict and type(value) is not dict else made


def map_items(function: Callable[[Any], Any], value: Any) -> Any:
    """A container like `value`, with `function` of each of its own items. A leaf stays as it is."""
    opened = None if isinstance(value, Composite) else _open(value)
    return value if opened is None else _container(*opened[:2], list(map(function, opened[2])))


def _container(kind: Any, keys: tuple[Any, ...] | None, items: list[Any]) -> Any:
    if keys is not None and issubclass(kind, dict):
        return kind(zip(keys, items, strict=True))
    if keys is not None:
        # A dataclass is copied as `copy` would, as its __init__ may compute or check its fields.
        made = object.__new__(kind)
        for name, item in zip(keys, items, strict=True):
            object.__setattr__(made, name, item)
        return made
    if issubclass(kind, Composite):
        return kind.from_components(items)
    if hasattr(kind, "_fields"):
        return kind(*items)
    return None if kind is type(None) else kind(items)
