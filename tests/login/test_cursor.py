import base64
from hashlib import sha256

import pytest

from ocx.contract.errors import AppError
from ocx.runtime.credentials import CredentialStore


def encoded(data):
    return base64.urlsafe_b64encode(data).decode().rstrip("=")


EXPIRED, FRESH = (f"e30.{encoded(claims)}.x" for claims in (b'{"exp":1000}', b'{"exp":4102444800}'))


@pytest.fixture(autouse=True)
def configured(world):
    world.configure(["signIn"], adapter="cursor", upstreamHttpVersion="http1.1")


async def test_polling_proves_the_challenge_and_the_adapter_refreshes(world, pauses):
    world.answers["/auth/poll"] = [404, 500, 502, 404, 500, {"accessToken": EXPIRED, "refreshToken": "renew-me"}]
    assert (await world.log_in()).expires_at == 1000
    link, polled = world.links.get_nowait(), world.requests[-1].query
    assert (link["uuid"], link["challenge"]) == (polled["uuid"], encoded(sha256(polled["verifier"].encode()).digest()))
    assert pauses == pytest.approx([1, 1.2, 1.44, 1.728, 2.0736])

    world.answers["/auth/exchange_user_api_key"] = [{"accessToken": FRESH}]
    await world.turn("composer-2.5")
    assert world.asked("exchange_user_api_key")[0].headers["authorization"] == "Bearer renew-me"
    assert world.asked("/RunSSE")[0].headers["authorization"] == f"Bearer {FRESH}"
    stored = CredentialStore().get("mine")
    assert (stored.token, stored.refresh_token, "origin" in stored.details) == (FRESH, "renew-me", True)


@pytest.mark.parametrize(
    ("status", "polls", "code"), [(410, 1, "UNAUTHORIZED"), (500, 3, "SERVER_ERROR"), (404, 150, "TIMEOUT")]
)
async def test_polling_ends(world, pauses, status, polls, code):
    world.answers["/auth/poll"] = [status]
    with pytest.raises(AppError, match=code):
        await world.log_in()
    assert len(world.requests) == polls and max(pauses, default=0) <= 10 and not CredentialStore().names()


async def test_plain_http_to_another_machine_is_refused_before_anything_is_shown(world):
    world.configure(adapter="cursor", urls={"signIn": "http://example.com/login"})
    with pytest.raises(AppError, match=r"endpoints\.signIn must be https"):
        await world.log_in()
    assert world.links.empty()
