"""Bugs that were fixed in clients of Anthropic's Messages API."""

import re

from msgspec.structs import replace
from seams import (
    NEVER,
    SKIP,
    Bodies,
    Events,
    Frames,
    LosesCancel,
    RawCallIds,
    Requests,
    Timeouts,
    at,
    exhibit,
    failed,
    with_parts,
)

import ocx
from ocx.adapters.anthropic.adapter import AnthropicAdapter

CACHE_COUNTS = ("cache_read_input_tokens", "cache_creation_input_tokens")

# Reading answers.


@exhibit("https://github.com/langchain-ai/langchainjs/pull/10250")
class CacheTokensCountedTwice(Frames, AnthropicAdapter):
    """`message_delta` repeats the cache counts of `message_start`, and the adapter adds the two."""

    def edit_frame(self, frame, memory):
        for usage in at(frame, "message.usage") + at(frame, "usage"):
            for name in CACHE_COUNTS:
                if isinstance(usage.get(name), int):
                    usage[name] = memory[name] = memory.get(name, 0) + usage[name]


@exhibit("https://github.com/mnfst/llm-gateway/pull/2057")
class FinalInputCountIgnored(Frames, AnthropicAdapter):
    """Input and cache counts are read from `message_start` alone, though `message_delta` may correct them."""

    def edit_frame(self, frame, memory):
        for usage in at(frame, "usage"):
            for name in ("input_tokens", *CACHE_COUNTS):
                usage.pop(name, None)


@exhibit("https://github.com/laravel/ai/pull/881")
class RefusalIsAnUnknownFinish(Events, AnthropicAdapter):
    """The stop reason `refusal` is missing from the table, so the caller cannot tell that the answer was filtered."""

    def edit_event(self, event, seen):
        return replace(event, finish="incomplete") if event.type == "done" and event.reason == "refusal" else event


@exhibit("https://github.com/tetsuo-ai/agenc-core/pull/2402")
class FullContextIsStop(Events, AnthropicAdapter):
    """An answer that ended because the context window was full passes for a whole one."""

    def edit_event(self, event, seen):
        is_full = event.type == "done" and event.reason == "model_context_window_exceeded"
        return replace(event, finish="stop") if is_full else event


# Building requests.


@exhibit("https://github.com/autogenhub/autogen/pull/5")
class OnlyLastSystemMessageKept(Requests, AnthropicAdapter):
    """Each system message overwrites the one before it."""

    def edit_request(self, request):
        earlier = [index for index, each in enumerate(request.messages) if each.role == "system"][:-1]
        return replace(request, messages=[each for index, each in enumerate(request.messages) if index not in earlier])


@exhibit("https://github.com/alibaba/open-code-review/issues/811")
class SignedThinkingReplayedAsText(Requests, AnthropicAdapter):
    """Signed thinking goes back as plain text, without its signature."""

    def edit_request(self, request):
        return with_parts(
            request,
            lambda part: ocx.TextPart(part.text) if isinstance(part, ocx.ThinkingPart) and part.signature else part,
        )


@exhibit("https://github.com/microsoft/vscode/pull/320196")
class EmptyThinkingReplayedAsRedacted(Bodies, AnthropicAdapter):
    """A signed thinking block with no text is taken for a redacted one, with the signature as its data."""

    def edit_body(self, body, request):
        for block in at(body, "messages.content"):
            if block.get("thinking") == "":
                del block["thinking"]
                block |= {"type": "redacted_thinking", "data": block.pop("signature")}


@exhibit("https://github.com/Smart-AI-Memory/attune-ai/pull/730")
class ThinkingBudgetAboveTheLimit(Bodies, AnthropicAdapter):
    """The caller's output limit is sent as it is, even when it is no larger than the thinking budget."""

    def edit_body(self, body, request):
        if request.max_tokens and request.max_tokens <= body.get("thinking", {}).get("budget_tokens", 0):
            body["max_tokens"] = request.max_tokens


@exhibit("https://github.com/maximhq/bifrost/pull/5096")
class ForeignCallIdSent(RawCallIds, AnthropicAdapter):
    """A call id such as Kimi's `functions.Bash:0` is sent with the characters that the API forbids."""

    def sends_raw(self, call_id):
        return bool(re.search(r"[^\w-]", call_id, re.ASCII))


