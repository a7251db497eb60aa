"""Kiro's events as frames, and back."""

import json
from collections.abc import Iterable, Iterator, Mapping

import msgspec

from ocx.framing.eventstream import EventStreamParser, encode_event
from ocx.harness.kit import Json


def event(kind: str, **payload: object) -> bytes:
    """One event's frame."""
    return encode_event(kind, msgspec.json.encode(payload))


def tool_use(use_id: str, name: str, fragments: Iterable[str]) -> Iterator[bytes]:
    """The frames of one call: its opening, each fragment of its input, and its stop."""
    steps: list[Mapping[str, object]] = [{}, *({"input": fragment} for fragment in fragments), {"stop": True}]
    for more in steps:
        yield event("toolUseEvent", name=name, toolUseId=use_id, **more)


def opened(frame: bytes) -> tuple[str, Json]:
    """A frame's kind of event, and its payload."""
    [parsed] = EventStreamParser().feed(frame)
    return str(parsed.headers[":event-type"]), json.loads(parsed.payload)
