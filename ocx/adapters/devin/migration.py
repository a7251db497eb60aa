"""Rewriting a config that still names `devin-cli`. Nothing changes before it is backed up, and nothing is replaced."""

import json
import logging
import re
import tomllib
from collections.abc import Callable, Mapping, MutableMapping
from copy import deepcopy
from itertools import count
from pathlib import Path
from typing import Any

from ocx.adapters.devin.hosts import BASE_URL, RETIRED_HOST
from ocx.contract.errors import AppError
from ocx.runtime.addresses import host_of
from ocx.runtime.credentials import CredentialStore
from ocx.runtime.private_files import config_dir, write_atomically

OLD, NEW = "devin-cli", "devin"
_LOCK_SECONDS = 30
_OLD_KEY = rf"""(?m)((?:^|[{{,]|providers["']?\.)[ \t]*["']?){OLD}(?=["']?[ \t]*(?:[.=]|\][ \t]*(?:#|$)))"""

_log = logging.getLogger("ocx")


def is_json(path: Path, text: str) -> bool:
    return path.suffix.lower() == ".json" or text.lstrip().startswith("{")


def is_due(rows: Mapping[str, Any]) -> bool:
    return any(_is_old(name, row) or row.get("credential") == OLD for name, row in rows.items())


def migrate(path: Path, read: Callable[[Path], Any]) -> dict[str, Any]:
    """The rows after the rewrite. If the file cannot be written, only the adapter's name changes, and in memory."""
    from filelock import FileLock

    try:
        config_dir().mkdir(0o700, parents=True, exist_ok=True)
        # The file is read again under the lock: another process may have moved the login already.
        with FileLock(config_dir() / "migration.lock", _LOCK_SECONDS, mode=0o600):
            return _rewrite_file(path, read(path))
    except (OSError, AppError, ValueError) as error:
        _log.warning("%s names devin-cli and could not be rewritten (%s).", path, type(error).__name__)
    rows: dict[str, Any] = read(path)["providers"]
    _rewrite(rows, move=False)
    return rows


def _rewrite_file(path: Path, document: dict[str, Any]) -> dict[str, Any]:
    store, wanted = CredentialStore(), deepcopy(document)
    rows: dict[str, Any] = wanted["providers"]
    slots = store.names()
    someone_elses = OLD in rows and not _is_old(OLD, rows[OLD])
    move = is_due(rows) and not (someone_elses or NEW in rows or NEW in slots)
    if is_due(rows) and not (move or someone_elses) and (OLD in rows or OLD in slots):
        _log.warning("%s: devin-cli is now devin, which exists already, so it keeps its name and its login.", path)
    _rewrite(rows, move=move)
    if move:
        wanted["providers"] = rows = {NEW if name == OLD else name: row for name, row in rows.items()}
    if wanted == document:
        return rows
    before = path.read_bytes()
    after = _spelled(path, before, wanted, move=move)
    backup = _back_up(path)
    if move and OLD in slots:
        _back_up(store.path)
    write_atomically(path, after, private=False)
    try:
        if move:
            store.rename(OLD, NEW)
    except AppError:
        write_atomically(path, before, private=False)
        raise
    _log.warning("%s: devin-cli was rewritten to devin. The old file is %s.", path, backup)
    return rows


def _is_old(name: str, row: Mapping[str, Any]) -> bool:
    return row.get("adapter") == OLD or (name == OLD and row.get("adapter", NEW) == NEW)


def _rewrite(rows: MutableMapping[str, Any], *, move: bool) -> None:
    """Edit the values of plain rows, or of tomlkit's, in place."""
    for name, row in rows.items():
        if _is_old(name, row):
            row["adapter"] = NEW
            if host_of(row.get("baseUrl") or "") == RETIRED_HOST:
                row["baseUrl"] = BASE_URL
        if move and row.get("credential") == OLD:
            row["credential"] = NEW
    if move and OLD in rows:
        rows[OLD]["authMode"] = "oauth"


def _spelled(path: Path, before: bytes, wanted: dict[str, Any], *, move: bool) -> bytes:
    """The new file, with the old one's comments and line ends."""
    text = before.decode("utf-8-sig").replace("\r\n", "\n")
    if is_json(path, text):
        text = json.dumps(wanted, indent=2, ensure_ascii=False) + "\n"
    else:
        import tomlkit

        document: Any = tomlkit.parse(text)
        _rewrite(document["providers"], move=move)
        text = tomlkit.dumps(document)
        if move:
            # tomlkit can rename a key only by moving its table, which loses comments.
            text = re.sub(_OLD_KEY, rf"\g<1>{NEW}", text)
        if tomllib.loads(text) != wanted:
            raise ValueError("The file's layout does not survive the edit.")
    return (text.replace("\n", "\r\n") if b"\r\n" in before else text).encode()


def _back_up(path: Path) -> Path:
    """A private copy, since the file may hold keys. An earlier backup stays."""
    names = (path.with_name(f"{path.name}{f'.{number}' if number else ''}.bak") for number in count())
    backup = next(name for name in names if not name.is_symlink() and not name.exists())
    write_atomically(backup, path.read_bytes(), private=True)
    return backup
