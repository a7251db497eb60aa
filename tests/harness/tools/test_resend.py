import asyncio
import json
import os
import socket
from contextlib import asynccontextmanager

import pytest
from msgspec.structs import replace

from ocx.harness.cassette import storage
from ocx.harness.cassette.model import Exchange, WireRequest, json_response
from ocx.harness.playback.response import play
from ocx.harness.server import Server
from ocx.harness.tools.drift import resend as module
from ocx.harness.tools.drift.recorded import Recorded
from ocx.harness.tools.drift.repeatable import side_effect
from ocx.harness.tools.drift.resend import Options, Resend
from ocx.harness.tools.drift.sending import Upstream
from ocx.harness.wires import wire_for

from .answers import TEXT_WIRES, WEATHER, answer, cassette, replaced, responding

KEY = "a-key-from-the-environment"
CHAT = answer("openai-chat")


@pytest.fixture(autouse=True)
def no_pause(monkeypatch):
    monkeypatch.setattr(module, "_FIRST_PAUSE_SECONDS", 0)


def refusal(status, message="Not now.", **headers):
    response = json_response({"error": {"message": message}}, status)
    response.headers |= {name.replace("_", "-"): value for name, value in headers.items()}
    return response


def asking(method, path, body=None, origin="", **headers):
    sent = b"" if body is None else json.dumps(body).encode()
    return Exchange(request=WireRequest(method, path, headers, body=sent, origin=origin), response=CHAT.response)


@asynccontextmanager
async def provider(*responses):
    """Gives these in turn, and then the last again. A function gets the request's body."""
    heard = []

    async def handle(channel):
        heard.append((channel, body := await channel.body()))
        response = responses[min(len(heard), len(responses)) - 1]
        await play(channel, await response(body) if callable(response) else response)

    async with Server(handle) as server:
        server.heard = heard
        yield server


async def resent(url, *exchanges, key=KEY, said=None, **options):
    run = Resend({"a": cassette(*exchanges)}, Upstream(url, key, {}), Options(**options), (said or []).append)
    return run, await run.run()


def messages(remarks):
    return [each.message for each in remarks]


@pytest.mark.parametrize("wire", [*TEXT_WIRES, "kiro"])
async def test_another_answer_is_no_drift_and_a_changed_one_is(wire):
    old, other = answer(wire), answer(wire, [], [WEATHER])
    old.request.body = old.request.body or b'{"conversationState":{}}'
    async with provider(other.response, responding(other, headers={"content-type": "text/html"}).response) as server:
        (run, same), (_, changed) = await resent(server.url, old), await resent(server.url, old)
    assert (same.changes, same.trouble, same.compared) == ([], [], 1)
    assert run.refreshed("a", replaces=True).response.body == other.response.body
    assert "content type changed" in [change.kind for change in changed.changes if change.breaking]


async def test_the_key_goes_into_the_masked_slots_and_no_other_credential_is_sent():
    body = {"api_key": "REDACTED", "data_sources": [{"api_key": "REDACTED"}]}
    secrets = {"authorization": "REDACTED", "cookie": "REDACTED", "x-auth-token": "a-token-of-another-host"}
    echo = replaced(CHAT, b"It is", KEY.encode()).response
    async with provider(echo) as server:
        run, _ = await resent(server.url, asking("POST", "/v1/chat/completions?key=REDACTED", body, **secrets))
    [(channel, sent)] = server.heard
    assert (channel.path, json.loads(sent)) == (f"/v1/chat/completions?key={KEY}", body | {"api_key": KEY})
    assert {name: channel.headers.get(name) for name in secrets} == dict.fromkeys(secrets) | {
        "authorization": f"Bearer {KEY}"
    }
    assert KEY not in repr(run.refreshed("a", replaces=False))


