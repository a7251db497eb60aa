import base64
import gzip
import json
import re

import httpx
import pytest

from ocx.harness.cassette.model import Cassette, Exchange, Provenance, WireRequest, WireResponse
from ocx.harness.cassette.scrub import scrubbed
from ocx.harness.replay.matching import index, request_key
from ocx.harness.replay.matching.matcher import ExchangeMatcher, Miss
from ocx.harness.replay.matching.settings import Matching

API = "https://api.example.test"
KEY = "made-up-key-0123456789abcdef"
ORG = "Acme Rocket Works"
UUIDS = "0b5f3c1e-1111-4222-8333-444455556666", "9c7d2e4f-aaaa-4bbb-8ccc-ddddeeeeffff"


def sent(body=None, path="/v1/chat", *, origin=API, method="POST", **more):
    made = httpx.Request(method, f"http://unused.test{path}", json=body, **more)
    return WireRequest(method, path, dict(made.headers), None, made.read(), origin)


def chat(text, **more):
    return {"model": "m", "messages": [{"role": "user", "content": text}], **more}


def cassette(*requests, kind="recorded", source=None, headers=None):
    exchanges = [
        Exchange(request=request, response=WireResponse(headers=headers or {}, body=b"%d" % number))
        for number, request in enumerate(requests)
    ]
    return Cassette(version=2, provenance=Provenance(kind, source), exchanges=exchanges)


def matcher(stored, *, repeats=False, secrets=(), test="", **settings):
    stored = stored if isinstance(stored, Cassette) else scrubbed(cassette(stored), secrets)
    return ExchangeMatcher(
        [("c.yaml", stored)], repeats=repeats, matching=Matching(**settings), secrets=secrets, test=test
    )


def answer(found, request):
    try:
        return int(found.find(request).response.body)
    except Miss:
        return None


def matches(stored, asked, **settings):
    return answer(matcher(stored, **settings), asked) is not None


def miss(stored, asked, **settings):
    with pytest.raises(Miss) as caught:
        matcher(stored, **settings).find(asked)
    return caught.value


@pytest.mark.parametrize("values", [("pmpt_a", "pmpt_b"), UUIDS])
@pytest.mark.parametrize(
    "body",
    [
        lambda x: {"model": "m", "prompt": {"id": x}},
        lambda x: {"model": "m", "previous_response_id": x},
        lambda x: {"model": "m", "conversation": {"id": x}},
        lambda x: {"model": "m", "input": [{"type": "item_reference", "id": x}]},
        lambda x: {"model": "m", "input": [{"type": "reasoning", "id": x, "summary": []}]},
        lambda x: {"model": "m", "input": [{"content": [{"type": "input_file", "file_id": x}]}]},
        lambda x: {"model": "m", "tools": [{"type": "file_search", "vector_store_ids": [x]}]},
        lambda x: {
            "model": "m",
            "previous_response_id": "r",
            "input": [{"type": "function_call_output", "call_id": x}],
        },
        lambda x: chat("hi", container={"id": x}),
        lambda x: chat("hi", conversation_id=x),
        lambda x: chat("hi", metadata={"user_id": x}),
        lambda x: chat([{"type": "tool_use", "id": "1", "input": {"call_id": x}}]),
        lambda x: chat([{"toolResult": {"toolUseId": "1", "content": [{"json": {"call_id": x}}]}}]),
        lambda x: {"id": x},
        lambda x: {"call_id": x},
        lambda x: {"request_id": x},
        lambda x: {"session_id": x, "input": "Who am I?"},
    ],
)
def test_an_id_that_names_something_counts(body, values):
    old, new = (sent(body(value)) for value in values)
    assert matches(old, old)
    assert not matches(old, new)


@pytest.mark.parametrize("name", ["session_id", "prompt_cache_key"])
def test_a_session_counts_only_if_someone_chose_its_name(name):
    assert matches(*(sent(chat("hi", **{name: value})) for value in UUIDS))
    assert not matches(*(sent(chat("hi", **{name: value})) for value in ("alice", "bob")))
    body = chat("hi", **{name: KEY})
    assert matches(scrubbed(cassette(sent(body)), [KEY]), sent(content=json.dumps(body)))


