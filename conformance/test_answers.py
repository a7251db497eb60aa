"""Right results: each cassette gives its expected answer, however its bytes are split on the way."""

import json
import re

from hypothesis import strategies as st

from ocx.harness.cassette import faults
from ocx.harness.kit.wire import Script, ScriptedCall
from ocx.harness.suite.rule import RECOMMENDED, REQUIRED, forbid, require, rule
from ocx.harness.suite.samples import allowed
from ocx.harness.suite.strategies import scripts
from ocx.harness.trial.check_answer import result_violations


def replays(provider):
    return {name: each for name, each in provider.cassettes.items() if each.steps[0].op != "listModels"}


@rule("answer.as-expected", level=REQUIRED, cases=replays)
def test_each_cassette_gives_its_expected_result(subject, cassette):
    """The text, reasoning, calls, finish, usage or error are what the provider sent."""
    forbid(result_violations(subject.replay(cassette)))


def generated_turns(provider, features):
    if provider.wire.can_encode:
        return st.builds(provider.scripted, scripts(provider.wire, features), stream=st.booleans())
    return None


@rule("answer.reads-back", level=REQUIRED, examples=generated_turns)
def test_a_generated_turn_reads_back_the_same(subject, cassette):
    """Whatever a model says, with whatever characters, the caller gets exactly that."""
    forbid(result_violations(subject.run(cassette)))


def large_turns(provider):
    if provider.wire.can_encode:
        long_text = "Grüße. " * 40_000 + "End."
        arguments = json.dumps({"city": long_text})
        call = ScriptedCall("call_a", "get_weather", {"city": long_text}, [arguments[:9], arguments[9:]])
        yield "one-long-delta", provider.scripted(Script([long_text]))
        yield "long-arguments", provider.scripted(Script(calls=[call], finish="tool_calls"))
        yield "many-deltas", provider.scripted(Script([f"{number}," for number in range(400)]))


@rule("answer.large", level=REQUIRED, cases=large_turns)
def test_a_large_answer_arrives_whole(subject, cassette):
    """An agent writes whole files through one call, far past the 64 KiB at which line readers give up."""
    forbid(result_violations(subject.run(cassette)))


def awkward_offsets(response):
    """Inside a UTF-8 character, inside a line ending, and just inside a frame, where a length prefix would be."""
    ends = response.frame_ends()
    return {
        "inside-a-character": [match.start() for match in re.finditer(rb"[\x80-\xbf]", response.body)],
        "inside-a-frame-end": [end - 1 for end in ends],
        "inside-a-frame-start": [start + 2 for start in (0, *ends)],
    }


def awkward_splits(provider):
    for shape, cassette in provider.sampled("stream", "calls", "whole"):
        for place, offsets in awkward_offsets(cassette.response).items():
            if offsets:
                yield f"{shape}-{place}", faults.answered_with(cassette, faults.split(cassette.response, offsets[:12]))
    for _, cassette in provider.sampled("calls"):
        yield "all-in-one-read", faults.answered_with(cassette, faults.split(cassette.response, ()))


@rule("answer.split-anywhere", level=REQUIRED, cases=awkward_splits)
def test_a_read_may_end_at_an_awkward_place(subject, cassette):
    """A network read may end inside a character, a line ending or a length prefix."""
    forbid(result_violations(subject.run(cassette)))


def rechunkings(provider, features):
    @st.composite
    def rechunked(draw, cassettes):
        cassette = draw(st.sampled_from(cassettes))
        response = cassette.response
        awkward = [offset for offsets in awkward_offsets(response).values() for offset in offsets]
        offsets = draw(st.lists(st.integers(0, len(response.body)) | st.sampled_from(awkward), max_size=5))
        return faults.answered_with(cassette, faults.split(response, offsets))

    cassettes = allowed(list(provider.healthy.values()), features)
    return rechunked(cassettes) if cassettes else None


@rule("answer.any-chunking", level=REQUIRED, examples=rechunkings)
def test_any_chunking_gives_the_same_result(subject, cassette):
    """Where a proxy splits the bytes is no part of the answer."""
    if any(result_violations(subject.run(cassette))):
        # What fails in one piece too is another rule's finding.
        unsplit = faults.answered_with(cassette, faults.unpaced(cassette.response))
        split = subject.last
        if not any(result_violations(subject.run(unsplit))):
            subject.last = split
            forbid(result_violations(split))


def unfinished_streams(provider):
    for shape, cassette in provider.sampled("stream"):
        response = faults.ended(cassette.response, provider.last_open_offset(cassette), "stall")
        stalled = faults.answered_with(cassette, response, faults.failing(cassette, "TIMEOUT"))
        yield shape, faults.configured(stalled, timeouts={"idle": 0.1})


@rule("answer.streams", level=RECOMMENDED, cases=unfinished_streams)
def test_text_is_passed_on_as_it_arrives(subject, cassette):
    """A caller shows text while the rest is still coming, and keeps it if the rest never does."""

    def got_text(cassette):
        return any(event.type == "text_delta" for event in subject.run(cassette).last.events)

    require(got_text(cassette) or got_text(faults.slowed(cassette, 20)), "expected text before the stall, seen none")
