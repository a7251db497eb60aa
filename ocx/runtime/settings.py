"""From the config as written to the config in force: presets, the key, and the checks that every adapter shares."""

import os
import re
from collections.abc import Iterator, Mapping
from urllib.parse import parse_qsl

import msgspec

from ocx.contract.adapter import ConfigIssue
from ocx.contract.config import ProviderConfig
from ocx.contract.profiles import PROTECTED_BODY_KEYS
from ocx.runtime.addresses import host_of, is_loopback, origin_of, url_problem
from ocx.runtime.http.transport import connect_url

CREDENTIAL_NAME = re.compile(r"auth|key|token|secret|password|cookie|signature|credential|attestation", re.IGNORECASE)
"""Matches the name of a header or query parameter whose value is a secret."""
_HEADER_NAME = re.compile(r"[\w!#$%&'*+.^`|~-]+", re.ASCII)


def key_set(*groups: str) -> frozenset[str]:
    """A set of config keys, from strings that list them with spaces between."""
    return frozenset(" ".join(groups).split())


# Groups of keys, from which an adapter builds its `config_keys`.
BASE_KEYS = key_set("adapter preset baseUrl connectTo apiKey apiKeyEnv credential authMode headers timeouts transport")
"""Every adapter reads these."""
JSON_KEYS = key_set("keyOptional retryOn429 includeBody excludeBody") | BASE_KEYS
"""An adapter reads these if it uses `json_request` and keeps `needs_key` and `fetch_response`."""
LIMIT_KEYS = key_set("defaultMaxOutputTokens modelMaxOutputTokens")
"""`output_limit` reads these."""
EFFORT_KEYS = key_set(
    "noReasoningModels reasoningEfforts modelReasoningEfforts reasoningEffortMap modelReasoningEffortMap"
)
"""`wire_effort` reads these."""


def resolve(config: ProviderConfig, presets: Mapping[str, ProviderConfig], default: str | None) -> ProviderConfig:
    """Fill the config from its preset: the one it names, else the one at its `baseUrl`, else the default."""
    base_url = (config.base_url or "").strip() or None
    name = config.preset or (_preset_at(base_url, presets) if base_url else default)
    resolved = msgspec.structs.replace(config, base_url=base_url, preset=name)
    if preset := presets.get(name or ""):
        resolved = resolved.over(preset)
        if config.credential or origin_of(resolved.base_url or "") != origin_of(preset.base_url or ""):
            # A provider's usual key variable is for that provider's own host, and yields to a named credential.
            resolved.api_key_env = config.api_key_env
    key = resolved.api_key
    if key is None and resolved.api_key_env:
        key = os.environ.get(resolved.api_key_env) or None
    resolved.api_key = key and key.strip()
    if resolved.headers:
        resolved.headers = {name.lower(): value.strip() for name, value in resolved.headers.items()}
    return resolved


def _preset_at(base_url: str, presets: Mapping[str, ProviderConfig]) -> str | None:
    origin = origin_of(base_url)
    same_origin = [name for name, preset in presets.items() if origin and origin_of(preset.base_url or "") == origin]
    # Any program may listen on a local port, so only a named preset applies there.
    if is_loopback(host_of(base_url)):
        return None
    exact = (name for name in same_origin if base_url.startswith(presets[name].base_url or ""))
    return next(exact, same_origin[0] if same_origin else None)


def shared_issues(config: ProviderConfig, presets: Mapping[str, ProviderConfig]) -> Iterator[ConfigIssue]:
    if config.preset and config.preset not in presets:
        yield ConfigIssue("preset", f"is unknown; known: {', '.join(presets) or 'none'}")
    elif not config.base_url:
        yield ConfigIssue("baseUrl", "is required, unless a preset is named")
    urls = {"baseUrl": config.base_url, **{f"endpoints.{name}": url for name, url in (config.endpoints or {}).items()}}
    for path, url in urls.items():
        if url and (problem := url_problem(url)):
            yield ConfigIssue(path, problem)
    if config.connect_to and (url_problem(url := connect_url(config.connect_to)) or not is_loopback(host_of(url))):
        yield ConfigIssue("connectTo", "must be a loopback host and port")
    if not is_header_value(config.api_key or ""):
        yield ConfigIssue("apiKey", "holds a line break or another character that a header cannot carry")
    for name, value in (config.headers or {}).items():
        if not _HEADER_NAME.fullmatch(name):
            yield ConfigIssue("headers", "holds an invalid header name")
        elif not is_header_value(value):
            yield ConfigIssue(f"headers.{name}", "holds a character that a header cannot carry")
    for path, keys in (("includeBody", config.include_body), ("excludeBody", config.exclude_body)):
        if protected := PROTECTED_BODY_KEYS.intersection(keys or ()):
            yield ConfigIssue(path, f"may not change {', '.join(sorted(protected))}")


def is_header_value(value: str) -> bool:
    return value.isascii() and value.isprintable()


def secrets_of(config: ProviderConfig) -> list[str]:
    query = parse_qsl((config.base_url or "").partition("?")[2])
    return [
        *filter(None, (config.api_key, config.oauth_client_secret)),
        *header_secrets({**dict(query), **(config.headers or {})}),
    ]


def header_secrets(headers: Mapping[str, str]) -> list[str]:
    """The values of credential headers, without a scheme such as `Bearer`."""
    return [value.rpartition(" ")[2] for name, value in headers.items() if CREDENTIAL_NAME.search(name)]


def protobuf_wire_issues(config: ProviderConfig) -> Iterator[ConfigIssue]:
    """These wires carry a login's token, and have no JSON body to edit."""
    base_url = config.base_url or ""
    if origin_of(base_url).startswith("http:") and not is_loopback(host_of(base_url)):
        yield ConfigIssue("baseUrl", "must be https, unless it is on this machine")
    if config.include_body or config.exclude_body:
        yield ConfigIssue("includeBody" if config.include_body else "excludeBody", "needs a JSON wire")
