"""The fronts, with the vendors' SDKs as referees."""

import json

import anthropic
import httpx2
import openai
import pytest
from msgspec.structs import replace

import ocx
from ocx.contract import request as rq
from ocx.harness.gateway.fronts import FRONTS, Unsayable
from ocx.harness.kit import ReceivedRequest, Script, ScriptedCall
from ocx.harness.wires import wire_for

CHAT, RESPONSES, MESSAGES = FRONTS
CALLS = [
    ScriptedCall("c1", "weather", {"city": "Zürich"}, ['{"city":', '"Zürich"}']),
    ScriptedCall("c2", "now", {}, ["{}"]),
]
FULL = Script(["Hel", "lo"], ["Hm", "m"], CALLS, "tool_calls")
SSE = "text/event-stream"


def encoded(name, script=FULL, streamed=True):
    return wire_for(name).encode(script, ocx.Request("m", stream=streamed)).body


def read(name, body, streamed=True, broken=False):
    return FRONTS[name].read(200, SSE if streamed else "application/json", body, streamed=streamed, broken=broken)


def meaning(reading):
    answer = ocx.fold(reading.events)
    return answer.text, [(call.id, call.name, call.arguments) for call in answer.calls]


def by_sdk(name, body, streamed=True):
    headers = {"content-type": SSE if streamed else "application/json"}
    http = httpx2.Client(transport=httpx2.MockTransport(lambda _: httpx2.Response(200, headers=headers, content=body)))
    sdk = (anthropic.Anthropic if name == MESSAGES else openai.OpenAI)(
        api_key="k", base_url="http://127.0.0.1:9", http_client=http, max_retries=0
    )
    api, final, asked = {
        CHAT: lambda: (sdk.chat.completions, "get_final_completion", {"messages": []}),
        RESPONSES: lambda: (sdk.responses, "get_final_response", {"input": "hi"}),
        MESSAGES: lambda: (sdk.messages, "get_final_message", {"messages": [], "max_tokens": 9}),
    }[name]()
    if streamed:
        with api.stream(model="m", **asked) as stream:
            list(stream)
            got = getattr(stream, final)()
    else:
        got = api.create(model="m", **asked)
    if name == CHAT:
        message = got.choices[0].message
        calls = [(c.id, c.function.name, json.loads(c.function.arguments)) for c in message.tool_calls or ()]
        return message.content or "", calls
    if name == RESPONSES:
        calls = [(c.call_id, c.name, json.loads(c.arguments)) for c in got.output if c.type == "function_call"]
        return got.output_text, calls
    text = "".join(block.text for block in got.content if block.type == "text")
    return text, [(block.id, block.name, block.input) for block in got.content if block.type == "tool_use"]


@pytest.mark.parametrize("name", FRONTS)
@pytest.mark.parametrize("streamed", [True, False])
@pytest.mark.parametrize("script", [FULL, Script(["[DONE]", "a\u2028😀"])])
def test_an_encoded_answer_has_no_flaw_and_agrees_with_the_sdk(name, streamed, script):
    reading = read(name, body := encoded(name, script, streamed), streamed)
    answer = ocx.fold(reading.events)
    assert reading.flaws == []
    assert meaning(reading) == by_sdk(name, body, streamed)
    assert (answer.reasoning, answer.terminal.finish) == ("".join(script.thinking), script.finish)
    assert answer.terminal.usage == ocx.Usage(11, 7)


@pytest.mark.parametrize("name", FRONTS)
def test_the_vendors_own_answers_have_no_flaw_and_agree_with_the_sdk(corpus, name):
    hosts = ("api.openai.com", "api.anthropic.com")
    cases = [c for c in corpus(name) if c["kind"] == "generate" and c["host"] in hosts and c["expect"]]
    cases = [c for c in cases if c["expect"].get("terminal") == "done"]
    found = {}
    for case in cases:
        reading, expect = read(name, case["response"]["body"].encode(), case["stream"]), case["expect"]
        calls = [
            (call["id"], call["name"], call["arguments"])
            for call in expect["tool_calls"]
            if "arguments_raw" not in call
        ]
        expected = (expect["text"] + (expect.get("refusal") or ""), calls)
        if reading.flaws or meaning(reading) != expected or reading.events[-1].type != "done":
            found[case["id"]] = [flaw.check for flaw in reading.flaws] or reading.events[-1]
    assert len(cases) > 20
    assert found == {}


