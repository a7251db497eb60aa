"""Where a request goes, and whose credentials go with it. A caller's token reaches ChatGPT's backend alone."""

from collections.abc import Iterator
from urllib.parse import urlsplit

from ocx.adapters.openai_responses.presets import CHATGPT_URL
from ocx.contract.adapter import ConfigIssue
from ocx.contract.config import ProviderConfig
from ocx.runtime.addresses import join_url, origin_of

FORWARD_HEADERS = frozenset(
    {
        "authorization",
        "chatgpt-account-id",
        "openai-beta",
        "originator",
        "version",
        "session_id",
        "session-id",
        "thread-id",
        "traceparent",
        "tracestate",
        "x-client-request-id",
        "x-oai-attestation",
        "x-responsesapi-include-timing-metrics",
        "x-openai-subagent",
        "x-openai-memgen-request",
        "x-openai-internal-codex-responses-lite",
        "x-codex-beta-features",
        "x-codex-installation-id",
        "x-codex-parent-thread-id",
        "x-codex-turn-metadata",
        "x-codex-turn-state",
        "x-codex-window-id",
        "x-codex-root-turn-id",
        "x-codex-image-turn-id",
        "x-codex-cyber-access-program",
        "x-codex-exclude",
        "x-codex-exclude-stream-fields",
    }
)
RESPONSES = "/responses"


def is_canonical(config: ProviderConfig) -> bool:
    """Whether this is forward mode to ChatGPT's own backend, judged by the whole URL."""
    return config.auth_mode == "forward" and _normal(config.base_url or "") == _normal(CHATGPT_URL)


def _normal(url: str) -> tuple[str, ...]:
    if not (origin := origin_of(url)):
        return ()
    parts = urlsplit(url)
    return origin, parts.path.rstrip("/"), parts.query, parts.fragment


def endpoint(config: ProviderConfig, path: str) -> str:
    """The URL of `/responses`, or of an endpoint beside it."""
    base, own = config.base_url or "", config.responses_path
    if config.auth_mode == "forward":
        return join_url(base, path)
    if own is None:
        return join_url(base, f"/v1{path}", strip=(RESPONSES, "/v1"))
    return join_url(base, own if path == RESPONSES else own.rpartition("/")[0] + path)


def path_issues(config: ProviderConfig) -> Iterator[ConfigIssue]:
    path = config.responses_path
    if path is None:
        return
    if not path.startswith("/") or not path.isprintable() or any(mark in path for mark in ("://", "?", "#", " ")):
        yield ConfigIssue("responsesPath", "must be a path that starts with /, with no scheme, query or fragment")
