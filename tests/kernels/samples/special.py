from headrace.graphs.ops.registry import all_ops
from tests.kernels.samples.elementwise import broadcasting

SAMPLES = {op.name: broadcasting(op) for op in all_ops() if op.family == "special"}
