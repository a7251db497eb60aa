"""Chat Completions frames as events. An answer is complete at a finish reason or `[DONE]`, and calls wait for that."""

from collections.abc import Callable
from typing import Any

import msgspec

from ocx.adapters.openai_chat.frames import Body, CallFragment, Chunk, Delta
from ocx.adapters.openai_chat.reasoning_details import ReasoningDetails
from ocx.contract.errors import AppError
from ocx.contract.events import Finish
from ocx.runtime.errors import Fault
from ocx.runtime.payloads import MalformedPayload, as_arguments, decode_json
from ocx.runtime.readers import SseReader
from ocx.runtime.turn import Turn, check_call_count
from ocx.translate.names import ToolNames

_CHUNK = msgspec.json.Decoder(Chunk)
_BODY = msgspec.json.Decoder(Body)
_ANY = msgspec.json.Decoder()
# By the reason in lower case. Any other reason, such as DeepSeek's `insufficient_system_resource`, is `incomplete`.
_FINISHES: dict[str, Finish] = {
    "stop": "stop",
    **dict.fromkeys(("eos", "eos_token"), "stop"),  # Together, Hugging Face
    **dict.fromkeys(("end", "end_turn", "stop_sequence", "tool_use", "tool_call", "complete"), "stop"),  # gateways
    "tool_calls": "tool_calls",
    "function_call": "tool_calls",
    "length": "length",
    "max_tokens": "length",
    "model_length": "length",  # Mistral
    "model_context_window_exceeded": "length",  # GLM
    "content_filter": "content_filter",
    "sensitive": "content_filter",  # GLM
    # Gateways pass on Gemini's and Claude's words.
    **dict.fromkeys(("safety", "recitation", "blocklist", "prohibited_content", "spii", "refusal"), "content_filter"),
}
_FAILED = frozenset({"error", "network_error"})


class _PendingCall(msgspec.Struct):
    id: str | None = None
    name: str | None = None
    signature: str | None = None
    fragments: list[str] = []


