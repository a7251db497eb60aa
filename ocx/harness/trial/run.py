"""One cassette played to one subject, on an address and with a key of its own."""

import asyncio
import math
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any, NamedTuple

import msgspec

from ocx.harness.cassette.model import Cassette, Operation, Step
from ocx.harness.kit.timeline import Timeline
from ocx.harness.kit.wire import Wire
from ocx.harness.subjects.base import Subject, SubjectBroke
from ocx.harness.subjects.features import redirected
from ocx.harness.subjects.protocol import Command, Reply
from ocx.harness.trial.history import continued
from ocx.harness.trial.host import host_of
from ocx.harness.trial.keys import new_key
from ocx.harness.trial.outcome import Outcome, Trial

GRACE = 5.0
"""How late a reaction may be, so that verdicts hold on a loaded machine."""
_RETRIES = 12
_SETTLE = 0.03
_FIRST_EVENT = 0.3
_LOG_BYTES = 4000

BeforeHang = Callable[[], Awaitable[None]]
"""Awaited while an overdue call is still open. If the call ends meanwhile, it has not hung."""


class TrialOptions(NamedTuple):
    """What the harness does in a trial, beside playing the cassette."""

    cancel: bool = False
    """Cancel the last step once the server has sent all that it will."""
    abandon: bool = False
    """Cancel at once, and do not wait for that to work."""
    cancel_late: bool = False
    """Cancel it after it has ended."""
    unreachable: bool = False
    """Give the subject an address where nothing listens."""
    watch_hangup: bool = False
    """Wait for the subject to close a stalled request."""


def new_trial(wire: Wire, cassette: Cassette) -> Trial:
    key, timeline = cassette.key or new_key(wire), Timeline()
    return Trial(wire, cassette, key, timeline, wire.player(cassette, key, timeline))


async def run_trial(subject: Subject, wire: Wire, cassette: Cassette, options: TrialOptions | None = None) -> Trial:
    trial = new_trial(wire, cassette)
    await play(subject, trial, options or TrialOptions())
    return trial


async def play(
    subject: Subject,
    trial: Trial,
    options: TrialOptions,
    before_hang: BeforeHang | None = None,
    linger: float = 0,
    on_played: Callable[[], None] = lambda: None,
) -> None:
    """Fill in a new trial. After `on_played`, its calls are heard for `linger` seconds, for a late reply or crash."""
    calls: list[_Call] = []
    logged = len(subject.log)
    try:
        await subject.start()
        async with host_of(subject).serve(trial, listens=not options.unreachable) as url:
            config = case_config(trial.wire, trial.cassette, url, trial.key)
            if options.unreachable:
                trial.timeline.note("harness", "nothing listens at the provider's address")
            for number, step in enumerate(steps := trial.cassette.steps):
                trial.player.step = number
                calls.append(call := _Call(subject, trial, step, config))
                await call.run(options if step is steps[-1] else TrialOptions(), before_hang)
                if trial.last.trouble or (trial.last.error and step.expect.error is None):
                    break
            if trial.last.hung or (options.watch_hangup and not trial.last.trouble):
                trial.left_open = not await _hung_up(trial, 0 if trial.last.hung else GRACE)
        on_played()
        await asyncio.sleep(3 * _SETTLE if options.cancel_late else linger)
    except SubjectBroke as error:
        trial.outcomes.append(Outcome(trial.cassette.steps[0].op, None, trouble=str(error), broke=error))
    finally:
        for call in calls:
            call.close()
    trial.log = subject.log.tail(logged, _LOG_BYTES)


def case_config(wire: Wire, cassette: Cassette, url: str, key: str) -> dict[str, Any]:
    spelled = msgspec.json.encode(wire.config(url, key) | cassette.config)
    filled = spelled.replace(b"{url}", url.encode()).replace(b"{key}", key.encode())
    config: dict[str, Any] = msgspec.json.decode(filled)
    if redirected(cassette):
        config["connectTo"] = url.removeprefix("http://")
    return {name: value for name, value in config.items() if value is not None}


