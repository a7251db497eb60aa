import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

import ocx
from ocx.contract.request import (
    ImagePart,
    Message,
    ProviderBlockPart,
    Reasoning,
    ResponseFormat,
    TextPart,
    ThinkingPart,
    Tool,
)
from ocx.harness.subjects.features import FEATURES
from ocx.harness.suite.conversations.generated import conversations
from ocx.harness.suite.samples import Samples
from ocx.harness.wires.anthropic import WIRE
from ocx.harness.wires.anthropic.validator import problems
from ocx.runtime.turn import Access

HOST = {"baseUrl": "https://api.anthropic.com"}
HI = Message("user", "hi")
SIGNATURE = "c2lnbmF0dXJlIG9mIGEgYmxvY2s="
MODELS = [
    *(f"claude-opus-{version}" for version in ("4-20250514", "4-5-20251101", "4-6", "4-7", "5", "5-5", "5-6")),
    *(f"claude-sonnet-{version}" for version in ("4-5", "4-6", "5", "5-5", "5-6")),
    *("claude-haiku-5-5", "claude-fable-5-1", "claude-mythos-5", "anthropic/claude-opus-4.8", "smol"),
]
EFFORTS = [None, "none", "minimal", "low", "medium", "high", "xhigh", "max"]


def sent(model="claude-haiku-4-5", messages=(HI,), config=None, effort=None, **fields):
    """The body of a request that the validator takes."""
    adapter = ocx.create({"adapter": "anthropic", "baseUrl": "http://127.0.0.1:9", "apiKey": "k", **(config or {})})
    request = ocx.Request(model, list(messages), reasoning=effort and Reasoning(effort), **fields)
    outgoing = adapter.build_request(request, Access("k"))
    body = json.loads(outgoing.body)
    assert list(problems(body, outgoing.headers)) == []
    return body


@pytest.mark.parametrize("model", MODELS)
def test_every_effort_with_every_setting_is_valid(model):
    messages = [Message("system", "Be brief."), HI, Message("assistant", "Well, ")]
    for effort in EFFORTS:
        for config in (None, HOST):
            body = sent(model, messages, config, effort, temperature=1.7, top_p=0.5, top_k=3, max_tokens=100)
            assert body["max_tokens"] >= 100


@pytest.mark.parametrize(
    ("effort", "manual", "adaptive"),
    [
        ("minimal", (9216, 1024), (12288, "low")),
        ("low", (12288, 4096), (12288, "low")),
        ("medium", (16384, 8192), (16384, "medium")),
        ("high", (24576, 16384), (24576, "high")),
        ("xhigh", (32000, 24576), (32768, "xhigh")),
        ("max", (32000, 27904), (40192, "max")),
    ],
)
def test_effort_sets_the_budget_and_the_limit(effort, manual, adaptive):
    body = sent("claude-opus-4-20250514", effort=effort)
    assert (body["max_tokens"], body["thinking"]["budget_tokens"]) == manual
    body = sent("claude-opus-4-7", effort=effort)
    assert (body["max_tokens"], body["output_config"]["effort"]) == adaptive


def test_limits_come_from_the_caller_and_the_config():
    assert sent()["max_tokens"] == 8192
    assert sent("claude-opus-4-7", effort="max", max_tokens=50)["max_tokens"] == 50
    body = sent(effort="max", config={"defaultMaxOutputTokens": 64000})
    assert (body["max_tokens"], body["thinking"]["budget_tokens"]) == (64000, 32000)
    assert "thinking" not in sent(effort="high", config={"noReasoningModels": ["claude-haiku*"]})


@pytest.mark.parametrize(
    ("model", "thinking", "output"),
    [
        ("claude-opus-4-8", None, None),
        ("claude-opus-5", {"type": "disabled"}, None),
        ("claude-sonnet-5-5", {"type": "between_tools"}, None),
        ("claude-fable-5", {"type": "adaptive", "display": "summarized"}, {"effort": "low"}),
    ],
)
def test_thinking_is_turned_off_as_each_model_allows(model, thinking, output):
    body = sent(model, effort="none")
    assert (body.get("thinking"), body.get("output_config")) == (thinking, output)


def test_only_this_wires_signed_blocks_return():
    parts = [
        ThinkingPart("unsigned"),
        ThinkingPart("an item id", "rs_0123456789abcdef0123"),
        ProviderBlockPart("openai-responses", {"type": "reasoning"}),
        TextPart("Signed elsewhere.", signature=SIGNATURE),
        ThinkingPart("kept", SIGNATURE),
    ]
    assert sent(messages=[HI, Message("assistant", parts), HI])["messages"][1]["content"] == [
        {"type": "text", "text": "Signed elsewhere."},
        {"type": "thinking", "thinking": "kept", "signature": SIGNATURE},
        {"type": "text", "text": "(empty)"},
    ]


