"""The specs of the dtype attrs that many ops declare."""

from ...graphs.ops.attr_specs import TypeAttr
from ...graphs.ops.attrs import AttrSlice
from ...graphs.support.errors import RefusedError
from ...graphs.types.dtypes import (
    COMPLEX,
    DATA,
    INDEX,
    complex64,
    float32,
    float64,
    int32,
    real_dtype,
)

ANY_DATA = TypeAttr(DATA)
ANY_INDEX = TypeAttr(INDEX)
# int32 or int64, and int32 by default.
INDEX_32 = TypeAttr(INDEX, default=int32)
# A complex dtype and the dtype of its parts, each in single precision by default.
COMPLEX_64 = TypeAttr(COMPLEX, default=complex64)
PART_32 = TypeAttr({float32, float64}, default=float32)


def require_same_precision(attrs: AttrSlice, part: str, whole: str) -> None:
    """Refuse a real and a complex dtype attr that do not belong together."""
    if real_dtype(attrs[whole]) is not attrs[part]:
        raise RefusedError(
            f"{part} is {attrs[part]} and {whole} is {attrs[whole]}, but they must be float32 and "
            "complex64, or float64 and complex128"
        )
