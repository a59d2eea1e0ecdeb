"""What an executor is, and the table that finds one by name."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, Protocol, TypeAlias, runtime_checkable

from ..graphs.ops.kernel_api import Runner
from ..graphs.support.errors import (
    AlreadyExistsError,
    FailedPreconditionError,
    InvalidArgumentError,
)
from ..graphs.support.messages import brief, listing, suggestion

if TYPE_CHECKING:
    from .config import Config
    from .plan import Plan


@runtime_checkable
class Executor(Protocol):
    """Decides when and where the steps of a plan run."""

    def prepare(self, plan: Plan) -> Runner:
        """A function from the plan's feeds to a tuple of its fetches, safe on many threads.

        It may have a `map` attribute, which takes an iterable of feed tuples and yields a tuple
        of fetches for each, in order. `Session.map` uses that in place of a loop.
        """
        ...

    def close(self) -> None:
        """Release threads, connections and the like."""
        ...


ExecutorFactory: TypeAlias = Callable[["Config"], Executor]

_ENTRY_POINTS = "headrace.executors"
_TENSORFLOW_NAMES = {"SINGLE_THREADED_EXECUTOR": "single_threaded", "DEFAULT": "threaded"}
_FACTORIES: dict[str, ExecutorFactory] = {}


def register_executor(name: str, factory: ExecutorFactory) -> None:
    """Make `Config(executor=name)` work. Each session calls `factory(config)` once.

    Args:
        name: A name that no executor has yet.
        factory: Takes an `hr.Config`, and gives an `hr.Executor`.

    Example:
        >>> class StepCounter:
        ...     def prepare(self, plan):
        ...         return lambda *feeds: (np.array(len(plan.steps)),)
        ...
        ...     def close(self):
        ...         pass
        >>> hr.register_executor("step_counter", lambda config: StepCounter())
        >>> hr.function(np.tanh, config=hr.Config("step_counter"))(np.ones(3))
        array(1)
    """
    if not isinstance(name, str) or not callable(factory):
        raise InvalidArgumentError("register_executor takes a name, then a class or a function")
    if name in _TENSORFLOW_NAMES or _FACTORIES.setdefault(name, factory) is not factory:
        raise AlreadyExistsError(f"there is already an executor named {name!r}")


def _installed() -> dict[str, Any]:
    # Slow to import, and most programs never need it.
    from importlib.metadata import entry_points

    return {point.name: point for point in entry_points(group=_ENTRY_POINTS)}


def executor_names() -> list[str]:
    return list(dict.fromkeys([*_FACTORIES, *_installed()]))


def check_executor_name(name: str) -> None:
    if name not in _FACTORIES and name not in _TENSORFLOW_NAMES and name not in _installed():
        names = executor_names()
        message = f"unknown executor {brief(name)}{suggestion(name, names)}"
        raise InvalidArgumentError(f"{message}; the executors are: {listing(names, 50)}")


def make_executor(name: str, config: Config) -> Executor:
    factory = _FACTORIES.get(_TENSORFLOW_NAMES.get(name, name))
    if factory is None:
        point = _installed()[name]
        try:
            factory = point.load()
        except (ImportError, AttributeError) as error:
            message = f"executor {name!r} cannot be loaded from {point.value}: {error}"
            raise FailedPreconditionError(message) from error
    return factory(config)
