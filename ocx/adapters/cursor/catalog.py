"""The tools that one run advertises, within Cursor's limits. What does not fit is named to the model."""

from collections.abc import Sequence

from ocx.adapters.cursor.values import to_value
from ocx.contract.errors import AppError
from ocx.contract.request import Request, Tool
from ocx.protos.cursor import agent_pb2 as pb
from ocx.translate.names import ToolNames, forced_choice
from ocx.translate.schemas import object_root

CLIENT = "ocx-client"
"""The `provider_identifier` of the caller's tools, whose calls end the turn."""
LOCAL = "ocx-local"
"""That of the configured MCP servers' tools, which are answered on the stream."""

_MOST_TOOLS = 330
_MOST_BYTES = 120_000
_ENTRY_BYTES = 4  # The tag and length in front of each definition.
_ESSENTIAL = frozenset({"shell", "shell_command", "exec_command", "write_stdin", "apply_patch"})


class Catalog:
    def __init__(self, request: Request, local: Sequence[Tool] = ()) -> None:
        if forced_choice(request):
            raise AppError("UNSUPPORTED", "Cursor cannot force a tool call: toolChoice must be auto or none.")
        self.names = ToolNames([*request.tools, *local])
        self.definitions: list[pb.McpToolDefinition] = []
        self.client: dict[str, Tool] = {}
        self.local: dict[str, Tool] = {}
        self.omitted: list[str] = []
        if request.tool_choice != "none":
            self._fill([*((tool, CLIENT) for tool in request.tools), *((tool, LOCAL) for tool in local)])

    @property
    def notices(self) -> list[str]:
        """System prompts that go with this catalog."""
        names = ", ".join(self.omitted)
        return [f"These tools did not fit the tool catalog and cannot be called: {names}."] if names else []

    def _fill(self, tools: list[tuple[Tool, str]]) -> None:
        room = _MOST_BYTES
        kept: dict[str, pb.McpToolDefinition] = {}
        for tool, owner in sorted(tools, key=lambda entry: entry[0].name not in _ESSENTIAL):
            name = self.names.wire(tool)
            if name in kept:
                continue
            definition = pb.McpToolDefinition(
                name=name,
                tool_name=name,
                description=tool.description,
                input_schema=to_value(object_root(tool.parameters)),
                provider_identifier=owner,
            )
            size = definition.ByteSize() + _ENTRY_BYTES
            if size > room or len(kept) == _MOST_TOOLS:
                self.omitted.append(name)
                continue
            room -= size
            kept[name] = definition
            (self.client if owner == CLIENT else self.local)[name] = tool
        self.definitions = [kept.pop(name) for tool, _ in tools if (name := self.names.wire(tool)) in kept]


def called_name(args: pb.McpArgs, known: dict[str, Tool]) -> str:
    """The advertised name in a call. Cursor may put its own prefix on it."""
    name = args.tool_name or args.name
    return name if name in known else name.removeprefix(f"mcp_{args.provider_identifier or CLIENT}_")
