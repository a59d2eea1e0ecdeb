"""NumPy's functions on a Tensor, expressed in ops. Importing a module registers its rules."""

from . import indexing, joining, operators, products, reductions, selection, shapes, sorting, ufuncs

__all__ = [
    "indexing",
    "joining",
    "operators",
    "products",
    "reductions",
    "selection",
    "shapes",
    "sorting",
    "ufuncs",
]
