"""Trading a refresh token for a new login. An answer that holds no token leaves the stored login as it is."""

import asyncio
import time
from typing import Annotated

import msgspec

from ocx.adapters.kiro.account import HOSTS, checked_region
from ocx.contract.credential import Credential
from ocx.contract.errors import AppError
from ocx.runtime.call import Call, Refusal
from ocx.runtime.http.request import HttpRequest

_SECONDS, _USUAL_LIFETIME = 30, 3600


class _Grant(msgspec.Struct, rename="camel"):
    access_token: Annotated[str, msgspec.Meta(min_length=1)]
    refresh_token: str | None = None
    expires_in: float | None = None


_GRANT = msgspec.json.Decoder(_Grant)


async def renew(call: Call, stale: Credential, url: str | None) -> Credential:
    """A login with a client registration is renewed by AWS's OIDC service, and any other by Kiro's own."""
    call.secrets += filter(None, (stale.token, stale.refresh_token))
    details, body, host = stale.details, {"refreshToken": stale.refresh_token}, "social"
    if (client := details.get("clientId")) and (secret := details.get("clientSecret")):
        call.secrets.append(secret)
        body, host = body | {"grantType": "refresh_token", "clientId": client, "clientSecret": secret}, "oidc"
    url = url or HOSTS[host].format(checked_region(details.get("ssoRegion") or details.get("region")))
    try:
        # Every caller of this login waits for the refresh, so it gets less time than a turn.
        async with asyncio.timeout(_SECONDS):
            request = HttpRequest(url, {"content-type": "application/json"}, msgspec.json.encode(body))
            grant = await call.fetch_json(request, _GRANT)
    except TimeoutError:
        raise AppError("TIMEOUT", f"Waited {_SECONDS} s for Kiro to renew the login.", phase="connect") from None
    except Refusal as refusal:
        if refusal.retryable:
            raise
        raise AppError("UNAUTHORIZED", "Kiro did not renew the login. Run ocx login kiro.") from None
    expires_at = time.time() + (grant.expires_in or _USUAL_LIFETIME)
    return Credential(grant.access_token, grant.refresh_token or stale.refresh_token, expires_at, details)
