"""A shell command in a process group of its own, which ends when ocx does, however ocx ends. POSIX only."""

import asyncio
import os
import signal
import subprocess
from contextlib import suppress
from typing import IO, Self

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
    async def start(cls, command: str, *, stderr: IO[bytes], line_bytes: int) -> Self:
        pipe = subprocess.PIPE
        leader = await asyncio.create_subprocess_shell(
            command, stdin=pipe, stdout=pipe, stderr=stderr, limit=line_bytes, start_new_session=True
        )
        return cls(leader)

    def terminate(self) -> None:
        """Ask every process of the group to end."""
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(self.leader.pid, signal.SIGTERM)

    def kill(self) -> None:
        """End the shell's child, and whatever that started."""
        self._guard.communicate()
