"""The `google` adapter: each mode's URLs, credentials and resends, joined to one codec."""

import asyncio
import uuid
from collections.abc import Iterator, Mapping
from contextlib import aclosing
from functools import partial
from typing import Any
from urllib.parse import quote

import httpx
import msgspec

from ocx.adapters.google import catalog, destination
from ocx.adapters.google.adc import DefaultCredentials
from ocx.adapters.google.destination import CODE_ASSIST, STUDIO, VERTEX
from ocx.adapters.google.errors import classify_fault
from ocx.adapters.google.oauth import TOKEN_URL, Grant, token_request
from ocx.adapters.google.reader import GeminiReader
from ocx.adapters.google.request import build_body, repaired
from ocx.adapters.google.signatures import SignatureFile, SignedCalls, session_id, usable
from ocx.adapters.google.thinking import wire_model
from ocx.contract.adapter import ConfigIssue, ModelInfo
from ocx.contract.config import ProviderConfig, ProviderTimeouts
from ocx.contract.credential import Credential
from ocx.contract.errors import AppError
from ocx.contract.request import Request, ToolCallPart
from ocx.contract.shape import Json
from ocx.contract.tokenizers import TokenCount
from ocx.runtime.adapter import Adapter
from ocx.runtime.addresses import join_url
from ocx.runtime.call import Call, Refusal, Steps, backoff, resend
from ocx.runtime.errors import Fault
from ocx.runtime.http.request import HttpRequest
from ocx.runtime.settings import EFFORT_KEYS, JSON_KEYS, LIMIT_KEYS, key_set
from ocx.runtime.turn import Access, Turn

# Cloud Code Assist hides its newer models from a client that names no version.
_CLIENT_VERSION = "2.5.5"
_TRANSIENT = (429, 500, 502, 503, 504)
_RESENDS, _FIRST_WAIT, _LONGEST_WAIT = 2, 0.25, 2
_BLAMES_SIGNATURES = ("signature", "invalid argument")


class _Count(msgspec.Struct, rename="camel"):
    total_tokens: int


_GRANT, _COUNT = msgspec.json.Decoder(Grant), msgspec.json.Decoder(_Count)


