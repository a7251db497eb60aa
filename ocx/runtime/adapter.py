"""The base class that makes a whole adapter out of a codec. A subclass opens no socket and reads no clock."""

from collections.abc import Awaitable, Callable, Iterator, Mapping, Sequence
from contextlib import aclosing
from functools import cached_property
from typing import Any, ClassVar, Self, TypeVar

import httpx
import msgspec

from ocx.contract.adapter import Capabilities, ConfigIssue, Events, Modality, ModelInfo, Signal, ValidationResult
from ocx.contract.config import ProviderConfig, ProviderTimeouts, declared_keys
from ocx.contract.credential import ORIGIN, Credential
from ocx.contract.errors import AppError
from ocx.contract.media import ImageRequest, SpeechRequest, Transcription, TranscriptionRequest
from ocx.contract.registry import ProviderRegistry
from ocx.contract.request import Request
from ocx.contract.tokenizers import TOKENIZERS, TokenCount
from ocx.runtime import settings
from ocx.runtime.addresses import host_of, is_loopback, origin_of
from ocx.runtime.call import Call, Steps, resend
from ocx.runtime.errors import Fault, Sign, classify
from ocx.runtime.http.request import HttpRequest
from ocx.runtime.http.transport import Transport
from ocx.runtime.loop import run_call, stream_turn
from ocx.runtime.readers import Reader, WholeOrStream
from ocx.runtime.turn import Access, Turn

T = TypeVar("T")

SLOW = ProviderTimeouts(connect=600, read=600)
"""Defaults for a call that answers only when its work is finished."""


