"""Mending a relayed stream where OpenAI's SDKs would refuse it. An event that needs nothing keeps its bytes."""

from typing import Any

import msgspec

from ocx.contract.errors import AppError
from ocx.contract.limits import ARGUMENT_CHARS, HELD_CHARS
from ocx.contract.shape import Json
from ocx.runtime.payloads import decode_json
from ocx.runtime.turn import check_call_count, is_json_object
from ocx.translate.responses.tools import CLIENT_CALL_TYPES

_ADDED, _DONE = "response.output_item.added", "response.output_item.done"
_ARGUMENTS = "response.function_call_arguments."
_LEAST_ITEM_BYTES = 1024
_IN_CONTENT = ("response.output_text.", "response.content_part.", "response.refusal.", "response.reasoning_text.")


class _Head(msgspec.Struct):
    type: str = ""
    sequence_number: Any = None
    output_index: int | None = None
    content_index: int | None = None
    item_id: str | None = None
    item: Json | None = None
    response: Json | None = None


_HEAD, _WHOLE = msgspec.json.Decoder(_Head), msgspec.json.Decoder(Json)


class Mender:
    """llama.cpp leaves indexes out, and some gateways change ids at each event or send arguments before their item."""

    def __init__(self) -> None:
        self.response: Json = {}
        """The latest snapshot."""
        self.number = -1
        """The latest sequence number."""
        self._items: dict[int, Json] = {}
        self._indexes: dict[str, int] = {}
        self._early: dict[int | str | None, list[bytes]] = {}
        """Arguments that wait for their item, by its index or else its id."""
        self._early_bytes = self._item_bytes = self._calls = 0
        self._has_broken_call = False

    def feed(self, data: bytes) -> list[tuple[str, bytes]]:
        """The events to send in this one's place, each with its type."""
        head = decode_json(_HEAD, data)
        self.number = head.sequence_number if type(head.sequence_number) is int else self.number + 1
        if head.type == _DONE and _is_broken_call(head.item or {}):
            self._has_broken_call = True
            return []
        if head.type == "response.completed" and self._has_broken_call:
            raise AppError("PROTOCOL_ERROR", "A tool call's arguments are not a whole JSON object.", retryable=True)
        if head.type.startswith(_ARGUMENTS) and self._index(head) not in self._items:
            self._early_bytes += len(data)
            if self._early_bytes > ARGUMENT_CHARS:
                raise AppError("PROTOCOL_ERROR", f"Tool arguments are longer than the limit of {ARGUMENT_CHARS}.")
            self._early.setdefault(head.item_id if head.output_index is None else head.output_index, []).append(data)
            return []
        if head.type != _ADDED or not head.item:
            return [self._mended(head, data)]
        self._count(head.item, len(data))
        announcement = self._mended(head, data)
        held = [*self._early.pop(str(head.item.get("id")), ()), *self._early.pop(self._index(head), ())]
        return [announcement, *(self._mended(decode_json(_HEAD, each), each) for each in held)]

    def _count(self, item: Json, size: int) -> None:
        self._item_bytes += max(size, _LEAST_ITEM_BYTES)
        self._calls += item.get("type") in CLIENT_CALL_TYPES
        if self._item_bytes > HELD_CHARS:
            raise AppError("PROTOCOL_ERROR", f"The answer's items are larger than the limit of {HELD_CHARS} bytes.")
        check_call_count(self._calls)

    def _index(self, head: _Head) -> int | None:
        if head.output_index is not None:
            return head.output_index
        return self._indexes.get(head.item_id or str((head.item or {}).get("id")))

    def _mended(self, head: _Head, data: bytes) -> tuple[str, bytes]:
        changes = self._of_snapshot(head.response) if head.response else self._of_item(head)
        return head.type, msgspec.json.encode(decode_json(_WHOLE, data) | changes) if changes else data

    def _of_item(self, head: _Head) -> Json:
        index = self._index(head)
        if head.type == _ADDED and head.item:
            index = len(self._items) if index is None else index
            self._items[index] = head.item
            if isinstance(item_id := head.item.get("id"), str):
                self._indexes[item_id] = index
        if index is None or index not in self._items:
            return {}
        changes: Json = {"output_index": index} if head.output_index is None else {}
        if head.content_index is None and head.type.startswith(_IN_CONTENT):
            changes["content_index"] = 0
        announced = self._items[index].get("id")
        if announced and head.item_id not in (None, announced):
            changes["item_id"] = announced
        if head.item and (item := self._renamed(index, head.item)) is not head.item:
            changes["item"] = item
        return changes

    def _of_snapshot(self, given: Json) -> Json:
        response = given | ({"id": self.response["id"]} if "id" in self.response else {})
        if isinstance(output := given.get("output"), list) and len(output) == len(self._items):
            response["output"] = [self._renamed(index, item) for index, item in enumerate(output)]
        self.response = response
        return {} if response == given else {"response": response}

    def _renamed(self, index: int, item: Json) -> Json:
        """The item under the id with which it was announced."""
        announced = self._items.get(index, {})
        is_same = all(item.get(key) == announced.get(key) for key in ("type", "call_id"))
        is_stray = announced.get("id") and str(item.get("id")) not in self._indexes
        return item | {"id": announced["id"]} if is_same and is_stray else item


def _is_broken_call(item: Json) -> bool:
    arguments = item.get("arguments") if item.get("type") == "function_call" else None
    return isinstance(arguments, str) and arguments.strip() not in ("", "null") and not is_json_object(arguments)
