"""Kiro: CodeWhisperer's `GenerateAssistantResponse`, an unofficial protocol."""
