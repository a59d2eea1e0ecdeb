"""Pictures and tables of graphs and profiles."""