class ChatReader(SseReader):
    def __init__(self, turn: Turn, classify: Callable[[Fault], AppError]) -> None:
        super().__init__(turn)
        self._classify = classify
        self._reason: str | None = None
        self._details: ReasoningDetails | None = None
        self._calls: list[_PendingCall] = []
        self._by_index: dict[int | None, _PendingCall] = {}

    def on_event(self, name: bytes | None, data: bytes) -> None:
        if name == b"error":
            raise self._error(data)
        try:
            chunk = self.turn.decode(_CHUNK, data)
        except MalformedPayload:
            if data.strip() == b"[DONE]":
                return self._finish()
            if isinstance(decode_json(_ANY, data), dict):
                raise
            return None
        return self._read(chunk, whole=False)

    def is_complete(self) -> bool:
        return self._reason is not None

    def on_end(self) -> None:
        if self._reason:
            self._finish()

    def read_body(self, data: bytes) -> None:
        body = decode_json(_BODY, data)
        chunk = body.data or body
        if body.success is False or body.error or not chunk.choices:
            fault = Fault.of_json(decode_json(_ANY, data))
            if body.success is False or body.error or fault.message:
                raise self._classify(fault)
            raise AppError("PROTOCOL_ERROR", "The answer holds no choices.")
        self._read(chunk, whole=True)
        if body.usage and not self.turn.usage:
            self.turn.usage = body.usage.usage()
        self._finish()

    def _read(self, chunk: Chunk, *, whole: bool) -> None:
        turn = self.turn
        if counts := chunk.usage or (chunk.x_groq and chunk.x_groq.usage):
            turn.usage = counts.usage() or turn.usage
        error = chunk.error
        for choice in chunk.choices or ():
            if choice.index:
                continue
            # Perplexity repeats the whole text so far in `message` beside each delta.
            if delta := (choice.message or choice.delta) if whole else choice.delta:
                self._delta(delta, whole)
            elif choice.text:
                turn.text(choice.text)
            if choice.finish_reason:
                # A later `stop` must not hide that the answer was cut short.
                if self._ending in ("stop", "tool_calls"):
                    self._reason = choice.finish_reason
                if choice.finish_reason in _FAILED:
                    error = error or choice.error or {"code": "error"}
            break
        if error:
            raise self._classify(Fault.of_json({"error": error}))

    def _delta(self, delta: Delta, whole: bool) -> None:
        turn = self.turn
        thinking = delta.reasoning_content or delta.reasoning or delta.reasoning_text
        if thinking and isinstance(thinking, str):
            turn.thinking(thinking)
        elif delta.reasoning_details:  # OpenRouter
            turn.thinking(_texts(delta.reasoning_details, "text", "summary"))
        if delta.reasoning_details:
            self._details = self._details or ReasoningDetails(turn)
            self._details.add(delta.reasoning_details)
        if content := delta.content:
            if isinstance(content, str):
                turn.text(content)
            else:
                self._typed_parts(content)
        if delta.refusal:
            turn.text(delta.refusal)
        if delta.tool_calls or delta.function_call:
            for fragment in delta.tool_calls or [CallFragment(function=delta.function_call)]:
                self._fragment(fragment, whole)
            turn.heartbeat()

    def _typed_parts(self, parts: list[Any]) -> None:  # Mistral
        for part in parts:
            match part:
                case {"type": "text", "text": str(text)}:
                    self.turn.text(text)
                case {"type": "thinking", "thinking": str(text)}:
                    self.turn.thinking(text)
                case {"type": "thinking", "thinking": list(blocks)}:
                    self.turn.thinking(_texts(blocks, "text"))

    def _fragment(self, fragment: CallFragment, whole: bool) -> None:
        function = fragment.function
        name, arguments = (function.name, function.arguments) if function else (None, None)
        if isinstance(arguments, dict):
            arguments = as_arguments(arguments)
        call = None if whole else self._owner(fragment, name, arguments)
        if call is None:
            if not (fragment.id or name or arguments):
                return
            check_call_count(len(self._calls) + 1)
            self._calls.append(call := _PendingCall())
        self._by_index[fragment.index] = self._by_index[None] = call
        call.id = call.id or self._held(fragment.id)
        call.name = call.name or self._held(name)
        match fragment.extra_content:
            case {"google": {"thought_signature": str(signature)}}:
                call.signature = signature if signature == call.signature else self._held(signature)
        if arguments:
            self.turn.count_arguments(len(arguments))
            call.fragments.append(arguments)

    def _held(self, text: str | None) -> str | None:
        if text:
            self.turn.hold(len(text))
        return text

    def _owner(self, fragment: CallFragment, name: str | None, arguments: str | None) -> _PendingCall | None:
        """The call that a fragment continues: by index, else by id, else the latest. None opens a new one."""
        call = self._by_index.get(fragment.index)
        if call and fragment.id and call.id and fragment.id != call.id:
            # Ollama gives every call index 0. Some gateways instead mint an id for each nameless fragment.
            known = next((each for each in self._calls if each.id == fragment.id), None)
            return known or (None if name or fragment.index is None else call)
        # With neither a new index nor a new id, a name after whole arguments still opens the next call.
        reopens = call and name and call.name and call.fragments and (arguments or "").startswith("{")
        return None if call and reopens and self.turn.is_whole(call.fragments) else call

    @property
    def _ending(self) -> Finish:
        return _FINISHES.get((self._reason or "stop").lower(), "incomplete")

    def _finish(self) -> None:
        turn = self.turn
        if self._details:
            turn.emit(self._details.block())
        if self._calls:
            names = ToolNames(turn.request.tools)
            for call in self._calls:
                if call.name or self._ending != "length":
                    opened = turn.open_call(call.id, *names.restore(call.name), call.signature)
                    opened.add("".join(call.fragments), counted=True).close()
        turn.done(self._ending, self._reason)

    def _error(self, data: bytes) -> AppError:
        try:
            return self._classify(Fault.of_json(decode_json(_ANY, data)))
        except MalformedPayload:
            return self._classify(Fault())


def _texts(blocks: list[Any], *keys: str) -> str:
    values = (block.get(key) for block in blocks if isinstance(block, dict) for key in keys)
    return "".join(value for value in values if isinstance(value, str))
