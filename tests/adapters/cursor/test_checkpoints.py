import pickle
import re
from hashlib import sha256

import pytest

from ocx.framing.connect import encode, encode_end
from ocx.protos.cursor import agent_pb2 as pb
from ocx.runtime.expiring import Expiring

FIRST = [{"role": "system", "content": "Rules"}, {"role": "user", "content": "One"}]
ANSWER, QUESTION = {"role": "assistant", "content": "Uno"}, {"role": "user", "content": "Two"}
SECOND = [*FIRST, ANSWER, QUESTION]
CALL = {"role": "assistant", "content": [{"type": "tool_call", "id": "c", "name": "f"}]}
RESULT = {"role": "tool", "content": [{"type": "tool_result", "id": "c", "content": "out"}]}
THREAD = {"x-codex-parent-thread-id": "thread-one"}
DESKTOP = {"session-id": "desktop-session", "thread-id": "desktop-thread"}

BLOB = b'{"role":"system","content":"Kept by Cursor"}'
BLOB_ID = sha256(BLOB).digest()
STORE = {"kv_server_message": {"set_blob_args": {"blob_id": BLOB_ID, "blob_data": BLOB}}}
UNKNOWN_FIELD = b"\xa2\x06\x03new"
STATE = pb.ConversationStateStructure.FromString(b"\x0a\x20" + BLOB_ID + UNKNOWN_FIELD)
CHECKPOINT = {"conversation_checkpoint_update": STATE}


def finish(run, *messages):
    *answer, last = messages or (STORE, "Uno", CHECKPOINT)
    # Cursor's last checkpoint comes after the turn has ended, and no text does.
    ending = (last, {"turn_ended": {}}) if isinstance(last, str) else ({"turn_ended": {}}, last)
    return run.hear(*answer, *ending, encode_end()).turn.terminal.state


def resumed(run):
    return run.roots[0] == ("system", "Kept by Cursor")


def test_the_next_user_turn_sends_the_checkpoint_as_it_came(talk):
    first = talk(FIRST)
    second = talk(SECOND, state=finish(first), reasoning={"effort": "low"})
    assert second.sent.conversation_state.SerializeToString() == b"\x0a\x20" + BLOB_ID + UNKNOWN_FIELD
    assert second.sent.conversation_id == first.sent.conversation_id
    assert re.fullmatch("cursor_[0-9a-f]{32}", second.sent.conversation_id)


def test_a_tool_result_turn_adds_only_what_the_last_finished_turn_does_not_hold(talk):
    calling = talk(SECOND, state=finish(talk(FIRST)), tools=[{"name": "f"}])
    state = finish(calling, {"exec_server_message": {"mcp": {"name": "f", "tool_call_id": "c"}}}, CHECKPOINT)
    run = talk([*SECOND, CALL, RESULT], state=state)
    assert [text.split("\n")[0] for _, text in run.roots] == ["Kept by Cursor", "Two", "[Tool Result]"]
    assert run.sent.conversation_state.SerializeToString().endswith(UNKNOWN_FIELD)


@pytest.mark.parametrize(
    "change",
    [
        {"token": "another account"},
        {"model": "claude-opus-5"},
        {"purpose": "compaction"},
        {"purpose": "helper"},
        {"purpose": "shadow"},
        {"messages": [{"role": "system", "content": "New rules"}, *SECOND[1:]]},
        {"messages": [*SECOND[:3], {"role": "developer", "content": "More rules"}, QUESTION]},
        {"messages": [FIRST[0], {"role": "user", "content": "Edited"}, ANSWER, QUESTION]},
        {"messages": [*FIRST, {"role": "assistant", "content": "Edited"}, QUESTION]},
        {"messages": [*FIRST, QUESTION]},
        {"messages": FIRST},
        {"messages": [*SECOND, *[CALL, RESULT] * 200]},
    ],
    ids=lambda change: str(change)[:70],
)
def test_anything_but_a_linear_continuation_is_replayed_in_full(talk, change):
    assert not resumed(talk(**{"messages": SECOND, "state": finish(talk(FIRST)), **change}))


@pytest.mark.parametrize("change", [{"checkpoint": "unknown"}, {"conversationId": "another"}, {"fresh": True}])
def test_a_ref_that_does_not_hold_never_falls_back_to_a_search(talk, change):
    state = finish(talk(FIRST, incoming=THREAD))
    assert not resumed(talk(SECOND, state={"cursor": state["cursor"] | change}, incoming=THREAD))


@pytest.mark.parametrize(
    ("first", "second", "found"),
    [
        (THREAD, THREAD, True),
        (DESKTOP, DESKTOP, True),
        ({}, {}, False),
        (THREAD, {"x-codex-parent-thread-id": "thread-two"}, False),
        (DESKTOP, DESKTOP | {"session-id": "another"}, False),
        ({"thread-id": "alone"}, {"thread-id": "alone"}, False),
        (DESKTOP | {"thread-id": "t" * 513}, DESKTOP | {"thread-id": "t" * 513}, False),
    ],
)
def test_without_a_ref_only_the_same_owner_finds_a_checkpoint(talk, first, second, found):
    finish(talk(FIRST, incoming=first, promptCacheKey="same"))
    assert resumed(talk(SECOND, incoming=second, promptCacheKey="same")) is found


