"""TensorFlow's GraphDef, read and written through protobuf."""