def swap(old, new, count=1):
    return lambda body: body.replace(old.encode(), new.encode(), count)


def drop(word):
    return lambda body: b"".join(f + b"\n\n" for f in body.split(b"\n\n") if f and word.encode() not in f)


DAMAGE = [
    (CHAT, swap('"created":1800000000,', "", -1), "`created`"),
    (CHAT, swap('"object":"chat.completion.chunk",', "", -1), "`object`"),
    (CHAT, swap('[{"index":0,"function"', '[{"function"'), "tool_call.index"),
    (CHAT, swap('[{"index":0,"function"', '[{"index":0,"id":"c1","function"'), "sent again"),
    (CHAT, swap('[{"index":1,', '[{"index":0,', -1), "count up"),
    (CHAT, swap('"id":"c1",', ""), "no id"),
    (CHAT, swap('"type":"function",', "", -1), "`type`"),
    (CHAT, swap('"role":"assistant",', ""), "role"),
    (CHAT, swap('"choices":[],', ""), "`choices`"),
    (CHAT, swap('"finish_reason":"tool_calls"', '"finish_reason":"odd"'), "finish reason is not"),
    (CHAT, drop('"finish_reason":"tool_calls"'), "no finish reason"),
    (CHAT, swap("data: [DONE]", 'data: {"error":{"message":"late"}}'), "failure follows"),
    (CHAT, lambda body: body + body, "follows the end"),
    (CHAT, swap('"c2"', '"c1"'), "same id"),
    (CHAT, swap('"choices":[{"index":0', '"choices":[{"index":1', -1), "other than 0"),
    (RESPONSES, swap('"type":"output_text","text":"",', '"type":"output_text",'), "part.text"),
    (RESPONSES, swap('"output_index":3', '"output_index":5', -1), "count up"),
    (RESPONSES, swap('"item_id":"msg_1","output_index":1', '"item_id":"rs_1","output_index":0', -1), "does not fit"),
    (RESPONSES, swap('"output":[{', '"output":[],"other":[{'), "does not list"),
    (RESPONSES, drop("response.created"), "response.created"),
    (RESPONSES, drop("response.content_part.added"), "never added"),
    (RESPONSES, drop("response.output_item.added"), "not open"),
    (RESPONSES, drop("response.output_item.done"), "never closed"),
    (RESPONSES, swap("resp_1", "resp_2"), "response's id"),
    (RESPONSES, swap('"id":"msg_1"', '"id":"msg_2"'), "item's id"),
    (RESPONSES, swap('"item_id":"msg_1"', '"item_id":"x"'), "item_id"),
    (RESPONSES, swap("Hello", "Bye", -1), "contradicts"),
    (RESPONSES, swap("event: response.in_progress", "event: other"), "name differs"),
    (RESPONSES, lambda body: body.rstrip(), "blank line"),
    (MESSAGES, drop("message_start"), "message_start"),
    (MESSAGES, drop("content_block_start"), "not open"),
    (MESSAGES, drop("content_block_stop"), "never closed"),
    (MESSAGES, drop("message_delta"), "no stop reason"),
    (MESSAGES, swap("event: content_block_delta\n", "", -1), "name differs"),
    (MESSAGES, swap('"index":3', '"index":4', -1), "count up"),
    (MESSAGES, swap('"text_delta","text"', '"thinking_delta","thinking"'), "does not fit"),
    (MESSAGES, swap(',"usage":{"output_tokens":7}', ""), "`usage`"),
    (MESSAGES, swap('"model":"m",', ""), "message.model"),
    (MESSAGES, lambda body: body + b"data: [DONE]\n\n", "[DONE]"),
    *((name, swap('"lo"', '"lo'), "not a JSON object") for name in FRONTS),
    *((name, lambda _, name=name: encoded(name, streamed=False), "one JSON body") for name in FRONTS),
]


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize(("name", "damage", "words"), DAMAGE)
def test_a_flaw_breaks_clients_where_the_sdk_raises_or_misreads(name, damage, words):
    flaws = read(name, body := damage(encoded(name))).flaws
    try:
        breaks = by_sdk(name, body) != meaning(read(name, encoded(name)))
    except Exception:
        breaks = True
    assert {flaw.breaks_clients for flaw in flaws if words in flaw.check} >= {breaks}
    assert any(flaw.breaks_clients for flaw in flaws) == breaks


