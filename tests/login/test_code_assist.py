import asyncio
import base64
import socket
from hashlib import sha256
from urllib.parse import parse_qsl

import httpx
import pytest

from ocx.contract.errors import AppError
from ocx.runtime.credentials import CredentialStore

ENDPOINTS = ["signIn", "token", "loadCodeAssist", "onboardUser"]
ROW = {"adapter": "google", "googleMode": "cloud-code-assist", "oauthClientId": "my-id"}


@pytest.fixture(autouse=True)
def configured(world):
    with socket.create_server(("127.0.0.1", 0)) as probe:
        redirect = f"http://127.0.0.1:{probe.getsockname()[1]}/callback"
    world.configure(ENDPOINTS, urls={"redirect": redirect}, oauthClientSecret="my-secret", **ROW)
    world.answers["/token"] = [
        {"access_token": "first-token", "refresh_token": "renew-me", "expires_in": 1},
        {"access_token": "second-token", "expires_in": 3600},
    ]


async def through_the_browser(world, **answer):
    async def browse():
        link = await world.links.get()
        async with httpx.AsyncClient(trust_env=False) as browser:
            stray = await browser.get(link["redirect_uri"], params={"code": "another's", "state": "wröng"})
            ours = await browser.get(link["redirect_uri"], params={**answer, "state": link["state"]})
        assert (stray.status_code, ours.status_code) == (400, 200)
        return link

    browsing = asyncio.create_task(browse())
    return await world.log_in(), await browsing


async def test_a_code_is_traded_with_its_verifier_and_the_adapter_refreshes(world):
    world.answers["/loadCodeAssist"] = [{"cloudaicompanionProject": "my-project"}]
    credential, link = await through_the_browser(world, code="the-code")
    form = dict(parse_qsl(world.asked("/token")[0].body.decode()))
    challenge = base64.urlsafe_b64encode(sha256(form["code_verifier"].encode()).digest()).decode().rstrip("=")
    assert (form["code"], form["client_secret"], challenge) == ("the-code", "my-secret", link["code_challenge"])
    assert credential.details["project"] == "my-project" and "my-secret" not in str(link)

    await world.turn("gemini-3-pro")
    renewal, turn = dict(parse_qsl(world.asked("/token")[1].body.decode())), world.requests[-1]
    assert (renewal["grant_type"], renewal["refresh_token"]) == ("refresh_token", "renew-me")
    assert (turn.headers["authorization"], turn.json["project"]) == ("Bearer second-token", "my-project")
    assert CredentialStore().get("mine").details == credential.details


async def test_a_new_account_is_onboarded(world, pauses):
    world.answers["/loadCodeAssist"] = [{}]
    world.answers["/onboardUser"] = [{}, {"done": True, "response": {"cloudaicompanionProject": {"id": "new"}}}]
    credential, _ = await through_the_browser(world, code="the-code")
    assert (credential.details["project"], pauses) == ("new", [2])


async def test_a_declined_login_asks_for_no_token(world):
    with pytest.raises(AppError, match="declined"):
        await through_the_browser(world, error="access_denied")
    assert not world.requests


async def test_no_client_is_shipped(world):
    world.configure(ENDPOINTS, **ROW)
    with pytest.raises(AppError, match="oauthClientSecret"):
        await world.log_in()


async def test_a_busy_callback_port_is_named(world):
    world.configure(ENDPOINTS, urls={"redirect": world.url}, oauthClientSecret="my-secret", **ROW)
    with pytest.raises(AppError, match="Cannot listen"):
        await world.log_in()
