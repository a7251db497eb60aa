"""The Responses front. It is stateless, so a reasoning item goes back to the gateway as it came."""

import json
from dataclasses import dataclass, field

from ocx.contract import events as ev
from ocx.contract import request as rq
from ocx.contract.shape import Json
from ocx.harness.gateway.fronts.base import Front, Reader, failure, given, mended

_CUTS: dict[str, ev.Finish] = {"max_output_tokens": "length", "content_filter": "content_filter"}
# The events that carry text: the type of their item, and the field of their `.done` event.
_STREAMS = {
    "output_text": ("message", "text"),
    "refusal": ("message", "refusal"),
    "reasoning_summary_text": ("reasoning", "text"),
    "reasoning_text": ("reasoning", "text"),
    "function_call_arguments": ("function_call", "arguments"),
}
_UNSEEN = object()


@dataclass
class _Item:
    kind: str
    id: object
    call: ev.ToolCallStart | None
    parts: int = 0
    closed: bool = False
    text: str = ""
    pieces: dict[str, str] = field(default_factory=dict)
    """The text of each part that has had deltas."""


class _ResponsesReader(Reader):
    def __init__(self) -> None:
        super().__init__()
        self.items: dict[int, _Item] = {}
        self.started = False
        self.id = _UNSEEN

    def sentinel(self) -> None:
        """The SDK stops reading here, but `[DONE]` does not complete a response."""
        if not self.done:
            raise failure(b"`[DONE]` came before the response was complete.", "STREAM_TRUNCATED")

    def frame(self, name: str | None, data: Json) -> None:
        kind = self.field(data, "type", str, breaks=False)
        if name not in (None, kind):
            self.flaw("an event's name differs from its type", breaks=False)
        kind = kind.removeprefix("response.")
        if kind == "failed":
            raise failure(self.field(data, "response", dict))
        if not self.started and kind != "created":
            self.flaw("the stream does not begin with `response.created`", breaks=True)
        self.started = True
        stream, _, step = kind.rpartition(".")
        if kind in ("created", "queued", "in_progress", "completed", "incomplete"):
            response = self.field(data, "response", dict)
            if kind != "created" and self.id not in (_UNSEEN, response.get("id")):
                self.flaw("the response's id changes", breaks=True)
            self.id = response.get("id")
            if kind in ("completed", "incomplete"):
                self._end(response, kind)
        elif stream == "output_item":
            index, item = (
                self.field(data, "output_index", int, breaks=False),
                self.field(data, "item", dict, breaks=step != "added"),
            )
            if "output_index" not in data:  # The SDK's helper does not read it here.
                index = len(self.items) - (step != "added")
            if step == "added":
                if index != len(self.items):
                    self.flaw("the indexes of items do not count up from 0", breaks=index in self.items)
                self._open(index, item).parts = len(self.field(item, "item.content", list, optional=True))
                if item.get("type") == "message":
                    self.field(item, "item.content", list)
            else:
                if index not in self.items or self.items[index].closed:
                    self.flaw("an item is closed that is not open", breaks=False)
                self._close(index, item)
        elif stream in _STREAMS or kind == "content_part.added":
            self._inner(data, stream, step)

    def whole(self, data: Json) -> None:
        self._end(data, self.field(data, "response.status", str, breaks=False) or "completed")

    def _inner(self, data: Json, stream: str, step: str) -> None:
        # The SDK's helper looks up the item of these events alone.
        tracked = stream in ("output_text", "content_part") or (stream, step) == ("function_call_arguments", "delta")
        item = self.items.get(self.field(data, "output_index", int, breaks=tracked))
        if item is None or item.closed:
            self.flaw("an event names an item that is not open", breaks=tracked and item is None)
        elif data.get("item_id") != item.id:
            self.flaw("an event's `item_id` is not that of its item", breaks=False)
        if stream == "content_part":
            self._part_text(self.field(data, "part", dict))
            if item:
                item.parts += 1
            return
        kind, key = _STREAMS[stream]
        if item and item.kind != kind:
            self.flaw("an event does not fit the type of its item", breaks=tracked)
        elif item and kind == "message" and self.field(data, "content_index", int, breaks=tracked) >= item.parts:
            self.flaw("an event names a content part that was never added", breaks=tracked)
        item = item if item and item.kind == kind else _Item(kind, None, None)
        part = f"{stream} {data.get('content_index')} {data.get('summary_index')}"
        if step == "delta":
            text = self.field(data, "delta", str)
            item.pieces[part] = item.pieces.get(part, "") + text
            self._add(item, text)
        elif part in item.pieces and mended(self.field(data, key, str, breaks=False)) != mended(item.pieces[part]):
            self.flaw("a `.done` event contradicts the deltas", breaks=key in data)

    def _add(self, item: _Item, text: str) -> None:
        item.text += text
        if item.call:
            self.add_arguments(item.call.id, text)
        elif item.kind != "function_call":
            self.say(ev.TextDelta if item.kind == "message" else ev.ThinkingDelta, text)

    def _open(self, index: int, data: Json) -> _Item:
        kind, call = self.field(data, "item.type", str, breaks=not self.started), None
        if kind == "function_call":
            call = self.start_call(*(self.field(data, key, str, optional=True) for key in ("call_id", "name")))
            self.field(data, "item.arguments", str)
        elif kind in ("message", "reasoning"):
            self.field(data, "item.id", str, breaks=False)
        self.items[index] = _Item(kind, data.get("id"), call)
        return self.items[index]

    def _text(self, data: Json) -> str:
        if (kind := data.get("type")) == "function_call":
            return str(self.field(data, "item.arguments", str))
        if kind not in ("message", "reasoning"):
            return ""
        parts = self.objects(data, "item.summary", optional=True)
        parts += self.objects(data, "item.content", optional=kind == "reasoning")
        return "".join(map(self._part_text, parts))

    def _part_text(self, part: Json) -> str:
        kind = self.field(part, "part.type", str)
        return str(self.field(part, "part.refusal" if kind == "refusal" else "part.text", str))

    def _close(self, index: int, data: Json) -> None:
        item, text = self.items.get(index) or self._open(index, data), self._text(data)
        if text and not (item.text or item.closed):
            if self.started and item.kind == "message":
                self.flaw("a message's text comes in no delta", breaks=True)
            self._add(item, text)
        item.kind = item.kind or data.get("type", "")
        if item.call:
            item.call.name = item.call.name or self.field(data, "item.name", str)
        renamed = item.call and (item.call.id, item.call.name) != (data.get("call_id", ""), data.get("name", ""))
        if renamed or item.kind != data.get("type") or mended(text) != mended(item.text):
            self.flaw("a finished item contradicts the events before it", breaks=True)
        elif item.id != data.get("id"):
            self.flaw("an item's id changes", breaks=bool(item.id and data.get("id")))
        if item.closed:
            return
        item.closed = True
        if item.call and data.get("status") != "incomplete":
            self.events.append(ev.ToolCallEnd(item.call.id))
        elif item.kind == "reasoning" and (secret := self.field(data, "encrypted_content", str, optional=True)):
            self.events += [ev.ThinkingSignature(secret), ev.ProviderBlock(ResponsesFront.name, data)]

    def _end(self, response: Json, status: str) -> None:
        for key, kind in (("id", str), ("model", str), ("created_at", float)):
            self.field(response, f"response.{key}", kind, breaks=False)
        if usage := self.field(response, "usage", dict, optional=True):
            self.usage = ev.Usage(
                self.field(usage, "usage.input_tokens", int),
                self.field(usage, "usage.output_tokens", int),
                self.count(usage, "input_tokens_details", "cached_tokens"),
                self.count(usage, "input_tokens_details", "cache_write_tokens"),
                self.count(usage, "output_tokens_details", "reasoning_tokens"),
            )
        output = self.objects(response, "response.output", optional=self.started)
        # OpenAI itself leaves the items of its hosted tools open at times.
        left_open = {item.kind for item in self.items.values() if not item.closed}
        if status == "completed" and left_open & {"message", "reasoning", "function_call"}:
            self.flaw("an item is never closed", breaks=len(output) < len(self.items))
        closed = sum(item.closed for item in self.items.values())
        if self.started and response.get("output") is not None and not closed <= len(output) <= len(self.items):
            self.flaw("the final response does not list the items that were streamed", breaks=True)
        if len(output) >= len(self.items):
            indexes = sorted(self.items)
            indexes += range(first := max(indexes, default=-1) + 1, first + len(output))
            for index, item in zip(indexes, output, strict=False):
                self._close(index, item)
        if (said := response.get("status") or status) != status:
            self.flaw("the response's status contradicts its event", breaks=False)
        if (
            response.get("error")
            or said not in ("completed", "incomplete")
            or not (self.started or "output" in response)
        ):
            raise failure(response)
        if "incomplete" in (said, status):
            details = self.field(response, "incomplete_details", dict, optional=True)
            reason = self.field(details, "reason", str, optional=True)
            self.done = ev.Done(_CUTS.get(reason, "incomplete"), reason or "incomplete")
            self.withhold_cut_calls()
        else:
            self.done = ev.Done("tool_calls" if any(item.call for item in self.items.values()) else "stop", status)
        self.closed = True