def test_a_paused_turn_is_sent_back_as_it_is():
    block = {"type": "server_tool_use", "id": "srvtoolu_1", "name": "web_search", "input": {}}
    body = sent("claude-sonnet-4-6", [HI, Message("assistant", [ProviderBlockPart("anthropic", block)])])
    assert body["messages"][-1] == {"role": "assistant", "content": [block]}


def test_cache_marks_stay_within_four():
    messages = [Message("system", "Rules."), *[HI, Message("assistant", "ok")] * 3, HI]
    for config, at_top in ((HOST, True), ({"cacheRetention": "long"}, False)):
        body = sent(messages=messages, config=config, tools=[Tool("a"), Tool("b")])
        assert (json.dumps(body).count("cache_control"), "cache_control" in body) == (4, at_top)
    assert "cache_control" not in json.dumps(sent(messages=messages))


def test_an_enforced_schema_closes_its_objects():
    inner = {"type": "object", "properties": {"items": {"type": "string"}}}
    body = sent(response_format=ResponseFormat("json_schema", {"type": "array", "items": inner}))
    assert body["output_config"]["format"]["schema"]["items"] == {**inner, "additionalProperties": False}


@pytest.mark.parametrize(
    "fields",
    [
        {"response_format": ResponseFormat("json_object")},
        {"assistant_prefill": "So", "effort": "low"},
        {"stop": ["\n"]},
        {"messages": [Message("user", [ImagePart("data:image/bmp;base64,AAAA")])]},
    ],
)
def test_what_the_wire_cannot_honour_is_refused(fields):
    with pytest.raises(ocx.AppError, match="UNSUPPORTED"):
        sent(**fields)


def test_an_api_key_in_the_environment_is_neither_an_oauth_token_nor_a_gateways(monkeypatch):
    monkeypatch.setenv("ANTHROPIC_API_KEY", "from-the-environment")
    monkeypatch.delenv("ANTHROPIC_AUTH_TOKEN", raising=False)
    configs = [{}, {"authMode": "oauth"}, {"baseUrl": "http://127.0.0.1:9"}]
    keys = [ocx.create({"adapter": "anthropic", **config}).config.api_key for config in configs]
    assert keys == ["from-the-environment", None, None]


USE = {"role": "assistant", "content": [{"type": "tool_use", "id": "a", "name": "f", "input": {}}]}
RESULT = {"type": "tool_result", "tool_use_id": "a", "content": "ok"}
USER = {"role": "user", "content": "hi"}


@pytest.mark.parametrize(
    ("fields", "complaint"),
    [
        ({"max_tokens": None}, "max_tokens is required"),
        ({"thinking": {"type": "enabled", "budget_tokens": 2000}}, "above thinking.budget_tokens"),
        ({"thinking": {"type": "adaptive"}}, "no adaptive thinking"),
        ({"model": "claude-opus-5-5", "thinking": {"type": "adaptive", "display": "updates"}}, "needs its beta"),
        ({"model": "claude-opus-4-7", "temperature": 0}, "no sampling"),
        ({"model": "claude-opus-4-6", "messages": [USER, {"role": "assistant", "content": "So"}]}, "no prefill"),
        ({"messages": [{"role": "system", "content": "x"}, USER]}, "role that is not allowed"),
        ({"messages": [USER, USE, {"role": "user", "content": [{"type": "text", "text": "x"}, RESULT]}]}, "come first"),
        ({"messages": [{"role": "user", "content": [RESULT]}]}, "must answer"),
        ({"messages": [USER, USE, {"role": "user", "content": [RESULT]}] * 2}, "must be unique"),
        ({"messages": [USER, {"role": "assistant", "content": [{"type": "thinking"}]}, USER]}, "its signature"),
        ({"tools": [{"name": "f", "input_schema": {"type": "object", "anyOf": []}}]}, "no union"),
    ],
)
def test_the_validator_refuses_what_the_provider_does(fields, complaint):
    body = {"model": "claude-haiku-4-5", "max_tokens": 2000, "messages": [USER], **fields}
    assert complaint in "; ".join(problems(body, {"anthropic-version": "2023-06-01"}))


@given(conversations(Samples(WIRE), set(FEATURES)), st.sampled_from(MODELS), st.sampled_from([None, HOST]))
def test_any_conversation_is_valid_for_any_model_or_refused(asked, model, config):
    try:
        assert sent(model, asked.messages, config, asked.effort, tools=asked.tools, tool_choice=asked.tool_choice)
    except ocx.AppError as error:
        assert (error.code, asked.tool_choice in (None, "auto", "none")) == ("UNSUPPORTED", False)
