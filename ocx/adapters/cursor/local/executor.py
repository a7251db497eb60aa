"""Which execs the config permits for one turn, and running them. Closing it ends every process that it began."""

import asyncio
from collections.abc import Iterator
from contextlib import AsyncExitStack

from ocx.adapters.cursor import replies
from ocx.adapters.cursor.catalog import Catalog
from ocx.adapters.cursor.local.handler import Handler
from ocx.contract.adapter import ConfigIssue
from ocx.contract.config import ProviderConfig
from ocx.contract.request import Request, Tool
from ocx.protos.cursor import agent_pb2 as pb
from ocx.runtime.addresses import url_problem


class Executor:
    def __init__(self, config: ProviderConfig, request: Request) -> None:
        self.permitted: dict[str, Handler] = {}
        self.catalog: Catalog | None = None
        self._config = config
        self._request = request
        self._cleanup = AsyncExitStack()

    @staticmethod
    def runs_native_tools(config: ProviderConfig) -> bool:
        return _native_exec_is_on(config) or config.desktop_executor is not None

    async def start(self) -> list[Tool]:
        """Set up what the config enables, and give the tools of its MCP servers. By default that is nothing."""
        config, tools = self._config, []
        if _native_exec_is_on(config):
            from ocx.adapters.cursor.local import files
            from ocx.adapters.cursor.local.fetch import fetch
            from ocx.adapters.cursor.local.shells import Shells

            shells = Shells()
            self._cleanup.push_async_callback(shells.aclose)
            self.permitted |= {**shells.handlers, **files.READERS, "fetch": fetch}
            # A client with a patch tool wants to see and approve edits.
            if not any(tool.name == "apply_patch" for tool in self._request.tools):
                self.permitted |= files.WRITERS
        if config.desktop_executor:
            from ocx.adapters.cursor.local.desktop import Desktop

            self.permitted |= Desktop(config.desktop_executor).handlers
        if enabled := {name: server for name, server in (config.mcp_servers or {}).items() if server.enabled}:
            from ocx.adapters.cursor.local.mcp_servers import McpServers

            servers = McpServers(enabled, lambda: self.catalog.local if self.catalog else {})
            self._cleanup.push_async_callback(servers.aclose)
            tools = await servers.connect({tool.name for tool in self._request.tools})
            self.permitted |= servers.handlers
        return tools

    async def run(self, request: pb.ExecServerMessage) -> replies.Replies:
        case = str(request.WhichOneof("message"))
        try:
            return replies.answer(request, await self.permitted[case](getattr(request, case)))
        except Exception as error:  # The model asked for it, so the model hears of the failure and the turn goes on.
            why = "It took too long and was stopped." if isinstance(error, TimeoutError) else str(error)
            return replies.refuse(request, why.encode(errors="replace").decode() or type(error).__name__)

    async def aclose(self) -> None:
        if self.permitted or self._config.mcp_servers:
            await asyncio.shield(self._cleanup.aclose())


def opt_in_issues(config: ProviderConfig) -> Iterator[ConfigIssue]:
    for name, server in (config.mcp_servers or {}).items():
        if server.enabled and bool(server.command) == bool(server.url):
            yield ConfigIssue(f"mcpServers.{name}", "needs either a command or a url")
        elif server.enabled and server.url and (problem := url_problem(server.url)):
            yield ConfigIssue(f"mcpServers.{name}.url", problem)


def _native_exec_is_on(config: ProviderConfig) -> bool:
    if config.native_local_exec is None:
        return config.unsafe_allow_native_local_exec is True
    return config.native_local_exec == "on"
