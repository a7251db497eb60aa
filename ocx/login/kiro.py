"""Kiro's login: a copy of kiro-cli's, with a note of where it came from and whose it is."""

import time
from contextlib import aclosing

from ocx.adapters.kiro.adapter import KiroAdapter
from ocx.adapters.kiro.cli_store import OWNER, CliStore, NoDatabase
from ocx.contract.credential import Credential
from ocx.contract.errors import AppError
from ocx.login.attempt import Attempt


async def sign_in(attempt: Attempt) -> Credential:
    async with aclosing(CliStore(attempt.source)) as store:
        try:
            logins, problem = await store.logins(), "holds no login"
        except NoDatabase as error:
            logins, problem = {}, str(error)
    if not logins:
        advice = "Run kiro-cli login first, or give a key with --api-key."
        raise AppError("CONFIG_INVALID", f"{store.path} {problem}. {advice}")
    attempt.user.tell(f"Importing kiro-cli's login from {store.path}. When ocx renews it, both get the new token.")
    # A login of the other kind may have been left behind.
    login = max(logins.values(), key=lambda each: each.expires_at or 0)
    if (login.expires_at or 0) > time.time():
        async with KiroAdapter(attempt.config) as adapter:
            if owner := await adapter.owner_of(login):
                login.details[OWNER] = owner
    return login
