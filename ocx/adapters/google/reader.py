"""Gemini's chunks as events. Only a finish or block reason completes a stream: usage rides on early chunks too."""

import base64
from collections.abc import Callable
from contextlib import suppress

import msgspec

from ocx.adapters.google.arguments import Arguments
from ocx.adapters.google.contents import WIRE, tool_names
from ocx.adapters.google.destination import CODE_ASSIST, STUDIO
from ocx.adapters.google.frames import Blob, Chunk, FunctionCall, Part
from ocx.contract import events as ev
from ocx.contract.errors import AppError, ErrorCode
from ocx.runtime.errors import Fault
from ocx.runtime.payloads import UNREADABLE, MalformedPayload, as_arguments, decode_json
from ocx.runtime.readers import SseReader
from ocx.runtime.turn import OpenCall, Turn
from ocx.translate.names import ToolNames

_CHUNK = msgspec.json.Decoder(Chunk | None)
_BODY = msgspec.json.Decoder(Chunk | list[Chunk])
_FILTERS = ("SAFETY", "RECITATION", "BLOCKLIST", "PROHIBITED_CONTENT", "SPII", "MODEL_ARMOR", "LANGUAGE")
_FINISHES: dict[str | None, ev.Finish] = {
    None: "stop",
    "STOP": "stop",
    "MAX_TOKENS": "length",
    **{f"{kind}{reason}": "content_filter" for reason in _FILTERS for kind in ("", "IMAGE_")},
}
_FAILURES: dict[str | None, tuple[ErrorCode, str, bool]] = {
    "MALFORMED_FUNCTION_CALL": ("PROTOCOL_ERROR", "The model wrote a tool call that is malformed.", True),
    "MALFORMED_RESPONSE": ("PROTOCOL_ERROR", "The model wrote an answer that is malformed.", True),
    "MISSING_THOUGHT_SIGNATURE": ("INVALID_REQUEST", "The history lacks a thought signature.", False),
}
# Vertex's own numbering, which it sends when a URL asks for enums as integers.
_NUMBERED = [
    "FINISH_REASON_UNSPECIFIED",
    "STOP",
    "MAX_TOKENS",
    "SAFETY",
    "RECITATION",
    "OTHER",
    "BLOCKLIST",
    "PROHIBITED_CONTENT",
    "SPII",
    "MALFORMED_FUNCTION_CALL",
    "MODEL_ARMOR",
]
_TAIL_BYTES = 8192


