"""The fused LSTM and GRU cells.

A cell's weights have a row for each input and then for each unit, and a block of columns for each
gate. Over a sequence, the inputs' share of many steps is one product, so each step has only the
product with the state left to do.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from typing import TypeAlias

import numpy as np

from ...graphs.ops.attr_specs import AttrSpec, BoolAttr, FloatAttr, TypeAttr
from ...graphs.ops.attrs import AttrSlice
from ...graphs.ops.kernel_api import Kernel, KernelEnv, ShapeContext
from ...graphs.support._lru import memoize
from ...graphs.support.errors import InvalidArgumentError
from ...graphs.types.dtypes import Array, float16, float32
from ...graphs.types.shapes import Dim, Dims, TensorShape
from ..common.checks import as_int
from ..common.shape_cache import MAX_LAYOUTS
from ..common.shape_rules import merge_dims, with_rank
from ..math._special import sigmoid
from ..math.matmul import matrix_product
from ..product._product import Layer, Weights
from . import op
from ._lstm import apply_gates

# Gives the shape of every output from those of the inputs, or says which of them does not fit.
ShapeRule: TypeAlias = Callable[[Sequence[TensorShape]], Dims]

_LSTM_INPUTS = "x: T, cs_prev: T, h_prev: T, w: T, wci: T, wcf: T, wco: T, b: T"
_LSTM_OUTPUTS = "i: T, cs: T, f: T, o: T, ci: T, co: T, h: T"
_PEEPHOLES = ("wci", "wcf", "wco")
# Enough rows for an efficient product, and few enough that its result stays in the cache.
_BLOCK_ROWS = 256
_PACKED_STEPS = 4


def _require_shapes(
    shapes: Mapping[str, tuple[TensorShape, Dims]], inputs: Dim, units: Dim
) -> None:
    for name, (shape, wanted) in shapes.items():
        if not shape.is_compatible_with(wanted):
            cell = f"a cell of {inputs} inputs and {units} units"
            raise InvalidArgumentError(
                f"{name} must have shape {list(wanted)} in {cell}, got {shape}"
            )


def _cell_sizes(x: Dims, h_prev: TensorShape) -> tuple[Dim, Dim, Dim]:
    """The batch size, the number of units, and the rows of the weights."""
    batch, units = with_rank("h_prev", h_prev, 2)
    batch = merge_dims("the batch sizes of x and h_prev", x[-2], batch)
    return batch, units, None if x[-1] is None or units is None else x[-1] + units


def _lstm_dims(attrs: AttrSlice, rank: int, shapes: Sequence[TensorShape]) -> Dims:
    x, cs_prev, h_prev, w, *peepholes, b = shapes
    dims = with_rank("x", x, rank)
    batch, units, rows = _cell_sizes(dims, h_prev)
    gates = units and 4 * units
    wanted = {"cs_prev": (cs_prev, (batch, units)), "w": (w, (rows, gates)), "b": (b, (gates,))}
    for name, shape in zip(_PEEPHOLES, peepholes, strict=True):
        wanted[name] = shape, (units if attrs["use_peephole"] else None,)
    _require_shapes(wanted, dims[-1], units)
    return (*dims[:-2], batch, units)


def _shape_checker(rule: ShapeRule) -> Callable[..., None]:
    """A function that checks a kernel's inputs, once for each set of shapes."""

    @memoize(MAX_LAYOUTS)
    def check(*shapes: tuple[int, ...]) -> Dims:
        return rule([TensorShape(shape) for shape in shapes])

    def check_arrays(*arrays: Array) -> None:
        check(*[array.shape for array in arrays])

    return check_arrays


def _gates(attrs: AttrSlice, forget_first: bool) -> Callable[[list[Array]], Callable[..., None]]:
    """A function that binds the node's attrs, and its peepholes if it uses them, to the loop."""
    settings = attrs.get("forget_bias", 0), attrs.get_float("cell_clip"), forget_first
    peeps = attrs.get_bool("use_peephole")
    return lambda peepholes: partial(apply_gates, settings, peepholes if peeps else [])


def _in_float32(attrs: AttrSlice, kernel: Kernel) -> Kernel:
    """As `compute_in_float32`, for a kernel with several outputs."""

    def widened(*inputs: Array) -> list[Array]:
        wide = [x.astype(np.float32) if x.dtype == np.float16 else x for x in inputs]
        return [output.astype(np.float16) for output in kernel(*wide)]

    return widened if attrs["T"] is float16 else kernel


_OPTIONS: dict[str, AttrSpec] = {"use_peephole": BoolAttr(False), "T": TypeAttr({float16, float32})}
_V1_ATTRS: dict[str, AttrSpec] = {
    "forget_bias": FloatAttr(1.0),
    "cell_clip": FloatAttr(3.0),
    **_OPTIONS,
}


