"""ocx and kiro-cli share one login, on a service that spends a refresh token when it is used."""

import asyncio
import json
import os
import sqlite3
import sys
import time
from contextlib import aclosing, closing, contextmanager
from datetime import UTC, datetime
from itertools import count
from subprocess import PIPE

import pytest
from msgspec.structs import replace

import ocx
from ocx.adapters.config_file import load_providers
from ocx.adapters.kiro import cli_store
from ocx.contract.credential import Credential
from ocx.harness.kit import TEXT
from ocx.harness.server import Server
from ocx.harness.wires.kiro import WIRE
from ocx.runtime.credentials import CredentialStore

ARN = "arn:aws:codewhisperer:us-east-1:111122223333:profile/SHARED"
SOCIAL, OIDC = "kirocli:social:token", "kirocli:odic:token"
SNAKE, CAMEL = ("access_token", "refresh_token", "expires_at"), ("accessToken", "refreshToken", "expiresAt")
OTHER_FIELDS = {
    SOCIAL: {"provider": "google", "profile_arn": ARN, "later": {"n": 2**63, "é": None}},
    OIDC: {"region": "eu-west-1", "start_url": "https://sso.example/start", "scopes": ["a"]},
}


class Service:
    """Each token names its user. A refresh token works once, unless `rotates` is off."""

    def __init__(self):
        self.serial, self.live, self.refreshes, self.turns = count(1), set(), [], []
        self.rotates = self.names_users = True
        self.during_refresh = None

    def issue(self, user):
        number = next(self.serial)
        self.live.add(refresh := f"{user}.refresh.{number}")
        return {"accessToken": f"{user}.access.{number}", "refreshToken": refresh, "expiresIn": 3600}

    def refresh(self, token):
        if token not in self.live:
            return None
        grant = self.issue(token.partition(".")[0])
        self.live.remove(token if self.rotates else grant.pop("refreshToken"))
        return grant

    async def handle(self, channel):
        body = json.loads(await channel.body())
        user = channel.headers.get("authorization", "").removeprefix("Bearer ").partition(".")[0]
        if "conversationState" in body:
            self.turns.append(user)
            channel.start(200, {"content-type": "application/vnd.amazon.eventstream"})
            await channel.write(WIRE.encode(TEXT, None).body)
            return await channel.finish()
        if "refreshToken" in body:
            self.refreshes.append(body["refreshToken"])
            answer = self.refresh(body["refreshToken"])
            if self.during_refresh:
                await self.during_refresh()
        else:
            answer = self.names_users and {"userInfo": {"userId": user}}
        channel.start(200 if answer else 400, {"content-type": "application/json"})
        await channel.write(json.dumps(answer or {"error": "invalid_grant"}).encode())
        return await channel.finish()


class Cli:
    """kiro-cli, as far as its database shows it."""

    def __init__(self, path, service, key=SOCIAL, names=SNAKE, as_blob=False, journal="delete"):
        self.path, self.service, self.key, self.names, self.as_blob = path, service, key, names, as_blob
        path.parent.mkdir(parents=True, exist_ok=True)
        with self.database() as database:
            database.execute(f"PRAGMA journal_mode = {journal}")
            database.executescript("CREATE TABLE auth_kv (key TEXT PRIMARY KEY, value); PRAGMA user_version = 7")
            client = json.dumps({"client_id": "my-client", "client_secret": "my-secret"})
            database.execute("INSERT INTO auth_kv VALUES ('kirocli:odic:device-registration', ?)", [client])

    @contextmanager
    def database(self):
        with closing(sqlite3.connect(self.path, isolation_level=None)) as database:
            yield database

    def keep(self, grant, lasts, **more):
        expiry = datetime.fromtimestamp(time.time() + lasts, UTC).isoformat()
        values = grant["accessToken"], grant.get("refreshToken") or self.row[self.names[1]], expiry
        text = json.dumps(dict(zip(self.names, values, strict=True)) | OTHER_FIELDS[self.key] | more)
        with self.database() as database:
            database.execute("REPLACE INTO auth_kv VALUES (?, ?)", [self.key, text.encode() if self.as_blob else text])

    def log_in(self, user, lasts=30, **more):
        """By default the token still works, and is due for renewal."""
        self.keep(self.service.issue(user), lasts, **more)

    def renew(self, lasts=3600):
        self.keep(self.service.refresh(self.row[self.names[1]]), lasts)

    @property
    def row(self):
        with self.database() as database:
            [(value,)] = database.execute("SELECT value FROM auth_kv WHERE key = ?", [self.key])
        assert isinstance(value, bytes) == self.as_blob
        return json.loads(value)

    @property
    def works(self):
        return self.row[self.names[1]] in self.service.live

    def protect(self):
        """SQLite only reads a file of a newer write version. Unlike a file's mode, that holds for root too."""
        with self.path.open("r+b") as file:
            file.seek(18)
            file.write(b"\x03")


