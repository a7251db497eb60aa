import asyncio
import json
from urllib.parse import parse_qsl, urlsplit

import pytest

import ocx
from ocx.adapters.config_file import load_providers, read_providers
from ocx.harness.kit.request import ReceivedRequest
from ocx.harness.server import Server
from ocx.login import find, log_in
from ocx.runtime.credentials import CredentialStore


@pytest.fixture(autouse=True)
def private_home(tmp_path, monkeypatch):
    """No test finds the user's own Devin or Kiro login, or opens their browser."""
    for name in ("HOME", "USERPROFILE", "XDG_DATA_HOME", "APPDATA"):
        monkeypatch.setenv(name, str(tmp_path))
    monkeypatch.setattr("platformdirs.user_data_path", lambda name, appauthor: tmp_path / name)
    for name in ("BROWSER", "CURSOR_ACCESS_TOKEN"):
        monkeypatch.delenv(name, raising=False)


class World:
    """A provider on loopback, a config that names it, and a user who pastes `secret`."""

    def __init__(self, path):
        self.path, self.url, self.secret = path, "", ""
        self.requests, self.told, self.links = [], [], asyncio.Queue()
        self.answers = {}
        """By the end of a route: JSON bodies or statuses, in turn. The last one repeats."""

    async def handle(self, channel):
        self.requests.append(
            received := ReceivedRequest(channel.method, channel.path, channel.headers, await channel.body())
        )
        queue = next((queue for route, queue in self.answers.items() if received.route.endswith(route)), [418])
        answer = queue.pop(0) if len(queue) > 1 else queue[0]
        refused = isinstance(answer, int)
        channel.start(answer if refused else 200, {"content-type": "application/json", "retry-after": "0"})
        await channel.write(json.dumps({"message": f"Echo: {self.secret}"} if refused else answer).encode())
        await channel.finish()

    def asked(self, route):
        return [each for each in self.requests if each.route.endswith(route)]

    def configure(self, endpoints=(), **row):
        urls = {name: f"{self.url}/{name}" for name in endpoints} | row.pop("urls", {})
        self.path.write_text(json.dumps({"providers": {"mine": {"baseUrl": self.url, "endpoints": urls, **row}}}))

    async def log_in(self, **options):
        await log_in(find("mine", read_providers(self.path)), self, **options)
        return CredentialStore().get("mine")

    async def turn(self, model):
        """One turn through the real adapter, which the server refuses once it has seen the credential."""
        async with ocx.create(load_providers(self.path)["mine"]) as adapter:
            return [event async for event in adapter.generate(ocx.Request(model, [ocx.Message("user", "Hi.")]))]

    def tell(self, text):
        self.told.append(text)

    def visit(self, url):
        self.links.put_nowait(dict(parse_qsl(urlsplit(url).query)))

    def ask_secret(self, what):
        return self.secret(self.links.get_nowait()) if callable(self.secret) else self.secret


@pytest.fixture
async def world(tmp_path):
    made = World(tmp_path / "ocx.json")
    async with Server(made.handle) as server:
        made.url = server.url
        yield made


@pytest.fixture
def pauses(monkeypatch):
    """The pauses between polls, which then take no time."""
    asked, sleep = [], asyncio.sleep

    async def skip(seconds):
        asked.extend([seconds] if seconds else [])
        await sleep(0)

    monkeypatch.setattr(asyncio, "sleep", skip)
    return asked