def test_a_remembered_conversation_finds_its_checkpoint_only_while_it_is_unique(talk):
    state = {"cursor": {"conversationId": "remembered"}}
    finish(talk(FIRST, state=state))
    assert resumed(talk(SECOND, state=state))
    finish(talk(FIRST, state=state))
    assert not resumed(talk(SECOND, state=state))


@pytest.mark.parametrize(
    "messages",
    [
        ("Uno", CHECKPOINT),
        (STORE, "U", CHECKPOINT, "no"),
        (STORE, "Uno", CHECKPOINT, encode(b"\x1a\x02\x0a\x7f")),
        ("Uno", {"conversation_checkpoint_update": {}}),
    ],
    ids=["blob missing", "older than the text", "undecodable", "empty"],
)
def test_a_checkpoint_that_would_lose_history_is_not_kept(talk, messages):
    assert "checkpoint" not in finish(talk(FIRST), *messages)["cursor"]


@pytest.mark.parametrize(
    "naming",
    [
        lambda ref: {"todos": [ref]},
        lambda ref: {"summary": ref},
        lambda ref: {"plan": ref},
        lambda ref: {"summary_archive": ref},
        lambda ref: {"summary_archives": [ref]},
        lambda ref: {"file_states": [{"key": "a.py", "value": ref}]},
        lambda ref: {"file_states_v2": {"a.py": pb.ConversationStateStructure.FileState(content=ref)}},
        lambda ref: {"file_states_v2": {"a.py": pb.ConversationStateStructure.FileState(initial_content=ref)}},
        lambda ref: {
            "subagent_states": {"a": pb.ConversationStateStructure.SubagentState(conversation_state={"plan": ref})}
        },
        lambda ref: {"subagent_state_refs": [{"key": "a", "value": ref}]},
    ],
)
@pytest.mark.parametrize(("ref", "kept"), [(BLOB_ID, True), (bytes(32), False)], ids=["held", "missing"])
def test_a_checkpoint_is_kept_only_with_the_blobs_of_every_field(talk, naming, ref, kept):
    state = {"conversation_checkpoint_update": {"root_prompt_messages_json": [BLOB_ID], **naming(ref)}}
    assert ("checkpoint" in finish(talk(FIRST), STORE, "Uno", state)["cursor"]) == kept


def test_a_turn_with_a_local_side_effect_keeps_no_checkpoint(talk):
    run = talk(FIRST)
    run.dialogue.had_side_effect = True
    assert "checkpoint" not in finish(run)["cursor"]


def test_a_new_checkpoint_replaces_the_one_it_grew_from(talk):
    state = finish(talk(FIRST))
    newer = finish(talk(SECOND, state=state), "Uno", CHECKPOINT)
    assert resumed(talk([*SECOND, ANSWER, QUESTION], state=newer))
    assert not resumed(talk(SECOND, state=state))


@pytest.mark.parametrize(("purpose", "survives"), [("helper", True), ("shadow", True), ("compaction", False)])
def test_a_side_turn_has_its_own_conversation(talk, purpose, survives):
    first = talk(FIRST, incoming=THREAD)
    finish(first)
    side = talk(FIRST, incoming=THREAD, purpose=purpose)
    assert finish(side) is None and side.sent.conversation_id != first.sent.conversation_id
    assert resumed(talk(SECOND, incoming=THREAD)) is survives


def test_a_thread_stays_with_the_conversation_that_it_restarted_in(talk):
    old = talk(incoming=THREAD).sent.conversation_id
    fresh = talk(incoming=THREAD, state={"cursor": {"fresh": True}}).sent.conversation_id
    assert talk(incoming=THREAD).sent.conversation_id == fresh != old


def test_a_checkpoint_expires_after_fifteen_idle_minutes(talk, clock):
    state = finish(talk(FIRST))
    for idle, found in ((899, True), (899, True), (900, False)):
        clock[0] += idle
        assert resumed(talk(SECOND, state=state)) is found


def test_the_oldest_entries_make_room():
    table = Expiring(lambda: 0, 1, entries=2, weight=10)
    assert [table.put(key, key, weight) for key, weight in zip("abcd", (1, 1, 1, 11), strict=True)] == [1, 1, 1, 0]
    assert dict(table.items()).keys() == {"b", "c"}
    table.put("e", "e", 10)
    assert dict(table.items()).keys() == {"e"}


@pytest.mark.parametrize("incoming", [THREAD, DESKTOP])
def test_neither_the_token_nor_a_thread_header_is_stored(talk, memory, incoming):
    state = finish(talk(FIRST, incoming=incoming, token="the-token", state={"cursor": {"fresh": True}}))
    stored = pickle.dumps([state, memory.checkpoints._held.items(), memory.recovered.items(), memory.totals.items()])
    assert BLOB in stored
    assert not [secret for secret in ("the-token", *incoming.values()) if secret.encode() in stored]
