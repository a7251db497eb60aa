"""Bugs that were fixed in clients of the Gemini API."""

import json
import logging
from contextlib import suppress

from msgspec.structs import replace
from seams import Bodies, Events, Frames, FramesAndAnswers, at, exhibit, failed

import ocx
from ocx.adapters.google.adapter import GoogleAdapter

PARTS = "candidates.content.parts"


class Schemas(Bodies):
    """`edit_schema(sent, given)` changes each node of a tool's outgoing schema, beside the caller's own node."""

    def edit_body(self, body, request):
        for tool, declaration in zip(request.tools, at(body, "tools.functionDeclarations"), strict=False):
            self.visit(declaration.get("parameters"), tool.parameters)

    def visit(self, sent, given):
        if isinstance(sent, dict) and isinstance(given, dict):
            self.visit(sent.get("items"), given.get("items"))
            for properties in at(given, "properties"):
                for name, child in sent.get("properties", {}).items():
                    self.visit(child, properties.get(name))
            self.edit_schema(sent, given)


# Reading answers.


@exhibit("https://github.com/brekkylab/ailoy/pull/334")
class CallsFinishAsStop(Events, GoogleAdapter):
    """Gemini says `STOP` after calls too, and the adapter passes that on."""

    def edit_event(self, event, seen):
        return replace(event, finish="stop") if event.type == "done" and event.finish == "tool_calls" else event


@exhibit("https://github.com/NousResearch/hermes-agent/pull/12930")
class CallsToOneToolCollapse(Frames, GoogleAdapter):
    """Streamed calls are told apart by name, so only one of several calls to the same tool is left."""

    def edit_frame(self, frame, memory):
        for part in at(frame, PARTS):
            for call in at(part, "functionCall"):
                if call.get("name") and memory.setdefault(call["name"], call) is not call:
                    part.clear()


@exhibit("https://github.com/aaif-goose/goose/pull/10354")
class ThoughtTokensLeftOut(FramesAndAnswers, GoogleAdapter):
    """The output count is that of the candidates alone, without the thinking."""

    def edit_frame(self, frame, memory):
        for usage in at(frame, "usageMetadata"):
            usage.pop("thoughtsTokenCount", None)


@exhibit("https://github.com/vercel/ai/pull/12402")
class SignatureOnEmptyTextDropped(FramesAndAnswers, GoogleAdapter):
    """A part with empty text is skipped, and with it the signature that Gemini 3 sends there."""

    def edit_frame(self, frame, memory):
        for part in at(frame, PARTS):
            if part.get("text") == "":
                part.pop("thoughtSignature", None)


@exhibit("https://github.com/aaif-goose/goose/pull/7204")
class SignedTextTakenForThinking(Frames, GoogleAdapter):
    """Streamed text that carries a signature is hidden as thinking, so a piece of the answer is missing."""

    def edit_frame(self, frame, memory):
        for part in at(frame, PARTS):
            if part.get("text") and part.get("thoughtSignature"):
                part["thought"] = True


@exhibit("https://github.com/microsoft/agent-framework-go/pull/743")
class BlockedPromptIsAnEmptyAnswer(FramesAndAnswers, GoogleAdapter):
    """`promptFeedback` is not read, so a blocked prompt ends as a success with no text."""

    def edit_frame(self, frame, memory):
        if any(feedback.get("blockReason") for feedback in at(frame, "promptFeedback")):
            del frame["promptFeedback"]
            frame["candidates"] = [{"finishReason": "STOP"}]


@exhibit("https://github.com/topcheer/ggcode/issues/1288")
class OnlyFirstPageOfModels(GoogleAdapter):
    """`nextPageToken` is ignored, so the model list stops after one page."""

    async def fetch_models(self, call):
        read = call.read

        async def first_page(response, *limit):
            return (await read(response, *limit)).replace(b'"nextPageToken"', b'"ignored"')

        call.read = first_page
        return await super().fetch_models(call)


# Building requests.


@exhibit("https://github.com/crewAIInc/crewAI/pull/4693")
class EachResultInItsOwnTurn(Bodies, GoogleAdapter):
    """The results of parallel calls are sent as a turn each, where Gemini wants them in one."""

    def edit_body(self, body, request):
        turns, body["contents"] = body["contents"], []
        for turn in turns:
            is_parallel = len(at(turn, "parts.functionResponse")) > 1
            body["contents"] += [{**turn, "parts": [part]} for part in turn["parts"]] if is_parallel else [turn]


