"""Kiro's events as frames, and back."""

import json

import msgspec

from ocx.framing.eventstream import EventStreamParser, encode_event
from ocx.harness.kit import Json


def event(kind: str, **payload: object) -> bytes:
    """One event's frame."""
    return encode_event(kind, msgspec.json.encode(payload))


def opened(frame: bytes) -> tuple[str, Json]:
    """A frame's kind of event, and its payload."""
    [parsed] = EventStreamParser().feed(frame)
    return str(parsed.headers[":event-type"]), json.loads(parsed.payload)
