"""Each vendor's async SDK by its cheapest ordinary call: raw events, with no accumulating helper."""

from collections.abc import Awaitable, Callable
from contextlib import AsyncExitStack
from typing import Any

import httpx

from benchmarks.job import KEY, Job, Pieces, Turn

Ask = Callable[[], Awaitable[Any]]
Read = Callable[[Any], Pieces]


def connect(job: Job, stack: AsyncExitStack, transport: str) -> Turn:
    client, read = SDKS[job.wire]
    ask = client(job, stack, transport == "aiohttp")

    async def turn() -> Pieces:
        return [piece async for event in await ask() for piece in read(event)]

    return turn


def _openai(job: Job, stack: AsyncExitStack, aiohttp: bool) -> Ask:
    import openai

    http = openai.DefaultAioHttpClient() if aiohttp else None
    client = openai.AsyncOpenAI(base_url=job.config["baseUrl"], api_key=KEY, http_client=http, max_retries=0)
    stack.push_async_callback(client.close)
    endpoint = client.chat.completions if job.wire == "openai-chat" else client.responses
    return lambda: endpoint.create(**job.body)


def _anthropic(job: Job, stack: AsyncExitStack, aiohttp: bool) -> Ask:
    import anthropic

    http = anthropic.DefaultAioHttpClient() if aiohttp else None
    client = anthropic.AsyncAnthropic(base_url=job.origin, api_key=KEY, http_client=http, max_retries=0)
    stack.push_async_callback(client.close)
    return lambda: client.messages.create(**job.body)


def _google(job: Job, stack: AsyncExitStack, aiohttp: bool) -> Ask:
    from google import genai

    # It takes aiohttp whenever that is installed, unless it is handed an httpx client.
    http = None if aiohttp else httpx.AsyncClient()
    options = genai.types.HttpOptions(base_url=job.origin, api_version="v1beta", httpx_async_client=http)
    client = genai.Client(api_key=KEY, vertexai=False, http_options=options).aio
    stack.push_async_callback((http or client).aclose)
    settings = {key: value for key, value in job.body.items() if key not in ("contents", "generationConfig")}
    config = settings | job.body.get("generationConfig", {}) | {"automaticFunctionCalling": {"disable": True}}
    generate = client.models.generate_content_stream
    return lambda: generate(model=job.request["model"], contents=job.body["contents"], config=config)


def _ollama(job: Job, stack: AsyncExitStack, aiohttp: bool) -> Ask:
    import ollama
    from httpx_aiohttp import AiohttpTransport

    client = ollama.AsyncClient(job.origin, transport=AiohttpTransport() if aiohttp else None)
    stack.push_async_callback(client.close)
    return lambda: client.chat(**job.body)


def _read_chat(chunk: Any) -> Pieces:
    return [choice.delta.content for choice in chunk.choices]


def _read_responses(event: Any) -> Pieces:
    return [event.delta] if event.type == "response.output_text.delta" else []


def _read_anthropic(event: Any) -> Pieces:
    return [event.delta.text] if event.type == "content_block_delta" else []


def _read_google(chunk: Any) -> Pieces:
    content = chunk.candidates and chunk.candidates[0].content
    return [part.text for part in (content and content.parts) or ()]


def _read_ollama(record: Any) -> Pieces:
    return [record.message.content]


SDKS: dict[str, tuple[Callable[[Job, AsyncExitStack, bool], Ask], Read]] = {
    "openai-chat": (_openai, _read_chat),
    "openai-responses": (_openai, _read_responses),
    "anthropic": (_anthropic, _read_anthropic),
    "google": (_google, _read_google),
    "ollama-native": (_ollama, _read_ollama),
}
