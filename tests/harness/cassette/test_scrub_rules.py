"""What is kept, what is masked, and that a scrubbed recording still matches its own requests."""

import base64
import json
import os
import random
import string
import uuid
from http.cookies import SimpleCookie
from pathlib import Path
from urllib.parse import parse_qs, quote, urlsplit

import pytest

import ocx
from ocx.framing import connect, eventstream
from ocx.harness.cassette.model import Cassette, Exchange, Provenance, WireRequest, WireResponse, sse_response
from ocx.harness.cassette.notation import to_bytes
from ocx.harness.cassette.scrub import scrubbed
from ocx.harness.kit.script import Script, weather_call
from ocx.harness.replay.matching.matcher import ExchangeMatcher, Miss
from ocx.harness.wires import PROVIDERS, wire_for

SECRET = "Zq81mXw0Tt5LpB7vKc39Hd"
ORG_ID = "org-Xk2Lm9Qp4Rs7Tv1Wy5Zb8Cd3"
UUID = "0b5f3c1e-1111-4222-8333-444455556666"
JSON = {"content-type": "application/json"}
NAMES = ("token", "password", "secret", "api_key", "client_secret", "authorization", "access_token", "credentials")
DATA = {name: f"value-of-{name}-0123" for name in NAMES} | {"headers": {"x-api-key": "short"}, "auth": {"key": 1234}}
SCHEMA = {"type": "object", "properties": {name: {"type": "string", "default": "a1b2c3d4e5f6g7"} for name in NAMES}}


def unpadded(data):
    return base64.urlsafe_b64encode(data).rstrip(b"=").decode()


CLAIMS = {"sub": "user-4711-0815", "exp": 1900000000, "iss": "https://id.test", "auth": {"account_id": UUID}}
JWT = ".".join(map(unpadded, [b'{"alg":"HS256"}', json.dumps(CLAIMS).encode(), bytes(range(32))]))


def minted(length, alphabet="ABCDEFGHJKLMNPQRSTUVWXYZabcdefghijkmnopqrstuvwxyz0123456789"):
    return "".join(random.Random(length).choices(alphabet, k=length))


KEYS = [
    f"sk-{minted(48)}",
    f"sk-proj-{minted(40)}_{minted(60)}-{minted(50)}",
    f"sk-ant-api03-{minted(93)}AA",
    f"sk-or-v1-{minted(64, '0123456789abcdef')}",
    f"AIza{minted(35)}",
    f"ya29.{minted(120)}",
    f"AKIA{minted(16).upper()}",
    f"ghp_{minted(36)}",
    f"github_pat_{minted(22)}_{minted(59)}",
    f"xoxb-1234567890-1234567890-{minted(24)}",
    f"hf_{minted(34)}",
    f"gsk_{minted(52)}",
    f"xai-{minted(80)}",
    f"sk_live_{minted(24)}",
    JWT,
]


def asked(body=None, path="/v1", headers=None, **more):
    data = body if isinstance(body, bytes) else json.dumps(body).encode()
    return WireRequest("POST", path, JSON | (headers or {}), body=data, **more)


def answer(body=None, headers=None):
    data = body if isinstance(body, bytes) else json.dumps(body).encode()
    return WireResponse(headers=JSON | (headers or {}), body=data)


def pair(request=None, response=None):
    return Exchange(request=request or asked(), response=response or answer())


def stored(*exchanges, known=()):
    cassette = scrubbed(Cassette(version=2, provenance=Provenance("recorded"), exchanges=list(exchanges)), known)
    assert scrubbed(cassette) == cassette, "scrubbing again changed it"
    return cassette


def clean(request=None, response=None):
    return stored(pair(request, response)).exchanges[0]


def user(text):
    return {"messages": [{"role": "user", "content": text}]}


def payloads(response):
    parser = eventstream.EventStreamParser() if response.notation == "eventstream" else connect.ConnectParser()
    return b"".join(frame.payload for frame in parser.feed(response.body)) if response.notation else response.body


def encoded(provider, script):
    return wire_for(provider).encode(script, ocx.Request("m", [ocx.Message("user", "hi")]))


