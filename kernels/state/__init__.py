"""Variables and hash tables, which a session keeps by name, and the ops that load them."""

from ...graphs.ops.registry import OpFamily

op = OpFamily("state")
