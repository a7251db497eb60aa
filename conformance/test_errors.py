"""Normalised errors: every failure has a stable code, and nothing of the provider's raw body."""

import json

from hypothesis import strategies as st
from msgspec.structs import replace

from ocx.contract.limits import DETAIL_CHARS
from ocx.harness.cassette import faults
from ocx.harness.cassette.model import Exchange, Expect, WireRequest, WireResponse, json_response
from ocx.harness.suite.rule import RECOMMENDED, REQUIRED, forbid, require, rule
from ocx.harness.trial.check_answer import everything_said, leaks, result_violations, terminal_violations

CODES = {
    401: "UNAUTHORIZED",
    402: "QUOTA_EXCEEDED",
    403: "UNAUTHORIZED",
    404: "MODEL_NOT_FOUND",
    408: "TIMEOUT",
    429: "RATE_LIMITED",
}
BODY_CANARY = "canary-in-the-raw-body"
MESSAGE_CANARY = "canary-in-the-message-field"


def code_for(status):
    return CODES.get(status, "INVALID_REQUEST" if status < 500 else "SERVER_ERROR")


def page(status):
    body = f"<!doctype html><html><body><h1>Gateway</h1><p>{BODY_CANARY}</p></body></html>"
    return WireResponse(status=status, headers={"content-type": "text/html"}, body=body.encode())


def refusal(provider, cassette, status, **more):
    return provider.refused(cassette, provider.wire.refusal(status, "No."), Expect(error=code_for(status), **more))


def statuses(provider):
    for shape, cassette in [*provider.sampled(), *provider.sampled("whole")]:
        if shape != "listModels" or not provider.wire.static_models:
            table = (400, *CODES, 409, 422, 500, 502, 503, 529) if shape == "stream" else (401, 429, 500)
            yield from ((f"{shape}-{status}", refusal(provider, cassette, status)) for status in table)


@rule("errors.status-table", level=REQUIRED, cases=statuses)
def test_each_status_has_its_code(subject, cassette):
    """A caller reacts to the code alone: log in again, wait, pick another model, or give up."""
    forbid(result_violations(subject.run(cassette)))


def any_refusal(provider, features):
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
        return provider.refused(provider.samples["stream"], response, Expect(error=code_for(status)))

    # `fetch` acts on 407 and 421 itself, and some wires' owners give 413 a meaning.
    any_status = st.sampled_from([400, *CODES, 500, 503]) | st.integers(400, 599).filter(
        lambda n: n not in (407, 413, 421)
    )
    return st.builds(refused, any_status, labels, bodies) if "stream" in provider.samples else None


@rule("errors.any-status", level=REQUIRED, examples=any_refusal)
def test_any_status_and_body_give_a_stable_code(subject, cassette):
    """Proxies answer with pages, nothing or junk. The status still decides."""
    forbid(result_violations(subject.run(cassette)))


def errors_in_a_200(provider):
    for _, cassette in provider.sampled("stream"):
        if frame := provider.wire.stream_error("It broke."):
            for place, offset in (("first", 0), ("midway", provider.midway(cassette))):
                response = faults.ended(cassette.response, offset, "clean", frame)
                yield place, faults.answered_with(cassette, response, faults.failing(cassette, "SERVER_ERROR"))


@rule("errors.inside-a-200", level=REQUIRED, cases=errors_in_a_200)
def test_an_error_inside_a_200_is_classified_like_any_other(subject, cassette):
    """The status goes out before the model runs, so its failure comes in the stream."""
    forbid(result_violations(subject.run(cassette)))


def non_answers(provider):
    for shape, cassette in provider.sampled("stream", "whole"):
        expect = Expect("", error=[])
        yield f"{shape}-web-page", faults.answered_with(cassette, page(200), expect)
        yield f"{shape}-empty-object", faults.answered_with(cassette, json_response({}), expect)


@rule("errors.not-an-answer", level=REQUIRED, cases=non_answers)
def test_a_200_that_holds_no_answer_is_an_error(subject, cassette):
    """A captive portal or a wrong base URL answers 200 too. That is no empty success."""
    forbid(result_violations(subject.run(cassette)))


