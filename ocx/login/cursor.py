"""Cursor's login: the user approves a PKCE challenge in a browser, while we poll with its verifier."""

import asyncio
from urllib.parse import urlencode
from uuid import uuid4

from ocx.adapters.cursor.adapter import BASE_URL
from ocx.adapters.cursor.tokens import Tokens
from ocx.contract.credential import Credential
from ocx.contract.errors import AppError
from ocx.login.attempt import Attempt, pkce_pair
from ocx.runtime.addresses import join_url
from ocx.runtime.http.request import HttpRequest

_POLLS = 150
_FAILURES_IN_A_ROW = 3
_PENDING = 404
_FINAL = (400, 401, 403, 410)


async def sign_in(attempt: Attempt) -> Credential:
    (verifier, challenge), login = pkce_pair(), str(uuid4())
    page = attempt.url("signIn", "https://cursor.com/loginDeepControl")
    poll = attempt.url("poll", join_url(attempt.config.base_url or BASE_URL, "/auth/poll"))
    query = urlencode({"challenge": challenge, "uuid": login, "mode": "login", "redirectTarget": "cli"})
    attempt.user.visit(join_url(page, f"?{query}"))
    request = HttpRequest(join_url(poll, f"?{urlencode({'uuid': login, 'verifier': verifier})}"), method="GET")
    failures = 0
    for polls in range(_POLLS):
        try:
            return (await attempt.fetch(request, Tokens)).credential()
        except AppError as error:
            failures = 0 if error.params.status == _PENDING else failures + 1
            if error.params.status in _FINAL or failures == _FAILURES_IN_A_ROW:
                raise
        await asyncio.sleep(min(1.2**polls, 10))
    raise AppError("TIMEOUT", "The login was not approved in time.")
