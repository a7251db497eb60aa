"""The required cases take each way in which a client may talk to Cursor, and still catch that way done wrong.

Each client here is the reference adapter with one habit of a client that works live, and declares no `presets`.
"""

from base64 import b64encode

import pytest
from msgspec.structs import replace

import ocx
from ocx.adapters.cursor import dialogue, images, replies
from ocx.adapters.cursor.adapter import CursorAdapter
from ocx.contract.content import content_parts_to_text
from ocx.harness.wires.cursor.fake import CursorFake

CALLS = [f"answer.as-expected/{name}" for name in ("tool-call", "tool-calls-parallel", "tool-call-no-arguments")]
GIF = (
    b"GIF89a\x01\x00\x01\x00\x80\x00\x00\x00\xff\x00\x00\x00\x00,\x00\x00\x00\x00\x01\x00\x01\x00\x00\x02\x02D\x01\x00;"
)


class Plain(CursorAdapter):
    features = ("tools", "toolHistory", "vision", "reasoning")

    def generate(self, request, signal=None, incoming=None):
        return self.read(super().generate(self.ask(request), signal, incoming))

    def ask(self, request):
        return request

    def read(self, events):
        return events


def failures(results):
    return {each.id.removeprefix("cursor/"): each.harm for each in results if each.fails and each.level == "required"}


def passed(results):
    return {each.id.removeprefix("cursor/") for each in results if each.outcome == "passed"}


def test_a_subject_that_speaks_only_http1_needs_no_presets(judge, monkeypatch):
    class OnlyHttp1(Plain):
        def __init__(self, config):
            super().__init__(replace(config, upstream_http_version="h1"))

    versions, handle = set(), CursorFake.handle
    monkeypatch.setattr(
        CursorFake, "handle", lambda fake, channel: versions.add(channel.http2) or handle(fake, channel)
    )
    results = judge("cursor", "answer.as-expected", "request.valid", "stream.", "cancel.", "errors.", adapter=OnlyHttp1)
    assert (failures(results), versions) == ({}, {False})
    of_http1 = ("text", "tool-call", "labelled-as-sse", "append-refused")
    assert {*(f"answer.as-expected/{name}" for name in of_http1), "request.valid/streaming-header"} < passed(results)


class Prefixes(Plain):
    def ask(self, request):
        return replace(request, tools=[replace(tool, name=f"acme_{tool.name}") for tool in request.tools])

    async def read(self, events):
        async for event in events:
            yield replace(event, name=event.name.removeprefix("acme_")) if event.type == "tool_call_start" else event


def test_a_client_may_prefix_its_tools(judge):
    results = judge(
        "cursor", *CALLS, "answer.unusual", "request.faithful", "request.untidy", "tools.", adapter=Prefixes
    )
    assert failures(results) == {}
    assert {*CALLS, "request.faithful/tool-call", "request.untidy/schema-nested"} < passed(results)


def test_a_prefix_that_reaches_the_caller_is_caught(judge):
    class KeepsThePrefix(Prefixes):
        read = Plain.read

    assert failures(judge("cursor", *CALLS, adapter=KeepsThePrefix)) == dict.fromkeys(CALLS, "wrong-answer")


def test_a_tool_that_is_lost_among_prefixed_ones_is_caught(judge):
    class OffersAnother(Prefixes):
        def ask(self, request):
            return super().ask(replace(request, tools=[ocx.Tool("search", "Searches.")]))

    [result] = judge("cursor", "request.faithful/tool-call", adapter=OffersAnother)
    assert result.harm == "bad-request" and '"get_weather"' in result.message


@pytest.mark.parametrize(
    ("encode", "harms"),
    [
        (lambda image: [image._replace(data=GIF, mime_type="image/gif")], []),
        (lambda image: [], ["bad-request"]),
        (lambda image: [image._replace(data=b"")], ["bad-request"]),
        (lambda image: [image._replace(data=b64encode(image.data))], ["bad-request"]),
    ],
    ids=["encoded anew", "lost", "empty", "still in base64"],
)
def test_an_image_may_be_encoded_anew_and_must_stay_a_picture(judge, monkeypatch, encode, harms):
    attached = images.attached
    monkeypatch.setattr(images, "attached", lambda parts: [new for each in attached(parts) for new in encode(each)])
    results = judge("cursor", "request.valid/image", "request.faithful/image", adapter=Plain)
    assert list(failures(results).values()) == harms


