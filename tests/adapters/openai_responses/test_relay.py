"""Passthrough: what reaches the provider, and what reaches the caller."""

import asyncio

import pytest

from ocx.adapters.openai_responses.adjacency import with_adjacent_results

CHATGPT = {"baseUrl": "https://chatgpt.com/backend-api/codex", "authMode": "forward", "connectTo": "127.0.0.1:9"}
DELTA = {"type": "response.output_text.delta", "delta": "Hi", "novel": [1]}
MESSAGE = {"type": "message", "id": "msg_1", "content": [{"type": "output_text", "text": "Hi"}]}
WHOLE = {"id": "r", "status": "completed", "output": [MESSAGE], "usage": {"input_tokens": 3, "output_tokens": 1}}
COMPLETED = {"type": "response.completed", "response": WHOLE}
STATE = {"type": "reasoning", "id": "rs_1", "summary": [], "encrypted_content": "foreign"}
REFUSED = (400, {"error": {"type": "invalid_request_error", "code": "invalid_encrypted_content", "message": "No."}})


async def test_unknown_fields_pass_both_ways(gateway):
    server = gateway([DELTA, {"type": "response.novel"}, COMPLETED])
    events, end = await server.relay(stream=True, novel={"a": 1}, previous_response_id="r0")
    assert server.sent == {"model": "m", "input": "hi", "stream": True, "novel": {"a": 1}, "previous_response_id": "r0"}
    assert events == [DELTA, {"type": "response.novel"}, COMPLETED]
    assert (end.finish, end.usage.input_tokens) == ("stop", 3)


async def test_a_whole_body_is_one_block(gateway):
    assert (await gateway(WHOLE).relay())[0] == [WHOLE]


async def test_a_body_in_answer_to_a_streamed_request_becomes_events(gateway):
    events, _ = await gateway(WHOLE).relay(stream=True)
    assert [event["type"][9:] for event in events] == ["created", "output_item.added", "output_item.done", "completed"]
    assert (events[2]["item"], events[3]["response"]) == (MESSAGE, WHOLE)


async def test_chatgpts_forced_stream_becomes_the_body_that_was_asked_for(gateway):
    last = {"type": "response.completed", "response": WHOLE | {"output": []}}
    server = gateway([DELTA, {"type": "response.output_item.done", "item": MESSAGE}, last], **CHATGPT)
    assert (await server.relay())[0] == [WHOLE]
    assert server.sent["stream"] is True


async def test_half_a_surrogate_pair_in_a_collected_item_is_replaced(gateway):
    done = {"type": "response.output_item.done", "item": {"type": "message", "content": [{"text": "a\ud83d"}]}}
    (body,), _ = await gateway([done, {"type": "response.completed", "response": {"output": []}}], **CHATGPT).relay()
    assert body["output"][0]["content"] == [{"text": "a\ufffd"}]


@pytest.mark.parametrize(
    ("last", "code"),
    [
        ([], "STREAM_TRUNCATED"),
        ([{"type": "error", "code": "rate_limit_exceeded", "message": "Slow down, test-key."}], "RATE_LIMITED"),
        ([{"type": "response.failed", "response": {"error": {"code": "insufficient_quota"}}}], "QUOTA_EXCEEDED"),
        ([{"type": "response.failed"}], "SERVER_ERROR"),
        ([{"type": "response.completed", "response": {"status": "failed"}}], "SERVER_ERROR"),
    ],
)
async def test_a_failure_is_one_normalised_error_and_never_a_block(gateway, last, code):
    events, end = await gateway([DELTA, *last]).relay(stream=True)
    assert (events, end.code) == ([DELTA], code)
    assert "test-key" not in repr(end)


async def test_a_cut_off_call_never_becomes_a_done_item(gateway):
    call = {"type": "function_call", "call_id": "c", "name": "f", "arguments": "", "status": "incomplete"}
    last = {"type": "response.incomplete", "response": {"incomplete_details": {"reason": "max_output_tokens"}}}
    events, end = await gateway([{"type": "response.output_item.done", "item": call}, last]).relay(stream=True)
    assert (events, end.finish) == ([last], "length")


async def test_a_fired_signal_cancels(gateway):
    (signal := asyncio.Event()).set()
    events, end = await gateway([DELTA, COMPLETED]).relay(signal=signal, stream=True)
    assert (events, end.code) == ([], "CANCELLED")


@pytest.mark.parametrize(
    "body",
    [
        {"input": 3},
        {"input": ["hi"]},
        {"tools": {}},
        {"tools": [{"type": "function"}]},
        {"input": [{"type": "custom_tool_call", "name": "x"}]},
    ],
)
async def test_a_malformed_body_is_refused_unsent(gateway, body):
    server = gateway()
    assert ((await server.relay(**body))[1].code, server.requests) == ("INVALID_REQUEST", [])


