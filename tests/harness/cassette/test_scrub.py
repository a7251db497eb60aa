import base64
import gzip
import json
import zlib
from hashlib import sha256
from itertools import pairwise
from urllib.parse import quote

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import ocx
from ocx.framing import connect, eventstream
from ocx.harness.cassette import storage
from ocx.harness.cassette.model import Cassette, Exchange, Provenance, WireRequest, WireResponse
from ocx.harness.cassette.notation import to_bytes
from ocx.harness.cassette.scrub import Scrubber, scrubbed
from ocx.harness.kit.script import Script
from ocx.harness.record.file import Recording
from ocx.harness.wires import PROVIDERS, wire_for

SECRET = "s3cr3t/Value+0123456789=="


def exchange(path="/", headers=None, body=b"", **response):
    return Exchange(request=WireRequest("POST", path, headers or {}, body=body), response=WireResponse(**response))


def answered(**response):
    return Exchange(request=WireRequest("GET", "/"), response=WireResponse(**response))


def clean(*exchanges):
    return scrubbed(Cassette(version=1, provenance=Provenance("recorded"), exchanges=list(exchanges))).exchanges


def everything(exchanges):
    return repr([(each.request, each.response) for each in exchanges])


@pytest.mark.parametrize(
    "carrier",
    [
        exchange(headers={"authorization": f"Bearer {SECRET}"}),
        exchange(headers={"authorization": f"Basic {base64.b64encode(f'user:{SECRET}'.encode()).decode()}"}),
        exchange(headers={"authorization": f"Basic {SECRET}-{SECRET}"}),
        exchange(headers={"x-goog-api-key": SECRET}),
        exchange(headers={"cookie": f"theme=dark; session={SECRET}"}),
        exchange(headers={"chatgpt-account-id": SECRET}),
        exchange(f"/v1?alt=sse&key={quote(SECRET, safe='')}"),
        exchange(body=json.dumps({"outer": {"refreshToken": SECRET}}).encode()),
        exchange(
            headers={"content-type": "application/x-www-form-urlencoded"},
            body=f"a=1&client_secret={quote(SECRET, safe='')}".encode(),
        ),
        exchange(headers={"content-encoding": "gzip"}, body=gzip.compress(json.dumps({"api_key": SECRET}).encode())),
        answered(headers={"set-cookie": f"id={SECRET}; Path=/"}),
        answered(headers={"openai-organization": SECRET}),
        answered(body=json.dumps({"access_token": SECRET}).encode()),
    ],
)
def test_what_came_in_a_credentials_place_goes_from_everywhere_even_from_an_earlier_exchange(carrier):
    forms = [SECRET, quote(SECRET, safe=""), SECRET.replace("/", "\\/").replace("=", "\\u003d"), SECRET.encode().hex()]
    forms.append(base64.b64encode(f"x{SECRET}".encode()).decode())
    echo = exchange(body=SECRET.encode())
    echo.response = WireResponse(headers={"x-debug": SECRET}, body=" ".join(forms).encode())
    left = everything(clean(echo, carrier))
    assert [form for form in [*forms, "0123456789"] if form in left] == []


def test_a_short_key_is_masked_in_its_slot_and_nowhere_else():
    original = exchange("/?key=ollama", {"authorization": "Bearer ollama"}, b'{"api_key":"ollama","model":"ollama"}')
    [request] = [each.request for each in clean(original)]
    assert (request.path, request.headers) == ("/?key=REDACTED", {"authorization": "Bearer REDACTED"})
    assert request.body == b'{"api_key":"REDACTED","model":"ollama"}'


def test_what_only_sounds_like_a_credential_stays():
    headers = {"x-ratelimit-remaining-tokens": "199", "content-type": "application/json"}
    body = b'{"token":"internationalisation","password":{"type":"string"},"nextPageToken":"abc123def456ghi"}'
    original = Exchange(
        request=WireRequest("GET", "/?pageToken=abc"), response=WireResponse(headers=headers, body=body)
    )
    assert clean(original) == [original]


def test_a_key_in_a_protobuf_field_goes_and_compressed_frames_stay_valid():
    notation = "proto:ocx.devin.GetUserJwtRequest"
    request = WireRequest(
        "POST", "/", notation=notation, body=to_bytes(notation, f'metadata {{ api_key: "{SECRET}" }}')
    )
    frames = [
        connect.encode(b"\x1a\x01a"),
        connect.encode_end(connect.RpcError("internal", f"{SECRET} " * 9), compressed=True),
    ]
    response = WireResponse(
        notation="connect:ocx.devin.GetChatMessageResponse", body=b"".join(frames), chunks=list(map(len, frames))
    )
    [left] = clean(Exchange(request=request, response=response))
    _, end = connect.ConnectParser().feed(left.response.body)
    assert SECRET.encode() not in left.request.body + end.payload
    assert (end.compressed, left.response.chunks[0], sum(left.response.chunks)) == (True, 8, len(left.response.body))


def payloads(response):
    """Raises if a frame is no longer valid."""
    if not response.notation:
        return response.body
    parser = eventstream.EventStreamParser() if response.notation == "eventstream" else connect.ConnectParser()
    return b"".join(frame.payload for frame in parser.feed(response.body))


