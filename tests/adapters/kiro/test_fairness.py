"""The cases that leave room for other clients still fail an adapter that has the real bug."""

import pytest
from msgspec.structs import replace

from ocx.adapters.kiro import conversation
from ocx.adapters.kiro.adapter import KiroAdapter


def failure(judge, case, **subject):
    [result] = judge("kiro", case, **subject)
    return result.outcome, result.level, result.harm


class IgnoresChoiceNone(KiroAdapter):
    def generate(self, request, **options):
        return super().generate(replace(request, tool_choice=None), **options)


@pytest.mark.parametrize("case", ["request.valid/tools-choice-none", "request.untidy/calls-and-choice-none"])
def test_a_placeholder_may_be_offered_under_choice_none_but_not_the_callers_tools(judge, case):
    assert failure(judge, case, adapter=IgnoresChoiceNone) == ("failed", "required", "bad-request")


def test_a_result_may_be_empty_unless_its_tool_failed(judge, monkeypatch):
    given = conversation._result
    monkeypatch.setattr(conversation, "_result", lambda *pair: given(*pair) | {"content": [{"text": ""}]})
    assert failure(judge, "request.untidy/empty-result") == ("passed", "required", None)
    assert failure(judge, "request.untidy/empty-error-result") == ("failed", "required", "bad-request")


@pytest.mark.parametrize(
    "case", ["answer.as-expected/stop-unknown", "dialect.never-a-success/context-window-after-text"]
)
def test_a_rare_stop_reason_may_have_any_ending_but_success(judge, monkeypatch, case):
    def always_stop(seen, names, state):
        seen.turn.done("stop")
        return True

    monkeypatch.setattr("ocx.adapters.kiro.plan.conclude", always_stop)
    assert failure(judge, case) == ("failed", "required", "wrong-answer")
