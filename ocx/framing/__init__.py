"""Bytes to frames and frames to bytes. No I/O, and no result depends on where reads split."""