HISTORIES = {
    "chat": lambda calls, results: {
        "messages": [{"tool_calls": [{"id": x} for x in calls]}, *({"tool_call_id": x} for x in results)]
    },
    "responses": lambda calls, results: {
        "input": [{"type": "function_call", "id": f"fc_{x}", "call_id": x} for x in calls]
        + [{"type": "function_call_output", "call_id": x} for x in results]
    },
    "anthropic": lambda calls, results: chat(
        [{"type": "tool_use", "id": x} for x in calls] + [{"type": "tool_result", "tool_use_id": x} for x in results]
    ),
    "gemini": lambda calls, results: {
        "contents": [
            {"parts": [{"functionCall": {"id": x}} for x in calls]},
            {"parts": [{"functionResponse": {"id": x}} for x in results]},
        ]
    },
    "bedrock": lambda calls, results: chat(
        [{"toolUse": {"toolUseId": x}} for x in calls] + [{"toolResult": {"toolUseId": x}} for x in results]
    ),
}


@pytest.mark.parametrize("wire", HISTORIES)
def test_a_calls_id_does_not_count_but_which_result_answers_it_does(wire):
    stored = sent(HISTORIES[wire]("ab", "ab"))
    assert matches(stored, sent(HISTORIES[wire]("xy", "xy")))
    assert not matches(stored, sent(HISTORIES[wire]("xy", "yx")))


@pytest.mark.parametrize("name", ["key", "api_key", "access_token"])
def test_a_credential_in_the_query_does_not_count_even_if_a_filter_removed_it(name):
    assert matches(sent(path=f"/a?{name}={KEY}"), sent(path=f"/a?{name}=k"))
    assert matches(sent(path="/a"), sent(path=f"/a?{name}={KEY}"))


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("?key=color", "?key=size"),
        ("?key=user:1", "?key=user:2"),
        ("?key=reports/2024.csv", "?key=reports/2025.csv"),
        (f"?key=up/{UUIDS[0]}.png", f"?key=up/{UUIDS[1]}.png"),
        ("?token=ETH", "?token=BTC"),
        (f"?token=0x{'a1' * 20}", f"?token=0x{'b2' * 20}"),
        ("?code=US0378331005", "?code=US5949181045"),
        ("?code=IE00B4L5Y983", "?code=GB00B03MLX29"),
        ("?code=US&state=CA", "?code=MX&state=CA"),
        ("?auth=basic", "?auth=none"),
        (f"?session_id={UUIDS[0]}", f"?session_id={UUIDS[1]}"),
        ("", "?key=color"),
        ("?a=%ff", "?a=%fe"),
        ("/a%2Fb", "/a/b"),
        ("/a%252Fb", "/a%2Fb"),
    ],
)
def test_a_url_that_names_other_data_is_a_miss(old, new):
    assert matches(sent(path=f"/x{old}"), sent(path=f"/x{old}"))
    assert not matches(sent(path=f"/x{old}"), sent(path=f"/x{new}"))
    assert miss(sent(path=f"/x{new}"), sent(path=f"/x{old}")).response.status == 400


def test_other_escapes_in_a_path_do_not_count():
    assert matches(sent(path="/a%2fb%3Ac"), sent(path="/a%2Fb:c"))


@pytest.mark.parametrize("form", ["body", "data"])
@pytest.mark.parametrize("name", ["token", "fromToken", "key"])
def test_a_word_under_an_ambiguous_name_counts_in_a_body(name, form):
    assert not matches(*(sent(**{form: {name: word}}) for word in ("hello", "world")))


@pytest.mark.parametrize(
    ("origin", "path", "recorded"),
    [
        (API, "/x?key={}", KEY),
        (API, "/x?key={}", UUIDS[0]),
        (API, "/x?token={}", "hunter2"),
        (API, "/models/m:streamGenerateContent?alt=sse&key={}", "abc"),
        (API, "/v1/chat/completions?key={}", "abc"),
        ("https://maps.googleapis.com", "/geocode?key={}", "abc"),
        (API, "/oauth/callback?code={}", "abc"),
        (API, "/x?user=ann&pass={}", "abc"),
    ],
)
def test_a_key_under_an_ambiguous_name_is_masked_and_any_other_matches(origin, path, recorded):
    stored = scrubbed(cassette(sent(path=path.format(recorded), origin=origin)))
    assert recorded not in repr(stored)
    for other in (*(path.format(key) for key in (recorded, "dummy", "k", "", KEY[::-1])), re.sub(r".\w+={}", "", path)):
        assert matches(stored, sent(path=other, origin=origin))
        assert matches(stored, sent(path=other, origin=""))


