"""Random numbers. They follow the seeds, but are not the numbers that TensorFlow gives."""

from __future__ import annotations

import os
from collections.abc import Callable
from typing import Any

import numpy as np

from ...graphs.ops.attr_specs import IntAttr, TypeAttr
from ...graphs.ops.attrs import AttrSlice
from ...graphs.ops.kernel_api import Kernel, KernelEnv
from ...graphs.ops.traits import Effect
from ...graphs.types.dtypes import FLOAT, Array, DType, float16
from ..common.shape_rules import shape_from_input, unchanged_shape
from ..common.type_attrs import ANY_DATA, ANY_INDEX
from . import op
from .common import (
    CLASS_TYPE,
    TRUNCATION,
    as_bounds,
    as_sizes,
    bounded_shape,
    classes_shape,
    draw_classes,
)

_SEEDS = {"seed": IntAttr(0), "seed2": IntAttr(0)}
_SEEDED = (
    "Each run gives new ones. If `seed` or `seed2` is not 0, every session gives the same sequence."
)


class _Stream:
    """A node's generator, which takes its own lock for each draw."""

    def __init__(self, seed: int, seed2: int) -> None:
        self._seed = (seed % 2**64 << 64 | seed2 % 2**64) or None
        self._start()

    def _start(self) -> None:
        self._process = os.getpid()
        self._generator = np.random.default_rng(self._seed)

    def generator(self) -> np.random.Generator:
        # Without seeds, the children of a fork must not all repeat their parent's numbers.
        if self._seed is None and self._process != os.getpid():
            self._start()
        return self._generator


def _stream(attrs: AttrSlice, env: KernelEnv) -> _Stream:
    return env.resource(lambda: _Stream(attrs["seed"], attrs["seed2"]))


def _uniform(generator: np.random.Generator, shape: list[int], dtype: DType) -> Array:
    if dtype is float16:
        # Rounding a wider number could give 1.
        steps = generator.integers(2048, size=shape, dtype=np.uint16)
        return np.asarray(steps * np.float32(1 / 2048), np.float16)
    return generator.random(shape, dtype.dtype)


def _normal(generator: np.random.Generator, shape: list[int], dtype: DType) -> Array:
    if dtype is float16:
        return generator.standard_normal(shape, np.float32).astype(np.float16)
    return generator.standard_normal(shape, dtype.dtype)


def _truncated_normal(generator: np.random.Generator, shape: list[int], dtype: DType) -> Array:
    # One draw from the shared generator, so that runs on several threads do not interleave theirs.
    generator = np.random.default_rng(generator.integers(2**63, size=2))
    out = _normal(generator, shape, dtype)
    flat = out.reshape(-1)
    again = np.flatnonzero(abs(flat) >= TRUNCATION)
    while again.size:
        flat[again] = _normal(generator, [again.size], dtype)
        again = again[abs(flat[again]) >= TRUNCATION]
    return out


def _declare(
    name: str, what: str, draw: Callable[[np.random.Generator, list[int], DType], Array]
) -> None:
    @op(
        f"{name}(shape: T) -> output: dtype",
        attrs=_SEEDS | {"dtype": TypeAttr(FLOAT), "T": ANY_INDEX},
        shape=lambda context: shape_from_input(context, 0),
        fresh=True,
        effect=Effect.SOURCE,
        doc=f"{what} {_SEEDED}",
    )
    def factory(attrs: AttrSlice, env: KernelEnv) -> Kernel:
        dtype = attrs.get_type("dtype")
        stream = _stream(attrs, env)
        return lambda shape: draw(stream.generator(), as_sizes(shape), dtype)


_declare("RandomUniform", "Numbers drawn evenly from [0, 1).", _uniform)
_declare("RandomStandardNormal", "Normal numbers with mean 0 and variance 1.", _normal)
_declare("TruncatedNormal", "Standard normal numbers that lie in (-2, 2).", _truncated_normal)


@op(
    "RandomUniformInt(shape: T, minval: Tout, maxval: Tout) -> output: Tout",
    attrs=_SEEDS | {"Tout": ANY_INDEX, "T": ANY_INDEX},
    shape=bounded_shape,
    fresh=True,
    effect=Effect.SOURCE,
    doc=f"Integers drawn evenly from [minval, maxval). {_SEEDED}",
)
def random_uniform_int(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    stream = _stream(attrs, env)

    def kernel(shape: Array, minval: Array, maxval: Array) -> Any:
        sizes = as_sizes(shape)
        return stream.generator().integers(*as_bounds(minval, maxval, sizes), sizes, minval.dtype)

    return kernel


@op(
    "RandomShuffle(value: T) -> output: T",
    attrs=_SEEDS | {"T": ANY_DATA},
    shape=unchanged_shape,
    fresh=True,
    effect=Effect.SOURCE,
    doc=f"The rows of `value` at random places. {_SEEDED}",
)
def random_shuffle(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    stream = _stream(attrs, env)

    def kernel(value: Array) -> Array:
        if value.size <= 1:
            return value.copy()
        return value.take(stream.generator().permutation(len(value)), 0)

    return kernel


@op(
    "Multinomial(logits: T, num_samples: int32) -> output: output_dtype",
    attrs=_SEEDS | {"T": TypeAttr(FLOAT), "output_dtype": CLASS_TYPE},
    shape=classes_shape,
    fresh=True,
    effect=Effect.SOURCE,
    doc=f"Classes drawn from the softmax of each row of `logits`. {_SEEDED}",
)
def multinomial(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    stream, dtype = _stream(attrs, env), attrs.get_type("output_dtype")
    return lambda logits, count: draw_classes(logits, count, stream.generator().random, dtype)
