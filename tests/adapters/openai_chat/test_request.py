import json

import pytest

import ocx
from ocx.adapters.openai_chat.presets import PRESETS

HI = [ocx.Message("user", "hi")]


def sent(config, model="m", messages=HI, **fields):
    adapter = ocx.create({"adapter": "openai-chat", **config})
    return adapter.build_request(ocx.Request(model, messages, **fields), ocx.Access("key"))


def body(config, *arguments, **fields):
    return json.loads(sent(config, *arguments, **fields).body)


@pytest.mark.parametrize(
    ("base", "url"),
    [
        ("http://127.0.0.1/", "http://127.0.0.1/chat/completions"),
        ("http://127.0.0.1/v1/chat/completions/", "http://127.0.0.1/v1/chat/completions"),
        ("http://127.0.0.1/a?api-version=1", "http://127.0.0.1/a/chat/completions?api-version=1"),
    ],
)
def test_the_url(base, url):
    assert sent({"baseUrl": base}).url == url


def test_configured_headers_win():
    assert sent({"preset": "ollama", "headers": {"Authorization": "Basic x"}}).headers["authorization"] == "Basic x"


@pytest.mark.parametrize("preset", PRESETS)
async def test_every_preset_is_valid_with_a_key(preset):
    assert (await ocx.create({"preset": preset, "apiKey": "k"}).validate_config()).valid


def test_the_output_limit_is_the_callers_then_the_models_then_the_providers():
    config = {"preset": "ollama", "defaultMaxOutputTokens": 1, "modelMaxOutputTokens": {"big": 2}}
    limits = [
        body(config, model, max_tokens=own)["max_tokens"] for model, own in (("m", None), ("big", None), ("big", 3))
    ]
    assert limits == [1, 2, 3]
    assert "max_tokens" not in body({"preset": "ollama"})


@pytest.mark.parametrize(
    ("preset", "model", "effort", "dropped"),
    [
        ("openai", "gpt-4.1", None, set()),
        ("openai", "gpt-5.5", "none", set()),
        ("openai", "gpt-5.5", "low", {"temperature", "presence_penalty"}),
        ("xai", "grok-4.6", None, {"stop", "presence_penalty"}),
        ("kimi", "kimi-k3.1", None, {"temperature", "presence_penalty"}),
    ],
)
def test_settings_that_a_provider_refuses_are_dropped(preset, model, effort, dropped):
    settings = {"temperature": 0.5, "presence_penalty": 1, "stop": ["."]}
    assert (
        settings.keys() - body({"preset": preset}, model, reasoning=ocx.Reasoning(effort), **settings).keys() == dropped
    )


def test_optional_fields_go_only_to_a_provider_that_opts_in():
    fields = {"tools": [ocx.Tool("f")], "parallel_tool_calls": False, "prompt_cache_key": "c"}
    optional = {"parallel_tool_calls", "prompt_cache_key"}
    assert optional <= body({"preset": "openai"}, **fields).keys()
    assert not optional & body({"preset": "groq"}, **fields).keys()
    assert "tool_choice" not in body({"preset": "openai"}, tool_choice="auto")


def test_a_developer_message_keeps_its_place_unless_the_template_needs_one_leading_system_message():
    messages = [*HI, ocx.Message("developer", "d"), ocx.Message("system", "s"), ocx.Message("assistant", ""), *HI]
    assert [each["content"] for each in body({"preset": "groq"}, messages=messages)["messages"]] == [
        "s",
        "hi",
        "d",
        "hi",
    ]
    assert [each["content"] for each in body({"preset": "vllm"}, messages=messages)["messages"]] == [
        "d\n\ns",
        "hi",
        "hi",
    ]


def test_reasoning_is_replayed_only_where_it_is_wanted_and_never_missing_for_deepseek():
    call = ocx.ToolCallPart("1", "f")
    thought, lost = ([*HI, ocx.Message("assistant", parts)] for parts in ([ocx.ThinkingPart("hm"), call], [call]))
    assert "reasoning_content" not in body({"preset": "groq"}, messages=thought)["messages"][1]
    assert body({"preset": "deepseek"}, messages=lost)["messages"][1]["reasoning_content"] == " "


def test_more_tools_than_the_provider_takes_are_refused():
    with pytest.raises(ocx.AppError, match=r"UNSUPPORTED.*128"):
        sent({"preset": "groq"}, tools=[ocx.Tool(f"f{number}") for number in range(129)])
