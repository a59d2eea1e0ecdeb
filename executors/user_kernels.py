"""Checks the results of a user's kernel against its op's declaration, which native code trusts."""

from __future__ import annotations

import inspect
from collections.abc import Sequence
from typing import Any

import numpy as np

from ..graphs.ops.kernel_api import Kernel, Output
from ..graphs.ops.registry import OpDef, factory_advice
from ..graphs.support.errors import InvalidArgumentError
from ..graphs.support.messages import brief, counted
from ..graphs.types.conversion import dtype_of, is_python_value, to_array
from ..graphs.types.dtypes import Array


def may_be_kernel(op: OpDef) -> bool:
    """Whether a factory that failed could be the op's kernel, which took attrs for an array."""
    if op.builtin or op.calls_python or not op.inputs:
        return False
    try:
        return "attrs" not in inspect.signature(op.factory).parameters
    except ValueError:  # a function in C may have no signature
        return True


def verified(kernel: Kernel, op: OpDef, outputs: Sequence[Output]) -> Kernel:
    if not callable(kernel):
        message = f"the op's factory must return the kernel function, got {brief(kernel)}"
        advice = f". {factory_advice(op)}" if may_be_kernel(op) else ""
        raise InvalidArgumentError(message + advice, op=op.name)

    def checked_kernel(*inputs: Array) -> Any:
        result = kernel(*inputs)
        if op.single_output:
            return _checked(result, outputs[0], inputs if op.fresh else ())
        if not outputs:
            return ()
        if not isinstance(result, (tuple, list)) or len(result) != len(outputs):
            expected = counted(len(outputs), "array")
            raise InvalidArgumentError(f"the kernel must return {expected}, got {brief(result)}")
        arrays: list[Array] = []
        for value, output in zip(result, outputs, strict=True):
            arrays.append(_checked(value, output, (*inputs, *arrays) if op.fresh else ()))
        return arrays

    return checked_kernel


def _checked(value: Any, output: Output, apart_from: Sequence[Array]) -> Array:
    if value is None:
        raise InvalidArgumentError("the kernel returned None in place of an array")
    array = to_array(value, output.dtype if is_python_value(value) else None)
    if dtype_of(array) is not output.dtype or not output.shape.is_compatible_with(array.shape):
        got, declared = f"{dtype_of(array)}{list(array.shape)}", f"{output.dtype}{output.shape}"
        raise InvalidArgumentError(f"the kernel returned {got}, but the op declares {declared}")
    # A fresh output may be overwritten later, so a false claim would corrupt an input.
    if any(np.may_share_memory(array, other) for other in apart_from):
        return array.copy()
    return array