@pytest.mark.parametrize("name", ["range", "x-amz-target"])
def test_a_header_that_selects_the_answer_counts_if_both_requests_have_it(name):
    one, two, three = (sent(headers={name: value}) for value in "123")
    found = matcher(cassette(one, sent(), two))
    assert [answer(found, each) for each in (two, two, sent(), one)] == [2, None, 1, 0]
    assert matches(one, sent())
    assert matches(sent(), one)
    assert str(miss(one, three)).endswith(f'it matches with: ignore=["headers.{name}"]')
    assert matches(one, three, ignore=f"headers.{name}")


def test_the_spacing_and_the_order_of_a_calls_arguments_do_not_count():
    def called(text):
        return sent({"messages": [{"tool_calls": [{"function": {"arguments": text}}]}]})

    assert matches(called('{"a":1,"b":"x y"}'), called('{ "b": "x y",\n "a": 1 }'))
    assert matches(called(f'{{"a":"{KEY}"}}'), called('{"a": "k"}'), secrets=[KEY])
    assert matches(called('{"at": 1}'), called('{"at": 22}'), mask=r'"at": \d+')
    assert not matches(called('{"b":"x y"}'), called('{"b":"xy"}'))
    assert not matches(called('{"a":1'), called('{"a":2'))
    assert not matches(sent(chat('{"a":1}')), sent(chat('{"a": 1}')))


def test_every_value_of_a_form_counts():
    assert not matches(sent(data={"a": ["1", "2"]}), sent(data={"a": ["3", "2"]}))


def test_a_compressed_request_matches_and_a_damaged_one_is_a_miss():
    packed = {"headers": {"content-encoding": "gzip"}}
    assert matches(sent({"a": 1}), sent(content=gzip.compress(b'{"a": 1}'), **packed))
    assert "cannot be read" in str(miss(sent({"a": 1}), sent(content=b"junk", **packed)))


@pytest.mark.parametrize(
    "asked",
    [
        sent(chat(f"Who runs {ORG}?")),
        sent(chat(f"{ORG}{ORG} and {ORG}")),
        sent({ORG: 1}),
        sent(chat(base64.b64encode(f"a{ORG}z".encode()).decode())),
        sent(content=b"\xff" + ORG.encode()),
        sent(path=f"/orgs/{ORG.replace(' ', '%20')}/usage?of={ORG.replace(' ', '+')}"),
    ],
)
def test_a_recording_matches_itself_when_only_the_response_gave_the_secret_away(asked):
    stored = scrubbed(cassette(asked), [ORG])
    assert stored.exchanges[0].request != asked
    assert matches(stored, asked)


@pytest.mark.parametrize("secret", [123456789012345, UUIDS[0]])
def test_a_mask_that_keeps_the_form_of_a_number_or_a_uuid_matches_too(secret):
    body = {"account": secret, "prompt": f"I am {secret}."}
    stored = scrubbed(cassette(sent(body)), [str(secret)])
    assert str(secret) not in repr(stored)
    assert matches(stored, sent(content=json.dumps(body)))


@pytest.mark.parametrize("name", ["author", "keyword", "code", "max_tokens", "page_token", "sort_key"])
def test_a_parameter_that_only_sounds_secret_counts(name):
    assert not matches(sent(path=f"/a?{name}=a"), sent(path=f"/a?{name}=b"))


@pytest.mark.parametrize("name", ["token", "password", "api_key"])
def test_a_tools_argument_counts_whatever_its_name(name):
    assert not matches(*(sent(chat([{"type": "tool_use", "input": {name: value}}])) for value in ("one", "two")))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (f"Who runs {ORG}?", True),
        ("Who runs some-other-and-much-longer-organisation?", True),
        (f"Who runs {ORG} and who owns it?", False),
        (f"Who owns {ORG}?", False),
    ],
)
def test_a_masked_run_stands_for_a_secret_and_not_for_more_of_the_prompt(text, expected):
    stored = scrubbed(cassette(sent(chat(f"Who runs {ORG}?"))), [ORG])
    assert matches(stored, sent(content=json.dumps(chat(text), indent=1))) == expected


def test_a_prompts_own_redaction_is_only_text():
    assert not matches(sent(chat("I am [REDACTED].")), sent(chat("I am [Bob].")))


