"""A scripted turn as OpenAI sends it."""

from collections.abc import Iterator

import msgspec

from ocx.framing.sse import encode_sse
from ocx.harness.kit import Json, Script, ScriptedCall, WireResponse, json_response, sse_response

Item = tuple[Json, Json, list[Json]]
"""An output item as it is announced, as it ends, and the events between."""

_CUT_REASONS = {"length": "max_output_tokens", "content_filter": "content_filter"}


def streamed(script: Script, model: str) -> WireResponse:
    last = _response(script, model)
    first: Json = last | {"status": "in_progress", "output": [], "usage": None, "incomplete_details": None}
    events: list[Json] = [{"type": "created", "response": first}, {"type": "in_progress", "response": first}]
    for index, (opened, closed, inner) in enumerate(_items(script)):
        events.append({"type": "output_item.added", "output_index": index, "item": opened})
        events += (event | {"item_id": closed["id"], "output_index": index} for event in inner)
        events.append({"type": "output_item.done", "output_index": index, "item": closed})
    events.append({"type": last["status"], "response": last})
    return sse_response(
        frame(event | {"type": f"response.{event['type']}", "sequence_number": number})
        for number, event in enumerate(events)
    )


def whole(script: Script, model: str) -> WireResponse:
    return json_response(_response(script, model))


def frame(event: Json) -> bytes:
    return encode_sse(msgspec.json.encode(event), event["type"])


def _response(script: Script, model: str) -> Json:
    cut = _CUT_REASONS.get(script.finish)
    return {
        "id": f"resp_{script.serial}",
        "object": "response",
        "created_at": 1800000000,
        "status": "incomplete" if cut else "completed",
        "error": None,
        "incomplete_details": cut and {"reason": cut},
        "model": model,
        "output": [closed for _, closed, _ in _items(script)],
        "parallel_tool_calls": True,
        "tool_choice": "auto",
        "tools": [],
        "usage": {
            "input_tokens": script.input_tokens,
            "input_tokens_details": {"cached_tokens": 0, "cache_write_tokens": 0},
            "output_tokens": script.output_tokens,
            "output_tokens_details": {"reasoning_tokens": 0},
            "total_tokens": script.input_tokens + script.output_tokens,
        },
    }


def _items(script: Script) -> Iterator[Item]:
    if script.thinking:
        yield _reasoning(script.thinking, script.serial)
    if script.text:
        yield _message(script.text, script.serial, "incomplete" if script.finish in _CUT_REASONS else "completed")
    for call in script.calls:
        yield _call(call, "incomplete" if script.finish in _CUT_REASONS and call is script.calls[-1] else "completed")


def _reasoning(deltas: list[str], serial: str) -> Item:
    part = {"type": "summary_text", "text": "".join(deltas)}
    events: list[Json] = [
        {"type": "reasoning_summary_part.added", "part": part | {"text": ""}},
        *({"type": "reasoning_summary_text.delta", "delta": delta} for delta in deltas),
        {"type": "reasoning_summary_text.done", "text": part["text"]},
        {"type": "reasoning_summary_part.done", "part": part},
    ]
    opened: Json = {"id": f"rs_{serial}", "type": "reasoning", "summary": []}
    closed = opened | {"summary": [part], "encrypted_content": "gAAAAABmade-up-reasoning"}
    return opened, closed, [event | {"summary_index": 0} for event in events]


def _message(deltas: list[str], serial: str, status: str) -> Item:
    part: Json = {"type": "output_text", "text": "".join(deltas), "annotations": []}
    events: list[Json] = [
        {"type": "content_part.added", "part": part | {"text": ""}},
        *({"type": "output_text.delta", "delta": delta, "logprobs": []} for delta in deltas),
        {"type": "output_text.done", "text": part["text"], "logprobs": []},
        {"type": "content_part.done", "part": part},
    ]
    opened: Json = {
        "id": f"msg_{serial}",
        "type": "message",
        "status": "in_progress",
        "role": "assistant",
        "content": [],
    }
    return opened, opened | {"status": status, "content": [part]}, [event | {"content_index": 0} for event in events]


def _call(call: ScriptedCall, status: str) -> Item:
    arguments = "".join(call.fragments)
    events: list[Json] = [
        *({"type": "function_call_arguments.delta", "delta": piece} for piece in call.fragments),
        {"type": "function_call_arguments.done", "name": call.name, "arguments": arguments},
    ]
    item = {"id": f"fc_{call.id}", "type": "function_call", "call_id": call.id, "name": call.name}
    opened = item | {"status": "in_progress", "arguments": ""}
    return opened, item | {"status": status, "arguments": arguments}, events
