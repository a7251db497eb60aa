"""Child processes with bounded output. Each has a process group of its own, and the group ends with it."""

import asyncio
import os
import signal
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager, suppress
from typing import cast

from ocx.contract.limits import MIB

_FLUSH_SECONDS = 1.0


class Process(asyncio.SubprocessProtocol):
    def __init__(self, limit: int = MIB) -> None:
        self.exited = asyncio.Event()
        self.overflowed = False
        self._limit = limit
        self._closed = asyncio.Event()
        self._output = {1: bytearray(), 2: bytearray()}

    @property
    def stdout(self) -> str:
        return self._output[1].decode(errors="replace")

    @property
    def stderr(self) -> str:
        return self._output[2].decode(errors="replace")

    @property
    def exit_code(self) -> int:
        """As a shell reports it: 128 and the number of a fatal signal."""
        code = self._transport.get_returncode() or 0
        return code if code >= 0 else 128 - code

    def write(self, data: bytes, *, last: bool = False) -> None:
        stdin = cast(asyncio.WriteTransport, self._transport.get_pipe_transport(0))
        stdin.write(data)
        if last:
            stdin.close()

    async def exits_within(self, seconds: float) -> bool:
        return await _is_set_within(self.exited, seconds)

    async def end(self) -> None:
        try:
            if not self.exited.is_set():
                self._kill()
            # Bounded, since a child that left the group can hold the pipes open.
            await _is_set_within(self._closed, _FLUSH_SECONDS)
        finally:
            self._transport.close()

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.SubprocessTransport, transport)

    def pipe_data_received(self, fd: int, data: bytes) -> None:
        room = self._limit - len(self._output[fd])
        self._output[fd] += data[:room]
        self.overflowed |= len(data) > room

    def process_exited(self) -> None:
        self._kill()
        self.exited.set()

    def connection_lost(self, exc: Exception | None) -> None:
        self._closed.set()

    def _kill(self) -> None:
        with suppress(OSError):
            if hasattr(os, "killpg"):
                os.killpg(self._transport.get_pid(), signal.SIGKILL)
            else:
                self._transport.kill()


@asynccontextmanager
async def running(
    command: str | list[str],
    cwd: str | None = None,
    env: Mapping[str, str] | None = None,
    process: Process | None = None,
) -> AsyncIterator[Process]:
    """A string goes to the shell. When the block is left, the process has ended and its output is complete."""
    loop, cwd, process = asyncio.get_running_loop(), cwd or None, process or Process()
    if isinstance(command, str):
        await loop.subprocess_shell(lambda: process, command, cwd=cwd, env=env, start_new_session=True)
    else:
        await loop.subprocess_exec(lambda: process, *command, cwd=cwd, env=env, start_new_session=True)
    try:
        yield process
    finally:
        await process.end()


async def _is_set_within(event: asyncio.Event, seconds: float) -> bool:
    with suppress(TimeoutError):
        async with asyncio.timeout(seconds):
            await event.wait()
    return event.is_set()
