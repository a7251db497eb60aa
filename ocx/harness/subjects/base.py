"""What is certified, as the harness talks to it: commands go in, replies and a log come out."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from itertools import count

from ocx.harness.subjects.protocol import Command, Hello, Reply

Listener = Callable[["Reply | SubjectBroke"], None]


class SubjectBroke(Exception):
    """The subject crashed, or printed something other than the protocol."""


class Subject(ABC):
    hello: Hello
    is_reference = False
    logs_late = False
    """Whether a log line may arrive after the reply that it belongs to."""

    def __init__(self) -> None:
        self.ids = count(1)
        self.listeners: dict[int, Listener] = {}
        """Who hears each open call's replies."""
        self.has_answered = False
        """Whether a call that used the server has ever ended."""

    @abstractmethod
    async def start(self) -> None:
        """Be ready for commands, with `hello` set. Does nothing if it is."""

    @abstractmethod
    def send(self, command: Command) -> None: ...

    @abstractmethod
    async def take_log(self) -> str:
        """What it has logged since the last take."""

    @abstractmethod
    async def stop(self) -> None:
        """End every call, and leave nothing running. `start` may follow."""

    def deliver(self, reply: Reply) -> None:
        if listener := self.listeners.get(reply.id):
            listener(reply)
