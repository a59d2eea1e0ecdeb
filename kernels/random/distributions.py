"""Random numbers. They follow the seeds, but are not the numbers that TensorFlow gives."""

from __future__ import annotations

import os
from collections.abc import Callable

import numpy as np

from ...graphs.ops.attr_specs import IntAttr, TypeAttr
from ...graphs.ops.attrs import AttrSlice
from ...graphs.ops.kernel_api import Kernel, KernelEnv
from ...graphs.ops.traits import Effect
from ...graphs.support.errors import InvalidArgumentError
from ...graphs.types.dtypes import FLOAT, INDEX, Array, DType, float16
from ..common.checks import as_ints
from ..common.shape_rules import shape_from_input
from . import op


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


def _declare(
    name: str, what: str, draw: Callable[[np.random.Generator, list[int], DType], Array]
) -> None:
    @op(
        f"{name}(shape: T) -> output: dtype",
        attrs={
            "seed": IntAttr(0),
            "seed2": IntAttr(0),
            "dtype": TypeAttr(FLOAT),
            "T": TypeAttr(INDEX),
        },
        shape=lambda context: shape_from_input(context, 0),
        fresh=True,
        effect=Effect.SOURCE,
        doc=f"{what} Each run gives new ones. If `seed` or `seed2` is not 0, every session gives "
        "the same sequence.",
    )
    def factory(attrs: AttrSlice, env: KernelEnv) -> Kernel:
        dtype = attrs.get_type("dtype")
        stream = env.resource(lambda: _Stream(attrs["seed"], attrs["seed2"]))

        def kernel(shape: Array) -> Array:
            sizes = as_ints("shape", shape)
            if min(sizes, default=0) < 0:
                raise InvalidArgumentError(f"shape cannot have a negative size, got {sizes}")
            return draw(stream.generator(), sizes, dtype)

        return kernel


_declare("RandomUniform", "Numbers drawn evenly from [0, 1).", _uniform)
_declare("RandomStandardNormal", "Normal numbers with mean 0 and variance 1.", _normal)