@pytest.fixture
async def service(world, monkeypatch):
    monkeypatch.setattr(cli_store, "_WAIT_SECONDS", 0.05)
    made = Service()
    async with Server(made.handle) as server:
        world.url = server.url
        world.configure(["refresh"], adapter="kiro")
        yield made


@pytest.fixture
async def cli(world, service, tmp_path):
    """kiro-cli with Ann's login, which ocx has imported."""
    made = Cli(tmp_path / "cli" / "data.sqlite3", service)
    made.log_in("ann")
    await world.log_in(source=made.path)
    return made


async def ending(world):
    last = (await world.turn("claude-sonnet-4.5"))[-1]
    return f"{last.code}: {last.message}" if last.type == "error" else last.finish


def ours():
    return CredentialStore().get("mine")


def make_due():
    CredentialStore().put("mine", replace(ours(), expires_at=time.time() + 40))


@pytest.mark.parametrize("key", [SOCIAL, OIDC])
@pytest.mark.parametrize("form", [{}, {"names": CAMEL}, {"as_blob": True}, {"journal": "wal"}], ids=str)
async def test_each_may_renew_in_turn_and_both_keep_working(world, service, tmp_path, caplog, key, form):
    cli = Cli(tmp_path / "odd ?#name.sqlite3", service, key, **form)
    cli.log_in("ann")
    await world.log_in(source=cli.path)
    assert (await ending(world), cli.works) == ("stop", True)
    token, refresh, expiry = map(cli.row.get, cli.names)
    assert (token, refresh) == (ours().token, ours().refresh_token)
    assert datetime.fromisoformat(expiry).timestamp() == pytest.approx(ours().expires_at, abs=0.01)
    assert {name: value for name, value in cli.row.items() if name not in cli.names} == OTHER_FIELDS[key]
    with cli.database() as database:
        assert database.execute("PRAGMA user_version").fetchall() == [(7,)]

    cli.renew()
    make_due()
    assert (await ending(world), ours().token, len(service.refreshes)) == ("stop", cli.row[cli.names[0]], 1)
    assert (service.turns, ours().details["origin"]) == (["ann", "ann"], world.url)
    assert not [each for each in caplog.records if each.levelname == "WARNING"]


async def test_a_newer_login_that_is_due_too_is_renewed_for_both(world, service, cli):
    cli.renew(lasts=50)
    newer = cli.row["refresh_token"]
    assert (await ending(world), service.refreshes, cli.works) == ("stop", [newer], True)
    assert ours().refresh_token == cli.row["refresh_token"]


async def test_a_refresh_token_that_is_not_rotated_stays_in_both(world, service, cli):
    service.rotates = False
    assert (await ending(world), cli.works, cli.row["access_token"]) == ("stop", True, ours().token)
    cli.renew()
    make_due()
    assert (await ending(world), len(service.refreshes), cli.row["access_token"]) == ("stop", 1, ours().token)


@pytest.mark.parametrize("lasts", [50, 3600])
@pytest.mark.parametrize("more", [{}, {"provider": "github"}], ids=["looks the same", "looks different"])
async def test_another_accounts_login_is_neither_taken_nor_overwritten(world, service, cli, lasts, more):
    cli.log_in("bob", lasts, **more)
    assert (await ending(world), service.turns) == ("stop", ["ann"])
    assert cli.works and cli.row["refresh_token"].startswith("bob.")

    service.live.remove(ours().refresh_token)
    make_due()
    assert (await ending(world)).startswith("UNAUTHORIZED") and service.turns == ["ann"]


async def test_the_error_says_that_kiro_cli_has_another_account(world, service, cli):
    service.live.clear()
    cli.log_in("bob", 3600)
    assert "another account" in await ending(world)


async def test_an_unconfirmed_login_is_taken_only_as_a_last_resort_and_with_a_warning(world, service, cli, caplog):
    service.names_users = False
    cli.log_in("bob", 3600)
    assert (await ending(world), service.turns, "could not confirm" in caplog.text) == ("stop", ["ann"], False)
    service.live.remove(ours().refresh_token)
    make_due()
    assert (await ending(world), service.turns, "could not confirm" in caplog.text) == ("stop", ["ann", "bob"], True)
    assert "userId" not in ours().details


async def test_a_newer_login_that_has_ended_does_not_end_ours(world, service, cli):
    cli.log_in("bob", 50)
    service.live.remove(cli.row["refresh_token"])
    assert (await ending(world), service.turns) == ("stop", ["ann"])


