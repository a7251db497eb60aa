import pytest

import ocx
from ocx.bridge import app
from ocx.bridge.guards import Guard
from ocx.contract import events as ev
from ocx.contract.errors import AppError
from ocx.harness.server import Server

ASK = {"model": "p/org/m", "input": "Hi."}
STREAM = ASK | {"stream": True}
CODEX = {"originator": "codex_exec"}
HELLO = (ev.TextDelta("Hello"), ev.Done("stop", usage=ev.Usage(3, 2)))
TOKEN = "a-token-of-the-bridge"


def error(code, **params):
    return ev.Error.of(AppError(code, **params))


async def test_an_unstreamed_answer_is_the_last_snapshot(asking, playing):
    adapter = playing(*HELLO)
    response = (await asking(adapter).post("/responses", json=ASK)).json()
    assert (response["status"], response["output"][0]["content"][0]["text"]) == ("completed", "Hello")
    assert (response["usage"]["total_tokens"], adapter.requests[0].model) == (5, "org/m")


@pytest.mark.parametrize(
    ("code", "status", "for_codex"),
    [
        ("UNAUTHORIZED", 401, 400),
        ("MODEL_NOT_FOUND", 404, 400),
        ("PROTOCOL_ERROR", 502, 400),
        ("QUOTA_EXCEEDED", 429, 429),
        ("RATE_LIMITED", 429, 200),
        ("CONTEXT_LENGTH_EXCEEDED", 400, 200),
        ("SERVER_ERROR", 502, 502),
        ("TIMEOUT", 504, 504),
    ],
)
async def test_a_failure_before_output_is_a_status(asking, playing, code, status, for_codex):
    client = asking(playing(ev.Heartbeat(), error(code)))
    for body in (ASK, STREAM):
        reply = await client.post("/responses", json=body)
        assert (reply.status_code, reply.headers["x-should-retry"]) == (status, str(error(code).retryable).lower())
    assert (await client.post("/responses", json=STREAM, headers=CODEX)).status_code == for_codex


@pytest.mark.parametrize(
    ("ending", "code"),
    [
        ([error("UNAUTHORIZED")], "invalid_prompt"),
        ([error("SERVER_ERROR", status=503)], "upstream_server_error"),
        ([], "upstream_server_error"),
        ([RuntimeError("sk-secret")], "invalid_prompt"),
    ],
)
async def test_a_failure_after_output_is_the_one_terminal(asking, playing, events_in, ending, code):
    reply = await asking(playing(ev.TextDelta("a"), *ending)).post("/responses", json=STREAM, headers=CODEX)
    snapshots = [event["response"] for event in events_in(reply.content) if "response" in event]
    assert [each["status"] for each in snapshots] == ["in_progress", "in_progress", "failed"]
    assert snapshots[-1]["error"]["code"] == code
    assert "sk-secret" not in reply.text


@pytest.mark.parametrize(
    ("body", "status", "named"),
    [(b"{", 400, "JSON"), (b"[]", 400, "JSON"), (b"{}", 400, "model"), (b'{"model": "m"}', 404, "providers: p")],
)
async def test_a_bad_body_is_explained(asking, playing, body, status, named):
    reply = await asking(playing()).post("/responses", content=body)
    assert (reply.status_code, named in reply.json()["error"]["message"]) == (status, True)


async def test_a_body_past_the_limit_is_refused_before_its_end(asking, playing, monkeypatch):
    async def endless():
        while True:
            yield b" " * 64

    monkeypatch.setattr(app, "REQUEST_BYTES", 1000)
    for body in (b" " * 1001, endless()):
        assert (await asking(playing()).post("/responses", content=body)).status_code == 413


@pytest.mark.parametrize(
    "headers",
    [{"origin": "https://page.test"}, {"origin": "null"}, {"host": "page.test"}, {"sec-fetch-site": "cross-site"}],
)
async def test_a_web_page_is_refused(asking, playing, headers):
    client = asking(adapter := playing(*HELLO))
    assert (await client.post("/responses", json=ASK, headers=headers)).status_code == 403
    assert (await client.get("/models", headers=headers)).status_code == 403
    assert adapter.requests == []


@pytest.mark.parametrize("host", ["localhost:10100", "[::1]:10100"])
async def test_loopback_has_other_names(asking, playing, host):
    assert (await asking(playing(*HELLO)).post("/responses", json=ASK, headers={"host": host})).status_code == 200


async def test_the_token_is_required_and_goes_no_further(asking, playing):
    client = asking(adapter := playing(*HELLO), Guard("0.0.0.0", TOKEN), forwards=True)
    for headers, status in [
        ({}, 401),
        ({"authorization": f"Bearer {TOKEN}x"}, 401),
        ({"authorization": f"Bearer {TOKEN}", "x-api-key": TOKEN, "host": "bridge.test"}, 200),
        ({"x-ocx-token": TOKEN, "authorization": "Bearer the-users-own"}, 200),
    ]:
        assert (await client.post("/responses", json=ASK, headers=headers)).status_code == status
    assert TOKEN not in repr(adapter.incoming)
    assert [each.get("authorization") for each in adapter.incoming] == [None, "Bearer the-users-own"]


async def test_a_clients_bearer_reaches_only_a_provider_that_forwards(asking, playing):
    headers = {"authorization": "Bearer for-another", "thread-id": "t"}
    await asking(adapter := playing(*HELLO)).post("/responses", json=ASK, headers=headers)
    assert (adapter.incoming[0].get("authorization"), adapter.incoming[0]["thread-id"]) == (None, "t")


async def test_a_relay_keeps_unknown_fields_and_fails_under_the_providers_id(asking, events_in):
    created = b'{"type":"response.created","sequence_number":7,"novel":1,"response":{"id":"resp_theirs","output":[]}}'
    bodies = []

    async def cut_short(channel):
        bodies.append(await channel.body())
        channel.start(200, {"content-type": "text/event-stream"})
        await channel.write(b"data: %b\n\n" % created)
        await channel.finish()

    async with (
        Server(cut_short) as server,
        ocx.create({"adapter": "openai-responses", "baseUrl": server.url}) as adapter,
    ):
        reply = await asking(adapter).post("/responses", json=STREAM | {"previous_response_id": "resp_0"})
    assert b'"model":"org/m"' in bodies[0] and b"resp_0" in bodies[0]
    assert reply.content.startswith(b"event: response.created\ndata: %b\n\n" % created)
    last = events_in(reply.content)[-1]
    assert (last["type"], last["sequence_number"], last["response"]["id"]) == ("response.failed", 8, "resp_theirs")


async def test_models_are_listed_under_their_provider(asking):
    async def listing(channel):
        channel.start(200, {"content-type": "application/json"})
        await channel.write(b'{"data": [{"id": "org/m"}]}')
        await channel.finish()

    async with Server(listing) as server, ocx.create({"adapter": "openai-chat", "baseUrl": server.url}) as adapter:
        assert [model["id"] for model in (await asking(adapter).get("/models")).json()["data"]] == ["p/org/m"]
