"""The base of a wire kit."""
