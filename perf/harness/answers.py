"""The check that two contenders computed the same thing."""

from collections.abc import Mapping
from typing import Any

import numpy as np


def assert_same(ours: Any, theirs: Any, rtol: float = 0.0, atol: float = 0.0) -> None:
    """Compare nests of arrays by shape and value. The tolerances apply to floats only."""
    if isinstance(ours, Mapping):
        assert_same(sorted(ours), sorted(theirs))
        for key in ours:
            assert_same(ours[key], theirs[key], rtol, atol)
    elif isinstance(ours, list | tuple):
        if len(ours) != len(theirs):
            raise AssertionError(f"{len(ours)} values against {len(theirs)}")
        for mine, other in zip(ours, theirs, strict=True):
            assert_same(mine, other, rtol, atol)
    else:
        _assert_same_array(_array(ours), _array(theirs), rtol, atol)


def _array(value: Any) -> np.ndarray:
    # NumPy's own string dtypes drop trailing NULs.
    return np.asarray(value, dtype=object if isinstance(value, bytes | str) else None)


def _assert_same_array(ours: np.ndarray, theirs: np.ndarray, rtol: float, atol: float) -> None:
    if ours.shape != theirs.shape:
        raise AssertionError(f"shape {ours.shape} against {theirs.shape}")
    if np.array_equal(ours, theirs):
        return
    if ours.dtype.kind in "fc":
        np.testing.assert_allclose(ours, theirs, rtol=rtol, atol=atol)
    else:
        np.testing.assert_array_equal(ours, theirs)