class GoogleAdapter(Adapter):
    kind = "google"
    config_keys = key_set(
        "googleMode project location oauthClientId oauthClientSecret clientVersions.antigravity",
        "endpoints.token endpoints.signIn endpoints.redirect endpoints.loadCodeAssist endpoints.onboardUser",
        *JSON_KEYS,
        *LIMIT_KEYS,
        *EFFORT_KEYS,
    )
    presets = destination.PRESETS
    default_preset = STUDIO
    # Gemini thinks in silence unless it is asked for summaries, and sends no headers until it speaks.
    default_timeouts = ProviderTimeouts(connect=300, idle=300)
    refresh_margin = 300

    def __init__(self, config: ProviderConfig | Mapping[str, Any], *, client: httpx.AsyncClient | None = None) -> None:
        super().__init__(destination.completed(ProviderConfig.parse(config)), client=client)
        self._mode = self.config.google_mode
        self._token_url = (self.config.endpoints or {}).get("token")
        self._adc = DefaultCredentials(self._token_url) if destination.uses_adc(self.config) else None
        self._renewable = bool(self._adc or (self.config.credential and not self.config.api_key))
        oauth = self.config.auth_mode == "oauth" or "authorization" in (self.config.headers or {})
        self._bearer = self._mode == CODE_ASSIST or bool(self._adc) or oauth

    def config_issues(self) -> Iterator[ConfigIssue]:
        yield from super().config_issues()
        yield from destination.issues(self.config)

    def needs_key(self) -> bool:
        return not self._adc and super().needs_key()

    # The codec.

    def build_request(self, request: Request, access: Access) -> HttpRequest:
        return self._addressed(build_body(self.config, request, {}), request, access)

    def parse_stream(self, turn: Turn) -> GeminiReader:
        return GeminiReader(turn, self._mode, self.classify)

    def parse_response(self, body: bytes, turn: Turn) -> None:
        self.parse_stream(turn).read_body(body)

    def classify(self, fault: Fault) -> AppError:
        return classify_fault(fault)

    def _addressed(self, body: Json, request: Request, access: Access) -> HttpRequest:
        model, headers = wire_model(self.config, request), self._headers(access)
        verb = "streamGenerateContent?alt=sse" if request.stream else "generateContent"
        if self._mode != CODE_ASSIST:
            return self.json_request(self._url(f"{self._model_path(model, access)}:{verb}"), body, headers)
        body = {**body, "sessionId": session_id(request, access.incoming)}
        inner = self.json_request(self._url(f"/v1internal:{verb}"), body, headers)
        assert isinstance(inner.body, bytes)
        envelope = {"model": model, "project": self._project(access), "userAgent": "antigravity"}
        envelope |= {"requestType": "agent", "requestId": f"agent-{uuid.uuid4()}"}
        inner.body = msgspec.json.encode({**envelope, "request": msgspec.Raw(inner.body)})
        return inner

    def _url(self, path: str) -> str:
        """A version at the end of `baseUrl` replaces the mode's own."""
        stem = self.base_url.partition("?")[0].rstrip("/").removesuffix("/models")
        if self._mode != CODE_ASSIST and stem.endswith(("/v1", "/v1beta", "/v1beta1", "/v1alpha")):
            path = path[path.index("/", 1) :]
        return join_url(self.base_url, path, strip=("/models", "/v1internal"))

    def _model_path(self, model: str, access: Access) -> str:
        if self._mode == STUDIO:
            collection = "tunedModels" if model.startswith("tunedModels/") else "models"
            return f"/v1beta/{collection}/{quote(model.removeprefix('tunedModels/'), safe='')}"
        place = f"/projects/{quote(self._project(access), safe=':')}/locations/" if self._bearer else ""
        name = quote(model.removeprefix("publishers/google/models/"), safe="@")
        return f"/v1{place and place + (self.config.location or '')}/publishers/google/models/{name}"

    def _project(self, access: Access) -> str:
        if project := self.config.project or access.details.get("project"):
            return project
        raise AppError("CONFIG_INVALID", "project is required: the credential names none.")

    def _headers(self, access: Access) -> dict[str, str]:
        headers = {}
        if access.token:
            headers = {"authorization": f"Bearer {access.token}"} if self._bearer else {"x-goog-api-key": access.token}
        if billed := access.details.get("quotaProject"):
            headers["x-goog-user-project"] = billed
        if self._mode == CODE_ASSIST:
            version = (self.config.client_versions or {}).get("antigravity", _CLIENT_VERSION)
            headers["user-agent"] = f"antigravity/ide/{version} (aidev_client; auth_method=oauth)"
        return headers | (self.config.headers or {})

    def _post(self, path: str, body: Json, access: Access) -> HttpRequest:
        headers = {"content-type": "application/json", **self._headers(access)}
        return HttpRequest(self._url(path), headers, msgspec.json.encode(body))

    # Credentials.

    async def authorize(self, call: Call, rejected: str | None = None) -> Credential | None:
        return await (self._adc.fresh if self._adc else super().authorize)(call, rejected)

    async def refresh(self, call: Call, stale: Credential) -> Credential:
        client = {"client_id": self.config.oauth_client_id, "client_secret": self.config.oauth_client_secret}
        if not all(client.values()):
            raise AppError("CONFIG_INVALID", "Renewing the login needs oauthClientId and oauthClientSecret.")
        form = {"grant_type": "refresh_token", "refresh_token": stale.refresh_token, **client}
        grant = await call.fetch_json(token_request(self._token_url or TOKEN_URL, form), _GRANT)
        return grant.credential(stale.details)

    # Calls.

    async def fetch_response(self, call: Call, request: HttpRequest) -> httpx.Response:
        return await resend(call, partial(super().fetch_response, call, request), self._wait, _RESENDS)

    def _wait(self, error: AppError, failures: int) -> float | None:
        status, asked = error.params.status, error.params.retry_after
        transient = error.code == "CONNECTION_FAILED" or (status in _TRANSIENT and error.retryable)
        # A long wait is the caller's to make, and retryOn429 has had its own attempts.
        if not transient or (asked or 0) > _LONGEST_WAIT or (status == 429 and self.config.retry_on_429):
            return None
        return backoff(_FIRST_WAIT, failures, _LONGEST_WAIT) if asked is None else asked

    async def run_turn(self, call: Call, turn: Turn) -> Steps:
        request, cache = turn.request, self._signature_file(turn.request, call.access)
        calls = (part for message in request.messages for part in message.parts if isinstance(part, ToolCallPart))
        unsigned = cache and any(not usable(part.signature) for part in calls)
        remembered = await asyncio.to_thread(cache.load) if cache and unsigned else {}
        signed = SignedCalls()
        try:
            response = await self._send(call, request, build_body(self.config, request, remembered))
            async with aclosing(self.read_answer(call, turn, response)) as steps:
                more = True
                while more:
                    more = await anext(steps, False) is None
                    # Saved before the caller sees the call, since it may stop reading there.
                    if cache and (found := signed.among(turn.events)):
                        await asyncio.to_thread(cache.add, found)
                    if more:
                        yield
        except AppError as error:
            if cache and remembered and any(word in (error.params.detail or "").lower() for word in _BLAMES_SIGNATURES):
                await asyncio.to_thread(cache.clear)
            raise

    async def _send(self, call: Call, request: Request, body: Json) -> httpx.Response:
        """One more send follows a rejected token that can be renewed, or a 400 that can be repaired."""
        try:
            return await self.fetch_response(call, self._addressed(body, request, call.access))
        except Refusal as refusal:
            status, rejected = refusal.fault.status, call.access.token
            if status == 401 and self._renewable:
                await self.sign_in(call, call.access.incoming, rejected)
                if call.access.token == rejected:
                    raise
            elif not (status == 400 and self._mode != STUDIO and repaired(body, refusal.fault.message or "")):
                raise
        return await self.fetch_response(call, self._addressed(body, request, call.access))

    def _signature_file(self, request: Request, access: Access) -> SignatureFile | None:
        model, config = wire_model(self.config, request), self.config
        if self._mode == STUDIO or model.startswith("claude"):
            return None
        project = config.project or access.details.get("project")
        return SignatureFile(self._mode, project, config.location, model, session_id(request, access.incoming))

    async def fetch_models(self, call: Call) -> list[ModelInfo]:
        if self._mode == VERTEX:
            return [ModelInfo(model) for model in catalog.VERTEX_MODELS]
        if self._mode == STUDIO:
            return await catalog.studio_models(call, self._url("/v1beta/models"), self._headers(call.access))
        request = self._post("/v1internal:fetchAvailableModels", {"project": self._project(call.access)}, call.access)
        return await catalog.code_assist_models(call, request)

    async def fetch_token_count(self, call: Call, request: Request) -> TokenCount:
        if self._mode == CODE_ASSIST or not request.messages:
            return await super().fetch_token_count(call, request)
        model, whole = wire_model(self.config, request), build_body(self.config, request, {})
        body: Json = {key: whole[key] for key in ("contents", "systemInstruction", "tools") if key in whole}
        if self._mode == STUDIO:
            body = {"generateContentRequest": {"model": f"models/{model}", **body}}
        counting = self._post(f"{self._model_path(model, call.access)}:countTokens", body, call.access)
        return TokenCount((await call.fetch_json(counting, _COUNT)).total_tokens, approximate=False)
