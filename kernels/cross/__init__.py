"""Feature crosses: in each row, every way to pick one value from each of several columns."""

from ...graphs.ops.registry import OpFamily

op = OpFamily("cross")
