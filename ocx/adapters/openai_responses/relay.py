"""A Responses answer for a caller that speaks the wire itself. What needs no restoring passes byte for byte."""

from collections.abc import Callable, Iterator

import msgspec

from ocx.adapters.openai_responses.edits import without
from ocx.adapters.openai_responses.frames import ANY, ENDINGS, WIRE, Frame, Items, ResponsesReader, Snapshot, id_of
from ocx.adapters.openai_responses.lowering import Lowering
from ocx.contract.errors import AppError
from ocx.contract.events import ProviderBlock
from ocx.contract.limits import BODY_BYTES
from ocx.contract.request import Request
from ocx.contract.shape import Json
from ocx.runtime.errors import Fault
from ocx.runtime.payloads import MalformedPayload, decode_json, encode_json
from ocx.runtime.turn import Turn
from ocx.translate.responses.custom import InputStream, unwrap_input
from ocx.translate.responses.tools import CLIENT_CALL_TYPES

_ADDED, _DONE = "response.output_item.added", "response.output_item.done"
_ARGUMENTS = "response.function_call_arguments."
_KEEP_ALIVES = frozenset({"keepalive", "ping", "response.heartbeat", "response.in_progress"})


class Relayed(Request, kw_only=True):
    """The request of a relayed turn. `stream` is what the provider is asked for."""

    caller_streams: bool
    lowering: Lowering | None


class _Call(msgspec.Struct):
    """An item of the stream, as the caller knows it."""

    type: str
    id: str | None
    input: InputStream | None = None


