"""Holding an outcome against a cassette's expectation. Meaning is compared, never spelling.

A check reports a cause once, and leaves out what only follows from it: a request that the server refused explains
the error that came back, and a wrong ending explains the usage that is missing.
"""

from collections.abc import Iterator
from typing import Any

import msgspec
from msgspec.structs import replace

from ocx.contract import events as ev
from ocx.contract.answer import Answer, fold
from ocx.contract.request import ThinkingPart, ToolCallPart
from ocx.harness.cassette.compare import difference, differences, shown
from ocx.harness.cassette.model import Expect, ExpectedCall
from ocx.harness.kit.violation import Violation
from ocx.harness.trial import symptoms
from ocx.harness.trial.check_events import (
    DAMAGE_AS_SUCCESS,
    SUCCESSES,
    call_violations,
    expected_codes,
    passed_for_whole,
    terminal_violations,
)
from ocx.harness.trial.check_request import refusals
from ocx.harness.trial.outcome import Outcome, Trial
from ocx.harness.trial.symptoms import Symptom

_TOTALS = ("inputTokens", "outputTokens")


def result_violations(trial: Trial) -> list[Violation]:
    """How each step differs from its expectation."""
    found = []
    for index in range(len(trial.outcomes)):
        label = f"step {index + 1}: " if len(trial.cassette.steps) > 1 else ""
        found += [replace(each, place=label + each.place) for each in _step_violations(trial, index)]
    refused = list(refusals(trial))
    return refused if refused and not (trial.last.hung or trial.last.broke) else found


def output_violations(expect: Expect, answer: Answer, *, partial: bool) -> Iterator[Violation]:
    """With `partial`, the answer was cut short, so any of it may be missing from the end."""
    texts = (
        (symptoms.TEXT_CHANGED, "text", expect.text, answer.text),
        (symptoms.REASONING_CHANGED, "reasoning", expect.reasoning, answer.reasoning),
    )
    for symptom, name, wanted, seen in texts:
        if wanted is not None and not _says(wanted, seen, partial=partial):
            layout = name == "reasoning" and _says(wanted, _without_last_breaks(answer), partial=partial)
            place = f"{name} (a prefix will do)" if partial else name
            yield (symptoms.WRONG_LAYOUT if layout else symptom).of(difference(place, wanted, seen))
    yield from _released_calls(expect, answer, partial=partial)
    if expect.parts is not None and not partial:
        yield from _parts(expect.parts, answer)


def _says(wanted: str, seen: str, *, partial: bool) -> bool:
    return wanted.startswith(seen) if partial else wanted == seen


def _without_last_breaks(answer: Answer) -> str:
    """A library may end each block of reasoning with a blank line, to set it apart from what follows."""
    return "".join(part.text.removesuffix("\n\n") for part in answer.parts if isinstance(part, ThinkingPart))


def _step_violations(trial: Trial, index: int) -> Iterator[Violation]:
    outcome, expect = trial.outcomes[index], trial.cassette.steps[index].expect
    if malformed := [*terminal_violations(trial, index), *call_violations(outcome)]:
        yield from malformed
        if outcome.trouble or any(each.harm != "contract" for each in malformed):
            return
        # What is merely out of order must not hide a wrong answer.
        yield from (each for each in _expectation(trial, outcome, expect) if each.harm != "contract")
        return
    yield from _expectation(trial, outcome, expect)
    if expect.requests not in (None, sent := len(trial.requests_of(index))):
        yield symptoms.WRONG_RETRIES.of(difference("requests", expect.requests, sent))


