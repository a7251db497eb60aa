"""The `devin` adapter: its three calls, and the two failures after which a chat request is sent again."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import aclosing
from functools import partial
from typing import Any, TypeVar

import httpx
from google.protobuf.message import DecodeError, Message
from msgspec.structs import replace

from ocx.adapters.devin import errors, hosts, metadata, models
from ocx.adapters.devin.prompts import is_claude
from ocx.adapters.devin.reader import ChatReader
from ocx.adapters.devin.request import Thread, build, check
from ocx.adapters.devin.tools import BareNames
from ocx.contract.adapter import ConfigIssue, ModelInfo
from ocx.contract.config import ProviderConfig, ProviderTimeouts
from ocx.contract.credential import Credential
from ocx.contract.errors import AppError
from ocx.contract.limits import FRAME_BYTES
from ocx.contract.request import Request
from ocx.framing import connect
from ocx.protos.devin import chat_pb2 as pb
from ocx.runtime.adapter import Adapter
from ocx.runtime.addresses import host_of, join_url
from ocx.runtime.call import Call, Refusal, Steps
from ocx.runtime.catalogs import Account, Catalogs
from ocx.runtime.errors import Fault
from ocx.runtime.http.request import HttpRequest
from ocx.runtime.loop import run_call
from ocx.runtime.settings import BASE_KEYS, LIMIT_KEYS, key_set, protobuf_wire_issues
from ocx.runtime.turn import Turn

M = TypeVar("M", bound=Message)

_CHAT = "/exa.api_server_pb.ApiServerService/GetChatMessage"
_CATALOG = "/exa.api_server_pb.ApiServerService/GetCascadeModelConfigs"
_JWT = "/exa.auth_pb.AuthService/GetUserJwt"
_UNARY_SECONDS = {_JWT: 30, _CATALOG: 10}
_RATE_LIMIT_RESENDS = 2
_NEARLY_FULL = 0.95
_UNKNOWN_WINDOW_CHARS = 512 * 1024


class DevinAdapter(Adapter):
    kind = "devin"
    config_keys = key_set(
        "keyOptional retryOn429 rateLimitWaitMs oauthClientId endpoints.signIn endpoints.register",
        *(f"clientVersions.{name}" for name in metadata.VERSIONS),
        *BASE_KEYS,
        *LIMIT_KEYS,
    )
    presets = {"devin": ProviderConfig(base_url=hosts.BASE_URL)}
    default_preset = "devin"
    # The headers come with the first token, after any reasoning.
    default_timeouts = ProviderTimeouts(connect=300, idle=120)
    forwards_bearer = True

    def __init__(self, config: ProviderConfig | Mapping[str, Any], *, client: httpx.AsyncClient | None = None) -> None:
        super().__init__(config, client=client)
        if self.config.credential is None and hosts.is_cognitions(self.base_url):
            self.config.credential = self.kind
        self._versions = metadata.VERSIONS | (self.config.client_versions or {})
        self._catalogs = Catalogs[models.Row]()
        self._running: set[str] = set()

    def config_issues(self) -> Iterator[ConfigIssue]:
        yield from super().config_issues()
        yield from protobuf_wire_issues(self.config)
        if host_of(self.base_url) == hosts.RETIRED_HOST:
            yield ConfigIssue("baseUrl", f"names a host that serves no turns: use {hosts.BASE_URL}")
        if self._versions.keys() != metadata.VERSIONS.keys():
            yield ConfigIssue("clientVersions", f"takes only {' and '.join(metadata.VERSIONS)}")

    def is_same_server(self, origin: str) -> bool:
        return super().is_same_server(origin) or (hosts.is_cognitions(origin) and hosts.is_cognitions(self.base_url))

    async def authorize(self, call: Call, rejected: str | None = None) -> Credential | None:
        """Every key comes through here, whatever its source, and is a secret both with its prefix and without."""
        if not (given := await super().authorize(call, rejected)):
            return None
        call.secrets.append(given.token.removeprefix(metadata.SESSION_PREFIX))
        return replace(given, token=metadata.wire_key(given.token))

    def classify(self, fault: Fault) -> AppError:
        return errors.of_fault(fault)

    async def fetch_models(self, call: Call) -> list[ModelInfo]:
        return models.listing(await self._catalogs.get(self._account(call), partial(self._fetch_catalog, call)))

    async def run_turn(self, call: Call, turn: Turn) -> Steps:
        request = turn.request
        check(request)
        rows = await self._catalogs.get_if_possible(self._account(call), partial(self._fetch_catalog, call))
        model, names = models.select(request.model, request.effort, rows), BareNames(request.tools)
        thread = Thread.of(request, call.access, self._running)
        try:
            message = build(request, self.config, model, names, thread)
        except (ValueError, TypeError, RecursionError) as error:
            raise AppError("INVALID_REQUEST", f"The request cannot be encoded ({type(error).__name__}).") from None
        message.metadata.CopyFrom(metadata.for_chat(call.access.token or "", self._versions))
        new_reader = partial(ChatReader, turn, names, request.state if request.purpose else thread.state)
        self._running.add(thread.trajectory)
        try:
            async with aclosing(self._chat(call, turn, message, model, new_reader)) as steps:
                async for _ in steps:
                    yield
        finally:
            self._running.discard(thread.trajectory)

    async def _chat(
        self, call: Call, turn: Turn, message: pb.GetChatMessageRequest, model: models.Row, read: partial[ChatReader]
    ) -> Steps:
        patience, resends = (self.config.rate_limit_wait_ms or 0) / 1000, _RATE_LIMIT_RESENDS
        while True:
            signed = [each for each in message.chat_message_prompts if each.signature]
            doubtful = any(is_claude(model.model_uid) or each.signature_type == "anthropic" for each in signed)
            reader, response = read(hold_reasoning=doubtful), None
            try:
                response = await self.fetch_response(call, self._chat_request(call, message))
                async with aclosing(call.stream(response, reader, turn)) as steps:
                    async for _ in steps:
                        yield
                return
            except AppError as error:
                invalid = error.code == "INVALID_REQUEST" and _rpc_code(error) == "invalid_argument"
                delay = error.params.retry_after if error.code == "RATE_LIMITED" and not reader.spoke else None
                if invalid and doubtful and not reader.answered:
                    for prompt in signed:
                        prompt.signature = prompt.signature_type = ""
                elif delay is not None and resends and patience and delay <= patience:
                    patience, resends = patience - delay, resends - 1
                elif invalid and not reader.spoke and self._is_nearly_full(turn.request, message, model):
                    raise AppError("CONTEXT_LENGTH_EXCEEDED", status=400, detail=error.params.detail) from None
                else:
                    reader.release_reasoning()
                    errors.suspect_the_filter(error)
                    raise
            turn.usage = None
            if response:
                await call.release(response)
            await call.sleep(delay or 0)

    def _is_nearly_full(self, request: Request, message: pb.GetChatMessageRequest, model: models.Row) -> bool:
        """An overflow does not always say so. For a bare `invalid_argument`, only the size can tell."""
        if model.context_window:
            return self.tokenizers.count_request(request).tokens >= _NEARLY_FULL * model.context_window
        texts = (text for each in message.chat_message_prompts for text in (each.prompt, each.thinking))
        calls = (made.arguments_json for each in message.chat_message_prompts for made in each.tool_calls)
        return sum(map(len, (message.prompt, *texts, *calls))) >= _UNKNOWN_WINDOW_CHARS

    async def _fetch_catalog(self, call: Call) -> Sequence[models.Row]:
        # The JWT serves this call alone, so it is fetched with each catalog and never grows old.
        about = partial(metadata.for_unary, call.access.token or "", self._versions)
        jwt = (await self._unary(call, _JWT, pb.GetUserJwtRequest(metadata=about()), pb.GetUserJwtResponse)).user_jwt
        call.secrets.append(jwt)
        asking = pb.GetCascadeModelConfigsRequest(metadata=about(jwt))
        rows = (await self._unary(call, _CATALOG, asking, pb.GetCascadeModelConfigsResponse)).client_model_configs
        if not any(row.model_uid for row in rows):
            raise AppError("PROTOCOL_ERROR", "Devin listed no model for this account.")
        return list(rows)

    async def _unary(self, call: Call, path: str, message: Message, reply: type[M]) -> M:
        """Under deadlines of its own, which fire without ending the turn."""
        request = self._request(call, path, {"content-type": "application/proto"}, message.SerializeToString())

        async def fetch(aside: Call) -> M:
            try:
                return reply.FromString(await aside.read(await aside.send(request), FRAME_BYTES))
            except DecodeError:
                raise AppError("PROTOCOL_ERROR", "The answer is not a message of Devin's protocol.") from None

        limits = ProviderTimeouts(connect=_UNARY_SECONDS[path], read=_UNARY_SECONDS[path])
        return await run_call(call.aside(self.config.timeouts.over(limits)), fetch)

    def _chat_request(self, call: Call, message: pb.GetChatMessageRequest) -> HttpRequest:
        headers = {"content-type": "application/connect+proto", "connect-accept-encoding": "gzip"}
        if key := call.access.token:
            headers["authorization"] = f"Basic {key}-{key}"  # Twice, and not in base64: a single key is denied.
        return self._request(call, _CHAT, headers, connect.encode(message.SerializeToString()))

    def _request(self, call: Call, path: str, own: dict[str, str], body: bytes) -> HttpRequest:
        headers = {"connect-protocol-version": "1", **(self.config.headers or {}), **own}
        return HttpRequest(join_url(self._account(call)[0], path), headers, body)

    def _account(self, call: Call) -> Account:
        return hosts.server_for(self.base_url, call.access.details.get(hosts.SERVER)), call.access.token or ""


def _rpc_code(error: AppError) -> str | None:
    if isinstance(error, Refusal):
        return next(iter(error.fault.codes), None)
    return error.rpc_code if isinstance(error, errors.Failure) else None
