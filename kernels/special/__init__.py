"""Special functions. They need SciPy, which the extra `special` installs."""

from ...graphs.ops.registry import OpFamily

op = OpFamily("special")
