"""One cassette played to one subject, on an address and with a key of its own, and everything that was seen."""

import asyncio
import secrets
from contextlib import suppress
from copy import deepcopy
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import msgspec

from ocx.contract.answer import fold
from ocx.contract.errors import ErrorParams
from ocx.contract.events import Done, Error, Event
from ocx.contract.request import Message, TextPart
from ocx.harness.cassette import Cassette, Operation, Step
from ocx.harness.features import redirected
from ocx.harness.player import Player
from ocx.harness.protocol import STREAMING, Command, Reply
from ocx.harness.server import Server
from ocx.harness.subjects import Subject, SubjectBroke
from ocx.harness.timeline import Timeline
from ocx.harness.wire import Wire

GRACE = 5.0
"""How late a reaction may be, so that verdicts hold on a loaded machine."""
_EVENTS = 1_000_000
_RETRIES = 12
_SETTLE = 0.03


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

    @property
    def terminals(self) -> list[Done | Error]:
        return [event for event in self.events if isinstance(event, Done | Error)]

    @property
    def error(self) -> Error | None:
        return self.raised or next((event for event in self.terminals[:1] if isinstance(event, Error)), None)

    def take(self, reply: Reply | SubjectBroke) -> bool:
        """Add a reply. True if it ends the call."""
        if isinstance(reply, SubjectBroke):
            self.trouble = str(reply)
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
    cassette: Cassette
    key: str
    timeline: Timeline
    player: Player
    outcomes: list[Outcome] = field(default_factory=list)
    log: str = ""
    contacted: bool = False
    """Whether any request reached the server."""
    cancelled: bool = False
    """Whether a cancel was sent before the call ended."""
    requests_after_cancel: int = 0
    left_open: bool = False
    """Whether a stalled request was still open when the grace ran out. Only looked at if asked for."""

    @property
    def last(self) -> Outcome:
        return self.outcomes[-1]


class Manner(NamedTuple):
    """What the harness does in a trial, beside playing the cassette."""

    cancel: bool = False
    """Cancel the last step once the server has sent all that it will."""
    cancel_late: bool = False
    """Cancel it after it has ended."""
    unreachable: bool = False
    """Give the subject an address where nothing listens."""
    watch_hangup: bool = False
    watch_log: bool = False


async def run_trial(subject: Subject, wire: Wire, cassette: Cassette, manner: Manner | None = None) -> Trial:
    [trial] = await run_together(subject, wire, [(cassette, manner or Manner())])
    return trial


async def run_together(subject: Subject, wire: Wire, cases: list[tuple[Cassette, Manner]]) -> list[Trial]:
    """Trials side by side, each with its own server. They share one log."""
    trials = [_new_trial(wire, cassette) for cassette, _ in cases]
    try:
        await subject.start()
        await subject.take_log()
        await asyncio.gather(*(_play(subject, trial, manner) for trial, (_, manner) in zip(trials, cases, strict=True)))
    except SubjectBroke as error:
        for trial in trials:
            trial.outcomes.append(Outcome(trial.cassette.steps[0].op, None, trouble=str(error)))
    # Calls are heard until here, so that a reply after `end` is seen.
    subject.listeners.clear()
    if any(trial.last.trouble for trial in trials):
        await subject.stop()
    log = await subject.take_log()
    for trial in trials:
        trial.log = log
    return trials


def _new_trial(wire: Wire, cassette: Cassette) -> Trial:
    key, timeline = cassette.key or new_key(), Timeline()
    return Trial(cassette, key, timeline, wire.player(cassette, key, timeline))


async def _play(subject: Subject, trial: Trial, manner: Manner) -> None:
    async with Server(trial.player.handle, listens=not manner.unreachable) as server:
        await _take_steps(subject, trial, case_config(trial.player.wire, trial.cassette, server.url, trial.key), manner)
        if manner.watch_hangup and not trial.last.trouble:
            trial.left_open = not await _hung_up(trial.player)
        if manner.cancel_late or (manner.watch_log and subject.logs_late):
            await asyncio.sleep(_SETTLE / 2)
    if server.crashes:
        raise server.crashes[0]


async def _take_steps(subject: Subject, trial: Trial, config: dict[str, Any], manner: Manner) -> None:
    steps = trial.cassette.steps
    for trial.player.step, step in enumerate(steps):
        trial.player.sent.clear()
        await _Call(subject, trial, step, config).run(manner if step is steps[-1] else Manner())
        if trial.last.trouble or (trial.last.error and step.expect.error is None):
            return


def new_key() -> str:
    return f"ocxkey{secrets.token_hex(16)}"


def case_config(wire: Wire, cassette: Cassette, url: str, key: str) -> dict[str, Any]:
    spelled = msgspec.json.encode(wire.config(url, key) | cassette.config)
    filled = spelled.replace(b"{url}", url.encode()).replace(b"{key}", key.encode())
    config: dict[str, Any] = msgspec.json.decode(filled)
    if redirected(cassette):
        config["connectTo"] = url.removeprefix("http://")
    return {name: value for name, value in config.items() if value is not None}


