"""The graph in memory: nodes, functions, effects and pruning."""
