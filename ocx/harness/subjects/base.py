"""What is certified, as the harness talks to it: commands go in, and replies and a log come out."""

import os
import tempfile
from abc import ABC, abstractmethod
from collections.abc import Callable
from itertools import count

from ocx.harness.subjects.protocol import Command, Hello, Reply

Listener = Callable[["Reply | SubjectBroke"], None]


class SubjectBroke(Exception):
    """The subject printed something other than the protocol, or can serve no call for another reason."""


class SubjectExited(SubjectBroke):
    """The subject's process ended while it was needed."""


class SubjectPaused(SubjectBroke):
    """The subject serves no call for now because of an earlier one, as a gateway does during a cooldown."""


class Output:
    """All that a subject wrote to one place during a run, restarts included.

    It is a file, not a pipe: whatever a process logged before a reply can be read as soon as the reply is.
    """

    def __init__(self) -> None:
        self.file = tempfile.TemporaryFile("a+b", buffering=0)  # noqa: SIM115 (it lives as long as the subject)

    def __len__(self) -> int:
        return os.fstat(self.file.fileno()).st_size

    def read(self, start: int, size: int) -> str:
        return os.pread(self.file.fileno(), size, start).decode(errors="replace")

    def tail(self, since: int, size: int) -> str:
        """At most the last `size` bytes of what was written after offset `since`."""
        return self.read(max(since, len(self) - size), size)


class Subject(ABC):
    hello: Hello
    is_reference = False
    in_process = False
    """Whether it shares our event loop, so that it can neither crash nor fall behind the server."""

    def __init__(self) -> None:
        self.ids = count(1)
        self.listeners: dict[int, Listener] = {}
        """Who hears each open call's replies."""
        self.has_answered = False
        """Whether a call that used the server has ever ended."""
        self.replies = Output()
        self.log = Output()

    @abstractmethod
    async def start(self) -> None:
        """Be ready for commands, with `hello` set. Does nothing if it is."""

    @abstractmethod
    def send(self, command: Command) -> None: ...

    @abstractmethod
    async def stop(self, *, politely: bool = True) -> None:
        """End every call, and leave nothing running. `start` may follow."""

    def deliver(self, reply: Reply) -> None:
        if listener := self.listeners.get(reply.id):
            listener(reply)
