"""The executor that runs plans on a dask.distributed cluster."""

from ...graphs.support.errors import FailedPreconditionError

try:
    import distributed  # noqa: F401
except ImportError as error:
    raise FailedPreconditionError(
        'the "dask" executor needs the dask extra: run `pip install ".[dask]"` in a clone of '
        'headrace, or `pip install "dask[distributed]"`'
    ) from error
