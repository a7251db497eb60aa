"""How servers of the Responses wire differ. Those that move or add items come first."""

from copy import deepcopy
from itertools import zip_longest

from ocx.harness.kit import CALLS, REASONING, Dialects, Draft, Json
from ocx.harness.wires.sse_dialects import SSE_DIALECTS

DIALECTS = Dialects()
_dialect = DIALECTS.add
_UNFINISHED = {"status": "in_progress", "arguments": "", "output": None}


def last_response(draft: Draft) -> Json:
    """The response as it ends."""
    return (draft.at("response") or draft.at())[-1]


def _events(draft: Draft, *kinds: str) -> list[Json]:
    return [each for each in draft.at() if each.get("type", "").removeprefix("response.").startswith(kinds)]


def _drop(draft: Draft, *kinds: str) -> None:
    unwanted = _events(draft, *kinds)
    draft.frames = [each for each in draft.frames if each not in unwanted]


def _items(draft: Draft, kind: str) -> list[Json]:
    items = draft.at("item") + draft.at("response.output") + draft.at("output")
    return [each for each in items if each["type"] == kind]


def _renumber(draft: Draft) -> None:
    for number, event in enumerate(_events(draft, "") if draft.streamed else ()):
        event["sequence_number"] = number


def _open_with(draft: Draft, item: Json, *inner: Json) -> None:
    """Put an item ahead of the others."""
    last_response(draft)["output"].insert(0, item)
    if draft.streamed:
        for event in draft.at():
            if "output_index" in event:
                event["output_index"] += 1
        unfinished = {key: value for key, value in _UNFINISHED.items() if key in item}
        events = [
            {"type": "response.output_item.added", "item": deepcopy(item) | unfinished},
            *(each | {"item_id": item["id"]} for each in inner),
            {"type": "response.output_item.done", "item": deepcopy(item)},
        ]
        draft.frames[2:2] = [each | {"output_index": 0} for each in events]
        _renumber(draft)


@_dialect("OpenAI, whose protocol ties a delta to its item by id", "order ids", CALLS, by_owner=True)
def calls_interleaved(draft: Draft) -> None:
    """The events of several calls alternate."""
    indexes = [index for index, item in enumerate(last_response(draft)["output"]) if item["type"] == "function_call"]
    by_call = [[each for each in draft.frames if each.get("output_index") == index] for index in indexes]
    mixed = [each for row in zip_longest(*by_call) for each in row if each]
    draft.frames[-1 - len(mixed) : -1] = mixed
    _renumber(draft)


@_dialect("OpenAI", "", by_owner=True, whole=True)
def reasoning_without_a_summary(draft: Draft) -> None:
    """The output opens with a reasoning item that has no summary."""
    _open_with(draft, {"id": "rs_0", "type": "reasoning", "summary": []})


@_dialect("OpenAI", "", by_owner=True, whole=True)
def hosted_search(draft: Draft) -> None:
    """The output opens with a search that the server ran."""
    item = {"id": "ws_0", "type": "web_search_call", "status": "completed", "action": {"type": "search", "query": "q"}}
    stages = ("in_progress", "searching", "completed")
    _open_with(draft, item, *({"type": f"response.web_search_call.{stage}"} for stage in stages))


@_dialect("OpenAI", "", by_owner=True, whole=True)
def hosted_mcp_call(draft: Draft) -> None:
    """The output opens with an MCP call that the server ran, which has a name and arguments."""
    item = {"id": "mcp_0", "type": "mcp_call", "status": "completed", "server_label": "maps", "name": "find"}
    _open_with(
        draft,
        item | {"arguments": '{"q":1}', "output": "Found."},
        {"type": "response.mcp_call.in_progress"},
        {"type": "response.mcp_call_arguments.delta", "delta": '{"q":1}'},
        {"type": "response.mcp_call_arguments.done", "arguments": '{"q":1}'},
        {"type": "response.mcp_call.completed"},
    )


