"""Gemini: AI Studio, Vertex AI and Cloud Code Assist."""
