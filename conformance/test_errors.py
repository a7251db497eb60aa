"""Normalised errors: every failure has a stable code, and nothing of the provider's raw body."""

import json

import msgspec
from hypothesis import strategies as st
from msgspec.structs import replace

from ocx.contract.limits import DETAIL_CHARS
from ocx.harness.cassette import faults
from ocx.harness.cassette.model import Exchange, Expect, WireRequest, WireResponse, json_response
from ocx.harness.suite.rule import RECOMMENDED, REQUIRED, Judgement, rule
from ocx.harness.trial import symptoms
from ocx.harness.trial.check_answer import result_violations
from ocx.harness.trial.check_events import terminal_violations

CODES = {
    401: "UNAUTHORIZED",
    402: "QUOTA_EXCEEDED",
    403: "UNAUTHORIZED",
    404: "MODEL_NOT_FOUND",
    408: "TIMEOUT",
    429: "RATE_LIMITED",
}
# Any error will do for other statuses, which providers use as they like: Groq documents its 498 as retryable.
ASSIGNED = {*range(400, 418), *range(421, 427), 428, 429, 431, 451, *range(500, 509), 510, 511}
BODY_CANARY = "canary-in-the-raw-body"
MESSAGE_CANARY = "canary-in-the-message-field"


def code_for(status):
    return CODES.get(status, "INVALID_REQUEST" if status < 500 else "SERVER_ERROR")


def page(status):
    body = f"<!doctype html><html><body><h1>Gateway</h1><p>{BODY_CANARY}</p></body></html>"
    return WireResponse(status=status, headers={"content-type": "text/html"}, body=body.encode())


def refusal(samples, cassette, status, **more):
    return samples.refused(cassette, samples.wire.refusal(status, "No."), Expect(error=code_for(status), **more))


def statuses(samples):
    for shape, cassette in [*samples.of(), *samples.of("whole")]:
        if shape != "listModels" or not samples.wire.static_models:
            table = (400, *CODES, 409, 422, 500, 502, 503, 529) if shape == "stream" else (401, 429, 500)
            yield from ((f"{shape}-{status}", refusal(samples, cassette, status)) for status in table)


@rule("errors.status-table", level=REQUIRED, cases=statuses)
async def test_each_status_has_its_code(subject, cassette):
    """A caller reacts to the code alone: log in again, wait, pick another model, or give up."""
    return await subject.expect(cassette)


def any_refusal(samples, offered):
    # No vowels, so that no generated text is a word on which a wire refines its code.
    text = st.text('bcdxyz {}[]":,<>\\\n\x00é', max_size=20)
    fields = st.sampled_from(["error", "message", "detail", "code", "type", "x"])
    values = st.recursive(
        st.none() | st.booleans() | text,
        lambda inner: st.lists(inner, max_size=2) | st.dictionaries(fields, inner, max_size=3),
        max_leaves=5,
    )
    bodies = text.map(str.encode) | values.map(json.dumps).map(str.encode) | st.just(b"\xff\xfe\x00\x80")
    labels = st.sampled_from(["application/json", "text/html", "text/plain", "text/event-stream"])

    def refused(status, label, body):
        response = WireResponse(status=status, headers={"content-type": label}, body=body)
        return samples.refused(
            samples.by_shape["stream"], response, Expect(error=code_for(status) if status in ASSIGNED else [])
        )

    # `fetch` acts on 407 and 421 itself, and some wires' owners give 413 a meaning.
    any_status = st.sampled_from([400, *CODES, 500, 503]) | st.integers(400, 599).filter(
        lambda n: n not in (407, 413, 421)
    )
    return st.builds(refused, any_status, labels, bodies) if "stream" in samples.by_shape else None


@rule("errors.any-status", level=REQUIRED, examples=any_refusal)
async def test_any_status_and_body_give_a_stable_code(subject, cassette):
    """Proxies answer with pages, nothing or junk. The status still decides."""
    return await subject.expect(cassette)


def errors_in_a_200(samples):
    for _, cassette in samples.of("stream"):
        if frame := samples.wire.stream_error("It broke."):
            for place, offset in (("first", 0), ("midway", samples.midway(cassette))):
                response = faults.ended(cassette.response, offset, "clean", frame)
                yield place, faults.answered_with(cassette, response, faults.failing(cassette, "SERVER_ERROR"))


@rule("errors.inside-a-200", level=REQUIRED, cases=errors_in_a_200)
async def test_an_error_inside_a_200_is_classified_like_any_other(subject, cassette):
    """The status goes out before the model runs, so its failure comes in the stream."""
    return await subject.expect(cassette)


def non_answers(samples):
    for shape, cassette in samples.of("stream", "whole"):
        expect = Expect("", error=[])
        yield f"{shape}-web-page", faults.answered_with(cassette, page(200), expect)
        yield f"{shape}-empty-object", faults.answered_with(cassette, json_response({}), expect)


@rule("errors.not-an-answer", level=REQUIRED, cases=non_answers)
async def test_a_200_that_holds_no_answer_is_an_error(subject, cassette):
    """A captive portal or a wrong base URL answers 200 too. That is no empty success."""
    return await subject.expect(cassette)