@pytest.mark.parametrize("now", ["k", "another value, which is longer and has spaces"])
def test_a_named_variable_matches_whatever_it_holds_now(now):
    stored = scrubbed(cassette(sent(chat(f"Use {KEY} today"))), [KEY])
    assert matches(stored, sent(chat(f"Use {now} today")), secrets=[now])


def test_what_an_earlier_version_masked_still_matches():
    def asked(password, token, query):
        return sent(chat([{"type": "tool_use", "input": {"password": password, "token": token}}]), f"/a{query}")

    stored = cassette(asked("xxxxxxx", "REDACTEDxxxxx", "?author=REDACTED"))
    assert matches(stored, asked("hunter2", "abc123def456g", "?author=someone+else"))
    assert matches(stored, asked("a longer password", "abc123def456g", ""))


def test_a_credential_in_a_file_written_by_hand_does_not_count():
    stored = cassette(sent(chat("hi", tools=[{"type": "mcp", "authorization": "test"}])), kind="authored")
    assert matches(stored, sent(chat("hi", tools=[{"type": "mcp", "authorization": KEY}])))


def test_the_closest_fit_is_played_first():
    stored = cassette(sent(chat("a REDACTEDxxxxxxxxxxxx")), sent(chat("a REDACTEDxxxx b")), sent(chat("a c b")))
    found = matcher(stored)
    assert [answer(found, sent(content=json.dumps(chat("a c b")))) for _ in range(4)] == [2, 1, 0, None]


def test_a_body_that_is_not_compared_still_picks_among_the_matches():
    found = matcher(cassette(*(sent(chat(text)) for text in "abc")), match_on=["method", "url"])
    assert [answer(found, sent(content=json.dumps(chat(text)))) for text in "bxxx"] == [1, 0, 2, None]


def test_hosts_count_unless_the_request_came_to_a_base_url():
    found = matcher(cassette(sent(origin="https://a.test"), sent(origin="https://b.test")), repeats=True)
    origins = ["https://b.test", "http://b.test", "https://b.test:8443", "https://c.test", ""]
    assert [answer(found, sent(origin=origin)) for origin in origins] == [1, None, None, None, 0]


def test_a_cassette_without_origins_still_replays():
    old = sent(path="/chat", origin="", headers={"host": "a.test"})
    assert matches(cassette(old, kind="imported"), sent(path="/chat", origin="https://a.test"))
    assert not matches(cassette(old, kind="imported"), sent(path="/chat", origin="https://b.test"))
    found = matcher(cassette(old, old, source="https://a.test/v1"))
    assert [answer(found, sent(path=path)) for path in ("/v1/chat", "/chat", "/v1/chat")] == [0, 1, None]


def test_a_miss_says_whether_the_address_is_known():
    assert miss(sent({"a": 1}), sent({"a": 2})).known_address
    for other in (sent(path="/other"), sent(method="PUT"), sent(origin="https://b.test")):
        assert not miss(sent({"a": 1}), other).known_address


def test_a_test_gets_its_own_exchanges_first_and_answers_only_for_those():
    stored = cassette(sent(), sent(), sent(path="/b"), sent(path="/c"))
    for exchange, test in zip(stored.exchanges, ["other", "mine", "mine", "mine"], strict=True):
        exchange.test = test
    stored.exchanges[3].optional = True
    found = matcher(stored, test="mine")
    assert answer(found, sent()) == 1
    assert found.unplayed() == [f"exchange 3 of c.yaml (POST {API}/b)"]


def test_an_added_exchange_is_playable_and_its_secret_is_not_shown():
    found, asked = matcher(cassette()), sent(chat(f"Use {KEY}"), headers={"x-api-key": KEY})
    found.add(cassette(asked).exchanges[0])
    with pytest.raises(Miss) as caught:
        found.find(sent(chat("Other")))
    assert KEY not in str(caught.value) + caught.value.response.body.decode()
    assert [answer(found, asked), answer(found, asked)] == [0, None]


def call(**arguments):
    return {"messages": [{"tool_calls": [{"function": {"arguments": json.dumps(arguments)}}]}]}