@exhibit("https://github.com/can1357/oh-my-pi/pull/2250")
class EmptyErrorResultSent(Bodies, AnthropicAdapter):
    """The result of a tool that failed with no output is sent empty, which the API refuses beside `is_error`."""

    def edit_body(self, body, request):
        for block in at(body, "messages.content"):
            if block.get("is_error") and block["content"] == "(empty)":
                block["content"] = ""


@exhibit("https://github.com/BerriAI/litellm/pull/16648")
class SchemaDefinitionsDropped(Bodies, AnthropicAdapter):
    """`$defs` is filtered out of a tool's schema, and the references to it stay."""

    def edit_body(self, body, request):
        for schema in at(body, "tools.input_schema"):
            schema.pop("$defs", None)


@exhibit("https://github.com/goruck/home-generative-agent/pull/396")
class EmptySchemaSent(Bodies, AnthropicAdapter):
    """A tool with no parameters is sent with the schema `{}`, which lacks the required `type`."""

    def edit_body(self, body, request):
        for given, sent in zip(request.tools, at(body, "tools"), strict=False):
            if not given.parameters:
                sent["input_schema"] = {}


@exhibit("https://github.com/modelflow-ai/.github/pull/155")
class EmptyPropertiesSentAsAList(Bodies, AnthropicAdapter):
    """A schema's empty `properties` is encoded as `[]`, as PHP does with an empty array."""

    def edit_body(self, body, request):
        for schema in at(body, "tools.input_schema"):
            if schema.get("properties") == {}:
                schema["properties"] = []


# Errors and secrets.


@exhibit("https://github.com/brightwave-inc/tidebreak/pull/1122")
class ErrorEventIsACleanEnd(Frames, Events, AnthropicAdapter):
    """An `error` event has no handler, and the close that follows it passes for the end of the answer."""

    skipped = False

    def edit_frame(self, frame, memory):
        if frame.get("type") == "error":
            self.skipped = True
            return SKIP
        return None

    def edit_event(self, event, seen):
        return ocx.Done("stop") if self.skipped and failed(event, "STREAM_TRUNCATED") else event


@exhibit("https://github.com/tailcallhq/forgecode/pull/2595")
class OverloadIsFinal(AnthropicAdapter):
    """Neither status 529 nor an `overloaded_error` event is on the list of errors that are worth a retry."""

    def classify(self, fault):
        error = super().classify(fault)
        if fault.status == 529 or (fault.status is None and "overloaded_error" in fault.codes):
            error.retryable = False
        return error


@exhibit("https://github.com/openclaw/openclaw/pull/125499")
class EchoedKeyInTheMessage(Events, AnthropicAdapter):
    """An error quotes the response with nothing redacted, so a proxy that echoes the key puts it in the message."""

    quoted = ""

    async def fetch_response(self, call, request):
        read = call.read

        async def quoting(response, *limit):
            body = await read(response, *limit)
            text = f"{response.reason_phrase}: {body.decode(errors='replace')}"
            if not response.is_success and call.access.token in text:
                self.quoted = text
            return body

        call.read = quoting
        return await super().fetch_response(call, request)

    def edit_event(self, event, seen):
        return replace(event, message=self.quoted) if failed(event) and self.quoted else event


# Deadlines and cancelling.


@exhibit("https://github.com/frontman-ai/frontman/pull/737", timed=True)
class PingsDoNotRestartTheIdleTimer(Timeouts, AnthropicAdapter):
    """Pings are dropped before the idle timer sees them, so a model that thinks for long is cut off."""

    def edit_timeouts(self, timeouts):
        return replace(timeouts, progress=min(timeouts.idle, timeouts.progress))


@exhibit("https://github.com/Yeachan-Heo/gajae-code/pull/3167", timed=True)
class PingsKeepADeadStreamOpen(Timeouts, AnthropicAdapter):
    """Every ping counts as progress, so a stream that sends nothing else never times out."""

    def edit_timeouts(self, timeouts):
        return replace(timeouts, progress=NEVER)


@exhibit("https://github.com/tombii/better-ccflare/pull/360", timed=True)
class CancelAfterHeadersLeavesTheRequest(LosesCancel, AnthropicAdapter):
    """Once the headers have come, a cancel no longer reaches the request, and the provider goes on generating."""