@pytest.mark.parametrize(
    ("method", "path", "body", "is_sent"),
    [
        ("POST", "/openai/deployments/d/chat/completions?api-version=1", {"store": False}, True),
        ("POST", "/v1/responses", {"conversation": None, "tools": [{"type": "web_search"}]}, True),
        ("POST", "/v1/messages/count_tokens", {}, True),
        ("POST", "/v1/embeddings", {}, True),
        ("POST", "/v1beta/models/gemini-2.5-flash:countTokens", {}, True),
        ("POST", "/v1/projects/p/locations/l/publishers/anthropic/models/claude@1:streamRawPredict", {}, True),
        ("POST", "/model/us.amazon.nova-lite-v1%3A0/converse-stream", {}, True),
        ("POST", "/api/show", {}, True),
        ("GET", "/v1/models/meta/llama:free", None, True),
        ("GET", "/v1/files/file-abc/content", None, True),
        ("GET", "/logout", None, False),
        ("DELETE", "/v1/models/ft:gpt:acme", None, False),
        ("DELETE", "/v1/responses/resp_1", None, False),
        ("POST", "/v1/files", {}, False),
        ("POST", "/v1/batches", {}, False),
        ("POST", "/v1/messages/batches", {}, False),
        ("POST", "/v1beta/models/gemini:batchGenerateContent", {}, False),
        ("POST", "/v1beta/models/veo:predictLongRunning", {}, False),
        ("POST", "/v1/fine_tuning/jobs", {}, False),
        ("POST", "/v1beta/cachedContents", {}, False),
        ("POST", "/v1/threads/t/messages", {}, False),
        ("POST", "/v1/chat/completions/chatcmpl-1", {}, False),
        ("POST", "/v1/responses/resp_1/cancel", {}, False),
        ("POST", "/api/pull", {}, False),
        ("POST", "/", None, False),
        ("POST", "/v1/chat/completions", {"store": True}, False),
        ("POST", "/v1/responses", {"background": True}, False),
        ("POST", "/v1/responses", {"conversation": {"id": "conv_1"}}, False),
        ("POST", "/v1/responses", {"tools": [{"type": "mcp"}]}, False),
        ("POST", "/v1/messages", {"container": "container_1"}, False),
    ],
)
def test_only_what_changes_nothing_is_repeatable(method, path, body, is_sent):
    assert (side_effect(Recorded("", asking(method, path, body))) is None) == is_sent


async def test_the_rest_is_listed_and_kept_unless_it_is_allowed():
    upload, delete = asking("POST", "/v1/files", {}), asking("DELETE", "/v1/files/file-1")
    async with provider(answer("openai-chat", ["New."]).response) as server:
        run, drift = await resent(server.url, upload, CHAT, delete)
        await resent(server.url, upload, CHAT, delete, allow=["* /v1/files*"])
    assert [channel.method[0] + channel.path[4:8] for channel, _ in server.heard] == [
        "Pchat",
        "Pfile",
        "Pchat",
        "Dfile",
    ]
    assert [each.exchanges for each in drift.skipped] == [["a #1"], ["a #3"]]
    assert (drift.changes, drift.trouble) == ([], [])
    first, second, third = run.refreshed("a", replaces=True).exchanges
    assert (first, b"New." in second.response.body, third) == (upload, True, delete)


async def test_only_the_host_that_was_asked_for_is_sent():
    a, b = (asking("POST", f"/{name}/chat/completions", {}, f"https://{name}.example") for name in "ab")
    async with provider(CHAT.response) as server:
        with pytest.raises(ValueError, match="--host"):
            await resent(server.url, a, b)
        run, drift = await resent(server.url, a, b, CHAT, host="b.example")
        await resent(server.url, a, asking("POST", "/own/chat/completions", {}, server.url))
    assert [channel.path for channel, _ in server.heard] == ["/b/chat/completions", "/own/chat/completions"]
    assert [each.exchanges for each in drift.skipped] == [["a #1"], ["a #3"]]
    assert [each.request.origin for each in run.refreshed("a", replaces=True).exchanges] == [
        a.request.origin,
        b.request.origin,
        "",
    ]


