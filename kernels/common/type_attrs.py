"""The specs of the dtype attrs that many ops declare."""

from ...graphs.ops.attr_specs import TypeAttr
from ...graphs.types.dtypes import DATA, INDEX, int32

ANY_DATA = TypeAttr(DATA)
ANY_INDEX = TypeAttr(INDEX)
# int32 or int64, and int32 by default.
INDEX_32 = TypeAttr(INDEX, default=int32)
