"""Optionals. The branches of an If that TensorFlow 1 wrote return them, for its gradient."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from ...graphs.ops.attr_specs import ListAttr, TypeAttr
from ...graphs.ops.attrs import AttrSlice
from ...graphs.ops.kernel_api import Kernel, KernelEnv
from ...graphs.types.conversion import Variant, frozen
from ...graphs.types.dtypes import ANY, Array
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
