"""The dialects themselves: each changes something, they combine, and vendors' SDKs read their own as we expect."""

import base64
import json
from itertools import combinations

import anthropic
import httpx
import httpx2
import msgspec
import ollama
import openai
import pytest
from google import genai

import ocx
from ocx.adapters.openai_chat.adapter import OpenAIChatAdapter
from ocx.harness.kit import CALLS, REASONING, Dialects, Script
from ocx.harness.suite.dialects import in_dialects, one_by_one
from ocx.harness.suite.samples import Samples
from ocx.harness.trial.check_answer import output_violations
from ocx.harness.wires import wire_for

WIRES = ("openai-chat", "openai-responses", "anthropic", "google", "ollama-native", "kiro")
SAMPLES = {name: Samples(wire_for(name)) for name in WIRES}
EVERYTHING = Script(REASONING.text, REASONING.thinking, CALLS.calls, "tool_calls", 120, 30)
URL = "http://127.0.0.1:9"


@pytest.mark.parametrize("wire", WIRES)
def test_each_dialect_has_a_name_of_its_own_and_changes_its_sample(wire):
    samples = SAMPLES[wire]
    for dialects in (samples.wire.dialects, samples.wire.failures):
        assert len({each.name for each in dialects}) == len(dialects)
        for dialect in dialects:
            for name, cassette in one_by_one(samples, [dialect]):
                plain = in_dialects(samples, dialect.sample, [], stream=not name.endswith("-whole"))
                assert cassette.response != plain.response, name


@pytest.mark.parametrize("wire", WIRES)
def test_a_draft_that_no_dialect_changes_gives_the_encoders_bytes(wire):
    for stream in (True, False):
        plain = SAMPLES[wire].scripted(EVERYTHING, stream=stream)
        assert in_dialects(SAMPLES[wire], EVERYTHING, [], stream=stream).response.body == plain.response.body


@pytest.mark.parametrize("wire", WIRES)
async def test_every_pair_that_may_be_combined_keeps_the_answer(wire, answering):
    samples, wrong = SAMPLES[wire], []
    for pair in combinations(samples.wire.dialects, 2):
        if pair[0].varies & pair[1].varies:
            continue
        cassette = in_dialects(samples, EVERYTHING, pair)
        response, expect = cassette.response, cassette.expect
        body = {"headers": response.headers, "body_base64": base64.b64encode(response.body)}
        adapter = answering({"adapter": wire}, body)
        request = msgspec.convert(cassette.steps[0].request, ocx.Request)
        answer = ocx.fold([event async for event in adapter.generate(request)])
        usage = msgspec.to_builtins(answer.terminal.usage) or {}
        if (
            list(output_violations(expect, answer, partial=False))
            or getattr(answer.terminal, "finish", None) != "tool_calls"
            or any(usage.get(name, 0) != count for name, count in (expect.usage or {}).items())
        ):
            wrong.append([each.name for each in pair])
    assert wrong == []


def test_a_dialect_without_a_docstring_is_refused():
    with pytest.raises(ValueError, match="needs a docstring"):
        Dialects().add("Acme")(lambda draft: None)


def test_a_finding_names_the_one_dialect_that_causes_it(judge):
    class ReadsOnlyOpenAIsFields(OpenAIChatAdapter):
        def parse_stream(self, turn):
            reader = super().parse_stream(turn)
            on_event = reader.on_event
            reader.on_event = lambda name, data: on_event(name, data.replace(b'"x_groq"', b'"unread"'))
            return reader

    results = judge("openai-chat", "dialect.same-answer", "dialect.combined", adapter=ReadsOnlyOpenAIsFields)
    failed = [each for each in results if each.outcome == "failed"]
    assert {each.level for each in failed} == {"recommended"}
    assert {v.trigger for each in failed for v in each.violations} == {"usage comes only in the field `x_groq`"}


def client_of(library, response):
    answer = library.Response(response.status, headers=response.headers, content=response.body)
    return library.Client(transport=library.MockTransport(lambda request: answer))


def by_openai_chat(response, stream):
    chat = openai.OpenAI(base_url=URL, api_key="k", http_client=client_of(httpx2, response)).chat.completions
    if stream:
        with chat.stream(model="m", messages=[]) as events:
            answer = events.get_final_completion()
    else:
        answer = chat.create(model="m", messages=[])
    message, usage = answer.choices[0].message, answer.usage
    calls = [json.loads(call.function.arguments) for call in message.tool_calls or ()]
    return message.content, calls, usage and (usage.prompt_tokens, usage.completion_tokens)


def by_openai_responses(response, stream):
    responses = openai.OpenAI(base_url=URL, api_key="k", http_client=client_of(httpx2, response)).responses
    if stream:
        with responses.stream(model="m", input="") as events:
            answer = events.get_final_response()
    else:
        answer = responses.create(model="m", input="")
    calls = [json.loads(item.arguments) for item in answer.output if item.type == "function_call"]
    return answer.output_text, calls, (answer.usage.input_tokens, answer.usage.output_tokens)


def by_anthropic(response, stream):
    messages = anthropic.Anthropic(base_url=URL, api_key="k", http_client=client_of(httpx2, response)).messages
    if stream:
        with messages.stream(model="m", max_tokens=9, messages=[]) as events:
            answer = events.get_final_message()
    else:
        answer = messages.create(model="m", max_tokens=9, messages=[])
    usage = answer.usage
    prompt = usage.input_tokens + (usage.cache_read_input_tokens or 0) + (usage.cache_creation_input_tokens or 0)
    text = "".join(block.text for block in answer.content if block.type == "text")
    return text, [block.input for block in answer.content if block.type == "tool_use"], (prompt, usage.output_tokens)


def by_google(response, stream):
    client = genai.Client(api_key="k", http_options={"base_url": URL, "httpx_client": client_of(httpx, response)})
    asked = {"model": "m", "contents": "Hi"}
    chunks = (
        list(client.models.generate_content_stream(**asked)) if stream else [client.models.generate_content(**asked)]
    )
    parts, usage = [part for chunk in chunks for part in chunk.parts or ()], chunks[-1].usage_metadata
    return (
        "".join(part.text or "" for part in parts if not part.thought),
        [part.function_call.args for part in parts if part.function_call],
        (usage.prompt_token_count, usage.candidates_token_count + (usage.thoughts_token_count or 0)),
    )


def by_ollama(response, stream):
    answer = httpx.Response(200, headers=response.headers, content=response.body)
    said = ollama.Client(URL, transport=httpx.MockTransport(lambda request: answer)).chat("m", stream=stream)
    records = list(said) if stream else [said]
    calls = [call.function.arguments for each in records for call in each.message.tool_calls or ()]
    text = "".join(each.message.content for each in records)
    return text, calls, (records[-1].prompt_eval_count, records[-1].eval_count)


SDKS = dict(zip(WIRES, (by_openai_chat, by_openai_responses, by_anthropic, by_google, by_ollama), strict=False))


@pytest.mark.parametrize("wire", SDKS)
def test_the_vendors_sdk_reads_each_of_the_owners_dialects_as_we_expect(wire):
    samples = SAMPLES[wire]
    cases = dict(one_by_one(samples, [each for each in samples.wire.dialects if each.by_owner]))
    assert cases
    for name, cassette in cases.items():
        expect = cassette.expect
        usage = expect.usage and (expect.usage.get("inputTokens", 120), expect.usage["outputTokens"])
        seen = SDKS[wire](cassette.response, not name.endswith("-whole"))
        assert seen == (expect.text, [call.arguments for call in expect.calls], usage), name
