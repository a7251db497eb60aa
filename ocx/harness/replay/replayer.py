"""The handler that answers from a matcher. A miss is a 400 with the difference, unless a recorder may take it."""

from collections.abc import Callable
from dataclasses import dataclass

from msgspec.structs import replace

from ocx.harness.cassette.bodies import frame_ends
from ocx.harness.cassette.model import WireRequest
from ocx.harness.playback.response import play
from ocx.harness.replay.faults import FaultPlan
from ocx.harness.replay.matcher import ExchangeMatcher, Miss
from ocx.harness.server import Channel, Handler


@dataclass
class Replayer:
    matcher: ExchangeMatcher
    on_miss: Callable[[str], None]
    realtime: bool = False
    fault: FaultPlan | None = None
    """A request that gets a fault does not use up its exchange."""
    otherwise: Handler | None = None

    async def handle(self, channel: Channel) -> None:
        request = await _request(channel)
        if channel.gone.is_set():
            return None
        try:
            exchange = self.matcher.find(request, spend=self.fault is None)
        except Miss as miss:
            if self.otherwise:
                channel.unread(request.body)
                return await self.otherwise(channel)
            self.on_miss(str(miss))
            return await play(channel, miss.response)
        broken = self.fault.apply(exchange) if self.fault and self.fault.due() else None
        if broken:
            exchange = replace(exchange, response=broken)
        elif self.fault:
            self.matcher.find(request, spend=True)
        realtime = self.realtime or broken is not None
        if not (exchange.response.waits and channel.is_duplex):
            return await play(channel, exchange.response, realtime=realtime)
        from ocx.harness.playback.duplex import converse

        channel.unread(request.body)
        if problem := await converse(channel, exchange, realtime=realtime):
            self.on_miss(problem)
        return None


async def _request(channel: Channel) -> WireRequest:
    """The whole request, or the first frame of one that stays open."""
    request = WireRequest(channel.method, channel.path, channel.headers)
    if "proto" in (content_type := channel.headers.get("content-type", "")):
        from ocx.harness.cassette.notation import notation_for

        request.notation = notation_for(channel.path, content_type, request=True)
    if not (channel.is_duplex and request.notation):
        request.body = await channel.body()
    while channel.is_duplex and not frame_ends(request.body, "", request.notation) and (data := await channel.read()):
        request.body += data
    return request
