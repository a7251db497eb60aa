"""Right results: each cassette gives its expected answer, however its bytes are split on the way."""

import json
import re

from hypothesis import strategies as st
from msgspec.structs import replace

from ocx.harness.cassette import faults
from ocx.harness.kit.script import Script, ScriptedCall, weather_call
from ocx.harness.suite.rule import RECOMMENDED, REQUIRED, Judgement, rule
from ocx.harness.suite.samples import allowed
from ocx.harness.suite.strategies import scripts
from ocx.harness.trial import symptoms


def replays(samples):
    return {name: each for name, each in samples.cassettes.items() if each.steps[0].op != "listModels"}


@rule("answer.as-expected", level=REQUIRED, cases=replays)
async def test_each_cassette_gives_its_expected_result(subject, cassette):
    """The text, reasoning, calls, finish, usage or error are what the provider sent."""
    return (
        await blamed(subject, cassette)
        if (cassette.about or "").startswith("Here ")
        else await subject.expect(cassette)
    )


async def blamed(subject, cassette):
    """An `about` that starts with "Here" names the one way in which the cassette differs from a plain answer."""
    samples = subject.case.samples
    control = samples.by_shape.get("calls" if cassette.expect.calls else "stream", samples.plain)
    if cassette.expect.reasoning and samples.wire.can_encode:
        control = samples.scripted(Script(["So."], ["Hm."]))
    trigger = cassette.about.removeprefix("Here ").removesuffix(".")
    return await subject.expect_with(cassette, trigger, control=subject.case.varied(control))


def generated_turns(samples, offered):
    if samples.wire.can_encode:
        return st.builds(
            samples.scripted,
            scripts(samples.wire, offered),
            stream=st.booleans() if "unstreamed" in offered else st.just(True),
        )
    return None


@rule("answer.reads-back", level=REQUIRED, examples=generated_turns)
async def test_a_generated_turn_reads_back_the_same(subject, cassette):
    """Whatever a model says, with whatever characters, the caller gets exactly that."""
    return await subject.expect(cassette)


def calling(*arguments, text=(), thinking=()):
    calls = [weather_call(f"call_{index}", each) for index, each in enumerate(arguments)]
    return Script(list(text), list(thinking), calls, "tool_calls")


def in_single_characters(arguments):
    call = ScriptedCall("call_0", "get_weather", arguments, list(json.dumps(arguments)))
    return Script(calls=[call], finish="tool_calls")


UNUSUAL = {
    "blank-deltas": ("a delta is only white space", Script(["a", " ", "b", "\n", "\n", "\t", "c"])),
    "outer-spaces": ("the text starts and ends with white space", Script(["\n\n  ", "a", " \n"])),
    "repeated-deltas": ("a delta equals the one before it", Script(["1", "0", "0", "0", " ha", " ha"])),
    "growing-deltas": ("a delta starts with all the text before it", Script(["ab", "abc", "ababcd"])),
    "done-as-text": ("a delta's text is `[DONE]`", Script(["Streams end in ", "[DONE]", ", as ", "data: [DONE]\n\n"])),
    "keyword-deltas": (
        "a delta reads like a value or a frame",
        Script(["So", "null", "0", "false", "data: {}\n\n", '{"error":{"message":"x"}}', "event: error"]),
    ),
    "line-separators": ("the text has U+2028, U+2029 or U+0085", Script(["a", "b\u2028c\u2029d\x85e", "f"])),
    "escapes-as-text": ("the text spells out escapes", Script(["C:\\new", "\\u00e9 \\n", " &amp; %20 {0} $&"])),
    "tags-as-text": (
        "the text mentions a thinking tag",
        Script(["Models write ", "<think>", "like this", "</think>", " or <thinking>so</thinking>, if 1 ", "<"]),
    ),
    "unnormalised-text": (
        "the text has combining, invisible and replacement characters",
        Script(["e\u0301", "\ufeff", "\u00a0\u200d", "\ufffd", "\x1b[0m", "\r"]),
    ),
    "blank-reasoning-deltas": (
        "a delta of reasoning is only white space, or repeats",
        Script(["So."], ["Hm", "\n\n", "no", "no", " ", "yes"]),
    ),
    "line-separators-in-reasoning": (
        "the text has U+2028, U+2029 or U+0085",
        Script(["So."], ["a\u2028b\u2029c\x85d"]),
    ),
    "reasoning-then-calls": ("calls follow reasoning with no text", calling({"city": "Oslo"}, thinking=["Hm."])),
    "identical-calls": ("two calls have the same name and arguments", calling({"city": "Oslo"}, {"city": "Oslo"})),
    "twelve-calls": ("there are more than ten calls", calling(*({"city": f"No. {n}"} for n in range(12)))),
    "empty-call-among-others": ("one call of several has no arguments", calling({}, {"city": "Oslo"}, {})),
    "empty-values": (
        "arguments are null, false, zero or empty",
        calling({"city": "", "a": None, "b": False, "c": 0, "d": [], "e": {}, "f": [None]}),
    ),
    "numbers": (
        "arguments are large, small or negative numbers",
        calling({"a": 2**53 - 1, "b": -(2**31) - 1, "c": 0.1, "d": 1.5e-9, "e": 1e30}),
    ),
    "strings-that-parse": (
        "a string argument holds JSON, a number or a date",
        calling({"city": '{"a": [1]}', "a": "007", "b": "true", "c": "null", "d": "2027-01-01T00:00:00Z", "e": " x "}),
    ),
    "awkward-keys": (
        "the names of arguments are the wire's own words, or are in mixed styles",
        calling({"error": {"message": "x"}, "type": "error", "arguments": {"camelCase": 1, "snake_case": 2, "a.b": 3}}),
    ),
    "single-character-fragments": (
        "fragments end inside escapes, and after inner braces",
        in_single_characters({"city": '🙂 "}" \\', "a": {"b": {}}, "c": 100}),
    ),
}
HUGE_INTEGER = ("an argument is an integer that a float cannot hold", calling({"id": 2**53 + 1}))


