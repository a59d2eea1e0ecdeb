import numpy as np

from tests.support import strings

VECTORS = [
    np.array([7, 3, 7, -1], np.int32),
    np.array([np.nan, 0.5, -0.0, 0.0, 0.5]),
    np.array([True, False, True]),
    strings("a", "a\0", "", "a"),
]
MATRICES = [
    np.array([[1, 2, 1], [3, 4, 3], [1, 2, 1]], np.int16),
    np.array([[np.nan, 0], [np.nan, 0], [1, -0.0], [1, 0]], np.float32),
    strings("a", "b", "a", "b", "c", "b", shape=(3, 2)),
]
PLAIN = [{"x": x} for x in VECTORS] + [{"x": VECTORS[0], "out_idx": "int64"}]
WITH_AXIS = [{"x": x, "axis": np.array([axis])} for x in MATRICES for axis in (0, -1)] + [
    {"x": VECTORS[0], "axis": np.array([], np.int32), "out_idx": "int64"}
]

SAMPLES = {
    "Unique": PLAIN,
    "UniqueWithCounts": PLAIN,
    "UniqueV2": WITH_AXIS,
    "UniqueWithCountsV2": WITH_AXIS,
    "ListDiff": [{"x": x, "y": x[:2]} for x in VECTORS],
    "VocabularyLookup": [
        {"keys": MATRICES[0], "vocabulary": [3, 1], "default_value": 9},
        {"keys": MATRICES[0], "vocabulary": [3, 1], "num_oov_buckets": 5},
        {"keys": MATRICES[2], "vocabulary": ["b", "a"], "num_oov_buckets": 5},
    ],
}
