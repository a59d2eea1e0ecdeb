"""TensorFlow's SavedModel: finds its graph, and turns its variables and tables into constants."""
