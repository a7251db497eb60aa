"""One response's frames as events and as a record of what was seen. The stream has no end marker: EOF ends it."""

import re
from collections.abc import Callable
from typing import Any, Literal

import msgspec

from ocx.adapters.kiro.tags import TagSplitter
from ocx.adapters.kiro.tools import COMPLETION
from ocx.contract.errors import AppError
from ocx.contract.events import RedactedThinking, ThinkingSignature, Usage
from ocx.contract.request import Phase
from ocx.framing.eventstream import KIND_HEADERS, EventStreamParser, Frame
from ocx.runtime.errors import Fault
from ocx.runtime.payloads import MalformedPayload, as_arguments, decode_json, rejoin
from ocx.runtime.readers import FrameReader
from ocx.runtime.turn import Turn, check_call_count

Mode = Literal["disabled", "required", "fallback"]
"""No client tools; the completion tool is expected; this is the one request that asks for it again."""

CONVERSATION_ID = re.compile(r"[A-Za-z0-9._:-]{1,256}")


class _Counts(msgspec.Struct, rename="camel"):
    uncached_input_tokens: int = 0
    output_tokens: int = 0
    cache_read_input_tokens: int | None = None
    cache_write_input_tokens: int | None = None


class _Payload(msgspec.Struct, rename="camel", gc=False):
    content: str | None = None
    text: str | None = None
    signature: str | None = None
    redacted_content: str | None = None
    name: str | None = None
    tool_use_id: str | None = None
    input: str | dict[str, Any] | None = None
    stop: bool | None = None
    truncated: bool | None = None
    stop_reason: str | None = None
    token_usage: _Counts | None = None
    context_usage_percentage: float | None = None
    conversation_id: str | None = None


class Use(msgspec.Struct):
    id: str
    name: str
    fragments: list[str] = []
    stopped: bool = False

    @property
    def input(self) -> str:
        return rejoin("".join(self.fragments))


_PAYLOAD = msgspec.json.Decoder(_Payload)
_ANY = msgspec.json.Decoder()


