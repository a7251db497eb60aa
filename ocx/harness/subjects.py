"""What is certified, as the harness talks to it: commands go in, replies and a log come out."""

import logging
from abc import ABC, abstractmethod
from collections.abc import Callable
from itertools import count

from ocx.harness.driver import REFERENCE, Driver
from ocx.harness.protocol import Command, Hello, Reply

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


class ReferenceSubject(Subject):
    """Our own adapters, in this process, behind the same driver as `ocx drive`."""

    hello = REFERENCE
    is_reference = True

    def __init__(self) -> None:
        super().__init__()
        self._driver = Driver(self.deliver)
        self._log = _LogTap()

    async def start(self) -> None:
        self._log.attach()

    def send(self, command: Command) -> None:
        self._driver.receive(command)

    async def take_log(self) -> str:
        records, self._log.records = self._log.records, []
        return "\n".join(map(self._log.format, records))

    async def stop(self) -> None:
        await self._driver.aclose()
        self._log.detach()


class _LogTap(logging.Handler):
    """Hears every logger at its most talkative, as a user who is debugging would."""

    def __init__(self) -> None:
        super().__init__()
        self.records: list[logging.LogRecord] = []
        self._level_before: int | None = None

    def emit(self, record: logging.LogRecord) -> None:
        self.records.append(record)

    def attach(self) -> None:
        if self._level_before is None:
            self._level_before = logging.root.level
            logging.root.addHandler(self)
            logging.root.setLevel(logging.DEBUG)
            # The replay server's own header decoder, which would log each request's key.
            logging.getLogger("hpack").setLevel(logging.WARNING)

    def detach(self) -> None:
        if self._level_before is not None:
            logging.root.removeHandler(self)
            logging.root.setLevel(self._level_before)
            self._level_before = None
