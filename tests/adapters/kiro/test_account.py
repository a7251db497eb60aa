"""Stored logins, their refresh, and the model list."""

import asyncio
import json
import time

import httpx
import pytest

import ocx
from ocx.contract.credential import Credential
from ocx.runtime.credentials import CredentialStore

ARN = "arn:aws:codewhisperer:eu-central-1:111122223333:profile/MINE"
CLIENT = {"clientId": "my-client", "clientSecret": "my-client-secret"}
GRANT = httpx.Response(200, json={"accessToken": "fresh-token"})
PAGE = httpx.Response(200, json={"models": [{"modelId": "new-model", "tokenLimits": {"maxInputTokens": 5}}]})


def logged_in(kiro, lasts=3600, config=(), **details):
    CredentialStore().put("kiro", Credential("stale-token", "renew-me-please", time.time() + lasts, details))
    return kiro.adapter(**{"baseUrl": None, "apiKey": None, **dict(config)})


@pytest.mark.parametrize("status", [401, 403])
async def test_a_rejected_login_is_renewed_and_stored(kiro, status):
    kiro.answers = [kiro.refusal(status), GRANT, kiro.stream()]
    assert (await kiro.turn(logged_in(kiro, profileArn=ARN))).text == "Fine."
    tokens = [request.headers.get("authorization") for request in kiro.requests]
    assert tokens == ["Bearer stale-token", None, "Bearer fresh-token"]
    stored = CredentialStore().get("kiro")
    assert (stored.token, stored.refresh_token) == ("fresh-token", "renew-me-please")
    assert (stored.details, stored.expires_at) == ({"profileArn": ARN}, pytest.approx(time.time() + 3600, abs=300))


async def test_it_is_renewed_only_once_and_a_key_never(kiro):
    kiro.answers = [kiro.refusal(401), GRANT, kiro.refusal(401)]
    assert ((await kiro.turn(logged_in(kiro))).terminal.code, len(kiro.requests)) == ("UNAUTHORIZED", 3)
    assert ((await kiro.turn(kiro.adapter(baseUrl=None))).terminal.code, len(kiro.requests)) == ("UNAUTHORIZED", 4)


@pytest.mark.parametrize(
    ("details", "url", "more"),
    [
        ({}, "https://prod.us-east-1.auth.desktop.kiro.dev/refreshToken", {}),
        (
            {**CLIENT, "ssoRegion": "eu-west-1", "region": "us-west-2"},
            "https://oidc.eu-west-1.amazonaws.com/token",
            {**CLIENT, "grantType": "refresh_token"},
        ),
    ],
)
async def test_an_expiring_login_is_renewed_where_it_came_from(kiro, details, url, more):
    kiro.answers = [GRANT, kiro.stream()]
    await kiro.turn(logged_in(kiro, lasts=59, **details))
    assert (kiro.requests[0].url, json.loads(kiro.requests[0].content)) == (
        url,
        {"refreshToken": "renew-me-please", **more},
    )


@pytest.mark.parametrize(
    ("answer", "code"),
    [
        (httpx.Response(400, json={"error": "invalid_grant"}), "UNAUTHORIZED"),
        (httpx.Response(500, json={"message": "renew-me-please my-client-secret"}), "SERVER_ERROR"),
        (httpx.Response(200, json={"accessToken": ""}), "PROTOCOL_ERROR"),
    ],
)
async def test_a_failed_refresh_loses_and_shows_nothing(kiro, answer, code):
    kiro.answers = [answer]
    error = (await kiro.turn(logged_in(kiro, lasts=0, **CLIENT))).terminal
    assert (error.code, CredentialStore().get("kiro").token) == (code, "stale-token")
    assert "renew-me" not in repr(error) and "my-client-secret" not in repr(error)


