"""The `cursor` adapter: its URLs, headers and transports, joined to the dialogue."""

import os
from collections.abc import AsyncIterator, Iterator, Mapping, Sequence
from contextlib import aclosing
from functools import cache, partial
from hashlib import sha256
from typing import Any
from uuid import uuid4

import httpx
import msgspec
from google.protobuf.message import DecodeError, EncodeError

from ocx.adapters.cursor.catalog import Catalog
from ocx.adapters.cursor.conversation import MEMORY, Conversation
from ocx.adapters.cursor.dialogue import Dialogue
from ocx.adapters.cursor.errors import RunFailure, classify_refusal
from ocx.adapters.cursor.links import UNARY, Http1Link, Http2Link, Link
from ocx.adapters.cursor.local.executor import Executor, opt_in_issues
from ocx.adapters.cursor.models import needs_list, select, usable_models
from ocx.adapters.cursor.request import Run, Setting, build_run
from ocx.adapters.cursor.run_loop import converse, open_link
from ocx.adapters.cursor.tokens import TOKENS
from ocx.contract.adapter import ConfigIssue, ModelInfo
from ocx.contract.config import ProviderConfig, ProviderTimeouts
from ocx.contract.credential import Credential
from ocx.contract.errors import AppError
from ocx.contract.limits import MIB
from ocx.contract.request import Tool
from ocx.protos.cursor import agent_pb2 as pb
from ocx.runtime.adapter import Adapter
from ocx.runtime.addresses import join_url, origin_of
from ocx.runtime.call import Call, Refusal, Steps, backoff
from ocx.runtime.catalogs import Account, Catalogs
from ocx.runtime.errors import Fault
from ocx.runtime.http.request import HttpRequest
from ocx.runtime.http.transport import Transport, duplex_transport
from ocx.runtime.loop import run_call
from ocx.runtime.settings import BASE_KEYS, key_set, protobuf_wire_issues
from ocx.runtime.turn import Turn

BASE_URL = "https://api2.cursor.sh"
CLIENT_VERSION = "cli-2026.07.08-0c04a8a"
_PATIENTLY, _BRIEFLY = ProviderTimeouts(connect=8, read=8), ProviderTimeouts(connect=3, read=3)
_DISCOVERY_BYTES = 4 * MIB
_UNENCODABLE = (ValueError, TypeError, OverflowError, RecursionError, DecodeError, EncodeError)


