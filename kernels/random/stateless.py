"""Random ops whose numbers follow from their inputs, and are those that TensorFlow's CPU gives.

The first form of each takes a seed. The V2 form takes the key and counter that a seed stands for.
"""

from __future__ import annotations

import math
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

from ...graphs.ops.attr_specs import AttrSpec, TypeAttr
from ...graphs.ops.attrs import AttrSlice
from ...graphs.ops.kernel_api import Kernel, KernelEnv, ShapeContext
from ...graphs.support.errors import InvalidArgumentError
from ...graphs.types.dtypes import FLOAT, INDEX, Array, float32, int64, uint32, uint64
from ...graphs.types.shapes import ShapeLike
from ..common.checks import as_ints
from ..common.shape_rules import scalar_shape, shape_from_input, unchanged_shape
from ..common.type_attrs import ANY_DATA, ANY_INDEX, INDEX_32
from . import op, philox
from .common import (
    CLASS_TYPE,
    PHILOX,
    as_bounds,
    as_sizes,
    bounded_shape,
    classes_shape,
    draw_classes,
    require_philox,
)
from .philox import Philox

_SEED_TYPE = TypeAttr(INDEX, default=int64)
_FLOAT_TYPE = TypeAttr(FLOAT, default=float32)
_KEYED = "key: uint64, counter: uint64, alg: int32"


def _from_seed(seed: Array) -> Philox:
    if seed.shape != (2,):
        raise InvalidArgumentError(f"seed must have shape [2], got {list(seed.shape)}")
    return Philox.from_seed(*seed.tolist())


def _from_key(key: Array, counter: Array, alg: Array) -> Philox:
    require_philox(alg)
    if key.shape != (1,):
        raise InvalidArgumentError(f"key must have shape [1], got {list(key.shape)}")
    halves = as_ints("counter", counter)
    if len(halves) < 2:
        raise InvalidArgumentError(f"counter must have 2 or more elements, got {len(halves)}")
    return Philox(key.item(), halves[0] | halves[1] << 64)


def _declare(
    name: str, what: str, draw: Callable[..., Array], dtype_attr: AttrSpec, *, bounded: bool = False
) -> None:
    """Declare both forms of an op. `draw(stream, dtype, count, *bounds)` gives a vector."""
    bounds = ", minval: dtype, maxval: dtype" if bounded else ""

    def shape_rule(context: ShapeContext) -> ShapeLike:
        return bounded_shape(context) if bounded else shape_from_input(context, 0)

    def fill(dtype: np.dtype[Any], shape: Array, stream: Philox, *limits: Array) -> Array:
        sizes = as_sizes(shape)
        extra = as_bounds(limits[0], limits[1], sizes) if limits else ()
        return draw(stream, dtype, math.prod(sizes), *extra).reshape(sizes)

    @op(
        f"Stateless{name}(shape: T, seed: Tseed{bounds}) -> output: dtype",
        attrs={"dtype": dtype_attr, "T": ANY_INDEX if bounded else INDEX_32, "Tseed": _SEED_TYPE},
        shape=shape_rule,
        fresh=True,
        doc=f"{what} They follow from `seed`.",
    )
    def seeded(attrs: AttrSlice, env: KernelEnv) -> Kernel:
        dtype = attrs.get_type("dtype").dtype
        return lambda shape, seed, *limits: fill(dtype, shape, _from_seed(seed), *limits)

    @op(
        f"Stateless{name}V2(shape: Tshape, {_KEYED}{bounds}) -> output: dtype",
        attrs={"dtype": dtype_attr, "Tshape": INDEX_32},
        shape=shape_rule,
        fresh=True,
        doc=f"{what} They follow from `key` and `counter`. `alg` is Philox (1) or automatic (3).",
    )
    def keyed(attrs: AttrSlice, env: KernelEnv) -> Kernel:
        dtype = attrs.get_type("dtype").dtype
        return lambda shape, *rest: fill(dtype, shape, _from_key(*rest[:3]), *rest[3:])


_declare("RandomUniform", "Numbers drawn evenly from [0, 1).", philox.uniform, _FLOAT_TYPE)
_declare("RandomNormal", "Normal numbers with mean 0 and variance 1.", philox.normal, _FLOAT_TYPE)
_declare(
    "TruncatedNormal",
    "Standard normal numbers that lie in (-2, 2).",
    philox.truncated_normal,
    _FLOAT_TYPE,
)
_declare(
    "RandomUniformInt",
    "Integers drawn evenly from [minval, maxval).",
    philox.integers,
    ANY_INDEX,
    bounded=True,
)
_declare(
    "RandomUniformFullInt",
    "Integers drawn evenly from all that the dtype holds.",
    Philox.draw,
    TypeAttr(INDEX | {uint32, uint64}, default=uint64),
)