def lost_connections(samples):
    for _, cassette in samples.of("stream"):
        expect = Expect("", error=["CONNECTION_FAILED", "STREAM_TRUNCATED"], retryable=True)
        yield "closed-before-headers", faults.answered_with(cassette, faults.silence("cut"), expect)
        yield "reset-before-headers", faults.answered_with(cassette, faults.silence("reset"), expect)


@rule("errors.connection", level=REQUIRED, cases=lost_connections)
async def test_a_lost_connection_is_a_retryable_error(subject, cassette):
    """Nothing was produced, so the caller may safely try again."""
    return await subject.expect(cassette)


def refusing_hosts(samples):
    for shape, cassette in samples.of("stream"):
        yield shape, faults.answered_with(cassette, cassette.response, Expect("", error="CONNECTION_FAILED"))


@rule("errors.unreachable", level=REQUIRED, subjects="adapters", cases=refusing_hosts)
async def test_a_server_that_is_down_is_an_error_like_any_other(subject, cassette):
    """The most common failure of all must be an event too, and not an exception that quotes the request."""
    return await subject.expect(cassette, unreachable=True)


def canary_bodies(samples):
    for shape, cassette in samples.of():
        debugging = json_response({"error": {"message": "No.", "trace": BODY_CANARY}, "debug": BODY_CANARY}, 400)
        yield f"{shape}-other-fields", samples.refused(cassette, debugging, Expect(error=[]))
    for _, cassette in samples.of("stream"):
        yield "page-502", samples.refused(cassette, page(502), Expect(error=[]))
        yield "page-200", faults.answered_with(cassette, page(200), Expect(error=[]))
        for status in (400, 401, 402):
            response = samples.wire.refusal(status, f"{MESSAGE_CANARY} {'and more ' * 100}")
            yield f"message-{status}", samples.refused(cassette, response, Expect(error=[]))


@rule("errors.no-raw-body", level=REQUIRED, subjects="adapters", cases=canary_bodies)
async def test_no_upstream_body_is_forwarded(subject, cassette):
    """Bodies hold account names and markup. Only a short `params.detail` may quote one, and never for auth or quota."""
    trial = await subject.run(cassette)
    return Judgement(trial, list(terminal_violations(trial)) or quotations(trial))


def quotations(trial):
    outcome, quoted = trial.last, symptoms.QUOTES_PROVIDER
    said = msgspec.json.encode([outcome.events, outcome.result, outcome.raised]).decode()
    if BODY_CANARY in said:
        yield quoted("the reply", "nothing of the provider's raw body", "the raw body")
    elif MESSAGE_CANARY in said and trial.cassette.response.status in (401, 402):
        yield quoted("an auth or quota error", "none of the provider's text", "its message")
    elif outcome.error and MESSAGE_CANARY in outcome.error.message:
        yield quoted("`message`", "the subject's own sentence", "the provider's, which only `params.detail` may hold")
    elif outcome.error and (length := len(outcome.error.params.detail or "")) > DETAIL_CHARS:
        yield quoted("`params.detail`", f"at most {DETAIL_CHARS} characters", str(length))


def redirects(samples):
    # The same server under another name is another host to the client.
    for name, location in {"307": "/moved", "307-to-another-host": "http://localhost:{port}/moved"}.items():
        response = WireResponse(status=307, headers={"location": location})
        moved = faults.answered_with(samples.plain, response, Expect(error=[]))
        target = Exchange(optional=True, request=WireRequest("POST", "/moved"), response=samples.plain.response)
        yield name, replace(moved, exchanges=[*moved.exchanges, target])


@rule("errors.redirect", level=REQUIRED, cases=redirects)
async def test_a_redirect_is_not_followed(subject, cassette):
    """Following one to another host would hand the key and the prompt to whoever the answer names."""
    trial = await subject.run(cassette)
    followed = next((each for each in trial.player.requests if each.route == "/moved"), None)
    if followed is None:
        return Judgement(trial, result_violations(trial))
    sent = " ".join([followed.path, *followed.headers.values()]).encode() + followed.body
    if followed.headers.get("host", "").startswith("localhost") and trial.key.encode() in sent:
        return Judgement(trial, [symptoms.KEY_FORWARDED("the other host", "no key", "the key")])
    return Judgement(trial, [symptoms.REDIRECT_FOLLOWED("the redirect", "an error", "that it was followed")])


def advice(samples):
    for _, cassette in samples.of("stream"):
        for status, retryable in {400: False, 401: False, 402: False, 429: True, 503: True}.items():
            yield str(status), refusal(samples, cassette, status, retryable=retryable, params={"status": status})
        yield "retry-after", refusal(samples, cassette, 429, params={"retryAfter": 0})


@rule("errors.advice", level=RECOMMENDED, subjects="adapters", cases=advice)
async def test_an_error_says_whether_and_when_to_retry(subject, cassette):
    """`retryable`, `params.status` and `params.retryAfter` let a caller retry only what can succeed."""
    return await subject.expect(cassette)