class CursorAdapter(Adapter):
    kind = "cursor"
    config_keys = key_set(
        "keyOptional modelReasoningEfforts upstreamHttpVersion nativeLocalExec unsafeAllowNativeLocalExec mcpServers",
        "desktopExecutor clientVersions.cursor endpoints.signIn endpoints.poll endpoints.refresh",
        *BASE_KEYS,
    )
    presets = {"cursor": ProviderConfig(base_url=BASE_URL, api_key_env="CURSOR_ACCESS_TOKEN")}
    default_preset = "cursor"
    forwards_bearer = True
    refresh_margin = 300

    def __init__(self, config: ProviderConfig | Mapping[str, Any], *, client: httpx.AsyncClient | None = None) -> None:
        super().__init__(config, client=client)
        self.memory = MEMORY
        self._models = Catalogs[pb.ModelDetails]()
        if self.config.credential is None and origin_of(self.base_url) == origin_of(BASE_URL):
            self.config.credential = self.kind
        version = self.config.upstream_http_version
        # A caller's client is most likely stock httpx, which cannot send and receive at once.
        self._http1 = version in ("http1.1", "h1") or (client is not None and version in (None, "auto"))
        if not self._http1:
            self.transport = Transport(self.config, client, factory=duplex_transport)

    def config_issues(self) -> Iterator[ConfigIssue]:
        yield from super().config_issues()
        yield from protobuf_wire_issues(self.config)
        yield from opt_in_issues(self.config)

    def classify(self, fault: Fault) -> AppError:
        return classify_refusal(fault)

    async def run_turn(self, call: Call, turn: Turn) -> Steps:
        if turn.request.response_format:
            raise self._lacks("structured output")
        live: Sequence[pb.ModelDetails] = ()
        if needs_list(turn.request.model, self.config.model_reasoning_efforts):
            live = await self._models.get_if_possible(self._account(call), partial(self._discover, call, _BRIEFLY))
        async with aclosing(Executor(self.config, turn.request)) as executor:
            setting, conversation, run = self._prepare(turn, await executor.start(), live)
            executor.catalog = setting.catalog
            for is_rerun in (False, True):
                dialogue = Dialogue(turn, setting, conversation, run, executor.permitted)
                link = await open_link(call, partial(self._link, call, conversation.id), run.message)
                try:
                    async with aclosing(converse(link, dialogue, executor)) as steps:
                        async for _ in steps:
                            yield
                    return
                except RunFailure as failure:
                    # Outside models refuse some conversations for good, and accept the same history under a new id.
                    spent = is_rerun or dialogue.had_output or dialogue.had_side_effect or turn.calls
                    if failure.rpc_code != "invalid_argument" or spent or setting.model.native or run.after_results:
                        raise
                conversation.restart()
                run = build_run(setting, conversation.id)

    async def fetch_models(self, call: Call) -> list[ModelInfo]:
        try:
            live = await self._discover(call, _PATIENTLY)
        except AppError as error:
            if error.params.status or error.code not in ("TIMEOUT", "CONNECTION_FAILED", "STREAM_TRUNCATED"):
                raise
            limits = self.config.timeouts.over(_BRIEFLY)
            await call.sleep(min(backoff(0.35, 0, 0.5), limits.connect, limits.read))
            live = await self._discover(call, _BRIEFLY)
        return usable_models(live, self.config.model_reasoning_efforts)

    async def refresh(self, call: Call, stale: Credential) -> Credential:
        url = (self.config.endpoints or {}).get("refresh") or join_url(self.base_url, "/auth/exchange_user_api_key")
        headers = {"authorization": f"Bearer {stale.refresh_token}", "content-type": "application/json"}
        try:
            tokens = await call.fetch_json(HttpRequest(url, headers, b"{}"), TOKENS)
        except Refusal as refusal:
            if refusal.retryable:
                raise
            message = "Cursor did not renew the login. Run ocx login cursor."
            raise AppError("UNAUTHORIZED", message, status=refusal.params.status) from None
        return msgspec.structs.replace(tokens.credential(), details=stale.details)

    async def _discover(self, call: Call, limits: ProviderTimeouts) -> Sequence[pb.ModelDetails]:
        """The account's models, under deadlines that fire without ending the call."""
        headers = {"content-type": UNARY, "x-session-id": str(uuid4())}
        request = self._address(call, "/agent.v1.AgentService/GetUsableModels", headers, b"")

        async def fetch(attempt: Call) -> bytes:
            return await attempt.read(await attempt.send(request), _DISCOVERY_BYTES)

        body = await run_call(call.aside(self.config.timeouts.over(limits)), fetch)
        try:
            live = pb.GetUsableModelsResponse.FromString(body).models
        except DecodeError:
            raise AppError("PROTOCOL_ERROR", "The model list is not a message of Cursor's protocol.") from None
        if not any(model.model_id for model in live):
            raise AppError("PROTOCOL_ERROR", "Cursor listed no model for this account.")
        return list(live)

    def _account(self, call: Call) -> Account:
        return self.base_url, sha256((call.access.token or "").encode()).hexdigest()

    def _prepare(
        self, turn: Turn, local_tools: Sequence[Tool], live: Sequence[pb.ModelDetails]
    ) -> tuple[Setting, Conversation, Run]:
        request = turn.request
        try:
            model = select(request.model, request.effort, self.config.model_reasoning_efforts, live)
            catalog = Catalog(request, local_tools)
            conversation = Conversation(self.memory, request, turn.access, model.family, catalog.notices)
            native_tools = bool(conversation.thread or Executor.runs_native_tools(self.config))
            setting = Setting(request, model, catalog, _time_zone(), native_tools and request.tool_choice != "none")
            return setting, conversation, build_run(setting, conversation.id, conversation.resumption)
        except _UNENCODABLE as error:
            raise AppError("INVALID_REQUEST", f"The request cannot be encoded ({type(error).__name__}).") from None

    def _link(self, call: Call, conversation_id: str) -> Link:
        address = partial(self._address, call)
        if self._http1:
            return Http1Link(call, address, conversation_id, partial(call.aside, call.timeouts))
        return Http2Link(call, address, conversation_id)

    def _address(self, call: Call, path: str, own: dict[str, str], body: bytes | AsyncIterator[bytes]) -> HttpRequest:
        headers = {
            **({"authorization": f"Bearer {call.access.token}"} if call.access.token else {}),
            "connect-protocol-version": "1",
            "x-ghost-mode": "true",
            "x-cursor-client-type": "cli",
            "x-cursor-client-version": (self.config.client_versions or {}).get("cursor", CLIENT_VERSION),
        }
        return HttpRequest(join_url(self.base_url, path), {**headers, **(self.config.headers or {}), **own}, body)


@cache
def _time_zone() -> str:
    """This machine's IANA zone, where the system names one."""
    named = os.environ.get("TZ", "").lstrip(":") or os.path.realpath("/etc/localtime")
    zone = named.rpartition("zoneinfo/")[2]
    return zone if "/" in zone and not os.path.isabs(zone) else "UTC"
