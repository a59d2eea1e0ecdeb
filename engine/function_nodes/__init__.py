"""Networkx nodes whose op is a Python function, a model or a dataset. Each stays one node."""