def _expectation(trial: Trial, outcome: Outcome, expect: Expect) -> Iterator[Violation]:
    error, answer = outcome.error, fold(outcome.events)
    if expect.finish and not error:
        expect = replace(expect, error=None)
    if expect.error is None and error:
        yield _of_unexpected_error(trial, error, expect, answer)("ending", "a whole answer", _ending(outcome))
        return
    output = list(output_violations(expect, answer, partial=expect.error is not None))
    if expect.error is None:
        ending = list(_finish(expect, answer.terminal))
        # A subject that loses the rest of an answer loses its last counts too, or counts what is left.
        lost_text = any(each.symptom in (symptoms.TEXT_CHANGED.id, symptoms.REASONING_CHANGED.id) for each in output)
        yield from (*ending, *(() if lost_text else _usage(expect, answer)), *_other_results(expect, outcome))
    elif wrong := list(_failure(trial, outcome, expect)):
        # Where the damage is in a call, releasing that call is the one cause of the normal ending too.
        released = any(each.symptom == symptoms.BROKEN_CALL.id for each in output)
        yield from (each for each in wrong if not (released and each.summary == DAMAGE_AS_SUCCESS.summary))
    else:
        yield from (symptoms.WRONG_LAYOUT(each.place, each.expected, each.seen) for each in _usage(expect, answer))
    yield from output


def _failure(trial: Trial, outcome: Outcome, expect: Expect) -> Iterator[Violation]:
    codes, error = expected_codes(expect), outcome.error
    if error and (not codes or error.code in codes):
        wanted = {"retryable": expect.retryable, "params": expect.params}
        advice = {name: value for name, value in wanted.items() if value is not None}
        yield from map(symptoms.WRONG_ADVICE.of, differences(advice, msgspec.to_builtins(error), "error"))
        return
    # A model list is no answer, and a subject may fall back to one of its own.
    has_result = outcome.result is not None and outcome.op not in ("listModels", "validateConfig")
    whole = has_result or any(getattr(each, "finish", None) in SUCCESSES for each in outcome.terminals)
    symptom = symptoms.WRONG_ERROR if error else passed_for_whole(trial, expect) if whole else symptoms.WRONG_ENDING
    yield symptom("ending", f"error {' or '.join(codes)}" if codes else "an error", _ending(outcome))


def _of_unexpected_error(trial: Trial, error: ev.Error, expect: Expect, answer: Answer) -> Symptom:
    responses = [each.exchange.response for each in trial.player.requests if each.exchange]
    if not responses and error.code == "UNSUPPORTED":
        return symptoms.WRONG_REFUSAL
    if responses and trial.player.unplayed() and (responses[-1].status or 500) >= 400:
        return symptoms.WRONG_RETRIES
    finishes = _listed(expect.finish or "stop")
    # A library may well report an answer that the provider ended early as an error, if it loses none of it.
    if "content_filter" in finishes or (set(finishes).isdisjoint(SUCCESSES) and answer.text == (expect.text or "")):
        return symptoms.WRONG_ENDING
    return symptoms.HEALTHY_AS_ERROR


def _finish(expect: Expect, done: ev.Done | ev.Error | None) -> Iterator[Violation]:
    if not isinstance(done, ev.Done):
        return
    if expect.finish and done.finish not in (finishes := _listed(expect.finish)):
        symptom = symptoms.WRONG_ENDING
        if done.finish in SUCCESSES and set(finishes).isdisjoint(SUCCESSES):
            symptom = symptoms.FAILURE_AS_SUCCESS.about(f"An answer that the provider stopped early (`{finishes[0]}`)")
        yield symptom.of(difference("finish", expect.finish, done.finish))
    # The provider's own word is optional, but never another word.
    elif expect.reason and done.reason and done.reason != expect.reason:
        yield symptoms.WRONG_ENDING.of(difference("reason", expect.reason, done.reason))


def _usage(expect: Expect, answer: Answer) -> Iterator[Violation]:
    if not (expect.usage and answer.terminal):
        return
    seen = msgspec.to_builtins(answer.terminal.usage) if answer.terminal.usage else {}
    totals = {name: expect.usage[name] for name in _TOTALS if expect.usage.get(name)}
    if totals and not any(map(seen.get, _TOTALS)):
        symptom = symptoms.WRONG_LAYOUT if expect.usage.get("estimated") else symptoms.USAGE_LOST
        yield symptom.of(difference("usage", totals, seen or None))
        return
    for name, wanted in expect.usage.items():
        # The breakdown is optional, but must be right where it is given.
        if (name in seen or (wanted and name in (*_TOTALS, "estimated"))) and seen.get(name) != wanted:
            guessed = name == "estimated" or expect.usage.get("estimated")
            symptom = symptoms.WRONG_LAYOUT if guessed else symptoms.USAGE_CHANGED.about(name)
            yield symptom.of(difference(f"usage.{name}", wanted, seen.get(name)))


