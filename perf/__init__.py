"""Benchmarks of headrace beside its peers. See README.md in this folder."""