class RelayReader(ResponsesReader):
    def __init__(self, turn: Turn, classify: Callable[[Fault], AppError], request: Relayed) -> None:
        super().__init__(turn, classify)
        self._streams = request.caller_streams
        self._lowering = request.lowering if request.lowering and request.lowering.changed else None
        self._calls: Items[_Call] = Items(turn)
        self._held: list[tuple[Frame, bytes]] = []
        self._finished: list[Json] = []
        self._finished_bytes = 0
        self._has_calls = self._has_cut_call = False

    def on_progress(self, frame: Frame, data: bytes) -> None:
        kind, item = frame.type, frame.item
        if item and kind == _DONE:
            self._has_calls |= item.get("type") in CLIENT_CALL_TYPES
            if not self._streams:
                self._keep(item, len(data))
            # Codex would run a call that was cut off.
            if self._is_cut(item):
                self._has_cut_call = True
                return
        if not self._streams:
            self.turn.heartbeat()
        elif self._lowering is None:
            self._pass(data)
        elif item and kind in (_ADDED, _DONE):
            self._item(self._lowering, frame, item, data)
        elif kind.startswith(_ARGUMENTS):
            self._arguments(frame, data)
        elif frame.response:
            event = decode_json(ANY, data)
            self._write(event | {"response": self._restored(event["response"])})
        else:
            self._pass(data)
        if kind not in _KEEP_ALIVES:
            self.turn.progressed = True

    def on_snapshot(self, snapshot: Snapshot, data: bytes, *, streamed: bool) -> None:
        if snapshot.finish == "stop" and (self._has_cut_call or any(map(self._is_cut, snapshot.output or ()))):
            raise AppError("PROTOCOL_ERROR", "The answer is said to be complete, but a tool call in it was cut off.")
        if self._lowering is None and streamed == self._streams:
            self._pass(data)
        else:
            body = decode_json(ANY, data)
            response = (body.get("response") or {}) if streamed else body
            if self._finished and not snapshot.output:
                # ChatGPT's backend leaves the items out of its last snapshot.
                response["output"] = self._finished
            response = self._restored(response)
            if not self._streams:
                self._write(response)
            else:
                for event in [body | {"response": response}] if streamed else _as_events(response):
                    self._write(event)
        self.turn.done(snapshot.finish, snapshot.reason)
        called = self._has_calls or any(item.get("type") in CLIENT_CALL_TYPES for item in snapshot.output or ())
        if self.turn.terminal and called and snapshot.finish == "stop":
            self.turn.terminal.finish = "tool_calls"

    def _is_cut(self, item: Json) -> bool:
        return _is_cut_call(self._lowering.restored(item) if self._lowering else item)

    def _keep(self, item: Json, size: int) -> None:
        self._finished.append(item)
        self._finished_bytes += size
        if self._finished_bytes > BODY_BYTES:
            raise AppError("PROTOCOL_ERROR", f"The answer is larger than the limit of {BODY_BYTES} bytes.")

    def _pass(self, data: bytes) -> None:
        self.turn.events.append(ProviderBlock(WIRE, msgspec.Raw(data)))

    def _write(self, event: Json) -> None:
        self._pass(encode_json(event))

    def _restored(self, response: Json) -> Json:
        if lowering := self._lowering:
            response |= {key: value for key, value in lowering.echoed.items() if key in response}
            if response.get("output"):
                response["output"] = [lowering.restored(item) for item in response["output"]]
        return response

    def _item(self, lowering: Lowering, frame: Frame, item: Json, data: bytes) -> None:
        restored = lowering.restored(item)
        if frame.type == _ADDED or not self._calls.find(id_of(item), frame.output_index):
            call = _Call(str(restored.get("type")), id_of(restored))
            self.turn.hold(len(call.type))
            call.input = InputStream() if call.type == "custom_tool_call" else None
            self._calls.add(id_of(item), frame.output_index, call)
        if frame.type == _DONE:
            self._release_held()
        if restored is item:
            self._pass(data)
        else:
            event = decode_json(ANY, data)
            self._write(event | {"item": lowering.restored(event["item"])})
        self._release_held()

    def _release_held(self) -> None:
        held, self._held = self._held, []
        for frame, data in held:
            self._arguments(frame, data, counted=True)

    def _arguments(self, frame: Frame, data: bytes, *, counted: bool = False) -> None:
        call = self._calls.find(frame.item_id, frame.output_index)
        if call is None:
            # Until its item comes, nothing says whether the caller may see this.
            self.turn.count_arguments(0 if counted else len(data))
            self._held.append((frame, data))
        elif call.input:
            self._custom_input(call, call.input, frame, decode_json(ANY, data))
        elif call.type != "tool_search_call":
            self._function_arguments(frame, data)

    def _function_arguments(self, frame: Frame, data: bytes) -> None:
        if self._lowering and frame.type.endswith(".done"):
            event = decode_json(ANY, data)
            if tool := self._lowering.changed.get(str(event.get("name"))):
                return self._write(event | {"name": tool.name})
        return self._pass(data)

    def _custom_input(self, call: _Call, stream: InputStream, frame: Frame, event: Json) -> None:
        head = without(event, "arguments", "name", "delta") | {"item_id": call.id}
        is_last = frame.type.endswith(".done")
        if not isinstance(text := event.get("arguments" if is_last else "delta") or "", str):
            raise MalformedPayload
        whole = unwrap_input(text) if is_last else None
        if delta := stream.feed(text) if whole is None else stream.rest(whole):
            self._write(head | {"type": "response.custom_tool_call_input.delta", "delta": delta})
        if whole is not None:
            self._write(head | {"type": "response.custom_tool_call_input.done", "input": whole})


def _is_cut_call(item: Json) -> bool:
    return item.get("type") in CLIENT_CALL_TYPES and item.get("status") == "incomplete"


def _as_events(response: Json) -> Iterator[Json]:
    """A whole body as the least stream that says the same, for a server that ignored `stream`."""
    events: list[Json] = [{"type": "response.created", "response": response | {"status": "in_progress", "output": []}}]
    for index, item in enumerate(response.get("output") or ()):
        kinds = (_ADDED,) if _is_cut_call(item) else (_ADDED, _DONE)
        events += ({"type": kind, "output_index": index, "item": item} for kind in kinds)
    ending = f"response.{response.get('status') or 'completed'}"
    events.append({"type": ending if ending in ENDINGS else "response.incomplete", "response": response})
    return (event | {"sequence_number": number} for number, event in enumerate(events))
