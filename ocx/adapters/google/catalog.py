"""Each mode's model list, as ids that a request can name."""

from urllib.parse import urlencode

import msgspec

from ocx.contract.adapter import ModelInfo
from ocx.contract.errors import AppError
from ocx.contract.limits import MIB
from ocx.contract.shape import Shape
from ocx.runtime.addresses import join_url
from ocx.runtime.call import Call
from ocx.runtime.http.request import HttpRequest

VERTEX_MODELS = ("gemini-3.1-pro-preview", "gemini-3-flash-preview", "gemini-2.5-pro", "gemini-2.5-flash")
_PAGE_BYTES, _PAGES, _MODELS = 4 * MIB, 100, 2000


class _Model(Shape):
    name: str
    display_name: str | None = None
    input_token_limit: int | None = None


class _Page(Shape):
    models: list[_Model] = []
    next_page_token: str | None = None


class _Offer(Shape):
    display_name: str | None = None
    max_tokens: int | None = None
    supports_images: bool | None = None


class _Group(Shape):
    model_ids: list[str] = []


class _Sort(Shape):
    groups: list[_Group] = []


class _Tiered(Shape):
    flash: list[str] = []


class _Offers(Shape):
    models: dict[str, _Offer]
    agent_model_sorts: list[_Sort] = []
    tiered_model_ids: _Tiered = msgspec.field(default_factory=_Tiered)


_PAGE, _OFFERS = msgspec.json.Decoder(_Page), msgspec.json.Decoder(_Offers)


async def studio_models(call: Call, url: str, headers: dict[str, str]) -> list[ModelInfo]:
    found: dict[str, ModelInfo] = {}
    query, tokens = {"pageSize": "1000"}, set[str]()
    while len(tokens) < _PAGES and len(found) <= _MODELS:
        request = HttpRequest(join_url(url, f"?{urlencode(query)}"), headers, method="GET")
        page = await call.fetch_json(request, _PAGE, _PAGE_BYTES)
        for model in page.models:
            id_ = model.name.removeprefix("models/")
            found[id_] = ModelInfo(id_, model.display_name, model.input_token_limit)
        if not page.next_page_token or page.next_page_token in tokens:
            return list(found.values())
        tokens.add(page.next_page_token)
        query["pageToken"] = page.next_page_token
    raise AppError("PROTOCOL_ERROR", f"The model list goes on past {_MODELS} models or {_PAGES} pages.")


async def code_assist_models(call: Call, request: HttpRequest) -> list[ModelInfo]:
    """Only the models that are offered to agents: the rest serve an editor's own features."""
    offers = await call.fetch_json(request, _OFFERS, _PAGE_BYTES)
    ids = [id_ for sort in offers.agent_model_sorts for group in sort.groups for id_ in group.model_ids]
    found = {id_: offers.models.get(id_, _Offer()) for id_ in (*ids, *offers.tiered_model_ids.flash)}
    return [ModelInfo(id_, each.display_name, each.max_tokens, each.supports_images) for id_, each in found.items()]