TUNED = [
    (sent(chat("a", max_tokens=1)), sent(chat("a")), 'ignore=["max_tokens"]'),
    (sent({"m": [{"name": "a"}, {"name": "b"}]}), sent({"m": [{"name": "c"}, {}]}), 'ignore=["m.*.name"]'),
    (sent(call(a=1, b=1)), sent(call(a=1, b=2)), 'ignore=["messages.0.tool_calls.0.function.arguments.b"]'),
    (sent(path="/a?page.size=1&b=1"), sent(path="/a?page.size=2&b=1"), 'ignore=["page.size"]'),
    (sent(data={"a": 1, "b": 1}), sent(data={"a": 1, "b": 2}), 'ignore=["b"]'),
    (sent(files={"f": b"\xff1"}, data={"a": 1}), sent(files={"f": b"\xff2"}, data={"a": 1}), 'ignore=["f"]'),
    (sent(chat("It is 2026-01-02.")), sent(chat("It is 2027-03-04.")), r'mask=[r"\d{4}-\d\d-\d\d"]'),
    (sent(chat("At 2026-01-02T10:00:00Z")), sent(chat("At 2027-03-04T11:30:01Z")), r'mask=[r"\d{4}-\d\d-\d\d[T ]'),
    (sent(chat("Read /tmp/a-1/f now")), sent(chat("Read /tmp/b-22/f now")), r'mask=[r"/tmp/[\w./-]+"]'),
    (sent(chat(f"Job {UUIDS[0]}")), sent(chat(f"Job {UUIDS[1]}")), 'mask=[r"[0-9a-fA-F]{8}'),
    (sent(path="/v1/files/file-1/content"), sent(path="/v1/files/file-2/content"), 'mask=[r"/files/[^/?]+"]'),
    (sent(chat("On 2026-01-02", seed=1)), sent(chat("On 2026-01-03", seed=2)), 'ignore=["seed"], mask='),
    (sent(content=b"one"), sent(content=b"two"), 'match_on=["method", "url"]'),
    (sent({"a": 1}), sent({"a": 1}, origin="https://b.test"), 'match_on=["method", "scheme", "port", "path", "query",'),
    (sent(dict.fromkeys("abcdefg", 1)), sent(dict.fromkeys("abcdefg", 2)), 'match_on=["method", "url"]'),
]


@pytest.mark.parametrize(("stored", "asked", "expected"), TUNED)
def test_a_miss_suggests_the_narrowest_setting_and_it_works_when_pasted(stored, asked, expected):
    suggestion = str(miss(stored, asked)).rpartition("it matches with: ")[2]
    assert suggestion.startswith(expected)
    assert matches(stored, asked, **eval(f"dict({suggestion})"))


def test_a_suggestion_keeps_the_present_settings_and_none_is_made_for_another_call():
    said = str(miss(sent({"a": 1, "b": 1}), sent({"a": 2, "b": 2}), ignore="a"))
    assert said.endswith('ignore=["a", "b"]')
    assert "matches with" not in str(miss(sent({"a": 1}), sent({"b": 1}, "/v1/embeddings")))


def test_the_nearest_of_many_is_the_one_that_differs_only_in_its_time():
    stored = cassette(*(sent(chat(f"Question {number} on 2026-01-02")) for number in range(40)))
    assert "nearest is exchange 32 " in str(miss(stored, sent(chat("Question 31 on 2027-05-06"))))


