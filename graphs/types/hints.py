"""What users may pass, for type checkers."""

from collections.abc import Mapping, Sequence
from typing import Any, Protocol, TypeAlias

import numpy as np

from .dtypes import Array


class Table(Protocol):
    """A frame, a column or a stream of batches, of pandas, Polars, Arrow or the like."""

    def __arrow_c_stream__(self, requested_schema: Any = None, /) -> Any: ...


class ArrowArray(Protocol):
    def __arrow_c_array__(self, requested_schema: Any = None, /) -> Any: ...


# An argument that has its value, unlike a Tensor.
Data: TypeAlias = Array | np.generic | complex | str | bytes | Table | ArrowArray | Sequence["Data"]
Feeds: TypeAlias = Mapping[Any, Any] | Table
