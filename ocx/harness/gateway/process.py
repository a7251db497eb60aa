"""A gateway's process: started by the shell, ready when its port accepts, and ended with all that it started."""

import asyncio
import os
import random
import socket
import time
from collections.abc import Callable
from contextlib import suppress

from ocx.harness.subjects.base import Output, SubjectBroke, SubjectExited
from ocx.harness.subjects.process_group import ProcessGroup

_READY_SECONDS = 120
_EXIT_SECONDS = 3
_PORTS = range(20_000, 32_768)
"""Below those that systems hand out, one of which another program could be given while the gateway starts."""


class GatewayProcess:
    def __init__(self, command: str, log: Output, on_exit: Callable[[SubjectExited], None]) -> None:
        self.port = 0
        self.start_seconds = 0.0
        self._command = command
        self._log = log
        self._on_exit = on_exit
        self._running: tuple[ProcessGroup, asyncio.Task[None]] | None = None

    @property
    def is_running(self) -> bool:
        return bool(self._running and not self._running[1].done())

    async def start(self, variables: dict[str, str]) -> None:
        """Raises `SubjectBroke`."""
        await self.stop(politely=False)
        self.port = _free_port()
        began = time.monotonic()
        environment = {"PYTHONUNBUFFERED": "1", **os.environ, **variables, "OCX_PORT": str(self.port)}
        group = await ProcessGroup.start(self._command, stdout=self._log.file, stderr=self._log.file, env=environment)
        self._running = group, asyncio.create_task(self._watch(group))
        while not await self._accepts():
            if not self.is_running:
                raise SubjectBroke(
                    f"the gateway exited with status {group.leader.returncode} before it listened on $OCX_PORT"
                )
            if time.monotonic() - began > _READY_SECONDS:
                raise SubjectBroke(f"the gateway did not listen on 127.0.0.1:$OCX_PORT in {_READY_SECONDS} s")
            await asyncio.sleep(0.02)
        self.start_seconds = time.monotonic() - began

    async def notice_exit(self, patience: float) -> None:
        """A connection breaks a moment before the exit that broke it can be seen."""
        if self._running:
            await asyncio.wait([self._running[1]], timeout=patience)

    async def stop(self, *, politely: bool) -> None:
        if self._running is None:
            return
        (group, watcher), self._running = self._running, None
        watcher.cancel()
        try:
            if politely:
                await group.terminate_and_wait(_EXIT_SECONDS)
        finally:
            group.kill()
        await group.leader.wait()

    async def _watch(self, group: ProcessGroup) -> None:
        self._on_exit(SubjectExited(f"the subject exited with status {await group.leader.wait()}"))

    async def _accepts(self) -> bool:
        with suppress(OSError):
            _, writer = await asyncio.open_connection("127.0.0.1", self.port)
            writer.close()
            # A port that nobody holds can be connected to itself.
            return bool(writer.get_extra_info("sockname")[1] != self.port)
        return False


def _free_port() -> int:
    for port in random.SystemRandom().sample(_PORTS, 100):
        with suppress(OSError), socket.create_server(("127.0.0.1", port)):
            return port
    raise SubjectBroke("no free port was found for the gateway")
