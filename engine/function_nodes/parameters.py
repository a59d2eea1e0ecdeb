"""Decides which parameter of a function each of its node's edges goes to.

An edge goes to the parameter that its `dst_input` names or numbers, else to the one with its
source's name, else to the one with its output's name, else to the only one left.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from inspect import Parameter
from typing import Any, NamedTuple

import numpy as np

from ...graphs.formats.common.from_networkx import Edge, is_number, missing_input, require_no_doubt
from ...graphs.support.errors import InvalidArgumentError
from ...graphs.support.messages import brief, listing, suggestion
from ..tracing.call_arguments import signature_of

_COMMUTATIVE = frozenset({
    np.add, np.multiply, np.maximum, np.minimum, np.fmax, np.fmin, np.equal, np.not_equal, np.hypot,
    np.logical_and, np.logical_or, np.logical_xor, np.bitwise_and, np.bitwise_or, np.bitwise_xor,
    np.logaddexp, np.logaddexp2, np.gcd, np.lcm,
})  # fmt: skip


class Parameters(NamedTuple):
    """What a function takes.

    Attributes:
        required: For each named parameter, in order, whether it needs a value.
        positional: The leading ones, which can be given by position.
        defaults: Those of the positional ones, to fill a gap before one that has no keyword.
        by_position_only: How many of the positional ones have no keyword.
    """

    required: Mapping[str, bool]
    positional: Sequence[str] = ()
    defaults: Mapping[str, Any] = {}
    by_position_only: int = 0
    takes_args: bool = False
    takes_kwargs: bool = False
    commutative: bool = False


class Wire(NamedTuple):
    """An edge, with the tensor that it carries or a nest of them. `output` is the tensor's name."""

    edge: Edge
    value: Any
    output: str | None


def parameters_of(function: Callable[..., Any]) -> Parameters:
    if isinstance(function, np.ufunc):
        names = ["x"] if function.nin == 1 else [f"x{n + 1}" for n in range(function.nin)]
        required = dict.fromkeys(names, True)
        return Parameters(required, names, {}, len(names), False, True, function in _COMMUTATIVE)
    every = list(signature_of(function).parameters.values())
    kinds = [parameter.kind for parameter in every]
    named = [p for p in every if p.kind not in (p.VAR_POSITIONAL, p.VAR_KEYWORD)]
    positional = [p for p in named if p.kind is not p.KEYWORD_ONLY]
    return Parameters(
        {p.name: p.default is p.empty for p in named},
        [p.name for p in positional],
        {p.name: p.default for p in positional},
        kinds.count(Parameter.POSITIONAL_ONLY),
        Parameter.VAR_POSITIONAL in kinds,
        Parameter.VAR_KEYWORD in kinds,
    )


