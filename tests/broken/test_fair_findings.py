"""What real libraries showed: each cause is one finding, with a true sentence and the harm that it has."""

import json
import runpy
from pathlib import Path

import pytest
from msgspec.structs import replace

from ocx.adapters.anthropic.adapter import AnthropicAdapter
from ocx.adapters.openai_chat.adapter import OpenAIChatAdapter
from ocx.adapters.openai_responses.adapter import OpenAIResponsesAdapter
from ocx.contract import events as ev
from ocx.harness.cassette import storage
from ocx.harness.reports import findings, repro
from ocx.harness.reports.model import Report
from ocx.harness.subjects.reference import ReferenceSubject
from ocx.harness.trial import run as trials

MIXINS = runpy.run_path(str(Path(__file__).with_name("adapters.py")))
Events, Reads = MIXINS["Events"], MIXINS["Reads"]


def named(*names):
    return [f"answer.as-expected/{name}" for name in names]


def test_a_blank_line_after_reasoning_is_layout_and_a_lost_word_is_not(judge):
    class EndsWithBlankLine(Events, OpenAIResponsesAdapter):
        def edit(self, event):
            if not isinstance(event, ev.ThinkingDelta | ev.Heartbeat) and self.seen:
                if isinstance(self.seen[-1], ev.ThinkingDelta):
                    yield ev.ThinkingDelta("\n\n")
            yield event

    class LosesAWord(EndsWithBlankLine):
        def edit(self, event):
            thinking = isinstance(event, ev.ThinkingDelta)
            return super().edit(replace(event, text=event.text.replace("Two", "")) if thinking else event)

    for adapter, harm in ((EndsWithBlankLine, "contract"), (LosesAWord, "wrong-answer")):
        [result] = judge("openai-responses", *named("reasoning-summary"), adapter=adapter)
        assert result.harm == harm


def test_waiting_for_the_end_of_the_body_with_no_deadline_set_is_no_hang(judge, monkeypatch):
    class ReadsToTheEnd(Reads, OpenAIResponsesAdapter):
        def edit(self, data):
            return data.replace(b"response.completed", b"response.other")

    monkeypatch.setattr(trials, "GRACE", 1)
    [result] = judge("openai-responses", *named("end-body-left-open"), adapter=ReadsToTheEnd)
    assert [(each.symptom, each.harm) for each in result.violations] == [("slow-to-end", "contract")]


def test_a_damaged_call_that_is_released_is_one_finding(judge):
    class MendsArguments(Reads, OpenAIChatAdapter):
        def edit(self, data):
            return data.replace(b'\\"Pa"', b'\\"Pa\\"}"')

    results = judge("openai-chat", *named("tools-broken-arguments"), adapter=MendsArguments)
    assert [each.violation.symptom for each in findings.of(results)] == ["broken-call"]


def test_healthy_answers_that_end_in_different_errors_are_different_findings(judge):
    class FailsInTwoWays(Events, OpenAIChatAdapter):
        def edit(self, event):
            if isinstance(event, ev.Done):
                said = "".join(each.text for each in self.seen if isinstance(each, ev.TextDelta))
                message = f"Cannot read the text {said}" if said else "Cannot find any text"
                event = ev.Error(code="PROTOCOL_ERROR", message=message, retryable=False)
            yield event

    cases = named("sse-fields-without-data", "end-sentinel-only", "tools-null-arguments")
    texts, calls = findings.of(judge("openai-chat", *cases, adapter=FailsInTwoWays))
    assert (len(texts.cases), len(calls.cases)) == (2, 1)
    assert "Cannot read the text" in texts.summary
    assert "Cannot find any text" in calls.summary


def test_an_answer_at_its_limit_is_not_said_to_carry_a_finish_that_the_provider_never_sent(judge):
    class AlwaysStops(Events, OpenAIResponsesAdapter):
        def edit(self, event):
            yield replace(event, finish="stop") if isinstance(event, ev.Done) else event

    [finding] = findings.of(judge("openai-responses", *named("recorded-ollama-length"), adapter=AlwaysStops))
    assert finding.summary == "An answer that the provider stopped early (`length`) ends as a normal answer."