class Adapter:
    """Write `build_request`, `parse_stream`, `parse_response` and `fetch_models`; the rest is optional."""

    kind: str
    modalities: tuple[Modality, ...] = ("text",)
    capabilities = Capabilities()
    features: ClassVar[tuple[str, ...]] = ()
    """The optional parts of the suite that this adapter takes on."""
    presets: ClassVar[Mapping[str, ProviderConfig]] = {}
    default_preset: ClassVar[str | None] = None
    """Applies when the config names neither a preset nor a `baseUrl`."""
    default_timeouts: ClassVar[ProviderTimeouts] = ProviderTimeouts()
    errors: ClassVar[Sequence[Sign]] = ()
    forwards_bearer: ClassVar[bool] = False
    """Whether the caller's own bearer token serves when there is no key."""
    streams_sse: ClassVar[bool] = True
    """If so, a JSON object in answer to a streamed request goes to `parse_response`."""
    refresh_margin: ClassVar[float] = 60
    config_keys: ClassVar[frozenset[str] | None] = None
    """The keys that this adapter and its login read, such as `region` or `endpoints.refresh`.

    `validate_config` reports any other key that is set. A subclass may read more than its base, so a class that does
    not set this itself is not checked.
    """

    def __init__(self, config: ProviderConfig | Mapping[str, Any], *, client: httpx.AsyncClient | None = None) -> None:
        parsed = ProviderConfig.parse(config)
        self.config = settings.resolve(parsed, self.presets, self.default_preset)
        self.base_url = self.config.base_url or ""
        self.tokenizers = TOKENIZERS
        self.made_by = ProviderRegistry()
        """The registry that made this adapter replaces this empty one."""
        self.transport = Transport(self.config, client)
        self._config_as_given = parsed
        self._timeouts = self.config.timeouts.over(self.default_timeouts)
        self._slow_timeouts = parsed.timeouts.over(SLOW).over(self._timeouts)
        self._secrets = settings.secrets_of(self.config)

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self.kind} at {host_of(self.base_url)}>"

    # The codec.

    def build_request(self, request: Request, access: Access) -> HttpRequest:
        """Lower a request to the wire. Raise `UNSUPPORTED` for what the wire cannot honour."""
        raise NotImplementedError

    def parse_stream(self, turn: Turn) -> Reader:
        """A reader that writes a streamed body's events to the turn."""
        raise NotImplementedError

    def parse_response(self, body: bytes, turn: Turn) -> None:
        """Write a whole body's events to the turn, and end it."""
        raise self._lacks("unstreamed answers")

    def classify(self, fault: Fault) -> AppError:
        return classify(fault, self.errors)

    def config_issues(self) -> Iterator[ConfigIssue]:
        """What is wrong with the config for this wire. An override usually starts with `super()`'s."""
        config = self.config
        yield from settings.shared_issues(config, self.presets)
        if self.needs_key() and not (config.api_key or config.credential):
            source = f"set it, or the variable {config.api_key_env}" if config.api_key_env else "set it or apiKeyEnv"
            yield ConfigIssue("apiKey", f"is missing: {source}")

    def needs_key(self) -> bool:
        config = self.config
        if config.key_optional or config.auth_mode in ("forward", "local") or self.forwards_bearer:
            return False
        if config.api_key is not None:
            return True
        return not (is_loopback(host_of(self.base_url)) or settings.header_secrets(config.headers or {}))

    def json_request(self, url: str, body: dict[str, Any], headers: Mapping[str, str]) -> HttpRequest:
        """A generation request, with the config's `includeBody`, `excludeBody` and `headers` applied."""
        config = self.config
        if config.include_body or config.exclude_body:
            merged = _merged(body, config.include_body or {})
            body = {key: value for key, value in merged.items() if key not in (config.exclude_body or ())}
        try:
            encoded = msgspec.json.encode(body)
        except (TypeError, ValueError) as error:
            raise AppError("INVALID_REQUEST", f"The request cannot be sent as JSON ({type(error).__name__}).") from None
        return HttpRequest(url, {"content-type": "application/json", **headers, **(config.headers or {})}, encoded)

    # Hooks for a transport that needs more.

    async def authorize(self, call: Call, rejected: str | None = None) -> Credential | None:
        """The configured key, else the stored credential, refreshed if it is about to expire or was `rejected`."""
        config = self.config
        if config.auth_mode == "local":
            return None
        if config.api_key:
            return Credential(config.api_key)
        if config.credential:
            from ocx.runtime.credentials import CredentialStore

            def refresh(stale: Credential) -> Awaitable[Credential]:
                call.secrets += filter(None, (stale.token, stale.refresh_token))
                return self.refresh(call, self._if_ours(stale))

            store = CredentialStore()
            if stored := await store.fresh(config.credential, refresh, margin=self.refresh_margin, rejected=rejected):
                return self._if_ours(stored)
        if self.forwards_bearer:
            scheme, _, token = call.access.incoming.get("authorization", "").partition(" ")
            if scheme.lower() == "bearer" and token.strip():
                return Credential(token.strip())
        elif not self.needs_key():
            return None
        raise AppError("UNAUTHORIZED", f"No credential: set apiKey, or run ocx login {config.credential or self.kind}.")

    def is_same_server(self, origin: str) -> bool:
        """Whether a login that was made for `origin` is one for `baseUrl`."""
        return origin == origin_of(self.base_url)

    def _if_ours(self, stored: Credential) -> Credential:
        origin = stored.details.get(ORIGIN)
        # Loopback is let through, so that a recorder can stand between.
        if origin and not (self.is_same_server(origin) or is_loopback(host_of(self.base_url))):
            raise AppError(
                "UNAUTHORIZED", f"The stored login is for another server. Run ocx login {self.config.credential}."
            )
        return stored

    async def refresh(self, call: Call, stale: Credential) -> Credential:
        """Trade a refresh token for a new credential."""
        raise AppError("UNAUTHORIZED", "The stored credential has expired. Log in again.")

    async def fetch_response(self, call: Call, request: HttpRequest) -> httpx.Response:
        """Send until there is a 2xx response. By default only `retryOn429` sends again."""
        policy = self.config.retry_on_429
        if not (policy and policy.enabled and self.config.auth_mode in (None, "key")):
            return await call.send(request)

        def wait(error: AppError, failures: int) -> float | None:
            if error.params.status != 429 or not error.retryable:
                return None
            asked = error.params.retry_after if policy.respect_retry_after else None
            return min(policy.interval_ms / 1000 if asked is None else asked, policy.max_interval_ms / 1000)

        return await resend(call, lambda: call.send(request), wait, policy.attempts)

    async def run_turn(self, call: Call, turn: Turn) -> Steps:
        """One request and its answer. A wire that converses overrides this."""
        response = await self.fetch_response(call, self.build_request(turn.request, call.access))
        async with aclosing(self.read_answer(call, turn, response)) as steps:
            async for _ in steps:
                yield

    def read_answer(self, call: Call, turn: Turn, response: httpx.Response) -> Steps:
        """Read a 2xx response as what it is: some servers ignore `stream`, and some proxies answer with a page."""
        label = response.headers.get("content-type", "").partition(";")[0].strip().lower()
        if label == "text/html":
            raise AppError("PROTOCOL_ERROR", "The answer is a web page, not the provider's API. Check baseUrl.")
        if not turn.request.stream and label != "text/event-stream":
            return self._read_whole(call, turn, response)
        reader = self.parse_stream(turn)
        if label in ("application/json", "text/event-stream") and self.streams_sse:
            reader = WholeOrStream(reader, lambda body: self.parse_response(body, turn))
        return call.stream(response, reader, turn)

    async def _read_whole(self, call: Call, turn: Turn, response: httpx.Response) -> Steps:
        self.parse_response(await call.read(response), turn)
        return
        yield

    async def fetch_models(self, call: Call) -> list[ModelInfo]:
        raise self._lacks("a model list")

    async def fetch_token_count(self, call: Call, request: Request) -> TokenCount:
        return self.tokenizers.count_request(request)

    # The contract.

    async def validate_config(self) -> ValidationResult:
        return ValidationResult([*self._issues, *self._ignored_keys()])

    async def list_models(self, signal: Signal | None = None) -> list[ModelInfo]:
        return await self.perform(self.fetch_models, signal)

    def generate(
        self, request: Request, signal: Signal | None = None, incoming: Mapping[str, str] | None = None
    ) -> Events:
        return self.stream(self._generate, signal, incoming, request=request, slow=not request.stream)

    def _generate(self, call: Call, turn: Turn) -> Steps:
        request = turn.request
        if request.assistant_prefill and not self.capabilities.assistant_prefill:
            raise self._lacks("assistant prefill")
        if request.prompt is not None and not self.capabilities.text_completion:
            raise self._lacks("text completion")
        request.check()
        return self.run_turn(call, turn)

    def speech(self, request: SpeechRequest, signal: Signal | None = None) -> Events:
        return self.stream(self._refuse("speech"), signal)

    def image(self, request: ImageRequest, signal: Signal | None = None) -> Events:
        return self.stream(self._refuse("images"), signal)

    async def transcribe(self, request: TranscriptionRequest, signal: Signal | None = None) -> Transcription:
        raise self._lacks("transcription")

    async def count_tokens(self, request: Request, signal: Signal | None = None) -> TokenCount:
        return await self.perform(lambda call: self.fetch_token_count(call, request), signal)

    async def aclose(self) -> None:
        await self.transport.aclose()

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *exc_info: object) -> None:
        await self.aclose()

    # Running any work under the contract's guarantees.

    def stream(
        self,
        work: Callable[[Call, Turn], Steps],
        signal: Signal | None = None,
        incoming: Mapping[str, str] | None = None,
        *,
        request: Request | None = None,
        slow: bool = False,
    ) -> Events:
        """The events that `work` writes, and exactly one terminal."""

        async def start(call: Call, turn: Turn) -> Steps:
            await self.sign_in(call, incoming)
            turn.access = call.access
            return work(call, turn)

        return stream_turn(lambda: self._begin(signal, slow), start, Turn(request or Request("")), signal)

    async def perform(
        self, work: Callable[[Call], Awaitable[T]], signal: Signal | None = None, *, slow: bool = False
    ) -> T:
        """The result of `work`, or one `AppError`."""

        async def signed_in(call: Call) -> T:
            await self.sign_in(call)
            return await work(call)

        return await run_call(self._begin(signal, slow), signed_in)

    async def sign_in(self, call: Call, incoming: Mapping[str, str] | None = None, rejected: str | None = None) -> None:
        """Check the config and set `call.access`. Call it again with the token that a provider has rejected."""
        if self._issues:
            raise AppError("CONFIG_INVALID", "; ".join(f"{issue.path} {issue.message}" for issue in self._issues) + ".")
        if incoming:
            headers = {name.lower(): value for name, value in incoming.items() if settings.is_header_value(value)}
            call.secrets += settings.header_secrets(headers)
            call.access = Access(incoming=headers)
        if credential := await self.authorize(call, rejected):
            if not settings.is_header_value(credential.token):
                raise AppError("UNAUTHORIZED", "The stored credential is damaged. Log in again.")
            call.secrets.append(credential.token)
            call.access = Access(credential.token, credential.details, call.access.incoming)

    @cached_property
    def _issues(self) -> list[ConfigIssue]:
        return list(self.config_issues())

    def _ignored_keys(self) -> Iterator[ConfigIssue]:
        """These are kept apart from `_issues`, which stop every call. A key that has one of those gets no second."""
        if (declared := declared_keys(type(self))) is None:
            return
        reported = {issue.path for issue in self._issues}
        for key in self._config_as_given.keys_outside(declared):
            if reported.isdisjoint((key, key.partition(".")[0])):
                readers = ", ".join(self.made_by.kinds_that_read(key)) or "no built-in wire"
                yield ConfigIssue(key, f"is ignored by {self.kind}; it is read by {readers}")

    def _begin(self, signal: Signal | None, slow: bool) -> Call:
        call = Call(self.transport, self._slow_timeouts if slow else self._timeouts, self.classify, signal)
        call.secrets += self._secrets
        return call

    def _lacks(self, what: str) -> AppError:
        return AppError("UNSUPPORTED", f"The {self.kind} adapter does not offer {what}.")

    def _refuse(self, what: str) -> Callable[[Call, Turn], Steps]:
        def work(call: Call, turn: Turn) -> Steps:
            raise self._lacks(what)

        return work


def _merged(body: dict[str, Any], extra: dict[str, Any]) -> dict[str, Any]:
    """Objects merge key by key, so that adding one setting to a group does not drop the others."""
    both = (key for key in extra if isinstance(extra[key], dict) and isinstance(body.get(key), dict))
    return body | extra | {key: _merged(body[key], extra[key]) for key in both}
