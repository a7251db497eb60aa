"""Playing one stored response on one channel."""
