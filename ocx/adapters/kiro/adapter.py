"""The `kiro` adapter: its hosts, its bounded resends, and a turn of at most two requests."""

import asyncio
from collections.abc import Awaitable, Callable, Iterator, Mapping
from contextlib import aclosing, suppress
from functools import partial
from typing import Any, TypeVar
from weakref import WeakKeyDictionary

import httpx
import msgspec

from ocx.adapters.kiro import listing, owner
from ocx.adapters.kiro.account import HOSTS, REGION, RUNTIME_ORIGIN, VERSIONS, Account
from ocx.adapters.kiro.conversation import is_delivered
from ocx.adapters.kiro.errors import KIRO_ERRORS, blames_a_signature, blames_the_host
from ocx.adapters.kiro.plan import Plan
from ocx.adapters.kiro.reader import KiroReader
from ocx.adapters.kiro.renewal import renew
from ocx.adapters.kiro.throttle import Throttle
from ocx.contract.adapter import ConfigIssue, ModelInfo
from ocx.contract.config import ProviderConfig, ProviderTimeouts
from ocx.contract.credential import Credential
from ocx.contract.errors import AppError
from ocx.contract.request import Request
from ocx.runtime.adapter import Adapter
from ocx.runtime.addresses import join_url, origin_of
from ocx.runtime.call import Call, ConnectionFailure, Refusal, Steps, backoff, resend
from ocx.runtime.http.request import HttpRequest
from ocx.runtime.loop import run_call
from ocx.runtime.settings import JSON_KEYS, LIMIT_KEYS, is_header_value, key_set
from ocx.runtime.turn import Access, Turn

T = TypeVar("T")

_GENERATE = "AmazonCodeWhispererStreamingService.GenerateAssistantResponse"
_ENDPOINTS = ("fallback", "models", "refresh")
_OWNER_TIMEOUTS = ProviderTimeouts(connect=4, read=2)
_RESENDS, _FIRST_WAIT, _LONGEST_WAIT = 2, 0.15, 1


