"""Helpers that know nothing of graphs: errors, messages, files, caches and traversal."""
