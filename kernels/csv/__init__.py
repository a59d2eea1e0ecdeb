"""The CSV reader, and the ops that parse text into numbers."""
