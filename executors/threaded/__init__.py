"""The executor that runs independent steps in parallel, on a pool of threads."""
