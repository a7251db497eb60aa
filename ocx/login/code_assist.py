"""Cloud Code Assist's login: an OAuth code with PKCE, then the account's project. The client is the user's own."""

import asyncio
import secrets
from urllib.parse import urlencode

from ocx.adapters.google.oauth import TOKEN_URL, Grant, token_request
from ocx.contract.credential import Credential
from ocx.contract.errors import AppError
from ocx.contract.shape import Shape
from ocx.login.attempt import Attempt, pkce_pair
from ocx.login.callback import listening
from ocx.runtime.addresses import join_url

_URLS = {
    "signIn": "https://accounts.google.com/o/oauth2/v2/auth",
    "redirect": "http://127.0.0.1:51121/callback",
    "token": TOKEN_URL,
    "loadCodeAssist": "https://cloudcode-pa.googleapis.com/v1internal:loadCodeAssist",
    "onboardUser": "https://daily-cloudcode-pa.googleapis.com/v1internal:onboardUser",
}
_SCOPES = ("cloud-platform", "userinfo.email", "userinfo.profile", "cclog", "experimentsandconfigs")
_BROWSER_SECONDS = 600
_ONBOARDING_POLLS, _ONBOARDING_SECONDS = 5, 2


class _Project(Shape):
    id: str = ""


class _Account(Shape):
    cloudaicompanion_project: str | _Project | None = None

    @property
    def project(self) -> str | None:
        found = self.cloudaicompanion_project
        return found.id if isinstance(found, _Project) else found


class _Onboarding(Shape):
    done: bool = False
    response: _Account | None = None


async def sign_in(attempt: Attempt) -> Credential:
    config, urls = attempt.config, {name: attempt.url(name, default) for name, default in _URLS.items()}
    if not (config.oauth_client_id and config.oauth_client_secret):
        raise AppError("CONFIG_INVALID", "ocx ships no OAuth client: set oauthClientId and oauthClientSecret.")
    (verifier, challenge), state = pkce_pair(), secrets.token_urlsafe(24)
    client = {"client_id": config.oauth_client_id, "redirect_uri": urls["redirect"]}
    asking = {
        "response_type": "code",
        "scope": " ".join(f"https://www.googleapis.com/auth/{scope}" for scope in _SCOPES),
        "code_challenge": challenge,
        "code_challenge_method": "S256",
        "state": state,
        # Google grants a refresh token only with both.
        "access_type": "offline",
        "prompt": "consent",
    }
    async with listening(urls["redirect"], state) as visit:
        attempt.user.visit(join_url(urls["signIn"], f"?{urlencode(client | asking)}"))
        try:
            code = (await asyncio.wait_for(visit, _BROWSER_SECONDS)).get("code")
        except TimeoutError:
            raise AppError("TIMEOUT", "The login was not approved in time.") from None
    if not code:
        raise AppError("UNAUTHORIZED", "The login was declined in the browser.")
    proof = {"code": code, "code_verifier": verifier, "client_secret": config.oauth_client_secret}
    form = {"grant_type": "authorization_code", **client, **proof}
    grant = await attempt.fetch(token_request(urls["token"], form), Grant)
    return grant.credential({"project": config.project or await _project(attempt, urls, grant.access_token)})


async def _project(attempt: Attempt, urls: dict[str, str], token: str) -> str:
    """The account's project, which a new account gets by onboarding."""
    headers = {"authorization": f"Bearer {token}"}
    account = await attempt.post(urls["loadCodeAssist"], {"metadata": {"ideType": "ANTIGRAVITY"}}, _Account, headers)
    if account.project:
        return account.project
    joining = {"tier_id": "free-tier", "metadata": {"ide_type": "ANTIGRAVITY"}}
    for polls in range(_ONBOARDING_POLLS):
        await asyncio.sleep(_ONBOARDING_SECONDS if polls else 0)
        onboarding = await attempt.post(urls["onboardUser"], joining, _Onboarding, headers)
        if onboarding.done and onboarding.response and onboarding.response.project:
            return onboarding.response.project
    raise AppError("CONFIG_INVALID", "Google named no project for this account. Set project, and log in again.")
