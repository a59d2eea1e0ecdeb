"""De-duplication and vocabulary look-up, on one family of native hash tables."""

from ...graphs.ops.registry import OpFamily

op = OpFamily("unique")