class ResponsesFront(Front):
    """A client of `/responses`."""

    name = "openai-responses"
    path = "/responses"
    carries_signatures = True
    reader = _ResponsesReader

    def body(self, request: rq.Request) -> Json:
        self.refuse(request, "top_k", "presence_penalty", "frequency_penalty", "seed", "stop", "assistant_prefill")
        choice, wanted, reasoning, text = request.tool_choice, request.response_format, None, None
        if request.reasoning:
            summary = request.reasoning.summary or "auto"
            reasoning = given(effort=request.effort, summary=None if "none" in (summary, request.effort) else summary)
        if wanted:
            name = (wanted.name or "response") if wanted.type == "json_schema" else None
            text = {"format": given(type=wanted.type, name=name, schema=wanted.schema, strict=wanted.strict)}
        tools = [
            given(type="function", name=t.name, description=t.description or None, strict=bool(t.strict))
            | {"parameters": t.parameters or {"type": "object", "properties": {}}}
            for t in request.tools
        ]
        plain = ("model", "stream", "temperature", "top_p", "parallel_tool_calls", "prompt_cache_key", "service_tier")
        return given(
            **{key: getattr(request, key) for key in plain},
            input=[item for message in request.messages for item in self._items(message)],
            store=False,
            include=["reasoning.encrypted_content"],
            max_output_tokens=request.max_tokens,
            tools=tools or None,
            tool_choice={"type": "function", "name": choice.name} if isinstance(choice, rq.NamedTool) else choice,
            reasoning=reasoning,
            text=text,
        )

    def _items(self, message: rq.Message) -> list[Json]:
        items: list[Json] = []
        kept = [p.data.get("encrypted_content") for p in message.parts if self._is_own(p) and hasattr(p, "data")]
        for part in message.parts:
            match part:
                case rq.ProviderBlockPart() if self._is_own(part):
                    items.append(part.data)
                case rq.ThinkingPart(redacted=None):
                    if not (part.signature and part.signature in kept):
                        summary = [{"type": "summary_text", "text": part.text}] if part.text else []
                        items.append(given(type="reasoning", summary=summary, encrypted_content=part.signature))
                case rq.ToolCallPart():
                    arguments = json.dumps(part.arguments, ensure_ascii=False)
                    items.append(given(type="function_call", call_id=part.id, name=part.name, arguments=arguments))
                case rq.ToolResultPart():
                    output = part.content if isinstance(part.content, str) else [self._part(p) for p in part.content]
                    items.append(given(type="function_call_output", call_id=part.id, output=output))
                case rq.TextPart() if message.role == "assistant":
                    content = [{"type": "output_text", "text": part.text, "annotations": []}]
                    items.append(given(type="message", role="assistant", content=content, phase=part.phase))
                case _:
                    if not items or items[-1].get("role") != message.role:
                        items.append({"type": "message", "role": message.role, "content": []})
                    items[-1]["content"].append(self._part(part))
        return items

    def _is_own(self, part: rq.Part) -> bool:
        return isinstance(part, rq.ProviderBlockPart) and part.wire == self.name and isinstance(part.data, dict)

    def _part(self, part: rq.Part) -> Json:
        match part:
            case rq.TextPart():
                return {"type": "input_text", "text": part.text}
            case rq.ImagePart():
                return {"type": "input_image", "image_url": part.url, "detail": part.detail or "auto"}
        raise self.unsayable(part)
