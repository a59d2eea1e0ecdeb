"""headrace: a dataflow graph engine for NumPy arrays."""

__version__ = "0.1.0"
