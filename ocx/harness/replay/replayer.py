"""The handler that answers from a matcher. A miss is a 400 with the difference, unless a recorder may take it."""

from collections.abc import Callable
from dataclasses import dataclass

from msgspec.structs import replace

from ocx.harness.cassette.bodies import frame_ends
from ocx.harness.cassette.faults import Injection
from ocx.harness.cassette.model import WireRequest
from ocx.harness.playback.response import play
from ocx.harness.replay.matcher import ExchangeMatcher, Miss
from ocx.harness.server import Channel, Handler


@dataclass
class Replayer:
    matcher: ExchangeMatcher
    on_miss: Callable[[str], None]
    realtime: bool = False
    fault: Injection | None = None
    fault_times: int | None = None
    """How many requests get the fault; None for all. They do not use up their exchange."""
    otherwise: Handler | None = None

    async def handle(self, channel: Channel) -> None:
        request = await _request(channel)
        if channel.gone.is_set():
            return None
        try:
            fault = self.fault if self.fault_times != 0 else None
            exchange = self.matcher.find(request, spend=fault is None)
        except Miss as miss:
            if self.otherwise:
                channel.unread(request.body)
                return await self.otherwise(channel)
            self.on_miss(str(miss))
            return await play(channel, miss.response)
        if fault:
            self.fault_times = self.fault_times and self.fault_times - 1
            exchange = replace(exchange, response=fault(exchange.response))
        realtime = self.realtime or fault is not None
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