class Binding:
    """The value of each parameter, by its name or, for an item of `*args`, by its position."""

    def __init__(
        self, parameters: Parameters, attrs: Mapping[str, Any], wires: Sequence[Wire]
    ) -> None:
        self._parameters = parameters
        self.values: dict[str | int, Any] = {}
        self.sources: dict[str | int, Wire] = {}
        for name, value in attrs.items():
            self.values[self._named(name, f"unknown attr {brief(name)}")] = value
        left = []
        for wire in wires:
            if (port := wire.edge.data.get("dst_input")) is None:
                left.append(wire)
            else:
                self._give(self._port(wire, port), wire)
        left = self._by_name(left, lambda wire: wire.edge.source)
        left = self._by_name(left, lambda wire: wire.output)
        self._give_the_rest(self._spread(left))
        for name in self._missing():
            raise missing_input(f"parameter {name!r}", name)

    def in_order(self) -> list[str | int]:
        """The parameters that edges go to, in the order in which `arguments` gives them."""
        names = [name for name in self._parameters.required if name in self.sources]
        numbers = sorted(key for key in self.sources if isinstance(key, int))
        count = sum(name in self.sources for name in self._parameters.positional)
        return list(dict.fromkeys([*names[:count], *numbers, *names, *self.sources]))

    def arguments(self) -> tuple[list[Any], dict[str, Any]]:
        parameters, values = (
            self._parameters,
            {key: self.values[key] for key in [*self.in_order(), *self.values]},
        )
        positional = parameters.positional
        count = max([key + 1 for key in values if isinstance(key, int)], default=0)
        only = positional[: parameters.by_position_only]
        count = max([count, *(n + 1 for n, name in enumerate(only) if name in values)])
        args = [values.pop(name, parameters.defaults.get(name)) for name in positional[:count]]
        for position in range(len(positional), count):
            if position not in values:
                raise missing_input(f"input {position}", "")
            args.append(values.pop(position))
        return args, {str(name): value for name, value in values.items()}

    def _named(self, name: object, fault: str) -> str:
        names = self._parameters.required
        if not isinstance(name, str) or not (name in names or self._parameters.takes_kwargs):
            near = suggestion(name, names)
            raise InvalidArgumentError(f"{fault}{near}; the parameters are: {listing(names)}")
        return name

    def _port(self, wire: Wire, port: Any) -> str | int:
        positional = self._parameters.positional
        if is_number(port) and 0 <= port < len(positional):
            return str(positional[port])
        if is_number(port) and port >= 0 and self._parameters.takes_args:
            return int(port)
        return self._named(port, f"the edge from {wire.edge.source!r} has dst_input={brief(port)}")

    def _give(self, key: str | int, wire: Wire) -> None:
        if key in self.values:
            first = repr(self.sources[key].edge.source) if key in self.sources else "attrs"
            message = f"parameter {key!r} is given twice, by {first} and {wire.edge.source!r}"
            raise InvalidArgumentError(message)
        self.values[key], self.sources[key] = wire.value, wire

    def _free(self) -> list[str]:
        return [name for name in self._parameters.required if name not in self.values]

    def _missing(self) -> list[str]:
        return [name for name in self._free() if self._parameters.required[name]]

    def _by_name(self, wires: list[Wire], name_of: Callable[[Wire], str | None]) -> list[Wire]:
        """Place each wire that alone has the name of a free parameter, and give back the others."""
        names, free, left = list(map(name_of, wires)), set(self._free()), []
        for name, wire in zip(names, wires, strict=True):
            if name in free and names.count(name) == 1:
                self._give(str(name), wire)
            else:
                left.append(wire)
        return left

    def _spread(self, wires: list[Wire]) -> list[Wire]:
        """With too few edges, or for a model, the items of a dict go to the parameters by name."""
        if self._parameters.positional and len(self._missing()) <= len(wires):
            return wires
        free, left = set(self._free()), []
        for wire in wires:
            names = [n for n in wire.value if n in free] if isinstance(wire.value, dict) else []
            for name in names:
                self._give(name, wire._replace(value=wire.value[name]))
            if not names:
                left.append(wire)
        return left

    def _give_the_rest(self, wires: list[Wire]) -> None:
        if not wires:
            return
        parameters, edges = self._parameters, [wire.edge for wire in wires]
        keys: Sequence[str | int] = self._missing()
        if len(wires) < len(keys):
            raise missing_input(f"parameter {keys[len(wires)]!r}", str(keys[len(wires)]))
        # A function that takes anything is likelier to want its only input by position.
        by_position = parameters.takes_args and len(wires) + len(self.sources) == 1
        if (
            not keys
            and parameters.takes_kwargs
            and not (parameters.by_position_only or by_position)
        ):
            for wire in wires:
                self._give(wire.edge.source, wire)
            return
        if len(wires) > len(keys) and parameters.takes_args:
            start = len(parameters.positional)
            places = range(start, start + len(wires) + len(self.values))
            keys = [*keys, *(place for place in places if place not in self.values)][: len(wires)]
        elif not keys and len(self._free()) == len(wires):
            keys = self._free()
        if len(wires) > len(keys):
            sources, free = listing([edge.source for edge in edges]), self._free()
            fault = f"give a dst_input among {listing(free)}" if free else "no parameter is left"
            raise InvalidArgumentError(f"cannot place the edges from {sources}: {fault}")
        require_no_doubt(edges, commutative=parameters.commutative)
        for key, wire in zip(keys, wires, strict=True):
            self._give(key, wire)
