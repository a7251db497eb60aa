"""The driver as a program: commands on stdin, replies on stdout, and everything else on stderr."""

import asyncio
import logging
import os
import sys
import threading
from collections.abc import Sequence
from typing import BinaryIO

import msgspec

from ocx.harness.driver import Driver
from ocx.harness.factories import find_factory, hello_of
from ocx.harness.protocol import Command, Reply

_COMMAND = msgspec.json.Decoder(Command)


async def drive(adapter: str | None, providers: Sequence[str]) -> None:
    """Serve until stdin closes."""
    # An adapter's own prints must not pass for replies.
    replies = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    logging.basicConfig(level=logging.DEBUG, format="%(name)s: %(message)s")

    def send(reply: Reply) -> None:
        replies.write(msgspec.json.encode(reply) + b"\n")
        replies.flush()

    if adapter:
        factory = find_factory(adapter)
        driver = Driver(send, hello_of(adapter, factory, providers), factory)
    else:
        driver = Driver(send)
    lines: asyncio.Queue[bytes] = asyncio.Queue()
    # A thread, since stdin may be a file or a terminal, which the event loop cannot watch.
    arguments = (os.fdopen(os.dup(0), "rb"), asyncio.get_running_loop(), lines)
    threading.Thread(target=_read_lines, args=arguments, daemon=True).start()
    while line := await lines.get():
        try:
            if line.strip():
                driver.receive(_COMMAND.decode(line))
        except ValueError as error:
            print(f"ocx drive: skipped a line that is not a command: {error}", file=sys.stderr)
    await driver.aclose(patience=2)


def _read_lines(source: BinaryIO, loop: asyncio.AbstractEventLoop, lines: asyncio.Queue[bytes]) -> None:
    for line in source:
        loop.call_soon_threadsafe(lines.put_nowait, line)
    loop.call_soon_threadsafe(lines.put_nowait, b"")