class KiroReader(FrameReader[Frame]):
    def __init__(
        self, turn: Turn, mode: Mode, classify: Callable[[Fault], AppError], settle: Callable[["KiroReader"], None]
    ) -> None:
        super().__init__(turn, EventStreamParser())
        self.mode = mode
        self.texts: list[str] = []
        self.thoughts: list[str] = []
        self.uses: list[Use] = []
        self.reason: str | None = None
        self.counted: Usage | None = None
        self.context_share = 0.0
        self.conversation_id: str | None = None
        self._classify = classify
        self._settle = settle
        self._released = False
        self._tags = TagSplitter(self._say, self._think)

    def on_frame(self, frame: Frame) -> None:
        message_type = str(frame.headers.get(":message-type"))
        if message_type not in KIND_HEADERS:
            raise AppError("PROTOCOL_ERROR", "An event-stream frame has no known message type.")
        kind = frame.headers.get(KIND_HEADERS[message_type]) or frame.headers.get(":error-type")
        if message_type != "event" or kind in ("invalidStateEvent", "error"):
            raise self._failure(frame, str(kind))
        if (handler := _HANDLERS.get(kind)) is None:
            return self.turn.heartbeat()
        payload = self.turn.decode(_PAYLOAD, frame.payload)
        if payload.truncated:
            raise AppError("STREAM_TRUNCATED", "Kiro marked its output as truncated.", retryable=False)
        return handler(self, payload)

    def is_complete(self) -> bool:
        return self.reason is not None

    def on_end(self) -> None:
        self._tags.close()
        self._settle(self)

    def release(self, phase: Phase) -> None:
        """Pass on the second request's text, which was held until its phase was known."""
        if self.mode == "fallback" and not self._released:
            self._released = True
            self.turn.text(self.text, phase)

    @property
    def text(self) -> str:
        return rejoin("".join(self.texts))

    @property
    def follows_output(self) -> bool:
        return self.mode == "fallback" or bool(self.texts or self.thoughts)

    @property
    def open_use(self) -> Use | None:
        return self.uses[-1] if self.uses and not self.uses[-1].stopped else None

    def _content(self, payload: _Payload) -> None:
        if payload.content:
            if self.uses and self.open_use:
                raise AppError("PROTOCOL_ERROR", "Kiro sent text in the middle of a tool call.")
            self._tags.feed(payload.content)

    def _say(self, text: str) -> None:
        self._keep(self.texts, text)
        if self.mode == "fallback":
            # Only the end tells whether this text is the answer.
            self.turn.heartbeat()
        else:
            self.turn.text(text, "commentary" if self.mode == "required" else None)

    def _think(self, text: str) -> None:
        self._keep(self.thoughts, text)
        self.turn.thinking(text)

    def _keep(self, pieces: list[str], text: str) -> None:
        if text:
            pieces.append(text)
            self.turn.progressed = True
            self.turn.hold(len(text))

    def _reasoning(self, payload: _Payload) -> None:
        self._think(payload.text or "")
        if payload.signature:
            self.turn.emit(ThinkingSignature(payload.signature))
        if payload.redacted_content:
            self.turn.emit(RedactedThinking(payload.redacted_content))

    def _tool_use(self, payload: _Payload) -> None:
        use = self.open_use
        if use is None:
            if not (payload.tool_use_id and payload.name) or (self.uses and self.uses[-1].id == payload.tool_use_id):
                raise AppError("PROTOCOL_ERROR", "Kiro sent part of a tool call that it had not opened.")
            check_call_count(len(self.uses) + 1)
            self.turn.hold(len(payload.tool_use_id) + len(payload.name))
            self.uses.append(use := Use(payload.tool_use_id, payload.name))
        elif payload.tool_use_id not in (None, use.id) or payload.name not in (None, use.name):
            raise AppError("PROTOCOL_ERROR", "Kiro began a tool call before it had ended the last.")
        if use.name == COMPLETION and self.mode == "disabled":
            raise AppError("PROTOCOL_ERROR", "Kiro called the completion tool, which was not offered.")
        if isinstance(fragment := payload.input, dict):  # An object is all the input so far.
            fragment, use.fragments = as_arguments(fragment), []
        self.turn.count_arguments(len(fragment or ""))
        use.fragments += filter(None, [fragment])
        use.stopped = bool(payload.stop)
        self.turn.heartbeat()

    def _metadata(self, payload: _Payload) -> None:
        self.reason = (payload.stop_reason or "").strip().upper() or self.reason
        self.context_share = max(0, min(100, payload.context_usage_percentage or 0)) / 100 or self.context_share
        if payload.conversation_id and CONVERSATION_ID.fullmatch(payload.conversation_id):
            self.conversation_id = payload.conversation_id
        if (counts := payload.token_usage) and counts != _Counts():
            read, written = counts.cache_read_input_tokens, counts.cache_write_input_tokens
            self.counted = Usage(
                counts.uncached_input_tokens + (read or 0) + (written or 0), counts.output_tokens, read, written
            )
        self.turn.heartbeat()

    def _failure(self, frame: Frame, kind: str) -> AppError:
        try:
            body: Any = decode_json(_ANY, frame.payload)
        except MalformedPayload:
            body = {"message": frame.headers.get(":error-message")}
        fault = Fault.of_json(body)
        fault.codes.append(kind)
        return self._classify(fault)


_HANDLERS: dict[object, Callable[[KiroReader, _Payload], None]] = {
    "assistantResponseEvent": KiroReader._content,
    "reasoningContentEvent": KiroReader._reasoning,
    "toolUseEvent": KiroReader._tool_use,
    **dict.fromkeys(
        ("metadataEvent", "contextUsageEvent", "messageMetadataEvent", "initial-response"), KiroReader._metadata
    ),
}
