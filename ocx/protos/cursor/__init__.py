"""Cursor's agent service."""
