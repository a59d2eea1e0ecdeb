"""Networkx nodes whose op is a Python function, a model or a dataset. Each stays one node."""

from ..building.assembly import Assembly
from .tracing import trace_node

Assembly.trace = trace_node
