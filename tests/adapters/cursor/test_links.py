import asyncio
import base64
import json
import logging
import socket

import httpx
import pytest

import ocx
from ocx.adapters.cursor import links
from ocx.adapters.cursor import run_loop as driver
from ocx.contract.credential import Credential
from ocx.framing.connect import RpcError, encode_end
from ocx.harness.server import Server
from ocx.protos.cursor import agent_pb2 as pb
from ocx.runtime.credentials import CredentialStore

HELLO = ocx.Request("auto", [ocx.Message("user", "Hi")])
MODELS = pb.GetUsableModelsResponse(models=[{"model_id": "composer-2.5"}]).SerializeToString()
CALL = {"exec_server_message": {"mcp": {"name": "f", "tool_call_id": "c"}}}


def adapter_at(url, client=None, **config):
    return ocx.create({"adapter": "cursor", "baseUrl": url, "apiKey": "cursor-test-key", **config}, client=client)


async def last_event(adapter):
    async with adapter:
        return [event async for event in adapter.generate(HELLO)][-1]


async def greet(peer):
    await peer.say("Hello")
    await peer.end()


@pytest.fixture
def waits(monkeypatch):
    """The backoffs that were asked for, none of which is waited out."""
    asked = []
    monkeypatch.setattr(driver, "backoff", lambda *schedule: asked.append(schedule) or 0)
    return asked


async def test_a_client_call_resets_the_stream_and_keeps_the_connection(cursor):
    served = await cursor(lambda peer: peer.say(CALL))
    assert (await served.ask(tools=[{"name": "f"}])).terminal.finish == "tool_calls"
    await served.peers[0].channel.gone.wait()
    connections = set(served.server.links)
    await served.ask(tools=[{"name": "f"}])
    assert served.server.links == connections and len(connections) == 1
    assert served.peers[0].inbox.empty()


async def test_heartbeats_flow_while_the_consumer_holds_an_event(cursor, version, monkeypatch):
    monkeypatch.setattr(links, "HEARTBEAT_SECONDS", 0.01)
    served = await cursor(lambda peer: peer.say("Hello"), upstreamHttpVersion=version)
    events = served.adapter.generate(HELLO)
    await anext(events)
    assert [(await served.peers[0].inbox.get()).SerializeToString() for _ in range(3)] == [b"\x3a\x00"] * 3
    await events.aclose()
    await served.peers[0].channel.gone.wait()
    assert served.seqnos[:4] == ([0, 1, 2, 3] if version == "h1" else [])


async def test_a_failed_append_ends_a_turn_that_is_waiting_for_it(cursor):
    async def script(peer):
        served.append_status = 500
        await peer.say({"kv_server_message": {"get_blob_args": {}}})

    served = await cursor(script, upstreamHttpVersion="h1")
    error = (await served.ask()).terminal
    assert (error.code, error.params.status, len(served.peers)) == ("SERVER_ERROR", 500, 1)


async def test_only_http1_has_the_streaming_header(cursor, version):
    served = await cursor(greet, upstreamHttpVersion=version)
    await served.ask()
    assert served.peers[0].channel.headers.get("x-cursor-streaming") == ("true" if version == "h1" else None)


async def test_turns_take_their_tiers_from_one_listing_of_the_account(cursor):
    served = await cursor(greet)
    served.models = ["kestrel-2-low", "kestrel-2-high"]
    await asyncio.gather(*(served.ask(model="kestrel-2", reasoning={"effort": each}) for each in ("low", "high")))
    assert sorted(peer.request.model_details.model_id for peer in served.peers) == ["kestrel-2-high", "kestrel-2-low"]
    assert len(served.listed_for) == 1


async def test_each_forwarded_token_has_its_own_list(cursor):
    served = await cursor(greet, apiKey=None)
    request = ocx.Request("kestrel-2", [ocx.Message("user", "Hi")])
    for token, tier in (("one-token", "low"), ("other-token", "high")):
        served.models = [f"kestrel-2-{tier}"]
        async for _ in served.adapter.generate(request, None, {"authorization": f"Bearer {token}"}):
            pass
        assert served.peers[-1].request.model_details.model_id == f"kestrel-2-{tier}"
    assert served.listed_for == ["Bearer one-token", "Bearer other-token"]


@pytest.mark.parametrize("model", ["auto", "composer-2.5", "cursor/mine"])
async def test_cursors_own_models_and_configured_ones_need_no_list(cursor, model):
    served = await cursor(greet, modelReasoningEfforts={"mine": ["low"]})
    assert ((await served.ask(model=model)).text, served.listed_for) == ("Hello", [])


async def test_a_refused_connection_is_tried_three_times(version, waits):
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        error = await last_event(adapter_at(f"http://127.0.0.1:{unused.getsockname()[1]}", upstreamHttpVersion=version))
    assert (error.code, waits) == ("CONNECTION_FAILED", [(0.25, 0, 2), (0.25, 1, 2)])


@pytest.mark.parametrize("ending", ["cut", "reset", "goaway"])
async def test_a_lost_connection_is_retried_only_before_the_run_is_sent(version, ending, waits):
    async with Server(lambda channel: channel.finish(ending)) as server:
        error = await last_event(adapter_at(server.url, upstreamHttpVersion=version))
    assert (error.code, len(waits)) == ("CONNECTION_FAILED", 2 if version == "h1" else 0)


@pytest.mark.parametrize(("model", "said", "runs"), [("gpt-5.5", [], 2), ("gpt-5.5", ["Hi"], 1), ("auto", [], 1)])
async def test_invalid_argument_is_rerun_once_under_a_new_id(cursor, version, model, said, runs):
    served = await cursor(
        lambda peer: peer.say(*said, encode_end(RpcError("invalid_argument"))), upstreamHttpVersion=version
    )
    assert (await served.ask(model=model)).terminal.code == "INVALID_REQUEST"
    assert len({peer.request.conversation_id for peer in served.peers}) == len(served.peers) == runs


