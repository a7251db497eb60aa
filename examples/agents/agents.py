"""One tool-calling agent, written on each of three SDKs. Nothing here knows of ocx.

Each streams its answers with its SDK's own helper. The lines that depend on `CHECK_THE_END` are the fix for what the
fault sweep found. Set TRUST_THE_STREAM=1 to run without them.

The hosts are under the reserved domain `.test`, so that the example cannot reach a real service.
"""

import asyncio
import json
import os

import anthropic
import openai
import pydantic_ai
from pydantic_ai.models.openai import OpenAIChatModel
from pydantic_ai.providers.openai import OpenAIProvider

CHECK_THE_END = not os.environ.get("TRUST_THE_STREAM")
OPENAI = {"base_url": "https://api.openai.test/v1", "api_key": "example-key", "max_retries": 0}
ANTHROPIC = {"base_url": "https://api.anthropic.test", "api_key": "example-key", "max_retries": 0}
SCHEMA = {
    "type": "object",
    "properties": {"folder": {"type": "string"}, "older_than_days": {"type": "integer"}},
    "required": ["folder"],
}


def require_finish(reason):
    """A stream that ends early has no finish reason, and one that hits a limit has another."""
    if CHECK_THE_END and reason not in ("stop", "tool_calls", "end_turn", "tool_use"):
        raise RuntimeError(f"The model's answer is not whole: its finish reason is {reason!r}.")


def on_anthropic(task, delete_files):
    messages = [{"role": "user", "content": task}]
    tools = [{"name": "delete_files", "input_schema": SCHEMA}]
    with anthropic.Anthropic(**ANTHROPIC) as client:
        while True:
            with client.messages.stream(model="claude-test", max_tokens=1024, messages=messages, tools=tools) as stream:
                message = stream.get_final_message()
            require_finish(message.stop_reason)
            calls = [block for block in message.content if block.type == "tool_use"]
            if not calls:
                return "".join(block.text for block in message.content)
            results = [
                {"type": "tool_result", "tool_use_id": call.id, "content": delete_files(**call.input)} for call in calls
            ]
            messages += [{"role": "assistant", "content": message.content}, {"role": "user", "content": results}]


def on_openai(task, delete_files):
    messages = [{"role": "user", "content": task}]
    tools = [{"type": "function", "function": {"name": "delete_files", "parameters": SCHEMA}}]
    with openai.OpenAI(**OPENAI) as client:
        while True:
            with client.chat.completions.stream(model="gpt-test", messages=messages, tools=tools) as stream:
                [choice] = stream.get_final_completion().choices
            require_finish(choice.finish_reason)
            if not choice.message.tool_calls:
                return choice.message.content
            messages.append(choice.message)
            for call in choice.message.tool_calls:
                result = delete_files(**json.loads(call.function.arguments))
                messages.append({"role": "tool", "tool_call_id": call.id, "content": result})


def on_pydantic_ai(task, delete_files):
    async def show(context, events):
        async for _event in events:
            pass  # An application would show its progress here.

    async def run():
        async with openai.AsyncOpenAI(**OPENAI) as client:
            profile = {"openai_chat_streaming_requires_finish_reason": CHECK_THE_END}
            model = OpenAIChatModel("gpt-test", provider=OpenAIProvider(openai_client=client), profile=profile)
            agent = pydantic_ai.Agent(model, tools=[delete_files])
            return (await agent.run(task, event_stream_handler=show)).output

    return asyncio.run(run())
