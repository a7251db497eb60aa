"""The Responses API: typed turns, and passthrough of a caller's own request."""