@pytest.mark.parametrize("learned_later", [False, True])
@pytest.mark.parametrize("provider", PROVIDERS)
@settings(max_examples=12)
@given(st.from_regex(r"ZQ[A-Za-z0-9_-]{8,30}QZ", fullmatch=True), st.data())
async def test_a_planted_secret_split_anywhere_is_in_no_saved_file(provider, learned_later, tmp_path, secret, data):
    wire = wire_for(provider)
    edges = sorted({0, len(secret), *data.draw(st.lists(st.integers(2, len(secret) - 2), max_size=3))})
    deltas = [secret[start:end] for start, end in pairwise(edges)]
    response = wire.encode(Script(["Your key is ", *deltas, "."]), ocx.Request("m", [ocx.Message("user", "hi")]))
    cuts = sorted({0, len(response.body), *data.draw(st.lists(st.integers(0, len(response.body)), max_size=8))})
    response.chunks = [end - start for start, end in pairwise(cuts)]
    path = tmp_path / "c.yaml"
    request = WireRequest("POST", "/", {"authorization": f"Bearer {secret}"})
    recording = Recording(path, "http://127.0.0.1:9")
    if learned_later:
        await recording.add(Exchange(request=WireRequest("POST", "/"), response=response))
    await recording.add(Exchange(request=request, response=response))
    recording.close()
    saved = storage.load(path).exchanges[0].response
    assert secret not in path.read_text()
    assert b"ZQ" not in payloads(saved)
    assert b"QZ" not in payloads(saved)
    assert b"Your key is " in payloads(saved)
    assert saved.chunks == response.chunks


@pytest.mark.parametrize(
    "earlier",
    [
        exchange(f"/v1?note={quote(SECRET, safe='')}"),
        exchange(headers={"x-debug": SECRET.encode().hex()}),
        exchange(headers={"content-encoding": "gzip"}, body=gzip.compress(SECRET.encode())),
        answered(body=base64.b64encode(f"x{SECRET}".encode())),
        answered(trailers={"grpc-message": SECRET}),
        answered(notation="connect:ocx.cursor.Empty", body=connect.encode(SECRET.encode(), compressed=True)),
    ],
)
async def test_a_recording_ends_as_if_it_had_known_every_secret_from_the_start(earlier, tmp_path):
    exchanges = [earlier, exchange(body=b"other"), answered(headers={"set-cookie": f"id={SECRET}"})]
    recording = Recording(tmp_path / "c.yaml", "http://127.0.0.1:9")
    for each in exchanges:
        await recording.add(each)
    saved = storage.load(recording.path).exchanges
    assert saved == clean(*exchanges)
    assert saved[0] != clean(earlier)[0]


async def test_a_secret_from_an_exchange_that_could_not_be_saved_still_goes(tmp_path):
    recording = Recording(tmp_path / "c.yaml", "http://127.0.0.1:9")
    await recording.add(exchange(body=SECRET.encode()))
    with pytest.raises(ValueError, match="encoding"):
        await recording.add(exchange(headers={"x-api-key": SECRET, "content-encoding": "unheard-of"}, body=b"x"))
    assert SECRET not in recording.path.read_text()
    assert len(storage.load(recording.path).exchanges) == 1


async def test_a_rotating_cookie_does_not_scrub_earlier_exchanges_again(tmp_path, monkeypatch):
    scrubs, scrub = [], Scrubber.exchange
    monkeypatch.setattr(Scrubber, "exchange", lambda *arguments: scrubs.append(1) or scrub(*arguments))
    recording = Recording(tmp_path / "c.yaml", "http://127.0.0.1:9")
    for number in range(10):
        await recording.add(answered(headers={"set-cookie": f"id={sha256(bytes([number])).hexdigest()}"}, body=b"hi"))
    assert len(scrubs) == len(storage.load(recording.path).exchanges) == 10


def test_a_damaged_compressed_frame_loses_its_secret_and_stays_damaged():
    frame = connect.encode(f"key {SECRET}".encode(), compressed=True)
    original = exchange(headers={"x-api-key": SECRET})
    original.response = WireResponse(notation="connect:ocx.cursor.Empty", body=frame[:-1] + b"\x01")
    body = clean(original)[0].response.body
    assert zlib.decompressobj(-zlib.MAX_WBITS).decompress(body[15:]).startswith(b"key REDACTED")
    with pytest.raises(ocx.AppError, match="gzip"):
        list(connect.ConnectParser().feed(body))


def test_a_secret_behind_the_end_of_a_frames_compressed_data_goes():
    payload = gzip.compress(b"hi") + SECRET.encode()
    frame = bytes([connect.COMPRESSED]) + len(payload).to_bytes(4) + payload
    original = exchange(headers={"x-api-key": SECRET})
    original.response = WireResponse(notation="connect:ocx.cursor.Empty", body=frame)
    assert clean(original)[0].response.body == frame.replace(SECRET.encode(), b"REDACTED".ljust(len(SECRET), b"x"))


def test_a_tool_argument_named_password_stays_in_an_answer():
    original = exchange()
    original.response = WireResponse(body=b'{"functionCall":{"args":{"password":"open sesame, please"}}}')
    assert clean(original) == [original]