@pytest.mark.parametrize(
    "outage",
    [
        refusal(429, retry_after="0"),
        refusal(529),
        responding(CHAT, body=CHAT.response.body[:50], ending="cut").response,
        responding(CHAT, status=None, body=b"", ending="reset").response,
        responding(CHAT, body=wire_for("openai-chat").stream_error("It broke.")).response,
    ],
)
async def test_an_outage_that_passes_is_retried_and_one_that_stays_is_trouble(outage):
    async with provider(outage, outage, CHAT.response, outage) as server:
        (_, passed), (run, stayed) = await resent(server.url, CHAT), await resent(server.url, CHAT)
    assert (passed.changes, passed.trouble, passed.compared) == ([], [], 1)
    assert (stayed.changes, len(stayed.trouble), len(server.heard)) == ([], 1, 6)
    assert run.refreshed("a", replaces=False) is None


async def test_retry_after_sets_the_pause():
    said = ["-"]
    async with provider(refusal(429, retry_after_ms="200"), CHAT.response) as server:
        await resent(server.url, CHAT, said=said)
    assert "a #1: HTTP 429: Not now.; trying again in 0.2 s" in said


@pytest.mark.parametrize(
    ("outage", "message"),
    [
        (refusal(401, "Bad key k3y."), "HTTP 401: Bad key [redacted]."),
        (refusal(429, "insufficient_quota"), "HTTP 429: insufficient_quota"),
        (refusal(400, "API key not valid."), "HTTP 400: API key not valid."),
        (refusal(429, retry_after="3600"), "HTTP 429: Not now. (no time to wait for another try)"),
    ],
)
async def test_what_cannot_succeed_is_not_retried(outage, message):
    async with provider(outage) as server:
        _, drift = await resent(server.url, CHAT, key="k3y")
    assert (drift.changes, messages(drift.trouble), len(server.heard)) == ([], [message], 1)


async def test_a_server_that_is_not_there_is_trouble():
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        _, drift = await resent(f"http://127.0.0.1:{unused.getsockname()[1]}", CHAT, CHAT)
    [trouble] = drift.trouble
    assert (trouble.message.startswith("could not connect to http://127.0.0.1"), len(trouble.exchanges)) == (True, 2)


@pytest.mark.parametrize("limit", ["timeout", "deadline"])
async def test_a_stalled_answer_ends_at_a_limit_even_with_heartbeats(limit):
    stalled = responding(CHAT, body=b"", ending="stall", filler=b": hello\n\n").response
    async with provider(stalled) as server:
        _, drift = await resent(server.url, CHAT, CHAT, jobs=1, **{limit: 0.1})
    [trouble] = drift.trouble
    assert (f"--{limit} of 0.1 s" in trouble.message, trouble.exchanges) == (True, ["a #1", "a #2"])


async def test_requests_run_side_by_side():
    together = asyncio.Barrier(3)

    async def when_all_are_here(body):
        await together.wait()
        return CHAT.response

    async with provider(when_all_are_here) as server:
        _, drift = await resent(server.url, *[CHAT] * 6, jobs=3)
    assert (drift.compared, drift.trouble) == (6, [])


async def test_a_refusal_is_breaking_and_never_replaces_a_good_answer():
    async with provider(refusal(400, "No such option.")) as server:
        run, drift = await resent(server.url, CHAT)
    assert [(change.kind, change.breaking) for change in drift.changes] == [("status changed", True)]
    assert (run.refreshed("a", replaces=True), run.refreshed("a", replaces=False).response.status) == (None, 400)


@pytest.mark.parametrize("wire", [*TEXT_WIRES, "kiro"])
async def test_a_page_an_empty_body_or_half_a_stream_never_replaces_a_good_answer(wire):
    old = answer(wire)
    old.request.body = old.request.body or b'{"conversationState":{}}'
    half = old.response.body[: old.response.frame_ends()[1]]
    for body in (b"<html>Sign in to this network.</html>", b"", half):
        async with provider(responding(old, body=body).response) as server:
            run, drift = await resent(server.url, old)
        assert any(change.breaking for change in drift.changes)
        assert run.refreshed("a", replaces=True) is None
        assert run.refreshed("a", replaces=False).response.body == body


