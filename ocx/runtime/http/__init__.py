"""The HTTP clients behind one transport interface."""
