import asyncio
import ssl
import sys
from contextlib import asynccontextmanager, closing, nullcontext, suppress

import httpx
import pytest
import trustme

from ocx.contract.errors import AppError
from ocx.framing import connect
from ocx.harness.cassette import storage
from ocx.harness.cassette.model import Cassette, Exchange, Provenance, Wait, WireRequest, WireResponse
from ocx.harness.cassette.notation import read_with_waits, to_bytes
from ocx.harness.playback.duplex import DuplexStream, HungUp, Unanswered, converse, waits_of
from ocx.harness.record.proxy import Recorder
from ocx.harness.server import Server
from ocx.runtime.http.duplex import DuplexTransport

CLIENT, SERVER = "connect:ocx.cursor.AgentClientMessage", "connect:ocx.cursor.AgentServerMessage"
RUN = "/agent.v1.AgentService/Run"
STREAM = {"content-type": "application/connect+proto"}
BEAT = "client_heartbeat {}"
ASK = "interaction_query { id: 1 web_search {} }"
APPROVED = "interaction_response { id: 1 web_search { approved {} } }"
REJECTED = 'interaction_response { id: 1 web_search { rejected { reason: "no" } } }'
REST = 'interaction_update { text_delta { text: "hi" } }\nend {}'


def having_heard(*lines):
    conversation = DuplexStream(CLIENT, patience=0.01)
    for line in lines:
        conversation.hear(to_bytes(CLIENT, line)[5:])
    return conversation


def ack(number):
    return f"kv_client_message {{ id: {number} set_blob_result {{}} }}"


async def test_answers_may_come_early_in_any_order_and_among_heartbeats():
    conversation = having_heard(BEAT, ack(2), BEAT, ack(0), ack(1))
    taken = [await conversation.expect(ack(number)) for number in (0, 1, 2)]
    assert [message.kv_client_message.id for message in taken] == [0, 1, 2]


async def test_an_answer_settles_one_wait_only():
    conversation = having_heard(ack(1))
    await conversation.expect(ack(1))
    with pytest.raises(Unanswered, match="sent no such message"):
        await conversation.expect(ack(1))


async def test_id_zero_is_not_a_wildcard():
    with pytest.raises(Unanswered, match=r"kv_client_message\.id: expected 0, seen 4"):
        await having_heard(ack(4)).expect(ack(0))


async def test_a_fresh_uuid_matches_and_other_text_does_not():
    said = 'run_request {{ conversation_id: "{}" }}'.format
    stored = said("c-11111111-2222-3333-4444-555555555555")
    assert await having_heard(said("c-aaaaaaaa-bbbb-4ccc-8ddd-eeeeeeeeeeee")).expect(stored)
    with pytest.raises(Unanswered, match="conversation_id"):
        await having_heard(said("d-aaaaaaaa-bbbb-4ccc-8ddd-eeeeeeeeeeee")).expect(stored)


async def test_any_line_of_a_wait_will_do():
    answer = await having_heard(REJECTED).expect(f"{APPROVED}\ninteraction_response {{ id: 1 web_search {{}} }}")
    assert answer.interaction_response.web_search.rejected.reason == "no"


async def test_a_frame_that_is_no_message_is_named():
    conversation = DuplexStream(CLIENT)
    conversation.hear(b"\x0a\x7f")
    with pytest.raises(Unanswered, match="not a valid AgentClientMessage"):
        await conversation.expect(APPROVED)


async def test_leaving_is_no_wrong_answer():
    conversation = DuplexStream(CLIENT)
    waiting = asyncio.create_task(conversation.expect(APPROVED))
    await asyncio.sleep(0)
    conversation.hang_up()
    with pytest.raises(HungUp):
        await waiting


def test_a_recordings_waits_keep_kinds_and_ids_and_fall_where_each_message_was_whole():
    lines = [
        'run_request { conversation_id: "varies" }',
        BEAT,
        'kv_client_message { id: 3 get_blob_result { blob_data: "varies" } }',
        'exec_client_message { id: 4 read { error { error: "varies" } } }',
    ]
    body, first = to_bytes(CLIENT, "\n".join(lines)), len(to_bytes(CLIENT, lines[0]))
    arrivals = [(first, 0), (first + 9, 10), (len(body), 25)]
    assert waits_of(CLIENT, body + b"\0\0", arrivals) == [
        Wait(0, "run_request { }"),
        Wait(25, "kv_client_message { id: 3 get_blob_result { } }"),
        Wait(25, "exec_client_message { id: 4 read { error { } } }"),
    ]


def exchange(text=f"{ASK}\nwait {APPROVED}\n{REST}", **more):
    body, waits = read_with_waits(SERVER, text)
    response = WireResponse(headers=STREAM, notation=SERVER, body=body, waits=[Wait(**each) for each in waits], **more)
    return Exchange(request=WireRequest("POST", RUN), response=response)


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_waits_are_written_among_the_frames(newline):
    text = f"{ASK}\nwait {APPROVED}\nor {REJECTED}\n{REST}\n".replace("\n", newline)
    body, waits = read_with_waits(SERVER, text)
    assert body == to_bytes(SERVER, f"{ASK}\n{REST}")
    assert waits == [{"at": len(to_bytes(SERVER, ASK)), "message": f"{APPROVED}\n{REJECTED}"}]


def test_a_bad_line_after_a_wait_is_counted_from_the_top():
    with pytest.raises(ValueError, match="line 4 "):
        read_with_waits(SERVER, f"{ASK}\nwait {APPROVED}\nor {REJECTED}\nnonsense")


