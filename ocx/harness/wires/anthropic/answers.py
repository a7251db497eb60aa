"""A scripted turn as Anthropic sends it."""

from collections.abc import Iterator
from typing import NamedTuple

import msgspec

from ocx.framing.sse import encode_sse
from ocx.harness.kit import Json, Script, WireResponse, json_response, sse_response

_REASONS = {"stop": "end_turn", "tool_calls": "tool_use", "length": "max_tokens", "content_filter": "refusal"}
_SIGNATURE = "c2lnbmVkIGJ5IHRoZSBlbmNvZGVy"


class _Block(NamedTuple):
    start: Json
    deltas: list[Json]
    filled: Json
    """The fields that the deltas add up to."""


def event(kind: str, **fields: object) -> bytes:
    return encode_sse(msgspec.json.encode({"type": kind, **fields}), kind)


def streamed(script: Script, model: str) -> WireResponse:
    opening = _message(script, model, [], None, {"input_tokens": script.input_tokens, "output_tokens": 1})
    frames = [event("message_start", message=opening)]
    for index, block in enumerate(_blocks(script)):
        frames.append(event("content_block_start", index=index, content_block=block.start))
        frames += [event("content_block_delta", index=index, delta=delta) for delta in block.deltas]
        frames.append(event("content_block_stop", index=index))
    ending = {"stop_reason": _REASONS[script.finish], "stop_sequence": None}
    frames.append(event("message_delta", delta=ending, usage={"output_tokens": script.output_tokens}))
    return sse_response([*frames, event("message_stop")])


def whole(script: Script, model: str) -> WireResponse:
    content = [block.start | block.filled for block in _blocks(script)]
    usage = {"input_tokens": script.input_tokens, "output_tokens": script.output_tokens}
    return json_response(_message(script, model, content, _REASONS[script.finish], usage))


def _message(script: Script, model: str, content: list[Json], reason: str | None, usage: Json) -> Json:
    head = {"id": f"msg_0{script.serial}", "type": "message", "role": "assistant", "model": model}
    return {**head, "content": content, "stop_reason": reason, "stop_sequence": None, "usage": usage}


def _blocks(script: Script) -> Iterator[_Block]:
    if script.thinking:
        deltas = [{"type": "thinking_delta", "thinking": text} for text in script.thinking]
        yield _Block(
            {"type": "thinking", "thinking": "", "signature": ""},
            [*deltas, {"type": "signature_delta", "signature": _SIGNATURE}],
            {"thinking": "".join(script.thinking), "signature": _SIGNATURE},
        )
    if script.text:
        deltas = [{"type": "text_delta", "text": text} for text in script.text]
        yield _Block({"type": "text", "text": ""}, deltas, {"text": "".join(script.text)})
    for call in script.calls:
        deltas = [{"type": "input_json_delta", "partial_json": piece} for piece in ("", *call.fragments)]
        start = {"type": "tool_use", "id": call.id, "name": call.name, "input": {}}
        yield _Block(start, deltas, {"input": call.arguments})
