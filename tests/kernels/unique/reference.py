"""Unique with a dict, to check the native tables against."""

import numpy as np

FLOATS = ["float16", "float32", "float64"]
INTEGERS = [f"{sign}int{bits}" for sign in ("", "u") for bits in (8, 16, 32, 64)]
NUMBERS = ["bool", *INTEGERS, *FLOATS]


def reference(x, axis=0, out_idx="int32"):
    """y, idx, counts and first. `tolist` makes a new object for each NaN, so all differ."""
    keys = (
        x.tolist() if x.ndim == 1 else [tuple(s.ravel().tolist()) for s in np.moveaxis(x, axis, 0)]
    )
    ids = {}
    idx = np.array([ids.setdefault(key, len(ids)) for key in keys], out_idx)
    _, first, counts = np.unique(idx, return_index=True, return_counts=True)
    return x.take(first, axis), idx, counts.astype(out_idx), first.astype(out_idx)


def assert_identical(got, want):
    """The same dtypes, shapes and bits, so that the sign of a zero counts."""
    for mine, theirs in zip(got, want, strict=True):
        assert type(mine) is np.ndarray
        assert (mine.dtype, mine.shape) == (theirs.dtype, theirs.shape)
        if mine.dtype.kind == "f":
            mine, theirs = mine.view(f"u{mine.itemsize}"), theirs.view(f"u{mine.itemsize}")
        np.testing.assert_array_equal(mine, theirs)
