import numpy as np

import headrace as hr

TABLE, VALUES = np.float32([[1, 2, 2], [0, 5, 9]]), np.float32([[2, 0], [9, 6]])
SEARCHES = [{"sorted_inputs": TABLE[:rows], "values": VALUES[:rows]} for rows in (1, 2)]
OPTIONAL = hr.ops.OptionalFromValue([TABLE])

SAMPLES = {
    "LowerBound": SEARCHES,
    "UpperBound": SEARCHES,
    "OptionalFromValue": [{"components": [TABLE, np.array(1)]}],
    "OptionalNone": [{}],
    "OptionalHasValue": [{"optional": OPTIONAL}],
    "OptionalGetValue": [
        {"optional": OPTIONAL, "output_types": [hr.float32], "output_shapes": [[None, 3]]}
    ],
}
