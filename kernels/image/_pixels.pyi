from collections.abc import Sequence

from ...graphs.types.dtypes import Array

_Arrays = tuple[Array, Array, Array]

def interpolate_images(
    images: Array, sources: Sequence[int], rows: _Arrays, columns: _Arrays, fill: float, out: Array
) -> None: ...
def filter_images(
    images: Array, rows: _Arrays, columns: _Arrays, gain: float, out: Array
) -> None: ...
def warp_images(
    images: Array, matrices: Array, fill: Array, border: int, bilinear: bool, out: Array
) -> None: ...
def recolor(images: Array, change: int, amount: float, out: Array) -> None: ...
def ycc_to_rgb(image: Array, down: int, across: int, out: Array) -> None: ...
