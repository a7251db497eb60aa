"""Reading `GET /models` as OpenAI defines it, and as the providers that copy it extend it."""

from typing import Any

import msgspec

from ocx.contract.adapter import ModelInfo


class _Model(msgspec.Struct):
    id: str
    name: Any = None
    context_length: Any = None
    context_window: Any = None
    max_context_length: Any = None


class _Page(msgspec.Struct):
    data: list[_Model] | None


# Together answers with a bare list.
MODEL_PAGE: msgspec.json.Decoder[_Page | list[_Model]] = msgspec.json.Decoder(_Page | list[_Model])


def model_infos(page: _Page | list[_Model]) -> list[ModelInfo]:
    infos = []
    for model in page if isinstance(page, list) else page.data or ():
        sizes = (model.context_length, model.context_window, model.max_context_length)
        name = model.name if isinstance(model.name, str) else None
        infos.append(ModelInfo(model.id, name, next((size for size in sizes if type(size) is int), None)))
    return infos
