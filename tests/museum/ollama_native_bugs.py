"""Bugs that were fixed in clients of Ollama's own API."""

from seams import Bodies, Frames, FramesAndAnswers, Reads, at, exhibit, unreadable

from ocx.adapters.ollama_native.adapter import OllamaNativeAdapter

# Reading answers.


@exhibit("https://github.com/0xPlaygrounds/rig/pull/1759")
class LineSplitAcrossReads(Reads, OllamaNativeAdapter):
    """Each read is parsed by itself, so a line that comes in two reads is an error."""

    def edit_read(self, data, memory):
        return data if data.endswith(b"\n") else data + b"\n"


@exhibit("https://github.com/mckaywrigley/chatbot-ui/pull/1378")
class OneLineAReadAssumed(Reads, OllamaNativeAdapter):
    """Each read is parsed as one JSON value, so a read that holds two lines is an error."""

    def edit_read(self, data, memory):
        if b"}\n{" in data:
            raise unreadable()
        return data


@exhibit("https://github.com/jagreehal/ai-sdk-ollama/pull/391")
class CallsInTheLastRecordLost(Frames, OllamaNativeAdapter):
    """The record with `done: true` is not searched for calls, though some models send them there."""

    def edit_frame(self, frame, memory):
        for message in at(frame, "message") if frame.get("done") else ():
            message.pop("tool_calls", None)


@exhibit("https://github.com/nodetool-ai/nodetool/pull/3874")
class StreamedThinkingDropped(Frames, OllamaNativeAdapter):
    """A stream's `thinking` field is not read."""

    def edit_frame(self, frame, memory):
        for message in at(frame, "message"):
            message.pop("thinking", None)


@exhibit("https://github.com/promptfoo/promptfoo/pull/10954")
class DoneReasonIgnored(FramesAndAnswers, OllamaNativeAdapter):
    """`done_reason` is not read, so an answer that met the output limit passes for a whole one."""

    def edit_frame(self, frame, memory):
        if frame.get("done_reason") not in (None, "stop"):
            frame["done_reason"] = "stop"


# Building requests.


@exhibit("https://github.com/0xPlaygrounds/rig/pull/2185")
class LimitSentAsMaxTokens(Bodies, OllamaNativeAdapter):
    """The output limit is sent as OpenAI's `max_tokens`, which Ollama ignores."""

    def edit_body(self, body, request):
        if "num_predict" in body.get("options", {}):
            body["max_tokens"] = body["options"].pop("num_predict")


@exhibit("https://github.com/vectorize-io/hindsight/pull/1099")
class ThinkingNotTurnedOff(Bodies, OllamaNativeAdapter):
    """`think: false` is never sent, so a model that thinks by default does so when the caller wants no thinking."""

    def edit_body(self, body, request):
        if body.get("think") is False:
            del body["think"]
