"""Sending a set of recorded requests again, side by side, with retries and within deadlines.

A request ends as a new exchange, as a line in `skipped`, or as a line in `trouble`. An outage is never a new exchange.
"""

import asyncio
import time
from collections.abc import Callable, Mapping, Sequence

import msgspec
from msgspec.structs import replace

from ocx.harness.cassette.model import Cassette, Exchange, Provenance
from ocx.harness.cassette.scrub import scrubbed
from ocx.harness.tools.drift import compare
from ocx.harness.tools.drift.changes import Drift, Remark, remark
from ocx.harness.tools.drift.outcomes import described
from ocx.harness.tools.drift.recorded import Recorded, recorded
from ocx.harness.tools.drift.refresh import is_worse, with_answers
from ocx.harness.tools.drift.repeatable import has_expired, side_effect
from ocx.harness.tools.drift.selection import Selection, is_turn
from ocx.harness.tools.drift.sending import Unreachable, Upstream
from ocx.harness.wires import wire_for
from ocx.runtime.addresses import origin_of
from ocx.runtime.redaction import redact

_FIRST_PAUSE_SECONDS = 0.5
_LONGEST_PAUSE_SECONDS = 120
_PROGRESS_SECONDS = 10
_BASE_SECONDS = 60


class Options(msgspec.Struct, kw_only=True):
    """How to resend."""

    host: str | None = None
    """The recorded origin whose exchanges are sent."""
    allow: Sequence[str] = ()
    """Patterns for `METHOD /path`, of requests to send although they may change something."""
    jobs: int = 4
    retries: int = 2
    timeout: float | None = None
    """Seconds for one answer. By default a minute, and three times as long as the recorded answer took."""
    deadline: float = 900
    """Seconds for the whole run."""


class _Failed(Exception):
    """A request got no answer that can be compared."""

    def __init__(self, message: str, *, may_pass: bool = False, pause: float | None = None) -> None:
        super().__init__(message)
        self.may_pass, self.pause = may_pass, pause