@pytest.mark.parametrize(
    ("settings", "stored", "asked", "expected"),
    [
        ({"ignore": "messages.*.name"}, sent(chat("a")), sent(chat("b")), False),
        ({"ignore": "body.messages[0].content"}, sent(chat("a")), sent(chat("b")), True),
        ({"ignore": "utm_*"}, sent(path="/a?utm_x=1"), sent(path="/a?utm_y=1"), True),
        ({"ignore": "messages.*.*.*.function.arguments.b"}, sent(call(a=1, b=1)), sent(call(a=2, b=1)), False),
        ({"mask": r"t=\d+"}, sent(path="/a?t=1&b=1"), sent(path="/a?t=2&b=1"), True),
        ({"mask": r"t=\d+"}, sent(path="/a?t=1&b=1"), sent(path="/a?t=2&b=2"), False),
        (
            {"mask": r"//\w+\.test/\d"},
            sent(path="/1/a", origin="https://a.test"),
            sent(path="/2/a", origin="https://b.test"),
            True,
        ),
        ({"mask": re.compile("run-[a-z]", re.IGNORECASE)}, sent({"RUN-A": "run-b"}), sent({"RUN-C": "Run-d"}), True),
        ({"mask": r"\d"}, sent({"1": "a", "2": "b"}), sent({"1": "c", "2": "b"}), False),
        ({"match_on": ["method", "uri"]}, sent(chat("a")), sent(chat("b")), True),
        ({"match_on": ["method", "url"]}, sent(path="/a?b=1"), sent(path="/a?b=2"), False),
        ({"match_on": ["method", "url"]}, sent(), sent(origin="https://b.test"), False),
        ({"match_on": ["host", "path"]}, sent(), sent(origin="http://api.example.test:81", method="PUT"), True),
        ({"match_on": "raw_body"}, sent(content=b'{"a":1}'), sent(content=b'{"a": 1}'), False),
        ({"match_on": "headers"}, sent(headers={"anthropic-beta": "a"}), sent(), False),
        (
            {"match_on": "headers"},
            sent(),
            sent(headers={"user-agent": "b", "x-stainless-os": "c", "x-api-key": KEY}),
            True,
        ),
        ({"match_on": "header:X-A"}, sent(headers={"x-a": "1"}), sent(headers={"x-a": "2"}), False),
        ({"match_on": "headers.x-a"}, sent(headers={"x-a": "1"}), sent(headers={"x-a": "1", "x-b": "2"}), True),
        ({"match_on": "headers.x-api-key"}, sent(headers={"x-api-key": KEY}), sent(headers={"x-api-key": "k"}), True),
        ({"match_on": "headers.x-api-key"}, sent(headers={"x-api-key": KEY}), sent(), False),
    ],
)
def test_a_setting_leaves_out_what_it_names_and_no_more(settings, stored, asked, expected):
    assert matches(stored, asked, **settings) == expected


@pytest.mark.parametrize(
    ("settings", "said"),
    [
        ({"mask": "("}, "not a regular expression"),
        ({"mask": [re.compile(b"a")]}, "pattern of text"),
        ({"ignore": [1]}, "list of strings"),
        ({"ignore": "a..b"}, "dotted path"),
        ({"match_on": ["verb"]}, "'verb'. Use method"),
        ({"match_on": []}, "is empty"),
    ],
)
def test_a_bad_setting_is_named(settings, said):
    with pytest.raises(ValueError, match=said):
        Matching(**settings)


@pytest.mark.parametrize(
    ("stored", "asked", "settings"),
    [
        (sent(chat("a")), sent(chat(f"b {KEY}"), f"/v1/chat?key={KEY}"), {}),
        (sent({}), sent({KEY: 1}, headers={"authorization": f"Bearer {KEY}"}), {}),
        (sent(), sent(path=f"/{KEY}", headers={"x-api-key": KEY}), {"match_on": ["url", "headers.x-api-key"]}),
        (sent(chat("a")), sent(chat(f"b {KEY[:8]}")), {"secrets": [KEY[:8]]}),
        (scrubbed(cassette(sent(chat(f"Who has {KEY}?"))), [KEY]), sent(chat(f"Who had {KEY}?")), {}),
        (scrubbed(cassette(sent({"a": 1}, f"/{KEY}/a")), [KEY]), sent({"a": 2}, f"/{KEY}/a"), {}),
    ],
)
def test_a_miss_shows_no_secret(stored, asked, settings):
    missed = miss(stored, asked, **settings)
    assert KEY[:8] not in str(missed) + missed.response.body.decode()


def counted(monkeypatch, module, name):
    calls, real = [], getattr(module, name)
    monkeypatch.setattr(module, name, lambda *given: calls.append(1) or real(*given))
    return calls


@pytest.mark.parametrize("tail", ["", f" for {ORG}"])
def test_the_work_for_a_request_does_not_grow_with_the_cassette(monkeypatch, tail):
    bodies = [chat(f"Question {number}{tail}") for number in range(300)]
    stored = scrubbed(cassette(*map(sent, bodies)), [ORG])
    parsed, compared = counted(monkeypatch, request_key, "as_data"), counted(monkeypatch, index, "fits")
    found = matcher(stored)
    assert [answer(found, sent(body)) for body in bodies] == list(range(300))
    assert not parsed
    found = matcher(stored)
    assert [answer(found, sent(content=json.dumps(body))) for body in bodies[::-1]] == list(range(300))[::-1]
    assert len(parsed) + len(compared) <= 4 * 300