@pytest.mark.parametrize(("wire", "end"), [("google", b"finishReason"), ("openai-responses", b"response.completed")])
async def test_a_stream_whose_end_has_a_new_name_can_be_accepted(wire, end):
    new = replaced(answer(wire), end, end + b"2").response
    async with provider(new) as server:
        run, _ = await resent(server.url, answer(wire))
    assert run.refreshed("a", replaces=True).response.body == new.body


@pytest.mark.parametrize("slot", ["<redacted>", "%3CGEMINI_API_KEY%3E", "DUMMY", ""])
async def test_the_key_takes_the_place_of_another_recorders_mask_in_the_query(slot):
    async with provider(CHAT.response) as server:
        await resent(server.url, asking("POST", f"/v1/chat/completions?key={slot}&alt=sse", {}))
    assert server.heard[0][0].path == f"/v1/chat/completions?key={KEY}&alt=sse"


async def test_a_recorded_outage_stays_and_an_expired_response_is_no_drift():
    limited = replace(answer("openai-chat", prompt="Again"), response=refusal(429))
    chained = asking("POST", "/v1/responses", {"previous_response_id": "resp_1"})
    async with provider(CHAT.response, refusal(400, "Previous response with id 'resp_1' not found.")) as server:
        run, drift = await resent(server.url, limited, chained, jobs=1)
    assert (drift.changes, [each.exchanges for each in drift.skipped]) == ([], [["a #2"]])
    assert run.refreshed("a", replaces=True).exchanges == [limited, chained]


@pytest.mark.parametrize("wire", ["cursor", "devin"])
async def test_a_protobuf_turn_is_held_again_by_its_adapter(wire):
    from ocx.harness.cassette.model import Step
    from ocx.harness.kit.timeline import Timeline
    from ocx.harness.tools.record_live import record_case

    kit, key = wire_for(wire), "a-key-for-" + wire * 4
    steps = [Step(request={"model": kit.model, "messages": [{"role": "user", "content": "Hi"}]})]

    @asynccontextmanager
    async def serving(exchange):
        player = kit.player(replace(cassette(*[exchange] * 3), provider=wire, steps=steps), key, Timeline())
        async with Server(player.handle) as server:
            yield server.url

    async def drift_with(exchange):
        async with serving(exchange) as url:
            return await Resend({"a": old}, Upstream(url, key, {}), Options(retries=0), print).run()

    async with serving(answer(wire)) as url:
        old = await record_case(kit, steps, upstream=url, key=key, source="a test", about="")
    same = await drift_with(answer(wire, ["Other", " words."], thinking=["Hm."]))
    assert (same.changes, same.trouble, same.compared > 0) == ([], [], True)
    down = await drift_with(replace(answer(wire), response=kit.refusal(401, "Expired.")))
    assert (down.changes, messages(down.trouble)) == ([], ["HTTP 401: Expired."])


async def test_the_command_replaces_only_the_files_that_were_answered(run_ocx, tmp_path):
    folder = tmp_path / "recordings"
    for name in ("good.yml", "down.yaml"):
        storage.save(cassette(answer("openai-chat", prompt=name)), folder / name)
    before = (folder / "down.yaml").read_bytes()

    async def by_prompt(body):
        return refusal(401, f"\x1b[2JWrong: {KEY}") if b"down" in body else answer("openai-chat", ["New."]).response

    async with provider(by_prompt) as server:
        arguments = ["resend", folder, "--upstream", server.url, "--key-env", "KEY", "--out", folder, "--force"]
        done = await asyncio.to_thread(run_ocx, *arguments, "--breaking-only", env=os.environ | {"KEY": KEY})
    assert (done.returncode, "HTTP 401: \\x1b[2JWrong: REDACTED" in done.stdout, "[2/2]" in done.stderr) == (
        2,
        True,
        True,
    )
    assert KEY not in done.stdout + done.stderr
    assert sorted(path.name for path in folder.iterdir()) == ["down.yaml", "good.yml"]
    assert ((folder / "down.yaml").read_bytes(), b"New." in storage.load(folder / "good.yml").response.body) == (
        before,
        True,
    )
