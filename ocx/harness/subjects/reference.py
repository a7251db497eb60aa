"""The reference adapters as a subject, in this process."""

import logging

from ocx.harness.subjects.base import Subject
from ocx.harness.subjects.driver import REFERENCE, Driver
from ocx.harness.subjects.protocol import Command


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
