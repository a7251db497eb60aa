"""A pause of the whole process, as a loaded machine or the garbage collector makes, changes no verdict."""

import asyncio
import time
from itertools import count

import pytest
from msgspec.structs import replace

from ocx.adapters.cursor.links import Http1Link
from ocx.harness.cassette import faults, storage
from ocx.harness.cassette.model import Expect
from ocx.harness.cassette.storage import shipped
from ocx.harness.kit.timeline import Timeline
from ocx.harness.trial.run import GRACE


@pytest.fixture
def usage_then_heartbeats():
    return storage.load(shipped("cassettes") / "cursor/fault-heartbeats-only.yaml")


@pytest.mark.parametrize("moment", [0, 1, 2])
def test_an_expected_timeout_that_comes_before_the_output_fails_no_one(
    judge, usage_then_heartbeats, monkeypatch, moment
):
    moments, note = count(), Timeline.note

    def pausing(*arguments):
        if next(moments) == moment:
            time.sleep(1.5 * usage_then_heartbeats.config["timeouts"]["progress"])
        note(*arguments)

    monkeypatch.setattr(Timeline, "note", pausing)
    over_http1 = faults.configured(usage_then_heartbeats, upstreamHttpVersion="http1.1")
    [result] = judge("cursor", "answer.as-expected/text", example=over_http1)
    assert (result.outcome, result.message) == ("passed", None)


def test_a_wrong_result_at_a_timeout_is_still_wrong_on_the_slower_clock(judge, usage_then_heartbeats):
    step = replace(usage_then_heartbeats.steps[0], expect=Expect(usage={"outputTokens": 4}, error="TIMEOUT"))
    [result] = judge("cursor", "answer.as-expected/text", example=replace(usage_then_heartbeats, steps=[step]))
    assert result.message == "usage.outputTokens: expected 4, seen 3"


def test_a_subject_that_answers_the_servers_questions_slowly_has_not_hung(judge, monkeypatch):
    append, count_of_appends = Http1Link._append, count(1)

    async def slowly(*arguments):
        next(count_of_appends)
        await asyncio.sleep(0.7)
        await append(*arguments)

    monkeypatch.setattr(Http1Link, "_append", slowly)
    history = faults.configured(storage.load(shipped("cassettes") / "cursor/history.yaml"), upstreamHttpVersion="h1")
    [result] = judge("cursor", "answer.as-expected/text", example=history)
    assert (result.outcome, next(count_of_appends) * 0.7 > GRACE + 1) == ("passed", True)