@pytest.mark.parametrize(
    "body",
    [
        {"messages": [{"role": "assistant", "content": [{"type": "tool_use", "name": "f", "input": DATA}]}]},
        {"messages": [{"role": "tool", "content": json.dumps(DATA)}]},
        {"choices": [{"message": {"tool_calls": [{"function": {"arguments": json.dumps(DATA)}}]}}]},
        {"choices": [{"logprobs": {"content": [{"token": "a1b2c3d4e5f6g7h8"}]}}]},
        {"type": "message", "role": "assistant", "content": [{"type": "tool_use", "input": DATA}]},
        {"type": "content_block_start", "content_block": {"type": "tool_use", "input": DATA}},
        {"contents": [{"parts": [{"functionResponse": {"name": "f", "response": DATA}}]}]},
        {"response": {"candidates": [{"content": {"parts": [{"functionCall": {"args": DATA}}]}}]}},
        {"message": {"role": "assistant", "tool_calls": [{"function": {"arguments": DATA}}]}},
        {"output": {"message": {"content": [{"toolUse": {"input": DATA}}]}}},
        {"conversationState": {"history": [{"toolResults": [{"content": [{"json": DATA}]}]}]}},
        {"name": "f", "toolUseId": "1", "input": DATA},
        {"input": [{"type": "function_call_output", "output": DATA}], "prompt": {"id": "p", "variables": DATA}},
        {"type": "response.output_item.done", "item": {"type": "tool_search_call", "arguments": DATA}},
        {"requests": [{"params": {"messages": [{"content": [{"input": DATA}]}]}}]},
        {"method": "tools/call", "params": {"name": "f", "arguments": DATA}},
        {"result": {"content": [{"type": "text", "text": json.dumps(DATA)}], "structuredContent": DATA}},
        {"tools": [{"type": "function", "name": "f", "parameters": SCHEMA}]},
        {"tools": [{"name": "f", "input_schema": SCHEMA, "input_examples": [DATA]}]},
        {"tools": [{"functionDeclarations": [{"parametersJsonSchema": SCHEMA}]}]},
        {"tools": [{"type": "file_search", "filters": {"type": "eq", "key": "token", "value": "gold"}}]},
        {"tools": [{"function": {"name": "f", "parameters": DATA}}], "result": {"response": DATA, "usage": {}}},
        {"toolConfig": {"tools": [{"toolSpec": {"inputSchema": {"json": SCHEMA}}}]}},
        {"response_format": {"json_schema": {"schema": SCHEMA}}, "format": SCHEMA},
        {"prompt_cache_key": SECRET, "nextPageToken": SECRET, "max_tokens": 5, "author": SECRET},
        {"key": SECRET, "value": 1, "rows": [{"key": SECRET}], "issue": {"key": "PROJ-1"}, "job": {"key": UUID}},
        {"plan": "Basic plan", "asset": "Bearer bonds", "note": "Set password=yours first", "pass": "first"},
        {"body": json.dumps(user(json.dumps(DATA))), "output_text": json.dumps(DATA)},
        user(f"Post to https://hooks.slack.com/services/T00000000/B00000000/{'X' * 24} with Uid=u;Password={SECRET};"),
        user("Try https://api.test/v1?key=YOUR_API_KEY or postgres://user:password@localhost/db"),
        user("sk-learn-is-not-a-key-at-all, sk-xxxxxxxxxxxxxxxxxxxxxxxx, task-0123456789abcdefghijklmn"),
        user("The manual of AWS uses AKIAIOSFODNN7EXAMPLE"),
        user("-----BEGIN PRIVATE KEY-----\n...\n-----END PRIVATE KEY-----"),
    ],
    ids=lambda body: json.dumps(body)[:60],
)
def test_content_is_kept_whatever_its_keys_are_called(body):
    original = pair(asked(body), answer(body))
    assert clean(original.request, original.response) == original


@pytest.mark.parametrize("provider", PROVIDERS)
def test_a_call_and_structured_output_are_kept_on_every_wire(provider):
    text = json.dumps(DATA)
    response = encoded(provider, Script([text[:20], text[20:]], calls=[weather_call("call_a", DATA)]))
    assert clean(response=response).response.body == response.body


