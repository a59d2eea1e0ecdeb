"""Friendly forms of the ops, such as `hr.unique`, `hr.strings` and `hr.sparse`."""
