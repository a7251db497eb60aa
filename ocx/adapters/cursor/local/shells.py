"""Cursor's shell execs. No shell outlives its turn."""

import time
from contextlib import AsyncExitStack

from ocx.adapters.cursor.local.handler import ExecFailure, Handler
from ocx.adapters.cursor.local.processes import Process, running
from ocx.adapters.cursor.replies import Result
from ocx.protos.cursor import agent_pb2 as pb

_DEFAULT_MS = 120_000
_MOST_IN_BACKGROUND = 8


class Shells:
    def __init__(self) -> None:
        self.handlers: dict[str, Handler] = {
            "shell": self._run,
            "shell_stream": self._run,
            "background_shell_spawn": self._spawn,
            "write_shell_stdin": self._write,
        }
        self._background: dict[int, Process] = {}
        self._cleanup = AsyncExitStack()

    async def aclose(self) -> None:
        await self._cleanup.aclose()

    async def _run(self, args: pb.ShellArgs) -> Result:
        began = time.monotonic()
        async with running(args.command, args.working_directory) as process:
            process.write(b"", last=True)
            finished = await process.exits_within((args.hard_timeout if args.hard_timeout > 0 else _DEFAULT_MS) / 1000)
        notes = {"\n[Stopped at the time limit]": not finished, "\n[Output cut at the size limit]": process.overflowed}
        outcome = {
            "command": args.command,
            "working_directory": args.working_directory,
            "exit_code": process.exit_code,
            "stdout": process.stdout,
            "stderr": process.stderr + "".join(note for note, holds in notes.items() if holds),
            "execution_time": round((time.monotonic() - began) * 1000),
        }
        if finished and not process.exit_code:
            return {"success": outcome}
        return {"failure": {**outcome, "aborted": not finished}}

    async def _spawn(self, args: pb.BackgroundShellSpawnArgs) -> Result:
        if sum(not shell.exited.is_set() for shell in self._background.values()) >= _MOST_IN_BACKGROUND:
            raise ExecFailure(f"{_MOST_IN_BACKGROUND} background shells are running already.")
        shell_id = len(self._background) + 1
        shell = running(args.command, args.working_directory, process=Process(limit=0))
        self._background[shell_id] = await self._cleanup.enter_async_context(shell)
        return {"success": {"shell_id": shell_id, "command": args.command, "working_directory": args.working_directory}}

    async def _write(self, args: pb.WriteShellStdinArgs) -> Result:
        shell = self._background.get(args.shell_id)
        if shell is None or shell.exited.is_set():
            raise ExecFailure("No background shell with this id is running.")
        shell.write(args.chars.encode())
        return {"success": {"shell_id": args.shell_id}}
