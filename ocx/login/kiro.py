"""Kiro's login: a copy of kiro-cli's, from a database that is only ever read."""

import sqlite3
from contextlib import closing
from datetime import UTC, datetime
from typing import Any

import msgspec
import platformdirs

from ocx.contract.credential import Credential
from ocx.contract.errors import AppError
from ocx.login.attempt import Attempt

_SOCIAL = "kirocli:social:token"
_OIDC = "kirocli:odic:token"  # The spelling is kiro-cli's.
_REGISTRATION = "kirocli:odic:device-registration"
_PROFILE = "api.codewhisperer.profile"
# Builder ID's profile is a public constant, and says nothing of the account or its region.
_SHARED_PROFILE = ":profile/AAAACCCCXXXX"

_Record = dict[str, str]


async def sign_in(attempt: Attempt) -> Credential:
    path = attempt.source or platformdirs.user_data_path("kiro-cli", appauthor=False) / "data.sqlite3"
    try:
        with closing(sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True)) as database:
            logins = _logins(database)
        problem = "holds no login"
    except (sqlite3.Error, ValueError):
        logins, problem = [], "is not a readable kiro-cli database" if path.exists() else "does not exist"
    if not logins:
        raise AppError("CONFIG_INVALID", f"{path} {problem}. Run kiro-cli login first, or give a key with --api-key.")
    attempt.user.tell(f"Importing kiro-cli's login from {path}.")
    # A login of the other kind may have been left behind.
    return max(logins, key=lambda login: login.expires_at or 0)


def _logins(database: sqlite3.Connection) -> list[Credential]:
    has_state = database.execute("SELECT 1 FROM sqlite_master WHERE name = 'state'").fetchone()
    profile = _record(database, "state", _PROFILE) if has_state else {}
    clients = {_SOCIAL: {}, _OIDC: _record(database, "auth_kv", _REGISTRATION)}
    tokens = {key: _record(database, "auth_kv", key) for key in clients}
    return [_credential(token, clients[key], profile) for key, token in tokens.items() if token.get("accesstoken")]


def _record(database: sqlite3.Connection, table: str, key: str) -> _Record:
    """A row's text fields, under names that are the same for snake case and camel case."""
    row = database.execute(f"SELECT CAST(value AS TEXT) FROM {table} WHERE key = ?", (key,)).fetchone()
    fields = msgspec.json.decode(row[0], type=dict[str, Any]) if row and row[0] else {}
    return {name.replace("_", "").lower(): value for name, value in fields.items() if isinstance(value, str)}


def _credential(token: _Record, client: _Record, profile: _Record) -> Credential:
    arn = token.get("profilearn") or profile.get("arn", "")
    arn = "" if arn.endswith(_SHARED_PROFILE) else arn
    details = {
        "profileArn": arn,
        "region": "".join(arn.split(":")[3:4]),
        "ssoRegion": token.get("region") or client.get("region"),
        "clientId": client.get("clientid"),
        "clientSecret": client.get("clientsecret"),
    }
    known = {name: value for name, value in details.items() if value}
    return Credential(token["accesstoken"], token.get("refreshtoken"), _expiry(token.get("expiresat", "")), known)


def _expiry(text: str) -> float:
    """An unreadable time counts as past, so that the first turn refreshes."""
    try:
        moment = datetime.fromisoformat(text)
    except ValueError:
        return 0
    return moment.replace(tzinfo=moment.tzinfo or UTC).timestamp()
