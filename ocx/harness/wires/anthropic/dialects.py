"""How servers of the Messages wire differ. Those that move or add blocks come first."""

import re

from ocx.harness.kit import CALLS, REASONING, Dialects, Draft, Json
from ocx.harness.wires.sse_dialects import SSE_DIALECTS

DIALECTS = Dialects()
_dialect = DIALECTS.add
_CITATION = {
    "type": "web_search_result_location",
    "url": "https://example.com/",
    "title": "A",
    "cited_text": "Not part of the answer.",
    "encrypted_index": "aW5kZXg=",
}


def ending(draft: Draft) -> Json:
    """The object that has the stop reason."""
    return next(each for each in draft.at("delta") + draft.at() if "stop_reason" in each)


def _blocks(draft: Draft, kind: str) -> list[Json]:
    return [each for each in draft.at("content_block") + draft.at("content") if each["type"] == kind]


def _drop_deltas(draft: Draft, kind: str) -> None:
    draft.frames = [each for each in draft.frames if each.get("delta", {}).get("type") != kind]


def _events(block: Json, *deltas: Json) -> list[Json]:
    return [
        {"type": "content_block_start", "index": 0, "content_block": block},
        *({"type": "content_block_delta", "index": 0, "delta": delta} for delta in deltas),
        {"type": "content_block_stop", "index": 0},
    ]


def _renumber(draft: Draft) -> None:
    index = -1
    for event in draft.at():
        index += event["type"] == "content_block_start"
        if "index" in event:
            event["index"] = index


def _text_events(draft: Draft) -> list[Json]:
    indexes = [each["index"] for each in draft.frames if each.get("content_block", {}).get("type") == "text"]
    return [each for each in draft.frames if each.get("index") in indexes]


def _open_with_server_tool(draft: Draft, use: Json, result: Json) -> None:
    if draft.streamed:
        delta = {"type": "input_json_delta", "partial_json": '{"query":"q"}'}
        draft.frames[1:1] = [*_events(use | {"input": {}}, delta), *_events(result)]
        _renumber(draft)
    else:
        draft.frames[0]["content"][:0] = [use | {"input": {"query": "q"}}, result]


@_dialect("Anthropic, when the text has citations", "text", by_owner=True, whole=True)
def text_in_cited_blocks(draft: Draft) -> None:
    """One sentence is spread over several text blocks, which have citations."""
    if not draft.streamed:
        for block in _blocks(draft, "text"):
            place = (content := draft.frames[0]["content"]).index(block)
            content[place : place + 1] = [block | {"text": t, "citations": [_CITATION]} for t in draft.script.text]
    elif old := _text_events(draft):
        place, start = draft.frames.index(old[0]), {"type": "text", "text": "", "citations": []}
        cited = {"type": "citations_delta", "citation": _CITATION}
        blocks = (_events(dict(start), cited, {"type": "text_delta", "text": text}) for text in draft.script.text)
        draft.frames[place : place + len(old)] = [event for block in blocks for event in block]
        _renumber(draft)


@_dialect("any server, since the protocol lets blocks come in any order", "text", CALLS)
def text_after_calls(draft: Draft) -> None:
    """A text block follows the calls."""
    text = _text_events(draft)
    draft.frames = [each for each in draft.frames if each not in text]
    draft.frames[-2:-2] = text
    _renumber(draft)


@_dialect("any server, since the protocol lets a block start with its input", "arguments", CALLS)
def input_in_the_block_start(draft: Draft) -> None:
    """A call's input comes whole in `content_block_start`, with no deltas."""
    _drop_deltas(draft, "input_json_delta")
    for block, call in zip(_blocks(draft, "tool_use"), draft.script.calls, strict=True):
        block["input"] = call.arguments


@_dialect("Anthropic", by_owner=True, whole=True)
def server_search(draft: Draft) -> None:
    """The answer opens with a search that the server ran."""
    use = {"type": "server_tool_use", "id": "srvtoolu_1", "name": "web_search"}
    _open_with_server_tool(draft, use, {"type": "web_search_tool_result", "tool_use_id": "srvtoolu_1", "content": []})


@_dialect("Anthropic", by_owner=True, whole=True)
def server_mcp_call(draft: Draft) -> None:
    """The answer opens with an MCP call that the server ran, whose result holds text."""
    use = {"type": "mcp_tool_use", "id": "mcptoolu_1", "name": "find", "server_name": "maps"}
    result = {"type": "mcp_tool_result", "tool_use_id": "mcptoolu_1", "is_error": False}
    _open_with_server_tool(draft, use, result | {"content": [{"type": "text", "text": "Not part of the answer."}]})


