"""networkx's node-link JSON."""