@pytest.mark.parametrize("name", FRONTS)
def test_a_cut_fails_only_before_the_sign_of_completion(name):
    response = wire_for(name).encode(Script(["Hi"]), ocx.Request("m"))
    point = wire_for(name).completion_point(response)
    for size in range(len(response.body)):
        reading = read(name, response.body[:size], broken=True)
        assert (reading.events[-1].type, reading.flaws) == ("done" if size >= point else "error", [])


@pytest.mark.parametrize("name", FRONTS)
def test_an_error_keeps_its_message_and_a_later_finish_does_not_undo_it(name):
    wire = wire_for(name)
    refused = FRONTS[name].read(429, "", wire.refusal(429, "Slow").body, streamed=True, broken=False)
    in_band = read(name, wire.stream_error("Slow") + encoded(name))
    assert [(event.type, event.message) for event in refused.events + in_band.events] == [("error", "Slow")] * 2


@pytest.mark.parametrize("name", FRONTS)
@pytest.mark.parametrize("finish", ["tool_calls", "length"])
def test_a_broken_call_is_released_unless_the_turn_was_cut_short(name, finish):
    events = read(name, encoded(name, Script(calls=[ScriptedCall("c", "f", {}, ['{"a":'])], finish=finish))).events
    assert (ocx.ToolCallEnd("c") in events, events[-1].finish) == (finish == "tool_calls", finish)


@pytest.mark.parametrize("name", FRONTS)
def test_the_halves_of_a_surrogate_pair_are_joined(name):
    reading = read(name, encoded(name, Script(["a<", ">b"])).replace(b"<", rb"\ud83d").replace(b">", rb"\ude00"))
    assert (meaning(reading)[0], reading.flaws) == ("a😀b", [])


@pytest.mark.parametrize("name", FRONTS)
def test_a_request_with_a_folded_answer_is_valid_and_reads_back(name):
    front, wire = FRONTS[name], wire_for(name)
    answer = ocx.fold(read(name, encoded(name).replace(b'"id":"rs_1"', b'"id":"rs_1","encrypted_content":"e"')).events)
    messages = [
        rq.Message("system", "Be brief."),
        rq.Message(
            "user",
            [rq.TextPart("Look"), rq.ImagePart("data:image/png;base64,AAAA", None if name == "anthropic" else "low")],
        ),
        answer.message,
        *(rq.Message("tool", [rq.ToolResultPart(call.id, [rq.TextPart("ok")])]) for call in CALLS),
    ]
    tools = [rq.Tool("weather", "Says it", {"type": "object"})]
    request = rq.Request(
        wire.model, messages, max_tokens=3000, tools=tools, tool_choice="auto", reasoning=rq.Reasoning("low")
    )
    received = ReceivedRequest("POST", f"/v1{front.path}", front.headers("k"), json.dumps(front.body(request)).encode())
    back = wire.read_request(received)
    sent = [part for message in messages for part in message.parts if not isinstance(part, rq.ProviderBlockPart)]
    assert wire.carries_key(received, "k") and list(wire.problems(received)) == []
    assert [part for message in back.messages for part in message.parts] == sent
    assert ([replace(tool, strict=None) for tool in back.tools], back.tool_choice, back.max_tokens) == (
        tools,
        "auto",
        3000,
    )
    assert bool(answer.parts[0].signature) == front.carries_signatures
    with pytest.raises(Unsayable, match="prompt"):
        front.body(rq.Request("m", prompt="Once"))


def test_arguments_that_follow_the_end_of_their_block_are_kept_as_the_sdk_keeps_them():
    frames = encoded(MESSAGES, Script(calls=CALLS[:1], finish="tool_calls")).split(b"\n\n")
    stop = next(at for at, frame in enumerate(frames) if b"content_block_stop" in frame)
    frames.insert(stop - 1, frames.pop(stop))
    body = b"\n\n".join(frames)
    assert meaning(read(MESSAGES, body)) == by_sdk(MESSAGES, body) == ("", [("c1", "weather", {"city": "Zürich"})])


def test_an_ending_with_no_start_is_a_failure_as_it_is_to_the_sdk():
    assert read(MESSAGES, drop("message_start")(encoded(MESSAGES, Script([])))).events[-1].type == "error"
