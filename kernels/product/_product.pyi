from ...graphs.types.dtypes import Array

def numpy_product(a: Array, b: Array, out: Array | None = None) -> Array: ...
def float_product(threads: int, a: Array, b: Array, out: Array | None = None) -> Array: ...
def attention(
    q: Array, k: Array, v: Array, mask: Array | None, scale: float, out: Array, threads: int
) -> bool: ...

class Weights:
    source: Array
    def __init__(
        self,
        source: Array,
        groups: int = 1,
        depthwise: bool = False,
        packed: bool = False,
        scale: Array | None = None,
    ) -> None: ...

class Layer:
    def __init__(
        self,
        weights: Weights,
        threads: int,
        bias: Array | None = None,
        low: float | None = None,
        high: float | None = None,
        activation: object = None,
    ) -> None: ...
    def row_kernel(self) -> object: ...
    def multiply(self, x: Array, residual: Array | None = None) -> Array | None: ...
    def convolve(
        self, images: Array, geometry: tuple[tuple[int, ...], ...], residual: Array | None = None
    ) -> Array | None: ...