@exhibit("https://github.com/pipecat-ai/pipecat/pull/3420")
class EachCallInItsOwnTurn(Bodies, GoogleAdapter):
    """Parallel calls go back as a turn each. Only the first has a signature, so Gemini 3 refuses the others."""

    def edit_body(self, body, request):
        turns, contents = iter(body["contents"]), []
        for turn in turns:
            calls = [part for part in turn["parts"] if "functionCall" in part]
            if len(calls) < 2:
                contents.append(turn)
                continue
            results = next(turns)["parts"]
            asked = [[part for part in turn["parts"] if part not in calls[1:]], *([call] for call in calls[1:])]
            answered = [*([result] for result in results[: len(calls) - 1]), results[len(calls) - 1 :]]
            for ours, theirs in zip(asked, answered, strict=True):
                contents += [{"role": "model", "parts": ours}, {"role": "user", "parts": theirs}]
        body["contents"] = contents


@exhibit("https://github.com/google/adk-js/pull/347")
class ListResultNotWrapped(Bodies, GoogleAdapter):
    """A result that is a JSON array is sent as the `response` itself, which must be an object."""

    def edit_body(self, body, request):
        for result in at(body, "contents.parts.functionResponse"):
            with suppress(KeyError, ValueError):
                if isinstance(value := json.loads(result["response"]["result"]), list):
                    result["response"] = value


@exhibit("https://github.com/ahmadrosid/nakama/pull/293")
class ExclusiveMinimumSent(Schemas, GoogleAdapter):
    """`exclusiveMinimum`, which Zod writes for a positive number, reaches an API that does not know it."""

    def edit_schema(self, sent, given):
        if "exclusiveMinimum" in given:
            sent["exclusiveMinimum"] = given["exclusiveMinimum"]


@exhibit("https://github.com/diegosouzapw/OmniRoute/pull/10511")
class UniqueItemsSent(Schemas, GoogleAdapter):
    """`uniqueItems` is missing from the list of keywords to take out."""

    def edit_schema(self, sent, given):
        if "uniqueItems" in given:
            sent["uniqueItems"] = given["uniqueItems"]


@exhibit("https://github.com/weave-os/router/pull/65")
class NumericEnumSent(Schemas, GoogleAdapter):
    """An `enum` of numbers is passed on, though Gemini takes only strings there."""

    def edit_schema(self, sent, given):
        if any(isinstance(value, int | float) for value in given.get("enum") or ()):
            sent["enum"] = given["enum"]


@exhibit("https://github.com/agentscope-ai/agentscope/pull/2437")
class TypeListSent(Schemas, GoogleAdapter):
    """A type such as `["string", "null"]` is passed on, though Gemini takes a single type."""

    def edit_schema(self, sent, given):
        if isinstance(given.get("type"), list):
            sent["type"] = given["type"]


@exhibit("https://github.com/NousResearch/hermes-agent/pull/64054")
class UndefinedRequiredNameSent(Schemas, GoogleAdapter):
    """`required` keeps a name that is not among the properties, which Gemini refuses."""

    def edit_schema(self, sent, given):
        required = given.get("required")
        if isinstance(required, list) and set(required) - sent.get("properties", {}).keys():
            sent["required"] = required


@exhibit("https://github.com/anomalyco/opencode/pull/11888")
class PropertiesOnAStringSent(Schemas, GoogleAdapter):
    """`properties` stays on a schema whose type is not `object`, which Gemini refuses."""

    def edit_schema(self, sent, given):
        if "properties" in given and sent.get("type") not in (None, "object"):
            sent["properties"] = given["properties"]


@exhibit("https://github.com/diegosouzapw/OmniRoute/pull/4339")
class ParameterNamedPatternDropped(Schemas, GoogleAdapter):
    """The keyword `pattern` is taken out at every level, and so is a parameter that has that name."""

    def edit_schema(self, sent, given):
        sent.get("properties", {}).pop("pattern", None)
        if "pattern" in sent.get("required", ()):
            sent["required"].remove("pattern")


# Errors and secrets.


@exhibit("https://github.com/Gitlawb/openclaude/pull/249")
class ZeroQuotaIsRetried(GoogleAdapter):
    """A 429 that says `limit: 0` counts as a passing rate limit, though no retry can succeed."""

    def classify(self, fault):
        if fault.status == 429 and "limit: 0" in (fault.message or ""):
            return ocx.AppError("RATE_LIMITED", status=429)
        return super().classify(fault)


@exhibit("https://github.com/zed-industries/zed/pull/24884")
class KeyInAConnectionError(Events, GoogleAdapter):
    """The key travels in the URL, and the error for a failed connection quotes that URL."""

    def edit_event(self, event, seen):
        message = f"Could not send the request to {self.base_url}?key={self.config.api_key}"
        return replace(event, message=message) if failed(event, "CONNECTION_FAILED") else event


@exhibit("https://github.com/ortus-boxlang/bx-ai/pull/235")
class KeyInALoggedUrl(GoogleAdapter):
    """The key travels in the URL, and the request log prints that URL."""

    async def fetch_response(self, call, request):
        logging.getLogger("museum").debug("POST %s?key=%s", request.url.partition("?")[0], call.access.token)
        return await super().fetch_response(call, request)