class _Call:
    def __init__(self, subject: Subject, trial: Trial, step: Step, config: dict[str, Any]) -> None:
        self._subject = subject
        self._trial = trial
        self._heard = asyncio.Event()
        self._ended = asyncio.Event()
        self._last_output = -math.inf
        request = continued(step, trial.last) if step.continues else step.request
        self._outcome = Outcome(step.op, request)
        self._command = Command(next(subject.ids), step.op, config, request, step.incoming or None)
        paced = sum(sum(each.response.gaps_ms) for each in trial.cassette.exchanges) / 1000
        awaited = "TIMEOUT" in (step.expect.error or ())
        timeouts = sorted(config.get("timeouts", {}).values())
        deadlines = sum(seconds for seconds in timeouts if seconds < GRACE) or sum(timeouts[:awaited])
        self._patience = GRACE + deadlines + (paced if trial.cassette.provenance.kind == "authored" else 0)
        # A subject may import its library at its first call.
        self._first_contact = 2 * GRACE if subject.has_answered else 4 * GRACE
        trial.outcomes.append(self._outcome)

    async def run(self, options: TrialOptions, before_hang: BeforeHang | None) -> None:
        subject, trial, player, outcome = self._subject, self._trial, self._trial.player, self._outcome
        subject.listeners[self._command.id] = self._hear
        player.contacted.clear()
        player.sent.clear()
        subject.send(self._command)
        if options.abandon:
            await _first_of(self._ended, player.sent, timeout=self._first_contact)
            subject.send(Command(self._command.id, "cancel"))
            return await _first_of(self._ended, timeout=_FIRST_EVENT)
        await (self._cancel() if options.cancel else self._await_end())
        trial.contacted |= player.contacted.is_set()
        if options.cancel_late:
            subject.send(Command(self._command.id, "cancel"))
        if before_hang and not self._ended.is_set():
            await before_hang()
        if not self._ended.is_set():
            after = "the cancel" if trial.cancelled else "its last request"
            waited = f"{self._patience:g} s after {after}" if player.requests else "and had sent no request"
            outcome.trouble, outcome.hung = f"the subject hung: the call had not ended {waited}", True
            del subject.listeners[self._command.id]
        elif player.requests and not outcome.trouble:
            subject.has_answered = True
        if outcome.trouble:
            trial.timeline.note("harness", outcome.trouble)
        return None

    def close(self) -> None:
        self._subject.listeners.pop(self._command.id, None)
        if not self._ended.is_set():
            self._subject.send(Command(self._command.id, "cancel"))

    async def _await_end(self) -> None:
        """Each request starts the patience again, since a subject may retry, and so does any sign of work."""
        contacted, patience = self._trial.player.contacted, self._first_contact
        for _ in range(_RETRIES):
            await _first_of(self._ended, contacted, timeout=patience)
            last_output = self._outcome.front.grew_at if self._outcome.front else self._last_output
            if contacted.is_set():
                self._trial.contacted, patience = True, self._patience
            elif self._ended.is_set() or time.monotonic() - max(last_output, self._trial.player.heard_at) > GRACE / 2:
                return
            contacted.clear()

    async def _cancel(self) -> None:
        trial, player = self._trial, self._trial.player
        await _first_of(self._ended, player.sent, timeout=self._first_contact)
        # The subject first reads what was sent, so that the cancel finds it waiting.
        await _first_of(self._heard, timeout=_FIRST_EVENT)
        await _first_of(self._ended, timeout=_SETTLE)
        if not self._ended.is_set():
            before, trial.cancelled = len(player.requests), True
            trial.timeline.note("harness", "cancel")
            self._subject.send(Command(self._command.id, "cancel"))
            await _first_of(self._ended, timeout=self._patience)
            trial.requests_after_cancel = len(player.requests) - before

    def _hear(self, reply: Reply | SubjectBroke) -> None:
        self._heard.set()
        if isinstance(reply, Reply):
            if self._ended.is_set():
                late = "the subject replied to a call that it had already ended"
                self._outcome.trouble = self._outcome.trouble or late
                return
            if reply.event and reply.event.type != "heartbeat":
                self._last_output = time.monotonic()
            self._trial.timeline.note("subject", reply.event or reply.error or reply.result or "end")
        if self._outcome.take(reply):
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


async def _hung_up(trial: Trial, patience: float) -> bool:
    stalled = [each for each in trial.player.requests if each.exchange and each.exchange.response.ending == "stall"]
    with suppress(TimeoutError):
        async with asyncio.timeout(patience):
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
