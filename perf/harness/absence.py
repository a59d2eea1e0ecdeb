"""Running without the peers that are not installed."""

from collections.abc import Iterator
from contextlib import contextmanager

PEERS = (
    "tensorflow", "keras", "onnx", "onnxruntime", "tf2onnx", "jax", "numba", "numexpr", "pandas",
    "pyarrow", "polars", "dask", "distributed", "scipy", "PIL",
)  # fmt: skip
# Those that this process has looked for in vain.
ABSENT: set[str] = set()


@contextmanager
def optional() -> Iterator[None]:
    """Leave the block, or the decorated function, where it imports a peer that is absent."""
    try:
        yield
    except ModuleNotFoundError as error:
        if (package := str(error.name).partition(".")[0]) not in PEERS:
            raise
        ABSENT.add(package)
