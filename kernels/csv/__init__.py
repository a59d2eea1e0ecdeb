"""The CSV reader, and the ops that parse text into numbers."""

from ...graphs.ops.registry import OpFamily

op = OpFamily("csv")
