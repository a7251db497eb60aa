"""Judges a gateway from outside: ocx is both its client and its provider."""
