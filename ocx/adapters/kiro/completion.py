"""What the end of a response means. With tools on, text alone is never the final answer until the model is asked."""

from contextlib import suppress
from typing import Any

import msgspec

from ocx.adapters.kiro.reader import KiroReader, Use
from ocx.adapters.kiro.tools import COMPLETION
from ocx.contract.errors import AppError
from ocx.contract.events import Finish
from ocx.runtime.payloads import UNREADABLE
from ocx.runtime.turn import is_json_object
from ocx.translate.names import ToolNames

# Any reason but these has ended the inference, so it is reported, and the model is not asked again.
_ORDINARY = (None, "END_TURN", "STOP_SEQUENCE")
_FINISHES: dict[str | None, Finish] = {
    "MAX_TOKENS": "length",
    "CONTENT_FILTERED": "content_filter",
    "GUARDRAIL_INTERVENED": "content_filter",
}


def conclude(seen: KiroReader, names: ToolNames, state: dict[str, Any] | None) -> bool:
    """End the turn, or return False if the model must be asked, once, to submit its answer."""
    turn, reason, text = seen.turn, seen.reason, seen.text
    calls = [use for use in seen.uses if use.name != COMPLETION]
    answer = _answer(seen, beside_calls=bool(calls))
    seen.release("final_answer" if reason in _ORDINARY and not seen.uses and text.strip() else "commentary")
    if answer:
        turn.text(answer, "final_answer")
        turn.done("stop", reason, state)
    elif reason == "MODEL_CONTEXT_WINDOW_EXCEEDED" and not any(_is_whole(use, reason) for use in calls):
        raise AppError("CONTEXT_LENGTH_EXCEEDED")
    elif calls:
        turn.done(_release(seen, calls, names), reason, state)
    elif reason not in _ORDINARY or seen.uses:
        turn.done(_FINISHES.get(reason, "incomplete"), reason, state)
    elif seen.mode == "fallback":
        turn.done("stop" if text.strip() else "incomplete", reason, state)
    elif not (text or seen.thoughts or reason):
        raise AppError("STREAM_TRUNCATED", "Kiro's answer ended before it had begun.")
    elif seen.mode == "disabled":
        turn.done("stop" if text or seen.thoughts else "incomplete", reason, state)
    return turn.terminal is not None


def _answer(seen: KiroReader, *, beside_calls: bool) -> str | None:
    completions = [use for use in seen.uses if use.name == COMPLETION]
    if not completions:
        return None
    if len(completions) > 1 or beside_calls:
        raise AppError("PROTOCOL_ERROR", "Kiro called the completion tool beside another call.")
    with suppress(*UNREADABLE):
        answer = msgspec.json.decode(completions[0].input, type=dict).get("answer")
        if isinstance(answer, str) and answer.strip():
            return answer
    if seen.mode == "fallback" or seen.reason in _FINISHES:
        return None
    if not _is_whole(completions[0], seen.reason):
        raise _cut_off()
    raise AppError("PROTOCOL_ERROR", "Kiro called the completion tool with no answer.")


def _release(seen: KiroReader, calls: list[Use], names: ToolNames) -> Finish:
    whole = [use for use in calls if _is_whole(use, seen.reason)]
    if len(whole) < len(calls) and seen.reason not in _FINISHES:
        raise _cut_off()
    for use in whole:
        seen.turn.open_call(use.id, *names.restore(use.name)).add(use.input.strip() or "{}", counted=True).close()
    return "tool_calls" if len(whole) == len(calls) else _FINISHES[seen.reason]


def _is_whole(use: Use, reason: str | None) -> bool:
    # No input means no arguments only if the call was closed, and not by a limit.
    return is_json_object(use.input) if use.input.strip() else use.stopped and reason not in _FINISHES


def _cut_off() -> AppError:
    return AppError("STREAM_TRUNCATED", "A tool call's JSON was cut off.", retryable=False)
