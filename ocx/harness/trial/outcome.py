"""Everything that was seen in one trial."""

import math
from dataclasses import dataclass, field
from typing import Any

from ocx.contract.errors import ErrorParams
from ocx.contract.events import Done, Error, Event
from ocx.contract.request import Request
from ocx.harness.cassette.model import Cassette, Operation
from ocx.harness.kit.player import Player
from ocx.harness.kit.request import ReceivedRequest
from ocx.harness.kit.timeline import Timeline
from ocx.harness.kit.violation import Violation
from ocx.harness.kit.wire import Wire
from ocx.harness.subjects.base import SubjectBroke
from ocx.harness.subjects.protocol import STREAMING, Reply

_EVENTS = 1_000_000


@dataclass
class FrontCall:
    """One HTTP call to a gateway."""

    path: str
    headers: dict[str, str]
    """As a reproduction sends them: one that names the provider has the address of `server.py`."""
    body: bytes
    asked: Request
    """What the body says. It may say less than the step, since the front's wire may have no place for the rest."""
    answer: bytes = b""
    """The response as it came, with its headers."""
    grew_at: float = -math.inf
    """When a healthy answer last grew, on the monotonic clock. Its events come only at its end."""
    flaws: list[Violation] = field(default_factory=list)
    passed_on: bool = False
    """Whether the answer says just what the provider's did, on the same wire."""


@dataclass
class Outcome:
    """What a subject answered to one step."""

    op: Operation
    request: dict[str, Any] | None
    events: list[Event] = field(default_factory=list)
    result: dict[str, Any] | None = None
    raised: Error | None = None
    trouble: str | None = None
    """Why the call never ended properly: a hang, a crash, or a breach of the protocol."""
    hung: bool = False
    broke: SubjectBroke | None = None
    """What ended every open call of the subject. Any of them may have been the cause."""
    front: FrontCall | None = None

    @property
    def terminals(self) -> list[Done | Error]:
        return [event for event in self.events if isinstance(event, Done | Error)]

    @property
    def error(self) -> Error | None:
        return self.raised or next((event for event in self.terminals[:1] if isinstance(event, Error)), None)

    def take(self, reply: Reply | SubjectBroke) -> bool:
        """Add a reply. True if it ends the call."""
        if isinstance(reply, SubjectBroke):
            self.trouble, self.broke = self.trouble or str(reply), reply
        elif len(self.events) >= _EVENTS:
            self.trouble = f"the subject sent more than {_EVENTS} events"
        elif reply.event is not None:
            self.events.append(reply.event)
            return reply.end
        elif self.op in STREAMING:
            self.trouble = None if reply.end else f"{self.op} must answer with events and then `end`"
        elif failure := reply.error:
            self.raised = Error(failure.code, failure.message, failure.retryable, failure.params or ErrorParams())
        elif reply.result is None:
            self.trouble = f"{self.op} ended with neither a result nor an error"
        else:
            self.result = reply.result
        return True


@dataclass
class Trial:
    wire: Wire
    cassette: Cassette
    key: str
    timeline: Timeline
    player: Player
    outcomes: list[Outcome] = field(default_factory=list)
    log: str = ""
    """The end of what the subject logged meanwhile."""
    contacted: bool = False
    """Whether any request reached the server."""
    cancelled: bool = False
    """Whether a cancel was sent before the call ended."""
    requests_after_cancel: int = 0
    left_open: bool = False
    """Whether a stalled request was still open when the grace ran out. Only looked at if asked for, or after a hang."""

    @property
    def last(self) -> Outcome:
        return self.outcomes[-1]

    def requests_of(self, step: int) -> list[ReceivedRequest]:
        return [received for received in self.player.requests if received.step == step]
