"""NumPy-style functions over the ops, such as `hr.unique`, `hr.strings` and `hr.sparse`.

Each runs eagerly, or adds nodes while a graph is being built. In their signatures, `Any` is an
array or a tensor: `tools/generate_stubs.py` makes an overload for each.
"""
