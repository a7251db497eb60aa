"""Every small damage to an answer, with the vendor's SDK as referee: a flaw breaks clients only if the SDK shows it."""

import copy
import json

import anthropic
import httpx2
import openai
import pytest

import ocx
from ocx.harness.gateway.fronts import FRONTS
from ocx.harness.kit import Script, ScriptedCall
from ocx.harness.wires import wire_for

CHAT, RESPONSES, MESSAGES = FRONTS
SCRIPT = Script(["Hel", "lo"], ["Hm"], [ScriptedCall("c1", "weather", {"a": 1}, ['{"a":', "1}"])], "tool_calls")


def without_each_field(value):
    for key, inner in value.items() if isinstance(value, dict) else enumerate(value if isinstance(value, list) else ()):
        if isinstance(value, dict):
            yield key, {name: each for name, each in value.items() if name != key}
        for path, damaged in without_each_field(inner):
            edited = copy.copy(value)
            edited[key] = damaged
            yield f"{key}.{path}", edited


def damaged(body, streamed):
    frames = [frame + b"\n\n" for frame in body.split(b"\n\n") if frame] if streamed else [body]
    for at, frame in enumerate(frames):
        head, data = frame[: frame.find(b"{")], frame[frame.find(b"{") :]
        edits = {"dropped": b"", "twice": frame * 2} if streamed else {}
        for path, value in without_each_field(json.loads(data)) if b"{" in frame else ():
            edits[f"without {path}"] = head + json.dumps(value).encode() + b"\n\n"
        for how, edit in edits.items():
            yield f"{at} {head.decode().split()[1:2]} {how}", b"".join([*frames[:at], edit, *frames[at + 1 :]])


def of_item(item):
    if item.type == "function_call":
        return item.call_id, item.name, item.arguments
    return item.type, [(part.type, part.text) for part in (item.summary if item.type == "reasoning" else item.content)]


def shown(name, events, final):
    """What a caller shows while the answer arrives, and all that it uses of the end."""
    if name == CHAT:
        message, usage = final.choices[0].message, final.usage
        calls = [(call.id, call.function.name, call.function.arguments) for call in message.tool_calls]
        reasoning = message.reasoning_content
        return (
            message.content,
            reasoning,
            calls,
            final.choices[0].finish_reason,
            usage.prompt_tokens,
            usage.completion_tokens,
        )
    if name == RESPONSES:
        deltas = [event.delta for event in events if event.type and event.type.endswith(".delta")]
        items = [of_item(event.item) for event in events if event.type == "response.output_item.done"]
        return deltas, items, list(map(of_item, final.output)), final.usage.input_tokens, final.usage.output_tokens
    blocks = [block.to_dict(warnings=False, exclude_none=True) for block in final.content]
    return blocks, final.stop_reason, final.usage.input_tokens, final.usage.output_tokens


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("name", FRONTS)
@pytest.mark.parametrize("streamed", [True, False])
def test_no_damage_breaks_clients_unless_the_sdk_raises_or_misreads(name, streamed):
    label, served = "text/event-stream" if streamed else "application/json", []
    transport = httpx2.MockTransport(
        lambda _: httpx2.Response(200, headers={"content-type": label}, content=served[-1])
    )
    sdk = (anthropic.Anthropic if name == MESSAGES else openai.OpenAI)(
        api_key="k", base_url="http://127.0.0.1:9", http_client=httpx2.Client(transport=transport), max_retries=0
    )
    api, last, asked = {
        CHAT: lambda: (sdk.chat.completions, "get_final_completion", {"messages": []}),
        RESPONSES: lambda: (sdk.responses, "get_final_response", {"input": "hi"}),
        MESSAGES: lambda: (sdk.messages, "get_final_message", {"messages": [], "max_tokens": 9}),
    }[name]()

    def by_sdk(body):
        served.append(body)
        if not streamed:
            return shown(name, [], api.create(model="m", **asked))
        with api.stream(model="m", **asked) as stream:
            return shown(name, list(stream), getattr(stream, last)())

    def is_harmless(body):
        try:
            return by_sdk(body) == healthy
        except Exception:
            return False

    whole = wire_for(name).encode(SCRIPT, ocx.Request("m", stream=streamed)).body
    healthy, blamed = by_sdk(whole), {}
    for how, body in damaged(whole, streamed):
        flaws = FRONTS[name].read(200, label, body, streamed=streamed, broken=False).flaws
        if checks := [flaw.check for flaw in flaws if flaw.breaks_clients]:
            blamed[how] = body, checks
    assert len(blamed) > 5
    unfair = [f"{how}: {checks}" for how, (body, checks) in blamed.items() if is_harmless(body)]
    assert not unfair, "\n".join(unfair)