def unusual_turns(samples):
    wire = samples.wire
    for name, (trigger, script) in UNUSUAL.items() if wire.can_encode else ():
        if wire.has_reasoning or not script.thinking:
            yield name, replace(samples.scripted(script), about=f"Here {trigger}.")
    if wire.can_encode and wire.exact_integers:
        # JavaScript's own JSON parser rounds it.
        trigger, script = HUGE_INTEGER
        yield "huge-integer", replace(samples.scripted(script), about=f"Here {trigger}.", level=RECOMMENDED)


@rule("answer.unusual", level=REQUIRED, cases=unusual_turns)
async def test_an_unusual_answer_is_not_tidied(subject, cassette):
    """Code that trims, skips what looks empty or repeated, or parses twice, changes what the model said."""
    return await blamed(subject, cassette)


def large_turns(samples):
    if samples.wire.can_encode:
        long_text = "Grüße. " * 40_000 + "End."
        arguments = json.dumps({"city": long_text})
        call = ScriptedCall("call_a", "get_weather", {"city": long_text}, [arguments[:9], arguments[9:]])
        yield "one-long-delta", samples.scripted(Script([long_text]))
        yield "long-arguments", samples.scripted(Script(calls=[call], finish="tool_calls"))
        yield "many-deltas", samples.scripted(Script([f"{number}," for number in range(400)]))


@rule("answer.large", level=REQUIRED, cases=large_turns)
async def test_a_large_answer_arrives_whole(subject, cassette):
    """An agent writes whole files through one call, far past the 64 KiB at which line readers give up."""
    return await subject.expect(cassette)


async def blamed_on_the_split(subject, cassette):
    unsplit = faults.answered_with(cassette, faults.unpaced(cassette.response))
    return await subject.expect_with(cassette, "network reads do not end where frames do", control=unsplit)


def awkward_offsets(response):
    """Inside a UTF-8 character, inside a line ending, and just inside a frame, where a length prefix would be."""
    ends = response.frame_ends()
    return {
        "inside-a-character": [match.start() for match in re.finditer(rb"[\x80-\xbf]", response.body)],
        "inside-a-frame-end": [end - 1 for end in ends],
        "inside-a-frame-start": [start + 2 for start in (0, *ends)],
    }


def awkward_splits(samples):
    for shape, cassette in samples.of("stream", "calls", "whole"):
        for place, offsets in awkward_offsets(cassette.response).items():
            if offsets:
                yield f"{shape}-{place}", faults.answered_with(cassette, faults.split(cassette.response, offsets[:12]))
    for _, cassette in samples.of("calls"):
        yield "all-in-one-read", faults.answered_with(cassette, faults.split(cassette.response, ()))


@rule("answer.split-anywhere", level=REQUIRED, cases=awkward_splits)
async def test_a_read_may_end_at_an_awkward_place(subject, cassette):
    """A network read may end inside a character, a line ending or a length prefix."""
    return await blamed_on_the_split(subject, cassette)


def rechunkings(samples, offered):
    @st.composite
    def rechunked(draw, cassettes):
        cassette = draw(st.sampled_from(cassettes))
        response = cassette.response
        awkward = [offset for offsets in awkward_offsets(response).values() for offset in offsets]
        offsets = draw(st.lists(st.integers(0, len(response.body)) | st.sampled_from(awkward), max_size=5))
        return faults.answered_with(cassette, faults.split(response, offsets))

    cassettes = allowed(list(samples.healthy.values()), offered)
    return rechunked(cassettes) if cassettes else None


@rule("answer.any-chunking", level=REQUIRED, examples=rechunkings)
async def test_any_chunking_gives_the_same_result(subject, cassette):
    """Where a proxy splits the bytes is no part of the answer."""
    # What fails in one piece too is another rule's finding.
    split = await blamed_on_the_split(subject, cassette)
    return Judgement(split.trial, (each for each in split.violations if each.trigger))


def unfinished_streams(samples):
    for shape, cassette in samples.of("stream"):
        response = faults.ended(cassette.response, samples.last_open_offset(cassette), "stall")
        stalled = faults.answered_with(cassette, response, faults.failing(cassette, "TIMEOUT"))
        yield shape, faults.configured(stalled, timeouts={"idle": 0.1})


@rule("answer.streams", level=RECOMMENDED, subjects="adapters", cases=unfinished_streams)
async def test_text_is_passed_on_as_it_arrives(subject, cassette):
    """A caller shows text while the rest is still coming, and keeps it if the rest never does."""
    for attempt in (cassette, faults.slowed(cassette, 20)):
        trial = await subject.run(attempt)
        if any(event.type == "text_delta" for event in trial.last.events):
            return Judgement(trial)
        if trial.last.hung:
            break
    return Judgement(trial, [symptoms.NOT_STREAMED("events", "text before the stall", "none")])
