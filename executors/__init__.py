"""When kernels run: plans, and the executors that carry them out."""

from .registry import register_executor
from .single_threaded import SingleThreadedExecutor
from .threaded.executor import ThreadedExecutor

register_executor("single_threaded", SingleThreadedExecutor)
register_executor("threaded", ThreadedExecutor)
