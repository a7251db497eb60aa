"""Holding an outcome against the contract and a cassette's expectation. Meaning is compared, never spelling."""

import json
from collections.abc import Iterator
from typing import Any

import msgspec

from ocx.contract import events as ev
from ocx.contract.answer import Answer, fold
from ocx.contract.request import ToolCallPart
from ocx.harness.cassette.compare import difference, differences, shown
from ocx.harness.cassette.model import Expect, ExpectedCall
from ocx.harness.subjects.protocol import STREAMING
from ocx.harness.trial.outcome import Outcome, Trial

TELLING_LENGTH = 16


def terminal_violations(outcome: Outcome) -> Iterator[str]:
    """Exactly one terminal event, and it is last."""
    if outcome.trouble:
        yield outcome.trouble
    elif outcome.op in STREAMING:
        terminals = [event.type for event in outcome.terminals]
        if len(terminals) != 1:
            yield difference("terminal events", "exactly one", terminals)
        elif outcome.events[-1] is not outcome.terminals[0]:
            yield f"a {outcome.events[-1].type} event came after the terminal event"


def call_violations(outcome: Outcome) -> Iterator[str]:
    """Calls open, fill and end in order, and one that ends is a whole JSON object."""
    open_calls: dict[str, list[str]] = {}
    used: set[str] = set()
    for event in outcome.events:
        if isinstance(event, ev.ToolCallStart):
            if not event.id or event.id in used or not event.name:
                yield f"a call needs a name and an id of its own; seen {shown(event.name)} with id {shown(event.id)}"
            used.add(event.id)
            open_calls[event.id] = []
        elif isinstance(event, ev.ToolCallDelta | ev.ToolCallEnd) and event.id not in open_calls:
            yield f"{event.type} for {shown(event.id)}, which is not an open call"
        elif isinstance(event, ev.ToolCallDelta):
            open_calls[event.id].append(event.arguments)
        elif isinstance(event, ev.ToolCallEnd) and not _is_runnable(arguments := "".join(open_calls.pop(event.id))):
            yield difference("arguments at tool_call_end", "a whole JSON object", arguments)


def result_violations(trial: Trial) -> Iterator[str]:
    """How each step differs from its expectation."""
    several = len(trial.cassette.steps) > 1
    for index, (step, outcome) in enumerate(zip(trial.cassette.steps, trial.outcomes, strict=False)):
        faults = [*terminal_violations(outcome), *call_violations(outcome)] or list(
            expectation_violations(step.expect, outcome)
        )
        seen = sum(received.step == index for received in trial.player.requests)
        if step.expect.requests not in (None, seen):
            faults.append(difference("requests", step.expect.requests, seen))
        yield from (f"step {index + 1}: {fault}" if several else fault for fault in faults)
    # A refused request explains every difference that follows from it.
    yield from (f"the server refused a request: {problem}" for problem in trial.player.invalid)


def expectation_violations(expect: Expect, outcome: Outcome) -> Iterator[str]:
    error, answer = outcome.error, fold(outcome.events)
    if expect.error is not None:
        codes = _listed(expect.error)
        if error is None or (codes and error.code not in codes):
            yield difference("ending", f"error {' or '.join(codes)}".strip(), _ending(outcome, answer))
        else:
            wanted = {"retryable": expect.retryable, "params": expect.params}
            yield from differences(
                {k: v for k, v in wanted.items() if v is not None}, msgspec.to_builtins(error), "error"
            )
    elif error:
        yield difference("ending", "a whole answer", _ending(outcome, answer))
        return
    elif isinstance(done := answer.terminal, ev.Done):
        if expect.finish and done.finish not in _listed(expect.finish):
            yield difference("finish", expect.finish, done.finish)
        # The provider's own word is optional, but never another word.
        if expect.reason and done.reason and done.reason != expect.reason:
            yield difference("reason", expect.reason, done.reason)
    if expect.usage and answer.terminal:
        yield from _usage(expect.usage, answer.terminal.usage)
    yield from output_violations(expect, answer, partial=expect.error is not None)
    if expect.error is None:
        yield from _other_results(expect, outcome)


