"""A subject in a child process. It may crash, hang or print something else: none of that leaves a process behind."""

import asyncio
import re
from asyncio.subprocess import PIPE
from contextlib import suppress

import msgspec

from ocx.harness.cassette.compare import shown
from ocx.harness.subjects.base import Subject, SubjectBroke, SubjectExited
from ocx.harness.subjects.process_group import ProcessGroup
from ocx.harness.subjects.protocol import LINE_BYTES, PROTOCOL_VERSION, Command, Hello, Reply
from ocx.harness.subjects.surrogates import ReplyDecoder

_HELLO_SECONDS = 60
_EXIT_SECONDS = 2
_TERMINATE_SECONDS = 0.5


def is_our_own(command: str) -> bool:
    """Whether the command is `ocx drive` and nothing more. A wrapper around it is a subject like any other."""
    return re.fullmatch(r"(\S*ocx(-conformance)?|\S*python\S* -m ocx) drive", command.strip()) is not None


class ProgramSubject(Subject):
    def __init__(self, command: str) -> None:
        super().__init__()
        self.command = command
        self.is_reference = is_our_own(command)
        self._running: tuple[ProcessGroup, asyncio.Task[None]] | None = None
        self._broken: SubjectBroke | None = SubjectBroke("the subject has not been started")
        self._changing = asyncio.Lock()

    async def start(self) -> None:
        async with self._changing:
            if self._broken is None:
                return
            await self._stop(politely=False)
            group = await ProcessGroup.start(self.command, stdout=PIPE, stderr=self.log.file, limit=LINE_BYTES)
            self._running, self._broken = (group, asyncio.create_task(self._read(group.leader))), None
            try:
                self.hello = await self._greet()
            except SubjectBroke:
                await self._stop(politely=False)
                raise

    def send(self, command: Command) -> None:
        if self._broken:
            if listener := self.listeners.get(command.id):
                listener(self._broken)
        elif self._running and (stdin := self._running[0].leader.stdin) and not stdin.is_closing():
            stdin.write(msgspec.json.encode(command) + b"\n")

    async def stop(self, *, politely: bool = True) -> None:
        async with self._changing:
            await self._stop(politely=politely)

    async def _stop(self, *, politely: bool) -> None:
        """A polite stop gives the subject time to exit, since a logger may write its lines only then."""
        if self._running is None:
            return
        (group, reader), self._running = self._running, None
        self._break(SubjectBroke("the subject was stopped"))
        try:
            if group.leader.stdin:
                group.leader.stdin.close()
            if politely:
                await asyncio.wait([reader], timeout=_EXIT_SECONDS)
                await group.terminate_and_wait(0 if reader.done() else _TERMINATE_SECONDS)
        finally:
            group.kill()
        await asyncio.wait([reader], timeout=_TERMINATE_SECONDS)
        reader.cancel()
        await asyncio.wait([reader])
        with suppress(TimeoutError):
            await asyncio.wait_for(group.leader.communicate(), _TERMINATE_SECONDS)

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
        """Keeps all of stdout until the process ends, also what follows a line that is not the protocol."""
        decoder = ReplyDecoder()
        while process.stdout and (line := await self._next_line(process.stdout)):
            self.replies.file.write(line)
            if not (self._broken or line.isspace()):
                try:
                    reply = decoder.decode(line)
                except (ValueError, RecursionError) as error:
                    text = shown(line.decode(errors="replace").strip())
                    self._break(SubjectBroke(f"the subject printed a line that is not the protocol ({error}): {text}"))
                else:
                    self.deliver(reply)
        with suppress(TimeoutError):
            await asyncio.wait_for(process.wait(), _EXIT_SECONDS)
        ended = "closed stdout" if process.returncode is None else f"exited with status {process.returncode}"
        self._break(SubjectExited(f"the subject {ended}"))

    async def _next_line(self, stdout: asyncio.StreamReader) -> bytes:
        try:
            return await stdout.readline()
        except ValueError:
            self._break(SubjectBroke(f"the subject printed a line of more than {LINE_BYTES} bytes"))
            return b""

    def _break(self, problem: SubjectBroke) -> None:
        if self._broken is None:
            self._broken = problem
            for listener in list(self.listeners.values()):
                listener(problem)
