"""Chat Completions: OpenAI and the providers that copy it."""