def output_violations(expect: Expect, answer: Answer, *, partial: bool) -> Iterator[str]:
    for name, wanted, seen in (("text", expect.text, answer.text), ("reasoning", expect.reasoning, answer.reasoning)):
        if wanted is not None and not (wanted.startswith(seen) if partial else wanted == seen):
            yield difference(f"{name} (a prefix will do)" if partial else name, wanted, seen)
    # Calls that stream side by side may be announced in any order.
    left = list(expect.calls)
    for call in answer.calls:
        if match := next((wanted for wanted in left if _same_call(wanted, call)), None):
            left.remove(match)
        else:
            seen_call = msgspec.to_builtins(ExpectedCall(call.name, call.arguments, call.id, call.namespace))
            yield difference("released call", msgspec.to_builtins(left) or None, seen_call)
    if left and not partial and len(answer.calls) < len(expect.calls):
        yield difference("released call", msgspec.to_builtins(left), None)
    if expect.parts is not None and not partial:
        yield from differences(expect.parts, msgspec.to_builtins(answer.parts), "parts")


def _usage(wanted: dict[str, int | bool], usage: ev.Usage | None) -> Iterator[str]:
    seen = msgspec.to_builtins(usage) if usage else {}
    # The breakdown is optional, but must be right where it is given.
    judged = {k: v for k, v in wanted.items() if k in seen or (k in ("inputTokens", "outputTokens", "estimated") and v)}
    yield from differences(judged, seen, "usage")


def _other_results(expect: Expect, outcome: Outcome) -> Iterator[str]:
    if expect.result is not None:
        yield from differences(expect.result, outcome.result, "result")
    if expect.models is not None:
        models = (outcome.result or {}).get("models")
        ids = (
            [str(model.get("id")) for model in models if isinstance(model, dict)] if isinstance(models, list) else None
        )
        if ids is None or sorted(ids) != sorted(expect.models):
            yield difference("models", expect.models, ids)
    if expect.media is not None:
        audio = b"".join(event.data for event in outcome.events if isinstance(event, ev.AudioChunk))
        media = [audio] if audio else [event.data for event in outcome.events if isinstance(event, ev.GeneratedImage)]
        if media != expect.media:
            yield difference("media", expect.media, media)


def _same_call(wanted: ExpectedCall, call: ToolCallPart) -> bool:
    same = (wanted.name, wanted.namespace, wanted.arguments) == (call.name, call.namespace, call.arguments)
    return same and wanted.id in (None, call.id)


def _ending(outcome: Outcome, answer: Answer) -> str:
    if error := outcome.error:
        return f"error {error.code}: {error.message} {error.params.detail or ''}".strip()
    return f"done ({answer.terminal.finish})" if isinstance(answer.terminal, ev.Done) else "a result"


def _is_runnable(arguments: str) -> bool:
    try:
        return isinstance(msgspec.json.decode(arguments.strip() or "{}"), dict | None)
    except (ValueError, RecursionError):
        return False


def _listed(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value]


def everything_said(trial: Trial) -> dict[str, str]:
    """All that the subject showed its caller, and all that it logged."""
    said = [[outcome.events, outcome.result, outcome.raised, outcome.trouble] for outcome in trial.outcomes]
    return {"events or results": json.dumps(msgspec.to_builtins(said)), "log": trial.log}


def leaks(trial: Trial) -> Iterator[str]:
    """Either end of the key counts: cutting a message before redacting it leaves one."""
    ends = (trial.key[:TELLING_LENGTH], trial.key[-TELLING_LENGTH:])
    yield from filter(None, [trial.last.trouble])
    for where, text in everything_said(trial).items():
        if any(end in text for end in ends):
            yield f"the key is in the subject's {where}"
