"""A shell command in a process group of its own, which ends when ocx does, however ocx ends. POSIX only."""

import asyncio
import os
import signal
import subprocess
from contextlib import suppress
from typing import Any, Self

# The guard waits on a pipe that only ocx holds. The kernel closes it even after a SIGKILL.
_GUARD = 'read -r _; kill -s KILL -- "-$0" 2>/dev/null'


class ProcessGroup:
    def __init__(self, leader: asyncio.subprocess.Process) -> None:
        self.leader = leader
        self._guard = subprocess.Popen(
            ["/bin/sh", "-c", _GUARD, str(leader.pid)],
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
        )

    @classmethod
    async def start(cls, command: str, **options: Any) -> Self:
        """The options are those of `asyncio.create_subprocess_shell`. Its stdin is a pipe."""
        return cls(
            await asyncio.create_subprocess_shell(command, stdin=subprocess.PIPE, start_new_session=True, **options)
        )

    async def terminate_and_wait(self, patience: float) -> None:
        """Ask every process of the group to end, and wait until they have."""
        with suppress(ProcessLookupError, PermissionError, TimeoutError):
            os.killpg(self.leader.pid, signal.SIGTERM)
            async with asyncio.timeout(patience):
                await self.leader.wait()
                while True:
                    os.killpg(self.leader.pid, 0)
                    await asyncio.sleep(0.01)

    def kill(self) -> None:
        """End the shell's child, and whatever that started."""
        self._guard.communicate()
