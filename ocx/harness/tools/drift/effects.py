"""Which changes to a response break a result, found by playing it to the reference adapter before and after."""

import json
from contextlib import suppress
from copy import deepcopy

from msgspec.structs import replace

from ocx.contract.answer import fold
from ocx.contract.events import Done
from ocx.contract.request import Message, Request
from ocx.framing.sse import encode_sse
from ocx.harness.cassette.model import Cassette, Exchange
from ocx.harness.kit.wire import Wire
from ocx.harness.tools.drift.changes import Change
from ocx.harness.tools.drift.shape import Frame, MessageShape, walk
from ocx.harness.tools.rerun import as_case, request_of, run_reference

_EXPERIMENTS = 40
_TEXT_FRAMINGS = ("sse", "ndjson", "whole")


async def mark_breaking(found: list[Change], wire: Wire, recording: Cassette, old: Exchange, new: Exchange) -> None:
    """Sets each change's `breaking` and `effect`. Leaves them alone if the adapter cannot be run."""
    shape = MessageShape(old.response)
    request = Request(wire.model, [Message("user", "Hello.")], stream=shape.framing != "whole")
    with suppress(ValueError):
        if not wire.official and (asked := await request_of(wire, old, recording)):
            request = replace(request, tools=asked.tools)

    async def facts(exchange: Exchange) -> set[str]:
        trial = await run_reference(
            wire, as_case(wire, exchange, request, replace(recording.provenance, kind="recorded"))
        )
        if trial.player.invalid or not trial.player.requests:
            return set()
        answer = fold(trial.last.events)
        seen = {"text": answer.text, "reasoning": answer.reasoning, "tool calls": answer.calls}
        seen["tool arguments"] = [call for call in answer.calls if call.arguments]
        seen["the calls' ids"] = [call for call in answer.calls if call.id.encode() in exchange.response.body]
        known = {name for name, value in seen.items() if value}
        known |= {"signatures" for part in answer.parts if getattr(part, "signature", None)}
        if not isinstance(end := answer.terminal, Done):
            return known | {f"the error {trial.last.error.code if trial.last.error else 'none'}"}
        known |= {"success", f"the finish `{'stop' if end.finish == 'length' else end.finish}`"}
        if (usage := end.usage) and not usage.estimated:
            counts = {"input": usage.input_tokens or None, "output": usage.output_tokens or None}
            counts |= {"cached": usage.cached_input_tokens, "reasoning": usage.reasoning_tokens}
            known |= {f"{name} tokens" for name, count in counts.items() if count is not None}
        return known | ({"the finish reason"} if end.reason else set())

    before = await facts(old)
    if not before:
        return
    lost = before - await facts(new)
    suspects = [change for change in found if lost and change.breaking]
    if shape.framing in _TEXT_FRAMINGS and len(found) > 1:
        # A field or event is to blame only if the old answer loses the same without it.
        for change in [each for each in suspects if each.place or each.event][:_EXPERIMENTS]:
            body = _without(shape, change)
            if not lost - await facts(replace(old, response=replace(old.response, body=body, chunks=[], gaps_ms=[]))):
                suspects.remove(change)
    if lost and not suspects:
        suspects = [change for change in found if change.breaking] or found
    for change in found:
        change.breaking = change in suspects or change.kind in ("status changed", "framing changed")
        change.effect = f"the result loses {', '.join(sorted(lost))}" if change in suspects else None


def _without(shape: MessageShape, change: Change) -> bytes:
    kept: list[Frame] = []
    for frame in deepcopy(shape.frames):
        if frame.kind != change.event:
            kept.append(frame)
        elif change.place:
            for path, _, holder, key in reversed(list(walk([frame.data], ""))):
                if path == change.place:
                    del holder[key]
            kept.append(frame)
    if shape.framing != "sse":
        return b"".join(json.dumps(frame.data).encode() + b"\n" for frame in kept)
    return b"".join(
        encode_sse(b"[DONE]") if name == "[DONE]" else encode_sse(json.dumps(data).encode(), name or None)
        for name, data in kept
    )
