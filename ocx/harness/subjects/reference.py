"""Python adapters as a subject in this process: by default, the reference adapters."""

import logging
from collections.abc import Callable

import msgspec

from ocx.adapters import create
from ocx.contract.adapter import ProviderAdapter
from ocx.contract.config import ProviderConfig
from ocx.harness.subjects.base import Output, Subject
from ocx.harness.subjects.driver import REFERENCE, Driver
from ocx.harness.subjects.protocol import Command, Hello, Reply


class ReferenceSubject(Subject):
    """It stands behind the same driver as `ocx drive`."""

    is_reference = True
    in_process = True

    def __init__(self, hello: Hello = REFERENCE, factory: Callable[[ProviderConfig], ProviderAdapter] = create) -> None:
        super().__init__()
        self.hello = hello
        self._driver = Driver(self.deliver, hello, factory)
        self._tap = _LogTap(self.log)

    async def start(self) -> None:
        self._tap.attach()

    def send(self, command: Command) -> None:
        self._driver.receive(command)

    def deliver(self, reply: Reply) -> None:
        self.replies.file.write(msgspec.json.encode(reply))
        super().deliver(reply)

    async def stop(self, *, politely: bool = True) -> None:
        await self._driver.aclose()
        self._tap.detach()


class _LogTap(logging.Handler):
    """Hears every logger at its most talkative, as a user who is debugging would."""

    def __init__(self, log: Output) -> None:
        super().__init__()
        self._log = log
        self._level_before: int | None = None

    def emit(self, record: logging.LogRecord) -> None:
        self._log.file.write(f"{self.format(record)}\n".encode(errors="replace"))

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