@_dialect("Anthropic", by_owner=True, whole=True)
def server_code(draft: Draft) -> None:
    """The answer opens with code that the server ran, whose result is an object."""
    use = {"type": "server_tool_use", "id": "srvtoolu_2", "name": "bash_code_execution"}
    output = {"type": "bash_code_execution_result", "stdout": "4", "stderr": "", "return_code": 0, "content": []}
    result = {"type": "bash_code_execution_tool_result", "tool_use_id": "srvtoolu_2", "content": output}
    _open_with_server_tool(draft, use, result)


@_dialect("Anthropic", "thinking", REASONING, by_owner=True, whole=True)
def redacted_thinking_first(draft: Draft) -> None:
    """The answer opens with a redacted thinking block."""
    block = {"type": "redacted_thinking", "data": "cmVkYWN0ZWQ="}
    if draft.script.thinking and draft.streamed:
        draft.frames[1:1] = _events(block)
        _renumber(draft)
    elif draft.script.thinking:
        draft.frames[0]["content"].insert(0, block)


@_dialect("Ollama", "thinking", REASONING, whole=True)
def thinking_without_a_signature(draft: Draft) -> None:
    """A thinking block has no signature."""
    _drop_deltas(draft, "signature_delta")
    for block in _blocks(draft, "thinking"):
        del block["signature"]


@_dialect("Anthropic", "counts", by_owner=True, whole=True)
def usage_with_a_cache(draft: Draft) -> None:
    """Tokens that were read from the cache or written to it are counted beside `input_tokens`."""
    read, written = draft.script.input_tokens // 2, draft.script.input_tokens // 4
    usage = (draft.at("message.usage") or draft.at("usage"))[0]
    usage["input_tokens"] -= read + written
    usage |= {"cache_read_input_tokens": read, "cache_creation_input_tokens": written}
    usage["cache_creation"] = {"ephemeral_5m_input_tokens": written, "ephemeral_1h_input_tokens": 0}
    draft.expect_usage(cachedInputTokens=read, cacheWriteTokens=written)


@_dialect("Anthropic", "usage", by_owner=True)
def usage_repeated_at_the_end(draft: Draft) -> None:
    """The event `message_delta` repeats the input counts of `message_start`."""
    [first], [last] = draft.at("message.usage"), draft.at("usage")
    last |= first | last


@_dialect("Anthropic, when a tool of the server's adds to the prompt", "usage", by_owner=True)
def usage_grows(draft: Draft) -> None:
    """The input count in `message_delta` is greater than that in `message_start`."""
    usage_repeated_at_the_end(draft)
    draft.at("message.usage")[0]["input_tokens"] //= 2


@_dialect("OpenRouter", "usage counts")
def usage_only_at_the_end(draft: Draft) -> None:
    """The counts in `message_start` are zero or null, and the true ones come in `message_delta`."""
    usage_repeated_at_the_end(draft)
    unknown = dict.fromkeys(("cache_read_input_tokens", "cache_creation_input_tokens", "cache_creation"))
    draft.at("message.usage")[0].update(unknown, input_tokens=0, output_tokens=0)


@_dialect("Anthropic", "", CALLS, by_owner=True, whole=True)
def owners_other_fields(draft: Draft) -> None:
    """The message has a service tier, and null for its container and its stop details."""
    ending(draft).update(stop_details=None, container=None)
    (draft.at("message.usage") or draft.at("usage"))[0].update(service_tier="standard", inference_geo="global")
    for block in _blocks(draft, "tool_use"):
        block.setdefault("caller", {"type": "direct"})


@_dialect("Anthropic", by_owner=True)
def pings(draft: Draft) -> None:
    """A `ping` event follows each event but the last."""
    draft.frames[:-1] = [each for frame in draft.frames[:-1] for each in (frame, {"type": "ping"})]


@_dialect("Anthropic", by_owner=True)
def padded_json(draft: Draft) -> None:
    """Spaces pad each event's JSON."""
    draft.respellings.append(lambda body: re.sub(rb"\}\n", b"    }  \n", body))


@_dialect("OpenRouter")
def sentinel_after_the_end(draft: Draft) -> None:
    """A `[DONE]` event follows `message_stop`."""
    draft.frames.append(b"event: data\ndata: [DONE]\n\n")


DIALECTS += SSE_DIALECTS
