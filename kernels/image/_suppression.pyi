from ...graphs.types.dtypes import Array

def select_boxes(
    geometry: Array,
    is_matrix: bool,
    scores: Array,
    limit: int,
    max_overlap: float,
    min_score: float,
    decay: float,
) -> tuple[Array, Array]: ...
def select_by_class(
    boxes: Array, scores: Array, limit: int, max_overlap: float, min_score: float
) -> Array: ...
