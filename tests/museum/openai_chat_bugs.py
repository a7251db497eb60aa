"""Bugs that were fixed in clients of Chat Completions."""

import asyncio
import json
import re
from contextlib import suppress

from msgspec.structs import replace
from seams import (
    NEVER,
    SKIP,
    Bodies,
    Events,
    Frames,
    FramesAndAnswers,
    LosesCancel,
    RawCallIds,
    Reads,
    Timeouts,
    at,
    exhibit,
    failed,
    unreadable,
)

import ocx
from ocx.adapters.openai_chat.adapter import OpenAIChatAdapter

FRAGMENTS = "choices.delta.tool_calls"

# Reading answers.


@exhibit("https://github.com/openai/openai-python/pull/559")
class SpaceAfterDataRequired(Reads, OpenAIChatAdapter):
    """A `data:` line with no space after the colon is skipped."""

    def edit_read(self, data, memory):
        data = memory.pop("held", b"") + data
        if data.endswith(b"data:"):
            data, memory["held"] = data[:-1], b":"
        # The end of the last read tells whether this one continues a field name.
        before = memory.get("before", b"\n")
        memory["before"] = (before + data)[-5:]
        return re.sub(rb"(?<=[\r\n]data):(?=[^ \r\n])", b"-skipped:", before + data)[len(before) :]


@exhibit("https://github.com/AbanteAI/archive-old-cli-mentat/pull/430")
class FirstChoiceAssumed(Frames, OpenAIChatAdapter):
    """Azure opens a stream with filter results and no choices, and taking the first choice raises."""

    def edit_frame(self, frame, memory):
        if frame.get("choices") == [] and not (frame.get("usage") or frame.get("error")):
            raise unreadable()


@exhibit("https://github.com/bagofwords1/bagofwords/pull/742")
class DeltaAssumed(Frames, OpenAIChatAdapter):
    """A choice with no delta, as Azure's content filter sends, ends the stream with an error."""

    def edit_frame(self, frame, memory):
        if any(choice.get("delta") is None and "text" not in choice for choice in at(frame, "choices")):
            raise unreadable()


@exhibit("https://github.com/symfony/ai/pull/2423")
class ContentListRefused(FramesAndAnswers, OpenAIChatAdapter):
    """Mistral's reasoning models send `content` as a list of typed parts, which the adapter cannot read."""

    def edit_frame(self, frame, memory):
        for message in at(frame, "choices.delta") + at(frame, "choices.message"):
            if isinstance(message.get("content"), list):
                raise unreadable()


@exhibit("https://github.com/microsoft/agent-framework-go/pull/556")
class StreamedRefusalDropped(Frames, OpenAIChatAdapter):
    """`refusal` is read in a whole answer but not in a stream, so a streamed refusal is an empty answer."""

    def edit_frame(self, frame, memory):
        for delta in at(frame, "choices.delta"):
            delta.pop("refusal", None)


@exhibit("https://github.com/HKUDS/Vibe-Trading/pull/308")
class GeminiFilterIsStop(Events, OpenAIChatAdapter):
    """Gemini's own words for a filtered answer, such as `SAFETY`, pass for a normal finish."""

    def edit_event(self, event, seen):
        filtered = event.type == "done" and event.reason in ("SAFETY", "RECITATION", "BLOCKLIST", "PROHIBITED_CONTENT")
        return replace(event, finish="stop") if filtered else event


@exhibit("https://github.com/cline/cline/pull/12282")
class RunningUsageSummed(Frames, OpenAIChatAdapter):
    """Some servers put the usage so far on every chunk, and the adapter adds those totals up."""

    def edit_frame(self, frame, memory):
        for usage in at(frame, "usage"):
            for name in ("prompt_tokens", "completion_tokens", "total_tokens"):
                if isinstance(usage.get(name), int):
                    usage[name] = memory[name] = memory.get(name, 0) + usage[name]


@exhibit("https://github.com/0xPlaygrounds/rig/pull/1211")
class UsageWithoutChoicesSkipped(Frames, OpenAIChatAdapter):
    """A chunk with no choices is passed over before its usage is read."""

    def edit_frame(self, frame, memory):
        if frame.get("choices") == []:
            frame.pop("usage", None)


@exhibit("https://github.com/SamSaffron/term-llm/pull/314")
class CallsWithoutIndexMerged(Frames, OpenAIChatAdapter):
    """A missing `index` is read as 0, so the fragments of several calls are joined into one."""

    def edit_frame(self, frame, memory):
        for fragment in at(frame, FRAGMENTS):
            if fragment.get("index") is None:
                if memory:
                    fragment.pop("id", None)
                    for function in at(fragment, "function"):
                        function.pop("name", None)
                fragment["index"] = memory["opened"] = 0


@exhibit("https://github.com/NousResearch/hermes-agent/pull/12230")
class RepeatedNameJoined(Frames, Events, OpenAIChatAdapter):
    """The name is joined like the arguments, so a server that repeats it in each fragment gets `readread`."""

    def __init__(self, config):
        super().__init__(config)
        self.repeats = {}

    def edit_frame(self, frame, memory):
        for fragment in at(frame, FRAGMENTS):
            index, call_id = fragment.get("index"), fragment.get("id")
            if call_id and call_id != memory.get(index):
                memory[index], self.repeats[call_id] = call_id, ""
            elif index in memory:
                self.repeats[memory[index]] += "".join(each.get("name") or "" for each in at(fragment, "function"))

    def edit_event(self, event, seen):
        if event.type == "tool_call_start":
            return replace(event, name=event.name + self.repeats.get(event.id, ""))
        return event


