import asyncio

import pytest
from hypothesis import given
from hypothesis import strategies as st

import ocx
from ocx.adapters.devin import errors, hosts
from ocx.adapters.devin.reader import ChatReader
from ocx.adapters.devin.tools import BareNames, acceptable, declaration
from ocx.contract.credential import Credential
from ocx.contract.errors import AppError
from ocx.contract.request import ThinkingPart, Tool
from ocx.framing import connect
from ocx.harness.wires.devin.answers import framed
from ocx.protos.devin import chat_pb2 as pb
from ocx.runtime.credentials import CredentialStore
from ocx.runtime.turn import Turn

EU = "https://eu.windsurf.com/_route/api_server"
JWT = "eyJhbGciOiJub25lIn0.eyJzdWIiOiJtYWRlIHVwIn0.bWFkZSB1cA"
SESSION = f"devin-session-token${JWT}"


def failure(code, message=""):
    return connect.encode_end(connect.RpcError(code, message))


@pytest.mark.looptime
async def test_turns_share_a_catalog_for_ten_minutes_and_for_one_key(cognition):
    adapter = cognition.adapter(apiKey=None)

    async def fetches_after(*keys):
        await asyncio.gather(*(cognition.turn(adapter, {"authorization": f"Bearer {key}"}) for key in keys))
        return len(cognition.asked("GetCascadeModelConfigs"))

    assert await fetches_after("a", "a", "a") == 1
    await asyncio.sleep(599)
    assert await fetches_after("a", "b") == 2
    await asyncio.sleep(2)
    assert await fetches_after("a", "b") == 3
    asking = pb.GetCascadeModelConfigsRequest.FromString(cognition.asked("GetCascadeModelConfigs")[0].content).metadata
    assert (asking.api_key, asking.ide_name, asking.user_jwt[:3]) == ("a", "windsurf", "eyJ")


@pytest.mark.parametrize("broken", [{"GetUserJwt": 500}, {"GetCascadeModelConfigs": b""}, {"GetUserJwt": b"\xff"}])
async def test_a_failed_catalog_fails_a_listing_but_no_turn(cognition, broken):
    cognition.bodies |= broken
    adapter = cognition.adapter()
    assert [(await cognition.turn(adapter)).text for _ in range(2)] == ["Fine."] * 2
    assert len(cognition.asked("GetUserJwt")) == 1
    with pytest.raises(AppError):
        await adapter.list_models()


async def test_a_conversation_keeps_its_ids_but_not_in_a_side_turn(cognition):
    state = (await cognition.turn()).terminal.state
    await cognition.turn(state=state)
    side = await cognition.turn(state=state, purpose="helper")
    await cognition.turn()
    for _ in range(2):
        await cognition.turn(prompt_cache_key="thread")
    ids = [(chat.cascade_id, chat.trajectory_reference.trajectory_id) for chat in cognition.chats]
    assert ids[0] == ids[1] and ids[4] == ids[5] and len(set(ids)) == 4 and side.terminal.state == state


async def test_an_overlapping_turn_gets_a_trajectory_of_its_own(cognition):
    adapter, thread = cognition.adapter(), {"thread-id": "t"}
    cognition.bodies["GetChatMessage"] = framed(delta_text="So")
    running = adapter.generate(ocx.Request("swe-1-6", [ocx.Message("user", "Hi.")]), incoming=thread)
    await anext(running)
    await cognition.turn(adapter, thread)
    await running.aclose()
    await cognition.turn(adapter, thread)
    first, second, third = (chat.trajectory_reference.trajectory_id for chat in cognition.chats)
    assert first == third != second and len({chat.cascade_id for chat in cognition.chats}) == 1


@pytest.mark.parametrize(
    ("base_url", "stored", "reached"),
    [(None, EU, EU), (None, "https://example.com", hosts.BASE_URL), ("http://127.0.0.1:9/", EU, "http://127.0.0.1:9")],
)
async def test_a_login_goes_to_its_accounts_server_unless_the_config_names_a_proxy(
    cognition, base_url, stored, reached
):
    CredentialStore().put("devin", Credential("stored", details={hosts.SERVER: stored}))
    await cognition.turn(cognition.adapter(baseUrl=base_url, apiKey=None, credential=base_url and "devin"))
    assert {str(request.url).partition("/exa.")[0] for request in cognition.requests} == {reached}


@pytest.mark.parametrize(
    ("base_url", "details"), [("http://127.0.0.1:9", {}), (None, {"origin": "http://127.0.0.1:9"})]
)
async def test_a_login_is_not_sent_to_another_server_unasked(cognition, base_url, details):
    CredentialStore().put("devin", Credential("stored", details=details))
    answer = await cognition.turn(cognition.adapter(baseUrl=base_url, apiKey=None))
    assert answer.terminal.code == "UNAUTHORIZED" and not cognition.requests


@pytest.mark.parametrize(
    "url",
    [
        "http://server.codeium.com",
        "https://server.codeium.com:8443",
        "https://me@server.codeium.com",
        "https://server.codeium.com/?a=1",
        "https://notwindsurf.com",
        "https://windsurf.com.example.com",
        "https://example.com\\.windsurf.com",
        "",
    ],
)
def test_a_lookalike_is_not_cognitions(url):
    assert not hosts.is_cognitions(url)


