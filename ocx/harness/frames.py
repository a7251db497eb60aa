"""Where the frames of a stored body end, so that chunks and faults can fall on them or between them."""

import re

_SSE_END = re.compile(rb"\r\n\r\n|\n\n|\r\r")
_LINE_END = re.compile(rb"\n")
_ENDS = {"text/event-stream": _SSE_END, "application/x-ndjson": _LINE_END, "application/jsonl": _LINE_END}


def frame_ends(body: bytes, content_type: str, notation: str | None = None) -> list[int]:
    """Empty for a body that is not a stream."""
    if notation:
        from ocx.harness import notation as notations

        return [] if notation.startswith("proto:") else notations.frame_ends(notation, body)
    pattern = _ENDS.get(content_type)
    return [match.end() for match in pattern.finditer(body)] if pattern else []


def payload_end(body: bytes, marker: bytes) -> int | None:
    """The end of the first line that matches a pattern: where a reader of a text wire can first act on it."""
    match = re.search(rb"(?:%b)[^\r\n]*" % marker, body)
    return match and match.end()
