"""Renewing a login that kiro-cli has too. A refresh may spend the token of both, so they must stay in step.

kiro-cli's token is spent only under a lock on its database, and the new one is stored there before the lock is given
up. If kiro-cli has renewed first, its login is taken. The database does not say whose a login is, and all Google and
GitHub accounts have the same profile, so Kiro is asked.
"""

import logging
import time
from collections.abc import Awaitable, Callable, Mapping
from contextlib import aclosing, suppress

from msgspec.structs import replace

from ocx.adapters.kiro.cli_store import OWNER, SEEN, STORE, CliStore, NoDatabase, digest
from ocx.contract.credential import Credential
from ocx.contract.errors import AppError
from ocx.runtime.credentials import Refresh

OwnerOf = Callable[[Credential], Awaitable[str | None]]

_log = logging.getLogger("ocx")
_MARGIN_SECONDS = 60
_MARKS = ("profileArn", "ssoRegion", "clientId")
_ANOTHER_ACCOUNT = "The login has ended, and kiro-cli now has another account's. Run ocx login kiro to use that one."


async def renewed(ours: Credential, trade: Refresh, owner_of: OwnerOf) -> Credential:
    """`trade` spends a login's refresh token for a new login, and `owner_of` asks Kiro whose a login is."""
    async with aclosing(CliStore(ours.details.get(STORE))) as store:
        theirs, is_same = await _current(store, ours, trade)
    if theirs is None:
        return await trade(ours)
    known = ours.details.get(OWNER)
    owner = known if is_same and known else await owner_of(theirs)
    taken = replace(theirs, details=ours.details | {name: theirs.details[name] for name in (STORE, SEEN)})
    taken.details.pop(OWNER, None)
    taken.details.update({OWNER: owner} if owner else {})
    if is_same or (known and owner == known):
        return taken
    # With no user to compare, a newer login most likely means that kiro-cli has spent our token. It is not sent
    # again, since a server may answer that by ending kiro-cli's login too.
    if known:
        try:
            return await trade(ours)
        except AppError as error:
            if error.code != "UNAUTHORIZED":
                raise
            if owner:
                raise AppError("UNAUTHORIZED", _ANOTHER_ACCOUNT) from None
    _log.warning(
        "Took kiro-cli's newer login from %s. Kiro could not confirm that the account is the same.", store.path
    )
    return taken


async def _current(store: CliStore, ours: Credential, trade: Refresh) -> tuple[Credential | None, bool]:
    """kiro-cli's login, renewed if it is due, and whether it is surely ours. None if it has none that may be ours."""
    try:
        found = _related(await store.logins(), ours)
        if found and not _is_ready(found[1], ours):
            await store.lock()
            found = _related(await store.logins(), ours)
    except NoDatabase:
        return None, False
    if found is None:
        return None, False
    key, theirs = found
    is_same = _is_same(theirs, ours)
    if _is_ready(theirs, ours):
        return theirs, is_same
    try:
        new = await trade(ours if is_same else theirs)
    except AppError as error:
        if is_same or error.code != "UNAUTHORIZED":
            raise
        return None, False
    with suppress(AppError, NoDatabase):
        await store.save(key, new)
        return replace(new, details=theirs.details | {SEEN: digest(new.refresh_token)}), is_same
    # The old token is spent, so the new one must be kept. The next renewal knows the row by `SEEN`, and mends it.
    _log.warning("Could not store the renewed login in %s. kiro-cli may ask you to log in again.", store.path)
    return replace(new, details=theirs.details), is_same


def _related(logins: Mapping[str, Credential], ours: Credential) -> tuple[str, Credential] | None:
    """The row that has our token, or else one with a newer login that looks like ours."""
    rows = [(key, login) for key, login in logins.items() if login.refresh_token]
    marks = (*_MARKS, "signIn") if "signIn" in ours.details else _MARKS
    same = (row for row in rows if _is_same(row[1], ours))
    alike = (row for row in rows if all(row[1].details.get(name) == ours.details.get(name) for name in marks))
    return next(same, None) or next((row for row in alike if _is_newer(row[1], ours)), None)


def _is_same(theirs: Credential, ours: Credential) -> bool:
    return theirs.details[SEEN] in (digest(ours.refresh_token), ours.details.get(SEEN))


def _is_newer(theirs: Credential, ours: Credential) -> bool:
    return theirs.token != ours.token and (theirs.expires_at or 0) > (ours.expires_at or 0)


def _is_ready(theirs: Credential, ours: Credential) -> bool:
    return _is_newer(theirs, ours) and (theirs.expires_at or 0) > time.time() + _MARGIN_SECONDS
