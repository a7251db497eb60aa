"""Azure OpenAI: the Responses adapter, with Azure's key header."""
