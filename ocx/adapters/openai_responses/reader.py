"""A Responses answer as typed events. Text is given once, be it in deltas, a finished item or the last snapshot."""

from collections.abc import Callable, Iterator
from typing import Any

import msgspec

from ocx.adapters.openai_responses.frames import WIRE, Frame, Items, ResponsesReader, Snapshot, id_of
from ocx.contract.errors import AppError
from ocx.contract.events import ProviderBlock
from ocx.contract.request import Phase
from ocx.contract.shape import Json
from ocx.runtime.errors import Fault
from ocx.runtime.payloads import UNREADABLE, MalformedPayload, as_arguments
from ocx.runtime.turn import OpenCall, Turn
from ocx.translate.names import ToolNames

# The type of item that each kind of delta fills.
_DELTAS = {
    "response.output_text.delta": "message",
    "response.refusal.delta": "message",
    "response.reasoning_summary_text.delta": "reasoning",
    "response.reasoning_text.delta": "reasoning",
    "response.reasoning.delta": "reasoning",
    "response.function_call_arguments.delta": "function_call",
}
_PHASES: dict[str, Phase] = {"commentary": "commentary", "final_answer": "final_answer"}


class _Item(msgspec.Struct):
    type: str
    phase: Phase | None = None
    streamed: bool = False
    finished: bool = False
    call: OpenCall | None = None
    early: list[str] = []
    """Arguments that came before their call was announced."""


class EventReader(ResponsesReader):
    def __init__(self, turn: Turn, classify: Callable[[Fault], AppError]) -> None:
        super().__init__(turn, classify)
        self._items: Items[_Item] = Items(turn)
        self._all: list[_Item] = []
        self._names = ToolNames(turn.request.tools)

    def on_progress(self, frame: Frame, data: bytes) -> None:
        if kind := _DELTAS.get(frame.type):
            if not isinstance(delta := frame.delta, str):
                raise MalformedPayload
            item = self._items.find(frame.item_id, frame.output_index)
            if item is None or item.type != kind:
                item = self._new(kind, frame.item_id, frame.output_index)
            if delta:
                self._add(item, delta)
        elif frame.item and frame.type == "response.output_item.added":
            self._announce(self._item_of(frame.item, frame.output_index, opens=True), frame.item)
        elif frame.item and frame.type == "response.output_item.done":
            self._finish(self._item_of(frame.item, frame.output_index, opens=False), frame.item)
        else:
            # A hosted tool at work is progress, though it gives no event.
            self.turn.progressed |= "_call" in frame.type
            self.turn.heartbeat()

    def on_snapshot(self, snapshot: Snapshot, data: bytes, *, streamed: bool) -> None:
        for item, wire in self._paired(snapshot.output or []):
            self._finish(item, wire)
        if snapshot.finish == "stop":
            for item in self._all:
                if item.type == "function_call" and not item.finished:
                    (item.call or self.turn.open_call(None, None)).close()
        at_limit = snapshot.finish == "stop" and self._met_the_limit()
        self.turn.done("length" if at_limit else snapshot.finish, snapshot.reason)

    def _met_the_limit(self) -> bool:
        """Ollama, llama.cpp and vLLM call an answer completed though the output limit ended it."""
        turn = self.turn
        ends_in_calls = turn.calls and all(call.released for call in turn.calls.values())
        return not ends_in_calls and turn.usage is not None and turn.usage.output_tokens == turn.request.max_tokens

    def _paired(self, output: list[Json]) -> Iterator[tuple[_Item, Json]]:
        """The snapshot's items with the stream's. Ids may differ between the two, so order within a type decides."""
        for_type: dict[str, list[_Item]] = {}
        by_call_id = {item.call.id: item for item in self._all if item.call}
        for item in reversed(self._all):
            for_type.setdefault(item.type, []).append(item)
        for wire in output:
            kind = str(wire.get("type"))
            in_order = for_type[kind].pop() if for_type.get(kind) else None
            if known := by_call_id.get(wire.get("call_id", "")) or in_order:
                yield known, wire
            # A snapshot may split text that was streamed as one item.
            elif kind not in for_type or kind == "function_call":
                yield self._new(kind, None, None), wire

    def _new(self, kind: str, item_id: str | None, index: int | None) -> _Item:
        self.turn.hold(len(kind))
        self._all.append(item := _Item(kind))
        return self._items.add(item_id, index, item)

    def _item_of(self, wire: Json, index: int | None, *, opens: bool) -> _Item:
        kind, item_id = str(wire.get("type")), id_of(wire)
        item = self._items.find(item_id, index)
        if item is None and not opens:
            item = self._items.find(None, None)
            item = None if item is None or item.finished else item
        if item is None or item.type != kind or (opens and (item.call or item.finished)):
            return self._new(kind, item_id, index)
        # Some servers give every call one index, and announce none of them.
        if item.finished and item.call and wire.get("call_id") not in self.turn.calls:
            return self._new(kind, item_id, index)
        return item

    def _add(self, item: _Item, text: str) -> None:
        item.streamed = True
        if item.type == "message":
            self.turn.text(text, item.phase)
        elif item.type == "reasoning":
            self.turn.thinking(text)
        elif item.call:
            item.call.add(text)
        else:
            self.turn.count_arguments(len(text))
            item.early.append(text)

    def _announce(self, item: _Item, wire: Json) -> None:
        item.phase = item.phase or _PHASES.get(str(wire.get("phase")))
        self.turn.progressed = True
        if item.type == "function_call" and item.call is None and wire.get("name"):
            name, namespace = self._names.restore(wire["name"])
            call_id = wire.get("call_id") or wire.get("id")
            item.call = self.turn.open_call(call_id, name, namespace or wire.get("namespace"))
            item.call.add("".join(item.early), counted=True)

    def _finish(self, item: _Item, wire: Json) -> None:
        if item.finished:
            return None
        self._announce(item, wire)
        item.finished = True
        if item.type == "function_call":
            return self._finish_call(item.call or self.turn.open_call(None, None), wire)
        if item.type in ("message", "reasoning") and not item.streamed:
            self._add(item, _text(wire.get("summary")) + _text(wire.get("content")))
        if wire.get("encrypted_content") or item.type not in ("message", "reasoning"):
            self.turn.emit(ProviderBlock(WIRE, wire))
        return None

    def _finish_call(self, call: OpenCall, wire: Json) -> None:
        whole, sent = wire.get("arguments") or "", call.arguments
        whole = whole.lstrip() if isinstance(whole, str) else as_arguments(whole)
        if whole.startswith(sent):
            call.add(whole[len(sent) :])
        elif whole and not _same_json(whole, sent):
            raise AppError("PROTOCOL_ERROR", "A tool call's final arguments differ from those that were streamed.")
        if wire.get("status") != "incomplete":
            call.close()


def _text(parts: Any) -> str:
    if isinstance(parts, str):
        return parts
    try:
        return "".join(part.get("text") or part.get("refusal") or "" for part in parts or ())
    except (AttributeError, TypeError):
        raise MalformedPayload from None


def _same_json(first: str, second: str) -> bool:
    try:
        return bool(msgspec.json.decode(first) == msgspec.json.decode(second))
    except UNREADABLE:
        return False
