"""An account's models, kept for an hour. Not every account may list them, so the built-in list stands in."""

from time import monotonic
from urllib.parse import urlencode

import msgspec

from ocx.adapters.kiro.account import Account
from ocx.adapters.kiro.models import WINDOWS
from ocx.contract.adapter import ModelInfo
from ocx.contract.errors import AppError
from ocx.runtime.addresses import join_url
from ocx.runtime.call import Call
from ocx.runtime.expiring import Expiring
from ocx.runtime.http.request import HttpRequest

TARGET = "KiroControlPlaneBearerService.ListAvailableModels"
_PAGES, _MODELS, _KEPT_SECONDS = 20, 2000, 3600


class _Limits(msgspec.Struct, rename="camel"):
    max_input_tokens: int | None = None


class _Model(msgspec.Struct, rename="camel"):
    model_id: str
    model_name: str | None = None
    token_limits: _Limits | None = None


class _Page(msgspec.Struct, rename="camel"):
    models: list[_Model]
    next_token: str | None = None


_PAGE = msgspec.json.Decoder(_Page)


class Listing:
    def __init__(self) -> None:
        self._kept = Expiring[Account, list[ModelInfo]](lambda: monotonic(), _KEPT_SECONDS, entries=1)

    async def get(self, call: Call, account: Account, url: str, headers: dict[str, str]) -> list[ModelInfo]:
        if kept := self._kept.peek(account):
            return list(kept)
        try:
            if found := await _fetch(call, account, url, headers):
                self._kept.put(account, found)
                return list(found)
        except AppError as error:
            # A refused login would fail each turn too.
            if error.params.status == 401:
                raise
        return [ModelInfo(name, context_limit=size) for name, size in WINDOWS.items()]


async def _fetch(call: Call, account: Account, url: str, headers: dict[str, str]) -> list[ModelInfo]:
    found: dict[str, ModelInfo] = {}
    asking = {"origin": "AI_EDITOR", **({"profileArn": account.arn} if account.arn else {})}
    for _ in range(_PAGES):
        request = HttpRequest(join_url(url, f"?{urlencode(asking)}"), headers, msgspec.json.encode(asking))
        page = await call.fetch_json(request, _PAGE)
        for model in page.models:
            window = model.token_limits.max_input_tokens if model.token_limits else None
            found[model.model_id] = ModelInfo(model.model_id, model.model_name, window)
        if not page.next_token or len(found) >= _MODELS:
            break
        asking["nextToken"] = page.next_token
    return list(found.values())[:_MODELS]
