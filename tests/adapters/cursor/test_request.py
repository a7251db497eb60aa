import base64

import pytest

from ocx import AppError
from ocx.adapters.cursor import roots
from ocx.adapters.cursor.models import needs_list, select, usable_models
from ocx.protos.cursor import agent_pb2 as pb

PIXEL = {"type": "image", "url": "data:image/png;base64,cGl4ZWw="}


def say(role, *content):
    return {"role": role, "content": content[0] if isinstance(content[0], str) else list(content)}


def tool_round(output, call_id="c"):
    call = {"type": "tool_call", "id": call_id, "name": "f", "arguments": {"n": 1}}
    result = {"type": "tool_result", "id": call_id, "content": output}
    return [say("assistant", {"type": "thinking", "text": "hm"}, call), say("tool", result)]


def root_bytes(run):
    return sum(len(run.run.blobs.get(each)) for each in run.sent.conversation_state.root_prompt_messages_json)


@pytest.mark.parametrize(
    ("model", "effort", "wire"),
    [
        ("cursor/claude-opus-5", "ultra", "claude-opus-5-thinking-max"),
        ("claude-opus-5-high", "low", "claude-opus-5-thinking-high"),
        ("claude-opus-5-fast", "low", "claude-opus-5-thinking-low-fast"),
        ("gpt-5.5-fast", None, "gpt-5.5-high-fast"),
        ("grok-4.5-low", "high", "cursor-grok-4.5-low"),
        ("gpt-5.5", "none", "gpt-5.5-low"),
        ("gpt-5.5", None, "gpt-5.5-high"),
        ("glm-5.2", "medium", "glm-5.2-high"),
        ("grok-4.5", "medium", "cursor-grok-4.5-medium"),
        ("composer-2.5-fast", "high", "composer-2.5-fast"),
        ("auto", "high", "default"),
        ("new-fast", "low", "new-low-fast"),
    ],
)
def test_effort_is_part_of_the_model_id(model, effort, wire):
    assert select(model, effort, {"new-fast": ["low", "high"]}).details.model_id == wire


ACCOUNT = [
    pb.ModelDetails(model_id=each)
    for each in """
        gemini-3.1-pro  qwen3-max  claude-4.5-opus-high  gpt-5.5-none gpt-5.5-medium gpt-5.5-extra-high
        gpt-5.3-codex gpt-5.3-codex-low gpt-5.3-codex-high gpt-5.3-codex-high-fast gpt-5.3-codex-low-fast
        gpt-5.1-codex gpt-5.1-codex-max gpt-5.1-codex-max-high  cursor-grok-5-low cursor-grok-5-high
        claude-opus-5-high claude-opus-5-thinking-low claude-opus-5-thinking-high
        claude-4.6-opus-high-thinking claude-4.6-opus-max-thinking  heron-thinking-low heron-thinking-max
        claude-sonnet-5-thinking-low claude-sonnet-5-thinking-high  composer-9-low composer-9-high
    """.split()  # noqa: SIM905
]


@pytest.mark.parametrize(
    ("model", "effort", "wire"),
    [
        ("gemini-3.1-pro", "high", "gemini-3.1-pro"),
        ("qwen3-max", "low", "qwen3-max"),
        ("claude-4.5-opus", "low", "claude-4.5-opus-high"),
        ("gpt-5.5", "none", "gpt-5.5-none"),
        ("gpt-5.5", "xhigh", "gpt-5.5-extra-high"),
        ("gpt-5.5", None, "gpt-5.5-extra-high"),
        ("gpt-5.5-medium", "high", "gpt-5.5-medium"),
        ("gpt-5.3-codex", None, "gpt-5.3-codex"),
        ("gpt-5.3-codex", "medium", "gpt-5.3-codex"),
        ("gpt-5.3-codex", "max", "gpt-5.3-codex-high"),
        ("gpt-5.3-codex-fast", "minimal", "gpt-5.3-codex-low-fast"),
        ("gpt-5.1-codex", "max", "gpt-5.1-codex"),
        ("gpt-5.1-codex-max", "high", "gpt-5.1-codex-max-high"),
        ("grok-5", "low", "cursor-grok-5-low"),
        ("claude-opus-5", "high", "claude-opus-5-thinking-high"),
        ("claude-4.6-opus-thinking", "max", "claude-4.6-opus-max-thinking"),
        ("heron", "low", "heron-thinking-low"),
        ("claude-sonnet-5", None, "claude-sonnet-5-thinking-high"),
        ("claude-opus-5-high", None, "claude-opus-5-thinking-high"),
        ("cursor-grok-5", "low", "cursor-grok-5-low"),
        ("grok-5-low", "high", "cursor-grok-5-low"),
        ("gpt-5.5-xhigh", None, "gpt-5.5-extra-high"),
        ("gpt-5.5-max", None, "gpt-5.5-max"),
        ("composer-9", "low", "composer-9-low"),
        ("gpt-5.4", "xhigh", "gpt-5.4-xhigh"),
        ("unheard-of", "high", "unheard-of"),
    ],
)
def test_the_accounts_list_gives_the_tiers_and_their_ids(model, effort, wire):
    assert needs_list(model) and select(model, effort, live=ACCOUNT).details.model_id == wire


@pytest.mark.parametrize(("tiers", "wire"), [(["low"], "gpt-5.5-low"), ([], "gpt-5.5")])
def test_the_config_outranks_the_accounts_list(tiers, wire):
    assert select("gpt-5.5", "xhigh", {"gpt-5.5": tiers}, ACCOUNT).details.model_id == wire


