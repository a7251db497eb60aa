"""A provider's settings. An unset key is None, so that a preset can fill it; no repr shows a secret."""

from collections.abc import Iterator, Mapping, Set
from typing import Annotated, Any, Literal, Self

import msgspec
from msgspec import Meta

from ocx.contract.errors import AppError
from ocx.contract.parsing import convert
from ocx.contract.shape import StrictShape

Seconds = Annotated[float, Meta(gt=0)]
Milliseconds = Annotated[int, Meta(ge=100, le=600_000)]

# Each default is an object of its own, so that identity tells it from the same number given by a caller.
_DEFAULTS = {"connect": float(30), "idle": float(60), "read": float(30), "progress": float(600)}


class ProviderTimeouts(msgspec.Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """The deadlines of a call, in seconds."""

    connect: Seconds = _DEFAULTS["connect"]
    """Until the response headers."""
    idle: Seconds = _DEFAULTS["idle"]
    """A stream with no bytes."""
    read: Seconds = _DEFAULTS["read"]
    """A whole unstreamed body, error bodies too."""
    progress: Seconds = _DEFAULTS["progress"]
    """A stream with keep-alives only."""

    def over(self, other: "ProviderTimeouts") -> Self:
        """The values that were given here, and `other`'s for the rest."""
        unset = {phase: getattr(other, phase) for phase, value in _DEFAULTS.items() if getattr(self, phase) is value}
        return msgspec.structs.replace(self, **unset)


class RetryOn429(StrictShape):
    """When to send a request again after a 429."""

    enabled: bool = True
    attempts: Annotated[int, Meta(ge=1, le=20)] = 3
    """Sends after the first."""
    interval_ms: Milliseconds = 5000
    max_interval_ms: Milliseconds = 60_000
    respect_retry_after: bool = True


class McpServer(StrictShape):
    command: str | None = None
    args: list[str] = []
    env: dict[str, str] = {}
    cwd: str | None = None
    url: str | None = None
    headers: dict[str, str] = {}
    enabled: bool = True
    tool_prefix: str = ""


class DesktopExecutor(StrictShape):
    computer_use_command: str | None = None
    record_screen_command: str | None = None
    cwd: str | None = None
    env: dict[str, str] = {}
    timeout_ms: Milliseconds = 30_000


class ProviderConfig(StrictShape, kw_only=True):
    """The settings of one provider. No wire reads every key, and `validate_config` names those that it ignores."""

    adapter: str = ""
    preset: str | None = None
    base_url: str | None = None
    connect_to: str | None = None
    """A loopback `host:port` that receives, in plain HTTP, what is addressed to `baseUrl`."""
    api_key: str | None = None
    api_key_env: str | None = None
    """The environment variable that holds the key."""
    credential: str | None = None
    """The name under which `ocx login` stored a credential."""
    key_optional: bool | None = None
    auth_mode: Literal["key", "forward", "oauth", "local"] | None = None
    headers: dict[str, str] | None = None
    timeouts: ProviderTimeouts = ProviderTimeouts()
    retry_on_429: RetryOn429 | None = msgspec.field(default=None, name="retryOn429")
    transport: Literal["httpx", "aiohttp"] | None = None
    include_body: dict[str, Any] | None = None
    """Fields added to a generation request's JSON."""
    exclude_body: list[str] | None = None
    """Fields removed from it."""
    settings: dict[str, Any] | None = None
    """Free-form, for third-party adapters."""

    # Models. A list of models matches an id, the part before its colon, or a pattern with `*`.
    default_max_output_tokens: int | None = None
    model_max_output_tokens: dict[str, int] | None = None
    no_reasoning_models: list[str] | None = None
    reasoning_efforts: list[str] | None = None
    model_reasoning_efforts: dict[str, list[str]] | None = None
    reasoning_effort_map: dict[str, str] | None = None
    model_reasoning_effort_map: dict[str, dict[str, str]] | None = None

    # openai-chat
    reasoning_wire_format: Literal["reasoning-effort", "gateway-object"] | None = None
    thinking_toggle_models: list[str] | None = None
    preserve_reasoning_content_models: list[str] | None = None
    reasoning_content_required: bool | None = None
    single_leading_system_message: bool | None = None
    parallel_tool_calls: bool | None = None
    prompt_cache_key: bool | None = None
    max_completion_tokens_models: list[str] | None = None
    no_sampling_models: list[str] | None = None
    no_sampling_while_reasoning_models: list[str] | None = None
    no_stop_or_penalty_models: list[str] | None = None
    auto_tool_choice_models: list[str] | None = None
    model_id_suffix: str | None = None
    max_tools: int | None = None
    short_call_ids: bool | None = None
    assistant_after_tool: bool | None = None
    prefill_style: Literal["trailing", "prefix", "partial", "continue"] | None = None

    # anthropic
    api_key_transport: Literal["x-api-key", "bearer"] | None = None
    cache_retention: Literal["none", "short", "long"] | None = None

    # openai-responses
    responses_path: str | None = None
    stateless_responses: bool | None = None
    preserve_responses_reasoning_content: bool | None = None
    requires_adjacent_responses_tool_results: bool | None = None
    supports_responses_custom_tools: bool | None = None

    # google, kiro, cursor and devin
    google_mode: Literal["ai-studio", "vertex", "cloud-code-assist"] | None = None
    project: str | None = None
    location: str | None = None
    region: str | None = None
    profile_arn: str | None = None
    client_versions: dict[str, str] | None = None
    """Overrides for the values that name a client version."""
    endpoints: dict[str, str] | None = None
    """Overrides for a wire's other URLs: login, token refresh, discovery."""
    oauth_client_id: str | None = None
    oauth_client_secret: str | None = None
    rate_limit_wait_ms: Annotated[int, Meta(ge=0, le=3_600_000)] | None = None
    upstream_http_version: Literal["auto", "http1.1", "h1", "http2", "h2"] | None = None
    native_local_exec: Literal["off", "codex-sandbox", "on"] | None = None
    unsafe_allow_native_local_exec: bool | None = None
    mcp_servers: dict[str, McpServer] | None = None
    desktop_executor: DesktopExecutor | None = None

    @classmethod
    def parse(cls, config: "ProviderConfig | Mapping[str, Any]") -> "ProviderConfig":
        """Read camelCase keys. An unknown key or a wrong type is `CONFIG_INVALID`."""
        if isinstance(config, ProviderConfig):
            return config
        try:
            return convert(config, cls)
        except ValueError as error:
            problem = str(error)
        raise AppError("CONFIG_INVALID", problem)

    def over(self, preset: "ProviderConfig") -> "ProviderConfig":
        """The keys that are set here, and the preset's for the rest."""
        filled = {name: getattr(preset, name) for name in self.__struct_fields__ if getattr(self, name) is None}
        return msgspec.structs.replace(self, **filled, timeouts=self.timeouts.over(preset.timeouts))

    def keys_outside(self, declared: Set[str]) -> Iterator[str]:
        """The keys that are set here and not declared, in camelCase. A table's entry is `endpoints.refresh`."""
        for name, key in zip(self.__struct_fields__, self.__struct_encode_fields__, strict=True):
            value = getattr(self, name)
            if value is not None and key not in declared:
                # `settings` is the only other table whose names an adapter chooses, and it is declared as a whole.
                paths = [f"{key}.{entry}" for entry in value] if name in ("endpoints", "client_versions") else [key]
                yield from (path for path in paths if path not in declared)

    def __rich_repr__(self) -> Iterator[tuple[str, Any]]:  # type: ignore[override]
        for name in self.__struct_fields__:
            value = getattr(self, name)
            if value is not None:
                hidden = name in _SECRET_FIELDS or (name == "base_url" and ("@" in value or "?" in value))
                yield name, "<hidden>" if hidden else value

    def __repr__(self) -> str:
        return f"ProviderConfig({', '.join(f'{name}={value!r}' for name, value in self.__rich_repr__())})"


_SECRET_FIELDS = frozenset(
    {"api_key", "headers", "oauth_client_secret", "include_body", "settings", "mcp_servers", "desktop_executor"}
)


def declared_keys(factory: object) -> frozenset[str] | None:
    """The `config_keys` that an adapter's class sets itself. Those of a base class do not count."""
    keys: frozenset[str] | None = vars(factory).get("config_keys")
    return keys