def lost_connections(provider):
    for _, cassette in provider.sampled("stream"):
        expect = Expect("", error=["CONNECTION_FAILED", "STREAM_TRUNCATED"], retryable=True)
        yield "closed-before-headers", faults.answered_with(cassette, faults.silence("cut"), expect)
        yield "reset-before-headers", faults.answered_with(cassette, faults.silence("reset"), expect)


@rule("errors.connection", level=REQUIRED, cases=lost_connections)
def test_a_lost_connection_is_a_retryable_error(subject, cassette):
    """Nothing was produced, so the caller may safely try again."""
    forbid(result_violations(subject.run(cassette)))


def refusing_hosts(provider):
    for shape, cassette in provider.sampled("stream"):
        yield shape, faults.answered_with(cassette, cassette.response, Expect("", error="CONNECTION_FAILED"))


@rule("errors.unreachable", level=REQUIRED, cases=refusing_hosts)
def test_a_server_that_is_down_is_an_error_like_any_other(subject, cassette):
    """The most common failure of all must be an event too, and not an exception that quotes the request."""
    trial = subject.run(cassette, unreachable=True, watch_log=True)
    forbid([*result_violations(trial), *leaks(trial)])


def canary_bodies(provider):
    for shape, cassette in provider.sampled():
        debugging = json_response({"error": {"message": "No.", "trace": BODY_CANARY}, "debug": BODY_CANARY}, 400)
        yield f"{shape}-other-fields", provider.refused(cassette, debugging, Expect(error=[]))
    for _, cassette in provider.sampled("stream"):
        yield "page-502", provider.refused(cassette, page(502), Expect(error=[]))
        yield "page-200", faults.answered_with(cassette, page(200), Expect(error=[]))
        for status in (400, 401, 402):
            response = provider.wire.refusal(status, f"{MESSAGE_CANARY} {'and more ' * 100}")
            yield f"message-{status}", provider.refused(cassette, response, Expect(error=[]))


@rule("errors.no-raw-body", level=REQUIRED, cases=canary_bodies)
def test_no_upstream_body_is_forwarded(subject, cassette):
    """Bodies hold account names and markup. Only a short `params.detail` may quote one, and never for auth or quota."""
    trial = subject.run(cassette)
    forbid(terminal_violations(trial.last))
    said = everything_said(trial)["events or results"]
    require(BODY_CANARY not in said, "the provider's raw body reached the caller")
    if error := trial.last.error:
        require(MESSAGE_CANARY not in error.message, "`message` quotes the provider; only `params.detail` may")
        require(len(error.params.detail or "") <= DETAIL_CHARS, f"`params.detail` is over {DETAIL_CHARS} characters")
    if cassette.response.status in (401, 402):
        require(MESSAGE_CANARY not in said, "the provider's text reached the caller for an auth or quota error")


def redirects(provider):
    for _, cassette in provider.sampled("stream"):
        moved = faults.answered_with(
            cassette, WireResponse(status=307, headers={"location": "/moved"}), Expect(error=[])
        )
        target = Exchange(optional=True, request=WireRequest("POST", "/moved"), response=cassette.response)
        yield "307", replace(moved, exchanges=[*moved.exchanges, target])


@rule("errors.redirect", level=REQUIRED, cases=redirects)
def test_a_redirect_is_not_followed(subject, cassette):
    """Following one would hand the key and the prompt to whoever the answer names."""
    trial = subject.run(cassette)
    require(all(each.route != "/moved" for each in trial.player.requests), "the redirect was followed")
    forbid(result_violations(trial))


def advice(provider):
    for _, cassette in provider.sampled("stream"):
        for status, retryable in {400: False, 401: False, 402: False, 429: True, 503: True}.items():
            yield str(status), refusal(provider, cassette, status, retryable=retryable, params={"status": status})
        yield "retry-after", refusal(provider, cassette, 429, params={"retryAfter": 0})


@rule("errors.advice", level=RECOMMENDED, cases=advice)
def test_an_error_says_whether_and_when_to_retry(subject, cassette):
    """`retryable`, `params.status` and `params.retryAfter` let a caller retry only what can succeed."""
    forbid(result_violations(subject.run(cassette)))
