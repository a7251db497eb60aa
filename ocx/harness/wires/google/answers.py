"""A scripted turn as AI Studio sends it: whole calls with no ids, and usage on every chunk."""

import msgspec

from ocx.harness.kit import Json, Script, WireResponse, json_response, sse_response

_REASONS = {"stop": "STOP", "tool_calls": "STOP", "length": "MAX_TOKENS", "content_filter": "SAFETY"}


def frame(chunk: Json) -> bytes:
    return b"data: %b\r\n\r\n" % msgspec.json.encode(chunk)


def streamed(script: Script, model: str) -> WireResponse:
    chunks = [_chunk(script, model, [part], last=False) for part in _parts(script)]
    return sse_response(map(frame, [*chunks, _chunk(script, model, [{"text": ""}], last=True)]))


def whole(script: Script, model: str) -> WireResponse:
    return json_response(_chunk(script, model, _parts(script), last=True))


def _parts(script: Script) -> list[Json]:
    return [
        *({"text": text, "thought": True} for text in script.thinking),
        *({"text": text} for text in script.text),
        *({"functionCall": {"name": call.name, "args": call.arguments}} for call in script.calls),
    ]


def _chunk(script: Script, model: str, parts: list[Json], *, last: bool) -> Json:
    candidate: Json = {"content": {"parts": parts, "role": "model"}, "index": 0}
    counts = {"promptTokenCount": script.input_tokens}
    if last:
        candidate["finishReason"] = _REASONS[script.finish]
        thoughts = script.output_tokens // 2 if script.thinking else 0
        counts["candidatesTokenCount"] = script.output_tokens - thoughts
        counts |= {"thoughtsTokenCount": thoughts} if thoughts else {}
    usage = {**counts, "totalTokenCount": sum(counts.values())}
    return {"candidates": [candidate], "usageMetadata": usage, "modelVersion": model, "responseId": "r1"}
