"""The arguments and attrs of an op or a function, and how attrs follow from inputs."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

from ..support._lru import LRU
from ..support.errors import InvalidArgumentError, OpError, RefusedError, ResourceExhaustedError
from ..support.locks import cached_property
from ..support.messages import brief, counted, listing, suggestion
from ..types.conversion import dtype_of
from ..types.dtypes import ANY, DType, as_dtype, unknown
from .attr_specs import REQUIRED, AttrSpec, ListAttr, TensorAttr, TypeAttr
from .attrs import AttrSlice

T = TypeVar("T")

# A number attr costs a few bytes to write, and a record for each tensor to honour.
MAX_LIST_LENGTH = 2_000_000
# Two values of one of these types are the same if they are equal, and cost little to keep.
_SIMPLE = frozenset({DType, bool, int, str})
_MAX_KEYED_INPUTS = 8


@dataclass(frozen=True, slots=True)
class Arg:
    """An input or an output: one tensor, or a list of them.

    Its dtype is `dtype` or the value of `type_attr`, and `number_attr` makes it a list of that
    length. Or else `type_list_attr` gives a dtype for each tensor of a list.
    """

    name: str
    dtype: DType | None = None
    type_attr: str | None = None
    number_attr: str | None = None
    type_list_attr: str | None = None

    @property
    def length_attr(self) -> str | None:
        """The attr that gives the length, or None if this is not a list."""
        return self.number_attr or self.type_list_attr

    def count(self, attrs: Mapping[str, Any]) -> int:
        if self.type_list_attr:
            return len(attrs[self.type_list_attr])
        count: int = attrs[self.number_attr] if self.number_attr else 1
        if not 0 <= count <= MAX_LIST_LENGTH:
            error = InvalidArgumentError if count < 0 else ResourceExhaustedError
            raise error(f"attr {self.number_attr!r} must be 0 to {MAX_LIST_LENGTH:,}, got {count}")
        return count

    def dtypes(self, attrs: Mapping[str, Any]) -> list[DType]:
        if self.type_list_attr:
            return list(attrs[self.type_list_attr])
        return [self.dtype or attrs[self.type_attr or ""]] * self.count(attrs)

    def __str__(self) -> str:
        count = f"{self.number_attr} * " if self.number_attr else ""
        return f"{self.name}: {count}{self.dtype or self.type_attr or self.type_list_attr}"


def flat_dtypes(args: Iterable[Arg], attrs: Mapping[str, Any]) -> list[DType]:
    """The dtype of each tensor of some arguments, with lists spread out."""
    return [dtype for arg in args for dtype in arg.dtypes(attrs)]


def grouped(args: Iterable[Arg], attrs: Mapping[str, Any], flat: Sequence[T]) -> list[T | list[T]]:
    """One entry for each argument: its tensor, or its list of tensors."""
    groups: list[T | list[T]] = []
    start = 0
    for arg in args:
        end = start + arg.count(attrs)
        groups.append(list(flat[start:end]) if arg.length_attr else flat[start])
        start = end
    return groups


def first_index(args: Sequence[Arg], attrs: Mapping[str, Any], name: str) -> int:
    """Where the argument with this name starts among the spread-out tensors."""
    names = [arg.name for arg in args]
    if name not in names:
        near = suggestion(name, names)
        raise InvalidArgumentError(f"there is no {name!r} among {listing(names)}{near}")
    return sum(arg.count(attrs) for arg in args[: names.index(name)])


@dataclass(frozen=True, eq=False)
class Signature:
    """Inputs, outputs and attrs. An attr named `prefix*` stands for any number of attrs."""

    name: str
    inputs: tuple[Arg, ...]
    outputs: tuple[Arg, ...]
    attrs: Mapping[str, AttrSpec]

    @cached_property
    def single_output(self) -> bool:
        """Whether the result is one tensor, as opposed to a sequence of them."""
        return len(self.outputs) == 1 and not self.outputs[0].length_attr

    @cached_property
    def inferred_attrs(self) -> frozenset[str]:
        """The attrs that follow from the inputs."""
        names = (name for arg in self.inputs for name in (arg.type_attr, arg.length_attr))
        return frozenset(filter(None, names))

    @cached_property
    def calls_functions(self) -> bool:
        return any("func" in spec.kind for spec in self.attrs.values())

    @cached_property
    def _wildcards(self) -> dict[str, AttrSpec]:
        return {name[:-1]: spec for name, spec in self.attrs.items() if name.endswith("*")}

    @cached_property
    def _resolved(self) -> LRU[object, dict[str, Any]]:
        return LRU(64)

    def resolve(
        self, given: Mapping[str, Any], inputs: Sequence[DType] | None, node: str | None = None
    ) -> AttrSlice:
        """Check attrs and complete them: from the inputs' dtypes if given, then from defaults."""
        # Most nodes of an op have one of a few sets of attrs, and can share it.
        items = tuple(given.items())
        types = tuple([type(value) for _, value in items])
        if inputs is None or len(inputs) > _MAX_KEYED_INPUTS or not _SIMPLE.issuperset(types):
            return AttrSlice.adopt(self._complete(given, inputs), node)
        key = items, types, *inputs
        values = self._resolved.get(key)
        if values is None:
            values = self._complete(given, inputs)
            self._resolved.put(key, values)
        return AttrSlice.adopt(values, node)

    def _complete(self, given: Mapping[str, Any], inputs: Sequence[DType] | None) -> dict[str, Any]:
        values: dict[str, Any] = {}
        for name, value in given.items():
            self._put(values, name, value, given)
        if inputs is not None and (inputs or self.inputs):
            self._infer(values, inputs)
        for name, spec in self.attrs.items():
            if name not in values and name[-1] != "*":
                if spec.default is REQUIRED:
                    raise InvalidArgumentError(f"attr {name!r} ({spec.kind}) needs a value")
                values[name] = spec.default
        return values

    def _put(self, values: dict[str, Any], name: str, value: Any, given: Mapping[str, Any]) -> None:
        spec = self.attrs.get(name) or self._undeclared(name)
        try:
            if spec is None:
                values[name] = AttrSlice({name: value})[name]
            elif isinstance(spec, TensorAttr) and spec.dtype_attr:
                dtype = given.get(spec.dtype_attr)
                values[name] = spec.convert(value, None if dtype is None else as_dtype(dtype))
                values[spec.dtype_attr] = self.attrs[spec.dtype_attr].convert(
                    dtype_of(values[name])
                )
            else:
                values[name] = spec.convert(value)
        except OpError as error:
            raise type(error)(f"attr {name!r}: {error.message}") from None

    def _undeclared(self, name: str) -> AttrSpec | None:
        """The spec of a wildcard attr. Attrs that start with `_` are notes, and have none."""
        if not isinstance(name, str):
            raise InvalidArgumentError(f"an attr's name is a string, not {brief(name)}")
        for prefix, spec in self._wildcards.items():
            if name.startswith(prefix):
                return spec
        if name.startswith("_"):
            return None
        near = suggestion(name, self.attrs)
        raise RefusedError(f"unknown attr {name!r}{near}; the attrs are: {listing(self.attrs)}")

    def _infer(self, values: dict[str, Any], inputs: Sequence[DType]) -> None:
        start = 0
        source: dict[str | None, str] = {}
        for arg, count in zip(self.inputs, self._input_counts(values, len(inputs)), strict=True):
            found, start = inputs[start : start + count], start + count
            if arg.length_attr and arg.length_attr not in values:
                self._put(values, arg.length_attr, count if arg.number_attr else list(found), {})
            if arg.type_attr and arg.type_attr not in values:
                if not found and self.attrs[arg.type_attr].default is REQUIRED:
                    continue
                value = found[0] if found else self.attrs[arg.type_attr].default
                self._put(values, arg.type_attr, value, {})
                source[arg.type_attr] = f"input {arg.name!r}"
            for index, expected in enumerate(arg.dtypes(values)):
                if found[index] is not expected and found[index] is not unknown:
                    label = f"{arg.name}[{index}]" if arg.length_attr else arg.name
                    attr = arg.type_attr or arg.type_list_attr
                    why = f"{source.get(arg.type_attr, f'attr {attr!r}')} is" if attr else "must be"
                    raise InvalidArgumentError(
                        f"input {label!r} is {found[index]}, but {why} {expected}; "
                        "ops do not promote, so cast it first"
                    )

    def _input_counts(self, values: Mapping[str, Any], total: int) -> list[int]:
        """Share the inputs among the arguments. Lists of unstated length take what is left."""
        open_args = [a for a in self.inputs if a.length_attr and a.length_attr not in values]
        counts = [-1 if arg in open_args else arg.count(values) for arg in self.inputs]
        left = total - sum(count for count in counts if count > 0)
        if len({arg.length_attr for arg in open_args}) > 1:
            raise InvalidArgumentError(f"attr {open_args[0].length_attr!r} needs a value")
        if left < 0 or (left % len(open_args) if open_args else left):
            takes = ", ".join(map(str, self.inputs[:12])) or "none"
            missing = "" if open_args else f"takes {counted(total - left, 'input')} but "
            raise InvalidArgumentError(f"{missing}got {total}; the inputs are: {takes}")
        return [left // len(open_args) if count < 0 else count for count in counts]


_SIGNATURE = re.compile(r"\s*(\w+)\s*\((.*)\)\s*(?:->(.*))?", re.DOTALL | re.ASCII)
_ARG = re.compile(r"\s*(\w+)\s*:\s*(?:(\w+)\s*\*\s*)?(\w+)\s*", re.ASCII)


def parse_signature(text: str, attrs: Mapping[str, AttrSpec]) -> Signature:
    """Read a declaration such as `"ConcatV2(values: N * T, axis: Tidx) -> output: T"`."""
    match = _SIGNATURE.fullmatch(text)
    if not match:
        raise InvalidArgumentError(f"{text!r} does not have the form 'Name(x: T) -> y: T'")
    inputs, outputs = (
        tuple(_parse_arg(part, attrs) for part in (side or "").split(",") if part.strip())
        for side in match.group(2, 3)
    )
    return Signature(match[1], inputs, outputs, dict(attrs))


def _parse_arg(text: str, attrs: Mapping[str, AttrSpec]) -> Arg:
    match = _ARG.fullmatch(text)
    if not match:
        raise InvalidArgumentError(f"{text.strip()!r} does not have the form 'x: T' or 'x: N * T'")
    name, number, kind = match.groups()
    spec = attrs.get(kind)
    if number and getattr(attrs.get(number), "kind", None) != "int":
        raise InvalidArgumentError(f"argument {name!r}: {number!r} is not a declared IntAttr")
    if isinstance(spec, TypeAttr):
        return Arg(name, type_attr=kind, number_attr=number)
    if isinstance(spec, ListAttr) and isinstance(spec.item, TypeAttr) and not number:
        return Arg(name, type_list_attr=kind)
    if kind not in map(str, ANY):
        message = f"argument {name!r}: {kind!r} is neither a dtype nor a declared TypeAttr"
        raise InvalidArgumentError(message)
    return Arg(name, dtype=as_dtype(kind), number_attr=number)
