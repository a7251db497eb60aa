"""Ollama's records as events. Only `done: true` completes an answer, and no call is released before it."""

from collections.abc import Callable
from typing import Any

import msgspec

from ocx.adapters.ollama_native.messages import ANY_NAME, CALL_ID
from ocx.contract.errors import AppError
from ocx.contract.events import Finish, Usage
from ocx.contract.request import ToolCallPart
from ocx.framing.ndjson import NdjsonParser
from ocx.runtime.errors import Fault
from ocx.runtime.payloads import as_arguments, decode_json
from ocx.runtime.readers import FrameReader
from ocx.runtime.turn import Turn, check_call_count
from ocx.translate.names import ToolNames


class _Function(msgspec.Struct, gc=False):
    name: str = ""
    index: int | None = None
    arguments: dict[str, Any] | None = None


class _Call(msgspec.Struct, gc=False):
    function: _Function
    id: str | None = None


class _Message(msgspec.Struct, gc=False):
    content: str | None = None
    thinking: str | None = None
    tool_calls: list[_Call] | None = None


class _Record(msgspec.Struct, gc=False):
    message: _Message | None = None
    # `/api/generate` has these two in place of a message.
    response: str | None = None
    thinking: str | None = None
    done: bool = False
    done_reason: str | None = None
    prompt_eval_count: int | None = None
    eval_count: int | None = None
    error: Any = None
    status: Any = None


_RECORD = msgspec.json.Decoder(_Record)
# Any other reason is no whole answer: `load` and `unload` mean that nothing was generated.
_FINISHES: dict[str, Finish] = {"stop": "stop", "tool_calls": "stop", "length": "length"}


class OllamaReader(FrameReader[bytes]):
    def __init__(self, turn: Turn, classify: Callable[[Fault], AppError]) -> None:
        super().__init__(turn, NdjsonParser())
        self._classify = classify
        self._calls: dict[object, tuple[str | None, str, str]] = {}

    def on_frame(self, frame: bytes) -> None:
        if frame:
            self._read(self.turn.decode(_RECORD, frame))
        else:
            self.turn.heartbeat()

    def read_body(self, body: bytes) -> None:
        record = decode_json(_RECORD, body)
        if not (record.done or record.error):
            raise AppError("STREAM_TRUNCATED")
        self._read(record)

    def _read(self, record: _Record) -> None:
        turn = self.turn
        if record.error:
            raise self._classify(Fault.of_json({"error": record.error, "status": record.status}))
        if message := record.message:
            if message.tool_calls:
                self._hold(message.tool_calls)
            thinking, text = message.thinking, message.content
        else:
            thinking, text = record.thinking, record.response
        if thinking:
            turn.thinking(thinking)
        if text:
            turn.text(text)
        if record.done:
            self._finish(record)
        elif not text:
            turn.heartbeat()

    def _hold(self, calls: list[_Call]) -> None:
        in_this_record: set[object] = set()
        for call in calls:
            function = call.function
            if not function.name.strip():
                raise AppError("PROTOCOL_ERROR", "The provider sent a tool call with no name.")
            # A later record may restate a call. Parallel calls can share index 0, so the id and the name count too.
            key: object = (call.id or None, function.index, function.name)
            if key in in_this_record or (not call.id and function.index is None):
                key = len(self._calls)
            in_this_record.add(key)
            arguments = as_arguments(function.arguments or {})
            self.turn.count_arguments(len(arguments))
            self.turn.hold(len(call.id or "") + len(function.name))
            self._calls[key] = (call.id, function.name, arguments)
            check_call_count(len(self._calls))
        if len(self._calls) > 1 and self.turn.request.parallel_tool_calls is False:
            raise AppError("PROTOCOL_ERROR", "The model made several tool calls, though parallelToolCalls is false.")

    def _finish(self, record: _Record) -> None:
        turn = self.turn
        # Ollama leaves out a count of zero.
        if record.prompt_eval_count is not None or record.eval_count is not None:
            turn.usage = Usage(record.prompt_eval_count or 0, record.eval_count or 0)
        if self._calls:
            names = ToolNames(turn.request.tools, ANY_NAME)
            parts = (part for message in turn.request.messages for part in message.parts)
            used = {part.id for part in parts if isinstance(part, ToolCallPart)}
            for call_id, name, arguments in self._calls.values():
                usable = call_id and call_id not in used and CALL_ID.fullmatch(call_id)
                turn.open_call(call_id if usable else None, *names.restore(name)).release(arguments)
        turn.done(_FINISHES.get(record.done_reason or "stop", "incomplete"), record.done_reason)
