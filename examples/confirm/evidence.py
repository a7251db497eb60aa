"""For each symptom, whether what happened without ocx shows it."""

import json
import re
from contextlib import suppress
from typing import NamedTuple

from clients import Seen

# What differs from run to run in a request: ids that the subject made up.
_VOLATILE = re.compile(r"[0-9a-f]{8}-[0-9a-f-]{27}|[0-9a-f]{12,}")


class Evidence(NamedTuple):
    violation: dict
    expect: dict
    """What the provider said, from the cassette."""
    seen: Seen
    key: str
    server_log: str
    is_gateway: bool
    gateway_log: str
    requests: list[str]
    """What the subject sent under ocx."""


def shows(it):
    check = _CHECKS.get(it.violation["symptom"])
    return bool(check and not it.seen.unsayable and check(it))


def _as_reported(it, value):
    """False if the report has another value of this type. It may have only an excerpt, which is no JSON."""
    with suppress(ValueError):
        reported = json.loads(it.violation["seen"])
        return type(reported) is not type(value) or reported == value
    return True


def _changed(it, name):
    wanted, seen = it.expect.get(name) or "", getattr(it.seen, name)
    differs = not wanted.startswith(seen) if "error" in it.expect else not it.seen.error and wanted != seen
    return differs and _as_reported(it, seen)


def _passes_for_whole(it):
    """A gateway that passes a cut on has claimed nothing, though the SDK that reads it may not raise."""
    return it.seen.is_normal and _bodies(it.server_log) and (it.seen.finish or not it.is_gateway)


def _same_error(it):
    """Some error is not enough: the client here may have made it."""
    reported, raised = (set(re.findall("[a-z]{4,}", text.lower())) for text in (it.violation["seen"], it.seen.error))
    return it.is_gateway or len(reported & raised - {"error"}) >= 2


def _wanted_calls(it):
    return [[call["name"], call["arguments"]] for call in it.expect.get("calls", ())]


def _other_calls(it):
    ids = [call["id"] for call in it.expect.get("calls", ()) if "id" in call]
    if "id of" in it.violation["place"]:
        return not it.seen.error and any(each not in it.seen.raw for each in ids)
    return not it.seen.error and sorted(map(_spelled, it.seen.calls)) != sorted(map(_spelled, _wanted_calls(it)))


def _spelled(value):
    return json.dumps(value, sort_keys=True)


def _other_count(it):
    name = it.violation["place"].rpartition(".")[2]
    count = it.seen.usage.get(name)
    return count is not None and count != it.expect["usage"][name] and _as_reported(it, count)


def _unreadable(it):
    """The gateway's own error event is no failure to read."""
    if it.seen.error:
        return not it.seen.error.startswith(("APIError", "APIStatusError"))
    return it.seen.text != it.expect.get("text", it.seen.text) or _other_calls(it)


def _bodies(log):
    return re.findall(r"\n\n(\{.*?)(?=\n\n\[ *\d|\Z)", log, re.DOTALL)


def _sends_the_same(it):
    """No provider is at hand to refuse a request, so this shows only that the subject alone sends the same one."""
    bodies = _bodies(it.server_log), [each for each in it.requests if each.startswith("{")]
    if not all(bodies):
        return False
    sent, reported = (_VOLATILE.sub("", each[-1]).strip() for each in bodies)
    with suppress(ValueError):
        return json.loads(sent) == json.loads(reported)
    return sent.startswith(reported)  # The report has only the start of a long one.


def _is_missing(it):
    """Whether the last request lacks a text or number that the caller gave."""
    with suppress(ValueError, IndexError):
        given, sent = json.loads(it.violation["expected"]), json.dumps(json.loads(_bodies(it.server_log)[-1]))
        literal = it.violation["seen"] in ("nothing", "that it is missing") and type(given) in (str, int, float)
        return literal and json.dumps(given).strip('"') not in sent
    return False


def _has_key(it, text):
    return any(it.key[at : at + 16] in text for at in range(len(it.key) - 15))


_CHECKS = {
    "failure-as-success": _passes_for_whole,
    "healthy-as-error": lambda it: it.seen.error and _bodies(it.server_log) and _same_error(it),
    "text-changed": lambda it: _changed(it, "text"),
    "reasoning-changed": lambda it: _changed(it, "reasoning"),
    "call-changed": _other_calls,
    "broken-call": lambda it: any(call not in _wanted_calls(it) for call in it.seen.calls),
    "signature-lost": lambda it: it.seen.is_normal and it.violation["expected"].strip('".') not in it.seen.raw,
    "usage-lost": lambda it: it.seen.is_normal and not any(it.seen.usage.values()),
    "usage-changed": _other_count,
    "front-unreadable": _unreadable,
    "request-refused": _sends_the_same,
    "input-invented": _sends_the_same,
    "input-lost": lambda it: _is_missing(it) or _sends_the_same(it),
    "key-leaked": lambda it: _has_key(it, it.gateway_log if "log" in it.violation["place"] else it.seen.raw),
    "key-forwarded": lambda it: any(
        re.search(r"(?im)^host: localhost", each) and it.key in each for each in re.split(r"\n\[ *\d", it.server_log)
    ),
    "left-open": lambda it: "ending is: stall" in it.server_log and "the client closed" not in it.server_log,
    "no-deadline": lambda it: it.seen.hung,
    "never-ends": lambda it: it.seen.hung,
}
