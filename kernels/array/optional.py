"""Optionals. The branches of an If that TensorFlow 1 wrote return them, for its gradient."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from ...graphs.ops.attr_specs import ListAttr, ShapeAttr, TypeAttr
from ...graphs.ops.attrs import AttrSlice
from ...graphs.ops.kernel_api import Kernel, KernelEnv
from ...graphs.support.errors import InvalidArgumentError
from ...graphs.types.conversion import Variant, dtype_of, frozen
from ...graphs.types.dtypes import ANY, Array
from ...graphs.types.shapes import TensorShape
from ..common.shape_rules import scalar_shape
from . import op


@dataclass(frozen=True, slots=True, eq=False)
class Optional(Variant):
    """Some tensors, or None."""

    components: tuple[Array, ...] | None


@op(
    "OptionalFromValue(components: Toutput_types) -> optional: variant",
    attrs={"Toutput_types": ListAttr(TypeAttr(ANY), minimum=1)},
    shape=scalar_shape,
    fresh=True,
)
def optional_from_value(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """An optional that holds a copy of `components`."""
    return lambda *components: np.array(Optional(tuple(map(frozen, components))), object)


@op("OptionalNone() -> optional: variant", shape=scalar_shape, fresh=True)
def optional_none(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """An optional that holds nothing."""
    return lambda: np.array(Optional(None), object)


def _components(optional: Array) -> tuple[Array, ...] | None:
    held = optional.item() if optional.ndim == 0 else None
    if not isinstance(held, Optional):
        raise InvalidArgumentError("the input is not one optional")
    return held.components


@op("OptionalHasValue(optional: variant) -> has_value: bool", shape=scalar_shape, fresh=True)
def optional_has_value(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """Whether an optional holds tensors."""
    return lambda optional: np.array(_components(optional) is not None)


def _stated_shapes(attrs: AttrSlice) -> list[TensorShape]:
    if len(attrs["output_shapes"]) != len(attrs["output_types"]):
        raise InvalidArgumentError("output_types and output_shapes must have the same length")
    return list(attrs["output_shapes"])


@op(
    "OptionalGetValue(optional: variant) -> components: output_types",
    attrs={
        "output_types": ListAttr(TypeAttr(ANY), minimum=1),
        "output_shapes": ListAttr(ShapeAttr(), minimum=1),
    },
    shape=lambda context: _stated_shapes(context.attrs),
)
def optional_get_value(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """The tensors that an optional holds, which must have these dtypes and fit these shapes."""
    specs = list(zip(attrs["output_types"], _stated_shapes(attrs), strict=True))

    def kernel(optional: Array) -> tuple[Array, ...]:
        held = _components(optional)
        if held is None:
            raise InvalidArgumentError("the optional holds nothing")
        if len(held) != len(specs):
            raise InvalidArgumentError(f"the optional holds {len(held)} tensors, not {len(specs)}")
        for number, (value, (dtype, shape)) in enumerate(zip(held, specs, strict=True)):
            if dtype_of(value) is not dtype or not shape.is_compatible_with(value.shape):
                found = f"{dtype_of(value)}{list(value.shape)}"
                raise InvalidArgumentError(f"component {number} is {found}, not {dtype}{shape}")
        return held

    return kernel
