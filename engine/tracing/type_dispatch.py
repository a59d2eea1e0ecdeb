"""Picks, among the types that a function was traced for, the one that serves a call."""

from __future__ import annotations

from functools import reduce

from ...graphs.support._lru import LRU
from ...graphs.support.errors import InvalidArgumentError
from ...graphs.support.locks import ForkSafeLock
from ...graphs.support.messages import brief
from .function_type import FunctionType

CACHE_SIZE = 1024


class TypeDispatchTable:
    """A set of target types, in the order added. It is safe to use from many threads.

    Example:
        >>> def vector(size):
        ...     return hr.FunctionType([hr.TensorSpec([size], hr.float32)])
        >>> table = hr.TypeDispatchTable()
        >>> table.add_target(vector(None))
        >>> table.dispatch(vector(3)) == vector(None)
        True
    """

    def __init__(self) -> None:
        self._lock = ForkSafeLock()
        self._targets: dict[FunctionType, FunctionType] = {}
        # Any change of the targets empties this, so it never changes an answer.
        self._cache: LRU[FunctionType, tuple[FunctionType | None]] = LRU(CACHE_SIZE)

    @property
    def targets(self) -> list[FunctionType]:
        """The targets, earliest first."""
        with self._lock:
            return list(self._targets)

    def add_target(self, target: FunctionType) -> None:
        """Add a target. One that is here already keeps its place."""
        with self._lock:
            if _checked(target) not in self._targets:
                self._targets[target] = target
                self._cache.clear()

    def delete(self, target: FunctionType) -> None:
        """Remove a target, if it is here."""
        with self._lock:
            if self._targets.pop(_checked(target), None) is not None:
                self._cache.clear()

    def clear(self) -> None:
        """Remove every target."""
        with self._lock:
            self._targets.clear()
            self._cache.clear()

    def dispatch(self, request: FunctionType) -> FunctionType | None:
        """The most specific target that accepts the request, the earliest on a tie, or None."""
        with self._lock:
            found = self._targets.get(_checked(request))
            if found is not None:
                return found
            answer = self._cache.get(request)
            if answer is None:
                answer = (self._scan(request),)
                self._cache.put(request, answer)
            return answer[0]

    def try_generalizing_function_type(self, target: FunctionType) -> FunctionType:
        """`target` without the sizes that differ in any target of the same dtypes and ranks."""
        return reduce(FunctionType.relax, self.targets, _checked(target))

    def _scan(self, request: FunctionType) -> FunctionType | None:
        # Specificity is a partial order, so keep every target that no other is more specific than.
        best: list[FunctionType] = []
        for target in self._targets:
            if request.is_subtype_of(target) and not any(b.is_subtype_of(target) for b in best):
                best = [*(b for b in best if not target.is_subtype_of(b)), target]
        return best[0] if best else None


def _checked(value: FunctionType) -> FunctionType:
    if type(value) is not FunctionType:
        raise InvalidArgumentError(f"expected an hr.FunctionType, got {brief(value)}")
    return value
