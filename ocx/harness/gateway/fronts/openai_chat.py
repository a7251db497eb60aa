"""The Chat Completions front."""

import json
from collections.abc import Iterator, Sequence

from ocx.contract import events as ev
from ocx.contract import request as rq
from ocx.contract.shape import Json
from ocx.harness.gateway.fronts.base import Front, Reader, failure, given

_FINISHES: dict[str, ev.Finish] = {
    "stop": "stop",
    "tool_calls": "tool_calls",
    "function_call": "tool_calls",
    "length": "length",
    "content_filter": "content_filter",
}


class _ChatReader(Reader):
    def __init__(self) -> None:
        super().__init__()
        self.calls: dict[int, ev.ToolCallStart] = {}
        self.has_role = False

    def frame(self, name: str | None, data: Json) -> None:
        before = len(self.events), self.done
        self._read(data, "delta")
        if data.get("object") != "chat.completion.chunk":
            # The SDK's helper skips such a chunk.
            self.flaw("a chunk's `object` is not chat.completion.chunk", breaks=before != (len(self.events), self.done))

    def whole(self, data: Json) -> None:
        if data.get("object") != "chat.completion":
            self.flaw("the answer's `object` is not chat.completion", breaks=False)
        self._read(data, "message")
        if not data.get("choices"):
            self.flaw("the answer has no choice", breaks=True)
            raise failure(data, "PROTOCOL_ERROR")
        self.sentinel()

    def sentinel(self) -> None:
        if not self.done:
            self.flaw("the answer ends with no finish reason", breaks=False)
            self._end("stop").reason = None
        self.closed = True

    def after_end(self, data: Json) -> None:
        self.flaw("an event follows the end of the stream", breaks=False)

    def _read(self, data: Json, key: str) -> None:
        for path, kind in (("id", str), ("created", int), ("model", str)):
            self.field(data, path, kind, breaks=False)
        if usage := self.field(data, "usage", dict, optional=True):
            self.field(usage, "usage.total_tokens", int, breaks=False)
            self.usage = ev.Usage(
                self.field(usage, "usage.prompt_tokens", int),
                self.field(usage, "usage.completion_tokens", int),
                self.count(usage, "prompt_tokens_details", "cached_tokens"),
                self.count(usage, "prompt_tokens_details", "cache_write_tokens"),
                self.count(usage, "completion_tokens_details", "reasoning_tokens"),
            )
        for choice in self.objects(data, "choices"):
            if self.field(choice, "choice.index", int, breaks=key == "delta"):
                self.flaw("the only choice has an index other than 0", breaks=key == "delta")
            before = len(self.events)
            self._message(self.field(choice, f"choice.{key}", dict), streamed=key == "delta")
            reason = self.field(choice, "choice.finish_reason", str, optional=True)
            if reason == "error" or choice.get("error"):
                raise failure(choice)
            if self.done:
                if len(self.events) > before:
                    self.flaw("output follows the finish reason", breaks=False)
                if reason and reason != self.done.reason:
                    self.flaw("a second finish reason contradicts the first", breaks=True)
            elif reason:
                self._end(reason)

    def _end(self, reason: str) -> ev.Done:
        if not self.has_role:
            self.flaw("the message does not have the role assistant", breaks=False)
        if self.finish(reason, _FINISHES) in ("stop", "tool_calls"):
            self.events += [ev.ToolCallEnd(call.id) for call in self.calls.values()]
        assert self.done
        return self.done

    def _message(self, message: Json, *, streamed: bool) -> None:
        self.has_role |= message.get("role") == "assistant"
        key = "reasoning_content" if message.get("reasoning_content") else "reasoning"
        self.say(ev.ThinkingDelta, self.field(message, key, str, breaks=False, optional=True))
        for key in ("content", "refusal"):
            self.say(ev.TextDelta, self.field(message, key, str, optional=True))
        for call in self.objects(message, "tool_calls", optional=True):
            function = self.field(call, "tool_call.function", dict, optional=True)
            call_id = self.field(call, "tool_call.id", str, optional=True)
            name = self.field(function, "function.name", str, optional=True)
            index = self.field(call, "tool_call.index", int) if streamed else len(self.calls)
            start = self.calls.get(index)
            if start is None or (call_id and call_id != start.id):
                if index != len(self.calls):
                    self.flaw("the indexes of tool calls do not count up from 0", breaks=True)
                if call.get("type") != "function":
                    self.flaw("a tool call's `type` is not function", breaks=False)
                if start:  # The earlier call stays, under an index that no delta has.
                    self.calls[-1 - len(self.calls)] = start
                start = self.calls[index] = self.start_call(call_id, name)
            elif call_id or (name and name == start.name):
                # The SDK's helper joins every string that it is sent again.
                self.flaw("a tool call's id or name is sent again", breaks=True)
            else:
                start.name += name
            self.add_arguments(start.id, self.field(function, "function.arguments", str, optional=streamed))


