"""Notes NumPy's own function beside a formula of ops that is slower, for the optimiser to call."""

from __future__ import annotations

import operator
from collections.abc import Callable, Sequence
from typing import Any, TypeGuard

import numpy as np

from ...graphs.passes.equivalents import ARGUMENTS_NOTE, FUNCTION_NOTE
from ...graphs.support.errors import UnimplementedError
from ...kernels.numpy_calls.arguments import encode
from ...kernels.numpy_calls.table import name_of
from ..building.builder import active_builder
from ..building.tensor import Tensor
from ..eager.dispatch import apply
from .call_node import with_inputs
from .operands import Operand, Value, dtype_of, is_weak, tensor

_SHIFTS = (np.left_shift, np.right_shift)
# With the kinds of dtype for which the formula is the slower.
_UFUNCS: dict[np.ufunc, str] = {
    **dict.fromkeys([np.exp2, np.log2, np.log10, np.fmax, np.fmin, np.trunc, np.logaddexp], "f"),
    **dict.fromkeys([np.less, np.less_equal, np.greater, np.greater_equal], "b"),
    **dict.fromkeys([np.isnan, np.isinf, np.isfinite, *_SHIFTS], "biu"),
}
SLOWER_IN_OPS = frozenset([np.count_nonzero, np.iscomplex, np.isreal, np.pad, np.take_along_axis])


def noting_ufunc(
    result: Tensor, ufunc: np.ufunc, operands: Sequence[Value], given: Sequence[Operand]
) -> Tensor:
    """`result` is `ufunc(*operands)`. These are the `given` ones, cast to its loop's dtypes."""
    if result.dtype.is_complex:
        # A cast to a complex dtype is not fused, while NumPy casts a block at a time.
        uncast = [x if _promotes(x, y) else y for x, y in zip(given, operands, strict=True)]
        same_loop = result.dtype.dtype in map(dtype_of, uncast)
        if same_loop and any(map(operator.is_not, uncast, operands)):
            return _noted(result, ufunc, uncast, {})
    one_op = ufunc in _SHIFTS and not isinstance(operands[1], Tensor)
    if one_op or dtype_of(operands[0]).kind not in _UFUNCS.get(ufunc, ""):
        return result
    return _noted(result, ufunc, operands, {})


def _promotes(x: Operand, converted: Value) -> TypeGuard[Tensor]:
    """Whether `x` is a tensor that NumPy would cast to that dtype by itself."""
    return isinstance(x, Tensor) and np.can_cast(dtype_of(x), dtype_of(converted))


def noting(body: Callable[..., Tensor], function: Any) -> Callable[..., Tensor]:
    """The rule `body`, which means what `function` does. That is as `call_numpy` takes it."""

    def rule(*args: Any, **kwargs: Any) -> Tensor:
        result = body(*args, **kwargs)
        inputs: list[Value] = []
        args = with_inputs(args, inputs)
        kwargs = {key: with_inputs(value, inputs) for key, value in kwargs.items()}
        if is_weak(result) or any(dtype_of(x).kind == "O" for x in (result, *inputs)):
            return result
        try:
            arguments = encode(args, kwargs)
        except UnimplementedError:
            return result
        return _noted(result, function, inputs, {ARGUMENTS_NOTE: arguments})

    return rule


def _noted(
    result: Tensor, function: Any, operands: Sequence[Value], notes: dict[str, Any]
) -> Tensor:
    # In a plain graph, the formula's inner tensors can be fed.
    if not active_builder("a NumPy function").graph.is_tracing():
        return result
    tensors = [x if isinstance(x, Tensor) else tensor(x) for x in operands]
    notes[FUNCTION_NOTE] = name = name_of(function) or ""
    noted: Tensor = apply("IdentityN", [result, *tensors], name=name.split(".")[1], **notes)[0]
    return noted
