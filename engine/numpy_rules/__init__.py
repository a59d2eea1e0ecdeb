"""NumPy's functions on a Tensor, expressed in ops. Importing a module registers its rules."""

from . import (  # noqa: F401
    assignment,
    complex_parts,
    indexing,
    joining,
    lookup,
    operators,
    outputs,
    products,
    reductions,
    selection,
    shapes,
    sorting,
    statistics,
    transforms,
    ufuncs,
)
