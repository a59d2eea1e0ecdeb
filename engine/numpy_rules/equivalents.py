"""Notes NumPy's own function beside a formula of ops that is slower, for the optimiser to call."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from ...graphs.passes.equivalents import ARGUMENTS_NOTE, FUNCTION_NOTE
from ...graphs.support.errors import UnimplementedError
from ...kernels.numpy_calls.arguments import encode
from ...kernels.numpy_calls.table import name_of
from ..building.builder import active_builder
from ..building.tensor import Tensor
from ..eager.dispatch import apply
from .call_node import with_inputs
from .operands import Value, dtype_of, is_weak, tensor

_SHIFTS = (np.left_shift, np.right_shift)
# With the kinds of dtype for which the formula is the slower.
_UFUNCS: dict[np.ufunc, str] = {
    **dict.fromkeys([np.exp2, np.log2, np.log10, np.fmax, np.fmin, np.trunc], "f"),
    **dict.fromkeys([np.isnan, np.isinf, np.isfinite, *_SHIFTS], "biu"),
}
SLOWER_IN_OPS = frozenset([np.count_nonzero, np.pad, np.repeat, np.take_along_axis])


def noting_ufunc(result: Tensor, ufunc: np.ufunc, operands: Sequence[Value]) -> Tensor:
    """`result` is `ufunc(*operands)`, and these have the dtypes of its loop."""
    one_op = ufunc in _SHIFTS and not isinstance(operands[1], Tensor)
    if one_op or dtype_of(operands[0]).kind not in _UFUNCS.get(ufunc, ""):
        return result
    return _noted(result, ufunc, operands, {})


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
