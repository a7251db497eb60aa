"""What `reply(...)` takes and refuses, and the request log."""

import gzip
import json
from http import HTTPStatus

import pytest

import ocx
from ocx.harness.cassette.model import WireRequest
from ocx.harness.replay.request_log import LoggedRequest
from ocx.harness.replay.scripted import Reply

HI = [{"role": "user", "content": "Hi"}]
OSLO = {"city": "Oslo"}


def post(path, headers=None, **body):
    headers = {"host": "api.test", "anthropic-version": "2023-06-01", **(headers or {})}
    return WireRequest("POST", path, headers, body=json.dumps(body).encode(), origin="https://api.test")


def chat(**more):
    return post("/v1/chat/completions", **{"model": "m", "messages": HI, **more})


@pytest.mark.parametrize(
    "calls",
    [
        [{"name": "weather", "arguments": OSLO}],
        [{"name": "weather", "arguments": '{"city":"Oslo"}', "id": "mine"}],
        {"name": "weather", "arguments": OSLO},
        [("weather", OSLO)],
        (["weather", '{"city":"Oslo"}'],),
        ("weather", OSLO),
        [ocx.ToolCallPart("mine", "weather", OSLO)],
        [{"id": "mine", "type": "function", "function": {"name": "weather", "arguments": '{"city":"Oslo"}'}}],
    ],
)
def test_a_call_has_many_spellings(calls):
    [choice] = json.loads(Reply(calls=calls).exchange(chat()).response.body)["choices"]
    [call] = choice["message"]["tool_calls"]
    assert (call["function"]["name"], json.loads(call["function"]["arguments"])) == ("weather", OSLO)
    assert (choice["finish_reason"], call["id"] == "mine") == ("tool_calls", "mine" in repr(calls))


@pytest.mark.parametrize(
    ("error", "status", "said"),
    [
        (429, 429, "rate_limit_exceeded"),
        ("429", 429, "rate_limit_exceeded"),
        (HTTPStatus.BAD_GATEWAY, 502, "Bad Gateway"),
        ("RATE_LIMITED", 429, "rate_limit_exceeded"),
        ("rate_limited", 429, "rate_limit_exceeded"),
        ("QUOTA_EXCEEDED", 429, "insufficient_quota"),
        ("TIMEOUT", 408, "Timeout"),
        ("Overloaded", 500, "Overloaded"),
        ((400, "No such tool."), 400, "No such tool."),
        (ocx.AppError("UNAUTHORIZED", "Expired."), 401, "Expired."),
    ],
)
def test_an_error_has_many_spellings(error, status, said):
    # An unstreamed answer has no place for text before its error.
    for response in (Reply(error=error).exchange(chat(stream=True)), Reply("Hi", error=error).exchange(chat())):
        assert (response.response.status, said in response.response.body.decode()) == (status, True)


def test_a_reply_can_lose_its_connection_or_its_end():
    def played(**settings):
        response = Reply(**settings).exchange(chat(stream=True)).response
        return response.status, response.ending, b"Hello" in response.body, b'"stop"' in response.body

    assert played(error="CONNECTION_FAILED") == (None, "cut", False, False)
    assert played(text="Hello", error="CONNECTION_FAILED") == (200, "cut", True, False)
    assert played(text="Hello", error="STREAM_TRUNCATED") == (200, "clean", True, False)


@pytest.mark.parametrize(
    ("text", "deltas"), [("", []), ("a  b\n", ["a", "  b", "\n"]), (["a b", "", "c"], ["a b", "c"])]
)
def test_text_is_streamed_by_word_or_as_listed(text, deltas):
    frames = Reply(text).exchange(chat(stream=True)).response.body.split(b"\n\n")[1:-3]
    assert [json.loads(frame[6:])["choices"][0]["delta"]["content"] for frame in frames] == deltas


@pytest.mark.parametrize(
    ("settings", "kind", "said"),
    [
        ({}, ValueError, "needs text, calls"),
        ({"calls": []}, ValueError, "needs text, calls"),
        ({"txt": "Hi"}, TypeError, "txt"),
        ({"text": 1}, TypeError, "text must be a string"),
        ({"text": OSLO}, TypeError, "text must be a string"),
        ({"reasoning": [1]}, TypeError, "reasoning must be a string"),
        ({"text": "\ud800"}, ValueError, "surrogate"),
        ({"calls": "weather"}, TypeError, r"calls\[0\] must be a dict"),
        ({"calls": [("a", {}), 1]}, TypeError, r"calls\[1\] must be a dict"),
        ({"calls": [{"arguments": {}}]}, ValueError, '"name"'),
        ({"calls": [{"name": "a", "argument": {}}]}, ValueError, "unknown key 'argument'"),
        ({"calls": [{"name": "a", "id": 1}]}, TypeError, "id of"),
        ({"calls": [{"name": "a", "id": "x"}] * 2}, ValueError, "must differ"),
        ({"calls": [{"name": "a", "arguments": [1]}]}, TypeError, "a dict or JSON text"),
        ({"calls": [("a", '{"b')]}, ValueError, "raw_arguments"),
        ({"calls": [("a", "[]")]}, ValueError, "not a JSON object"),
        ({"calls": [("a", {"b": {1}})]}, TypeError, "cannot be written as JSON"),
        ({"calls": [("a", {"b": float("nan")})]}, ValueError, "cannot be written as JSON"),
        ({"calls": [{"name": "a", "raw_arguments": {}}]}, TypeError, "must be a string"),
        ({"error": 200}, ValueError, "from 400 to 599"),
        ({"error": True}, TypeError, "error must be a status"),
        ({"error": ""}, ValueError, "Known codes"),
        ({"error": "RATE_LIMIT"}, ValueError, "Known codes: .*RATE_LIMITED"),
        ({"error": "CANCELLED"}, ValueError, "not an error that a server can cause"),
        ({"error": 500, "finish": "stop"}, ValueError, "no finish"),
        ({"text": "a", "finish": "end_turn"}, ValueError, "finish must be one of"),
        ({"text": "a", "finish": "tool_calls"}, ValueError, "needs calls"),
        ({"text": "a", "usage": {"tokens": 1}}, TypeError, "input_tokens"),
        ({"text": "a", "usage": (1, -1)}, ValueError, "negative"),
    ],
)
def test_a_wrong_setting_is_refused_at_once(settings, kind, said):
    with pytest.raises(kind, match=said):
        Reply(**settings)


