"""One cassette played to one subject, on an address and with a key of its own, and everything that was seen."""

import asyncio
import secrets
from contextlib import suppress
from copy import deepcopy
from typing import Any, NamedTuple

import msgspec

from ocx.contract.answer import fold
from ocx.contract.events import Done
from ocx.contract.request import Message, TextPart
from ocx.harness.cassette.model import Cassette, Operation, Step
from ocx.harness.kit.player import Player, ServedWire
from ocx.harness.kit.timeline import Timeline
from ocx.harness.kit.wire import Wire
from ocx.harness.server import Server
from ocx.harness.subjects.base import Subject, SubjectBroke
from ocx.harness.subjects.features import redirected
from ocx.harness.subjects.protocol import Command, Reply
from ocx.harness.trial.outcome import Outcome, Trial

GRACE = 5.0
"""How late a reaction may be, so that verdicts hold on a loaded machine."""
_RETRIES = 12
_SETTLE = 0.03


class TrialOptions(NamedTuple):
    """What the harness does in a trial, beside playing the cassette."""

    cancel: bool = False
    """Cancel the last step once the server has sent all that it will."""
    cancel_late: bool = False
    """Cancel it after it has ended."""
    unreachable: bool = False
    """Give the subject an address where nothing listens."""
    watch_hangup: bool = False
    watch_log: bool = False


async def run_trial(subject: Subject, wire: Wire, cassette: Cassette, manner: TrialOptions | None = None) -> Trial:
    [trial] = await run_together(subject, wire, [(cassette, manner or TrialOptions())])
    return trial


async def run_together(subject: Subject, wire: Wire, cases: list[tuple[Cassette, TrialOptions]]) -> list[Trial]:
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


async def _play(subject: Subject, trial: Trial, manner: TrialOptions) -> None:
    async with Server(trial.player.handle, listens=not manner.unreachable) as server:
        await _take_steps(subject, trial, case_config(trial.player.wire, trial.cassette, server.url, trial.key), manner)
        if manner.watch_hangup and not trial.last.trouble:
            trial.left_open = not await _hung_up(trial.player)
        if manner.cancel_late or (manner.watch_log and subject.logs_late):
            await asyncio.sleep(_SETTLE / 2)
    if server.crashes:
        raise server.crashes[0]


async def _take_steps(subject: Subject, trial: Trial, config: dict[str, Any], manner: TrialOptions) -> None:
    steps = trial.cassette.steps
    for trial.player.step, step in enumerate(steps):
        trial.player.sent.clear()
        await _Call(subject, trial, step, config).run(manner if step is steps[-1] else TrialOptions())
        if trial.last.trouble or (trial.last.error and step.expect.error is None):
            return


def new_key() -> str:
    return f"ocxkey{secrets.token_hex(16)}"


def case_config(wire: ServedWire, cassette: Cassette, url: str, key: str) -> dict[str, Any]:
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

    async def run(self, manner: TrialOptions) -> None:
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