@exhibit("https://github.com/vercel/ai/pull/13137")
class CallEndsOnceItParses(Frames, OpenAIChatAdapter):
    """A call counts as whole as soon as its arguments parse, and any later fragment of it is ignored."""

    def edit_frame(self, frame, memory):
        for fragment in at(frame, FRAGMENTS):
            for function in at(fragment, "function"):
                index, piece = fragment.get("index"), function.get("arguments")
                if function.get("name"):
                    memory[index] = ""
                if isinstance(piece, str):
                    so_far = memory.get(index, "")
                    memory[index] = so_far + piece
                    if so_far.endswith("}"):
                        with suppress(ValueError):
                            json.loads(so_far)
                            function["arguments"], memory[index] = "", so_far


# Building requests.


@exhibit("https://github.com/QuantumNous/new-api/pull/710")
class ZeroTemperatureDropped(Bodies, OpenAIChatAdapter):
    """A temperature of 0 is taken for one that was not set."""

    def edit_body(self, body, request):
        if body.get("temperature") == 0:
            del body["temperature"]


@exhibit("https://github.com/zeroclaw-labs/zeroclaw/pull/7171")
class TemperatureInvented(Bodies, OpenAIChatAdapter):
    """A request with no temperature is sent with 0.7, which models that take none refuse."""

    def edit_body(self, body, request):
        body.setdefault("temperature", 0.7)


@exhibit("https://github.com/CopilotKit/CopilotKit/pull/224")
class EmptyToolListSent(Bodies, OpenAIChatAdapter):
    """A request with no tools is sent with `tools: []`."""

    def edit_body(self, body, request):
        if "messages" in body:
            body.setdefault("tools", [])


@exhibit("https://github.com/anomalyco/opencode/pull/48857")
class ToolChoiceWithoutTools(Bodies, OpenAIChatAdapter):
    """`tool_choice` is sent though there are no tools, which OpenAI refuses."""

    def edit_body(self, body, request):
        if isinstance(request.tool_choice, str) and not request.tools:
            body["tool_choice"] = request.tool_choice


@exhibit("https://github.com/openai/openai-node/pull/1341")
class EmptyCallListReplayed(Bodies, OpenAIChatAdapter):
    """An earlier answer that had no calls goes back with `tool_calls: []`, which OpenAI refuses."""

    def edit_body(self, body, request):
        for message in at(body, "messages"):
            if message["role"] == "assistant":
                message.setdefault("tool_calls", [])


@exhibit("https://github.com/openclaw/openclaw/pull/875")
class CallIdOver40Sent(RawCallIds, OpenAIChatAdapter):
    """A call id from another wire is sent as it is, though OpenAI takes at most 40 characters."""

    def sends_raw(self, call_id):
        return len(call_id) > 40


# Errors.


@exhibit("https://github.com/diegosouzapw/OmniRoute/pull/8210")
class ErrorChunkIsAnEmptyAnswer(Frames, Events, OpenAIChatAdapter):
    """OpenRouter's error chunk with an empty list of choices is taken for a usage chunk, and the turn succeeds."""

    skipped = False

    def edit_frame(self, frame, memory):
        if frame.get("choices") == [] and frame.get("error"):
            self.skipped = True
            return SKIP
        return None

    def edit_event(self, event, seen):
        return ocx.Done("stop") if self.skipped and failed(event, "STREAM_TRUNCATED") else event


@exhibit("https://github.com/nashsu/llm_wiki/pull/628")
class BareErrorIsAnEmptyAnswer(Reads, Events, OpenAIChatAdapter):
    """A 200 that is labelled as a stream but holds a plain JSON error ends as a success with no text."""

    opening = b""

    def read_answer(self, call, turn, response):
        if response.headers.get("content-type") == "text/event-stream":
            return call.stream(response, self.parse_stream(turn), turn)
        return super().read_answer(call, turn, response)

    def edit_read(self, data, memory):
        self.opening = memory["opening"] = (memory.get("opening", b"") + data)[:32]
        return data

    def edit_event(self, event, seen):
        return ocx.Done("stop") if failed(event) and re.match(rb'\s*\{\s*"error"', self.opening) else event


# Deadlines and cancelling.


@exhibit("https://github.com/SamSaffron/term-llm/pull/271", timed=True)
class TimeoutSpansTheStream(OpenAIChatAdapter):
    """The timeout runs over the whole stream, so a long and healthy answer is cut off."""

    def read_answer(self, call, turn, response):
        arm, clock = call.deadline.arm, asyncio.get_running_loop().time
        due = clock() + call.timeouts.idle
        call.deadline.arm = lambda seconds, phase, left=None: arm(
            seconds, phase, left=due - clock() if phase == "idle" else left
        )
        return super().read_answer(call, turn, response)


@exhibit("https://github.com/openclaw/openclaw/pull/109088", timed=True)
class AnswerBodyHasNoDeadline(Timeouts, OpenAIChatAdapter):
    """The timeout ends at the headers, so an unstreamed answer whose body stalls hangs the call."""

    def edit_timeouts(self, timeouts):
        return replace(timeouts, read=NEVER)


@exhibit("https://github.com/xyOz-dev/Saturn/pull/44", timed=True)
class ErrorBodyHasNoDeadline(OpenAIChatAdapter):
    """The body of an error status is read with no timeout, so the call hangs if that body stalls."""

    async def fetch_response(self, call, request):
        response = await call.open(request)
        if response.is_success:
            return response
        call.timeouts = replace(call.timeouts, read=NEVER)
        raise await call.refusal(response)


@exhibit("https://github.com/Prism-Shadow/penguin-harness/pull/107", timed=True)
class CancelWaitsForTheNextChunk(LosesCancel, OpenAIChatAdapter):
    """A cancel is noticed only between chunks, so it never ends a stream that has gone silent."""

    waits_for_an_event = True