@pytest.mark.parametrize("key", KEYS, ids=lambda key: key[:9])
def test_a_well_known_key_goes_from_anywhere(key):
    text = f"Use {key}. Or\n{key}\nor https://a.test/v1/{key}/x?q=a%20{key}"
    left = clean(asked(user(text), f"/{key}", {"x-note": key}), answer({"error": {"message": text}}))
    assert key[-16:] not in repr(left)
    assert json.loads(left.request.body)["messages"][0]["content"].startswith("Use REDACTED")


@pytest.mark.parametrize("provider", PROVIDERS)
@pytest.mark.parametrize("cut", [0, 2, 30])
def test_a_well_known_key_goes_from_the_deltas_of_every_wire(provider, cut):
    key = KEYS[0]
    response = encoded(provider, Script(["It is ", *filter(None, [key[:cut], key[cut:]]), " and no other"]))
    left = payloads(clean(response=response).response)
    assert key[-12:].encode() not in left
    assert key[3:15].encode() not in left
    assert left.count(b" and no other") == payloads(response).count(b" and no other") > 0


def test_a_key_in_a_protobuf_request_goes_and_its_neighbours_stay():
    notation = "proto:ocx.cursor.AgentClientMessage"
    line = 'run_request {{ action {{ user_message_action {{ user_message {{ text: "{}" message_id: "m" }} }} }} }}'
    inner, masked = (to_bytes(notation, line.format(text)) for text in (KEYS[0], "REDACTED".ljust(51, "x")))
    assert clean(WireRequest("POST", "/", notation=notation, body=inner)).request.body == masked
    notation = "proto:ocx.cursor.BidiAppendRequest"
    wrapped, masked = (to_bytes(notation, f'data: "{each.hex()}"') for each in (inner, masked))
    assert clean(WireRequest("POST", "/", notation=notation, body=wrapped)).request.body == masked


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_a_private_key_goes_however_often_it_is_escaped(newline):
    lines = base64.encodebytes(random.Random(1).randbytes(290)).decode().split()
    pem = newline.join(["-----BEGIN RSA PRIVATE KEY-----", *lines, "-----END RSA PRIVATE KEY-----", "Thanks"])
    left = clean(asked(user(json.dumps({"file": pem}))), answer(pem.encode()))
    assert [line for line in lines if line in repr(left)] == []
    assert json.loads(json.loads(left.request.body)["messages"][0]["content"])["file"].endswith("Thanks")


@pytest.mark.parametrize("key", [key for key in KEYS if "." not in key], ids=lambda key: key[:9])
@pytest.mark.parametrize("joint", ["", "+", "/", "-", "_"])
def test_base64_that_happens_to_hold_a_keys_format_is_kept(key, joint):
    blob = joint.join([minted(300), key, minted(600)])
    body = {"image": f"data:image/png;base64,{blob}", "data": blob.partition(joint or "?")[2], "signature": key}
    assert clean(asked(body), answer(body)) == pair(asked(body), answer(body))


def settings_with(key):
    mcp = {"type": "mcp", "server_label": "docs"}
    return [
        {"client_secret": {"value": key, "expires_at": 1900000000}},
        {"api_keys": [key]},
        {"credentials": {"type": "basic", "login": {"pass": key}}},
        {"tools": [mcp | {"headers": {"Authorization": f"Bearer {key}", "Accept": "text/plain"}}]},
        {"tools": [mcp | {"headers": [{"name": "X-Api-Key", "value": key}]}]},
        {"tools": [mcp | {"authorization": key}]},
        {"tools": [mcp | {"server_url": f"https://mcp.test/sse?a=1&api_key={key}"}]},
        {"tools": [mcp | {"server_url": f"https://me:{key}@mcp.test/sse"}]},
        {"input": [{"type": "additional_tools", "tools": [mcp | {"authorization": key}]}]},
        {"mcp_servers": [{"type": "url", "authorization_token": key}]},
        {"mcpServers": {"git": {"env": {"GITHUB_TOKEN": key}}}},
        {"data_sources": [{"parameters": {"authentication": {"type": "api_key", "key": key}}}]},
        {"data_sources": [{"parameters": {"authentication": {"connection_string": f"Host=h;Password={key}"}}}]},
        {"data_sources": [{"parameters": {"authentication": {"encoded_api_key": key}}}]},
        {"tools": [{"retrieval": {"externalApi": {"authConfig": {"apiKeyConfig": {"apiKeyString": key}}}}}]},
        {"extra_headers": {"x-portkey-virtual-key": key}},
        {"aws_secret_access_key": key, "aws_session_token": key},
        {"vertex_credentials": json.dumps({"type": "service_account", "private_key": key})},
        {"provider": {"x-api-key": key, "token": key}},
        {"tools": [{"type": "function", "function": {"name": "f", "headers": {"x-api-key": key}}}]},
        {"token": key},
        {"variables": {"input": {"email": "a@b.test", "password": key}}},
        {"grant_type": "authorization_code", "code": key},
        {"user": "ann", "pass": key},
        {"config": json.dumps({"api_key": key})},
        {"payload": json.dumps([{"é\n": json.dumps({"apiKey": key, "b": 1})}])},
        {"upstream": f"Bearer {key}"},
        {"db": f"Server=x;Uid=u;Password={key};Encrypt=yes"},
        {"db": f"host=x password={key} dbname=y"},
        {"db": f'Server=x;Pwd="{key}"'},
    ]


