"""The configured MCP servers, connected for one turn. Their tools and resources are answered on the live stream."""

import asyncio
import base64
import logging
from collections.abc import Awaitable, Callable, Mapping
from contextlib import AsyncExitStack
from typing import Any

from ocx.adapters.cursor.catalog import called_name
from ocx.adapters.cursor.local.handler import ExecFailure, Handler
from ocx.adapters.cursor.replies import Result
from ocx.adapters.cursor.values import from_args
from ocx.contract.config import McpServer
from ocx.contract.errors import AppError, missing_extra
from ocx.contract.limits import MIB
from ocx.contract.request import Tool
from ocx.protos.cursor import agent_pb2 as pb

try:
    import anyio
    import httpx2
    from mcp import Client, types
    from mcp.client.streamable_http import streamable_http_client

    from ocx.adapters.cursor.local.mcp_stdio import stdio
except ImportError:
    raise missing_extra("mcp", "mcpServers") from None

CONNECT_SECONDS = 15.0
_CALL_SECONDS = 120
_MOST_TOOLS = 512
_MOST_CATALOG_BYTES = 4 * MIB
_MOST_RESULT_BYTES = 8 * MIB

_log = logging.getLogger("ocx")


class _Connection:
    """The SDK's client must be opened and closed by one task, and a turn moves between tasks; so it has its own."""

    def __init__(self, name: str, config: McpServer) -> None:
        self.name = name
        self.config = config
        self.client: Client | None = None
        self.tools: list[types.Tool] = []
        self.settled = asyncio.Event()
        self._scope = anyio.CancelScope(deadline=anyio.current_time() + CONNECT_SECONDS)
        self._closing = asyncio.Event()
        self._task = asyncio.create_task(self._serve())

    async def aclose(self) -> None:
        self._closing.set()
        # A connected client gets time to end its session; its process is stopped either way.
        self._scope.deadline = anyio.current_time() + (5 if self.client else 0)
        await asyncio.wait([self._task])

    async def _serve(self) -> None:
        why = "no answer in time"
        try:
            with self._scope:
                async with AsyncExitStack() as stack:
                    client = await stack.enter_async_context(Client(await self._transport(stack)))
                    if client.server_capabilities.tools:
                        self.tools = await _all_pages(client.list_tools, "tools")
                    if not self._closing.is_set():
                        self.client, self._scope.deadline = client, float("inf")
                    self.settled.set()
                    await self._closing.wait()
        except Exception as error:  # Its text may quote a header or the environment.
            why = type(error).__name__
        finally:
            if not (self.settled.is_set() or self._closing.is_set()):
                _log.warning("MCP server %r is skipped: %s", self.name, why)
            self.settled.set()

    async def _transport(self, stack: AsyncExitStack) -> Any:
        config = self.config
        if config.url:
            http = await stack.enter_async_context(httpx2.AsyncClient(headers=config.headers, timeout=_CALL_SECONDS))
            return streamable_http_client(config.url, http_client=http, max_sse_event_size=2 * _MOST_RESULT_BYTES)
        return stdio(config)


class McpServers:
    def __init__(self, configs: Mapping[str, McpServer], advertised: Callable[[], dict[str, Tool]]) -> None:
        """`advertised` gives the tools of `connect` by the names under which Cursor knows them."""
        self.handlers: dict[str, Handler] = {
            "mcp": self._call,
            "list_mcp_resources": self._list_resources,
            "read_mcp_resource": self._read_resource,
        }
        self._advertised = advertised
        self._connections = [_Connection(name, config) for name, config in configs.items()]
        self._clients: dict[str, Client] = {}
        self._origins: dict[tuple[str, str | None], tuple[Client, str]] = {}

    async def connect(self, taken: set[str]) -> list[Tool]:
        """The tools of the servers that answer. One whose name is `taken` is set apart by its server's name."""
        tools, size = [], 0
        for connection in self._connections:
            await connection.settled.wait()
            if client := connection.client:
                self._clients[connection.name] = client
                for listed in connection.tools:
                    name = connection.config.tool_prefix + listed.name
                    namespace = connection.name if name in taken or (name, None) in self._origins else None
                    self._origins[name, namespace] = client, listed.name
                    tools.append(Tool(name, listed.description or "", listed.input_schema, namespace))
                    size += len(listed.model_dump_json())
        if len(tools) > _MOST_TOOLS or size > _MOST_CATALOG_BYTES:
            limits = f"{_MOST_TOOLS} tools or {_MOST_CATALOG_BYTES // MIB} MiB"
            raise AppError("CONFIG_INVALID", f"The catalog of mcpServers passes the limit of {limits}.")
        return tools

    async def aclose(self) -> None:
        await asyncio.gather(*(connection.aclose() for connection in self._connections))

    async def _call(self, args: pb.McpArgs) -> Result:
        tools = self._advertised()
        name = called_name(args, tools)
        if (tool := tools.get(name)) is None:
            return {"tool_not_found": {"name": name, "available_tools": list(tools)}}
        client, own_name = self._origins[tool.name, tool.namespace]
        result = await _bounded(client.call_tool(own_name, from_args(args.args, tool.parameters)))
        content = [_content(block) for block in result.content]
        if not content and result.structured_content is not None:
            content = [{"text": {"text": result.model_dump_json(include={"structured_content"}, by_alias=True)}}]
        return {"success": {"content": content, "is_error": result.is_error}}

    async def _list_resources(self, _: object) -> Result:
        async with asyncio.timeout(_CALL_SECONDS):
            resources = [
                {"uri": str(each.uri), "name": each.name, "mime_type": each.mime_type, "server": name}
                for name, client in self._clients.items()
                if client.server_capabilities.resources
                for each in await _all_pages(client.list_resources, "resources")
            ]
        return {"success": {"resources": resources}}

    async def _read_resource(self, args: pb.ReadMcpResourceArgs) -> Result:
        if args.server not in self._clients:
            raise ExecFailure(f"No such MCP server is connected. Connected: {', '.join(self._clients) or 'none'}.")
        contents = (await _bounded(self._clients[args.server].read_resource(args.uri))).contents
        texts = [each.text for each in contents if isinstance(each, types.TextResourceContents)]
        body = {"blob": base64.b64decode(contents[0].blob)} if contents and not texts else {"text": "\n".join(texts)}
        return {"success": {"uri": args.uri, "mime_type": contents[0].mime_type if contents else None, **body}}


async def _all_pages(fetch: Callable[..., Awaitable[Any]], field: str) -> list[Any]:
    """Every page, or just past the limit on tools."""
    items: list[Any] = []
    cursor = None
    while True:
        page = await fetch(cursor=cursor)
        items += getattr(page, field)
        if not (cursor := page.next_cursor) or len(items) > _MOST_TOOLS:
            return items


async def _bounded(request: Awaitable[Any]) -> Any:
    result = await asyncio.wait_for(request, _CALL_SECONDS)
    if len(result.model_dump_json().encode()) > _MOST_RESULT_BYTES:
        raise ExecFailure(f"The result is larger than the limit of {_MOST_RESULT_BYTES // MIB} MiB.")
    return result


def _content(block: Any) -> Result:
    if isinstance(block, types.ImageContent):
        return {"image": {"data": base64.b64decode(block.data), "mime_type": block.mime_type}}
    text = (
        block.text if isinstance(block, types.TextContent) else block.model_dump_json(by_alias=True, exclude_none=True)
    )
    return {"text": {"text": text}}
