"""What the OpenAI wires share: errors, model lists and presets."""
