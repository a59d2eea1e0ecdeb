"""Takes nested lists, tuples and dicts apart into their leaves, and puts them together again."""

from __future__ import annotations

from collections import OrderedDict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple, Self, TypeAlias


class Composite:
    """A value made of several tensors, such as a sparse tensor, that is fed and fetched whole."""

    __slots__ = ()

    def _components(self) -> Sequence[Any]:
        raise NotImplementedError

    @classmethod
    def _from_components(cls, components: Sequence[Any]) -> Self:
        raise NotImplementedError


class Branch(NamedTuple):
    """A container without its leaves. It is hashable, and equal for equal nestings."""

    kind: Any
    keys: tuple[Any, ...] | None
    children: tuple[Structure, ...]


# None is a leaf.
Structure: TypeAlias = Branch | None


def flatten(value: Any) -> tuple[list[Any], Structure]:
    """The leaves in order, and the structure that `pack` needs. A None value has no leaves."""
    leaves: list[Any] = []
    return leaves, _flatten(value, leaves)


def _flatten(value: Any, leaves: list[Any]) -> Structure:
    keys = None
    kind = type(value)
    items: Iterable[Any]
    if isinstance(value, (list, tuple)):
        items = value
    elif isinstance(value, Mapping):
        kind, keys, items = kind if kind is OrderedDict else dict, tuple(value), value.values()
    elif isinstance(value, Composite):
        items = value._components()
    elif value is None:
        items = ()
    else:
        leaves.append(value)
        return None
    return Branch(kind, keys, tuple([_flatten(item, leaves) for item in items]))


def pack(structure: Structure, leaves: Iterable[Any]) -> Any:
    return _pack(structure, iter(leaves))


def _pack(structure: Structure, leaves: Iterator[Any]) -> Any:
    if structure is None:
        return next(leaves)
    kind, keys, children = structure
    items = [_pack(child, leaves) for child in children]
    if keys is not None:
        return kind(zip(keys, items, strict=True))
    if issubclass(kind, Composite):
        return kind._from_components(items)
    if hasattr(kind, "_fields"):
        return kind(*items)
    return None if kind is type(None) else kind(items)
