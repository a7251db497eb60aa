"""The socket side of the harness. It knows HTTP, and nothing of cassettes."""

from ocx.harness.server.channel import Channel, Ending, Handler
from ocx.harness.server.listener import Server

__all__ = ["Channel", "Ending", "Handler", "Server"]