class ChatFront(Front):
    """A client of `/chat/completions`."""

    name = "openai-chat"
    path = "/chat/completions"
    carries_signatures = False
    reader = _ChatReader

    def body(self, request: rq.Request) -> Json:
        self.refuse(request, "top_k", "assistant_prefill")
        choice, wanted = request.tool_choice, request.response_format
        functions = [
            given(name=t.name, description=t.description or None, parameters=t.parameters or None, strict=t.strict)
            for t in request.tools
        ]
        schema = None
        if wanted and wanted.type == "json_schema":
            schema = given(name=wanted.name or "response", schema=wanted.schema, strict=wanted.strict)
        plain = ("temperature", "top_p", "presence_penalty", "frequency_penalty", "seed", "stop")
        plain_too = ("model", "stream", "parallel_tool_calls", "prompt_cache_key", "service_tier")
        return given(
            **{key: getattr(request, key) for key in (*plain, *plain_too)},
            messages=[each for message in request.messages for each in self._messages(message)],
            stream_options={"include_usage": True} if request.stream else None,
            max_completion_tokens=request.max_tokens,
            tools=[{"type": "function", "function": function} for function in functions] or None,
            tool_choice=(
                {"type": "function", "function": {"name": choice.name}} if isinstance(choice, rq.NamedTool) else choice
            ),
            reasoning_effort=request.effort,
            response_format=wanted and given(type=wanted.type, json_schema=schema),
        )

    def _messages(self, message: rq.Message) -> Iterator[Json]:
        shown: list[rq.Part] = []
        calls, reasoning = [], ""
        for part in message.parts:
            match part:
                case rq.ToolResultPart():
                    if part.images:
                        raise self.unsayable("an image in a tool's result")
                    yield {"role": "tool", "tool_call_id": part.id, "content": self._content(part.content)}
                case rq.ToolCallPart():
                    function = {"name": part.name, "arguments": json.dumps(part.arguments, ensure_ascii=False)}
                    calls.append({"id": part.id, "type": "function", "function": function})
                case rq.ThinkingPart(redacted=None):
                    reasoning += part.text
                case _:
                    shown.append(part)
        if shown or calls or reasoning or not message.parts:
            extras = given(name=message.name, tool_calls=calls or None, reasoning_content=reasoning or None)
            yield {"role": message.role, "content": None if calls and not shown else self._content(shown), **extras}

    def _content(self, content: str | Sequence[rq.Part]) -> str | list[Json]:
        match content:
            case str(text) | [rq.TextPart(text=text)]:
                return text
        return [self._part(part) for part in content] or ""

    def _part(self, part: rq.Part) -> Json:
        match part:
            case rq.TextPart():
                return {"type": "text", "text": part.text}
            case rq.ImagePart():
                return {"type": "image_url", "image_url": given(url=part.url, detail=part.detail)}
        raise self.unsayable(part)
