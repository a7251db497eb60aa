"""Messages events as ours. An answer is complete at its stop reason, and no call is released before that."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

import msgspec

from ocx.adapters.anthropic.frames import Answer, Counts, Delta, StreamEvent
from ocx.adapters.anthropic.messages import WIRE
from ocx.contract.errors import AppError
from ocx.contract.events import Finish, ProviderBlock, RedactedThinking, ThinkingSignature
from ocx.contract.limits import CALLS
from ocx.contract.shape import Json
from ocx.runtime.errors import Fault
from ocx.runtime.payloads import MalformedPayload, as_arguments, decode_json, rejoin
from ocx.runtime.readers import SseReader
from ocx.runtime.turn import OpenCall, Turn
from ocx.translate.names import ToolNames

_EVENT = msgspec.json.Decoder(StreamEvent)
_ANSWER = msgspec.json.Decoder(Answer)
_ANY = msgspec.json.Decoder()
_FINISHES: dict[str | None, Finish] = {
    **dict.fromkeys((None, "end_turn", "stop_sequence", "tool_use"), "stop"),
    **dict.fromkeys(("stop", "tool_calls"), "stop"),  # gateways
    "max_tokens": "length",
    "model_context_window_exceeded": "length",
    "refusal": "content_filter",
    "content_filter": "content_filter",  # gateways
    "pause_turn": "incomplete",
    "compaction": "incomplete",
}
_FAILURES = {
    "error": "The provider ended the answer with an error.",  # gateways
    "schema_enforcement_failed": "The provider could not hold the answer to its schema. Discard it.",
}
_THINKING = ("thinking", "reasoning")


class _Block(msgspec.Struct):
    """A content block that has started: what its start said, and the fragments held until its end."""

    kind: str
    fields: Json
    held: list[str] = []
    call: OpenCall | None = None
    cut: bool = False


class MessagesReader(SseReader):
    def __init__(self, turn: Turn, classify: Callable[[Fault], AppError], *, updates: bool = False) -> None:
        """With `updates`, the text of a thinking block is a progress note for the user."""
        super().__init__(turn)
        self._classify = classify
        self._updates = updates
        self._names: ToolNames | None = None
        self._open: dict[int | None, _Block] = {}
        self._calls: list[_Block] = []
        self._latest: _Block | None = None
        self._counts = Counts()
        self._reason: str | None = None
        self._named = False

    def on_event(self, name: bytes | None, data: bytes) -> None:
        if handler := _HANDLERS.get(name):
            self._named = True
            handler(self, self.turn.decode(_EVENT, data))
        elif name == b"error":
            raise self._error(data)
        elif name in (None, b"", b"message"):
            self._unnamed(data)
        else:
            self.turn.heartbeat()

    def _unnamed(self, data: bytes) -> None:
        """Some gateways drop the event names, which leaves the payload's type."""
        try:
            payload = decode_json(_ANY, data)
        except MalformedPayload:
            # Beside named events this is noise. Without them, it may have been part of the answer.
            if self._named or not data.lstrip().startswith(b"{"):
                return
            raise
        if isinstance(payload, dict):
            if handler := _HANDLERS.get(str(payload.get("type")).encode()):
                handler(self, self.turn.decode(_EVENT, data))
            elif payload.get("type") == "error" or payload.get("error"):
                raise self._error(data)
            else:
                self.turn.heartbeat()

    def is_complete(self) -> bool:
        return self._reason is not None

    def on_end(self) -> None:
        if self._reason:
            self._finish()

    def read_body(self, data: bytes) -> None:
        answer = decode_json(_ANSWER, data)
        if answer.content is None and not answer.stop_reason:
            fault = Fault.of_json(decode_json(_ANY, data))
            if fault.message or "error" in fault.codes:
                raise self._classify(fault)
            raise AppError("PROTOCOL_ERROR", "The answer holds no content.")
        self._read_answer(answer)
        self._finish()

    def _read_answer(self, answer: Answer) -> None:
        self._note(answer.usage, answer.stop_reason)
        for fields in answer.content or ():
            self._end(self._begin(fields))

    def _message_start(self, event: StreamEvent) -> None:
        self._read_answer(event.message or Answer())
        self.turn.heartbeat()

    def _block_start(self, event: StreamEvent) -> None:
        if unended := self._open.pop(event.index, None):
            self._end(unended)
        if event.content_block is None:
            raise MalformedPayload
        if len(self._open) >= CALLS:
            raise AppError("PROTOCOL_ERROR", f"The answer has more than the limit of {CALLS} open blocks.")
        self._open[event.index] = self._begin(event.content_block)

    def _block_delta(self, event: StreamEvent) -> None:
        delta = event.delta
        if delta is None:
            raise MalformedPayload
        if delta.type == "text_delta":
            self.turn.text(delta.text or "")
        else:
            self._other_delta(delta, self._open.get(event.index))

    def _other_delta(self, delta: Delta, block: _Block | None) -> None:
        turn = self.turn
        match delta.type:
            case "thinking_delta" | "reasoning_delta":
                self._think(block, delta.thinking or delta.reasoning or "")
            case "input_json_delta" if delta.partial_json:
                if block is None:
                    raise AppError("PROTOCOL_ERROR", "The provider sent arguments outside any tool call.")
                if block.call:
                    block.call.add(delta.partial_json)
                else:
                    self._hold(block, delta.partial_json)
            case "signature_delta" if delta.signature:
                if block and block.kind in _THINKING:
                    turn.hold(len(delta.signature))
                    block.fields["signature"] = delta.signature
                else:
                    turn.emit(ThinkingSignature(delta.signature))
            case "compaction_delta" if block:
                summary = {"content": delta.content, "encrypted_content": delta.encrypted_content}
                turn.hold(len(str(summary)))
                block.fields |= {key: value for key, value in summary.items() if value is not None}

    def _block_stop(self, event: StreamEvent) -> None:
        if block := self._open.pop(event.index, None):
            block.cut = bool(event.incomplete)
            self._end(block)

    def _message_delta(self, event: StreamEvent) -> None:
        self._note(event.usage, event.delta.stop_reason if event.delta else None)

    def _note(self, counts: Counts | None, reason: str | None) -> None:
        if counts:
            self._counts.overlay(counts)
            self.turn.usage = self._counts.usage()
        self._reason = reason or self._reason

    def _begin(self, fields: Json) -> _Block:
        turn = self.turn
        turn.progressed = True
        turn.hold(len(str(fields)))
        self._latest = block = _Block(_string(fields, "type"), fields)
        if block.kind == "text":
            turn.text(_string(fields, "text"))
        elif block.kind in _THINKING:
            self._think(block, _string(fields, block.kind))
        elif block.kind == "tool_use":
            self._names = self._names or ToolNames(turn.request.tools)
            block.call = turn.open_call(_string(fields, "id").strip(), *self._names.restore(_string(fields, "name")))
            self._calls.append(block)
        return block

    def _think(self, block: _Block | None, text: str) -> None:
        if self._updates and block:
            self._hold(block, text)
        else:
            self.turn.thinking(text)

    def _hold(self, block: _Block, text: str) -> None:
        if text:
            self.turn.hold(len(text))
            block.held.append(text)
            self.turn.progressed = True
            self.turn.heartbeat()

    def _end(self, block: _Block) -> None:
        turn, fields, held = self.turn, block.fields, rejoin("".join(block.held))
        if block.kind in _THINKING:
            signature = _string(fields, "signature")
            if held and signature:
                return turn.text(held, "commentary", signature)
            turn.thinking(held)
            if signature:
                turn.emit(ThinkingSignature(signature))
        elif block.kind == "redacted_thinking":
            turn.emit(RedactedThinking(_string(fields, "data")))
        elif block.kind not in ("text", "tool_use", "") and not block.cut:
            # Input that does not parse was cut off, and the API would refuse the block next turn.
            with suppress(MalformedPayload):
                whole = {**fields, "input": decode_json(_ANY, held.encode())} if held.strip() else fields
                turn.emit(ProviderBlock(WIRE, whole))
        return None

    def _finish(self, _: StreamEvent | None = None) -> None:
        if failure := _FAILURES.get(self._reason or ""):
            raise AppError("SERVER_ERROR", failure, detail=self._reason)
        for block in self._open.values():
            self._end(block)
        finish = _FINISHES.get(self._reason, "incomplete")
        for block in self._calls:
            self._release(block, interrupted=finish != "stop" and block is self._latest)
        self.turn.done(finish, self._reason)

    def _release(self, block: _Block, *, interrupted: bool) -> None:
        call = block.call
        if call is None or block.cut:
            return
        if call.arguments:
            call.close()
        # The API closes the `input` of a call that it cut off, so an object there proves nothing.
        elif not interrupted:
            given: Any = block.fields.get("input") or {}
            call.add(given if isinstance(given, str) else as_arguments(given)).close()

    def _error(self, data: bytes) -> AppError:
        is_json = data.lstrip().startswith(b"{")
        return self._classify(Fault.of_json(decode_json(_ANY, data)) if is_json else Fault())


_HANDLERS: dict[bytes | None, Callable[[MessagesReader, StreamEvent], None]] = {
    b"message_start": MessagesReader._message_start,
    b"content_block_start": MessagesReader._block_start,
    b"content_block_delta": MessagesReader._block_delta,
    b"content_block_stop": MessagesReader._block_stop,
    b"message_delta": MessagesReader._message_delta,
    b"message_stop": MessagesReader._finish,
}


def _string(fields: Json, key: str) -> str:
    value = fields.get(key)
    if value is not None and not isinstance(value, str):
        raise MalformedPayload
    return value or ""
