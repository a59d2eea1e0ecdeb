"""Nodes that call a pure function of NumPy or SciPy, for what TensorFlow has no op for."""

from ...graphs.ops.registry import OpFamily

op = OpFamily("numpy_calls")
