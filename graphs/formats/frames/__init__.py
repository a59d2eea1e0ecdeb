"""Converts TensorFlow 1's Switch/Merge control flow and TensorArrays, as a file is read.

`convert.py` runs three passes over unchecked nodes: TensorArrays become tensor lists, loop frames
become While nodes, and the Switch and Merge nodes that are left become If and Case nodes.
"""
