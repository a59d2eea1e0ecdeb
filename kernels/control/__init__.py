"""Calls, branches and loops, and the tensor lists that loops carry."""

from ...graphs.ops.registry import OpFamily

op = OpFamily("control")