def _key_and_counter(seed: Array) -> list[Array]:
    key, counter = _from_seed(seed)
    return [np.array([key], np.uint64), np.array(divmod(counter, 2**64)[::-1], np.uint64)]


def _algorithm() -> Array:
    return np.array(PHILOX, np.int32)


@op(
    "StatelessRandomGetKeyCounter(seed: Tseed) -> key: uint64, counter: uint64",
    attrs={"Tseed": _SEED_TYPE},
    shape=lambda context: [[1], [2]],
    fresh=True,
)
def get_key_counter(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """The key and the counter that a seed stands for."""
    return _key_and_counter


@op(
    "StatelessRandomGetAlg() -> alg: int32",
    shape=scalar_shape,
    known=lambda context: _algorithm(),
    fresh=True,
)
def get_alg(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """The number of the Philox algorithm, 1."""
    return _algorithm


@op(
    f"StatelessRandomGetKeyCounterAlg(seed: Tseed) -> {_KEYED}",
    attrs={"Tseed": _SEED_TYPE},
    shape=lambda context: [[1], [2], []],
    fresh=True,
)
def get_key_counter_alg(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """The key and the counter that a seed stands for, and the number of the Philox algorithm."""
    return lambda seed: [*_key_and_counter(seed), _algorithm()]


@op(
    "StatelessMultinomial(logits: T, num_samples: int32, seed: Tseed) -> output: output_dtype",
    attrs={"T": TypeAttr(FLOAT), "Tseed": _SEED_TYPE, "output_dtype": CLASS_TYPE},
    shape=classes_shape,
    fresh=True,
)
def stateless_multinomial(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """Classes drawn from the softmax of each row of `logits`. They follow from `seed`."""
    dtype = attrs.get_type("output_dtype")

    def kernel(logits: Array, num_samples: Array, seed: Array) -> Array:
        uniform = partial(philox.uniform, _from_seed(seed), np.dtype(np.float64))
        return draw_classes(logits, num_samples, uniform, dtype)

    return kernel


@op(
    f"StatelessShuffle(value: T, {_KEYED}) -> output: T",
    attrs={"T": ANY_DATA},
    shape=unchanged_shape,
    fresh=True,
)
def stateless_shuffle(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """The rows of `value` in a random order, which follows from `key` and `counter`."""

    def kernel(value: Array, key: Array, counter: Array, alg: Array) -> Array:
        stream = _from_key(key, counter, alg)
        if value.size <= 1:
            return value.copy()
        return value.take(philox.permutation(stream, len(value)), 0)

    return kernel


def _gamma(shape: Array, stream: Philox, alpha: Array) -> Array:
    sizes = as_sizes(shape)
    if tuple(sizes[max(len(sizes) - alpha.ndim, 0) :]) != alpha.shape:
        raise InvalidArgumentError(f"shape {sizes} must end with alpha's, {list(alpha.shape)}")
    out = np.empty(sizes, alpha.dtype)
    if out.size:
        if not (alpha > 0).all():
            raise InvalidArgumentError(f"alpha must be positive, got {alpha.min()}")
        # The stream serves all the numbers of one alpha before those of the next.
        drawn = philox.gamma(stream, alpha.astype(np.float64).repeat(out.size // alpha.size))
        out.reshape(-1, alpha.size)[:] = drawn.reshape(alpha.size, -1).T
    return out


@op(
    "StatelessRandomGammaV2(shape: T, seed: Tseed, alpha: dtype) -> output: dtype",
    attrs={"dtype": TypeAttr(FLOAT), "T": ANY_INDEX, "Tseed": _SEED_TYPE},
    shape=lambda context: shape_from_input(context, 0),
    fresh=True,
)
def stateless_gamma_v2(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """Gamma numbers of scale 1, which follow from `seed`. `shape` ends with that of `alpha`."""
    return lambda shape, seed, alpha: _gamma(shape, _from_seed(seed), alpha)


@op(
    f"StatelessRandomGammaV3(shape: shape_dtype, {_KEYED}, alpha: dtype) -> output: dtype",
    attrs={"dtype": TypeAttr(FLOAT), "shape_dtype": INDEX_32},
    shape=lambda context: shape_from_input(context, 0),
    fresh=True,
)
def stateless_gamma_v3(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """As StatelessRandomGammaV2, with numbers that follow from `key` and `counter`."""
    return lambda shape, key, counter, alg, alpha: _gamma(
        shape, _from_key(key, counter, alg), alpha
    )
