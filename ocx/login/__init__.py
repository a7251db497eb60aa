"""Logins: which flow a provider has, and storing its result with the server that it is for."""

from collections.abc import Awaitable, Callable, Mapping
from contextlib import aclosing, suppress
from pathlib import Path
from pkgutil import resolve_name
from typing import NamedTuple

from msgspec.structs import replace

from ocx.adapters import kind_of, registry
from ocx.adapters.config_file import origin_for
from ocx.contract.config import ProviderConfig
from ocx.contract.credential import ORIGIN, Credential
from ocx.contract.errors import AppError
from ocx.contract.registry import ALIASES
from ocx.login.attempt import Attempt, User
from ocx.runtime.credentials import CredentialStore
from ocx.runtime.settings import is_header_value

Flow = Callable[[Attempt], Awaitable[Credential]]

_ASSIST = "cloud-code-assist"
_FLOWS = {
    "cursor": "ocx.login.cursor:sign_in",
    "devin": "ocx.login.devin:sign_in",
    "kiro": "ocx.login.kiro:sign_in",
    _ASSIST: "ocx.login.code_assist:sign_in",
}


class Target(NamedTuple):
    slot: str
    """The name under which the credential is stored."""
    config: ProviderConfig | None
    """None for a name that no config or preset knows yet."""


def find(name: str, providers: Mapping[str, ProviderConfig]) -> Target:
    """A provider of the config, else an adapter or a preset."""
    name = name if name in providers else ALIASES.get(name, name)
    if name in providers:
        return Target(providers[name].credential or name, providers[name])
    if name in _FLOWS and (users := [each for each, config in providers.items() if _flow_name(config) == name]):
        if len(users) > 1:
            raise AppError("CONFIG_INVALID", f"Several providers use {name}. Name one of: {', '.join(users)}.")
        return find(users[0], providers)
    if name == _ASSIST:
        return Target(name, ProviderConfig(adapter="google", google_mode="cloud-code-assist"))
    if registry.has(name):
        return Target(name, ProviderConfig(adapter=name))
    with suppress(AppError):
        return Target(name, ProviderConfig(adapter=kind_of(ProviderConfig(preset=name)), preset=name))
    return Target(name, None)


async def log_in(
    target: Target, user: User, *, api_key: bool = False, force: bool = False, source: Path | None = None
) -> None:
    """Run the provider's flow, or ask for a key. An earlier login stays unless this one succeeds."""
    store, config = CredentialStore(), target.config or ProviderConfig()
    store.names()  # A damaged store is reported before the user has done any work.
    origin = origin_for(config) if target.config else ""
    name = _flow_name(config) if target.config and not api_key else ""
    if source and (force or name not in ("devin", "kiro")):
        raise AppError("CONFIG_INVALID", "Only a Devin or Kiro import reads a file. Give a key on standard input.")
    flow: Flow = resolve_name(_FLOWS[name]) if name in _FLOWS else _plain_key
    async with aclosing(Attempt(config, user, force=force, source=source)) as attempt:
        credential = await flow(attempt)
    if not credential.token or not is_header_value(credential.token):
        raise AppError("CONFIG_INVALID", "The key is empty, or holds a character that a header cannot carry.")
    store.put(target.slot, replace(credential, details=credential.details | ({ORIGIN: origin} if origin else {})))


def _flow_name(config: ProviderConfig) -> str:
    kind = kind_of(config)
    if kind == "google":
        mode = getattr(registry.create(kind, config), "config", config).google_mode
        return mode or kind
    return ALIASES.get(kind, kind)


async def _plain_key(attempt: Attempt) -> Credential:
    return Credential(attempt.user.ask_secret("API key"))
