"""What is certified, and how the harness talks to it."""