def test_a_refresh_gets_30_seconds(kiro):
    async def slow(request):
        await asyncio.sleep(100)

    async def refresh():
        adapter = kiro.adapter()
        with pytest.raises(ocx.AppError, match="TIMEOUT"):
            await adapter.perform(lambda call: adapter.refresh(call, Credential("stale-token", "renew-me-please")))
        return asyncio.get_running_loop().time()

    kiro.answers = [slow]
    assert kiro.on_virtual_clock(refresh()) == 30


@pytest.mark.parametrize(
    ("details", "region", "arn", "origin"),
    [
        ({"region": "us-west-2", "profileArn": ARN}, "us-west-2", "profile/MINE", "AI_EDITOR"),
        ({"profileArn": ARN, "ssoRegion": "eu-west-1"}, "eu-central-1", "profile/MINE", "AI_EDITOR"),
        ({**CLIENT, "ssoRegion": "eu-west-1"}, "eu-west-1", "profile/AAAACCCCXXXX", "KIRO_CLI"),
        ({"origin": "https://runtime.eu-west-1.kiro.dev:443"}, "us-east-1", "", "KIRO_CLI"),
    ],
)
async def test_the_login_picks_the_region_and_the_shape(kiro, details, region, arn, origin):
    await kiro.turn(logged_in(kiro, **details))
    body = json.loads(kiro.requests[0].content)
    assert (kiro.hosts, body.get("profileArn", "").rpartition(":")[2]) == ([f"runtime.{region}.kiro.dev"], arn)
    assert body["conversationState"]["currentMessage"]["userInputMessage"]["origin"] == origin


@pytest.mark.parametrize(
    ("config", "details", "code"),
    [
        ({}, {"origin": "https://gateway.example:443"}, "UNAUTHORIZED"),
        (
            {"baseUrl": "https://gateway.example", "credential": "kiro"},
            {"origin": "https://runtime.us-east-1.kiro.dev:443"},
            "UNAUTHORIZED",
        ),
        ({"baseUrl": "https://gateway.example"}, {}, "CONFIG_INVALID"),
        ({"apiKeyEnv": "OCX_TEST_UNSET"}, {}, "CONFIG_INVALID"),
        ({}, {"region": "gateway.example/"}, "CONFIG_INVALID"),
    ],
)
async def test_a_login_goes_nowhere_that_it_was_not_meant_for(kiro, config, details, code):
    error = (await kiro.turn(logged_in(kiro, config=config, **details))).terminal
    assert (error.code, kiro.requests) == (code, [])


@pytest.mark.parametrize(
    "config",
    [{"region": "Ireland"}, {"profileArn": "MINE"}, {"endpoints": {"token": "http://127.0.0.1:9"}}],
)
async def test_a_config_mistake_names_its_key(kiro, config):
    assert [issue.path for issue in (await kiro.adapter(**config).validate_config()).issues] == list(config)


async def test_the_model_list_is_kept_for_an_hour(kiro, monkeypatch):
    kiro.answers, adapter, asked = [PAGE], kiro.adapter(baseUrl=None), []
    for now in (0, 3599, 3600):
        monkeypatch.setattr("ocx.adapters.kiro.listing.monotonic", lambda now=now: now)
        assert [(model.id, model.context_limit) for model in await adapter.list_models()] == [("new-model", 5)]
        asked.append(len(kiro.requests))
    assert (asked, set(kiro.hosts)) == ([1, 1, 2], {"management.us-east-1.kiro.dev"})


async def test_another_login_gets_its_own_list(kiro):
    kiro.answers, adapter = [PAGE, kiro.refusal(403)], logged_in(kiro)
    await adapter.list_models()
    CredentialStore().put("kiro", Credential("another-token"))
    assert "new-model" not in [model.id for model in await adapter.list_models()]


async def test_the_built_in_list_stands_in_and_is_not_kept(kiro):
    kiro.answers, adapter = [kiro.refusal(500), kiro.refusal(401), GRANT, PAGE], logged_in(kiro)
    assert "claude-opus-5" in [model.id for model in await adapter.list_models()]
    assert [model.id for model in await adapter.list_models()] == ["new-model"]
