"""Running a loopback server until a signal stops it."""

import asyncio
import signal
import sys

from ocx.cli._exit import fail
from ocx.harness.cassette.compare import terminal_safe
from ocx.harness.server import Handler, Server


def warn(message: str) -> None:
    print(f"ocx: {terminal_safe(message)}", file=sys.stderr, flush=True)


async def listen(handler: Handler, port: int, doing: str) -> bool:
    """Serve until SIGINT or SIGTERM. Says whether any request failed inside ocx."""
    stopped, loop = asyncio.Event(), asyncio.get_running_loop()
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: loop.call_soon_threadsafe(stopped.set))
    try:
        async with Server(handler, port, keeps_redirects=True) as server:
            print(f"{doing} at {server.url}", flush=True)
            await stopped.wait()
    except OSError as error:
        fail(f"Cannot listen on port {port}: {error.strerror}")
    for crash in server.crashes:
        warn(f"a request failed inside ocx with {type(crash).__name__}")
    return bool(server.crashes)
