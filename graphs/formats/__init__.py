"""Graphs to and from files and networkx, with a folder for each format."""
