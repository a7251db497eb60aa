"""Reading a config file. An error names the file, the provider and the key, and never shows a value."""

import json
import logging
import re
import tomllib
from collections import Counter
from pathlib import Path
from typing import Any

import msgspec

from ocx.adapters import create, kind_of, registry
from ocx.adapters.devin import migration
from ocx.contract.config import ProviderConfig
from ocx.contract.credential import ORIGIN
from ocx.contract.errors import AppError
from ocx.contract.parsing import convert
from ocx.contract.registry import ALIASES
from ocx.contract.shape import StrictShape
from ocx.runtime.addresses import origin_of
from ocx.runtime.credentials import CredentialStore
from ocx.runtime.private_files import config_dir
from ocx.runtime.settings import header_secrets

_SLIPS = {
    r"(?:^|[ \t])(?://|/\*)": "JSON has no comments; TOML has, after a #",
    r",\s*[}\]]": "Look for a comma before a closing bracket",
    r"\xa0": "Look for a no-break space, as in text copied from a web page",
    r"[\u2018\u2019\u201c\u201d]": "Look for curly quotes",
    r"^```": "Remove the Markdown fence",
}

_log = logging.getLogger("ocx")


class ConfigFile(StrictShape):
    providers: dict[str, ProviderConfig]
    schema: str | None = msgspec.field(default=None, name="$schema")
    """For editors."""


def default_config_path() -> Path:
    """`config.toml` in the user's config folder, or `config.json` if only that exists."""
    toml, other = config_dir() / "config.toml", config_dir() / "config.json"
    return other if other.exists() and not toml.exists() else toml


def load_providers(path: Path) -> dict[str, ProviderConfig]:
    """The file's providers, each joined to its stored login. This blocks, and raises `CONFIG_INVALID`."""
    store = CredentialStore()
    return {name: _with_login(name, config, store) for name, config in read_providers(path).items()}


def read_providers(path: Path) -> dict[str, ProviderConfig]:
    """The providers as the file has them, once any `devin-cli` row has been rewritten."""
    try:
        rows = _rows(_document(path))
        providers = _parsed(rows)
        return _parsed(migration.migrate(path, _document)) if migration.is_due(rows) else providers
    except OSError as error:
        problem = f"cannot be read: {error.strerror}"
    except UnicodeError:
        problem = "is not UTF-8 text"
    except RecursionError:
        problem = "is nested too deeply"
    except ValueError as error:
        # A key pasted under the wrong name would be quoted as a bad choice.
        problem = re.sub(r"(?s)Invalid enum value .*( - at )", r"Not one of the allowed values\1", str(error))
    raise AppError("CONFIG_INVALID", f"{path}: {problem}")


def origin_for(config: ProviderConfig) -> str:
    """The server to which this provider would send a credential; empty if that is not known."""
    return origin_of(getattr(create(config), "base_url", None) or config.base_url or "")


def _document(path: Path) -> Any:
    text = path.read_text("utf-8-sig")
    if not text.strip():
        raise ValueError("is empty, and needs `providers`")
    try:
        if migration.is_json(path, text):
            return json.loads(text, object_pairs_hook=_without_repeats)
        return tomllib.loads(text)
    except (json.JSONDecodeError, tomllib.TOMLDecodeError) as error:
        raise ValueError(f"{error}{_likely_slip(text, str(error))}") from None


def _likely_slip(text: str, complaint: str) -> str:
    """The parsers say where they stopped, but not why. The cause is on that line, or ends the one before."""
    number = int(found[1]) if (found := re.search(r"line (\d+)", complaint)) else 0
    nearby = "\n".join(text.split("\n")[max(number - 2, 0) : number])
    return next((f". {advice}" for slip, advice in _SLIPS.items() if re.search(slip, nearby, re.MULTILINE)), "")


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    if repeated := [key for key, count in Counter(key for key, _ in pairs).items() if count > 1]:
        raise ValueError(f"The key {repeated[0]!r} is given twice")
    return dict(pairs)


def _rows(document: Any) -> dict[str, Any]:
    """The rows unchecked, so that each can be reported under its provider's name."""
    rows = document.get("providers") if isinstance(document, dict) else None
    convert(document | {"providers": {}} if isinstance(rows, dict) else document, ConfigFile)
    return dict(document["providers"])


def _parsed(rows: dict[str, Any]) -> dict[str, ProviderConfig]:
    providers = {}
    for name, row in rows.items():
        try:
            if not name or "/" in name:
                raise ValueError("A name cannot be empty or hold a slash, since a model is <provider>/<model>")
            providers[name] = config = convert(row, ProviderConfig)
            if not (config.adapter or config.preset or name == migration.OLD):
                raise ValueError("Needs `adapter` or `preset`")
            if config.adapter and not registry.has(config.adapter):
                raise ValueError(f"`adapter` is none of {', '.join(registry.kinds())}")
        except ValueError as error:
            raise ValueError(f"provider {name!r}: {error}") from None
    return providers


def _with_login(name: str, config: ProviderConfig, store: CredentialStore) -> ProviderConfig:
    has_key = config.api_key is not None or config.api_key_env or header_secrets(config.headers or {})
    if has_key or config.credential or config.auth_mode in ("forward", "local") or not (stored := store.names()):
        return config
    try:
        kind = kind_of(config)
        for slot in (name, config.preset, ALIASES.get(kind, kind)):
            if slot in stored and (credential := store.get(slot)):
                # With no note of its server, a credential is for the row of its name, or for the usual host.
                usual = not (config.base_url or config.google_mode) and config.preset in (None, slot)
                origin = credential.details.get(ORIGIN)
                if origin == origin_for(config) if origin else slot == name or usual:
                    return msgspec.structs.replace(config, credential=slot)
                if slot == name:
                    _log.warning("The login %r is for %s, so it is not used. Run ocx login %s.", name, origin, name)
    except AppError as error:
        # One locked keyring or unknown preset must not take the other providers down.
        _log.warning("Provider %r has no login: %s", name, error.message)
    return config
