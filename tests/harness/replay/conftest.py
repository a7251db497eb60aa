import asyncio
import threading

import pytest

from ocx.harness.server import Server

EVENTS = [b'data: {"n":%d}\n\n' % number for number in range(6)]
SSE = {"content-type": "text/event-stream"}


class Upstream:
    """A provider on a thread of its own. `handle` may be replaced; by default it streams EVENTS."""

    events = EVENTS

    def __init__(self):
        self.bodies = []
        self.loop = asyncio.new_event_loop()

    async def handle(self, channel):
        channel.start(200, SSE)
        for event in EVENTS:
            await channel.write(event)
        await channel.finish()

    async def serve(self, channel):
        self.bodies.append(await channel.body())
        await self.handle(channel)

    def run(self, coroutine):
        return asyncio.run_coroutine_threadsafe(coroutine, self.loop).result()


@pytest.fixture
def upstream():
    upstream = Upstream()
    thread = threading.Thread(target=upstream.loop.run_forever)
    thread.start()
    server = upstream.run(Server(upstream.serve).__aenter__())
    upstream.url = server.url
    yield upstream
    upstream.run(server.__aexit__())
    upstream.loop.call_soon_threadsafe(upstream.loop.stop)
    thread.join()
    upstream.loop.close()
    assert not server.crashes
