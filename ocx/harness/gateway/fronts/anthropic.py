"""The Anthropic Messages front."""

import json

from ocx.contract import events as ev
from ocx.contract import request as rq
from ocx.contract.content import parse_data_url
from ocx.contract.shape import Json
from ocx.harness.gateway.fronts.base import Front, Reader, failure, given

_FINISHES: dict[str, ev.Finish] = {
    "end_turn": "stop",
    "stop_sequence": "stop",
    "tool_use": "tool_calls",
    "max_tokens": "length",
    "model_context_window_exceeded": "length",
    "refusal": "content_filter",
    "pause_turn": "incomplete",
    "compaction": "incomplete",
}
# The type of a delta: how the type of its block ends, and the field that holds its text.
_DELTAS = {
    "text_delta": ("text", "text"),
    "thinking_delta": ("thinking", "thinking"),
    "signature_delta": ("thinking", "signature"),
    "input_json_delta": ("tool_use", "partial_json"),
}
_BUDGETS = {"minimal": 1024, "low": 2048, "medium": 4096, "high": 8192, "xhigh": 16384, "max": 24576}
_COUNTS = ("input_tokens", "cache_read_input_tokens", "cache_creation_input_tokens", "output_tokens")
_MAX_TOKENS = 4096


class _MessagesReader(Reader):
    def __init__(self) -> None:
        super().__init__()
        self.started = False
        self.seen: dict[int, Json] = {}
        self.open: dict[int, Json] = {}
        self.counts = dict.fromkeys(_COUNTS, 0)

    def sentinel(self) -> None:
        """The SDK skips an event with no name, and this wire gives `[DONE]` no meaning."""
        self.flaw("the stream holds `[DONE]`", breaks=False)

    def frame(self, name: str | None, data: Json) -> None:
        kind = self.field(data, "type", str, breaks=not name) or name  # The SDK takes the name in its place.
        if name != kind:
            self.flaw("an event's name differs from its type", breaks=name in (None, "ping") and kind != "ping")
        if kind != "ping" and self.started == (kind == "message_start"):
            self.flaw("the stream does not begin with one `message_start`", breaks=not self.started)
            if not self.started:  # The SDK raises, so nothing that follows can pass for an answer.
                raise failure(data, "PROTOCOL_ERROR")
        self.started |= kind != "ping"
        match kind:
            case "message_start":
                self._message(self.field(data, "message", dict), streamed=True)
            case "content_block_start":
                index = self.field(data, "index", int, breaks=False) if "index" in data else len(self.seen)
                if index != len(self.seen):
                    self.flaw("the indexes of blocks do not count up from 0", breaks=True)
                if "index" not in data:
                    self.flaw("a block starts with no index", breaks=False)
                if self.done:
                    self.flaw("output follows the stop reason", breaks=False)
                self._open(index, self.field(data, "content_block", dict))
            case "content_block_delta" | "content_block_stop":
                if (index := self.field(data, "index", int)) not in self.open:
                    self.flaw("an event names a block that is not open", breaks=index not in self.seen)
                if kind == "content_block_delta":
                    self._delta(self.seen.get(index), self.field(data, "delta", dict))
                elif index in self.open:
                    self._close(self.open.pop(index))
            case "message_delta":
                self._count(self.field(data, "usage", dict), "output_tokens")
                self._end(self.field(self.field(data, "delta", dict), "stop_reason", str, optional=True))
            case "message_stop":
                self._stop()

    def whole(self, data: Json) -> None:
        self._message(data, streamed=False)
        if not isinstance(data.get("content"), list):
            raise failure(data, "PROTOCOL_ERROR")
        self._end(self.field(data, "stop_reason", str, optional=True))
        self._stop()

    def _message(self, message: Json, *, streamed: bool) -> None:
        for key in ("id", "model"):
            self.field(message, f"message.{key}", str, breaks=False)
        if (message.get("type"), message.get("role")) != ("message", "assistant"):
            self.flaw("the message does not have the type message and the role assistant", breaks=False)
        self._count(self.field(message, "message.usage", dict), "input_tokens", *([] if streamed else _COUNTS[3:]))
        for index, block in enumerate(self.objects(message, "message.content")):
            self._open(index, block)
            self._close(self.open.pop(index))

    def _count(self, usage: Json, *required: str) -> None:
        for key in _COUNTS:
            if key in required or usage.get(key) is not None:
                self.counts[key] = self.field(usage, f"usage.{key}", int)
        fresh, read, written, output = self.counts.values()
        if usage:
            thought = self.count(usage, "output_tokens_details", "thinking_tokens")
            self.usage = ev.Usage(fresh + read + written, output, read or None, written or None, thought)

    def _open(self, index: int, block: Json) -> None:
        self.seen[index] = self.open[index] = block
        block["type"] = self.field(block, "block.type", str)
        match block["type"]:
            case "text":
                self.say(ev.TextDelta, self.field(block, "block.text", str))
            case "thinking":
                self.say(ev.ThinkingDelta, self.field(block, "block.thinking", str))
            case "redacted_thinking":
                self.events.append(ev.RedactedThinking(self.field(block, "block.data", str)))
            case "tool_use":
                block["id"] = self.start_call(
                    *(self.field(block, key, str, optional=True) for key in ("id", "name"))
                ).id
                self.field(block, "block.input", dict, breaks=not self.started)

    def _delta(self, block: Json | None, delta: Json) -> None:
        if (kind := self.field(delta, "delta.type", str, breaks=False)) not in _DELTAS:
            return
        owner, key = _DELTAS[kind]
        text = self.field(delta, f"delta.{key}", str)
        if block and not (block["type"].endswith(owner) and block["type"] != "redacted_thinking"):
            self.flaw("a delta does not fit the type of its block", breaks=bool(text))
        elif key in ("text", "thinking"):
            self.say(ev.TextDelta if key == "text" else ev.ThinkingDelta, text)
        elif block and key == "signature":
            block[key] = text  # As in the SDK, a second signature replaces the first.
        elif block:
            block[key] = f"{block.get(key, '')}{text}"
            if block["type"] == "tool_use":
                self.add_arguments(block["id"], text)
                # The SDK adds to a block that is closed too.
                if (end := ev.ToolCallEnd(block["id"])) in self.events:
                    self.events.remove(end)
                    self.events.append(end)

    def _close(self, block: Json) -> None:
        if block["type"] == "thinking":
            if signature := self.field(block, "block.signature", str, optional=True):
                self.events.append(ev.ThinkingSignature(signature))
        elif block["type"] == "tool_use":
            if not block.get("partial_json") and (block.get("input") or not self.started):
                self.add_arguments(block["id"], json.dumps(block.get("input"), ensure_ascii=False))
            self.events.append(ev.ToolCallEnd(block["id"]))

    def _end(self, reason: str) -> None:
        if self.done:
            if reason != self.done.reason:
                self.flaw("a second stop reason contradicts the first", breaks=True)
        elif reason == "error":
            raise failure(b"The stop reason is `error`.")
        elif reason and self.finish(reason, _FINISHES) in ("length", "content_filter"):
            self.withhold_cut_calls()

    def _stop(self) -> None:
        if not self.done:
            self.flaw("the answer ends with no stop reason", breaks=False)
            self.done = ev.Done("stop")
        # Anthropic itself leaves a block open when the turn is cut short.
        if self.open and self.done.finish in ("stop", "tool_calls"):
            self.flaw("a block is never closed", breaks=False)
        self.closed = True