@pytest.mark.parametrize("number", range(len(settings_with(""))))
@pytest.mark.parametrize("key", [SECRET, "qZ7", UUID, "9081726354091827"])
def test_a_credential_in_settings_is_masked_and_any_other_key_matches(number, key):
    cassette = stored(pair(asked(settings_with(key)[number] | user("Hi"))))
    assert key not in repr(cassette)
    assert json.loads(cassette.answer.request.body).keys() == {*settings_with(key)[number], "messages"}
    matcher = ExchangeMatcher([("c", cassette)], repeats=True)
    for other in (key, "another-key-0123456789-of-another-length", "k", "", None):
        assert matcher.find(asked(settings_with(other)[number] | user("Hi")))
    with pytest.raises(Miss):
        matcher.find(asked(settings_with(key)[number] | user("Bye")))


@pytest.mark.parametrize("escaped", [{}, {"/": "\\/"}, {"&": "\\u0026", "=": "\\u003d"}, {"&": "&amp;"}])
@pytest.mark.parametrize("url", ["https://a.test/x?v=1&key={}&w=2", "https://a.test/?sig={}", "redis://:{}@a.test/0"])
@pytest.mark.parametrize("body", [lambda url: {"link": url}, lambda url: user(f"Fetch {url}.")])
def test_a_key_in_a_url_goes_and_the_url_stays(body, url, escaped):
    before, after = (json.dumps(body(url.format(key))) for key in (SECRET, "REDACTED".ljust(len(SECRET), "x")))
    before, after = (text.translate(str.maketrans(escaped)).encode() for text in (before, after))
    left = clean(asked(before), answer(before))
    assert (left.request.body, left.response.body) == (after, after)


@pytest.mark.parametrize(
    ("content_type", "body"),
    [
        ("application/x-www-form-urlencoded", "grant_type=authorization_code&code={}&state=1"),
        ("application/x-www-form-urlencoded", "user%5Bpassword%5D={}"),
        ("application/x-www-form-urlencoded", '{{"api_key": "{}"}}'),
        ("multipart/form-data; boundary=b", '--b\r\nContent-Disposition: form-data; name="api_key"\r\n\r\n{}\r\n--b--'),
        ("text/plain", "oauth_token={0}&oauth_token_secret={0}\n"),
        ("text/xml", "<Credentials><SessionToken>{}</SessionToken></Credentials>"),
        ("text/event-stream", 'data: {{"a": [\n\ndata: {{"access_token": "{}"}}\n\n'),
        ("application/json", '{{"session": {{"client_secret": {{"value": "{}'),
    ],
)
def test_each_kind_of_body_loses_its_credential(content_type, body):
    left = clean(response=answer(body.format("qZ7").encode(), {"content-type": content_type}))
    assert left.response.body == body.format("REDACTED").encode()


def mcp_at(url):
    return asked({"tools": [{"type": "mcp", "server_url": url}]})


