import numpy as np

ROWS = np.arange(12, dtype=np.float32).reshape(4, 3) - 5
IDS = np.int32([0, 0, 2, 2])
CHOSEN = {"indices": np.int64([3, 1, 1]), "segment_ids": np.int32([0, 2, 2])}

SAMPLES = {}
for name in ("Sum", "Mean", "Prod", "Max", "Min"):
    SAMPLES[f"Segment{name}"] = [
        {"data": ROWS, "segment_ids": IDS},
        {"data": np.int8([3, -4, 5, 6]), "segment_ids": IDS.astype(np.int64)},
    ]
for name in ("Sum", "Prod", "Max", "Min"):
    SAMPLES[f"UnsortedSegment{name}"] = [
        {"data": ROWS, "segment_ids": np.int64([2, -1, 0, 2]), "num_segments": np.array(4)},
        {
            "data": np.float16([[1, 2], [3, 4]]),
            "segment_ids": np.int16([[1, 0], [1, 1]]),
            "num_segments": np.array(3, np.int32),
        },
    ]
for name in ("Sum", "Mean", "SqrtN"):
    SAMPLES[f"SparseSegment{name}"] = [
        {"data": ROWS, **CHOSEN},
        {"data": ROWS.astype(np.float16), **CHOSEN},
    ]
    SAMPLES[f"SparseSegment{name}WithNumSegments"] = [
        {"data": ROWS, **CHOSEN, "num_segments": np.array(5)}
    ]