async def test_a_refused_key_is_never_refreshed(cognition):
    cognition.bodies["GetChatMessage"] = failure("unauthenticated")
    assert "ocx login devin" in (await cognition.turn()).terminal.message and len(cognition.chats) == 1


@pytest.mark.parametrize("source", ["config", "environment", "login", "bearer"])
@pytest.mark.parametrize(
    ("given", "sent"), [(JWT, SESSION), (SESSION, SESSION), ("sk-ws-01-made.up.key", "sk-ws-01-made.up.key")]
)
async def test_only_a_bare_jwt_gets_the_prefix_wherever_it_comes_from(cognition, monkeypatch, source, given, sent):
    monkeypatch.setenv("SOME_KEY", given)
    CredentialStore().put("devin", Credential(given))
    config = {"config": {"apiKey": given}, "environment": {"apiKeyEnv": "SOME_KEY"}, "login": {"credential": "devin"}}
    adapter = cognition.adapter(**{"apiKey": None, **config.get(source, {})})
    if source != "bearer":
        await adapter.list_models()
    await cognition.turn(adapter, {"authorization": f"Bearer {given}"} if source == "bearer" else None)
    *unary, chat = cognition.requests
    assert [pb.GetUserJwtRequest.FromString(each.content).metadata.api_key for each in unary] == [sent, sent]
    assert (cognition.chats[0].metadata.api_key, chat.headers["authorization"]) == (sent, f"Basic {sent}-{sent}")


@pytest.mark.parametrize("given", [JWT, SESSION, "devin-session-token$not-known-by-its-looks"])
async def test_a_key_is_redacted_with_its_prefix_and_without(cognition, given):
    async def fail(call):
        echo = f"{call.access.token} and {given.rpartition('$')[2]}"
        raise AppError("SERVER_ERROR", echo, detail=echo)

    with pytest.raises(AppError) as raised:
        await cognition.adapter(apiKey=given).perform(fail)
    assert raised.value.message == raised.value.params.detail == "[redacted] and [redacted]"


@pytest.mark.parametrize(
    ("code", "words", "means", "says"),
    [
        ("permission_denied", "Blocked by our Content Policy.", "INVALID_REQUEST", "content filter refused"),
        ("permission_denied", "an internal error occurred", "UNAUTHORIZED", "content filter may have refused"),
        ("permission_denied", "Your limit will reset in 2 minutes", "RATE_LIMITED", "limiting requests"),
        ("unauthenticated", "an internal error occurred", "UNAUTHORIZED", "ocx login devin"),
    ],
)
async def test_a_refusal_names_the_filter_only_if_it_may_be_the_cause(cognition, code, words, means, says):
    cognition.bodies["GetChatMessage"] = failure(code, words)
    error = (await cognition.turn()).terminal
    assert error.code == means and says in error.message


async def test_a_denial_by_its_http_status_may_be_the_filters_but_not_that_of_a_listing(cognition):
    cognition.bodies |= {"GetChatMessage": 403, "GetUserJwt": 403}
    assert "content filter may have refused" in (await cognition.turn()).terminal.message
    with pytest.raises(AppError, match="refused the credential"):
        await cognition.adapter().list_models()


async def test_a_blocked_phrase_is_rewritten_in_later_system_text_and_not_in_the_users(cognition):
    phrase = "Takes a task_id parameter identifying the task"
    await cognition.turn(messages=[ocx.Message("user", phrase), ocx.Message("system", phrase)])
    asked, told = (each.prompt for each in cognition.chats[0].chat_message_prompts)
    assert asked == phrase and phrase.replace("Takes", "Accepts") in told


@pytest.mark.parametrize("arguments", ["{}", '{"cut'])
async def test_the_call_that_an_error_stops_is_not_released(cognition, arguments):
    call = framed(delta_tool_calls=[{"id": "c", "name": "f", "arguments_json": arguments}])
    cognition.bodies["GetChatMessage"] = call + framed(stop_reason=13) + connect.encode_end()
    answer = await cognition.turn(tools=[Tool("f")])
    assert (answer.terminal.code, list(answer.calls)) == ("SERVER_ERROR", [])


@pytest.mark.parametrize("words", ["The prompt is too long for this model", "Prompt too long"])
async def test_an_overflow_is_not_taken_for_a_refused_signature(cognition, words):
    cognition.bodies["GetChatMessage"] = failure("invalid_argument", words)
    history = [ocx.Message("user", "A"), ocx.Message("assistant", [ThinkingPart("B", "sig")]), ocx.Message("user", "C")]
    answer = await cognition.turn(model="claude-opus-5-high", messages=history)
    assert (answer.terminal.code, len(cognition.chats)) == ("CONTEXT_LENGTH_EXCEEDED", 1)


