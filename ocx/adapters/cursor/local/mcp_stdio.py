"""The MCP SDK's client over a process of ours. The SDK's own stdio transport leaves a server's children running."""

import math
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from typing import Any

import anyio
from mcp import types
from mcp.client.stdio import get_default_environment
from mcp.shared.message import SessionMessage

from ocx.adapters.cursor.local.processes import Process, running
from ocx.contract.config import McpServer
from ocx.contract.errors import AppError
from ocx.framing.ndjson import NdjsonParser

_EXIT_SECONDS = 2.0


class _Server(Process):
    """Its stdout is messages. Its stderr, which may quote its keys, is dropped."""

    def __init__(self) -> None:
        super().__init__(limit=0)
        self._lines = NdjsonParser()
        self.sink, self.messages = anyio.create_memory_object_stream[SessionMessage](math.inf)

    def pipe_data_received(self, fd: int, data: bytes) -> None:
        try:
            for line in self._lines.feed(data) if fd == 1 else ():
                with suppress(ValueError):  # Servers print banners too.
                    self.sink.send_nowait(SessionMessage(types.jsonrpc_message_adapter.validate_json(line)))
        except (AppError, anyio.ClosedResourceError, anyio.BrokenResourceError):
            self._lines = NdjsonParser()
            self.sink.close()

    def pipe_connection_lost(self, fd: int, exc: Exception | None) -> None:
        if fd == 1:
            self.sink.close()


@asynccontextmanager
async def stdio(config: McpServer) -> AsyncIterator[Any]:
    """The server gets its `env` and a few harmless variables, never the whole environment with its keys."""
    server = _Server()
    outgoing, to_write = anyio.create_memory_object_stream[SessionMessage]()

    async def write() -> None:
        async for each in to_write:
            server.write(each.message.model_dump_json(by_alias=True, exclude_unset=True).encode() + b"\n")

    command, env = [config.command or "", *config.args], get_default_environment() | config.env
    with server.sink, server.messages, outgoing, to_write:
        async with running(command, config.cwd, env, server), anyio.create_task_group() as tasks:
            tasks.start_soon(write)
            yield server.messages, outgoing
            tasks.cancel_scope.cancel()
            with anyio.CancelScope(shield=True):
                server.write(b"", last=True)
                await server.exits_within(_EXIT_SECONDS)
