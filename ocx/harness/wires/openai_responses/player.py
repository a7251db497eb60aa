"""The Responses API stores a response unless told not to, and a later request may then name its items by id."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress

from ocx.harness.kit import Json, Player, ReceivedRequest, WireResponse


class StoringPlayer(Player):
    """The checks see a request with the stored items filled in, as the model does."""

    def answer(self, received: ReceivedRequest) -> WireResponse:
        if _stores(received):
            stored = {item["id"]: item for item in self._stored_items()}
            # What is stored needs no encrypted copy.
            received.json = {"include": ["reasoning.encrypted_content"], **received.json}
            if isinstance(given := received.json.get("input"), list):
                received.json["input"] = [_filled(item, stored) for item in given]
        return super().answer(received)

    def _stored_items(self) -> Iterator[Json]:
        for earlier in (each for each in self.requests if each.exchange and _stores(each)):
            body = earlier.exchange.response.body if earlier.exchange else b""
            for payload in re.findall(rb"(?m)^data: ?(.*)", body) or [body]:
                with suppress(ValueError, AttributeError, TypeError):
                    event = json.loads(payload)
                    items = [event.get("item"), *(event.get("response", event).get("output") or ())]
                    yield from (item for item in items if item and item.get("id"))


def _stores(received: ReceivedRequest) -> bool:
    return isinstance(received.json, dict) and received.json.get("store") is not False


def _filled(item: object, stored: dict[str, Json]) -> object:
    if not (isinstance(item, dict) and isinstance(item.get("id"), str) and (whole := stored.get(item["id"]))):
        return item
    if item.get("type") == "reasoning":
        return item | {"encrypted_content": item.get("encrypted_content") or whole.get("encrypted_content")}
    return whole if item.get("type", "item_reference") == "item_reference" and "role" not in item else item