@pytest.mark.parametrize(
    ("words", "seconds"),
    [
        ("reset in 13 minutes", 780),
        ("Resets in: 1h30m5s.", 5405),
        ("reset in 1 hour and 2 seconds", 3602),
        ("no", None),
    ],
)
def test_a_delay_is_read_from_words(words, seconds):
    assert errors.of_end_frame(connect.RpcError("resource_exhausted", words)).params.retry_after == seconds


@pytest.mark.looptime
async def test_waits_stay_within_the_total(cognition, looptime):
    cognition.bodies["GetChatMessage"] = failure("permission_denied", "Your limit will reset in 13 minutes")
    answer = await cognition.turn(cognition.adapter(rateLimitWaitMs=1_200_000))
    assert (answer.terminal.code, len(cognition.chats), looptime) == ("RATE_LIMITED", 2, 780)


@pytest.mark.parametrize(("chars", "code"), [(512 * 1024, "CONTEXT_LENGTH_EXCEEDED"), (400_000, "INVALID_REQUEST")])
async def test_with_no_catalog_characters_tell_an_overflow(cognition, chars, code):
    cognition.bodies |= {"GetUserJwt": 500, "GetChatMessage": failure("invalid_argument")}
    assert (await cognition.turn(messages=[ocx.Message("user", "x" * chars)])).terminal.code == code


async def test_held_reasoning_is_kept_when_the_turn_fails_for_good(cognition):
    cognition.bodies["GetChatMessage"] = framed(delta_thinking="Hm.") + failure("internal")
    history = [ocx.Message("user", "A"), ocx.Message("assistant", [ThinkingPart("B", "sig")]), ocx.Message("user", "C")]
    answer = await cognition.turn(model="claude-opus-5-high", messages=history)
    assert (answer.reasoning, answer.terminal.code, len(cognition.chats)) == ("Hm.", "SERVER_ERROR", 1)
    await cognition.turn(messages=history)
    assert [chat.chat_message_prompts[1].signature for chat in cognition.chats] == ["sig", ""]


@pytest.mark.parametrize(
    ("fields", "code"),
    [
        ({"stop": ["."]}, "UNSUPPORTED"),
        ({"tool_choice": ocx.NamedTool("absent")}, "UNSUPPORTED"),
        ({"max_tokens": -1}, "INVALID_REQUEST"),
        ({"model": "x"}, "MODEL_NOT_FOUND"),
    ],
)
async def test_what_cannot_be_sent_is_refused_first(cognition, fields, code):
    assert (await cognition.turn(**fields)).terminal.code == code and not cognition.chats


async def test_the_output_limit_is_the_callers_then_the_models_then_the_providers(cognition):
    adapter = cognition.adapter(defaultMaxOutputTokens=3, modelMaxOutputTokens={"swe-*": 2})
    for fields in ({"max_tokens": 1}, {}, {"model": "gemini-3-pro"}):
        await cognition.turn(adapter, **fields)
    assert [chat.configuration.max_tokens for chat in cognition.chats] == [1, 2, 3]


def test_a_description_is_rewritten_before_it_is_cut():
    phrase = "Takes a task_id parameter identifying the task"
    assert acceptable("é" * 6998) == "é" * 6998 and acceptable(phrase.lower()) == phrase.lower()
    cut = acceptable(phrase.ljust(6998, "."))
    assert cut.startswith("Accepts a task_id") and cut.endswith("truncated]") and len(cut) == 6998


def test_only_schemas_have_their_type_lists_rewritten():
    properties = {"type": {"type": ["array", "null"], "items": {}}, "default": {"const": {"type": ["a"]}}}
    tool = Tool("t", parameters={"type": "object", "properties": properties})
    schema = declaration(tool, BareNames([tool]), "gemini-3").json_schema_string
    assert '"type":{"anyOf":[{"type":"array","items":{}},{"type":"null"}]},"default":{"const":{"type":["a"]}}' in schema


_CALLS = st.fixed_dictionaries(
    {"id": st.sampled_from(["", "a"]), "name": st.sampled_from(["", "t"]), "arguments_json": st.text("{} ", max_size=2)}
)
_FRAMES = (
    st.binary(max_size=9)
    | st.builds(connect.encode, st.binary(max_size=20), end=st.booleans(), compressed=st.booleans())
    | st.builds(framed, delta_tool_calls=st.lists(_CALLS, max_size=2), stop_reason=st.integers(0, 14))
    | st.just(connect.encode_end())
)


@given(st.lists(_FRAMES, max_size=5))
def test_arbitrary_bytes_give_only_a_framing_error_or_that_of_a_stop_reason(reads):
    turn = Turn(ocx.Request("m"))
    reader = ChatReader(turn, BareNames([]), None, hold_reasoning=False)
    try:
        for data in reads:
            if not turn.terminal:
                reader.feed(data)
        if not turn.terminal:
            reader.close()
    except AppError as error:
        is_devins_own = error.code == "SERVER_ERROR" and error.message.startswith("Devin stopped the answer")
        assert error.code in ("PROTOCOL_ERROR", "STREAM_TRUNCATED") or is_devins_own
    assert all(isinstance(call.arguments, dict) for call in ocx.fold(turn.events).calls)