@pytest.mark.parametrize(
    "carrier",
    [
        lambda key: asked(headers={"x-upstream": f"Bearer {key}"}),
        lambda key: asked(None, f"/x?config={quote(json.dumps({'a b': 'é', 'apiKey': key}))}"),
        lambda key: asked(None, f"/bot123456789:AA{key}/getMe"),
        lambda key: asked(None, f"/services/T0123456/B0123456/{key}"),
        lambda key: asked(None, f"/api/mcp/s/{key}/mcp"),
        lambda key: asked({"url": f"https://discord.com/api/webhooks/123456789012345678/{key}"}),
        lambda key: asked({"webhook_url": f"https://a.test/in/{key}"}),
        lambda key: asked({"pat": key}),
        lambda key: mcp_at(f"https://a.test/u/{key}/sse"),
        lambda key: mcp_at(f"https://a.test/mcp?config={quote(json.dumps({'apiKey': key}))}"),
        *(lambda key, name=name: asked(None, f"/x?{name}={key}") for name in ("pass", "sessionid", "code", "key")),
    ],
)
def test_a_secret_that_its_syntax_gives_away_goes_from_everywhere_and_another_matches(carrier):
    key = minted(33)
    cassette = stored(pair(carrier(key), answer(user(f"It is AA{key}."))))
    assert key[-12:] not in repr(cassette)
    matcher = ExchangeMatcher([("c", cassette)], repeats=True)
    assert matcher.find(carrier(key)) is matcher.find(carrier(minted(35))) is matcher.find(carrier("dummy"))


def test_basic_authentication_is_masked_under_any_name():
    value = f"Basic {base64.b64encode(b'ann:pw').decode()}"
    left = clean(asked({"upstream": value}, headers={"x-upstream": value})).request
    assert left.headers["x-upstream"] == json.loads(left.body)["upstream"] == "Basic REDACTED"


@pytest.mark.parametrize("length", [12, 16, 24, 40])
@pytest.mark.parametrize("alphabet", ["0123456789abcdef", string.ascii_letters + string.digits + "-_", string.digits])
def test_no_random_key_is_taken_for_data(alphabet, length):
    keys = ["".join(random.Random(seed).choices(alphabet, k=length)) for seed in range(100)]
    left = clean(asked(None, "/x?" + "&".join(f"{name}={key}" for key in keys for name in ("key", "token"))))
    assert [key for key in keys if key in left.request.path] == []


@pytest.mark.parametrize(
    ("carrier", "value", "is_masked"),
    [
        (lambda value: pair(asked(None, f"/x?key={value}")), "reports/2024-q1.csv", False),
        (lambda value: pair(asked(None, f"/x?code={value}")), "US0378331005", False),
        (lambda value: pair(asked(None, f"/x?key={value}")), UUID, True),
        (lambda value: pair(asked(None, f"/x?key={value}")), "correct-horse-battery-staple", True),
        (lambda value: pair(asked({"token": value})), "wrapped-ether-2", True),
        (lambda value: pair(response=answer({"key": value, "name": "x"})), SECRET, True),
    ],
)
def test_a_guess_stays_in_content(carrier, value, is_masked):
    said = user(f"See {value} at https://a.test/x?key={value}" if value != SECRET else f"See {value}")
    first, second, error = stored(
        carrier(value), pair(asked(said), answer(said)), pair(None, answer([value]))
    ).exchanges
    assert second == pair(asked(said), answer(said))
    assert (value not in repr(first)) == (value not in repr(error)) == is_masked


def test_a_mask_that_is_longer_than_its_secret_moves_the_chunks():
    response = sse_response([b'data: {"api_key":"k"}\n\n', b"data: {}\n\n"])
    response.chunks, response.gaps_ms, response.headers["content-length"] = [23, 10], [1, 2], "33"
    left = clean(response=response).response
    assert (left.chunks, left.gaps_ms, left.headers["content-length"]) == ([30, 10], [1, 2], "40")


