"""The table of ops. An op is declared once, and all else is derived from that declaration."""

from __future__ import annotations

import inspect
import keyword
from collections.abc import Callable, Mapping
from contextvars import ContextVar
from dataclasses import dataclass
from typing import Any, TypeAlias, TypeVar

from ..support.errors import AlreadyExistsError, InvalidArgumentError, NotFoundError
from ..support.messages import brief
from .attr_specs import AttrSpec
from .attrs import AttrSlice
from .kernel_api import Kernel, KernelEnv, ShapeContext
from .names import RESERVED, op_suggestion
from .plugins import import_plugins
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
        return (built_in, (self.name,)) if self.builtin else super().__reduce_ex__(protocol)


# For each built-in op, what imports its family. `kernels/__init__.py` fills this in.
FAMILY_LOADERS: dict[str, Callable[[], object]] = {}
_BUILT_IN: dict[str, OpDef] = {}
# The ops declared so far. Here a user's op hides a built-in one of the same name.
_OPS: dict[str, OpDef] = {}
# Each is called with the name of a user's op when it is declared, to drop what it has cached.
ON_DECLARE: list[Callable[[str], object]] = []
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

    Example:
        >>> @hr.op("Halve(x: float64) -> y: float64")
        ... def halve(attrs, env):
        ...     return lambda x: x / 2
        >>> hr.ops.Halve([3.0])
        array([1.5])
    """
    if not isinstance(signature, str):
        message = "hr.op takes the op's signature first, as in @hr.op(\"Scale(x: float32) -> "
        raise InvalidArgumentError(f'{message}y: float32"), not {brief(signature)}')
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
            definition = OpDef(
                **vars(parsed),
                factory=factory,
                shape=shape,
                known=known,
                doc=inspect.cleandoc(doc or factory.__doc__ or ""),
                family=self.name,
                builtin=self.name != USER_FAMILY,
                **traits,
            )
            (_add_built_in if definition.builtin else _add_users)(definition)
            return factory

        return register


def _add_built_in(op: OpDef) -> None:
    if _BUILT_IN.setdefault(op.name, op) is not op:
        raise AlreadyExistsError(f"there is already an op named {op.name!r}")
    _OPS.setdefault(op.name, op)


def _add_users(op: OpDef) -> None:
    old = _OPS.get(op.name)
    # Running a notebook's cell again declares the same function again.
    clash = old is not None and not old.builtin and _origin(old.factory) != _origin(op.factory)
    internal = op.name.startswith("_") and op.name in FAMILY_LOADERS
    if clash or internal or op.name in RESERVED:
        raise AlreadyExistsError(f"there is already an op named {op.name!r}")
    if _looks_like_kernel(op):
        raise InvalidArgumentError(factory_advice(op), op=op.name)
    _OPS[op.name] = op
    for forget in ON_DECLARE:
        forget(op.name)


def factory_advice(op: OpDef) -> str:
    inputs = ", ".join(arg.name for arg in op.inputs)
    return (
        "hr.op decorates a factory, which takes (attrs, env) and returns the kernel: "
        f"write `def make(attrs, env): return lambda {inputs}: ...`"
    )


def _looks_like_kernel(op: OpDef) -> bool:
    try:
        parameters = inspect.signature(op.factory)
        parameters.bind(None, None)
    except TypeError:
        return True
    except ValueError:  # a function in C may have no signature
        return False
    return list(parameters.parameters) == [arg.name for arg in op.inputs] != ["attrs", "env"]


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


def built_in(name: str) -> OpDef:
    if name not in _BUILT_IN:
        FAMILY_LOADERS[name]()
    return _BUILT_IN[name]


def _search(name: str) -> OpDef | None:
    """An op that is not declared yet: a built-in one, or else one from an installed package."""
    if name in FAMILY_LOADERS:
        return built_in(name)
    import_plugins()
    return _OPS.get(name)


def find_op(name: str) -> OpDef:
    if isinstance(name, str):
        found = CARRIED_OPS.get().get(name) or _OPS.get(name) or _search(name)
        if found is not None:
            return found
    near = op_suggestion(name, [*FAMILY_LOADERS, *_OPS])
    raise NotFoundError(f"unknown op {brief(name)}{near}")


def is_op(name: str) -> bool:
    known = name in _OPS or name in FAMILY_LOADERS or name in CARRIED_OPS.get()
    return known or _search(name) is not None


def op_names() -> list[str]:
    """The names of the public ops, found without importing their families."""
    import_plugins()
    return sorted(name for name in {*FAMILY_LOADERS, *_OPS} if not name.startswith("_"))


def all_ops() -> list[OpDef]:
    return [_OPS.get(name) or built_in(name) for name in op_names()]


def built_in_ops() -> list[OpDef]:
    """Those of the families imported so far, with the optimiser's own."""
    return [_BUILT_IN[name] for name in sorted(_BUILT_IN)]
