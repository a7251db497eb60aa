"""A scripted turn as OpenAI sends it."""

from collections.abc import Iterator

import msgspec

from ocx.framing.sse import encode_sse
from ocx.harness.kit import Json, Script, ScriptedCall, WireResponse, json_response, sse_response


def streamed(script: Script, model: str) -> WireResponse:
    choices: list[Json] = [{"index": 0, "delta": delta, "finish_reason": None} for delta in _deltas(script)]
    choices.append({"index": 0, "delta": {}, "finish_reason": script.finish})
    head = _head("chat.completion.chunk", model, script.serial)
    chunks = [*({**head, "choices": [choice]} for choice in choices), {**head, "choices": [], "usage": _usage(script)}]
    return sse_response([*(encode_sse(msgspec.json.encode(chunk)) for chunk in chunks), encode_sse(b"[DONE]")])


def whole(script: Script, model: str) -> WireResponse:
    message: Json = {"role": "assistant", "content": "".join(script.text) or None}
    if script.thinking:
        message["reasoning_content"] = "".join(script.thinking)
    if script.calls:
        message["tool_calls"] = [_call(call, "".join(call.fragments)) for call in script.calls]
    choice = {"index": 0, "message": message, "finish_reason": script.finish}
    head = _head("chat.completion", model, script.serial)
    return json_response({**head, "choices": [choice], "usage": _usage(script)})


def _deltas(script: Script) -> Iterator[Json]:
    yield {"role": "assistant", "content": ""}
    yield from ({"reasoning_content": text} for text in script.thinking)
    yield from ({"content": text} for text in script.text)
    for index, call in enumerate(script.calls):
        yield {"tool_calls": [{"index": index, **_call(call, "")}]}
        yield from ({"tool_calls": [{"index": index, "function": {"arguments": piece}}]} for piece in call.fragments)


def _call(call: ScriptedCall, arguments: str) -> Json:
    return {"id": call.id, "type": "function", "function": {"name": call.name, "arguments": arguments}}


def _head(kind: str, model: str, serial: str) -> Json:
    return {"id": f"chatcmpl-{serial}", "object": kind, "created": 1800000000, "model": model}


def _usage(script: Script) -> Json:
    prompt, completion = script.input_tokens, script.output_tokens
    return {"prompt_tokens": prompt, "completion_tokens": completion, "total_tokens": prompt + completion}