def test_masked_headers_keep_their_structure():
    cookies = (
        f'sid={SECRET}; Expires=Wed, 21 Oct 2099 07:28:00 GMT; Path=/v1; HttpOnly, lang="en"; Secure, old=; Path=/'
    )
    left = clean(
        asked(headers={"authorization": f"Bearer {SECRET}", "cookie": f"a=1x; sid={SECRET}", "x-api-key": "open up"}),
        answer(headers={"set-cookie": cookies, "anthropic-organization-id": UUID}),
    )
    assert left.request.headers == JSON | {
        "authorization": "Bearer REDACTED",
        "cookie": "a=REDACTED; sid=REDACTED",
        "x-api-key": "REDACTED",
    }
    assert left.response.headers["set-cookie"] == cookies.replace(SECRET, "REDACTED").replace('"en"', '"REDACTED"')
    assert SimpleCookie(left.response.headers["set-cookie"].partition(", lang")[0])["sid"]["path"] == "/v1"
    assert uuid.UUID(left.response.headers["anthropic-organization-id"]) != uuid.UUID(UUID)


def test_headers_and_parameters_that_are_no_secret_are_left_alone():
    names = """x-ratelimit-remaining-tokens x-ratelimit-limit-project-tokens anthropic-ratelimit-input-tokens-reset
    retry-after x-request-id idempotency-key x-amzn-bedrock-input-token-count www-authenticate x-author x-cache-key
    x-oauth-scopes github-authentication-token-expiration x-litellm-key-spend sec-websocket-key mcp-session-id"""
    headers = dict.fromkeys(names.split(), SECRET) | {"location": "https://a.test/next?page=2&author=me"}
    headers["access-control-allow-credentials"] = "true"
    path = f"/?withCredentials=true&author=a&keyword=b&code=US&sort_key=c&page_token={SECRET}&max_tokens=5"
    assert clean(asked(None, path, headers), answer(None, headers)) == pair(
        asked(None, path, headers), answer(None, headers)
    )


def test_masked_values_keep_the_form_that_a_client_parses():
    given = {
        "access_token": JWT,
        "refresh_token": UUID,
        "password": 4711,
        "connection_string": f"postgres://app:{SECRET}@db.test:5432/main",
        "client_secret": {"value": "s", "expires_at": 1900000000, "type": "ephemeral"},
        "url": "https://files.test/a.png?se=2099&sig=abc",
    }
    left = json.loads(clean(response=answer(given)).response.body)
    header, claims, signature = (base64.urlsafe_b64decode(part + "==") for part in left["access_token"].split("."))
    assert (json.loads(header), len(signature)) == ({"alg": "HS256"}, 32)
    assert signature != bytes(range(32))
    masked_uuid = str(uuid.UUID(left["refresh_token"]))
    assert masked_uuid != UUID
    assert json.loads(claims) == CLAIMS | {"sub": "REDACTEDxxxxxx", "auth": {"account_id": masked_uuid}}
    assert left["password"] == 73322833
    database = urlsplit(left["connection_string"])
    assert (database.hostname, database.port, database.password[:8]) == ("db.test", 5432, "REDACTED")
    assert left["client_secret"] == given["client_secret"] | {"value": "REDACTED"}
    assert parse_qs(urlsplit(left["url"]).query) == {"se": ["2099"], "sig": ["REDACTED"]}


@pytest.mark.parametrize(("secret", "body"), [("908172635409", 908172635409), ("new-0123456789", "\new-0123456789")])
def test_json_stays_json_around_a_secret(secret, body):
    left = stored(pair(response=answer([body])), known=[secret]).response.body
    [value] = json.loads(left)
    assert type(value) is type(body)
    assert secret.encode() not in left


@pytest.mark.parametrize("edge", ["\\", '"'])
def test_a_secret_does_not_take_the_quote_after_it(edge):
    left = stored(pair(response=answer([SECRET, json.dumps([SECRET])])), known=[SECRET + edge]).response.body
    assert json.loads(left) == [mask := "REDACTED".ljust(len(SECRET), "x"), json.dumps([mask])]


def test_a_key_goes_from_settings_in_a_header_and_from_a_url_inside_a_url():
    inner = f"https%3A%2F%2Fa.test%2F%3Fkey%3D{SECRET}"
    left = clean(asked(None, f"/?next={inner}", {"x-gateway-config": '{"provider": "p", "api_key": "qZ7"}'})).request
    assert left.path == f"/?next={inner.replace(SECRET, 'REDACTED'.ljust(len(SECRET), 'x'))}"
    assert json.loads(left.headers["x-gateway-config"]) == {"provider": "p", "api_key": "REDACTED"}


