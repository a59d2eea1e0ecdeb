from ...graphs.types.dtypes import Array

def apply_gates(
    settings: tuple[float, float, bool],
    peepholes: list[Array],
    left: Array,
    right: Array,
    cs_prev: Array,
    outputs: list[Array],
    time: int,
) -> None: ...