def test_every_listed_model_selects_an_id_that_the_account_has():
    names = [model.id for model in usable_models(ACCOUNT) if not model.id.startswith("auto")]
    assert {"gpt-5.3-codex", "claude-opus-5", "qwen3-max", "grok-5"} < set(names)
    chosen = {select(name, effort, live=ACCOUNT).details.model_id for name in names for effort in (None, "low", "max")}
    assert chosen <= {model.model_id for model in ACCOUNT}


def test_fast_grok_is_grok_with_parameters_and_no_details(talk):
    sent = talk(model="cursor/grok-4.5-fast", reasoning={"effort": "low"}).sent
    assert (sent.requested_model.model_id, sent.HasField("model_details")) == ("grok-4.5", False)
    assert {each.id: each.value for each in sent.requested_model.parameters} == {"effort": "low", "fast": "true"}


def test_live_ids_fold_into_selectable_models():
    live = ["gpt-5.5-low", "gpt-5.5-high", "cursor-grok-4.5-high", "cursor-grok-4.5-high-fast"]
    live += ["unheard-of-high", "default", ""]
    models = usable_models([pb.ModelDetails(model_id=each) for each in live])
    assert [(model.id, model.context_limit) for model in models[:5]] == [
        ("gpt-5.5", 272_000),
        ("grok-4.5", 500_000),
        ("grok-4.5-fast", 500_000),
        ("unheard-of-high", 128_000),
        ("auto", 200_000),
    ]


@pytest.mark.parametrize(
    ("model", "steps", "thinking", "marker", "action"),
    [
        ("auto", ["thinking_message", "tool_call"], True, False, "resume_action"),
        ("composer-2.5", ["thinking_message", "tool_call"], True, True, "user_message_action"),
        ("gpt-5.5", ["assistant_message"], False, True, "user_message_action"),
    ],
)
def test_a_tool_result_is_replayed_as_the_model_needs(talk, model, steps, thinking, marker, action):
    run = talk([say("user", "Go"), *tool_round("out")], model)
    assert [step.WhichOneof("message") for step in run.steps] == steps
    assert (("assistant", "hm") in run.roots) is thinking
    assert any(role == "assistant" and text.startswith("[Tool Result]") for role, text in run.roots) is marker
    assert run.sent.action.WhichOneof("action") == action


def test_a_long_history_keeps_system_prompts_and_the_newest_whole_turns(talk):
    history = [say(role, f"{role} {n}") for n in range(200) for role in ("user", "assistant")]
    run = talk([say("system", "Rules"), *history, say("user", "Now")])
    rules, notice, *kept = run.roots
    assert (rules, kept) == (("system", "Rules"), [(each["role"], each["content"]) for each in history[-190:]])
    assert notice[0] == "system" and "were left out" in notice[1]
    assert "left out" not in str(talk([say("system", "Rules"), *history[-190:], say("user", "Now")]).roots)
    assert len(talk([*history, say("user", "Now")], "auto").roots) == 401


def test_a_long_tool_loop_keeps_its_question_and_latest_results(talk):
    run = talk([say("user", "Go"), *(each for n in range(300) for each in tool_round(f"out {n}", f"c{n}"))])
    assert (len(run.roots), run.roots[2]) == (roots.MOST_ROOTS, ("user", "Go"))
    assert "were left out" in run.roots[1][1]
    assert run.roots[-2][1].endswith("out 298") and run.roots[-1][1].endswith("out 299")


@pytest.mark.parametrize("character", ["x", "語", "\x01"])
def test_an_oversized_result_is_cut_to_fit_and_says_so(talk, character):
    run = talk([say("user", "Go"), *tool_round(character * 600_000)])
    assert roots.MOST_BYTES * 0.9 < root_bytes(run) <= roots.MOST_BYTES
    assert run.roots[1] == ("user", "Go") and run.roots[2][1].endswith("to fit Cursor's limit]")


def test_tools_past_the_limit_are_named_to_the_model_and_the_shell_stays(talk):
    run = talk(tools=[{"name": f"t{n}"} for n in range(330)] + [{"name": "shell"}])
    names = [tool.name for tool in run.sent.mcp_tools.mcp_tools]
    assert (len(names), names[-1]) == (330, "shell")
    assert run.roots[-1][1].endswith("cannot be called: t329.")
    large = talk(tools=[{"name": f"t{n}", "description": "d" * 50_000} for n in range(3)])
    assert [tool.name for tool in large.run.context.tools] == ["t0", "t1"]


def test_a_tools_image_goes_with_the_continuation(talk):
    run = talk([say("user", "Look"), *tool_round([PIXEL, {"type": "image", "url": "https://example.test/a.png"}])])
    [image] = run.sent.action.user_message_action.user_message.selected_context.selected_images
    assert run.run.blobs.get(image.blob_id_with_data.blob_id) == image.blob_id_with_data.data == b"pixel"


@pytest.mark.parametrize(
    "images",
    [
        [PIXEL] * 13,
        [{"type": "image", "url": "https://example.test/a.png"}],
        [{"type": "image", "url": "data:image/png;base64," + base64.b64encode(bytes(2**20 + 1)).decode()}],
    ],
)
def test_a_users_image_that_cannot_be_sent_is_refused(talk, images):
    with pytest.raises(AppError, match="UNSUPPORTED"):
        talk([say("user", *images)])
