import json
import sqlite3
from contextlib import closing

import pytest

from ocx.contract.errors import AppError
from ocx.runtime.credentials import CredentialStore

ARN = "arn:aws:codewhisperer:eu-central-1:111122223333:profile/MINE"
TOKEN = {"access_token": "stale-token", "refresh_token": "renew-me", "expires_at": "2020-01-01T00:00:00.123456789Z"}
OIDC = {
    "kirocli:odic:token": {**TOKEN, "region": "eu-west-1", "scopes": ["a"]},
    "kirocli:odic:device-registration": {"client_id": "my-client", "client_secret": "my-secret"},
}


@pytest.fixture
def database(world, tmp_path):
    world.configure(["refresh"], adapter="kiro")

    def write(logins, arn=ARN):
        path = tmp_path / "odd ?#name.sqlite3"
        with closing(sqlite3.connect(path)) as made, made:
            made.executescript("CREATE TABLE auth_kv (key TEXT, value TEXT); CREATE TABLE state (key TEXT, value BLOB)")
            made.executemany("INSERT INTO auth_kv VALUES (?, ?)", [(key, json.dumps(logins[key])) for key in logins])
            made.execute("INSERT INTO state VALUES ('api.codewhisperer.profile', ?)", [b'{"arn":"%b"}' % arn.encode()])
        return path

    return write


async def test_a_login_is_imported_and_the_adapter_refreshes_it(world, database):
    path = database(OIDC)
    before, credential = path.read_bytes(), await world.log_in(source=path)
    assert credential.expires_at == pytest.approx(1577836800.123, abs=0.01) and path.read_bytes() == before
    known = {"profileArn": ARN, "region": "eu-central-1", "ssoRegion": "eu-west-1", "clientId": "my-client"}
    assert known.items() <= credential.details.items()

    world.answers["/refresh"] = [{"accessToken": "fresh-token", "expiresIn": 3600}]
    await world.turn("claude-sonnet-4.5")
    renewal, turn = world.requests[0], world.requests[-1]
    assert (renewal.json["refreshToken"], renewal.json["clientSecret"]) == ("renew-me", "my-secret")
    assert turn.headers["authorization"] == "Bearer fresh-token" and turn.json["profileArn"] == ARN
    assert CredentialStore().get("mine").details == credential.details


async def test_the_newest_login_wins_and_takes_no_other_logins_client(world, database):
    social = {"accessToken": "social", "expiresAt": "2021-01-01T00:00:00"}
    builder_id = "arn:aws:codewhisperer:us-east-1:638616132270:profile/AAAACCCCXXXX"
    credential = await world.log_in(source=database({**OIDC, "kirocli:social:token": social}, builder_id))
    assert (credential.token, list(credential.details)) == ("social", ["cliStore", "origin"])


async def test_each_bad_database_names_its_cause(world, database, tmp_path):
    causes = {tmp_path / "gone": "does not exist", world.path: "not a readable", database({}): "holds no login"}
    for path, cause in causes.items():
        with pytest.raises(AppError, match=cause):
            await world.log_in(source=path)
    assert not (tmp_path / "gone").exists()
