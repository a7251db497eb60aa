"""Where a trial's provider is served. An adapter is told a new address and key in every call; a gateway cannot be."""

from collections import deque
from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager

from ocx.harness.cassette.model import Cassette
from ocx.harness.kit.violation import Violation
from ocx.harness.server import Server
from ocx.harness.trial.outcome import Trial

_recent_ports: deque[int] = deque(maxlen=1000)


class NotApplicable(Exception):
    """The cassette cannot be played to this subject. The message says why."""


class RunStopped(Exception):
    """No further case can be judged. The message says why, and what to do."""


class Host:
    """This one serves adapters. A subject that needs another is a `Host` itself."""

    is_gateway = False
    fixed_key: str | None = None
    """The provider's key, if the whole run has only one."""
    one_at_a_time = False
    """Whether requests cannot be told apart, so that trials must not overlap."""

    def adapt(self, cassette: Cassette) -> Cassette:
        """The cassette as this subject can play it. Doing it twice changes nothing more. Raises `NotApplicable`."""
        return cassette

    @asynccontextmanager
    async def serve(self, trial: Trial, *, listens: bool) -> AsyncIterator[str]:
        """Yields the address. It is never a recent one, where an earlier call's retry could still arrive."""
        while True:
            async with Server(trial.player.handle, listens=listens) as server:
                if server.port in _recent_ports:
                    continue
                _recent_ports.append(server.port)
                yield server.url
            if server.crashes:
                raise server.crashes[0]
            return

    def review(self, trial: Trial, violations: Iterable[Violation]) -> list[Violation]:
        """The violations that can be held against this kind of subject."""
        return list(violations)

    def secrets(self) -> list[str]:
        """The keys that ocx did not make up, which no report may hold."""
        return []

    def leaks(self, trial: Trial) -> list[Violation]:
        """Where the `fixed_key` shows, once the subject has exited."""
        return []


def host_of(subject: object) -> Host:
    return subject if isinstance(subject, Host) else Host()
