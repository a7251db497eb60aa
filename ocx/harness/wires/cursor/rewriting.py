"""Changing the messages of a stored answer for the client at hand, while its chunks and waits keep their places."""

from bisect import bisect_right
from collections.abc import Callable
from itertools import pairwise

from msgspec.structs import replace

from ocx.framing import connect
from ocx.harness.kit import Wait, WireResponse
from ocx.harness.wires.cursor.protocol import server_frames
from ocx.protos.cursor import agent_pb2 as pb


def rewritten(response: WireResponse, change: Callable[[pb.AgentServerMessage], bool]) -> WireResponse:
    """`change` edits a message in place, and says whether it did. Any other frame keeps its bytes."""
    body, old, new = bytearray(), [0], [0]
    for start, end, frame, message in server_frames(response.body):
        if change(message):
            body += connect.encode(message.SerializeToString(), compressed=frame.compressed)
        else:
            body += response.body[start:end]
        old.append(end)
        new.append(len(body))
    body += response.body[old[-1] :]
    if body == response.body:
        return response

    def moved(offset: int) -> int:
        index = bisect_right(old, offset) - 1
        place = new[index] + offset - old[index]
        return min(place, new[index + 1] - 1) if index + 1 < len(new) else place

    edges = sorted({0, *map(moved, response.chunk_ends())})
    chunks = [end - start for start, end in pairwise(edges)]
    waits = [Wait(moved(wait.at), wait.message) for wait in response.waits]
    return replace(response, body=bytes(body), chunks=chunks, waits=waits)