@pytest.mark.parametrize("at", [0, 3, len(to_bytes(SERVER, ASK))])
def test_a_wait_survives_saving_wherever_it_falls(tmp_path, at):
    stored = exchange()
    stored.response.waits = [Wait(at, f"{APPROVED}\n{REJECTED}")]
    cassette = Cassette(version=1, provenance=Provenance("authored"), exchanges=[stored])
    storage.save(cassette, tmp_path / "one.yaml")
    assert storage.load(tmp_path / "one.yaml") == cassette


@asynccontextmanager
async def replaying(stored, patience=30):
    problems = []

    async def handle(channel):
        problems.append(await converse(channel, stored, patience=patience))

    async with Server(handle) as server:
        yield server.url, problems
    assert not server.crashes


async def talk(url, answer):
    """Answer the first frame, or with None close the request. Returns the frames and the trailers."""
    outbox = asyncio.Queue()

    async def body():
        yield to_bytes(CLIENT, BEAT)
        while line := await outbox.get():
            yield to_bytes(CLIENT, line)

    frames, parser = [], connect.ConnectParser()
    async with DuplexTransport(httpx.URL(url)) as transport:
        response = await transport.handle_async_request(
            httpx.Request("POST", url + RUN, headers=STREAM, content=body())
        )
        async for data in response.stream:
            if not frames:
                outbox.put_nowait(answer)
            frames += parser.feed(data)
        return frames, dict(response.extensions["get_trailers"]())


async def test_a_conversation_goes_on_after_the_right_answer():
    async with replaying(exchange()) as (url, problems):
        frames, _ = await talk(url, APPROVED)
    assert b"".join(connect.encode(each.payload, end=each.end) for each in frames) == exchange().response.body
    assert problems == [None]


@pytest.mark.parametrize(
    ("answer", "told"),
    [(REJECTED, "web_search.approved: expected {}, seen nothing"), (None, "had closed its side of the stream")],
)
async def test_a_wrong_or_missing_answer_ends_the_stream_with_the_difference(answer, told):
    async with replaying(exchange()) as (url, problems):
        # Closing the request after a wrong answer spares the wait for a right one.
        frames, _ = await talk(url, answer and f"{answer}\nraw /////wA=")
    assert len(frames) == 2
    assert told in connect.read_end(frames[1].payload).message
    assert told in problems[0]


def recorder_into(kept, upstream):
    async def keep(exchange):
        kept.append(exchange)

    return Recorder(upstream, keep)


@asynccontextmanager
async def recording(stored):
    kept = []
    async with replaying(stored) as (url, _):
        recorder = recorder_into(kept, url)
        async with Server(recorder.handle) as proxy:
            yield proxy.url, kept
        await recorder.aclose()


async def test_the_recorder_passes_both_directions_and_trailers_while_they_flow():
    async with recording(exchange(trailers={"grpc-status": "0"})) as (url, kept):
        frames, trailers = await talk(url, APPROVED)
    (recorded,) = kept
    assert (len(frames), trailers) == (3, {"grpc-status": "0"})
    assert recorded.http2
    assert recorded.request.body == to_bytes(CLIENT, f"{BEAT}\n{APPROVED}")
    assert (recorded.response.body, recorded.response.trailers) == (exchange().response.body, trailers)
    assert [wait.at for wait in recorded.response.waits] == [len(to_bytes(SERVER, ASK))]


@pytest.mark.parametrize("ending", ["reset", "cut"])
async def test_the_recorder_keeps_how_an_http2_stream_broke(ending):
    async with recording(exchange(f"{ASK}\nwait {APPROVED}", ending=ending)) as (url, kept):
        with pytest.raises(httpx.TransportError):
            await talk(url, APPROVED)
    assert (kept[0].response.body, kept[0].response.ending) == (to_bytes(SERVER, ASK), ending)


@asynccontextmanager
async def behind_tls(url, folder):
    """The same server under HTTPS. Its authority is written to `cert.pem`."""
    authority, context = trustme.CA(), ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    authority.cert_pem.write_to_path(folder / "cert.pem")
    authority.issue_cert("127.0.0.1").configure_cert(context)
    context.set_alpn_protocols(["h2"])

    async def pump(reader, writer):
        with suppress(OSError), closing(writer):
            while data := await reader.read(65536):
                writer.write(data)

    async def relay(reader, writer):
        inner_reader, inner_writer = await asyncio.open_connection("127.0.0.1", httpx.URL(url).port)
        with suppress(asyncio.CancelledError):
            await asyncio.gather(pump(reader, inner_writer), pump(inner_reader, writer))

    with closing(await asyncio.start_server(relay, "127.0.0.1", 0, ssl=context)) as server:
        yield f"https://127.0.0.1:{server.sockets[0].getsockname()[1]}"


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere the trust store does not come from SSL_CERT_FILE")
@pytest.mark.parametrize("trusted", [True, False])
async def test_the_recorder_reaches_a_tls_upstream_that_it_trusts(tmp_path, monkeypatch, trusted):
    kept = []
    async with replaying(exchange()) as (url, _), behind_tls(url, tmp_path) as upstream:
        recorder = recorder_into(kept, upstream)
        if trusted:
            monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "cert.pem"))
        async with Server(recorder.handle) as proxy:
            with nullcontext() if trusted else pytest.raises(AppError, match="not a Connect stream"):
                await talk(proxy.url, APPROVED)
        await recorder.aclose()
    assert [each.response.body for each in kept] == ([exchange().response.body] if trusted else [])
