"""Sorts the arguments of a call into tensors, which a trace takes, and literals, which it fixes."""

from __future__ import annotations

import inspect
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from typing import Any

import numpy as np

from ...graphs.columns.column import Frame
from ...graphs.columns.packed import PackedStrings
from ...graphs.columns.tables import as_table, has_arrow_interface
from ...graphs.support._lru import LRU
from ...graphs.support.errors import InvalidArgumentError, OpError
from ...graphs.support.source_lines import call_traced
from ...graphs.types.conversion import dtype_of, to_array
from ...graphs.types.dtypes import BOOL, REAL
from ...graphs.types.shapes import TensorSpec
from ..building.tensor import Tensor
from ..nest import Structure, flatten, pack_like, path_label, paths
from .frames import schema_of, traced_frame
from .function_type import FunctionType
from .literals import literal_key, mapping_key
from .mappings import with_items
from .object_state import PLAIN, State, float_bits

_SCALARS = frozenset(dtype.dtype.type for dtype in REAL | BOOL)


def signature_of(function: Callable[..., Any]) -> inspect.Signature:
    try:
        return inspect.signature(function)
    except ValueError:
        # Some built-in functions and ufuncs do not say.
        return inspect.signature(lambda *args, **kwargs: None)


def is_tensor(value: object) -> bool:
    """Whether an argument is an array, a NumPy scalar or a Tensor, or stands for one."""
    return (
        hasattr(type(value), "__array__") or type(value) is TensorSpec or has_arrow_interface(value)
    )


def _is_input(value: object) -> bool:
    """Whether an argument becomes a placeholder of the trace.

    An unknown size does not: it is a literal, as its number would be, and the trace captures it.
    """
    return is_tensor(value) and not (isinstance(value, Tensor) and value.graph.is_weak(value))


class Call:
    """One call's arguments, bound to their parameters and taken apart.

    `given` has the tensor arguments as the caller gave them, `values` the same with each column or
    frame opened, and `tensors` has them converted. `frames` has those that are frames, by position.
    `owner` is the object that the function belongs to, such as a method's `self`, or None.
    `aliases` gives the state that stands for an object's present one, if another does.
    """

    def __init__(
        self,
        signature: inspect.Signature,
        args: Sequence[Any],
        kwargs: Mapping[str, Any],
        owner: object,
        aliases: LRU[State, State],
    ) -> None:
        bound = signature.bind(*args, **kwargs)
        self.signature = signature
        self.passed = set(bound.arguments)
        bound.apply_defaults()
        self._arguments = bound.arguments
        mappings: list[Any] = []
        try:
            self.leaves, self.structure = flatten(bound.arguments, mappings)
        except RecursionError:
            message = "an argument contains itself, or is nested too deeply"
            raise InvalidArgumentError(message) from None
        # None marks a tensor's place.
        keys = [None if _is_input(x) else literal_key(x) for x in self.leaves]
        self.owner = owner
        keys.append(None if owner is None else State(owner))
        # Each object among the arguments, with its state.
        self.objects: list[tuple[object, State]] = []
        if State in map(type, keys):
            for place, value in enumerate([*self.leaves, owner]):
                if type(state := keys[place]) is State:
                    keys[place] = state = aliases.get(state) or state
                    self.objects.append((value, state))
        self.owner_state = keys.pop()
        self.literals = tuple(keys)
        self.places = [place for place, key in enumerate(self.literals) if key is None]
        self.given = [self.leaves[place] for place in self.places]
        self.values = [self._labelled(_opened, *pair) for pair in enumerate(self.given)]
        self.tensors = [self._labelled(_converted, *pair) for pair in enumerate(self.values)]
        found = [x if isinstance(x, Frame) else traced_frame(x) for x in self.values]
        self.frames = {position: frame for position, frame in enumerate(found) if frame is not None}
        schemas = tuple([(position, schema_of(frame)) for position, frame in self.frames.items()])
        kinds = tuple([(place, mapping_key(x)) for place, x in mappings]) if mappings else ()
        unusual = tuple(_non_string_keys(self.structure))
        fixed = self.structure, self.literals, unusual, kinds, self.owner_state, schemas
        self.type = FunctionType(map(_spec, self.tensors), _fixed=fixed)

    def _labelled(self, convert: Callable[[Any], Any], position: int, value: Any) -> Any:
        try:
            return convert(value)
        except OpError as error:
            label = path_label(paths(self.structure)[self.places[position]])
            raise type(error)(f"argument {label}: {error.message}") from None

    def invoke(self, function: Callable[..., Any], placeholders: Iterable[Tensor]) -> Any:
        """Call the Python function, with `placeholders` in the places of the tensors."""
        leaves = list(self.leaves)
        for place, tensor in zip(self.places, placeholders, strict=True):
            leaves[place] = tensor
        every = paths(self.structure)
        needed = self.passed | {every[place][0] for place in self.places}
        # Other defaults are left to the function, which may care whether they were passed.
        arguments = {
            name: value
            for name, value in pack_like(self._arguments, iter(leaves), with_items).items()
            if name in needed
            or self.signature.parameters[name].kind is inspect.Parameter.POSITIONAL_ONLY
        }
        bound = inspect.BoundArguments(self.signature, arguments)
        return call_traced(function, *bound.args, **bound.kwargs)


def _opened(value: Any) -> Any:
    """A stream can be read only once."""
    table = None if isinstance(value, (np.ndarray, np.generic, Tensor)) else as_table(value)
    return value if table is None else table


def _converted(value: Any) -> Any:
    return value if isinstance(value, (Tensor, TensorSpec, Frame)) else to_array(value, None, True)


def _spec(value: Any) -> TensorSpec:
    if isinstance(value, Frame):
        return TensorSpec([value.rows, len(value.names)], schema_of(value).dtype)
    if isinstance(value, (np.ndarray, PackedStrings)):
        return TensorSpec(value.shape, dtype_of(value))
    return TensorSpec(value.shape, value.dtype)


def _non_string_keys(structure: Structure) -> Iterator[Hashable]:
    """Literal keys for the keys of dicts, since a `Structure` takes 1, 1.0 and True as equal."""
    if structure is not None:
        yield from (literal_key(key) for key in structure.keys or () if type(key) is not str)
        for child in filter(None, structure.children):
            yield from _non_string_keys(child)


def quick_key(values: Iterable[Any], key: list[Any], tensors: list[Any]) -> bool:
    """Extend `key` with a cheap description of `values`, and `tensors` with the arrays among them.

    Calls with equal keys have equal types, so the key finds a trace without binding the arguments.
    Returns False, and the key is then useless, if a value is not of one of the commonest kinds.
    """
    for value in values:
        kind = type(value)
        if kind is np.ndarray:
            key += value.dtype, value.shape
            tensors.append(value)
        elif kind in PLAIN:
            key += kind, value
        elif kind is float:
            key += kind, float_bits(value)
        elif kind in _SCALARS:
            key += kind, None
            tensors.append(value)
        elif kind is list or kind is tuple or kind is dict:
            key += kind, len(value)
            # Only the values of a dict can be tensors.
            if kind is dict and not PLAIN.issuperset(map(type, value)):
                return False
            if not quick_key([*value, *value.values()] if kind is dict else value, key, tensors):
                return False
        else:
            return False
    return True