@pytest.mark.parametrize(("step", "harms"), [(0, []), (1, ["bad-request"])], ids=["its id", "a wrong id"])
def test_an_exec_reply_is_matched_by_its_id_alone(judge, monkeypatch, step, harms):
    def reply(request, case, result):
        return replies.client_message(exec_client_message={"id": request.id + step, case: result})

    monkeypatch.setattr(replies, "_reply", reply)
    if step:  # The right answer never comes, so less patience changes nothing but the test's time.
        monkeypatch.setattr("ocx.harness.wires.cursor.fake.PATIENCE", 0.2)
    results = judge("cursor", "answer.as-expected/exec-context-mid-turn", adapter=Plain)
    assert list(failures(results).values()) == harms


def test_a_client_may_answer_a_call_and_wait_for_the_turn_to_end(judge, monkeypatch):
    on_exec = dialogue.Dialogue._on_exec

    def hand_on(self, request):
        on_exec(self, request)
        if request.HasField("mcp"):
            self._reply(replies.answer(request, {"success": {"content": [{"text": {"text": "Handed on."}}]}}))

    monkeypatch.setattr(dialogue.Dialogue, "_on_exec", hand_on)
    monkeypatch.setattr(dialogue.Dialogue, "is_complete", lambda self: self.ended)
    assert failures(judge("cursor", *CALLS, "request.valid/tool-call", adapter=Plain)) == {}
    [ours] = judge("cursor", "request.valid/tool-call-declared-twice")
    assert "made up a result" in ours.message


class Transcribes(Plain):
    def ask(self, request):
        lines = (f"{each.role}: {content_parts_to_text(each.content)}" for each in self.kept(request.messages))
        return replace(request, messages=[ocx.Message("user", "\n".join(lines))])

    def kept(self, messages):
        return messages


class TranscribesNoAnswers(Transcribes):
    def kept(self, messages):
        return [each for each in messages if each.role != "assistant"]


class SwapsRoles(Plain):
    def ask(self, request):
        return replace(request, messages=[replace(each, role="user") for each in request.messages])


@pytest.mark.parametrize(
    ("adapter", "told"), [(Transcribes, ""), (TranscribesNoAnswers, "assistant text"), (SwapsRoles, "the role of")]
)
def test_a_history_may_go_as_one_transcript_and_keeps_its_roles_as_roots(judge, adapter, told):
    [result] = judge("cursor", "request.faithful/history", adapter=adapter)
    assert result.fails == bool(told) and told in (result.message or "")


def test_a_generated_turn_that_is_continued_has_a_checkpoint_with_its_history(judge, monkeypatch):
    resumed, begin = [], dialogue.Dialogue.__init__

    def note(self, turn, setting, conversation, *rest):
        resumed.append(conversation.resumption is not None)
        begin(self, turn, setting, conversation, *rest)

    monkeypatch.setattr(dialogue.Dialogue, "__init__", note)
    assert failures(judge("cursor", "request.untidy/own-reasoning", adapter=Plain)) == {}
    assert resumed == [False, True]


def test_a_dropped_run_that_passes_for_an_answer_is_caught(judge, monkeypatch):
    monkeypatch.setattr(dialogue.Dialogue, "_on_end_frame", lambda self, payload: self.finish())
    case = "answer.as-expected/text-without-turn-ended"
    assert failures(judge("cursor", case, adapter=Plain)) == {case: "wrong-answer"}


@pytest.mark.parametrize(
    ("ending", "harms"),
    [("STREAM_TRUNCATED", []), ("UNAUTHORIZED", ["contract"]), ("loses the text", ["wrong-answer"])],
)
def test_after_turn_ended_with_no_end_frame_either_ending_will_do(judge, ending, harms):
    class Ends(Plain):
        async def read(self, events):
            async for event in events:
                if event.type == "done" and ending.isupper():
                    yield ocx.Error(ending, "It ended early.", True)
                elif event.type != "text_delta" or ending.isupper():
                    yield event

    results = judge("cursor", "answer.as-expected/text-without-end-frame", adapter=Ends)
    assert list(failures(results).values()) == harms


def test_an_estimate_in_place_of_cursors_counts_is_caught(judge, monkeypatch):
    monkeypatch.setattr(dialogue.Dialogue, "_on_turn_ended", lambda self, counts: setattr(self, "ended", True))
    case = "answer.as-expected/usage-in-turn-ended"
    assert failures(judge("cursor", case, adapter=Plain)) == {case: "wrong-answer"}


def test_a_bare_id_for_a_model_with_tiers_is_caught(judge, monkeypatch):
    monkeypatch.setattr("ocx.adapters.cursor.adapter.needs_list", lambda *_: False)
    [result] = judge("cursor", "request.valid/effort-from-the-account", adapter=Plain)
    assert result.harm == "bad-request"
