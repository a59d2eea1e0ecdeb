"""The one native loop behind the float matrix products and convolutions. It declares no op."""
