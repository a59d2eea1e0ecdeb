"""How a user drives a graph: building, eager calls, tracing and sessions."""
