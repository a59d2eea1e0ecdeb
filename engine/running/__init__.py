"""Sessions, and the runtime that they share with traced functions."""
