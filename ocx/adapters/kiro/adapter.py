"""The `kiro` adapter: its hosts, its bounded resends, and a turn of at most two requests."""

import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import aclosing
from functools import partial
from typing import Any
from urllib.parse import urlencode
from uuid import uuid4

import httpx
import msgspec

from ocx.adapters.kiro import usage
from ocx.adapters.kiro.account import HOSTS, REGION, VERSIONS, Account, checked_region
from ocx.adapters.kiro.completion import conclude
from ocx.adapters.kiro.conversation import Side, is_delivered, sides_of
from ocx.adapters.kiro.errors import KIRO_ERRORS, WRONG_HOST, WRONG_HOST_STATUSES
from ocx.adapters.kiro.models import WINDOWS, Effort, effort_of, wire_model
from ocx.adapters.kiro.reader import CONVERSATION_ID, KiroReader, Mode
from ocx.adapters.kiro.throttle import Throttle
from ocx.adapters.kiro.tools import Catalog, Json
from ocx.contract.adapter import ConfigIssue, ModelInfo
from ocx.contract.config import ProviderConfig, ProviderTimeouts
from ocx.contract.credential import Credential
from ocx.contract.errors import AppError
from ocx.runtime.adapter import Adapter
from ocx.runtime.addresses import join_url
from ocx.runtime.call import Call, ConnectionFailure, Refusal, Steps, backoff, resend
from ocx.runtime.transport import HttpRequest
from ocx.runtime.turn import Turn

_GENERATE = "AmazonCodeWhispererStreamingService.GenerateAssistantResponse"
_LIST = "KiroControlPlaneBearerService.ListAvailableModels"
_MODEL_PAGES, _MODELS = 20, 2000


class _Grant(msgspec.Struct, rename="camel"):
    access_token: str
    refresh_token: str | None = None
    expires_in: float = 3600


class _Model(msgspec.Struct, rename="camel"):
    model_id: str
    model_name: str | None = None
    token_limits: dict[str, int | None] | None = None


class _ModelPage(msgspec.Struct, rename="camel"):
    models: list[_Model]
    next_token: str | None = None


_GRANT, _PAGE = msgspec.json.Decoder(_Grant), msgspec.json.Decoder(_ModelPage)


