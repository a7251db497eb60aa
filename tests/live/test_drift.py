"""Drift between real servers: none from one to itself, and their real differences from one to the other."""

from ocx.harness.cassette.model import Step
from ocx.harness.tools.drift import drift
from ocx.harness.tools.drift.resend import resent
from ocx.harness.tools.record_live import record_case
from ocx.harness.wires import wire_for


async def recorded(server, provider):
    messages = [{"role": "user", "content": "Count to three."}]
    steps = [
        Step(request={"model": server.model, "messages": messages, "maxTokens": 8, "stream": each})
        for each in (True, False)
    ]
    key = server.key or "unused"
    return await record_case(wire_for(provider), steps, upstream=server.url, key=key, source=server.source, about="")


async def test_two_recordings_of_the_same_requests_show_no_drift(ollama, llama_cpp):
    for server, provider in ((ollama, "ollama-native"), (ollama, "openai-chat"), (llama_cpp, "anthropic")):
        first = await recorded(server, provider)
        second = await resent(first, server.url, server.key, {})
        assert [each.response.body for each in first.exchanges] != [each.response.body for each in second.exchanges]
        assert await drift({"": first}, {"": second}) == []


async def test_ollama_and_llama_cpp_differ_in_ways_that_break_nothing(ollama, llama_cpp):
    first = await recorded(ollama, "openai-chat")
    found = await drift({"": first}, {"": await resent(first, llama_cpp.url, llama_cpp.key, {})})
    assert ("field added", "timings") in {(change.kind, change.place) for change in found}
    assert not any(change.breaking for change in found)
