"""Linear algebra on batches of matrices: factors, solvers, diagonals and norms."""

from ...graphs.ops.registry import OpFamily

op = OpFamily("linalg")
