"""A `GetChatMessage` stream as events. Only the end frame ends a turn: the signature and counts follow the stop."""

from typing import Any

from google.protobuf.message import DecodeError

from ocx.adapters.devin.errors import of_end_frame
from ocx.adapters.devin.prompts import SIGNATURE_TYPE, WIRE
from ocx.adapters.devin.tools import BareNames
from ocx.contract.errors import AppError
from ocx.contract.events import Finish, ProviderBlock, ThinkingSignature, Usage
from ocx.framing.connect import ConnectParser, Frame, read_end
from ocx.protos.devin import chat_pb2 as pb
from ocx.runtime.readers import FrameReader
from ocx.runtime.turn import OpenCall, Turn

_Response = pb.GetChatMessageResponse
# GPT models may give no reason, and Claude models end a whole answer with MIN_LOG_PROB.
_WHOLE = (_Response.UNSPECIFIED, _Response.STOP, _Response.MIN_LOG_PROB, _Response.TOOL_CALLS)
_FAILED = (_Response.ERROR, _Response.NONFINITE_LOGIT_OR_PROB)
# Any other is `incomplete`: PARTIAL, the reasons of code completion, and those that we do not know.
_FINISHES: dict[int, Finish] = {
    **dict.fromkeys(_WHOLE, "stop"),
    **dict.fromkeys((_Response.INCOMPLETE, _Response.MAX_TOKENS, _Response.MAX_NEWLINES), "length"),
    _Response.CONTENT_FILTER: "content_filter",
}
_REASONS = {number: name.lower() for name, number in _Response.StopReason.items()}


class ChatReader(FrameReader[Frame]):
    def __init__(self, turn: Turn, names: BareNames, state: dict[str, Any] | None, *, hold_reasoning: bool) -> None:
        """`hold_reasoning` keeps it back until text or a call, while the request may yet be sent again."""
        super().__init__(turn, ConnectParser())
        self.answered = False
        """Whether text or a call has come."""
        self.spoke = False
        """Whether any event has been passed on."""
        self._names = names
        self._state = state
        self._held: list[str | tuple[str, str]] | None = [] if hold_reasoning else None
        self._signature: list[str] = []
        self._signature_type = ""
        self._calls: dict[str, OpenCall] = {}
        self._current: OpenCall | None = None
        self._stop = 0
        self._counts = (0, 0, 0, 0)

    def on_frame(self, frame: Frame) -> None:
        if frame.end:
            return self._end(frame.payload)
        try:
            message = _Response.FromString(frame.payload)
        except (DecodeError, UnicodeDecodeError):
            raise AppError("PROTOCOL_ERROR", "A frame is not a message of Devin's protocol.") from None
        if thinking := message.delta_thinking:
            self._close_signature()
            self._reason(thinking)
        if signature := message.delta_signature:
            self._keep(signature)
            self._signature.append(signature)
        self._signature_type = message.delta_signature_type or self._signature_type
        if text := message.delta_text:
            self._answer()
            self._leave_call()
            self.turn.text(text)
        for delta in message.delta_tool_calls:
            self._answer()
            self._call(delta)
        if message.stop_reason:
            if self._stop in _WHOLE:  # A later reason must not hide that the answer was cut short.
                self._stop = message.stop_reason
            if self._stop not in _FAILED:
                self._leave_call()
        if message.HasField("usage"):
            self._count(message.usage)
        return None if text or thinking else self.turn.heartbeat()

    def release_reasoning(self) -> None:
        held, self._held = self._held, None
        for piece in held or ():
            self._reason(piece)

    def _reason(self, piece: str | tuple[str, str]) -> None:
        """Thinking, or a signature with its type."""
        if self._held is not None:
            self._keep(piece if isinstance(piece, str) else piece[1])
            self._held.append(piece)
            return self.turn.heartbeat()
        self.spoke = True
        if isinstance(piece, str):
            return self.turn.thinking(piece)
        self.turn.emit(ThinkingSignature(piece[0]))
        return self.turn.emit(ProviderBlock(WIRE, {SIGNATURE_TYPE: piece[1]}))

    def _keep(self, text: str) -> None:
        self.turn.progressed = True
        self.turn.hold(len(text))

    def _close_signature(self) -> None:
        if self._signature:
            self._reason(("".join(self._signature), self._signature_type))
            self._signature = []

    def _answer(self) -> None:
        if not self.answered:
            self.answered = self.spoke = True
            self.release_reasoning()
            # A signature that came before the answer is whole; one that follows may still come in pieces.
            self._close_signature()

    def _call(self, delta: pb.ChatToolCall) -> None:
        fragment = delta.arguments_json
        call = self._calls.get(delta.id) if delta.id else None if delta.name else self._current
        # An id may be repeated with each fragment, or be used again for a call of its own.
        if call and delta.name and fragment[:1] == "{" and call.is_whole():
            call = None
        if call is None:
            self._leave_call()
            call = self._calls[delta.id] = self.turn.open_call(delta.id, *self._names.restore(delta.name))
        self._current = call.add(fragment)

    def _leave_call(self) -> None:
        # One with no arguments yet stays open, in case the server interleaves calls.
        if self._current and not self._current.is_empty:
            self._current.close()
            self._current = None

    def _count(self, usage: pb.Usage) -> None:
        seen = (usage.input_tokens, usage.output_tokens, usage.cache_read_tokens, usage.cache_write_tokens)
        fresh, output, read, written = map(max, self._counts, seen)
        self._counts = (fresh, output, read, written)
        if any(self._counts):
            self.turn.usage = Usage(fresh + read + written, output, read or None, written or None)

    def _end(self, payload: bytes) -> None:
        if error := read_end(payload):
            raise of_end_frame(error)
        reason = _REASONS.get(self._stop, str(self._stop)) if self._stop else None
        if self._stop in _FAILED:
            raise AppError("SERVER_ERROR", "Devin stopped the answer with an error.", detail=f"stop reason {reason}")
        self.release_reasoning()
        for call in self.turn.calls.values():
            call.close()
        self._close_signature()
        if not (self.answered or self._stop):
            raise AppError("PROTOCOL_ERROR", "The stream ended with neither an answer nor a stop reason.")
        self.turn.done(_FINISHES.get(self._stop, "incomplete"), reason, self._state)
