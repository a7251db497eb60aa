"""Bugs that were fixed in clients of the Responses API."""

from seams import SKIP, Bodies, Events, Frames, FramesAndAnswers, RawCallIds, at, exhibit, unreadable

import ocx
from ocx.adapters.openai_responses.adapter import OpenAIResponsesAdapter


def items(frame, kind):
    """The items of one type in an event or a whole answer."""
    found = at(frame, "item") + at(frame, "response.output") + at(frame, "output")
    return [item for item in found if item.get("type") == kind]


# Reading answers.


@exhibit("https://github.com/anomalyco/opencode/pull/44862")
class ArgumentsOnlyFromDeltas(Frames, OpenAIResponsesAdapter):
    """Arguments are taken from deltas alone, so those that come whole in the closing event are lost."""

    def edit_frame(self, frame, memory):
        if str(frame.get("type")).startswith("response.function_call_arguments."):
            # The first of these events for an item says whether it has deltas.
            memory.setdefault(frame.get("output_index"), frame["type"])
        if memory.get(frame.get("output_index"), "").endswith(".done"):
            for holder in (frame, *items(frame, "function_call")):
                if "arguments" in holder:
                    holder["arguments"] = ""


@exhibit("https://github.com/anomalyco/opencode/pull/45081")
class CallWithoutItemIdIgnored(Frames, OpenAIResponsesAdapter):
    """A streamed call that has a `call_id` but not the optional item `id` is ignored."""

    def edit_frame(self, frame, memory):
        nameless = [call for call in items(frame, "function_call") if not call.get("id")]
        for response in at(frame, "response") if nameless else ():
            response["output"] = [item for item in response["output"] if item not in nameless]
        if "item" in frame:
            memory["ignoring"] = bool(nameless)
        is_part_of_it = "item" in frame or "function_call_arguments" in str(frame.get("type"))
        return SKIP if memory.get("ignoring") and is_part_of_it else None


@exhibit("https://github.com/pydantic/pydantic-ai/pull/2210")
class ItemIdTakenForCallId(Frames, OpenAIResponsesAdapter):
    """A streamed call gets the id of its item in place of its `call_id`."""

    def edit_frame(self, frame, memory):
        for call in items(frame, "function_call"):
            if call.get("id"):
                call["call_id"] = memory.setdefault(str(call.get("call_id")), call["id"])


@exhibit("https://github.com/openai/openai-node/pull/1965")
class KeepaliveEventIsFatal(Frames, OpenAIResponsesAdapter):
    """The `keepalive` event of a long request has no handler, and ends the stream with an error."""

    def edit_frame(self, frame, memory):
        if frame.get("type") == "keepalive":
            raise unreadable()


@exhibit("https://github.com/BerriAI/litellm/pull/39723")
class RefusalPartDropped(FramesAndAnswers, OpenAIResponsesAdapter):
    """A `refusal` part is not read, which leaves an empty answer."""

    def edit_frame(self, frame, memory):
        for part in at(items(frame, "message"), "content"):
            part.pop("refusal", None)
        return SKIP if frame.get("type") == "response.refusal.delta" else None


@exhibit("https://github.com/lsdefine/GenericAgent/pull/718")
class EmptyIncompleteAnswerIsRetried(Events, OpenAIResponsesAdapter):
    """`response.incomplete` before any text or call is taken for a lost connection, and so is worth a retry."""

    def edit_event(self, event, seen):
        spoke = any(each.type in ("text_delta", "tool_call_start") for each in seen)
        if event.type == "done" and event.finish in ("length", "content_filter", "incomplete") and not spoke:
            return ocx.Error.of(ocx.AppError("CONNECTION_FAILED"))
        return event


@exhibit("https://github.com/zendev-sh/goai/issues/134")
class EncryptedReasoningDropped(Events, OpenAIResponsesAdapter):
    """The encrypted content of a reasoning item is not kept, so the next turn cannot send it back."""

    def edit_event(self, event, seen):
        return None if event.type == "provider_block" and event.data.get("type") == "reasoning" else event


# Building requests.


@exhibit("https://github.com/can1357/oh-my-pi/pull/50")
class EncryptedReasoningNotAskedFor(Bodies, OpenAIResponsesAdapter):
    """Encrypted reasoning is asked for only when the caller sets an effort or a summary, though nothing is stored."""

    def edit_body(self, body, request):
        if not request.reasoning:
            body.pop("include", None)


@exhibit("https://github.com/AAswordman/Operit/pull/809")
class EmptySummaryLeftOut(Bodies, OpenAIResponsesAdapter):
    """A reasoning item with an empty summary goes back without the field, which is required."""

    def edit_body(self, body, request):
        for item in at(body, "input"):
            if item.get("summary") == []:
                del item["summary"]


@exhibit("https://github.com/jeremychone/rust-genai/pull/119")
class AssistantTextSentAsInput(Bodies, OpenAIResponsesAdapter):
    """An assistant message with a list of parts has its text sent as `input_text`, where only `output_text` will do."""

    def edit_body(self, body, request):
        listed = [each.content for each in request.messages if isinstance(each.content, list)]
        texts = [part.text for parts in listed for part in parts if isinstance(part, ocx.TextPart)]
        for item in at(body, "input"):
            if item.get("role") == "assistant" and item["content"] in texts:
                item["content"] = [{"type": "input_text", "text": item["content"]}]


@exhibit("https://github.com/decolua/9router/pull/396")
class CallIdOver64Sent(RawCallIds, OpenAIResponsesAdapter):
    """A call id from another provider is sent as it is, though the API takes at most 64 characters."""

    def sends_raw(self, call_id):
        return len(call_id) > 64


# Errors.


@exhibit("https://github.com/can1357/oh-my-pi/pull/2570")
class NestedErrorUnread(Frames, OpenAIResponsesAdapter):
    """An `error` event's code and message are looked for at its top level only, and not under `error`."""

    def edit_frame(self, frame, memory):
        if frame.get("type") == "error":
            frame.pop("error", None)
