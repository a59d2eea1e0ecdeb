"""What the passes are written with: a graph to change, rules, patterns and groups of nodes."""
