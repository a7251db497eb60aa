"""Devin's server in a trial. As Connect demands, it compresses frames only for a client that accepts gzip."""

from contextlib import suppress
from itertools import pairwise

from msgspec.structs import replace

from ocx.contract.errors import AppError
from ocx.framing import connect
from ocx.harness.kit import Player, ReceivedRequest, WireResponse
from ocx.harness.wires.devin.requests import ChatRequest

_ENCODING = "connect-content-encoding"


class DevinPlayer(Player):
    """Plays a stored stream in an encoding that the request accepts."""

    request_class = ChatRequest

    def answer(self, received: ReceivedRequest) -> WireResponse:
        response = super().answer(received)
        accepted = received.headers.get("connect-accept-encoding", received.headers.get(_ENCODING, ""))
        return response if _ENCODING not in response.headers or "gzip" in accepted else _inflated(response)


def _inflated(response: WireResponse) -> WireResponse:
    ends = [0, *response.frame_ends()]
    body = b"".join(_plain(response.body[start:end]) for start, end in pairwise(ends))
    if cut := response.body[ends[-1] :]:
        body += bytes([cut[0] & ~connect.COMPRESSED]) + cut[1:]
    headers = {name: value for name, value in response.headers.items() if name != _ENCODING}
    return replace(response, headers=headers, body=body, chunks=[], gaps_ms=[])


def _plain(whole: bytes) -> bytes:
    """A frame that is broken on purpose stays so."""
    with suppress(AppError):
        frame = connect.ConnectParser.decode(whole)
        return connect.encode(frame.payload, end=frame.end)
    return whole
