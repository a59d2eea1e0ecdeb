"""NumPy-style functions over the ops, such as `hr.unique`, `hr.strings` and `hr.sparse`.

Each runs eagerly, or adds nodes while a graph is being built. The examples in their docstrings
are tests, and assume `import headrace as hr` and `import numpy as np`.
"""