@op(
    f"LSTMBlockCell({_LSTM_INPUTS}) -> {_LSTM_OUTPUTS}",
    attrs=_V1_ATTRS,
    shape=lambda context: [_lstm_dims(context.attrs, 2, context.shapes)] * 7,
    fresh=True,
)
def lstm_block_cell(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """One step of an LSTM, with the value of each gate.

    `concat([x, h_prev]) @ w + b` has a block of columns for each of `i`, `ci`, `f` and `o`. `ci`
    is the tanh of its block, and the others are sigmoids, with `forget_bias` added for `f`. Then
    `cs = i * ci + f * cs_prev`, which a positive `cell_clip` bounds, `co = tanh(cs)` and
    `h = o * co`. With `use_peephole`, the blocks of `i`, `f` and `o` gain `wci * cs_prev`,
    `wcf * cs_prev` and `wco * cs`.
    """
    check, gates = _shape_checker(partial(_lstm_dims, attrs, 2)), _gates(attrs, forget_first=False)
    product = matrix_product(float32, env.threads)

    def kernel(*inputs: Array) -> list[Array]:
        check(*inputs)
        x, cs_prev, h_prev, w, *peepholes, b = inputs
        outputs = [np.empty(h_prev.shape, np.float32) for _ in range(7)]
        gates(peepholes)(product(np.concatenate([x, h_prev], 1), w), b, cs_prev, outputs, 0)
        return outputs

    return _in_float32(attrs, kernel)


def _sequence_shapes(context: ShapeContext) -> list[Dims]:
    with_rank("seq_len_max", context.shape(0), 0)
    return [_lstm_dims(context.attrs, 3, context.shapes[1:])] * 7


def _input_sums(product: Callable[..., Array], x: Array, w: Array, b: Array) -> Iterator[Array]:
    """`x[time] @ w + b` for each step, computed for several steps at once."""
    length, batch, width = x.shape
    together = max(1, _BLOCK_ROWS // batch)
    for first in range(0, length, together):
        block = x[first : first + together]
        sums = product(block.reshape(len(block) * batch, width), w)
        sums += b
        yield from sums.reshape(len(block), batch, -1)


def _sequence_kernel(attrs: AttrSlice, env: KernelEnv, forget_first: bool) -> Kernel:
    check, gates = _shape_checker(partial(_lstm_dims, attrs, 3)), _gates(attrs, forget_first)
    product = matrix_product(float32, env.threads)

    def kernel(seq_len_max: Array, *inputs: Array) -> list[Array]:
        check(*inputs)
        x, cs, h, w, *peepholes, b = inputs
        (length, batch, width), units = x.shape, h.shape[1]
        steps = as_int("seq_len_max", seq_len_max)
        if not 0 <= steps <= length:
            raise InvalidArgumentError(f"seq_len_max is {steps}, but x has {length} steps")
        outputs = [np.zeros((length, batch, units), np.float32) for _ in range(7)]
        if not h.size:
            return outputs
        # Packing the weights pays once they are used a few times.
        recurrent = Layer(Weights(w[width:], packed=steps >= _PACKED_STEPS), env.threads).multiply
        step = gates(peepholes)
        for time, sums in enumerate(_input_sums(product, x[:steps], w[:width], b)):
            step(recurrent(h), sums, cs, outputs, time)
            cs, h = outputs[1][time], outputs[6][time]
        return outputs

    return _in_float32(attrs, kernel)


@op(
    f"BlockLSTM(seq_len_max: int64, {_LSTM_INPUTS}) -> {_LSTM_OUTPUTS}",
    attrs=_V1_ATTRS,
    shape=_sequence_shapes,
    fresh=True,
)
def block_lstm(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """LSTMBlockCell over the first `seq_len_max` steps of a `[time, batch, inputs]` sequence.

    Each output holds all of the steps, and those after `seq_len_max` are zeros.
    """
    return _sequence_kernel(attrs, env, forget_first=False)


@op(
    f"BlockLSTMV2(seq_len_max: int64, {_LSTM_INPUTS}) -> {_LSTM_OUTPUTS}",
    attrs={"cell_clip": FloatAttr(0.0), **_OPTIONS},
    shape=_sequence_shapes,
    fresh=True,
)
def block_lstm_v2(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """As BlockLSTM, with no forget bias, and with the blocks in the order `i`, `f`, `ci`, `o`."""
    return _sequence_kernel(attrs, env, forget_first=True)


def _gru_dims(shapes: Sequence[TensorShape]) -> Dims:
    x, h_prev, w_ru, w_c, b_ru, b_c = shapes
    dims = with_rank("x", x, 2)
    batch, units, rows = _cell_sizes(dims, h_prev)
    gates = units and 2 * units
    weights = {"w_ru": (w_ru, (rows, gates)), "w_c": (w_c, (rows, units))}
    _require_shapes({**weights, "b_ru": (b_ru, (gates,)), "b_c": (b_c, (units,))}, dims[1], units)
    return batch, units


@op(
    "GRUBlockCell(x: T, h_prev: T, w_ru: T, w_c: T, b_ru: T, b_c: T) -> r: T, u: T, c: T, h: T",
    attrs={"T": TypeAttr({float32})},
    shape=lambda context: [_gru_dims(context.shapes)] * 4,
    fresh=True,
)
def gru_block_cell(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """One step of a GRU, with the value of each gate.

    `r` and `u` are the two halves of `sigmoid(concat([x, h_prev]) @ w_ru + b_ru)`. Then
    `c = tanh(concat([x, r * h_prev]) @ w_c + b_c)` and `h = u * h_prev + (1 - u) * c`.
    """
    check, product = _shape_checker(_gru_dims), matrix_product(float32, env.threads)

    def kernel(*inputs: Array) -> tuple[Array, ...]:
        check(*inputs)
        x, h_prev, w_ru, w_c, b_ru, b_c = inputs
        joined, units = np.concatenate([x, h_prev], 1), len(b_c)
        sums = product(joined, w_ru) + b_ru
        r, u = sigmoid(sums[:, :units]), sigmoid(sums[:, units:])
        joined[:, x.shape[1] :] *= r
        c = np.tanh(product(joined, w_c) + b_c)
        return r, u, c, u * (h_prev - c) + c

    return kernel