class KiroAdapter(Adapter):
    kind = "kiro"
    presets = {"kiro": ProviderConfig(base_url=HOSTS["runtime"].format("us-east-1"), api_key_env="KIRO_API_KEY")}
    default_preset = "kiro"
    default_timeouts = ProviderTimeouts(connect=200, idle=300)
    errors = KIRO_ERRORS

    def __init__(self, config: ProviderConfig | Mapping[str, Any], *, client: httpx.AsyncClient | None = None) -> None:
        parsed = ProviderConfig.parse(config)
        super().__init__(parsed, client=client)
        self._is_canonical = not parsed.base_url
        if self._is_canonical and not (self.config.api_key or self.config.credential):
            self.config.credential = self.kind
        self._versions = VERSIONS | (self.config.client_versions or {})
        self._throttle = Throttle()

    def config_issues(self) -> Iterator[ConfigIssue]:
        yield from super().config_issues()
        if self.config.region and not REGION.fullmatch(self.config.region):
            yield ConfigIssue("region", "must be an AWS region's name, such as us-east-1")
        if self._versions.keys() != VERSIONS.keys():
            yield ConfigIssue("clientVersions", f"takes only {', '.join(VERSIONS)}")

    async def run_turn(self, call: Call, turn: Turn) -> Steps:
        """Unstreamed or not, the answer is the same event stream, read to its end."""
        request = turn.request
        if request.response_format or request.service_tier:
            raise self._lacks("structured output or service tiers")
        model = wire_model(request.model)
        catalog, effort = Catalog(request, model), effort_of(request, model)
        given = str((request.state or {}).get("kiroConversation", ""))
        state = {
            "kiroConversation": given if CONVERSATION_ID.fullmatch(given) and not request.purpose else str(uuid4())
        }
        if is_delivered(request):
            turn.done("stop", state=request.state)
            return
        said = None
        modes: tuple[Mode, ...] = ("required", "fallback") if catalog.entries else ("disabled",)
        for mode in modes:
            sides = sides_of(request, model, catalog, effort.instructions, said)
            reader = KiroReader(turn, mode, self.classify)
            try:
                response = await self._ask(call, partial(self._body, sides, model, catalog, effort, state))
                try:
                    async with aclosing(call.stream(response, reader, turn)) as steps:
                        async for _ in steps:
                            yield
                finally:
                    turn.usage = usage.summed(turn.usage, usage.of_response(reader, sides, catalog, model))
                state["kiroConversation"] = reader.conversation_id or state["kiroConversation"]
                if conclude(reader, catalog.names, (request.state or {}) if request.purpose else state):
                    return
            except AppError as error:
                # Sending the turn again would repeat what the caller already has.
                error.retryable &= said is None and not (reader.texts or reader.thoughts)
                raise
            said = "".join(reader.texts)
            yield

    def _body(
        self, sides: list[Side], model: str, catalog: Catalog, effort: Effort, state: Json, account: Account
    ) -> Json:
        *history, current = (
            side.as_json(model, account.origin, catalog.entries * (side is sides[-1])) for side in sides
        )
        conversation = {
            "chatTriggerType": "MANUAL",
            "conversationId": state["kiroConversation"],
            "currentMessage": current,
        }
        conversation |= {"history": history} if history else {}
        conversation |= {} if account.is_ide else {"agentTaskType": "vibe", "agentContinuationId": str(uuid4())}
        optional = {"profileArn": account.arn, "additionalModelRequestFields": effort.fields}
        return {"conversationState": conversation, **{name: value for name, value in optional.items() if value}}

    async def _ask(self, call: Call, body: Callable[[Account], Json]) -> httpx.Response:
        """A stored login that Kiro rejects is renewed, once."""

        def request() -> HttpRequest:
            account = Account.of(self.config, call.access)
            return self.json_request(
                self._url("runtime", account), body(account), account.headers(_GENERATE, self._versions)
            )

        try:
            response = await self.fetch_response(call, request())
        except Refusal as refusal:
            rejected = call.access.token
            if refusal.code != "UNAUTHORIZED" or self.config.api_key or not self.config.credential:
                raise
            await self.sign_in(call, rejected=rejected)
            if call.access.token == rejected:
                raise
            response = await self.fetch_response(call, request())
        label = response.headers.get("content-type", "").lower()
        if "json" in label or label.startswith("text/"):
            fault = (await call.refusal(response)).fault
            fault.status = None
            raise (
                self.classify(fault)
                if fault.message
                else AppError("PROTOCOL_ERROR", "The answer is not an event stream.")
            )
        return response

    async def fetch_response(self, call: Call, request: HttpRequest) -> httpx.Response:
        def after_reset(error: AppError, failures: int) -> float | None:
            return backoff(0.15, failures, 1) if isinstance(error, ConnectionFailure) and error.sent else None

        async def send(outgoing: HttpRequest) -> httpx.Response:
            return await self._throttle.send(call, lambda: resend(call, partial(call.send, outgoing), after_reset, 2))

        try:
            return await send(request)
        except AppError as error:
            if not (self._is_canonical and _blames_the_host(error)):
                raise
        return await send(
            msgspec.structs.replace(request, url=self._url("fallback", Account.of(self.config, call.access)))
        )

    def _url(self, host: str, account: Account) -> str:
        own = HOSTS[host].format(account.region) if self._is_canonical else join_url(self.base_url, "/")
        return (self.config.endpoints or {}).get(host) or own

    async def fetch_models(self, call: Call) -> list[ModelInfo]:
        account, found = Account.of(self.config, call.access), dict[str, ModelInfo]()
        asking = {"origin": "AI_EDITOR", **({"profileArn": account.arn} if account.arn else {})}
        try:
            for _ in range(_MODEL_PAGES):
                url = join_url(self._url("models", account), f"/?{urlencode(asking)}")
                headers = account.headers(_LIST, self._versions) | {"accept": "*/*"} | (self.config.headers or {})
                page = await call.fetch_json(HttpRequest(url, headers, msgspec.json.encode(asking)), _PAGE)
                for model in page.models:
                    found[model.model_id] = ModelInfo(
                        model.model_id, model.model_name, (model.token_limits or {}).get("maxInputTokens")
                    )
                if not page.next_token or len(found) >= _MODELS:
                    break
                asking["nextToken"] = page.next_token
        except AppError as error:
            # Not every account may list models. A refused login, though, would fail each turn too.
            if error.params.status == 401:
                raise
            found.clear()
        return list(found.values())[:_MODELS] or [ModelInfo(name, context_limit=size) for name, size in WINDOWS.items()]

    async def refresh(self, call: Call, stale: Credential) -> Credential:
        client = {name: stale.details[name] for name in ("clientId", "clientSecret") if name in stale.details}
        call.secrets.append(client.get("clientSecret", ""))
        region = checked_region(stale.details.get("ssoRegion") or stale.details.get("region"))
        url = (self.config.endpoints or {}).get("refresh") or HOSTS["oidc" if client else "social"].format(region)
        body: Json = {"refreshToken": stale.refresh_token}
        if client:
            body |= {"grantType": "refresh_token", **client}
        try:
            grant = await call.fetch_json(
                HttpRequest(url, {"content-type": "application/json"}, msgspec.json.encode(body)), _GRANT
            )
        except Refusal as refusal:
            if refusal.retryable:
                raise
            raise AppError("UNAUTHORIZED", "Kiro did not renew the login. Run ocx login kiro.") from None
        return Credential(grant.access_token, grant.refresh_token, time.time() + grant.expires_in, stale.details)


def _blames_the_host(error: AppError) -> bool:
    if isinstance(error, Refusal):
        fault = error.fault
        return fault.status in WRONG_HOST_STATUSES or WRONG_HOST.holds(
            fault.status, [code.lower() for code in fault.codes], ""
        )
    return isinstance(error, ConnectionFailure) and not error.sent
