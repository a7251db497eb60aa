"""The bridge on a real socket, in front of real adapters or of one that plays given events."""

import asyncio
import json
from contextlib import asynccontextmanager

import httpx
import pytest

from ocx.bridge.app import create_app
from ocx.bridge.providers import Provider, Providers
from ocx.bridge.server import open_socket, server_for, url_of


class Playing:
    """An adapter that yields its events, or raises them, and notes what it was asked."""

    kind = "playing"

    def __init__(self, *events):
        self.events = events
        self.requests, self.incoming = [], []

    async def generate(self, request, signal=None, incoming=None):
        self.requests.append(request)
        self.incoming.append(incoming)
        for event in self.events:
            if isinstance(event, Exception):
                raise event
            yield event

    async def aclose(self):
        pass


@pytest.fixture(scope="session")
def playing():
    return Playing


@pytest.fixture(scope="session")
def asking():
    """`asking(adapter)` is a client of the app, with no socket, whose provider `p` is that adapter."""

    def client(adapter, guard=None, library=httpx, **options):
        app = create_app(Providers([Provider("p", adapter, **options)]), guard)
        return library.AsyncClient(transport=library.ASGITransport(app), base_url="http://127.0.0.1/v1")

    return client


@pytest.fixture(scope="session")
def listening():
    """`async with listening(adapter) as client:` is the same over a socket."""

    @asynccontextmanager
    async def listen(adapter):
        listener = open_socket("127.0.0.1", 0)
        server = server_for(create_app(Providers([Provider("p", adapter)])))
        serving = asyncio.create_task(server.serve([listener]))
        try:
            limits = httpx.Limits(max_connections=None, max_keepalive_connections=0)
            async with httpx.AsyncClient(base_url=url_of(listener), timeout=60, limits=limits) as client:
                yield client
        finally:
            server.should_exit = True
            await serving

    return listen


@pytest.fixture(scope="session")
def events_in():
    def read(body):
        *frames, last, _ = body.split(b"\n\n")
        assert last == b"data: [DONE]"
        return [json.loads(frame.partition(b"data: ")[2]) for frame in frames if not frame.startswith(b":")]

    return read
