"""The executor that runs plans on a dask.distributed cluster."""