class GeminiReader(SseReader):
    def __init__(self, turn: Turn, mode: str | None, classify: Callable[[Fault], AppError]) -> None:
        super().__init__(turn)
        self._mode = mode
        self._classify = classify
        self._names: ToolNames | None = None
        self._reason: str | None = None
        self._blocked = False
        self._thought_signature: str | None = None
        self._streaming: tuple[OpenCall, Arguments] | None = None
        self._held: OpenCall | None = None
        self._tail = b""

    def feed(self, data: bytes) -> None:
        self._tail = self._tail[-_TAIL_BYTES:] + data
        super().feed(data)

    def on_event(self, name: bytes | None, data: bytes) -> None:
        if self._reason and data == b"[DONE]":  # Gateways add it.
            return self._finish()
        chunk = self.turn.decode(_CHUNK, data)
        return self._read(chunk) if chunk else None

    def is_complete(self) -> bool:
        return self._reason is not None

    def on_end(self) -> None:
        if self._reason:
            return self._finish()
        # A failure in mid-stream may come as bare JSON, outside any SSE field.
        with suppress(*UNREADABLE):
            bare = msgspec.json.decode(self._tail[self._tail.rfind(b"\n{") + 1 :], type=Chunk)
            if bare.error:
                self._read(bare)
        return None

    def read_body(self, data: bytes) -> None:
        """One answer, or the array of chunks that a stream becomes when a proxy drops `alt=sse`."""
        body = decode_json(_BODY, data)
        for chunk in body if isinstance(body, list) else [body]:
            self._read(chunk)
        if isinstance(body, list):
            return self.on_end()
        if not (self._reason or (body.response or body).candidates):
            raise AppError("PROTOCOL_ERROR", "The answer holds no candidates.")
        return self._finish()

    def _read(self, chunk: Chunk) -> None:
        if self._mode == CODE_ASSIST and not chunk.error:
            if chunk.response is None:
                raise MalformedPayload
            chunk = chunk.response
        if (counts := chunk.usage_metadata) and (counts.prompt_token_count or counts.candidates_token_count):
            self.turn.usage = counts.usage()
        if chunk.error:
            raise self._classify(Fault.of_json({"error": chunk.error}))
        for candidate in chunk.candidates or ():
            if candidate.index:
                continue
            if candidate.content:
                for part in candidate.content.parts or ():
                    self._part(part)
            if reason := candidate.finish_reason:
                if isinstance(reason, int):
                    reason = _NUMBERED[reason] if 0 < reason < len(_NUMBERED) else str(reason)
                # A later STOP must not hide that the answer was cut short.
                if reason != _NUMBERED[0] and self._reason in (None, "STOP"):
                    self._reason = reason
            break
        if chunk.prompt_feedback and (block := chunk.prompt_feedback.block_reason) and "UNSPECIFIED" not in str(block):
            self._reason, self._blocked = str(block), True

    def _part(self, part: Part) -> None:
        turn, signature = self.turn, part.thought_signature
        if part.function_call is not None:
            self._call(part.function_call, signature)
        elif part.thought:
            turn.thinking(part.text or "")
            turn.progressed |= part.inline_data is not None  # A draft of an image.
            if signature:
                self._thought_signature = signature
                turn.emit(ev.ThinkingSignature(signature))
        elif part.inline_data:
            turn.emit(_media(part.inline_data))
        elif part.executable_code or part.code_execution_result or part.tool_call or part.tool_response:
            turn.emit(ev.ProviderBlock(WIRE, msgspec.to_builtins(part)))
        else:
            turn.text(part.text or "", None, signature)

    def _call(self, piece: FunctionCall, signature: str | None) -> None:
        turn = self.turn
        if piece.name or not self._streaming:
            if self._streaming:
                raise AppError("PROTOCOL_ERROR", "The provider began a tool call inside another.")
            self._release()
            self._names = self._names or tool_names(turn.request)
            signature, self._thought_signature = signature or self._thought_signature, None
            call = turn.open_call(piece.id, *self._names.restore(piece.name), signature)
            self._streaming = call, Arguments()
        call, arguments = self._streaming
        arguments.update(piece.args or {})
        if piece.will_continue:
            turn.count_arguments(len(as_arguments(piece.args)) if piece.args else 0)
        for each in piece.partial_args or ():
            turn.count_arguments(len(each.json_path) + len(each.string_value or ""))
            arguments.apply(each)
        if piece.will_continue:
            return
        self._streaming, self._held = None, call.add(as_arguments(arguments.whole()))
        # Vertex and Cloud Code Assist may tidy up a call that the output limit cut, so there the finish decides.
        if self._mode == STUDIO:
            self._release()

    def _release(self) -> None:
        if self._held:
            self._held.release()

    def _finish(self) -> None:
        reason = self._reason
        if failure := _FAILURES.get(reason):
            raise AppError(failure[0], failure[1], retryable=failure[2], detail=reason)
        # Claude's calls may end with OTHER.
        unlisted: ev.Finish = "tool_calls" if self.turn.calls and not self._streaming else "incomplete"
        finish = "content_filter" if self._blocked else _FINISHES.get(reason, unlisted)
        if finish in ("stop", "tool_calls") or self._streaming:
            self._release()
        self.turn.done(finish, reason)


def _media(blob: Blob) -> ev.AudioChunk | ev.GeneratedImage:
    try:
        data = base64.b64decode(blob.data + "=" * (-len(blob.data) % 4), altchars="-_", validate=True)
    except ValueError:
        raise MalformedPayload from None
    return (ev.AudioChunk if blob.mime_type.startswith("audio/") else ev.GeneratedImage)(data, blob.mime_type)
