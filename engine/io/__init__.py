"""Graph files and datasets."""