def _released_calls(expect: Expect, answer: Answer, *, partial: bool) -> Iterator[Violation]:
    left, strays = list(expect.calls), []
    # Calls that stream side by side may be announced in any order.
    for call in answer.calls:
        twins = [wanted for wanted in left if _same_call(wanted, call)]
        if not twins:
            strays.append(msgspec.to_builtins(ExpectedCall(call.name, call.arguments, call.id, call.namespace)))
            continue
        left.remove(wanted := next((each for each in twins if each.id in (None, call.id)), twins[0]))
        if wanted.id not in (None, call.id):
            # A library may wrap the provider's id in one of its own.
            symptom = symptoms.WRONG_LAYOUT if str(wanted.id) in call.id else symptoms.CALL_CHANGED
            yield symptom.of(difference("id of a released call", wanted.id, call.id))
    if strays and (partial or not set(_listed(expect.finish or "stop")) & set(SUCCESSES)):
        yield symptoms.BROKEN_CALL("released call", "none but those that the provider sent whole", shown(strays[0]))
    elif strays or (left and not partial):
        # A caller does not run the calls of an answer that was ended early.
        symptom = symptoms.CALL_CHANGED if strays or expect.finish != "length" else symptoms.WRONG_LAYOUT
        yield symptom.of(difference("released calls", msgspec.to_builtins(left) or None, strays or None))


def _parts(wanted: list[dict[str, Any]], answer: Answer) -> Iterator[Violation]:
    seen = msgspec.to_builtins(answer.parts)
    kept = msgspec.json.encode(seen)
    opaque = [value for part in wanted for name in ("signature", "redacted") if (value := part.get(name))]
    if lost := [value for value in opaque if "*" not in value and msgspec.json.encode(value)[1:-1] not in kept]:
        yield symptoms.SIGNATURE_LOST.of(difference("signature", lost[0], None))
    else:
        yield from map(symptoms.WRONG_LAYOUT.of, differences(wanted, seen, "parts"))


def _other_results(expect: Expect, outcome: Outcome) -> Iterator[Violation]:
    changed = symptoms.WRONG_VALIDATION if outcome.op == "validateConfig" else symptoms.RESULT_CHANGED.about(outcome.op)
    if expect.result is not None:
        symptom = symptoms.WRONG_MODELS if outcome.op == "listModels" else changed
        yield from map(symptom.of, differences(expect.result, outcome.result, "result"))
    if expect.models is not None:
        models = (outcome.result or {}).get("models")
        ids = [str(each.get("id")) for each in models if isinstance(each, dict)] if isinstance(models, list) else None
        if ids is None or sorted(ids) != sorted(expect.models):
            yield symptoms.WRONG_MODELS.of(difference("models", expect.models, ids))
    if expect.media is not None:
        audio = b"".join(event.data for event in outcome.events if isinstance(event, ev.AudioChunk))
        images = [event.data for event in outcome.events if isinstance(event, ev.GeneratedImage)]
        media = [audio] if outcome.op == "speech" else images
        if media != expect.media:
            yield changed.of(difference("media", expect.media, media))


def _same_call(wanted: ExpectedCall, call: ToolCallPart) -> bool:
    return (wanted.name, wanted.namespace, wanted.arguments) == (call.name, call.namespace, call.arguments)


def _ending(outcome: Outcome) -> str:
    if error := outcome.error:
        said = " ".join(filter(None, (error.message, error.params.detail)))
        return f"error {error.code} {shown(said)}"
    done = next((each for each in outcome.terminals if isinstance(each, ev.Done)), None)
    return f"done ({done.finish})" if done else "a result"


def _listed(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value]