class Resend:
    """One run. `say` gets a line of progress. Raises ValueError if it is not clear which host's exchanges to send."""

    def __init__(
        self, cassettes: Mapping[str, Cassette], upstream: Upstream, options: Options, say: Callable[[str], None]
    ) -> None:
        self._cassettes, self._upstream, self._options, self._say = cassettes, upstream, options, say
        self._selection = Selection(cassettes, upstream, options.host, options.allow)
        self._old, self.old = self._selection.by_name, self._selection.all
        self.new: list[Recorded] = []
        """Today's exchanges, scrubbed, once `run` has ended."""
        self._answers: dict[Recorded, Recorded] = {}
        self._turns: dict[str, Cassette] = {}
        self._skipped, self._failed = dict(self._selection.skipped), dict(self._selection.unfit)
        self._waiting: dict[Recorded, float] = {}
        self._slots = asyncio.Semaphore(options.jobs)
        self._ends_at, self._total, self._done = 0.0, 0, 0

    async def run(self) -> Drift:
        """Sends the requests, and compares the answers with the old ones."""
        batches = self._selection.batches
        self._total = sum(len(batch) for _, batch in batches)
        self._say(f"Sending {self._total} of {len(self.old)} requests to {origin_of(self._upstream.url)}")
        self._ends_at = time.monotonic() + self._options.deadline
        ticker = asyncio.create_task(self._tick())
        try:
            await asyncio.gather(*(self._send_batch(name, batch) for name, batch in batches))
        finally:
            ticker.cancel()
            await self._upstream.aclose()
        self.new = [self._answers[each] for each in self.old if each in self._answers]
        self.new += recorded(self._turns)
        drift = compare(self._selection.of_host, self.new) if self.new else Drift()
        drift.changes = [change for change in drift.changes if change.side == "response"]
        for remarks, messages in ((drift.skipped, self._skipped), (drift.trouble, self._failed)):
            for each in filter(messages.__contains__, self.old):
                remark(remarks, messages[each], each.label)
        if not (self.new or drift.trouble):
            drift.trouble.append(Remark("No request could be sent and compared.", []))
        return drift

    def has_answers(self, name: str) -> bool:
        """Whether any request of this cassette was answered today."""
        return name in self._turns or any(each in self._answers for each in self._old[name])

    def refreshed(self, name: str, *, replaces: bool) -> Cassette | None:
        """The cassette with today's answers, and the old exchanges that were not sent. None after any trouble in it.

        Where it `replaces` a file, an answer that is worse than the old one is trouble too.
        """
        old, cassette = self._old[name], self._cassettes[name]
        if any(each in self._failed for each in old):
            return None
        if turn := self._turns.get(name):
            steps = zip(cassette.steps, turn.steps, strict=True)
            return None if replaces and any(new.expect.error and not was.expect.error for was, new in steps) else turn
        fresh = {each: self._answers[each] for each in old if each in self._answers}
        if replaces and any(is_worse(each, new) for each, new in fresh.items()):
            return None
        return with_answers(cassette, old, fresh, self._upstream)

    async def _send_batch(self, name: str, batch: list[Recorded]) -> None:
        async with self._slots:
            for some in [batch] if is_turn(self._cassettes[name]) else [[each] for each in batch]:
                started = self._waiting[some[0]] = time.monotonic()
                try:
                    result = await self._with_retries(name, some)
                except _Failed as error:
                    result = redact(str(error), self._upstream.secrets)
                    self._failed |= dict.fromkeys(some, result)
                del self._waiting[some[0]]
                self._done += len(some)
                self._say(
                    f"[{self._done}/{self._total}] {some[0].label}: {result} ({time.monotonic() - started:.1f} s)"
                )

    async def _with_retries(self, name: str, some: list[Recorded]) -> str:
        whole_turn = is_turn(self._cassettes[name])
        retries = self._options.retries if whole_turn or not side_effect(some[0]) else 0
        took = sum(each.exchange.response.headers_after_ms + sum(each.exchange.response.gaps_ms) for each in some)
        timeout, attempt = self._options.timeout or _BASE_SECONDS + 3 * took / 1000, 0
        while (left := self._ends_at - time.monotonic()) > 0:
            try:
                async with asyncio.timeout(min(timeout, left)):
                    return await (self._hold_turn(name) if whole_turn else self._ask(some[0]))
            except TimeoutError:
                if timeout < left:
                    raise _Failed(f"no whole answer within the --timeout of {round(timeout, 1):g} s") from None
                break
            except ValueError as error:
                raise _Failed(str(error)) from None
            except _Failed as error:
                pause = _FIRST_PAUSE_SECONDS * 4**attempt if error.pause is None else error.pause
                if not error.may_pass or attempt >= retries:
                    raise
                if pause > min(_LONGEST_PAUSE_SECONDS, self._ends_at - time.monotonic()):
                    raise _Failed(f"{error} (no time to wait for another try)") from None
                self._say(f"{some[0].label}: {error}; trying again in {pause:.1f} s")
                await asyncio.sleep(pause)
                attempt += 1
        raise _Failed(f"no whole answer within the run's --deadline of {self._options.deadline:g} s")

    async def _ask(self, old: Recorded) -> str:
        try:
            response = await self._upstream.send(old.exchange.request)
        except Unreachable as error:
            raise _Failed(redact(str(error), self._upstream.secrets), may_pass=True) from None
        new = Recorded(old.label, self._scrubbed(replace(old.exchange, response=response)))
        if has_expired(old, new):
            self._skipped[old] = f"{old.endpoint} names something that the provider no longer has"
        else:
            self._check(new, [old])
            self._answers[old] = new
        return described(new.outcome, self._upstream.secrets)

    async def _hold_turn(self, name: str) -> str:
        """A protobuf turn is a conversation with tokens of its own, so only an adapter can hold it again."""
        from ocx.harness.tools.record_live import record_case

        old, url = self._cassettes[name], self._upstream.url
        case = await record_case(
            wire_for(old.provider or ""),
            old.steps,
            upstream=url,
            key=self._upstream.key or "",
            source=url.partition("?")[0],
            about=old.about,
        )
        if not case.exchanges:
            raise _Failed(f"could not connect to {origin_of(url)}", may_pass=True)
        for exchange in case.exchanges:
            exchange.request.origin = old.exchanges[0].request.origin
        for new in recorded({name: case}):
            self._check(new, self._old[name])
        self._turns[name] = case
        return f"{len(case.exchanges)} exchanges"

    def _check(self, new: Recorded, old: Sequence[Recorded]) -> None:
        """Raises _Failed for an outage, unless the recording is of that very outage."""
        outcome, ending = new.outcome, new.exchange.response.ending
        if outcome.is_outage and outcome.name not in {each.outcome.name for each in old}:
            message = described(outcome, self._upstream.secrets)
            raise _Failed(message, may_pass=outcome.may_pass, pause=outcome.retry_after)
        if not (new.is_complete or new.is_left) and ending not in {each.exchange.response.ending for each in old}:
            raise _Failed("the connection broke before the answer was complete", may_pass=True)

    def _scrubbed(self, exchange: Exchange) -> Exchange:
        alone = Cassette(version=1, provenance=Provenance("recorded"), exchanges=[exchange])
        return scrubbed(alone, self._upstream.secrets).exchanges[0]

    async def _tick(self) -> None:
        while True:
            await asyncio.sleep(_PROGRESS_SECONDS)
            for each, started in self._waiting.items():
                if (waited := time.monotonic() - started) > _PROGRESS_SECONDS / 2:
                    self._say(f"{each.label}: still waiting after {waited:.0f} s")
