"""Rewrites answers.npz. It needs TensorFlow: `python -m tests.kernels.image.record`."""

import numpy as np
import tensorflow as tf

from tests.kernels.image.cases import ANSWERS, all_cases, outputs, summary
from tests.kernels.image.files import all_files


def call(op, arguments):
    # A tensor keeps its dtype, where an array would be converted to the op's default.
    tensors = {k: tf.constant(v) if hasattr(v, "dtype") else v for k, v in arguments.items()}
    return outputs(getattr(tf.raw_ops, op)(**tensors))


files = all_files()
stored = {name: np.frombuffer(contents, np.uint8) for name, contents in files.items()}
for op, cases in all_cases(files).items():
    values, line = summary([result for arguments in cases for result in call(op, arguments)])
    stored[op], stored[f"{op} shapes"] = values, np.array(line.encode())
np.savez_compressed(ANSWERS, **stored)