def continued(step: Step, previous: Outcome) -> dict[str, Any]:
    """The step's request after the previous step's messages and answer, as a caller would build it."""
    request, before = deepcopy(step.request or {}), previous.request or {}
    answer = fold(previous.events)
    _pair_results(request.get("messages", []), [call.id for call in answer.calls])
    plain = all(isinstance(part, TextPart) and not (part.phase or part.signature) for part in answer.parts)
    message = msgspec.to_builtins(Message("assistant", answer.text) if plain else answer.message)
    request["messages"] = [*before.get("messages", ()), message, *request.get("messages", ())]
    if isinstance(answer.terminal, Done) and answer.terminal.state:
        request["state"] = answer.terminal.state
    return {name: value for name, value in before.items() if name != "state"} | request


def _pair_results(messages: list[dict[str, Any]], call_ids: list[str]) -> None:
    """Where the wire gives no ids, the subject mints its own: results then answer its calls in order."""
    parts = (part for message in messages if isinstance(message["content"], list) for part in message["content"])
    results = [part for part in parts if part["type"] == "tool_result"]
    unanswered = [call_id for call_id in call_ids if all(result["id"] != call_id for result in results)]
    for result, call_id in zip([each for each in results if each["id"] not in call_ids], unanswered, strict=False):
        result["id"] = call_id


class _Call:
    def __init__(self, subject: Subject, trial: Trial, step: Step, config: dict[str, Any]) -> None:
        self._subject = subject
        self._trial = trial
        self._ended = asyncio.Event()
        request = continued(step, trial.last) if step.continues else step.request
        self.outcome = Outcome(step.op, request)
        self._command = Command(next(subject.ids), step.op, config, request, step.incoming or None)
        paced = sum(sum(each.response.gaps_ms) for each in trial.cassette.exchanges) / 1000
        deadlines = sum(seconds for seconds in config.get("timeouts", {}).values() if seconds < GRACE)
        self._patience = GRACE + deadlines + (paced if trial.cassette.provenance.kind == "authored" else 0)
        # A subject may import its library at its first call.
        self._first_contact = 2 * GRACE if subject.has_answered else 4 * GRACE
        trial.outcomes.append(self.outcome)

    async def run(self, manner: Manner) -> None:
        subject, trial, player = self._subject, self._trial, self._trial.player
        subject.listeners[self._command.id] = self._hear
        player.contacted.clear()
        subject.send(self._command)
        await (self._cancel() if manner.cancel else self._await_end())
        trial.contacted |= player.contacted.is_set()
        if manner.cancel_late:
            subject.send(Command(self._command.id, "cancel"))
        if not self._ended.is_set():
            after = "the cancel" if trial.cancelled else "its last request"
            waited = f"{self._patience:g} s after {after}" if player.requests else "and had sent no request"
            self.outcome.trouble = f"the subject hung: the call had not ended {waited}"
        elif player.requests and not self.outcome.trouble:
            subject.has_answered = True
        if self.outcome.trouble:
            trial.timeline.note("harness", self.outcome.trouble)

    async def _await_end(self) -> None:
        """Each request starts the patience again, since a subject may retry."""
        contacted, patience = self._trial.player.contacted, self._first_contact
        for _ in range(_RETRIES):
            await _first_of(self._ended, contacted, timeout=patience)
            if self._ended.is_set() or not contacted.is_set():
                return
            contacted.clear()
            self._trial.contacted = True
            patience = self._patience

    async def _cancel(self) -> None:
        trial, player = self._trial, self._trial.player
        await _first_of(self._ended, player.sent, timeout=self._first_contact)
        # A moment for the subject to read what was sent, so that the cancel finds it waiting.
        await _first_of(self._ended, timeout=_SETTLE)
        if not self._ended.is_set():
            before, trial.cancelled = len(player.requests), True
            trial.timeline.note("harness", "cancel")
            self._subject.send(Command(self._command.id, "cancel"))
            await _first_of(self._ended, timeout=self._patience)
            trial.requests_after_cancel = len(player.requests) - before

    def _hear(self, reply: Reply | SubjectBroke) -> None:
        if self._ended.is_set():
            late = "the subject replied to a call that it had already ended"
            self.outcome.trouble = self.outcome.trouble or (late if isinstance(reply, Reply) else str(reply))
            return
        if isinstance(reply, Reply):
            self._trial.timeline.note("subject", reply.event or reply.error or reply.result or "end")
        if self.outcome.take(reply):
            self._ended.set()


async def ask(subject: Subject, op: Operation, config: dict[str, Any], request: dict[str, Any] | None) -> Outcome:
    """One call, with no cassette and no limit but the subject's own deadlines."""
    outcome, ended = Outcome(op, request), asyncio.Event()
    command = Command(next(subject.ids), op, config, request)
    subject.listeners[command.id] = lambda reply: ended.set() if outcome.take(reply) else None
    subject.send(command)
    await ended.wait()
    del subject.listeners[command.id]
    return outcome


async def _hung_up(player: Player) -> bool:
    stalled = [each for each in player.requests if each.exchange and each.exchange.response.ending == "stall"]
    with suppress(TimeoutError):
        async with asyncio.timeout(GRACE):
            for received in stalled:
                await received.gone.wait()
    return all(received.gone.is_set() for received in stalled)


async def _first_of(*events: asyncio.Event, timeout: float) -> None:
    if any(event.is_set() for event in events):
        return
    waiters = [asyncio.create_task(event.wait()) for event in events]
    try:
        await asyncio.wait(waiters, timeout=timeout, return_when=asyncio.FIRST_COMPLETED)
    finally:
        for waiter in waiters:
            waiter.cancel()
