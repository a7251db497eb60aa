import asyncio
import os
import subprocess
import sys
import textwrap
import threading

import pytest

from ocx.harness.intercept.sockets import PROXY_VARIABLES
from ocx.harness.server import Server
from ocx.harness.server.proxy import ProxyServer

EVENTS = [b'data: {"n":%d}\n\n' % number for number in range(6)]
SSE = {"content-type": "text/event-stream"}


class Upstream:
    """A provider on a thread of its own. `handle` may be replaced; by default it streams EVENTS."""

    events = EVENTS

    def __init__(self):
        self.bodies = []
        self.channels = []
        self.loop = asyncio.new_event_loop()

    async def handle(self, channel):
        channel.start(200, SSE)
        for event in EVENTS:
            await channel.write(event)
        await channel.finish()

    async def serve(self, channel):
        self.bodies.append(await channel.body())
        self.channels.append(channel)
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


@pytest.fixture
def internet(upstream, tmp_path, monkeypatch):
    """`upstream`, as every host under .test, by HTTP and HTTPS. The environment leads to it through a local proxy."""
    server = upstream.run(ProxyServer(upstream.serve, print).__aenter__())
    (tmp_path / "internet.pem").write_text(server.authority.certificate)
    for name in (*PROXY_VARIABLES, "no_proxy", "NO_PROXY"):
        monkeypatch.delenv(name, raising=False)
    for name in ("HTTP_PROXY", "HTTPS_PROXY"):
        monkeypatch.setenv(name, server.url)
    monkeypatch.setenv("NO_PROXY", "127.0.0.1,localhost")
    for name in ("SSL_CERT_FILE", "REQUESTS_CA_BUNDLE"):
        monkeypatch.setenv(name, str(tmp_path / "internet.pem"))
    upstream.unplug = lambda: [monkeypatch.delenv(name) for name in ("HTTP_PROXY", "HTTPS_PROXY")]
    yield upstream
    upstream.run(server.__aexit__())


@pytest.fixture
def project(tmp_path):
    """`project(source, *options, **variables)` runs pytest on a file of tests, as a user would."""

    def run(source, *options, ini="", **variables):
        (tmp_path / "test_app.py").write_text(textwrap.dedent(source))
        (tmp_path / "pytest.ini").write_text(f"[pytest]\n{ini}\n")
        env = {name: value for name, value in os.environ.items() if not name.startswith("PYTEST_")}
        env |= {"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1", "PYTHONDONTWRITEBYTECODE": "1", **variables}
        command = [sys.executable, "-m", "pytest", "-pocx", "-pno:cacheprovider", "-q", *options]
        done = subprocess.run(command, cwd=tmp_path, env=env, capture_output=True, text=True, timeout=120)
        done.summary = done.stdout.strip().splitlines()[-1].rpartition(" in ")[0]
        return done

    return run
