"""Scripted replies and faults on each of our wires, as its reference adapter reads them."""

import pytest

import ocx
from ocx.harness.kit.provider_error import STATUS_OF
from ocx.harness.wires import PROVIDERS, wire_for

ARGUMENTS = {"city": "Zürich", "days": 3, "note": 'a "quoted" word'}
TOOLS = [ocx.Tool("weather", "Looks outside.", {"type": "object", "properties": {"city": {"type": "string"}}})]
WIRES = [name for name in PROVIDERS if name not in ("anthropic-sdk", "azure-openai")]
SHAPES = [(name, True) for name in WIRES] + [(name, False) for name in WIRES if wire_for(name).has_whole_bodies]
# Cursor has no code for an overflow. Its adapter infers one from the size of the prompt.
UNSAID = {("cursor", "CONTEXT_LENGTH_EXCEEDED")}
every_shape = pytest.mark.parametrize(("name", "stream"), SHAPES)


@pytest.fixture
def ask(stage):
    async def ask(name, stream=True, tools=()):
        wire = stage.wire = wire_for(name)
        request = ocx.Request(wire.model, [ocx.Message("user", "Weather?")], stream, tools=list(tools))
        async with ocx.create(wire.config(stage.url, "test-key")) as adapter:
            return ocx.fold([event async for event in adapter.generate(request)])

    return ask


def calls_in(answer):
    return [(part.name, part.arguments) for part in answer.calls]


@every_shape
async def test_text_and_reasoning_arrive(stage, ask, name, stream):
    stage.reply(text="Mild in 東京.\n\nTake a coat. ", reasoning="Look outside.", usage=(120, 30))
    answer = await ask(name, stream)
    assert (answer.reasoning, answer.text) == ("Look outside.", "Mild in 東京.\n\nTake a coat. ")
    assert answer.terminal.finish == "stop"
    if stage.wire.exact_usage:
        assert (answer.terminal.usage.input_tokens, answer.terminal.usage.output_tokens) == (120, 30)


@every_shape
async def test_calls_arrive(stage, ask, name, stream):
    stage.reply(calls=[("weather", ARGUMENTS), {"name": "weather"}])
    answer = await ask(name, stream, TOOLS)
    assert (calls_in(answer), answer.terminal.finish) == ([("weather", ARGUMENTS), ("weather", {})], "tool_calls")


@every_shape
@pytest.mark.parametrize("fault", ["truncate:arguments", "cut:arguments"])
async def test_a_cut_in_the_arguments_leaves_no_whole_call(stage, ask, name, stream, fault):
    stage.reply(text="Checking.", calls=[("weather", ARGUMENTS)])
    stage.fault(fault)
    answer = await ask(name, stream, TOOLS)
    assert (calls_in(answer), type(answer.terminal), stage.plan.problems()) == ([], ocx.Error, [])


@every_shape
async def test_the_error_inside_a_200_is_the_wires_own(stage, ask, name, stream):
    stage.reply(text="It is mild today, and dry.")
    stage.fault("error")
    answer = await ask(name, stream)
    assert answer.terminal.code == "SERVER_ERROR"
    assert len(answer.text) < 26 and bool(answer.text) == stream


@pytest.mark.parametrize("name", WIRES)
async def test_an_error_code_comes_back_as_that_code(stage, ask, name):
    seen = {}
    for code in STATUS_OF.keys() - {"RATE_LIMITED"}:  # Some adapters would wait and retry.
        stage.replies.clear()
        stage.reply(error=code)
        seen[code] = (await ask(name)).terminal.code
    assert seen == {code: "INVALID_REQUEST" if (name, code) in UNSAID else code for code in seen}


@pytest.mark.parametrize("name", WIRES)
@pytest.mark.parametrize("code", ["RATE_LIMITED", "SERVER_ERROR"])
async def test_an_error_after_text_keeps_its_kind(stage, ask, name, code):
    stage.reply(text="It is mild.", error=code)
    answer = await ask(name)
    assert (answer.text, answer.terminal.code) == ("It is mild.", code)