@pytest.mark.parametrize(
    "request_",
    [
        WireRequest("GET", "/v1/models", {"host": "api.test"}),
        WireRequest("POST", "/", {"host": "api.test"}),
        post("/v1/embeddings", model="m", input="Hi"),
        post("/v1/messages/count_tokens", model="m", messages=HI),
        post("/channels/1/messages", content="Hi"),
        post("/v1/threads/t/messages", role="user", content="Hi"),
        post("/surveys/1/responses", answers=[1]),
        post("/api/chat", message="Hi"),
    ],
)
def test_other_requests_are_left_for_the_cassette(request_):
    assert (Reply("Hi").takes(request_), LoggedRequest(request_).request) == (False, None)


@pytest.mark.parametrize(
    ("settings", "request_", "said"),
    [
        ({}, post("/v1/messages", model="m", messages=HI), r"would refuse POST /v1/messages \(anthropic\): max_tokens"),
        ({}, chat(messages=[*HI, {"role": "tool", "content": "x"}]), "would refuse .* must answer a call"),
        ({}, chat(messages=["Hi"]), "does not have this wire's shape"),
        ({"finish": "content_filter"}, post("/api/chat", model="m", messages=HI), "no finish 'content_filter'"),
        ({"calls": ("a", {})}, post("/v1/completions", model="m", prompt="Hi"), r"reply\(text='Hi', calls=\['a'\]\)"),
        ({"calls": {"name": "a", "raw_arguments": "{"}}, post("/api/chat", model="m"), "cannot be broken JSON"),
    ],
)
def test_a_request_that_cannot_get_the_reply_is_told_why(settings, request_, said):
    reply = Reply("Hi", **settings)
    assert reply.takes(request_)
    with pytest.raises(ValueError, match=said):
        reply.exchange(request_)


def test_gemini_streams_an_array_unless_asked_for_events():
    request = post("/v1beta/models/m:streamGenerateContent", contents=[{"parts": [{"text": "Hi"}]}])
    chunks = json.loads(Reply("One two").exchange(request).response.body)
    assert [chunk["candidates"][0]["content"]["parts"][0]["text"] for chunk in chunks] == ["One", " two", ""]


def test_an_azure_deployment_stands_for_the_model():
    request = post("/openai/deployments/mine/chat/completions?api-version=2024-10-21", messages=HI)
    assert json.loads(Reply("Hi").exchange(request).response.body)["model"] == "mine"
    assert LoggedRequest(request).request.model == "mine"


def test_the_log_has_the_request_as_sent_and_in_the_contracts_terms():
    sent = chat(tools=[{"type": "function", "function": {"name": "weather"}}])
    plain, sent.body, sent.headers["content-encoding"] = sent.body, gzip.compress(sent.body), "gzip"
    logged = LoggedRequest(sent)
    assert (logged.method, logged.url) == ("POST", "https://api.test/v1/chat/completions")
    assert (logged.body, logged.json["messages"]) == (plain, HI)
    assert (logged.request.model, logged.request.tools[0].name) == ("m", "weather")


def test_the_log_prints_no_key():
    headers = {"authorization": "Bearer hush", "x-api-key": "hush", "cookie": "a=hush"}
    logged = LoggedRequest(post("/v1/x?key=hush", headers, api_key="hush"))
    assert "hush" not in f"{logged} {[logged]} {logged.headers}"
    assert logged.headers["authorization"] == "Bearer hush"


def test_a_misshapen_request_says_so_when_it_is_read():
    with pytest.raises(ValueError, match="cannot be read as openai-chat"):
        assert LoggedRequest(chat(messages=["Hi"])).request


def test_a_call_may_come_back_as_a_reference_only_if_responses_are_stored():
    history = [
        *HI,
        {"type": "item_reference", "id": "fc_1"},
        {"type": "function_call_output", "call_id": "c", "output": ""},
    ]
    assert Reply("Hi").exchange(post("/v1/responses", model="m", input=history)).response.status == 200
    with pytest.raises(ValueError, match="no call is found"):
        Reply("Hi").exchange(post("/v1/responses", model="m", input=history, store=False))
