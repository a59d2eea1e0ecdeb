"""Declares elementwise ops.

Their kernels are written with ufuncs, `np.where` and `astype`, and never in place, because the
fusion pass traces those calls and replays them in one native loop.
"""

from __future__ import annotations

import sys
from collections.abc import Callable, Collection, Mapping
from typing import Any, TypeVar

from ...graphs.ops.attr_specs import AttrSpec, TypeAttr
from ...graphs.ops.attrs import AttrSlice
from ...graphs.ops.kernel_api import Kernel, KernelEnv
from ...graphs.ops.registry import KernelFactory, OpFamily
from ...graphs.types.dtypes import DType, bool_, float16
from .float16 import compute_in_float32
from .shape_rules import broadcast_shape

F = TypeVar("F", bound=KernelFactory)


def elementwise(
    op: OpFamily,
    signature: str,
    types: Collection[DType] | None,
    attrs: Mapping[str, AttrSpec] | None = None,
    **options: Any,
) -> Callable[[F], F]:
    """Like `op`, for a fresh op whose inputs broadcast. `types` are those that `T` may be."""
    specs = {**({"T": TypeAttr(types)} if types else {}), **(attrs or {})}
    options.setdefault("shape", broadcast_shape)
    return op(signature, attrs=specs, elementwise=True, fresh=True, **options)


def elementwise_table(op: OpFamily, arguments: str) -> Callable[..., None]:
    """A function that declares an op in one line, from its name, dtypes, kernel and docstring.

    `arguments` is the rest of each signature, such as "(x: T) -> y: T". An op may give other
    kernels for `integers` and for `complexes`.
    """

    def declare(
        name: str,
        types: Collection[DType] | None,
        kernel: Kernel,
        doc: str,
        *,
        integers: Kernel | None = None,
        complexes: Kernel | None = None,
        **options: Any,
    ) -> None:
        def factory(attrs: AttrSlice, env: KernelEnv) -> Kernel:
            if integers and attrs["T"].is_integer:
                return integers
            if complexes and attrs["T"].is_complex:
                return complexes
            return with_float16_support(kernel, attrs.get("T", bool_))

        elementwise(op, name + arguments, types, doc=doc, **options)(factory)

    return declare


def with_float16_support(kernel: Kernel, dtype: DType) -> Kernel:
    """Wrap a kernel to compute float16 in float32, unless it is a ufunc with a float16 loop."""
    if dtype is float16 and any(loop[0] == "e" for loop in getattr(kernel, "types", ())):
        return kernel
    return compute_in_float32(dtype, kernel, sys.maxsize)
