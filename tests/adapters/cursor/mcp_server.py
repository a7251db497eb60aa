"""A real MCP server on stdio, for the tests of `mcpServers`."""

import os

from mcp.server.mcpserver import Image, MCPServer

server = MCPServer("notes")


@server.tool()
def add(a: int, b: int) -> str:
    """Add two numbers."""
    return f"{a + b} {os.environ.get('GREETING')} {os.getpid()}"


@server.tool()
def picture() -> Image:
    return Image(data=b"pixel", format="png")


@server.resource("note://one", mime_type="text/plain")
def note() -> str:
    return "Buy milk"


if __name__ == "__main__":
    server.run()