@pytest.mark.parametrize("cli_renews", [False, True])
async def test_a_login_of_the_first_release_finds_the_usual_database(world, service, cli_renews):
    async with aclosing(cli_store.CliStore(None)) as usual:
        cli = Cli(usual.path, service)
    cli.log_in("ann")
    details = {"profileArn": ARN, "region": "us-east-1", "origin": world.url}
    CredentialStore().put("mine", Credential(cli.row["access_token"], cli.row["refresh_token"], 0, details))
    if cli_renews:
        cli.renew()
    assert (await ending(world), cli.works, ours().refresh_token) == ("stop", True, cli.row["refresh_token"])
    assert (ours().details["userId"], len(service.refreshes)) == ("ann", 0 if cli_renews else 1)


@pytest.mark.parametrize("state", ["gone", "logged out", "damaged"])
async def test_without_a_login_in_the_database_ours_is_renewed_alone(world, cli, state):
    with cli.database() as database:
        database.execute("DELETE FROM auth_kv")
    if state != "logged out":
        cli.path.unlink() if state == "gone" else cli.path.write_text("This is no database. " * 50)
    before = cli.path.exists() and cli.path.read_bytes()
    assert (await ending(world), cli.path.exists() and cli.path.read_bytes()) == ("stop", before)


@pytest.mark.parametrize("lock", ["IMMEDIATE", "EXCLUSIVE"])
async def test_nothing_is_spent_while_the_database_is_locked(world, service, cli, lock):
    with cli.database() as database:
        database.execute(f"BEGIN {lock}")
        error = (await world.turn("claude-sonnet-4.5"))[-1]
    assert ("is locked" in error.message, error.retryable, service.refreshes) == (True, True, [])
    assert (await ending(world), cli.works) == ("stop", True)


async def test_nothing_is_spent_if_the_database_is_read_only(world, service, cli):
    cli.protect()
    assert "SQLITE_READONLY" in await ending(world)
    assert (service.refreshes, cli.works) == ([], True)


async def test_a_read_only_database_can_be_imported_and_give_a_newer_login(world, service, cli):
    cli.renew()
    cli.protect()
    assert (await ending(world), service.refreshes) == ("stop", [])
    assert (await world.log_in(source=cli.path)).token == cli.row["access_token"]


async def test_a_token_that_could_not_be_written_back_is_kept_and_written_next_time(world, service, cli, caplog):
    with cli.database() as reader:
        reader.execute("BEGIN")
        reader.execute("SELECT * FROM auth_kv").fetchall()
        assert await ending(world) == "stop"
    assert (cli.works, "Could not store" in caplog.text) == (False, True)
    make_due()
    assert (await ending(world), cli.works) == ("stop", True)


async def test_a_cancelled_turn_still_gives_kiro_cli_the_new_token(world, service, cli):
    async def cancel():
        turn.cancel()
        await asyncio.wait([turn])

    async with ocx.create(load_providers(world.path)["mine"]) as adapter:
        service.during_refresh = cancel
        turn = asyncio.create_task(adapter.list_models())
        await asyncio.wait([turn])
        # This call waits for the refresh that the first one began.
        await adapter.list_models()
    assert (turn.cancelled(), len(service.refreshes), cli.works) == (True, 1, True)


TURN = """
import asyncio, sys, ocx
from ocx.adapters.config_file import load_providers
from pathlib import Path

async def main():
    async with ocx.create(load_providers(Path(sys.argv[1]))["mine"]) as adapter:
        print(flush=True)
        input()
        print([event async for event in adapter.generate(ocx.Request("m", [ocx.Message("user", "Hi.")]))][-1].type)

asyncio.run(main())
"""


async def test_two_processes_with_a_copy_each_spend_the_token_once(world, service, cli, tmp_path):
    CredentialStore(second := tmp_path / "second").put("mine", ours())
    # The pause only widens the race. The outcome is the same without it.
    service.during_refresh = lambda: asyncio.sleep(0.3)
    processes = [
        await asyncio.create_subprocess_exec(
            sys.executable, "-c", TURN, world.path, env=os.environ | more, stdin=PIPE, stdout=PIPE
        )
        for more in ({}, {"OCX_CONFIG_DIR": str(second)})
    ]
    for process in processes:
        await process.stdout.readline()
    outputs = await asyncio.gather(*(process.communicate(b"\n") for process in processes))
    assert ([out.strip() for out, _ in outputs], len(service.refreshes)) == ([b"done", b"done"], 1)
    assert cli.works and ours().refresh_token == CredentialStore(second).get("mine").refresh_token
