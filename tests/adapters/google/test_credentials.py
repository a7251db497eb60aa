import asyncio
import json
from urllib.parse import parse_qsl

import httpx
import pytest

from ocx.contract.credential import Credential
from ocx.runtime.credentials import CredentialStore

pytest.importorskip("google.auth")

VERTEX = {"googleMode": "vertex", "project": "p", "location": "us-central1"}
CODE_ASSIST = {"googleMode": "cloud-code-assist", "credential": "mine", "oauthClientId": "i", "oauthClientSecret": "s"}
USER = {"type": "authorized_user", "client_id": "i", "client_secret": "s", "refresh_token": "renew-me"}


@pytest.fixture
def logged_in(google, monkeypatch):
    # With a project at hand, google-auth does not run gcloud to find one.
    monkeypatch.setenv("GOOGLE_CLOUD_PROJECT", "p")
    google.adc.write_text(json.dumps(USER | {"quota_project_id": "billed"}))


async def test_concurrent_turns_share_one_refresh(google, logged_in):
    adapter = google.create(**VERTEX)
    answers = await asyncio.gather(*(google.ask(adapter) for _ in range(4)))
    assert ([answer.text for answer in answers], len(google.grants)) == (["Fine."] * 4, 1)
    turn = google.turns[0]
    assert turn.url.path.startswith("/v1/projects/p/locations/us-central1/publishers/google/models/gemini-3-pro:")
    assert (turn.headers["authorization"], turn.headers["x-goog-user-project"]) == ("Bearer token-1", "billed")


def test_turns_on_another_event_loop_can_also_wait_for_a_refresh(google, logged_in):
    adapter = google.create(**VERTEX)

    async def crowd():
        return [answer.text for answer in await asyncio.gather(*(google.ask(adapter) for _ in range(2)))]

    assert asyncio.run(crowd()) == ["Fine."] * 2
    google.refusals = [(401, "Expired.")]
    assert asyncio.run(crowd()) == ["Fine."] * 2


async def test_a_service_account_signs_an_assertion_and_names_the_project(google):
    from cryptography.hazmat.primitives import serialization as pem
    from cryptography.hazmat.primitives.asymmetric import rsa

    key = rsa.generate_private_key(65537, 2048).private_bytes(
        pem.Encoding.PEM, pem.PrivateFormat.PKCS8, pem.NoEncryption()
    )
    account = {"client_email": "a@example.com", "token_uri": "http://127.0.0.1:9/token", "project_id": "own"}
    google.adc.write_text(json.dumps({"type": "service_account", "private_key": key.decode(), **account}))
    assert (await google.ask(google.create(googleMode="vertex"))).text == "Fine."
    assert dict(parse_qsl(google.grants[0].content.decode()))["grant_type"].endswith("jwt-bearer")
    assert google.turns[-1].url.path.startswith("/v1/projects/own/locations/global/")


async def test_a_rejected_token_is_renewed_once(google, logged_in):
    google.refusals = [(401, "Expired."), (401, "Expired.")]
    assert (await google.ask(google.create(**VERTEX))).terminal.code == "UNAUTHORIZED"
    assert [turn.headers["authorization"] for turn in google.turns] == ["Bearer token-1", "Bearer token-2"]


async def test_a_stalled_token_endpoint_meets_the_deadline(google, logged_in):
    google.stalls = True
    end = (await google.ask(google.create(**VERTEX, timeouts={"connect": 0.2}))).terminal
    assert (end.code, end.params.phase, google.turns) == ("TIMEOUT", "connect", [])


async def test_a_refused_grant_is_not_quoted(google, logged_in):
    google.grant_refusal = httpx.Response(400, json={"error": "invalid_grant", "error_description": "renew-me"})
    end = (await google.ask(google.create(**VERTEX))).terminal
    assert end.code == "UNAUTHORIZED" and "renew-me" not in repr(end)


async def test_a_missing_credential_file_says_what_to_do(google):
    end = (await google.ask(google.create(**VERTEX))).terminal
    assert end.code == "UNAUTHORIZED" and "GOOGLE_APPLICATION_CREDENTIALS" in end.message


@pytest.mark.parametrize(
    ("config", "path"),
    [
        (VERTEX | {"location": "example.com/"}, "location"),
        (VERTEX | {"baseUrl": "https://gateway.example"}, "apiKey"),
        ({"googleMode": "cloud-code-assist", "apiKey": "k"}, "project"),
        ({"googleMode": "vertex", "preset": "ai-studio", "apiKey": "k"}, "googleMode"),
    ],
)
async def test_config_issues(google, config, path):
    assert [issue.path for issue in (await google.create(**config).validate_config()).issues] == [path]


async def test_a_stored_login_is_refreshed_and_keeps_its_details(google):
    CredentialStore().put("mine", Credential("old", "renew-me", 0, {"project": "stored"}))
    assert (await google.ask(google.create(**CODE_ASSIST))).text == "Fine."
    assert json.loads(google.turns[0].content)["project"] == "stored"
    stored = CredentialStore().get("mine")
    assert (stored.token, stored.refresh_token, stored.details) == ("token-1", "renew-me", {"project": "stored"})


async def test_a_revoked_login_is_unauthorized(google):
    CredentialStore().put("mine", Credential("old", "renew-me", 0, {"project": "stored"}))
    google.grant_refusal = httpx.Response(400, json={"error": "invalid_grant"})
    assert (await google.ask(google.create(**CODE_ASSIST))).terminal.code == "UNAUTHORIZED"


async def test_a_login_for_another_origin_is_not_sent(google):
    CredentialStore().put("mine", Credential("old", details={"project": "p", "origin": "http://127.0.0.1:10"}))
    adapter = google.create(**CODE_ASSIST, baseUrl="https://other.example", connectTo="127.0.0.1:9")
    assert ((await google.ask(adapter)).terminal.code, google.turns) == ("UNAUTHORIZED", [])