async def test_a_redirect_is_not_followed(version):
    paths = []

    async def redirect(channel):
        paths.append(channel.path)
        channel.start(303, {"location": "/elsewhere"})
        await channel.finish()

    async with Server(redirect) as server:
        assert (await last_event(adapter_at(server.url, upstreamHttpVersion=version))).code == "PROTOCOL_ERROR"
        async with adapter_at(server.url, upstreamHttpVersion=version) as adapter:
            with pytest.raises(ocx.AppError, match="PROTOCOL_ERROR"):
                await adapter.list_models()
    assert len(paths) == 2 and "/elsewhere" not in paths


async def test_loopback_skips_the_environments_proxy_and_no_log_holds_the_key(cursor, version, monkeypatch, caplog):
    caplog.set_level(1)
    caplog.set_level(logging.WARNING, "hpack")  # The test server's.
    caplog.handler.setLevel(1)
    async with Server(lambda channel: channel.finish("reset")) as proxy:
        for name in ("http_proxy", "HTTP_PROXY", "ALL_PROXY"):
            monkeypatch.setenv(name, proxy.url)
        for name in ("no_proxy", "NO_PROXY"):
            monkeypatch.delenv(name, raising=False)
        assert (await (await cursor(greet, upstreamHttpVersion=version)).ask()).text == "Hello"
    assert "cursor-test-key" not in caplog.text


async def test_a_callers_own_client_carries_the_run_over_http1(cursor):
    served = await cursor(greet)
    async with httpx.AsyncClient(headers={"x-mine": "yes"}, trust_env=False) as client:
        assert (await last_event(adapter_at(served.server.url, client))).finish == "stop"
    assert (served.peers[0].channel.http2, served.peers[0].channel.headers["x-mine"]) == (False, "yes")


async def test_more_turns_than_one_connection_has_streams_run_at_once(cursor):
    everyone = asyncio.Barrier(120)

    async def script(peer):
        await everyone.wait()
        await greet(peer)

    served = await cursor(script)
    assert {answer.text for answer in await asyncio.gather(*(served.ask() for _ in range(120)))} == {"Hello"}


@pytest.mark.parametrize("fields", [{"messages": "\ud800"}, {"tools": [{"name": "f", "parameters": {"x": object()}}]}])
async def test_a_request_that_cannot_be_encoded_is_refused_unsent(cursor, fields):
    served = await cursor(greet)
    assert ((await served.ask(**fields)).terminal.code, served.peers) == ("INVALID_REQUEST", [])


async def test_discovery_is_tried_again_once_after_a_lost_connection(version):
    seen = []

    async def flaky(channel):
        seen.append((channel.http2, channel.headers["content-type"], await channel.body()))
        if len(seen) > 1:
            channel.start(200, {})
            await channel.write(MODELS)
        await channel.finish("clean" if len(seen) > 1 else "cut")

    async with Server(flaky) as server, adapter_at(server.url, upstreamHttpVersion=version) as adapter:
        assert (await adapter.list_models())[0].id == "composer-2.5"
    assert seen == [(version == "h2", "application/proto", b"")] * 2


@pytest.mark.parametrize("status", [200, 400])
async def test_an_expiring_login_is_refreshed_first(version, status):
    token = "h." + base64.urlsafe_b64encode(b'{"exp":99999999999}').decode().rstrip("=") + ".s"
    bearers = {}

    async def serve(channel):
        bearers[channel.path.rpartition("/")[2]] = channel.headers["authorization"]
        refreshing = await channel.body() == b"{}"
        channel.start(status, {})
        await channel.write(json.dumps({"accessToken": token}).encode() if refreshing else MODELS)
        await channel.finish()

    CredentialStore().put("mine", Credential("old", "renewer", expires_at=1))
    config = {"apiKey": None, "credential": "mine", "upstreamHttpVersion": version}
    async with Server(serve) as server, adapter_at(server.url, **config) as adapter:
        if status != 200:
            with pytest.raises(ocx.AppError, match="UNAUTHORIZED"):
                await adapter.list_models()
            return
        await adapter.list_models()
    assert bearers == {"exchange_user_api_key": "Bearer renewer", "GetUsableModels": f"Bearer {token}"}
    assert CredentialStore().get("mine") == Credential(token, "renewer", 99999999999)


@pytest.mark.parametrize("preset", [None, "cursor"])
async def test_cursors_own_login_goes_to_no_other_host(cursor, monkeypatch, preset):
    CredentialStore().put("cursor", Credential("stored-token"))
    monkeypatch.setenv("CURSOR_ACCESS_TOKEN", "environment-token")
    served = await cursor(greet, apiKey=None, preset=preset)
    assert ((await served.ask()).terminal.code, served.peers) == ("UNAUTHORIZED", [])


async def test_plain_http_to_another_machine_is_a_config_issue():
    assert [issue.path for issue in (await adapter_at("http://example.test").validate_config()).issues] == ["baseUrl"]


@pytest.mark.parametrize(("seconds", "sent"), [("0", 3), ("30", 1)])
async def test_an_unavailable_server_says_when_to_try_again(waits, seconds, sent):
    seen = []

    async def busy(channel):
        seen.append(await channel.body())
        channel.start(503, {"retry-after": seconds})
        await channel.finish()

    async with Server(busy) as server:
        error = await last_event(adapter_at(server.url, upstreamHttpVersion="h1"))
    assert (error.params.retry_after, len(set(seen)), waits) == (int(seconds), sent, [])