class AnthropicFront(Front):
    """A client of `/messages`."""

    name = "anthropic"
    path = "/messages"
    carries_signatures = True
    reader = _MessagesReader

    def headers(self, key: str) -> dict[str, str]:
        return {"x-api-key": key, "anthropic-version": "2023-06-01", "content-type": "application/json"}

    def body(self, request: rq.Request) -> Json:
        self.refuse(request, "presence_penalty", "frequency_penalty", "seed", "prompt_cache_key")
        system: list[Json] = []
        messages: list[Json] = []
        prefill = [rq.Message("assistant", request.assistant_prefill)] if request.assistant_prefill else []
        previous = None
        for message in (*request.messages, *prefill):
            blocks = [self._block(part) for part in message.parts]
            if message.role in ("system", "developer"):
                if messages:
                    raise self.unsayable("a system message after the conversation's start")
                system += blocks
            elif previous == message.role == "tool":  # The results of one turn's calls share a message.
                messages[-1]["content"] += blocks
            else:
                role = "user" if message.role == "tool" else message.role
                plain = isinstance(message.content, str) and message.role != "tool"
                messages.append({"role": role, "content": message.content if plain else blocks})
            previous = message.role
        wanted, limit, thinking = request.response_format, request.max_tokens or _MAX_TOKENS, None
        if wanted and wanted.schema is None:
            raise self.unsayable("a JSON answer with no schema")
        if request.reasoning and request.effort != "none":
            if (budget := _BUDGETS.get(request.effort or "medium")) is None:
                raise self.unsayable(f"the effort {request.effort}")
            thinking = {"type": "enabled", "budget_tokens": budget}
            limit += budget if limit <= budget else 0
        tools = [
            given(name=t.name, description=t.description or None, strict=t.strict)
            | {"input_schema": t.parameters or {"type": "object"}}
            for t in request.tools
        ]
        return given(
            **{key: getattr(request, key) for key in ("model", "stream", "temperature", "top_p", "top_k")},
            max_tokens=limit,
            system=system or None,
            messages=messages,
            stop_sequences=request.stop,
            service_tier=request.service_tier,
            tools=tools or None,
            tool_choice=_tool_choice(request),
            thinking=thinking,
            output_config=wanted and {"format": {"type": "json_schema", "schema": wanted.schema}},
        )

    def _block(self, part: rq.Part) -> Json:
        match part:
            case rq.TextPart():
                return {"type": "text", "text": part.text}
            case rq.ImagePart() if inline := parse_data_url(part.url):
                source = {"type": "base64", "media_type": inline.media_type, "data": inline.base64}
                return {"type": "image", "source": source}
            case rq.ImagePart():
                return {"type": "image", "source": {"type": "url", "url": part.url}}
            case rq.ThinkingPart(redacted=None):
                return {"type": "thinking", "thinking": part.text, "signature": part.signature or ""}
            case rq.ThinkingPart():
                return {"type": "redacted_thinking", "data": part.redacted}
            case rq.ToolCallPart():
                return {"type": "tool_use", "id": part.id, "name": part.name, "input": part.arguments}
            case rq.ToolResultPart():
                content = part.content if isinstance(part.content, str) else [self._block(p) for p in part.content]
                return given(type="tool_result", tool_use_id=part.id, content=content, is_error=part.is_error or None)
            case rq.ProviderBlockPart(wire="anthropic"):
                return dict(part.data)
        raise self.unsayable(part)


def _tool_choice(request: rq.Request) -> Json | None:
    choice = request.tool_choice
    serial = True if request.parallel_tool_calls is False and request.tools and choice != "none" else None
    if isinstance(choice, rq.NamedTool):
        return given(type="tool", name=choice.name, disable_parallel_tool_use=serial)
    kind = "any" if choice == "required" else choice or "auto"
    return given(type=kind, disable_parallel_tool_use=serial) if choice or serial else None