def test_an_origin_loses_its_userinfo():
    left = clean(asked(user(SECRET), origin=f"https://me:{SECRET}@api.test:8443"))
    assert left.request.origin == "https://api.test:8443"
    assert SECRET not in repr(left)


@pytest.mark.parametrize(("account", "is_id"), [("acme-research-2024", False), ("Acme Works", False), (ORG_ID, True)])
def test_an_account_stays_in_content_and_its_id_goes_from_errors(account, is_id):
    body = {"choices": [{"message": {"content": f"Hello {account}"}}], "error": {"message": f"Limit for {account}"}}
    left = clean(asked(user(f"I am {account}")), answer(body, {"openai-organization": account}))
    assert left.response.headers["openai-organization"] == "REDACTED"
    assert json.loads(left.request.body) == user(f"I am {account}")
    assert json.loads(left.response.body)["choices"] == body["choices"]
    assert (account in json.loads(left.response.body)["error"]["message"]) != is_id


def claim(response):
    return json.loads(base64.urlsafe_b64decode(json.loads(response.body)["id_token"].split(".")[1] + "=="))["sub"]


@pytest.mark.parametrize(
    ("handed", "read"),
    [
        *(
            (answer({"access_token": token}), lambda response: json.loads(response.body)["access_token"])
            for token in (SECRET, JWT, UUID, "qZ7", 4711, "908172635409", 908172635409)
        ),
        (answer({"id_token": JWT}), claim),
        (answer(headers={"set-cookie": f"sid={SECRET}"}), lambda response: response.headers["set-cookie"][4:]),
        *(
            (answer(headers={"openai-organization": name}), lambda response: response.headers["openai-organization"])
            for name in (ORG_ID, "Acme Rocket Works")
        ),
    ],
)
@pytest.mark.parametrize(
    "use",
    [
        lambda value: asked(user(f"It is {value}, they say.")),
        lambda value: asked(user(f"It is 1{value}1")),
        lambda value: asked({"session": value}),
        lambda value: asked(None, f"/v1/{value}/next"),
        lambda value: asked(None, f"/v1?ticket={value}"),
    ],
)
def test_a_value_from_a_response_matches_both_as_it_was_and_as_it_is_replayed(handed, read, use):
    login = asked(None, "/login")
    cassette = stored(pair(login, handed), pair(use(read(handed))))
    matcher = ExchangeMatcher([("c", cassette)], repeats=True)
    replayed = matcher.find(login).response
    assert read(replayed) != read(handed)
    assert matcher.find(use(read(handed))) is matcher.find(use(read(replayed))) is cassette.exchanges[1]
    with pytest.raises(Miss):
        matcher.find(asked(user(f"It is not {read(replayed)}!")))


def test_a_request_that_says_redacted_is_no_wildcard_before_a_mask_was_replayed():
    with pytest.raises(Miss):
        ExchangeMatcher([("c", stored(pair(asked(user("I am Ann")))))], repeats=True).find(asked(user("I am REDACTED")))


def test_a_credential_that_the_client_leaves_out_still_matches():
    cassette = stored(pair(asked({"tools": [{"type": "mcp", "authorization": f"Bearer {SECRET}"}]})))
    assert ExchangeMatcher([("c", cassette)], repeats=True).find(asked({"tools": [{"type": "mcp"}]}))


@pytest.mark.skipif(not os.environ.get("OCX_CORPUS"), reason="OCX_CORPUS is not set")
def test_real_traffic_changes_only_in_the_headers_of_an_mcp_tool():
    cases = [json.loads(line) for path in Path(os.environ["OCX_CORPUS"]).glob("*.jsonl") for line in path.open()]
    assert cases
    for case in cases:
        given, headers = case["response"], case["response"]["headers"]
        body = base64.b64decode(given["body_base64"]) if "body_base64" in given else (given["body"] or "").encode()
        notation = "eventstream" if "eventstream" in headers.get("content-type", "") else None
        request = asked(case["request"]["body"], case["request"]["path"])
        original = pair(request, WireResponse(headers=headers, body=body, notation=notation))
        has_headers = b"custom-header-key" in request.body
        assert (clean(original.request, original.response) != original) == has_headers, case["id"]
