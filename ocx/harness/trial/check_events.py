"""The shape of one call, whatever the provider sent: it ends, with one terminal event, and its calls are in order."""

from collections.abc import Iterator

import msgspec

from ocx.contract import events as ev
from ocx.harness.cassette.compare import difference, shown
from ocx.harness.cassette.model import Expect
from ocx.harness.kit.violation import Violation
from ocx.harness.subjects.base import SubjectExited
from ocx.harness.subjects.protocol import STREAMING
from ocx.harness.trial import symptoms
from ocx.harness.trial.outcome import Outcome, Trial
from ocx.harness.trial.symptoms import Symptom

SUCCESSES = ("stop", "tool_calls")
"""The finishes that tell a caller that it has the whole answer."""

DAMAGE_AS_SUCCESS = symptoms.FAILURE_AS_SUCCESS.about("A response that is damaged or holds no answer")


def terminal_violations(trial: Trial, step: int = -1) -> Iterator[Violation]:
    """The call ended with exactly one terminal event, and that came last."""
    outcome = trial.outcomes[step]
    expect = trial.cassette.steps[step % len(trial.outcomes)].expect
    terminals = outcome.terminals
    if outcome.trouble:
        yield _of_trouble(trial, outcome, expect)("the call", "an end", f"that {outcome.trouble}")
    elif outcome.op in STREAMING and len(terminals) != 1:
        symptom = symptoms.WRONG_EVENTS
        if not terminals and is_healthy(outcome, expect):
            symptom = symptoms.HEALTHY_AS_ERROR
        elif expect.error is not None and any(getattr(each, "finish", None) in SUCCESSES for each in terminals):
            symptom = passed_for_whole(trial, expect)
        yield symptom("terminal events", "exactly one", shown([event.type for event in terminals]))
    elif outcome.op in STREAMING and outcome.events[-1] is not terminals[0]:
        yield symptoms.WRONG_EVENTS("after the terminal event", "nothing", f"a {outcome.events[-1].type} event")


def call_violations(outcome: Outcome) -> Iterator[Violation]:
    """Calls open, fill and end in order, and one that ends is a whole JSON object."""
    open_calls: dict[str, list[str]] = {}
    used: set[str] = set()
    for event in outcome.events:
        if isinstance(event, ev.ToolCallStart):
            if not event.id or event.id in used or not event.name:
                seen = f"{shown(event.name)} with the id {shown(event.id)}"
                yield symptoms.CALL_CHANGED("tool_call_start", "a name and an id of its own", seen)
            used.add(event.id)
            open_calls[event.id] = []
        elif isinstance(event, ev.ToolCallDelta | ev.ToolCallEnd) and event.id not in open_calls:
            yield symptoms.CALL_CHANGED(event.type, "the id of an open call", shown(event.id))
        elif isinstance(event, ev.ToolCallDelta):
            open_calls[event.id].append(event.arguments)
        elif isinstance(event, ev.ToolCallEnd) and not _is_runnable(arguments := "".join(open_calls.pop(event.id))):
            yield symptoms.BROKEN_CALL.of(difference("arguments at tool_call_end", "a whole JSON object", arguments))


def is_healthy(outcome: Outcome, expect: Expect) -> bool:
    """Whether the provider had a whole answer for this call."""
    return expect.error is None and outcome.op != "validateConfig"


def expected_codes(expect: Expect) -> list[str]:
    return [expect.error] if isinstance(expect.error, str) else list(expect.error or ())


def passed_for_whole(trial: Trial, expect: Expect) -> Symptom:
    """The symptom of a call that had to fail, and that ended in one of the `SUCCESSES`."""
    codes = expected_codes(expect)
    played = [each.exchange.response for each in trial.player.requests if each.exchange and not each.exchange.optional]
    if trial.cancelled or "CANCELLED" in codes:
        return symptoms.WRONG_ENDING  # The caller knows of its own cancel.
    if expect.requests == 0 or not trial.cassette.exchanges or "UNSUPPORTED" in codes:
        return symptoms.WRONG_REFUSAL
    if not played or played[-1].ending in ("cut", "reset", "goaway"):
        what = "A broken connection"
    elif played[-1].status not in (None, 200):
        what = "An HTTP error"
    elif played[-1].ending == "stall":
        what = "A stream that stalls"
    elif "STREAM_TRUNCATED" in codes[:1]:
        what = "A stream that ends before the provider has finished"
    elif not codes or "PROTOCOL_ERROR" in codes:
        return DAMAGE_AS_SUCCESS
    else:
        what = "An error that the provider reports inside a 200"
    return symptoms.FAILURE_AS_SUCCESS.about(what)


def _of_trouble(trial: Trial, outcome: Outcome, expect: Expect) -> Symptom:
    if outcome.hung:
        return _of_hang(trial, expect)
    if isinstance(outcome.broke, SubjectExited):
        return symptoms.CRASH
    answered = outcome.terminals or outcome.result is not None
    return symptoms.ANSWER_UNREAD if is_healthy(outcome, expect) and not answered else symptoms.NOT_PROTOCOL


def _of_hang(trial: Trial, expect: Expect) -> Symptom:
    if trial.cancelled:
        return symptoms.LEFT_OPEN.about("a cancel") if trial.left_open else symptoms.SLOW_TO_END.about("a cancel")
    deadlines = list(trial.cassette.config.get("timeouts", ()))
    if "TIMEOUT" in expected_codes(expect) and deadlines:
        if "progress" in deadlines:  # No subject is taken to offer this one.
            return symptoms.SLOW_TO_END.about("the `progress` deadline")
        if trial.left_open or len(trial.player.requests) <= 1:
            return symptoms.NO_DEADLINE.about(f"`{deadlines[0]}`")
    responses = [each.exchange.response for each in trial.player.requests if each.exchange]
    if expect.error is None and not deadlines and responses and responses[-1].ending == "stall":
        # No deadline was set, so none failed: the subject only waits for the end of the body.
        return symptoms.SLOW_TO_END.about("the provider's last event, while the body stays open")
    statuses = [each.status for each in responses]
    if not trial.left_open and expect.error is not None and (statuses[-1:] != [200] or len(statuses) > 1):
        return symptoms.SLOW_TO_END.about("a failure, as in a long wait to retry")
    return symptoms.NEVER_ENDS


def _is_runnable(arguments: str) -> bool:
    try:
        return isinstance(msgspec.json.decode(arguments.strip() or "{}"), dict | None)
    except (ValueError, RecursionError):
        return False
