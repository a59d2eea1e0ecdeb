"""Generates the `hr.ops` function of an op from its declaration.

A call on plain arrays costs one look-up of the mode and one of the kernel:

    def AddV2(x, y, name=None):
        if _mode() is None and _type(x) is _ndarray and _type(y) is _ndarray:
            _kernel = _kernels.get((x.dtype, y.dtype))
            if _kernel is not None:
                return _quiet().run(_kernel, x, y)
        return _call((x, y), {}, name)
"""

from __future__ import annotations

from collections.abc import Callable, Hashable
from contextlib import suppress
from typing import Any, NamedTuple

import numpy as np

from ...executors.run_control import quiet_context
from ...graphs.columns._strings import all_bytes
from ...graphs.ops.attr_specs import REQUIRED, AttrSpec, TensorAttr
from ...graphs.ops.kernel_api import Kernel
from ...graphs.ops.registry import OpDef
from ...graphs.support._lru import LRU
from ...graphs.support.codegen import define
from ...graphs.support.kernel_errors import failure
from ...graphs.types.conversion import dtype_of
from ...graphs.types.dtypes import DATA, Array, string
from ..building.mode import MODE
from .dispatch import run_eagerly

_MAX_KERNELS_PER_OP = 64


class Parameter(NamedTuple):
    """An attr that the caller gives. Its default is REQUIRED if it has none."""

    name: str
    attr: str
    spec: AttrSpec
    default: Any


def attr_parameters(op: OpDef) -> list[Parameter]:
    """The attrs that do not follow from the inputs, the required ones first."""
    from_tensors = {s.dtype_attr for s in op.attrs.values() if isinstance(s, TensorAttr)}
    parameters = [
        Parameter(
            op.keywords.get(name, name),
            name,
            spec,
            None if name in from_tensors else spec.default,
        )
        for name, spec in op.attrs.items()
        if name not in op.inferred_attrs and not name.endswith("*")
    ]
    return sorted(parameters, key=lambda parameter: parameter.default is not REQUIRED)


def has_wildcard(op: OpDef) -> bool:
    return any(name.endswith("*") for name in op.attrs)


def make_op_function(op: OpDef) -> Callable[..., Any]:
    kernels: LRU[Hashable, Kernel] = LRU(_MAX_KERNELS_PER_OP)
    # Strings must be checked on every call, so their kernels are looked for second.
    text_kernels: LRU[Hashable, Kernel] = LRU(_MAX_KERNELS_PER_OP)

    def call(inputs: tuple[Any, ...], attrs: dict[str, Any], name: str | None) -> Any:
        mode = MODE.get()
        if mode is not None:
            return mode.call(op, inputs, attrs, name)
        result, arrays, bound = run_eagerly(op, inputs, attrs)
        if not fast:
            return result
        dtypes = [*map(dtype_of, arrays), *[output.dtype for output in bound.node.outputs]]
        # As keys, 0.0 and -0.0 would be the same.
        zero = any(op.attrs[key].kind == "float" and value == 0 for key, value in attrs.items())
        if DATA.issuperset(dtypes) and not zero:
            key = (*[array.dtype for array in arrays], *attrs.values())
            cache = text_kernels if string in dtypes else kernels
            with suppress(TypeError):
                cache.put(key, bound.kernel)
        return result

    # The registry has checked that these names are identifiers with no leading underscore.
    inputs = [arg.name for arg in op.inputs]
    attrs = attr_parameters(op)
    rest = ["**_more"] if has_wildcard(op) else []
    lists = any(arg.length_attr for arg in op.inputs + op.outputs)
    # An op with state skips this cache, or two spellings of one call could get two states.
    fast = bool(op.outputs) and not (lists or rest or op.effect)
    declared = [
        p.name if p.default is REQUIRED else f"{p.name}=_defaults[{p.name!r}]" for p in attrs
    ]
    given = [f"{p.attr!r}: {p.name}" for p in attrs]
    lines = [
        f"def {op.name}({', '.join([*inputs, *declared, 'name=None', *rest])}):",
        *(_fast_path(op, inputs, [p.name for p in attrs]) if fast else ()),
        f"    return _call(({_listed(inputs)}), {{{_listed(given + rest)}}}, name)",
    ]
    scope = {
        "__name__": "headrace.ops",
        "_defaults": {p.name: p.default for p in attrs},
        "_mode": MODE.get,
        "_type": type,
        "_ndarray": np.ndarray,
        "_find": kernels.get,
        "_find_text": text_kernels.get,
        "_object": string.dtype,
        "_all_bytes": all_bytes,
        "_scalar": _scalar,
        "_quiet": quiet_context,
        "_failure": failure,
        "_call": call,
    }
    function = define(lines, scope)
    function.__doc__ = op.doc
    # As the `op` of a networkx node, the function stands for its op.
    vars(function)["op_def"] = op
    return function


def _fast_path(op: OpDef, inputs: list[str], attrs: list[str]) -> list[str]:
    results = [f"_r{number}" for number in range(len(op.outputs))]
    arrays = [f"{name} if _type({name}) is _ndarray else _scalar({name})" for name in results]
    plain = "".join(f" and _type({name}) is _ndarray" for name in inputs)
    key = f"({_listed([f'{name}.dtype' for name in inputs] + attrs)})"
    checked = "".join(f" and ({name}.dtype != _object or _all_bytes({name}))" for name in inputs)
    return [
        f"    if _mode() is None{plain}:",
        "        try:",
        f"            _kernel = _find({key})",
        f"            if _kernel is None{checked}: _kernel = _find_text({key})",
        "        except TypeError: _kernel = None",
        "        if _kernel is not None:",
        f"            try: {', '.join(results)} = _quiet().run(_kernel, {_listed(inputs)})",
        f"            except BaseException as _error: raise _failure(_error, None, {op.name!r})",
        f"            return {', '.join(arrays)}",
    ]


def _scalar(value: Any) -> Array:
    """A kernel's 0-d result as an array."""
    return np.asarray(value, object) if type(value) is bytes else np.asarray(value)


def _listed(items: list[str]) -> str:
    return "".join(f"{item}, " for item in items)
