"""Show what each library does at each fault, with neither ocx nor a shim. Usage: confirm.py [NODE [FAULT...]]"""

import asyncio
import os
import subprocess
import sys
import time
from pathlib import Path

os.environ["LITELLM_LOCAL_MODEL_COST_MAP"] = "True"

import anthropic
import litellm
import openai
import server
from pydantic_ai.direct import model_request, model_request_stream
from pydantic_ai.messages import ModelRequest
from pydantic_ai.models.openai import OpenAIChatModel
from pydantic_ai.providers.openai import OpenAIProvider

litellm.telemetry, litellm.suppress_debug_info = False, True
ACCESS = {"api_key": server.KEY, "timeout": 2, "max_retries": 0}
MESSAGES = [{"role": "user", "content": "Hello?"}]


async def chunks_of(answer):
    choices = [choice async for chunk in answer for choice in chunk.choices]
    calls = [call.function.name for choice in choices for call in choice.delta.tool_calls or ()]
    said = (choice.delta.content or getattr(choice.delta, "refusal", None) or "" for choice in choices)
    return "".join(said), calls, choices and choices[-1].finish_reason


async def with_openai(url, stream):
    api = openai.AsyncOpenAI(base_url=url, **ACCESS).chat.completions
    return await chunks_of(await api.create(model="m", messages=MESSAGES, stream=stream))


async def with_anthropic(url, stream):
    api = anthropic.AsyncAnthropic(base_url=url, **ACCESS).messages
    if not stream:
        return await api.create(model="m", messages=MESSAGES, max_tokens=9)
    async with api.stream(model="m", messages=MESSAGES, max_tokens=9) as events:
        final = await events.get_final_message()
    return [block.text if block.type == "text" else block.input for block in final.content], final.stop_reason


async def with_litellm(url, stream):
    return await chunks_of(await litellm.acompletion("openai/m", MESSAGES, api_base=url, stream=stream, **ACCESS))


async def with_pydantic_ai(url, stream):
    model = OpenAIChatModel("m", provider=OpenAIProvider(openai_client=openai.AsyncOpenAI(base_url=url, **ACCESS)))
    history = [ModelRequest.user_text_prompt("Hello?")]
    if not stream:
        return await model_request(model, history)
    async with model_request_stream(model, history) as events:
        async for _ in events:
            pass
    final = events.get()
    return final.text, [(call.tool_name, call.args_as_dict()) for call in final.tool_calls], final.finish_reason


async def show(library, url, stream):
    started = time.monotonic()
    try:
        outcome = f"returns {await library(url, stream)}"
    except Exception as error:
        outcome = f"raises {type(error).__name__} ({getattr(error, 'status_code', None)}) {str(error)[:150]!r}"
    print(f"  {library.__name__.removeprefix('with_'):12}{time.monotonic() - started:4.1f} s  {outcome}", flush=True)


async def main(node="node", *faults):
    address = server.start()
    for fault in faults or server.answers(is_anthropic=False):
        print(f"{fault} (timeouts of 2 s)", flush=True)
        url, stream = f"{address}/{fault}", fault != "trickle"
        for library in (with_openai, with_anthropic, with_litellm, with_pydantic_ai):
            await show(library, url, stream)
        subprocess.run([node, Path(__file__).with_name("vercel.mjs"), url, server.KEY, str(stream)], check=True)


asyncio.run(main(*sys.argv[1:]))