@_dialect("OpenAI", "deltas", by_owner=True, whole=True)
def citations(draft: Draft) -> None:
    """The text has a citation."""
    note = {"type": "url_citation", "url": "https://example.com/", "title": "A", "start_index": 0, "end_index": 2}
    parts = [part for item in _items(draft, "message") for part in item["content"]]
    for part in parts + [each["part"] for each in _events(draft, "content_part.done")]:
        part["annotations"] = [note]
    for done in _events(draft, "output_text.done"):
        place = {key: done[key] for key in ("item_id", "output_index", "content_index")}
        event = {"type": "response.output_text.annotation.added", "annotation_index": 0, "annotation": note}
        draft.frames.insert(draft.frames.index(done), event | place)
    _renumber(draft)


@_dialect("OpenAI, for Codex Spark, and LM Studio", "deltas", CALLS, by_owner=True)
def arguments_without_deltas(draft: Draft) -> None:
    """A call's arguments come only in the events that end it."""
    _drop(draft, "function_call_arguments.delta")


@_dialect("llama.cpp", "deltas", CALLS)
def arguments_without_their_done_event(draft: Draft) -> None:
    """No `function_call_arguments.done` event comes."""
    _drop(draft, "function_call_arguments.done")


@_dialect("DeepSeek, OpenRouter and LM Studio", "", REASONING, whole=True)
def reasoning_as_content(draft: Draft) -> None:
    """Reasoning comes as `reasoning_text`, and not as a summary."""
    _drop(draft, "reasoning_summary_part")
    for event in _events(draft, "reasoning_summary_text"):
        event["type"], event["content_index"] = event["type"].replace("_summary", ""), event.pop("summary_index")
    for item in _items(draft, "reasoning"):
        item["content"], item["summary"] = [part | {"type": "reasoning_text"} for part in item["summary"]], []


@_dialect("GitHub Copilot", "ids", CALLS)
def item_ids_change(draft: Draft) -> None:
    """An item has another id in every event."""
    for number, event in enumerate(draft.at()):
        if "item_id" in event:
            event["item_id"] += f"_{number}"
        elif "item" in event:
            event["item"]["id"] += f"_{number}"


@_dialect("llama.cpp", "ids", CALLS)
def indexes_missing(draft: Draft) -> None:
    """Events have no `output_index`, `content_index` or `sequence_number`."""
    for event in draft.at():
        for key in ("output_index", "content_index", "sequence_number"):
            event.pop(key, None)


@_dialect("ChatGPT's backend", "", CALLS)
def last_output_empty(draft: Draft) -> None:
    """The last event has an empty `output`."""
    last_response(draft)["output"] = []


@_dialect("OpenAI", "counts", by_owner=True, whole=True)
def usage_breakdown(draft: Draft) -> None:
    """Usage says how many of its tokens were cached, and how many were reasoning."""
    cached, reasoning = draft.script.input_tokens // 2, draft.script.output_tokens // 3
    usage = last_response(draft)["usage"]
    usage["input_tokens_details"]["cached_tokens"] = cached
    usage["output_tokens_details"]["reasoning_tokens"] = reasoning
    draft.expect_usage(cachedInputTokens=cached, reasoningTokens=reasoning, cacheWriteTokens=0)


@_dialect("llama.cpp", "counts", whole=True)
def usage_without_a_breakdown(draft: Draft) -> None:
    """Usage has no breakdown of the output."""
    del last_response(draft)["usage"]["output_tokens_details"]


@_dialect("GitHub Copilot and other compatible servers", "", REASONING, whole=True)
def unused_fields_null(draft: Draft) -> None:
    """Items have null for encrypted reasoning, the phase and log probabilities."""
    for item in _items(draft, "message"):
        item["phase"] = None
        for part in item["content"]:
            part["logprobs"] = None
    for item in _items(draft, "reasoning"):
        item["encrypted_content"] = None


@_dialect("OpenAI", by_owner=True)
def padding_and_keep_alives(draft: Draft) -> None:
    """Deltas have padding, and a `keepalive` event comes between the others."""
    for event in draft.at():
        if "delta" in event:
            event["obfuscation"] = "x7"
    draft.frames.insert(2, {"type": "keepalive"})
    _renumber(draft)


@_dialect("OpenRouter")
def unnamed_events_and_a_sentinel(draft: Draft) -> None:
    """Events have no names, and `[DONE]` follows the last."""
    draft.named = False
    draft.frames.append(b"data: [DONE]\n\n")


DIALECTS += SSE_DIALECTS
