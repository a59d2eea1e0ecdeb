"""Why a use of a tensor is refused, and what to write in its place."""

from __future__ import annotations

import dis
import inspect
import re
from types import FrameType

from ...graphs.support.source_lines import call_traced

_BY_VALUE = "the dtype of its result depends on the values"
_OUTSIDE = "call it on the result, outside the traced function"

# The reason for each NumPy function or ndarray member that has no rule and no call node.
_REASONS = {
    "it calls a Python function: use `axis=`, np.select, or a loop and np.stack": (
        "apply_along_axis apply_over_axes piecewise"
    ),
    f"{_BY_VALUE}: for a symmetric matrix, use np.linalg.eigh or eigvalsh": (
        "linalg.eig linalg.eigvals"
    ),
    f"{_BY_VALUE}: cast to a complex dtype, and use NumPy's function of the same name": """
        lib.scimath.arccos lib.scimath.arcsin lib.scimath.arctanh lib.scimath.log lib.scimath.log10
        lib.scimath.log2 lib.scimath.logn lib.scimath.power lib.scimath.sqrt
    """,
    f"{_BY_VALUE}: {_OUTSIDE}": "min_scalar_type poly real_if_close roots",
    "tensors are always on the CPU: leave it out": "ndarray.device ndarray.to_device",
    "it takes a tensor only as `like=`: leave that out, or use np.zeros_like or hr.constant": """
        arange array asanyarray asarray ascontiguousarray asfortranarray eye frombuffer fromfile
        fromfunction fromiter fromstring genfromtxt identity loadtxt require tri
    """,
    f"it writes a file or text, for which it needs the values: {_OUTSIDE}": """
        array2string array_repr array_str save savetxt savez savez_compressed
        ndarray.dump ndarray.dumps ndarray.tobytes ndarray.tofile
    """,
    "a tensor has no memory before a run: use astype, reshape or hr.ops.Bitcast": """
        may_share_memory shares_memory ndarray.base ndarray.byteswap ndarray.ctypes ndarray.data
        ndarray.flags ndarray.getfield ndarray.setfield ndarray.setflags ndarray.strides
        ndarray.view
    """,
    "it can change the tensor: read `t.ravel()`, or use np.resize": "ndarray.flat ndarray.resize",
    "NumPy has removed it: use np.ptp": "ndarray.ptp",
    "it gives no array: pass `optimize=` to np.einsum": "einsum_path",
    "tensors hold no dates: pass them as integers, such as `dates.astype(int)`": (
        "busday_count busday_offset datetime_as_string is_busday isnat"
    ),
    "NumPy has deprecated or removed it: use np.isin, np.trapezoid or indexing": (
        "in1d trapz ndarray.itemset ndarray.newbyteorder"
    ),
    "tensors have no fields: pass a dict of arrays": "lib.recfunctions.*",
    "string tensors hold bytes objects: use hr.strings": """
        char.* strings.* isalnum isalpha isdecimal isdigit islower isnumeric isspace istitle isupper
        str_len
    """,
}
REASONS = {name: reason for reason, names in _REASONS.items() for name in names.split()}
_GENERAL = (
    "write it with simpler NumPy functions or hr.ops, call it outside the traced function, or "
    "declare an op for it with hr.op"
)


def reason_for(name: str) -> str | None:
    """`name` is such as "numpy.linalg.eig", "isnat" or "ndarray.view"."""
    name = name.removeprefix("numpy.")
    return REASONS.get(name) or REASONS.get(f"{name.rpartition('.')[0]}.*")


def unsupported(name: str) -> str:
    """The message for a NumPy function or an ndarray member that has no rule."""
    return f"{name} is not supported on tensors: {reason_for(name) or _GENERAL}"


_DRAW = (
    "NumPy's random generators need its values: draw outside the function and pass the result, "
    "or index with a random op such as hr.ops.RandomUniformInt"
)
_STATS = (
    "scipy.stats needs its values: use the ufuncs of scipy.special, such as ndtr(x) for "
    "norm.cdf(x) and ndtr(-x) for norm.sf(x)"
)
_SHIFTED = "with m = x.max(axis, keepdims=True), write"
# What to write for a library's function that converts its arguments to arrays, by its name.
_IN_PLACE_OF = {
    "numpy.RClass": "np.r_ needs its values: write np.hstack([a, b]), or np.vstack for matrices",
    "numpy.CClass": "np.c_ needs its values: write np.column_stack([a, b])",
    "scipy.logsumexp": (
        "scipy.special.logsumexp needs its values: write np.logaddexp.reduce(x, axis)"
    ),
    "scipy.softmax": (
        f"scipy.special.softmax needs its values: {_SHIFTED} e = np.exp(x - m) and "
        "e / e.sum(axis, keepdims=True)"
    ),
    "scipy.log_softmax": (
        "scipy.special.log_softmax needs its values: write "
        "x - np.logaddexp.reduce(x, axis, keepdims=True)"
    ),
}
# Compiled functions have no frame, so they are known by the names that the user's line uses.
_BY_NAME_IN_LINE = {
    r"choice|permutation|permuted|shuffle|random|normal|uniform|integers|poisson|binomial": _DRAW,
    r"as\w*array": "leave out np.asarray, or write tensor.astype(dtype)",
    r"array": "for np.array, join tensors with np.stack, or write tensor.copy()",
}
_ANY_CONVERSION = (
    "write array[tensor] as hr.constant(array)[tensor], and np.float32(tensor) as "
    "tensor.astype(np.float32). If a function converts it to an array, call that outside"
)


def conversion_advice() -> str:
    """What to write, given the code that is now converting a tensor to an array."""
    frame, library = inspect.currentframe(), None
    while frame is not None and _package(frame) in (_package_of(__name__), "numpy", "scipy"):
        if frame.f_code is call_traced.__code__:
            break
        # The outermost frame of a library is the function that the user called.
        library = frame if _package(frame) in ("numpy", "scipy") else library
        frame = frame.f_back
    if library is not None:
        return _library_advice(library)
    names = _names_in_line(frame) if frame is not None else []
    for name in reversed(names):
        for pattern, advice in _BY_NAME_IN_LINE.items():
            if re.fullmatch(pattern, name):
                return advice
    return _ANY_CONVERSION


def _package_of(module: str) -> str:
    return module.partition(".")[0]


def _package(frame: FrameType) -> str:
    return _package_of(frame.f_globals.get("__name__") or "")


def _library_advice(frame: FrameType) -> str:
    package, module = _package(frame), frame.f_globals["__name__"]
    owner = frame.f_locals.get("self")
    name = frame.f_code.co_name if owner is None else type(owner).__name__
    if module.startswith("scipy.stats"):
        return _STATS
    return (
        _IN_PLACE_OF.get(f"{package}.{name}") or f"{package}'s {name} needs its values: {_GENERAL}"
    )


def _names_in_line(frame: FrameType) -> list[str]:
    """The globals and attributes that the running call names before its arguments.

    They are read from the bytecode, which a notebook or a prompt has too.
    """
    if frame.f_code is call_traced.__code__:
        return [getattr(frame.f_locals["function"], "__name__", "")]
    steps = [step for step in dis.get_instructions(frame.f_code) if step.offset <= frame.f_lasti]
    start = steps[-1].positions
    if start is None or "CALL" not in steps[-1].opname:
        return []
    # The expression that gives the function starts where the call does.
    return [
        step.argval
        for step in steps
        if step.opcode in dis.hasname
        and step.positions is not None
        and (step.positions.lineno, step.positions.col_offset) == (start.lineno, start.col_offset)
    ]
