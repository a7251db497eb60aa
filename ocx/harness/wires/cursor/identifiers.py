"""A stored answer, addressed to the client at hand. A call's owner is named by a constant that each client picks."""

from bisect import bisect_right
from collections.abc import Mapping
from itertools import pairwise

from msgspec.structs import replace

from ocx.framing import connect
from ocx.harness.kit import Wait, WireResponse
from ocx.harness.wires.cursor.protocol import IDENTIFIER, call_in, server_frames


def addressed(response: WireResponse, owners: Mapping[str, str]) -> WireResponse:
    """`owners` gives the identifier of each tool that the client offers. Chunks and waits keep their places."""
    body, old, new = bytearray(), [0], [0]
    for start, end, frame, message in server_frames(response.body):
        whole = response.body[start:end]
        if call := call_in(message):
            stored = f"mcp_{call.provider_identifier}_"
            # A call of a tool that was never offered must still reach the client as its own.
            unoffered = next(iter(owners.values()), None) if call.provider_identifier == IDENTIFIER else None
            owner = owners.get((call.tool_name or call.name).removeprefix(stored), unoffered)
            if owner is not None and owner != call.provider_identifier:
                call.name = call.name.replace(stored, f"mcp_{owner}_", 1)
                call.tool_name = call.tool_name.replace(stored, f"mcp_{owner}_", 1)
                call.provider_identifier = owner
                whole = connect.encode(message.SerializeToString(), compressed=frame.compressed)
        body += whole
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
