"""A subject in a child process. It may crash, hang or babble: that fails one case, and leaves no process behind."""

import asyncio
import os
import re
import signal
import tempfile
from contextlib import suppress

import msgspec

from ocx.harness.cassette.compare import shown
from ocx.harness.subjects.base import Subject, SubjectBroke
from ocx.harness.subjects.protocol import LINE_BYTES, PROTOCOL_VERSION, Command, Hello, Reply

_REPLY = msgspec.json.Decoder(Reply)
_HELLO_SECONDS = 60
_EXIT_SECONDS = 1
_LOG_BYTES = 16 * 1024 * 1024


def is_our_own(command: str) -> bool:
    """Whether the command is `ocx drive` and nothing more. A wrapper around it is a subject like any other."""
    return re.fullmatch(r"(\S*ocx|\S*python\S* -m ocx) drive", command.strip()) is not None


class ProgramSubject(Subject):
    logs_late = True

    def __init__(self, command: str) -> None:
        super().__init__()
        self.command = command
        self.is_reference = is_our_own(command)
        self._process: asyncio.subprocess.Process | None = None
        self._reader: asyncio.Task[None] | None = None
        # A file, not a pipe: whatever was logged before a reply can be read as soon as the reply is.
        self._stderr = tempfile.TemporaryFile("a+b", buffering=0)  # noqa: SIM115 (it lives as long as the subject)
        self._log_read = 0

    async def start(self) -> None:
        if self._reader and not self._reader.done():
            return
        await self.stop()
        pipe = asyncio.subprocess.PIPE
        self._process = await asyncio.create_subprocess_shell(
            self.command, stdin=pipe, stdout=pipe, stderr=self._stderr, limit=LINE_BYTES, start_new_session=True
        )
        self._reader = asyncio.create_task(self._read(self._process))
        try:
            self.hello = await self._greet()
        except SubjectBroke:
            await self.stop()
            raise

    def send(self, command: Command) -> None:
        if self._process and self._process.stdin and not self._process.stdin.is_closing():
            self._process.stdin.write(msgspec.json.encode(command) + b"\n")

    async def take_log(self) -> str:
        size = os.fstat(self._stderr.fileno()).st_size
        start = max(self._log_read, size - _LOG_BYTES)
        self._log_read = size
        return os.pread(self._stderr.fileno(), size - start, start).decode(errors="replace")

    async def stop(self) -> None:
        process, reader, self._process, self._reader = self._process, self._reader, None, None
        if process is None or reader is None:
            return
        if process.stdin:
            process.stdin.close()
        await asyncio.wait([reader], timeout=_EXIT_SECONDS)
        reader.cancel()
        # The whole group: a shell's child, and whatever that started.
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(process.pid, signal.SIGKILL)
        with suppress(TimeoutError):
            await asyncio.wait_for(process.communicate(), _EXIT_SECONDS)

    async def _greet(self) -> Hello:
        answer: asyncio.Future[Reply | SubjectBroke] = asyncio.get_running_loop().create_future()
        command = Command(next(self.ids), "hello")
        self.listeners[command.id] = lambda reply: None if answer.done() else answer.set_result(reply)
        self.send(command)
        try:
            reply = await asyncio.wait_for(answer, _HELLO_SECONDS)
            if isinstance(reply, SubjectBroke):
                raise reply
            hello = msgspec.convert(reply.result, Hello)
        except TimeoutError:
            raise SubjectBroke(f"the subject did not answer `hello` in {_HELLO_SECONDS} s; flush each line") from None
        except msgspec.ValidationError as error:
            raise SubjectBroke(f"the result of `hello` is wrong: {error}") from None
        finally:
            del self.listeners[command.id]
        if hello.protocol != PROTOCOL_VERSION:
            raise SubjectBroke(f"the subject speaks protocol {hello.protocol}, and this ocx {PROTOCOL_VERSION}")
        return hello

    async def _read(self, process: asyncio.subprocess.Process) -> None:
        problem = SubjectBroke(await self._deliver_lines(process))
        for listener in list(self.listeners.values()):
            listener(problem)

    async def _deliver_lines(self, process: asyncio.subprocess.Process) -> str:
        """Returns what went wrong."""
        while process.stdout:
            try:
                line = await process.stdout.readline()
            except ValueError:
                return f"the subject printed a line of more than {LINE_BYTES} bytes"
            if not line:
                break
            if line.isspace():
                continue
            try:
                reply = _REPLY.decode(line)
            except (ValueError, RecursionError) as error:
                text = shown(line.decode(errors="replace").strip())
                return f"the subject printed a line that is not the protocol ({error}): {text}"
            self.deliver(reply)
        with suppress(TimeoutError):
            await asyncio.wait_for(process.wait(), _EXIT_SECONDS)
        return (
            "the subject closed stdout"
            if process.returncode is None
            else f"the subject exited with status {process.returncode}"
        )
