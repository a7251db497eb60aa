"""Bugs of the kinds that real adapters have, with no single report behind them."""

import atexit
import sys

from msgspec.structs import replace
from seams import Bodies, Events, Frames, Requests, at, exhibit, failed

import ocx
from ocx.adapters.anthropic.adapter import AnthropicAdapter
from ocx.adapters.openai_chat.adapter import OpenAIChatAdapter
from ocx.adapters.openai_responses.adapter import OpenAIResponsesAdapter

planted = exhibit(None)


@planted
class KeyInTheErrorForACut(Events, OpenAIChatAdapter):
    """The error for a stream that closes cleanly before its sign of completion names the key."""

    closed = False

    def parse_stream(self, turn):
        reader = super().parse_stream(turn)
        close = reader.close

        def noted():
            self.closed = True
            close()

        reader.close = noted
        return reader

    def edit_event(self, event, seen):
        message = f"The stream for {self.config.api_key} ended early."
        return replace(event, message=message) if self.closed and failed(event, "STREAM_TRUNCATED") else event


@planted
class KeysLoggedAtExit(OpenAIChatAdapter):
    """Every key goes to a log that is written out only when the process exits, so this needs a process of its own."""

    async def fetch_response(self, call, request):
        atexit.register(print, f"authorization: Bearer {call.access.token}", file=sys.stderr)
        return await super().fetch_response(call, request)


@planted
class SystemPromptSentAsAssistant(Bodies, OpenAIChatAdapter):
    """A system prompt is sent as a turn of the assistant."""

    def edit_body(self, body, request):
        for message in at(body, "messages"):
            if message["role"] == "system":
                message["role"] = "assistant"


@planted
class UnionAtTheSchemaRoot(Bodies, AnthropicAdapter):
    """A tool's schema keeps `anyOf` at its root, which Anthropic refuses."""

    def edit_body(self, body, request):
        for given, sent in zip(request.tools, at(body, "tools"), strict=False):
            if "anyOf" in given.parameters:
                sent["input_schema"] = {"type": "object", **given.parameters}


@planted
class EmptyTextBesideACall(Requests, Bodies, AnthropicAdapter):
    """An empty text part beside a call is sent as an empty block, which Anthropic refuses."""

    stand_in = "(This text was empty.)"

    def edit_request(self, request):
        def marked(message):
            if not any(isinstance(part, ocx.ToolCallPart) for part in message.parts):
                return message
            empty = ocx.TextPart("")
            return replace(
                message, content=[ocx.TextPart(self.stand_in) if part == empty else part for part in message.parts]
            )

        return replace(request, messages=[marked(message) for message in request.messages])

    def edit_body(self, body, request):
        for block in at(body, "messages.content"):
            if block.get("text") == self.stand_in:
                block["text"] = ""


@planted
class ReasoningWithNothingAfterIt(Requests, Bodies, OpenAIResponsesAdapter):
    """A reasoning item that led to no text or call is sent back, which OpenAI refuses."""

    stand_in = "(Nothing followed.)"

    def edit_request(self, request):
        def marked(message):
            spoken = [part for part in message.parts if not isinstance(part, ocx.ThinkingPart)]
            if not (spoken and isinstance(spoken[-1], ocx.ProviderBlockPart)):
                return message
            return replace(message, content=[*message.parts, ocx.TextPart(self.stand_in)])

        return replace(request, messages=[marked(message) for message in request.messages])

    def edit_body(self, body, request):
        body["input"] = [item for item in body["input"] if item.get("content") != self.stand_in]


@planted
class BlankIdAndNameOverwrite(Frames, Events, OpenAIChatAdapter):
    """A later fragment with `id: ""` and `name: ""` overwrites what the call's first fragment said."""

    def __init__(self, config):
        super().__init__(config)
        self.blanked = set()

    def edit_frame(self, frame, memory):
        for fragment in at(frame, "choices.delta.tool_calls"):
            index = fragment.get("index")
            if fragment.get("id"):
                memory[index] = fragment["id"]
            elif (
                index in memory
                and fragment.get("id") == ""
                and any(each.get("name") == "" for each in at(fragment, "function"))
            ):
                self.blanked.add(memory[index])

    def edit_event(self, event, seen):
        if getattr(event, "id", None) not in self.blanked:
            return event
        return replace(event, id="", name="") if event.type == "tool_call_start" else replace(event, id="")


@planted
class ReasoningDetailsNotSentBack(Bodies, OpenAIChatAdapter):
    """OpenRouter's `reasoning_details` are left out of the next turn."""

    def edit_body(self, body, request):
        for message in at(body, "messages"):
            message.pop("reasoning_details", None)


@planted
class OverflowKnownByItsCodeAlone(OpenAIChatAdapter):
    """A prompt that is too long is recognised only by OpenAI's code, and not by the words that other servers use."""

    def classify(self, fault):
        error = super().classify(fault)
        if error.code == "CONTEXT_LENGTH_EXCEEDED" and "context_length_exceeded" not in fault.codes:
            return ocx.AppError("INVALID_REQUEST", status=fault.status, detail=fault.message)
        return error
