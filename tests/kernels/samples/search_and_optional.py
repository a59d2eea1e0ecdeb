import numpy as np

TABLE, VALUES = np.float32([[1, 2, 2], [0, 5, 9]]), np.float32([[2, 0], [9, 6]])
SEARCHES = [{"sorted_inputs": TABLE[:rows], "values": VALUES[:rows]} for rows in (1, 2)]

SAMPLES = {
    "LowerBound": SEARCHES,
    "UpperBound": SEARCHES,
    "OptionalFromValue": [{"components": [TABLE, np.array(1)]}],
    "OptionalNone": [{}],
}
