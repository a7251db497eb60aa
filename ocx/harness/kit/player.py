"""The server's part in one trial: it checks each request and answers from the cassette. A miss goes nowhere else."""

import asyncio
import math
from collections.abc import Awaitable, Callable, Iterable
from functools import partial
from typing import Protocol

from msgspec.structs import replace

from ocx.harness.cassette.model import Cassette, Exchange, Wait, WireRequest, WireResponse
from ocx.harness.cassette.notation import to_text
from ocx.harness.kit.problem import MISSHAPEN, WRONG_SHAPE, Problem
from ocx.harness.kit.request import ReceivedRequest
from ocx.harness.kit.timeline import Timeline
from ocx.harness.playback.response import play
from ocx.harness.server import Channel


class ServedWire(Protocol):
    """The part of `Wire` that is used during a trial."""

    def carries_key(self, received: ReceivedRequest, key: str) -> bool: ...
    def same_address(self, received: ReceivedRequest, stored: WireRequest) -> bool: ...
    def problems(self, received: ReceivedRequest) -> Iterable[str]: ...
    def standing_response(self, received: ReceivedRequest) -> WireResponse | None: ...
    def refusal(self, status: int, message: str) -> WireResponse: ...


class Player:
    """The server of one trial. A wire whose turns are conversations subclasses this, and overrides `handle`."""

    request_class = ReceivedRequest

    def __init__(self, wire: ServedWire, cassette: Cassette, key: str, timeline: Timeline) -> None:
        self.wire = wire
        self.cassette = cassette
        self.key = key
        self.timeline = timeline
        self.step = 0
        self.requests: list[ReceivedRequest] = []
        """Every request but those for the wire's standing exchanges."""
        self.invalid: list[str] = []
        """Misses, and what a real provider would have refused."""
        self.unmet: list[str] = []
        """Where requests fell short of a `must`."""
        self.served: list[Exchange] = []
        """What a reproduction must play."""
        self.contacted = asyncio.Event()
        """Set at each request of any kind."""
        self.heard_at = -math.inf
        """When the subject last said something inside an open request, heartbeats aside, by `time.monotonic`."""
        self.sent = asyncio.Event()
        """Set when the answer's bytes, if any, have all gone out, and only its ending remains."""
        # Gaps that were recorded show how a server behaved; only authored ones are part of the case.
        self._realtime = cassette.provenance.kind == "authored"

    async def handle(self, channel: Channel) -> None:
        """Serve one request."""
        body = await channel.body()
        if not channel.gone.is_set():
            received = self.request_class(channel.method, channel.path, channel.headers, body, gone=channel.gone)
            await self.respond(channel, received, self.answer(received))

    def answer(self, received: ReceivedRequest) -> WireResponse:
        """Check a request, note it, and choose its response."""
        received.step = self.step
        self.timeline.note("request", partial(_head, f"{received.method} {received.path}", received.headers))
        if received.body:
            self.timeline.note("request", received.body)
        self.contacted.set()
        exchange = self._choose(received)
        if exchange is None:
            if standing := self.wire.standing_response(received):
                return standing
            self.requests.append(received)
            wanted = dict.fromkeys(f"{each.request.method} {each.request.path}" for each in self._exchanges())
            where = f"{received.method} {received.route}, not {' or '.join(wanted) or 'none'}"
            return self.refuse([Problem("the request goes to an address that the provider does not serve", where)])
        received.exchange = exchange
        self.requests.append(received)
        if self.cassette.steps[self.step].op == "generate" and (problems := self._problems(received)):
            return self.refuse(problems)
        self.unmet += received.shortfalls(exchange.must, self.key)
        return exchange.response

    def keep(self, channel: Channel, received: ReceivedRequest, response: WireResponse) -> None:
        """Note a response for the reproduction. In place of a refusal, that has what a valid request would get."""
        if not self.invalid or received.exchange:
            answer = received.exchange.response if self.invalid and received.exchange else response
            request = WireRequest(received.method, received.route)
            self.served.append(Exchange(step=self.step, http2=channel.http2, request=request, response=answer))

    def refuse(self, problems: list[str]) -> WireResponse:
        """Answer as a strict provider would."""
        self.invalid += problems
        return self.wire.refusal(400, f"ocx: {'; '.join(problems)}")

    async def respond(
        self,
        channel: Channel,
        received: ReceivedRequest,
        response: WireResponse,
        on_wait: Callable[[Wait], Awaitable[None]] | None = None,
    ) -> None:
        """Send a response, and note it in the timeline. `on_wait` is awaited at each of its waits."""
        note = self.timeline.note
        self.keep(channel, received, response)
        if "{port}" in (location := response.headers.get("location", "")):
            port = received.headers.get("host", "").rpartition(":")[2]
            response = replace(response, headers=response.headers | {"location": location.replace("{port}", port)})
        note("wire", partial(_head, f"HTTP {response.status}", response.headers) if response.status else "no response")

        def on_sent() -> None:
            note("wire", f"ending: {response.ending}")
            if received.exchange and not received.exchange.optional:
                self.sent.set()

        await play(
            channel,
            response,
            realtime=self._realtime,
            on_wait=on_wait,
            on_chunk=lambda chunk: note("wire", partial(_readable, chunk, response.notation)),
            on_sent=on_sent,
        )
        if response.ending == "stall":
            note("wire", "the client hung up")

    def unplayed(self) -> list[Exchange]:
        """The exchanges that the subject should have asked for, and did not."""
        played = {id(received.exchange) for received in self.requests}
        return [each for each in self.cassette.exchanges if not each.optional and id(each) not in played]

    def _problems(self, received: ReceivedRequest) -> list[str]:
        try:
            return list(self.wire.problems(received))
        except MISSHAPEN as error:
            return [Problem(WRONG_SHAPE, f"{type(error).__name__}: {error}")]

    def _exchanges(self) -> list[Exchange]:
        return [exchange for exchange in self.cassette.exchanges if exchange.step == self.step]

    def _choose(self, received: ReceivedRequest) -> Exchange | None:
        """The next exchange at this address. After the last, a subject that retries gets that one again."""
        fitting = [each for each in self._exchanges() if self.wire.same_address(received, each.request)]
        played = {id(each.exchange) for each in self.requests}
        fresh = [each for each in fitting if id(each) not in played]
        # Requests that run side by side, such as one for each model, are told apart by their `must`.
        unordered = (each for each in fresh if each.optional and not any(received.shortfalls(each.must, self.key)))
        return next(unordered, None) or next(iter(fresh or fitting[-1:]), None)


def _head(first_line: str, headers: dict[str, str]) -> str:
    return "\n".join([first_line, *(f"{name}: {value}" for name, value in headers.items())])


def _readable(chunk: bytes, notation: str | None) -> str:
    if notation is None:
        return chunk[:4000].decode(errors="backslashreplace")
    return to_text(notation, chunk)
