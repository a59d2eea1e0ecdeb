"""The ops that the optimiser makes out of groups of nodes."""