def readme_of(results, cassette, folder):
    report = Report(ReferenceSubject().hello, findings=findings.of(results)[:1], cases=results)
    played = repro.Played(storage.load(Path(__file__).parents[2] / f"cassettes/{cassette}.yaml"), [], {}, [])
    repro.write(report, {each.id: played for each in results}, folder)
    return next(folder.glob("01-*/README.md")).read_text()


def test_the_steps_of_a_reproduction_include_the_cancel(judge, tmp_path):
    class MisnamesACancel(Events, OpenAIChatAdapter):
        def edit(self, event):
            yield replace(event, code="SERVER_ERROR") if isinstance(event, ev.Error) else event

    results = judge("openai-chat", "cancel.mid-stream/stream", adapter=MisnamesACancel)
    assert "4. Cancel the call" in readme_of(results, "openai-chat/text-refusal", tmp_path)


def test_a_refused_request_is_shown_by_a_rule_about_requests_and_says_where_to_look(judge, tmp_path):
    class CallsAnotherPath(OpenAIChatAdapter):
        def __init__(self, config):
            super().__init__(replace(config, base_url=f"{config.base_url}/elsewhere"))

    results = judge("openai-chat", *named("text-refusal"), "request.valid/text-refusal", adapter=CallsAnotherPath)
    assert findings.of(results)[0].cases[0] == "openai-chat/request.valid/text-refusal"
    readme = readme_of(results, "openai-responses/reasoning-two-turns", tmp_path)
    assert "The fault is in the request that it prints." in readme
    assert "the id that the client gave to its call" in readme
    assert "Cancel the call" not in readme


def test_a_signature_may_be_wrapped_but_its_value_must_return(judge):
    class Wraps(Events, AnthropicAdapter):
        def edit(self, event):
            signed = isinstance(event, ev.ThinkingSignature)
            return [ev.ThinkingSignature(json.dumps({"value": event.signature})) if signed else event]

        def opened(self, signature):
            return json.loads(signature)["value"]

        def generate(self, request, signal=None, incoming=None):
            def opened(parts):
                return [
                    replace(p, signature=self.opened(p.signature)) if getattr(p, "signature", None) else p
                    for p in parts
                ]

            return super().generate(MIXINS["with_parts"](request, opened), signal, incoming)

    class Cuts(Wraps):
        def opened(self, signature):
            return super().opened(signature)[:20]

    for adapter, harm in ((Wraps, None), (Cuts, "bad-request")):
        [result] = judge("anthropic", "request.faithful/thinking-late-signature", adapter=adapter)
        assert result.harm == harm, result.message


def test_a_fields_name_that_is_kept_as_a_signature_need_not_return(judge):
    class NotesTheField(Events, OpenAIChatAdapter):
        def edit(self, event):
            thinks = isinstance(event, ev.ThinkingDelta)
            return [event, ev.ThinkingSignature("reasoning_content")] if thinks else [event]

        def generate(self, request, signal=None, incoming=None):
            def unsigned(parts):
                return [replace(p, signature=None) if getattr(p, "signature", None) else p for p in parts]

            return super().generate(MIXINS["with_parts"](request, unsigned), signal, incoming)

    [result] = judge("openai-chat", "request.untidy/own-reasoning", adapter=NotesTheField)
    assert result.harm is None, result.message


@pytest.mark.parametrize(("store", "harms"), [(True, set()), (False, {"bad-request"})])
def test_a_stored_item_may_return_by_its_id(judge, store, harms):
    class NamesItsReasoning(OpenAIResponsesAdapter):
        async def fetch_response(self, call, request):
            body = json.loads(request.body) | {"store": store}
            reference = {"type": "item_reference", "id": "rs_1"}
            body["input"] = [reference if item.get("type") == "reasoning" else item for item in body["input"]]
            return await super().fetch_response(call, replace(request, body=json.dumps(body).encode()))

    cases = [f"request.{rule}/reasoning-two-turns" for rule in ("valid", "faithful")]
    assert {each.harm for each in judge("openai-responses", *cases, adapter=NamesItsReasoning)} - {None} == harms
