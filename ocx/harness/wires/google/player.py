"""Gemini streams server-sent events only to a request with `alt=sse`. Any other gets one JSON array, piece by piece."""

import re
from itertools import pairwise

from msgspec.structs import replace

from ocx.harness.kit import Player, ReceivedRequest, WireResponse

_FRAME = re.compile(rb".+?(?:\r\n\r\n|\n\n|\r\r|\Z)", re.DOTALL)
_NOT_DATA = re.compile(rb"(?m)^(?:data:|(?:event|id|retry)?:[^\r\n]*)|[\r\n]")


class GooglePlayer(Player):
    """Plays a stored stream in the form that the request asks for."""

    def answer(self, received: ReceivedRequest) -> WireResponse:
        response = super().answer(received)
        if received.query.get("alt") == "sse" or "text/event-stream" not in response.content_type:
            return response
        cut = "STREAM_TRUNCATED" in (self.cassette.steps[self.step].expect.error or ())
        return as_array(response, closed=response.ending == "clean" and not cut)


def as_array(response: WireResponse, *, closed: bool) -> WireResponse:
    """Each event's JSON keeps its offset, so that chunks and cuts fall where they did. White space fills the rest."""
    body, opening = b"", b"["
    for frame in _FRAME.findall(response.body):
        element = _NOT_DATA.sub(lambda field: b" " * len(field[0]), frame)
        if element.strip() and element.startswith(b" " * len(opening)):
            element, opening = opening + element[len(opening) :], b",\r\n"
        body += element
    headers = response.headers | {"content-type": "application/json; charset=UTF-8"}
    body += b"]" if closed and opening != b"[" else b""
    chunks = [end - start for start, end in pairwise([0, *response.chunk_ends()[:-1], len(body)])]
    return replace(response, headers=headers, body=body, chunks=chunks, filler=response.filler and b" ")
