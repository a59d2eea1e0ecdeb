"""The timing of a plan's steps, and its tables, timeline and trace."""
