"""The kernel of a loop that `passes/recurrence.py` lowered to a row program."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import cache
from typing import Any

import numpy as np

from ...graphs.ir.kernel_call import run_kernel
from ...graphs.ir.node import Node
from ...graphs.ops.attrs import AttrSlice
from ...graphs.ops.kernel_api import Kernel, KernelEnv
from ...graphs.passes.fusion import Formula
from ...graphs.passes.layers import Layer
from ...graphs.passes.recurrence import RECURRENCE, Read, Recurrence, Write
from ...graphs.passes.row_programs import Call, NoRecurrenceError, require
from ...graphs.rewriting.node_groups import InternalAttr
from ...graphs.support._buffers import empty
from ...graphs.types.dtypes import Array
from ..control.common import compile_function
from ..control.tensor_list import TensorList
from ..fused.elementwise_loop import native_loop
from ..fused.node_groups import ARGUMENTS, ATTRS
from . import op
from ._row_loop import RowLoop
from .products import native_layer

# In the element operations of native/gil.h. A run can be stopped after each stretch of steps.
_STRETCH = 1 << 25
_STEP_OVERHEAD = 256
# A row that costs this much is better shared among threads, op by op, than left to one of them.
_HEAVY_ROW = 1 << 16


@op(RECURRENCE + ARGUMENTS, attrs={**ATTRS, "recurrence": InternalAttr()})
def recurrence(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """Runs all steps natively. The loop's own kernel takes irregular calls, and gives errors."""
    loop: Node = attrs["group"].members[0]
    definition = loop.definition
    assert definition is not None
    ordinary = cache(lambda: definition.factory(loop.attrs, env))
    shapes = [output.shape for output in loop.outputs]
    cond = cache(lambda: compile_function(env, loop.attrs["cond"], shapes))

    def fallback(*values: Array) -> Sequence[Array]:
        return run_kernel(loop, ordinary(), values)

    try:
        scan = _Scan(attrs["recurrence"], env.threads)
    except NotImplementedError as error:
        # NumPy may keep a loop out of the table that extensions can read.
        env.fall_back("recurrence", loop.name, error)
        return fallback

    def kernel(*values: Array) -> Sequence[Array]:
        try:
            # Any compiled function raises once the run has timed out or its session is closed.
            return scan.run(values, lambda: cond()(*values))
        except NoRecurrenceError:
            pass
        return fallback(*values)

    return kernel


def _native(work: Formula | Layer) -> object:
    return native_layer(work, 1) if isinstance(work, Layer) else native_loop(work)


def _cost(call: Call) -> int:
    work, width = call.work, call.outputs[0].width
    if isinstance(work, Layer):
        return max(width, 16) * (len(work.weights) + 16) // 32
    return 1 + width * (len(work.instructions) if work else 1) // 3


def _with_dense_rows(array: Array) -> Array:
    dense = array.flags.aligned and (array.shape[-1] == 1 or array.strides[-1] == array.itemsize)
    return array if dense else array.copy()


def _as_matrix(array: Array) -> Array:
    return array if array.ndim == 2 else array.reshape(-1, 1)


class _Scan:
    """Fits the variables of each call to the program's buffers, and makes its results."""

    def __init__(self, recurrence: Recurrence, threads: int) -> None:
        self._recurrence, self._threads = recurrence, threads
        program = self._program = recurrence.program
        self._cost = sum(map(_cost, program.loads + program.ahead + program.steps))
        self._loop = RowLoop(program, _native, self._cost, threads)
        self._heights = {len(value) for value in program.constants.values() if value.ndim == 2}

    def run(self, values: Sequence[Array], check: Callable[[], Any]) -> list[Array]:
        """Raises NoRecurrenceError, before any step, for a call that is irregular."""
        program, counters, limits, operands, states, reads, writes = self._recurrence
        starts = {number: int(values[number]) for number in counters}
        steps = min(
            [(v if n is None else int(values[n])) - starts[counter] for counter, n, v in limits]
        )
        require(steps > 0)
        results, arrays, heights = list(values), dict(program.constants), set(self._heights)
        for number, start in starts.items():
            try:
                results[number] = np.array(start + steps, values[number].dtype)
            except OverflowError:
                raise NoRecurrenceError from None
        for number, buffer in states.items():
            results[number] = values[number].copy()
            arrays[buffer] = _as_matrix(results[number])
            heights.add(len(values[number]))
        for number, buffer in operands.items():
            arrays[buffer] = _with_dense_rows(_as_matrix(values[number]))
            heights.update(values[number].shape[:1])
        # These have a matrix for each step.
        sequences = {}
        for read in reads:
            items = self._items(read, values[read.variable], starts[read.counter], steps)
            heights.add(items.shape[1])
            if read.buffer is not None:
                sequences[read.buffer] = items
        rows = max(heights, default=0)
        require(rows and len(heights) == 1)
        require(self._cost < _HEAVY_ROW or self._threads <= 2 * rows)
        for write in writes:
            start = write.position if write.counter is None else starts[write.counter]
            items, results[write.variable] = self._collected(
                write, values[write.variable], start, steps, rows
            )
            (arrays if write.counter is None else sequences)[write.buffer] = items

        stretch = max(_STRETCH // (rows * self._cost + _STEP_OVERHEAD), 1)
        counted = [(starts[n], values[n].dtype, b) for n, b in operands.items() if n in starts]
        for first in range(0, steps, stretch):
            if first:
                check()
            stop = min(first + stretch, steps)
            for buffer, items in sequences.items():
                arrays[buffer] = items[first:stop]
            for start, dtype, buffer in counted:
                arrays[buffer] = np.arange(start + first, start + stop, dtype=dtype)[:, None, None]
            self._loop.run(arrays, stop - first, rows)
        return results

    def _items(self, read: Read, value: Array, start: int, steps: int) -> Array:
        """What the steps read of a variable, as [steps, rows, width]."""
        if read.axis is None:
            held = value.item()
            require(type(held) is TensorList and held.dtype is read.dtype)
            require(held.root is None and held.rows is not None)
            items = held.rows
        else:
            items = value.swapaxes(0, read.axis)
        require(items.ndim in (2, 3) and 0 <= start <= len(items) - steps)
        require(read.shape.is_compatible_with(items.shape[1:]))
        items = items[start : start + steps]
        return _with_dense_rows(items if items.ndim == 3 else items[..., None])

    def _collected(
        self, write: Write, value: Array, start: int, steps: int, rows: int
    ) -> tuple[Array, Array]:
        """The array for the steps to write, and the list that holds it."""
        held, (_, dtype, width) = value.item(), self._program.buffers[write.buffer]
        shape = (rows, width)[: write.rank]
        require(type(held) is TensorList and held.dtype is write.dtype)
        require(held.element_shape.is_compatible_with(shape))
        last_only = write.counter is None
        if last_only:
            require(0 <= start < held.length)
        else:
            require(start == 0 and steps <= held.length and held.root is None and held.rows is None)
        array = empty((1 if last_only else steps, rows, width), dtype)
        items = array.reshape(len(array), *shape)
        items.flags.writeable = False
        if last_only:
            return array, held.with_item(start, items[0]).to_tensor()
        filled = TensorList(held.dtype, held.element_shape, held.length, items, limit=held.limit)
        return array, filled.to_tensor()
