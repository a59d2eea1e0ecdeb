"""When kernels run: plans, and the executors that carry them out."""
