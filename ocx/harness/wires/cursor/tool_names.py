"""Each client chooses the names of its tools on the wire, and the identifier that marks their calls as its own.

A cassette spells a call with the caller's name for the tool. The fake finds out which offered tool that is, and calls
it as it was offered.
"""

from collections.abc import Mapping, Sequence

from ocx.harness.kit import Json, WireResponse
from ocx.harness.wires.cursor.protocol import IDENTIFIER, call_in
from ocx.harness.wires.cursor.rewriting import rewritten
from ocx.protos.cursor import agent_pb2 as pb


def stored_name(tool: Json) -> str:
    """How a cassette's calls spell one of the caller's tools."""
    return "__".join(filter(None, (tool.get("namespace"), tool["name"])))


def paired(asked: Sequence[Json], offered: Mapping[str, Json]) -> dict[str, Json]:
    """The caller's tool behind each offered name. It is known by its name inside that one, or by its description."""
    candidates = []
    for tool in asked:
        name, description = stored_name(tool), tool.get("description", "").strip()
        for wire_name, definition in offered.items():
            signs = (tool["name"] in wire_name) + bool(description and description in definition.get("description", ""))
            if signs:
                # The shortest name takes the shortest match first, since `x_get_weather` holds `weather` too.
                rank = (signs, -len(name), (tool.get("namespace") or "") in wire_name, -len(wire_name))
                candidates.append((rank, name, wire_name, tool))
    pairs: dict[str, Json] = {}
    taken = set()
    for _, name, wire_name, tool in sorted(candidates, key=lambda each: each[0], reverse=True):
        if wire_name not in pairs and name not in taken:
            pairs[wire_name] = tool
            taken.add(name)
    return pairs


def addressed(response: WireResponse, offered: Mapping[str, Json], pairs: Mapping[str, Json]) -> WireResponse:
    """The answer, with each call of an offered tool under the names and the identifier that the client gave it."""
    # A recording spells calls as its client did.
    definitions = {**offered, **{stored_name(tool): offered[wire_name] for wire_name, tool in pairs.items()}}

    def address(message: pb.AgentServerMessage) -> bool:
        if not (call := call_in(message)):
            return False
        before, prefix = call.SerializeToString(), f"mcp_{call.provider_identifier}_"
        definition = definitions.get((call.tool_name or call.name).removeprefix(prefix))
        if definition:
            owner = definition.get("providerIdentifier", "")
            name = definition.get("name") or definition.get("toolName", "")
            for field, chosen in (("name", name), ("tool_name", definition.get("toolName") or name)):
                if stored := getattr(call, field):
                    setattr(call, field, f"mcp_{owner}_{chosen}" if stored.startswith(prefix) else chosen)
            call.provider_identifier = owner
        elif offered and call.provider_identifier == IDENTIFIER:
            # A call of a tool that was never offered must still reach the client as its own.
            call.provider_identifier = next(iter(offered.values())).get("providerIdentifier", "")
        return call.SerializeToString() != before

    return rewritten(response, address)
