import json

import msgspec
import pytest

import ocx
from ocx.adapters.kiro.conversation import Side, check
from ocx.runtime.turn import Access

HI = [ocx.Message("user", "Hi.")]
COMPLETION = "codex_kiro_final_answer"
USE, RESULT = {"toolUseId": "a"}, {"toolUseId": "a"}


def body_of(kiro, messages=HI, model="claude-sonnet-4.5", config=(), **fields):
    request = ocx.Request(model, messages, **fields)
    return json.loads(kiro.adapter(**dict(config)).build_request(request, Access("key")).body)


def user_turns(body):
    state = body["conversationState"]
    return [entry["userInputMessage"] for entry in [*state.get("history", ()), state["currentMessage"]][::2]]


def offered(body):
    return [tool["toolSpecification"] for tool in user_turns(body)[-1]["userInputMessageContext"]["tools"]]


def with_images(*turns):
    messages = []
    for turn in turns:
        images = [ocx.ImagePart(f"data:image/jpg;base64,{data}") for data in turn]
        messages += [ocx.Message("user", images), ocx.Message("assistant", "Seen.")]
    return messages[:-1]


@pytest.mark.parametrize(
    ("counts", "size", "kept"),
    [([20], 4, [20]), ([21], 4, [20]), ([5, *[19] * 5, 2], 4, [3, *[19] * 5, 2]), ([2, 2], 6 * 2**20, [1, 2])],
)
def test_past_an_image_cap_the_oldest_go_and_leave_a_marker(kiro, counts, size, kept):
    given = [[f"{number:04}".ljust(size, "A") for number in range(count)] for count in counts]
    turns = user_turns(body_of(kiro, with_images(*given)))
    for turn, images, count in zip(turns, given, kept, strict=True):
        assert [image["source"]["bytes"][:4] for image in turn["images"]] == [data[:4] for data in images[-count:]]
        assert {image["format"] for image in turn["images"]} == {"jpeg"}
        assert ("left out" in turn["content"]) == (count < len(images))


@pytest.mark.parametrize(("count", "padding", "kept"), [(48, 0, 48), (50, 0, 48), (5, 30_000, 3)])
def test_past_a_catalog_cap_the_tail_goes_and_the_model_is_told(kiro, count, padding, kept):
    names = [f"tool{number:02}" for number in range(count)]
    body = body_of(kiro, tools=[ocx.Tool(name, parameters={"description": "x" * padding}) for name in names])
    assert [tool["name"] for tool in offered(body)] == [*names[:kept], COMPLETION]
    told = f"cannot be called: {', '.join(names[kept:])}." in user_turns(body)[0]["content"]
    assert told == (kept < count)


def test_the_notes_about_tools_are_bounded_and_keep_the_completion_contract(kiro):
    content = user_turns(body_of(kiro, tools=[ocx.Tool(f"{number:064}") for number in range(1000)]))[0]["content"]
    assert len(content) <= 16_384 and COMPLETION in content and content.endswith("Hi.")


@pytest.mark.parametrize(("model", "longest"), [("claude-opus-5", 1024), ("gpt-5.6-sol", 9216)])
def test_a_description_is_cut_to_the_models_limit(kiro, model, longest):
    assert offered(body_of(kiro, model=model, tools=[ocx.Tool("a", "x" * 10_000)]))[0]["description"] == "x" * longest


def test_a_clients_tool_cannot_take_the_completion_tools_name(kiro):
    theirs, ours = (tool["name"] for tool in offered(body_of(kiro, tools=[ocx.Tool(COMPLETION)])))
    assert theirs != ours == COMPLETION


def test_keywords_are_stripped_at_any_depth_but_names_and_data_stay(kiro):
    inner = {"type": "object", "required": [], "default": {"format": 1}, "additionalProperties": False}
    schema = {"properties": {"format": {"items": {"anyOf": [inner]}, "maxItems": 3}}, "$defs": {"if": {"minimum": 1}}}
    assert offered(body_of(kiro, tools=[ocx.Tool("a", parameters=schema)]))[0]["inputSchema"]["json"] == {
        "type": "object",
        "properties": {"format": {"items": {"anyOf": [{"type": "object", "default": {"format": 1}}]}}},
        "$defs": {"if": {}},
    }


@pytest.mark.parametrize("effort", ["low", "medium", "high", "xhigh", "max"])
@pytest.mark.parametrize("model", ["gpt-5.6-sol", "gpt-5.6-luna", "gpt-5.6-terra", "claude-opus-5", "glm-5"])
def test_an_effort_is_native_or_emulated_and_never_both(kiro, model, effort):
    body = body_of(kiro, model=model, reasoning=ocx.Reasoning(effort))
    emulated = model == "glm-5" or (effort == "xhigh" and model in ("gpt-5.6-luna", "gpt-5.6-terra"))
    field = "output_config" if model == "claude-opus-5" else "reasoning"
    assert body.get("additionalModelRequestFields") == (None if emulated else {field: {"effort": effort}})
    assert user_turns(body)[0]["content"].startswith("<thinking_mode>") == emulated


