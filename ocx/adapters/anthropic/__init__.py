"""The Anthropic Messages wire, spoken directly or through the official SDK."""
