import pytest

from ocx.harness.cassette.model import WireRequest
from ocx.harness.cassette.notation import frame_ends, notation_for
from ocx.harness.kit import ReceivedRequest
from ocx.harness.playback.response import play
from ocx.harness.replay.faults import FaultPlan
from ocx.harness.replay.request_log import LoggedRequest
from ocx.harness.replay.scripted import Reply
from ocx.harness.server import Server


class Stage:
    """Plays replies in order, with a fault if there is one. The last reply stays, for a client that retries."""

    def __init__(self):
        self.replies, self.requests = [], []
        self.plan = self.wire = None

    def reply(self, **settings):
        self.replies.append(Reply(**settings))

    def fault(self, name, **settings):
        self.plan = FaultPlan(name, **settings)

    async def handle(self, channel):
        notation = notation_for(channel.path, channel.headers.get("content-type", ""), request=True)
        request = WireRequest(channel.method, channel.path, channel.headers, notation)
        if not (channel.is_duplex and notation):
            request.body = await channel.body()
        while channel.is_duplex and not frame_ends(notation, request.body):
            request.body += await channel.read()
        if not self.replies[0].takes(request):
            received = ReceivedRequest(request.method, request.path, request.headers, request.body)
            return await play(channel, self.wire.standing_response(received) or self.wire.refusal(404, "No."))
        self.requests.append(LoggedRequest(request))
        exchange = self.replies[0].exchange(request)
        broken = self.plan.apply(exchange) if self.plan and self.plan.due() else None
        if not broken and len(self.replies) > 1:
            del self.replies[0]
        return await play(channel, broken or exchange.response)


@pytest.fixture
def stage(upstream):
    stage = Stage()
    server = upstream.run(Server(stage.handle).__aenter__())
    stage.url = server.url
    yield stage
    upstream.run(server.__aexit__())
    assert not server.crashes


@pytest.fixture
def waits(monkeypatch):
    """The seconds for which the SDKs meant to sleep before each retry."""
    asked = []
    monkeypatch.setattr("time.sleep", asked.append)
    return asked