@pytest.mark.parametrize(
    ("effort", "max_tokens", "config", "length"),
    [
        ("minimal", None, {}, 409),
        ("minimal", 5, {}, 1),
        ("ultra", 1000, {}, 950),
        ("high", None, {"defaultMaxOutputTokens": 100}, 80),
    ],
)
def test_emulated_thinking_is_a_share_of_the_output_limit(kiro, effort, max_tokens, config, length):
    body = body_of(kiro, config=config, max_tokens=max_tokens, reasoning=ocx.Reasoning(effort))
    assert f"<max_thinking_length>{length}<" in user_turns(body)[0]["content"]


def test_thinking_is_not_asked_for_on_a_result_or_a_neutral_turn(kiro):
    called = [*HI, ocx.Message("assistant", [ocx.ToolCallPart("a", "look")])]
    answered = [*called, ocx.Message("tool", [ocx.ToolResultPart("a", "Seen.")])]
    for messages in (answered, [*HI, ocx.Message("assistant", "So")]):
        assert "thinking_mode" not in json.dumps(body_of(kiro, messages, reasoning=ocx.Reasoning("high")))


@pytest.mark.parametrize(
    ("given", "sent"),
    [
        ("Kiro/Claude-Sonnet-4-5-20250929", "claude-sonnet-4.5"),
        ("kiro-gpt-5.6-sol-xhigh", "gpt-5.6-sol"),
        ("qwen4-2-max", "qwen4-2-max"),
    ],
)
def test_a_known_model_is_normalised_and_another_is_left_alone(kiro, given, sent):
    assert user_turns(body_of(kiro, model=given))[0]["modelId"] == sent


@pytest.mark.parametrize(
    "fields",
    [
        {"service_tier": "priority"},
        {"response_format": ocx.ResponseFormat("json_object")},
        {"tools": [ocx.Tool("a")], "tool_choice": ocx.NamedTool("a")},
        {"model": "claude-opus-5", "reasoning": ocx.Reasoning("minimal")},
        {"messages": [ocx.Message("user", [ocx.ImagePart("data:image/tiff;base64,AAAA")])]},
    ],
)
async def test_what_the_wire_cannot_honour_is_refused_unsent(kiro, fields):
    assert ((await kiro.turn(**fields)).terminal.code, kiro.requests) == ("UNSUPPORTED", [])


@pytest.mark.parametrize(
    ("sides", "cause"),
    [
        ([Side(True, ["a"]), Side(True, ["b"])], "alternate"),
        ([Side(True, ["a"]), Side(False, ["b"])], "alternate"),
        ([Side(True, ["a"]), Side(False, [" "]), Side(True, ["b"])], "empty"),
        ([Side(True, ["a"]), Side(False, uses=[USE]), Side(True, ["b"])], "do not pair"),
        ([Side(True, results=[RESULT])], "do not pair"),
        ([Side(True, ["a"]), *[Side(False, uses=[USE]), Side(True, results=[RESULT])] * 2], "twice"),
    ],
)
def test_a_malformed_conversation_fails_before_it_is_sent(sides, cause):
    with pytest.raises(ocx.AppError, match=f"INVALID_REQUEST.*{cause}"):
        check(sides)


def stored(*parts):
    """A history as a caller keeps it, in JSON."""
    answer = msgspec.convert({"role": "assistant", "content": list(parts)}, ocx.Message)
    return [ocx.Message("user", "Hi."), answer, ocx.Message("user", "And?")]


def replayed(request):
    return json.loads(request.content)["conversationState"]["history"][1]["assistantResponseMessage"].get(
        "reasoningContent"
    )


SAID = {"type": "text", "text": "So."}


@pytest.mark.parametrize(
    ("parts", "text"),
    [
        ([{"type": "thinking", "text": "Hm.", "signature": ".KTR~~a"}, SAID], "Hm."),
        ([{"type": "thinking", "text": "Hm."}, SAID, {"type": "thinking", "signature": ".KTR~~a"}], "Hm."),
        (
            [
                {"type": "thinking", "text": "Old.", "signature": "b"},
                SAID,
                {"type": "thinking", "signature": ".KTR~~a"},
            ],
            "",
        ),
        ([{"type": "thinking", "signature": ".KTR~~a"}, SAID], ""),
    ],
)
async def test_a_stored_signature_returns_with_the_text_that_it_signs(kiro, parts, text):
    await kiro.turn(messages=stored(*parts))
    assert replayed(kiro.requests[0]) == {"reasoningText": {"text": text, "signature": ".KTR~~a"}}


async def test_a_refused_signature_stays_out_of_the_whole_turn(kiro):
    kiro.answers = [kiro.refusal(400, reason="THINKING_SIGNATURE_INVALID"), kiro.stream(), kiro.stream()]
    answer = await kiro.turn(messages=stored({"type": "thinking", "signature": "a"}, SAID), tools=[ocx.Tool("look")])
    assert (answer.terminal.finish, [bool(replayed(each)) for each in kiro.requests]) == ("stop", [True, False, False])


async def test_that_refusal_is_final_when_no_signature_was_sent(kiro):
    kiro.answers = [kiro.refusal(400, reason="THINKING_SIGNATURE_INVALID")]
    assert ((await kiro.turn(messages=stored(SAID))).terminal.code, len(kiro.requests)) == ("INVALID_REQUEST", 1)


@pytest.mark.parametrize(("model", "marked"), [("auto", True), ("not-yet-known", True), ("GLM-9", False)])
def test_only_a_family_that_is_known_to_have_no_cache_gets_no_cache_point(kiro, model, marked):
    assert ("cachePoint" in user_turns(body_of(kiro, model=model))[-1]) == marked