class KiroAdapter(Adapter):
    kind = "kiro"
    config_keys = key_set(
        "region profileArn noReasoningModels",
        *(f"endpoints.{name}" for name in _ENDPOINTS),
        *(f"clientVersions.{name}" for name in VERSIONS),
        *JSON_KEYS,
        *LIMIT_KEYS,
    )
    presets = {"kiro": ProviderConfig(base_url=HOSTS["runtime"].format("us-east-1"), api_key_env="KIRO_API_KEY")}
    default_preset = "kiro"
    default_timeouts = ProviderTimeouts(connect=200, idle=300)
    errors = KIRO_ERRORS

    def __init__(self, config: ProviderConfig | Mapping[str, Any], *, client: httpx.AsyncClient | None = None) -> None:
        parsed = ProviderConfig.parse(config)
        super().__init__(parsed, client=client)
        self._is_canonical = not (parsed.base_url or "").strip()
        # A key variable that is named but unset is a mistake to report, and no reason to use another account.
        if self._is_canonical and self.config.api_key is None and not (parsed.api_key_env or parsed.credential):
            self.config.credential = self.kind
        self._endpoints = self.config.endpoints or {}
        self._versions = VERSIONS | (self.config.client_versions or {})
        self._plans: WeakKeyDictionary[Turn, Plan] = WeakKeyDictionary()
        self._listing = listing.Listing()
        self._throttle: Throttle | None = None

    def config_issues(self) -> Iterator[ConfigIssue]:
        yield from super().config_issues()
        if self.config.region and not REGION.fullmatch(self.config.region):
            yield ConfigIssue("region", "must be an AWS region's name, such as us-east-1")
        if (arn := self.config.profile_arn) and not (arn.startswith("arn:") and is_header_value(arn)):
            yield ConfigIssue("profileArn", "must be an ARN, such as arn:aws:codewhisperer:us-east-1:<account>:...")
        if self._versions.keys() != VERSIONS.keys():
            yield ConfigIssue("clientVersions", f"takes only {', '.join(VERSIONS)}")
        if self._endpoints.keys() - _ENDPOINTS:
            yield ConfigIssue("endpoints", f"takes only {', '.join(_ENDPOINTS)}")

    # The codec.

    def build_request(self, request: Request, access: Access) -> HttpRequest:
        return self._addressed(Plan(request, self.config), access)

    def parse_stream(self, turn: Turn) -> KiroReader:
        """The reader leaves the turn open if the model must be asked to submit its answer."""
        plan = self._plan(turn)
        return KiroReader(turn, plan.mode, self.classify, plan.settle)

    def parse_response(self, body: bytes, turn: Turn) -> None:
        reader = self.parse_stream(turn)
        reader.feed(body)
        reader.close()

    def _plan(self, turn: Turn) -> Plan:
        if turn not in self._plans:
            self._plans[turn] = Plan(turn.request, self.config)
        return self._plans[turn]

    def _addressed(self, plan: Plan, access: Access) -> HttpRequest:
        account = Account.of(self.config, access)
        headers = account.headers(_GENERATE, self._versions)
        return self.json_request(self._url("runtime", account), plan.body(account), headers)

    def _url(self, host: str, account: Account) -> str:
        own = HOSTS[host].format(account.region) if self._is_canonical else join_url(self.base_url, "")
        return self._endpoints.get(host) or own

    def _managing(self, account: Account, target: str) -> dict[str, str]:
        return account.headers(target, self._versions) | {"accept": "*/*"} | (self.config.headers or {})

    # Credentials.

    def is_same_server(self, origin: str) -> bool:
        """Kiro's regions count as one server, since the login itself picks among them."""
        regional = all(RUNTIME_ORIGIN.fullmatch(each) for each in (origin, origin_of(self.base_url)))
        return regional or super().is_same_server(origin)

    async def refresh(self, call: Call, stale: Credential) -> Credential:
        from ocx.adapters.kiro.shared_login import renewed  # It loads SQLite, which a plain key does not need.

        return await renewed(stale, partial(renew, call, url=self._endpoints.get("refresh")), self.owner_of)

    async def owner_of(self, login: Credential) -> str | None:
        """The id of a login's user, or None if Kiro does not say."""

        def ask(call: Call) -> Awaitable[str]:
            account = Account.of(self.config, Access(login.token, login.details))
            return owner.user_id(call, account, self._url("models", account), self._managing(account, owner.TARGET))

        with suppress(AppError):
            return await run_call(Call(self.transport, _OWNER_TIMEOUTS, self.classify), ask)
        return None

    async def _renewing(self, call: Call, attempt: Callable[[], Awaitable[T]]) -> T:
        """A stored login that Kiro rejects is renewed, once. A bad token comes as a 403 as well as a 401."""
        try:
            return await attempt()
        except Refusal as refusal:
            rejected = call.access.token
            if refusal.code != "UNAUTHORIZED" or self.config.api_key or not self.config.credential:
                raise
            await self.sign_in(call, rejected=rejected)
            if call.access.token == rejected:
                raise
        return await attempt()

    # Calls.

    async def run_turn(self, call: Call, turn: Turn) -> Steps:
        """Unstreamed or not, the answer is the same event stream, read to its end."""
        plan = self._plan(turn)
        if is_delivered(turn.request):
            turn.done("stop", state=turn.request.state)
        while not turn.terminal:
            reader, response = self.parse_stream(turn), None
            try:
                response = await self._ask(call, plan)
                async with aclosing(call.stream(response, reader, turn)) as steps:
                    async for _ in steps:
                        yield
            except BaseException as error:
                if response is not None:
                    reader.release("commentary")
                    plan.charge(reader)
                # Sending the turn again would repeat what the caller has. A deadline arrives here as a cancellation.
                failure = error if isinstance(error, AppError) else call.deadline.reason
                if failure and reader.follows_output:
                    failure.retryable = False
                raise
            if not turn.terminal:
                yield

    async def _ask(self, call: Call, plan: Plan) -> httpx.Response:
        def attempt() -> Awaitable[httpx.Response]:
            return self.fetch_response(call, self._addressed(plan, call.access))

        try:
            response = await self._renewing(call, attempt)
        except Refusal as refusal:
            # A signature is no good if it is another model's, or was stored without its text. The turn needs none.
            if not (blames_a_signature(refusal) and plan.drop_reasoning()):
                raise
            response = await self._renewing(call, attempt)
        label = response.headers.get("content-type", "").lower()
        if "json" not in label and not label.startswith("text/"):
            return response
        fault = (await call.refusal(response)).fault
        if not fault.message:
            raise AppError("PROTOCOL_ERROR", "The answer is not an event stream. Check baseUrl.")
        raise self.classify(msgspec.structs.replace(fault, status=None))

    async def fetch_response(self, call: Call, request: HttpRequest) -> httpx.Response:
        throttle = self._throttle or Throttle(self.config.retry_on_429)
        if throttle.loop is not asyncio.get_running_loop():
            throttle = Throttle(self.config.retry_on_429)
        self._throttle = throttle

        def send(outgoing: HttpRequest) -> Awaitable[httpx.Response]:
            return throttle.send(call, lambda: resend(call, partial(call.send, outgoing), _after_reset, _RESENDS))

        try:
            return await send(request)
        except AppError as error:
            if not (self._is_canonical and blames_the_host(error)):
                raise
        older = self._url("fallback", Account.of(self.config, call.access))
        return await send(msgspec.structs.replace(request, url=older))

    async def fetch_models(self, call: Call) -> list[ModelInfo]:
        def attempt() -> Awaitable[list[ModelInfo]]:
            account = Account.of(self.config, call.access)
            return self._listing.get(
                call, account, self._url("models", account), self._managing(account, listing.TARGET)
            )

        return await self._renewing(call, attempt)


def _after_reset(error: AppError, failures: int) -> float | None:
    was_reset = isinstance(error, ConnectionFailure) and error.sent
    return backoff(_FIRST_WAIT, failures, _LONGEST_WAIT) if was_reset else None
