"""`ocx serve` in front of a real Ollama."""

import os

import pytest

from ..codex.peer import TOKEN, run_codex, serving


@pytest.mark.parametrize("adapter", ["ollama-native", "openai-chat", "openai-responses", "anthropic"])
async def test_the_sdk_gets_a_turn(ollama, adapter, tmp_path):
    import openai

    row = {"adapter": adapter, "baseUrl": ollama.url + ("/v1" if adapter == "openai-chat" else "")}
    async with serving(tmp_path, {"local": row}) as url, openai.AsyncOpenAI(base_url=url, api_key=TOKEN) as client:
        asked = {"model": f"local/{ollama.model}", "input": "Say hello.", "max_output_tokens": 20}
        async with client.responses.stream(**asked) as stream:
            events = [event async for event in stream]
    text = "".join(event.delta for event in events if event.type == "response.output_text.delta")
    assert events[-1].type in ("response.completed", "response.incomplete")
    assert events[-1].response.output_text == text != ""


@pytest.mark.skipif(not os.environ.get("OCX_CODEX"), reason="Set OCX_CODEX to run Codex.")
async def test_codex_gets_a_turn(ollama, tmp_path):
    # The model is tiny: it gets a short prompt and no tools, and stops at the end of its first sentence.
    instructions = tmp_path / "instructions.md"
    instructions.write_text("Answer in one short sentence.")
    row = {
        "adapter": "ollama-native",
        "baseUrl": ollama.url,
        "includeBody": {"options": {"temperature": 0, "num_predict": 60, "stop": [".", "!", "?"]}},
        "excludeBody": ["tools"],
    }
    short = ("-c", f'model_instructions_file="{instructions}"', "-c", "skills.include_instructions=false")
    async with serving(tmp_path, {"local": row}) as url:
        run = await run_codex(tmp_path, url, f"local/{ollama.model}", "Say hello.", *short)
    assert run.status == 0, run.log
    assert run.said[0].strip()
    assert run.events[-1]["usage"]["output_tokens"] > 0
