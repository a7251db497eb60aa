"""A Responses endpoint in front of every adapter. It keeps nothing between requests: the client carries the state."""
