"""What the cassettes cannot show: the SDK's logs and environment, and answers that only gateways give."""

import json
import logging
import sys

import httpx
import pytest

import ocx
from ocx.harness.kit.script import Script
from ocx.harness.wires.anthropic import WIRE
from ocx.harness.wires.anthropic.answers import event

KEY = "made-up-key-0123456789"
REQUEST = ocx.Request("claude-haiku-4-5", [ocx.Message("user", "hi")], temperature=0.5)
FINE = WIRE.encode(Script(["Fine."]), REQUEST)


def fine(request):
    return httpx.Response(200, headers={**FINE.headers, "x-echo": KEY}, content=FINE.body)


def overloaded(request):
    return httpx.Response(529, headers={"x-should-retry": "true", "retry-after": "0"}, json={"error": KEY})


def broken(request):
    raise httpx.RemoteProtocolError(f"illegal header line: {KEY}")


def adapter_for(answer, kind="anthropic-sdk", **config):
    seen = []
    client = httpx.AsyncClient(transport=httpx.MockTransport(lambda request: seen.append(request) or answer(request)))
    return ocx.create({"adapter": kind, "baseUrl": "http://127.0.0.1:9", "apiKey": KEY, **config}, client=client), seen


async def answer_of(adapter):
    return ocx.fold([each async for each in adapter.generate(REQUEST)])


async def test_the_sdk_carries_the_same_request():
    requests = []
    for kind in ("anthropic", "anthropic-sdk"):
        adapter, seen = adapter_for(fine, kind)
        assert (await answer_of(adapter)).text == "Fine."
        requests += seen
    direct, by_sdk = requests
    assert (by_sdk.url, json.loads(by_sdk.content)) == (direct.url, json.loads(direct.content))
    assert by_sdk.headers["user-agent"].startswith("AsyncAnthropic/")


@pytest.mark.parametrize(
    ("answer", "code"), [(fine, None), (overloaded, "SERVER_ERROR"), (broken, "CONNECTION_FAILED")]
)
async def test_the_sdk_sends_once_and_logs_no_key(caplog, answer, code):
    caplog.set_level(logging.DEBUG, "anthropic")
    caplog.set_level(logging.DEBUG, "httpx2")
    adapter, seen = adapter_for(answer, baseUrl=f"http://127.0.0.1:9?key={KEY}", headers={"x-gateway-token": KEY})
    assert getattr((await answer_of(adapter)).terminal, "code", None) == code
    assert len(seen) == 1
    assert "Request options" in caplog.text
    assert KEY not in caplog.text


async def test_the_sdk_takes_nothing_from_the_environment(monkeypatch):
    for name in ("API_KEY", "AUTH_TOKEN", "PROFILE"):
        monkeypatch.setenv(f"ANTHROPIC_{name}", "ambient")
    monkeypatch.setenv("ANTHROPIC_BASE_URL", "http://127.0.0.1:9/ambient")
    monkeypatch.setenv("ANTHROPIC_CUSTOM_HEADERS", "X-Api-Key: ambient\nX-Other: ambient")
    adapter, seen = adapter_for(fine, apiKey=None)
    assert (await answer_of(adapter)).text == "Fine."
    assert "ambient" not in f"{seen[0].url} {seen[0].headers.raw}"
    assert not {"authorization", "x-api-key"} & seen[0].headers.keys()


def test_a_missing_sdk_names_its_extra(monkeypatch):
    monkeypatch.delitem(sys.modules, "ocx.adapters.anthropic.sdk_transport", raising=False)
    monkeypatch.setitem(sys.modules, "anthropic", None)
    with pytest.raises(ocx.AppError, match="anthropic extra"):
        adapter_for(fine)


async def test_a_server_that_cannot_count_gets_an_estimate_but_an_unknown_model_does_not():
    adapter, _ = adapter_for(lambda request: httpx.Response(404, text="404 page not found"), "anthropic")
    assert (await adapter.count_tokens(REQUEST)).approximate
    unknown = {"error": {"type": "not_found_error", "message": "model: x"}}
    adapter, _ = adapter_for(lambda request: httpx.Response(404, json=unknown), "anthropic")
    with pytest.raises(ocx.AppError, match="MODEL_NOT_FOUND"):
        await adapter.count_tokens(REQUEST)


async def test_a_model_list_that_ignores_the_cursor_ends():
    page = {"data": [{"id": "a"}], "has_more": True, "last_id": "a"}
    adapter, seen = adapter_for(lambda request: httpx.Response(200, json=page), "anthropic")
    assert ([model.id for model in await adapter.list_models()], len(seen)) == (["a"], 2)


async def test_blocks_that_arrive_whole_or_side_by_side_are_read():
    def use(call_id, **arguments):
        return {"type": "tool_use", "id": call_id, "name": "f", "input": arguments}

    body = b"".join(
        [
            event("message_start", message={"content": [use("a", n=1)]}),
            event("content_block_start", index=1, content_block=use("b")),
            event("content_block_start", index=2, content_block=use("c", n=3)),
            event("content_block_delta", index=1, delta={"type": "input_json_delta", "partial_json": '{"n":2}'}),
            event("message_stop"),
        ]
    )
    adapter, _ = adapter_for(lambda request: httpx.Response(200, headers=FINE.headers, content=body), "anthropic")
    calls = (await answer_of(adapter)).calls
    assert [(call.id, call.arguments["n"]) for call in calls] == [("a", 1), ("b", 2), ("c", 3)]
