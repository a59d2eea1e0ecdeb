"""The table of ops. An op is declared once, and all else is derived from that declaration."""

from __future__ import annotations

import inspect
import keyword
from collections.abc import Callable, Mapping
from contextvars import ContextVar
from dataclasses import dataclass
from typing import Any, TypeAlias, TypeVar

from ..support.errors import AlreadyExistsError, InvalidArgumentError, NotFoundError
from ..support.messages import brief, suggestion
from .attr_specs import AttrSpec
from .attrs import AttrSlice
from .kernel_api import Kernel, KernelEnv, ShapeContext
from .signature import Signature, parse_signature
from .traits import Effect, Traits

KernelFactory: TypeAlias = Callable[[AttrSlice, KernelEnv], Kernel]
# Gives a shape for a single output, else a flat sequence of shapes.
ShapeFunction: TypeAlias = Callable[[ShapeContext], Any]
F = TypeVar("F", bound=KernelFactory)

USER_FAMILY = "user"


@dataclass(frozen=True, eq=False, repr=False)
class OpDef(Signature, Traits):
    """An op's declaration. `op` and `Traits` describe the fields."""

    factory: KernelFactory
    shape: ShapeFunction | None
    known: ShapeFunction | None
    doc: str
    family: str
    builtin: bool

    def __repr__(self) -> str:
        return f"<op {self.name}>"

    def __reduce_ex__(self, protocol: Any) -> Any:
        # Every process has the built-in ops; a user's op has to travel.
        return (find_op, (self.name,)) if self.builtin else super().__reduce_ex__(protocol)


_OPS: dict[str, OpDef] = {}
# Users' ops that came from another process with a graph. They hide this process's own.
CARRIED_OPS: ContextVar[Mapping[str, OpDef]] = ContextVar("headrace.carried_ops", default=_OPS)


def op(
    signature: str,
    *,
    attrs: Mapping[str, AttrSpec] | None = None,
    shape: ShapeFunction | None = None,
    known: ShapeFunction | None = None,
    fresh: bool = False,
    stateful: bool = False,
    commutative: bool = False,
    doc: str | None = None,
) -> Callable[[F], F]:
    """Declare an op, by decorating the factory `(attrs, env) -> kernel`.

    Args:
        signature: Such as `"Scale(x: T) -> y: T"`. A type is a dtype, a type attr, `N * T` for a
            list of `N` tensors, or an attr that is a list of types.
        attrs: The kind of each attr, by name.
        shape: Infers the output shapes from a `ShapeContext`. Without it they are unknown.
        known: Infers a single output's value, or part of it, for the sake of later shapes.
        fresh: The outputs are new, writable arrays that share memory with nothing else.
        stateful: The op has an effect, or may give other results for the same inputs. Such nodes
            run in the order in which they were added, and are never folded or shared.
        commutative: The order of the inputs does not matter.
        doc: The description, if it is not the factory's docstring.
    """
    return OpFamily(USER_FAMILY)(
        signature,
        attrs=attrs,
        shape=shape,
        known=known,
        doc=doc,
        fresh=fresh,
        commutative=commutative,
        # What a user's op touches is not known, so it is ordered against every other effect.
        effect=Effect.WRITE if stateful else Effect.NONE,
    )


@dataclass(frozen=True)
class OpFamily:
    """Declares the ops of one family. Each folder of `kernels/` has one, named `op`."""

    name: str

    def __call__(
        self,
        signature: str,
        *,
        attrs: Mapping[str, AttrSpec] | None = None,
        shape: ShapeFunction | None = None,
        known: ShapeFunction | None = None,
        doc: str | None = None,
        **traits: Any,
    ) -> Callable[[F], F]:
        """As `hr.op`, with any of the fields of `Traits`."""
        specs = dict(attrs or {})
        for name, spec in specs.items():
            if not isinstance(spec, AttrSpec):
                message = f"attr {name!r} must be declared with a kind such as hr.IntAttr()"
                raise InvalidArgumentError(f"{message}, not {brief(spec)}")
        parsed = parse_signature(signature, specs)
        _check_names(parsed)

        def register(factory: F) -> F:
            old = _OPS.get(parsed.name)
            # Running a notebook's cell again declares the same function again.
            if old is not None and (old.builtin or _origin(old.factory) != _origin(factory)):
                raise AlreadyExistsError(f"there is already an op named {parsed.name!r}")
            _OPS[parsed.name] = OpDef(
                **vars(parsed),
                factory=factory,
                shape=shape,
                known=known,
                doc=inspect.cleandoc(doc or factory.__doc__ or ""),
                family=self.name,
                builtin=self.name != USER_FAMILY,
                **traits,
            )
            return factory

        return register


def _origin(factory: KernelFactory) -> tuple[object, object]:
    return getattr(factory, "__module__", None), getattr(factory, "__qualname__", factory)


def _check_names(signature: Signature) -> None:
    """These names become a Python function and its parameters."""
    parameters = [arg.name for arg in signature.inputs] + [a.rstrip("*") for a in signature.attrs]
    # The optimiser's own ops start with an underscore, and have no function.
    for name in (signature.name.removeprefix("_"), *parameters):
        if not name.isidentifier() or keyword.iskeyword(name) or name.startswith("_"):
            raise InvalidArgumentError(
                f"{name!r} cannot be a public Python name", op=signature.name
            )
    if len({"name", *parameters}) <= len(parameters):
        message = "inputs and attrs need different names, and none can be called 'name'"
        raise InvalidArgumentError(message, op=signature.name)


def find_op(name: str) -> OpDef:
    found = (CARRIED_OPS.get().get(name) or _OPS.get(name)) if isinstance(name, str) else None
    if found is None:
        raise NotFoundError(f"unknown op {brief(name)}{suggestion(name, _OPS)}")
    return found


def is_op(name: str) -> bool:
    return name in _OPS or name in CARRIED_OPS.get()


def all_ops() -> list[OpDef]:
    return [_OPS[name] for name in sorted(_OPS) if not name.startswith("_")]
