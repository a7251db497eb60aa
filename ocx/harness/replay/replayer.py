"""The handler that answers a request: from a scripted reply, else from a matcher, else from a recorder if it has one.

Whatever is left is a miss: a 400 with the difference, and a problem for the caller to fail on.
"""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field

from msgspec.structs import replace

from ocx.harness.cassette.bodies import frame_ends
from ocx.harness.cassette.model import Exchange, WireRequest
from ocx.harness.cassette.scrub import Scrubber
from ocx.harness.playback.response import play
from ocx.harness.replay.faults import FaultPlan
from ocx.harness.replay.generation import as_received
from ocx.harness.replay.matching.matcher import ExchangeMatcher, Miss
from ocx.harness.replay.scripted import Reply
from ocx.harness.server import Channel
from ocx.harness.server.unconnected import UnconnectedChannel


@dataclass
class Replayer:
    """A request that gets a fault does not use up its answer, so that a retry gets the whole of it."""

    matcher: ExchangeMatcher
    on_problem: Callable[[str], None]
    realtime: bool = False
    fault: FaultPlan | None = None
    record: Callable[[Channel], Awaitable[Exchange | None]] | None = None
    """Takes a miss to the real host, and gives the exchange if it got there."""
    replies: list[Reply] = field(default_factory=list)
    on_request: Callable[[WireRequest], None] | None = None
    may_recover: bool = False
    """Whether a client may ask something new after the fault. It gets the 400, and that is no problem."""
    has_missed: bool = field(default=False, init=False)

    def check_faults(self) -> None:
        """After the last request, report a fault that has not fired."""
        for problem in self.fault.problems() if self.fault else ():
            self.on_problem(problem)

    def check_played(self) -> None:
        """After the last request, report what was never asked for. A fault may rightly end a run early."""
        if not (self.fault and self.fault.fired) and (left := self.matcher.unplayed()):
            self.on_problem("\n  ".join(["All was to be played, but these were never asked for:", *left]))

    async def handle(self, channel: Channel) -> None:
        request = await _request(channel)
        if channel.gone.is_set() and not channel.complete:
            return
        if self.on_request:
            self.on_request(request)
        try:
            if channel.headers.get("upgrade", "").lower() == "websocket":
                raise Miss(f"a WebSocket to {channel.origin or 'ocx'} cannot be recorded. Put it in ignore_hosts.")
            if self.replies and (reply := self.replies[0]).takes(request):
                await self._answer(channel, request, _scripted(reply, request), lambda: self.replies.remove(reply))
            else:
                await self._answer_from_cassette(channel, request)
        except Miss as miss:
            if not (self.may_recover and miss.known_address and self.fault and self.fault.fired):
                self.on_problem(str(miss))
            await play(channel, miss.response)

    async def _answer_from_cassette(self, channel: Channel, request: WireRequest) -> None:
        try:
            exchange = self.matcher.find(request, spend=self.fault is None)
        except Miss:
            if not self.record:
                self.has_missed = True
                raise
            if not self.fault or channel.is_duplex:
                channel.unread(request.body)
                await self.record(channel)
                return
            # The cassette gets the healthy answer, and the client the broken one.
            if not (recorded := await self.record(UnconnectedChannel(channel, request.body))):
                raise
            self.matcher.add(exchange := recorded)
        if exchange.must:
            self._check_must(exchange, request)
        await self._answer(channel, request, exchange, lambda: self.fault and self.matcher.find(request))

    async def _answer(
        self, channel: Channel, request: WireRequest, exchange: Exchange, spend: Callable[[], object]
    ) -> None:
        broken = self.fault.apply(exchange) if self.fault and self.fault.due() else None
        if broken:
            exchange = replace(exchange, response=broken)
        else:
            spend()
        realtime = self.realtime or broken is not None
        if not (exchange.response.waits and channel.is_duplex):
            await play(channel, exchange.response, realtime=realtime)
            return
        from ocx.harness.playback.duplex import converse

        channel.unread(request.body)
        if problem := await converse(channel, exchange, realtime=realtime):
            self.on_problem(problem)

    def _check_must(self, exchange: Exchange, request: WireRequest) -> None:
        assert exchange.must
        # `{key}` is whichever key the client has.
        contains, lacks = (
            [text for text in each if "{key}" not in text] for each in (exchange.must.contains, exchange.must.lacks)
        )
        received = as_received(request)
        if unmet := list(received.shortfalls(replace(exchange.must, contains=contains, lacks=lacks), "*")):
            scrubber = Scrubber()
            scrubber.learn(replace(exchange, request=request))
            said = f"{request.method} {received.route} does not meet its cassette's `must`:"
            self.on_problem(scrubber.text("\n  ".join([said, *unmet])))


def _scripted(reply: Reply, request: WireRequest) -> Exchange:
    try:
        return reply.exchange(request)
    except ValueError as error:
        raise Miss(str(error)) from None


async def _request(channel: Channel) -> WireRequest:
    """The whole request, or the first frame of one that stays open."""
    request = WireRequest(channel.method, channel.path, channel.headers, origin=channel.origin)
    if "proto" in (content_type := channel.headers.get("content-type", "")):
        from ocx.harness.cassette.notation import notation_for

        request.notation = notation_for(channel.path, content_type, request=True)
    if not (channel.is_duplex and request.notation):
        request.body = await channel.body()
    while channel.is_duplex and not frame_ends(request.body, "", request.notation) and (data := await channel.read()):
        request.body += data
    return request
