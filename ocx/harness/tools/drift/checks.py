"""Where an answer itself shows that something is missing from it.

No tool call may only mean that the model made none, but not if the finish reason is `tool_calls`. Each check gives a
change, and whether this answer is free of it. The change is reported only if the old answers were all free of it.
"""

import json
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from ocx.harness.tools.drift import vocabulary
from ocx.harness.tools.drift.frames import Frame
from ocx.harness.tools.drift.shape import Shape

_SILENT_TOKENS = 4
"""A model that says nothing still spends up to this many tokens."""


class Check(NamedTuple):
    """A way in which an answer can contradict itself."""

    kind: str
    sign: str
    like: object = None
    """Only answers that agree in this are compared."""
    least: int = 1
    """If more than 1, a single answer may fail by chance: this many on each side must agree, and none disagree."""


def checked(frames: Sequence[Frame], shape: Shape) -> Iterator[tuple[Check, bool]]:
    """Each check that applies to a complete answer, and whether it holds."""
    bodies = [frame.data for frame in frames if isinstance(frame.data, dict)]
    if shape.finishes & vocabulary.CALL_FINISHES:
        yield Check("calls missing", "the finish reason says that there are some"), "call" in shape.parts
    has_result = bool(shape.parts - vocabulary.ASIDES)
    if has_result or not (shape.cut or _said_nothing(bodies, shape)):
        yield Check("output missing", "the answer ends normally, with no text and no call"), has_result
    calls = _streamed_arguments(frames)
    for arguments in list(calls.values())[: -1 if shape.cut else None]:
        yield Check("arguments broken", "a call's fragments do not add up to JSON"), _is_json("".join(arguments))
    if indexes := {key[1] for key in calls if key[0] == "chat" and type(key[1]) is int}:
        yield Check("calls missing", "their indexes skip a number"), indexes == set(range(len(indexes)))
    starts = [body.get("index") for body in bodies if body.get("type") == "content_block_start"]
    if numbers := [index for index in starts if isinstance(index, int)]:
        yield Check("order changed", "a block starts before an earlier one"), numbers == sorted(numbers)
    match next((body["usage"] for body in reversed(bodies) if body.get("usage")), None):
        case {"completion_tokens_details": {"reasoning_tokens": int(count)}} if count:
            yield (
                Check("reasoning missing", "its tokens are counted in every answer", least=3),
                "reasoning" in shape.parts,
            )
    yield from _responses(frames)
    yield from _google(bodies, shape)


def _said_nothing(bodies: list[dict[str, Any]], shape: Shape) -> bool:
    """Whether the token count agrees that the model wrote nothing, and the text is empty rather than gone."""
    for body in reversed(bodies):
        match body.get("response") if isinstance(body.get("response"), dict) else body:
            case (
                {"usage": {"completion_tokens": int(count)}}
                | {"usage": {"output_tokens": int(count)}}
                | {"usage": {"outputTokens": int(count)}}
                | {"usageMetadata": {"candidatesTokenCount": int(count)}}
                | {"eval_count": int(count)}
                | {"tokens": int(count)}
            ):
                return count <= _SILENT_TOKENS
    return any(layout.holds == "blank" and layout.phase != "opening" for layout in shape.layouts)


def _streamed_arguments(frames: Sequence[Frame]) -> dict[tuple[Any, ...], list[str]]:
    calls: dict[tuple[Any, ...], list[str]] = defaultdict(list)
    ids: dict[str, str] = {}

    def add(wire: str, index: Any, call_id: Any, text: Any, choice: Any = None) -> None:
        index = index if isinstance(index, int | str) else None
        slot = repr((index, choice))
        ids[slot] = str(call_id or ids.get(slot, ""))
        calls[wire, index, slot, ids[slot]].append(text if isinstance(text, str) else "")

    for frame in frames:
        match frame.data:
            case {"choices": list(choices)}:
                for choice in choices:
                    match choice:
                        case {"delta": {"tool_calls": list(fragments)}}:
                            for call in fragments:
                                match call:
                                    case {"function": {"arguments": str(text)} as function}:
                                        opens = function.get("name") and call.get("id")
                                        add("chat", call.get("index"), opens, text, choice.get("index"))
            case {"delta_tool_calls": list(fragments)}:
                for call in fragments:
                    add("devin", None, call.get("id"), call.get("arguments_json"))
            case (
                {"index": index, "delta": {"partial_json": text}}
                | {"contentBlockIndex": index, "delta": {"toolUse": {"input": text}}}
                | {"toolUseId": index, "input": text}
            ):
                add("block", index, None, text)
    # Only on the chat wire does a call with no arguments still send `{}`.
    return {key: pieces for key, pieces in calls.items() if key[0] == "chat" or any(pieces)}


def _is_json(text: str) -> bool:
    try:
        json.loads(text)
    except (ValueError, RecursionError):
        return False
    return True


def _responses(frames: Sequence[Frame]) -> Iterator[tuple[Check, bool]]:
    """A Responses stream says everything twice."""
    pieces: dict[tuple[str, ...], list[str]] = defaultdict(list)
    items = 0
    for event, data, _ in frames:
        if not (event.startswith("response.") and isinstance(data, dict)):
            continue
        stem, _, step = event.rpartition(".")
        key = (stem, *(str(data.get(name)) for name in ("output_index", "content_index", "summary_index")))
        whole = next((data[name] for name in ("text", "arguments", "refusal", "input", "code") if name in data), None)
        if step == "delta" and isinstance(data.get("delta"), str):
            pieces[key].append(data["delta"])
        elif step == "done" and isinstance(whole, str) and key in pieces:
            joined, rest = "".join(pieces[key]), iter(whole)
            is_short = len(joined) < len(whole) and all(letter in rest for letter in joined)
            yield Check("deltas missing", f"{event} has more than the deltas before it"), not is_short
        items += event == "response.output_item.done"
        match vocabulary.SAME_EVENTS.get(event, event), data:
            case "response.completed", {"response": {"output": list(output)}} if items:
                yield Check("items missing", "the final response has fewer than were streamed"), len(output) >= items


def _google(bodies: list[dict[str, Any]], shape: Shape) -> Iterator[tuple[Check, bool]]:
    last = bodies[-1].get("response", bodies[-1]) if bodies else None
    match last:
        case {"usageMetadata": {"totalTokenCount": int(total)} as usage}:
            names = ("prompt", "candidates", "thoughts", "toolUsePrompt")
            counts = [count for name in names if isinstance(count := usage.get(f"{name}TokenCount"), int)]
            like = "reasoning" in shape.parts
            yield Check("token counts missing", "they add up to less than the total", like), sum(counts) >= total
            if "call" in shape.parts and usage.get("thoughtsTokenCount"):
                sign = "a call that follows thinking has no thoughtSignature"
                yield Check("signature missing", sign, like), "signature" in shape.parts
