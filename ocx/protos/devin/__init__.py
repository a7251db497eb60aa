"""Devin's chat service."""
