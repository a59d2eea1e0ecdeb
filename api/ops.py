"""One function for each op, with the argument names of `tf.raw_ops`.

Each runs its op eagerly, or adds a node while a graph is being built. They are made on first use.
"""

import typing as _typing

from headrace.engine.eager import op_functions as _op_functions
from headrace.graphs.ops import registry as _registry
from headrace.graphs.support import errors as _errors
from headrace.graphs.support._lru import memoize as _memoize

_function_for = _memoize(1024)(_op_functions.make_op_function)


def __getattr__(name: str) -> _typing.Any:
    if name == "__all__":
        return __dir__()
    try:
        op = _registry.find_op(name)
    except _errors.NotFoundError as error:
        raise AttributeError(str(error)) from None
    function = _function_for(op)
    # A user's op may have come from another process, so it is looked up every time.
    if op.builtin:
        globals()[name] = function
    return function


def __dir__() -> list[str]:
    return _registry.op_names()


_registry.ON_DECLARE.append(lambda name: globals().pop(name, None))
