"""kiro-cli's database: the logins in it, and the one change that we make there, which is to store a renewed token."""

import asyncio
import json
import os
import sqlite3
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from datetime import UTC, datetime
from functools import cached_property
from hashlib import sha256
from pathlib import Path
from typing import Any, TypeVar

import msgspec
import platformdirs

from ocx.contract.credential import Credential
from ocx.contract.errors import AppError

T = TypeVar("T")

STORE = "cliStore"
"""The detail that names the database from which a login came."""
SEEN = "cliToken"
"""The detail that holds a digest of the refresh token that was last seen in that database."""
OWNER = "userId"
"""The detail that says whose login it is, if Kiro has told us."""

_SOCIAL = "kirocli:social:token"
_OIDC = "kirocli:odic:token"  # The spelling is kiro-cli's.
_REGISTRATION = "kirocli:odic:device-registration"
_PROFILE = "api.codewhisperer.profile"
# Builder ID's profile is a public constant, and says nothing of the account or its region.
_SHARED_PROFILE = ":profile/AAAACCCCXXXX"
_WAIT_SECONDS = 10.0

_Record = dict[str, str]


class NoDatabase(Exception):
    """The file is missing, or is not kiro-cli's. The argument completes a sentence about the file."""


class CliStore:
    """One visit to the database, on a thread of its own, so that a cancelled caller leaves no write half done."""

    def __init__(self, path: Path | str | None) -> None:
        usual = platformdirs.user_data_path("kiro-cli", appauthor=False) / "data.sqlite3"
        self.path = Path(path or usual).resolve()
        self._thread = ThreadPoolExecutor(1)

    async def logins(self) -> dict[str, Credential]:
        """Each login, by the key of its row. Raises NoDatabase, or AppError if the file is kept from us."""
        return await self._run(self._logins)

    async def lock(self) -> None:
        """Keep other writers out until `save` or the close. Raises AppError unless a write would succeed."""
        await self._run(self._lock)

    async def save(self, key: str, login: Credential) -> None:
        """Put a renewed token into a row that was read under the lock. Its other fields stay as they are."""
        await self._run(lambda: self._save(key, login))

    async def aclose(self) -> None:
        closed = self._thread.submit(lambda: self._database.close() if "_database" in vars(self) else None)
        self._thread.shutdown(wait=False)
        await asyncio.shield(asyncio.wrap_future(closed))

    async def _run(self, work: Callable[[], T]) -> T:
        try:
            return await asyncio.shield(asyncio.wrap_future(self._thread.submit(work)))
        except (sqlite3.Error, ValueError) as error:
            cause = getattr(error, "sqlite_errorname", "SQLITE_CORRUPT")
        # Raised out here, since a decoder's error may quote a token.
        if not os.path.exists(self.path):
            raise NoDatabase("does not exist")
        if cause in ("SQLITE_ERROR", "SQLITE_NOTADB", "SQLITE_CORRUPT"):
            raise NoDatabase("is not a readable kiro-cli database")
        if cause.startswith("SQLITE_BUSY"):
            raise AppError("TIMEOUT", f"kiro-cli's database {self.path} is locked by another process.")
        raise AppError(
            "CONFIG_INVALID",
            f"kiro-cli's database {self.path} cannot be read or written ({cause}), and ocx shares its login. "
            "Give ocx access to it, or run kiro-cli, which renews the login for both.",
        )

    @cached_property
    def _database(self) -> sqlite3.Connection:
        # `rw` never creates a file, and opens one that is write-protected for reading.
        return sqlite3.connect(f"{self.path.as_uri()}?mode=rw", _WAIT_SECONDS, uri=True, isolation_level=None)

    def _logins(self) -> dict[str, Credential]:
        has_state = self._database.execute("SELECT 1 FROM sqlite_master WHERE name = 'state'").fetchall()
        profile = self._record("state", _PROFILE) if has_state else {}
        clients = {_SOCIAL: {}, _OIDC: self._record("auth_kv", _REGISTRATION)}
        tokens = {key: self._record("auth_kv", key) for key in clients}
        return {
            key: self._login(token, clients[key], profile) for key, token in tokens.items() if token.get("accesstoken")
        }

    def _lock(self) -> None:
        self._database.execute("BEGIN IMMEDIATE")
        # The lock alone is also granted on a file that cannot be written. This changes nothing, but fails there.
        [(version,)] = self._database.execute("PRAGMA user_version").fetchall()
        self._database.execute(f"PRAGMA user_version = {version:d}")

    def _save(self, key: str, login: Credential) -> None:
        fields = self._fields("auth_kv", key)
        spelled = {_plain(name): name for name in fields}
        expiry = datetime.fromtimestamp(login.expires_at or 0, UTC).strftime("%Y-%m-%dT%H:%M:%S.%fZ")
        usual_expiry = "expires_at" if "_" in spelled["accesstoken"] else "expiresAt"
        fields[spelled["accesstoken"]] = login.token
        fields[spelled["refreshtoken"]] = login.refresh_token
        fields[spelled.get("expiresat", usual_expiry)] = expiry
        self._database.execute(
            "UPDATE auth_kv SET value = CASE typeof(value) WHEN 'blob' THEN CAST(:json AS BLOB) ELSE :json END "
            "WHERE key = :key",
            {"json": json.dumps(fields, separators=(",", ":")), "key": key},
        )
        self._database.execute("COMMIT")

    def _fields(self, table: str, key: str) -> dict[str, Any]:
        rows = self._database.execute(f"SELECT CAST(value AS TEXT) FROM {table} WHERE key = ?", (key,)).fetchall()
        return (msgspec.json.decode(rows[0][0], type=dict[str, Any] | None) if rows and rows[0][0] else None) or {}

    def _record(self, table: str, key: str) -> _Record:
        """A row's text fields, under names that are the same for snake case and camel case."""
        return {_plain(name): value for name, value in self._fields(table, key).items() if isinstance(value, str)}

    def _login(self, token: _Record, client: _Record, profile: _Record) -> Credential:
        arn = token.get("profilearn") or profile.get("arn", "")
        arn = "" if arn.endswith(_SHARED_PROFILE) else arn
        details = {
            "profileArn": arn,
            "region": "".join(arn.split(":")[3:4]),
            "ssoRegion": token.get("region") or client.get("region"),
            "clientId": client.get("clientid"),
            "clientSecret": client.get("clientsecret"),
            "signIn": token.get("provider") or token.get("starturl"),
            STORE: str(self.path),
            SEEN: digest(token.get("refreshtoken")),
        }
        known = {name: value for name, value in details.items() if value}
        return Credential(token["accesstoken"], token.get("refreshtoken"), _expiry(token.get("expiresat", "")), known)


def digest(token: str | None) -> str:
    """What is kept to recognise a token again."""
    return sha256(token.encode()).hexdigest() if token else ""


def _plain(name: str) -> str:
    return name.replace("_", "").lower()


def _expiry(text: str) -> float:
    """An unreadable time counts as past, so that the first turn refreshes."""
    with suppress(ValueError):
        moment = datetime.fromisoformat(text)
        return moment.replace(tzinfo=moment.tzinfo or UTC).timestamp()
    return 0