async def test_unstored_items_lose_their_ids_and_reasoning_is_cleaned(gateway):
    server = gateway()
    ours = {"type": "reasoning", "id": "rs_2", "status": "x", "encrypted_content": "ocxr1:e30=", "content": [{}]}
    reference = {"type": "item_reference", "id": "msg_0"}
    await server.relay(store=False, input=[STATE, ours, reference], reasoning={"effort": "low", "summary": "none"})
    assert server.sent["reasoning"] == {"effort": "low"}
    assert server.sent["input"] == [
        {"type": "reasoning", "summary": [], "encrypted_content": "foreign"},
        {"type": "reasoning", "summary": [], "content": []},
        reference,
    ]


@pytest.mark.parametrize(
    ("config", "kept"),
    [
        ({}, {"previous_response_id", "metadata", "conversation", "user"}),
        ({"authMode": "forward"}, {"conversation", "user"}),
        (CHATGPT, {"conversation", "stream"}),
        ({"statelessResponses": True}, {"user", "store"}),
    ],
)
async def test_each_destination_drops_what_it_refuses(gateway, config, kept):
    server = gateway(**config)
    await server.relay(previous_response_id="r", metadata={}, conversation="c", user="u")
    assert server.sent.keys() - {"model", "input"} == kept


@pytest.mark.parametrize(
    ("base", "relayed"),
    [
        ("https://chatgpt.com/backend-api/codex", True),
        ("https://ChatGPT.com:443/backend-api/codex/", True),
        ("http://chatgpt.com/backend-api/codex", False),
        ("https://chatgpt.com:8443/backend-api/codex", False),
        ("https://chatgpt.com.example/backend-api/codex", False),
        ("https://chatgpt.com/backend-api/codex/x", False),
        ("https://chatgpt.com/backend-api/codex?to=x", False),
    ],
)
async def test_the_callers_token_reaches_chatgpts_backend_alone(gateway, base, relayed):
    server = gateway(**CHATGPT | {"baseUrl": base})
    await server.relay({"Authorization": "Bearer mine", "Cookie": "a=b"})
    headers = server.requests[0].headers
    assert (headers.get("authorization"), headers.get("cookie")) == ("Bearer mine" if relayed else None, None)


async def test_retry_on_429_sends_the_same_bytes(gateway):
    server = gateway((429, {}), WHOLE, retryOn429={})
    assert (await server.relay())[1].finish == "stop"
    first, second = server.requests
    assert (first.content, first.headers) == (second.content, second.headers)


@pytest.mark.parametrize("kind", ["openai-responses", "azure"])
@pytest.mark.parametrize(
    "refusal",
    [
        REFUSED,
        (400, {"error": {"code": None, "message": "The encrypted content for rs_1 could not be verified."}}),
        (400, {"code": "invalid-argument", "error": "Could not decrypt the content."}),
    ],
)
async def test_refused_state_is_given_up_with_its_id(gateway, kind, refusal):
    server = gateway(refusal, WHOLE, adapter=kind)
    assert (await server.relay(input=[STATE, MESSAGE]))[1].finish == "stop"
    assert (len(server.requests), server.sent["input"]) == (2, [{"type": "reasoning", "summary": []}, MESSAGE])


async def test_nothing_is_sent_again_if_there_is_no_state_to_give_up(gateway):
    server = gateway(REFUSED, WHOLE)
    assert ((await server.relay(input=[MESSAGE]))[1].code, len(server.requests)) == ("INVALID_REQUEST", 1)


async def test_a_thread_does_not_offer_refused_state_twice_and_keeps_new_state(gateway):
    server, fresh = gateway(REFUSED, WHOLE), STATE | {"encrypted_content": "fresh"}
    await server.relay({"thread-id": "a"}, input=[STATE])
    await server.relay({"thread-id": "a"}, input=[STATE, fresh])
    assert server.sent["input"] == [{"type": "reasoning", "summary": []}, fresh]
    await server.relay({"thread-id": "b"}, input=[STATE])
    assert server.sent["input"] == [STATE]


def history(spelled):
    """A capital is a call, its small letter the output, and a digit a note."""
    kinds = {str.isupper: "function_call", str.islower: "function_call_output", str.isdigit: "message"}
    return [{"type": kind, "call_id": c.upper()} for c in spelled for test, kind in kinds.items() if test(c)]


@pytest.mark.parametrize(("given", "sent"), [("A1Bab", "ABab1"), ("0A1a2BC3b4c5", "0Aa12BCbc345")])
async def test_deepseek_gets_each_batch_together_and_a_tolerant_provider_the_old_order(gateway, given, sent):
    strict, tolerant = gateway(preset="deepseek"), gateway()
    for server in (strict, tolerant):
        await server.relay(input=history(given))
    assert (strict.sent["input"], tolerant.sent["input"]) == (history(sent), history(given))


@pytest.mark.parametrize("given", ["A1aA2a", "A1aa", "A1aB", "A1ab", "a1A", "A1Bba", "A1BaCbc"])
def test_an_ambiguous_history_stays_as_it_is(given):
    assert with_adjacent_results(history(given)) == history(given)
