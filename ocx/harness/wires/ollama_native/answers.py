"""A scripted turn as Ollama sends it: each call whole, and the counts in a last record that holds no text."""

import msgspec

from ocx.harness.kit import Json, Script, WireResponse, json_response


def streamed(script: Script, model: str) -> WireResponse:
    messages: list[Json] = [
        *({"thinking": text} for text in script.thinking),
        *({"content": text} for text in script.text),
        *({"tool_calls": [call]} for call in _calls(script)),
    ]
    records = [*(_record(model, message) for message in messages), _record(model, {}) | _ending(script)]
    return WireResponse(headers={"content-type": "application/x-ndjson"}, body=b"".join(map(line, records)))


def whole(script: Script, model: str) -> WireResponse:
    message = {"content": "".join(script.text), "thinking": "".join(script.thinking), "tool_calls": _calls(script)}
    return json_response(_record(model, _without_empty(message)) | _ending(script))


def line(record: Json) -> bytes:
    return msgspec.json.encode(record) + b"\n"


def other_listing(listing: Json) -> bytes:
    """An answer of `/api/tags` as `/v1/models` would give it, or the reverse."""
    if "data" in listing:
        return line({"models": [{"name": each["id"], "model": each["id"]} for each in listing["data"]]})
    return line({"object": "list", "data": [{"id": each["name"], "object": "model"} for each in listing["models"]]})


def _record(model: str, message: Json) -> Json:
    message = {"role": "assistant", "content": "", **message}
    return {"model": model, "created_at": "2027-01-01T00:00:00Z", "message": message, "done": False}


def _calls(script: Script) -> list[Json]:
    return [
        {"id": call.id, "function": {"index": index, "name": call.name, "arguments": call.arguments}}
        for index, call in enumerate(script.calls)
    ]


def _ending(script: Script) -> Json:
    counts = {
        "total_duration": 90_000_000,
        "prompt_eval_count": script.input_tokens,
        "eval_count": script.output_tokens,
    }
    return {"done": True, "done_reason": "length" if script.finish == "length" else "stop", **_without_empty(counts)}


def _without_empty(fields: Json) -> Json:
    return {key: value for key, value in fields.items() if value}
