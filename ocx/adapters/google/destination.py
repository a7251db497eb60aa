"""Which of Google's three services a config means, and where it is. A host that the caller names is never swapped."""

import os
import re
from collections.abc import Iterator

from msgspec.structs import replace

from ocx.contract.adapter import ConfigIssue
from ocx.contract.config import ProviderConfig
from ocx.runtime.addresses import host_of, is_loopback

STUDIO, VERTEX, CODE_ASSIST = "ai-studio", "vertex", "cloud-code-assist"

PRESETS = {
    STUDIO: ProviderConfig(
        base_url="https://generativelanguage.googleapis.com", google_mode="ai-studio", api_key_env="GEMINI_API_KEY"
    ),
    VERTEX: ProviderConfig(base_url="https://aiplatform.googleapis.com", google_mode="vertex"),
    CODE_ASSIST: ProviderConfig(base_url="https://daily-cloudcode-pa.googleapis.com", google_mode="cloud-code-assist"),
}
_MODE_BY_HOST = {
    VERTEX: re.compile(r"([a-z0-9-]+-)?aiplatform(\.[a-z]+\.rep)?\.googleapis\.com"),
    CODE_ASSIST: re.compile(r"(daily-)?cloudcode-pa\.googleapis\.com"),
}
_VERTEX_HOSTS = {"global": "aiplatform", "us": "aiplatform.us.rep", "eu": "aiplatform.eu.rep"}
_LOCATION = re.compile(r"[a-z][a-z0-9-]{0,39}")


def completed(config: ProviderConfig) -> ProviderConfig:
    """The config with what its mode implies: the preset, Vertex's project and host, the stored login's name."""
    host = host_of((config.base_url or "").strip())
    at_host = next((mode for mode, hosts in _MODE_BY_HOST.items() if hosts.fullmatch(host)), None)
    mode = config.google_mode or config.preset or at_host or STUDIO
    config = replace(config, preset=config.preset or mode)
    keyless = config.api_key is None and not config.api_key_env
    if mode == VERTEX:
        config.project = config.project or os.environ.get("GOOGLE_CLOUD_PROJECT")
        config.location = location = config.location or os.environ.get("GOOGLE_CLOUD_LOCATION") or "global"
        if not config.base_url and (keyless or config.auth_mode == "oauth") and _LOCATION.fullmatch(location):
            config.base_url = f"https://{_VERTEX_HOSTS.get(location, f'{location}-aiplatform')}.googleapis.com"
    elif mode == CODE_ASSIST and keyless and not config.base_url:
        config.credential = config.credential or CODE_ASSIST
    return config


def uses_adc(config: ProviderConfig) -> bool:
    named = config.api_key is not None or config.api_key_env or config.credential
    waived = config.key_optional or config.auth_mode in ("key", "local", "forward")
    return config.google_mode == VERTEX and not (named or waived or "authorization" in (config.headers or {}))


def issues(config: ProviderConfig) -> Iterator[ConfigIssue]:
    if config.preset in PRESETS and config.preset != config.google_mode:
        yield ConfigIssue("googleMode", f"contradicts the preset {config.preset}")
    if config.auth_mode == "forward":
        yield ConfigIssue("authMode", "cannot be forward: a caller's token is not for Google")
    if config.google_mode == VERTEX and not _LOCATION.fullmatch(config.location or ""):
        yield ConfigIssue("location", "must be a Google Cloud location, such as us-central1 or global")
    if config.google_mode == CODE_ASSIST and not (config.project or config.credential):
        yield ConfigIssue("project", "is required, unless a stored login names it")
    url = config.base_url or ""
    at_google = url.startswith("https://") and host_of(url).endswith(".googleapis.com")
    if uses_adc(config) and not (at_google or is_loopback(host_of(url))):
        yield ConfigIssue("apiKey", "is required: default credentials go only to googleapis.com and to loopback")
