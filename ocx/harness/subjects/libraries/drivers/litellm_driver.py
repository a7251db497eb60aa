"""LiteLLM, through `acompletion`, and `stream_chunk_builder` for the final message of a stream."""

from importlib.metadata import version
from typing import Any

import litellm

from . import chat_shapes, media_shapes
from .answer import Answer, dig
from .anthropic_shapes import thinking_part
from .driver import FEATURES, Call, Driver, Json, Unsupported, present

# What LiteLLM wants before a model's name.
_ROUTES = {
    "openai-chat": "openai",
    "openai-responses": "openai/responses",
    "azure-openai": "azure/responses",
    "anthropic": "anthropic",
    "google": "gemini",
    "ollama-native": "ollama_chat",
}
_PROMPT_ROUTES = {"openai-chat": "text-completion-openai", "ollama-native": "ollama"}
_SETTINGS = {**chat_shapes.SETTINGS, "maxTokens": "max_tokens", "topK": "top_k"}


class LiteLLMDriver(Driver):
    """It has no constructor, so `--library-arg` goes to `acompletion`."""

    name = "litellm"
    version = version("litellm")
    wires = tuple(_ROUTES)
    features = (*FEATURES, *media_shapes.FEATURES, "assistantPrefill", "textCompletion")

    async def generate(self, call: Call, answer: Answer) -> Any:
        if "prompt" in call.request:
            return await _complete(call, answer)
        if call.wire == "anthropic" and any(part.get("isError") for _, parts, _ in call.history() for part in parts):
            raise Unsupported("that a tool's result is an error")
        provider, _, api = _ROUTES[call.wire].partition("/")
        if api and (model := call.request["model"]) not in litellm.model_cost:
            # LiteLLM takes a model that it does not know for one that cannot stream, and the suite's are made up.
            about = {"litellm_provider": provider, "mode": "responses", "supports_native_streaming": True}
            litellm.model_cost.setdefault(f"{provider}/{model}", about)
        arguments = chat_shapes.arguments(call, extended=True) | call.settings(_SETTINGS, "assistantPrefill")
        if "assistantPrefill" in call.request:
            prefill = {"role": "assistant", "content": call.request["assistantPrefill"], "prefix": True}
            arguments["messages"].append(prefill)
        final = await litellm.acompletion(**_access(call, _ROUTES[call.wire], stream=call.streams, **arguments))
        if call.streams:
            final = litellm.stream_chunk_builder(await _follow(final, answer), messages=arguments["messages"])
        if final is None:
            return answer.end([], None, None)
        choice = final.choices[0]
        answer.end(_parts(choice.message), choice.finish_reason, chat_shapes.usage_of(final))
        return [choice.message]

    async def other(self, operation: str, call: Call, answer: Answer) -> Json | None:
        media = media_shapes.Media(litellm.aspeech, litellm.aimage_generation, litellm.atranscription)
        return await media.run(operation, call, answer, **_access(call, _ROUTES[call.wire].partition("/")[0]))


def create(spec: Json) -> Driver:
    """The driver."""
    litellm.telemetry = False
    litellm.suppress_debug_info = True  # This is only a banner with a link, after each error.
    return LiteLLMDriver()


def _access(call: Call, route: str, **arguments: Any) -> Json:
    return call.arguments(
        model=f"{route}/{call.request['model']}",
        api_base=call.url,
        api_key=call.key,
        api_version="v1" if call.wire == "azure-openai" else None,
        timeout=call.timeout,
        max_retries=0,
        **arguments,
    )


async def _complete(call: Call, answer: Answer) -> None:
    if call.wire not in _PROMPT_ROUTES:
        raise Unsupported("`prompt` on this wire")
    arguments = call.settings({**_SETTINGS, "prompt": "prompt"}) | chat_shapes.stream_options(call)
    result = await litellm.atext_completion(
        **_access(call, _PROMPT_ROUTES[call.wire], stream=call.streams, **arguments)
    )
    await chat_shapes.read_completion(result, call, answer)


async def _follow(stream: Any, answer: Answer) -> list[Any]:
    chunks = []
    try:
        async for chunk in stream:
            chunks.append(chunk)
            answer.add(part for choice in chunk.choices for part in _parts(choice.delta))
    finally:
        await stream.aclose()
    return chunks


def _parts(message: Any) -> list[Json]:
    """The common shape has the text of the reasoning. LiteLLM keeps signatures in fields of its own."""
    parts = chat_shapes.parts(message)
    signed = [{**thinking_part(block), "text": ""} for block in dig(message, "thinking_blocks") or ()]
    signatures = [dig(item, "encrypted_content") for item in dig(message, "reasoning_items") or ()]
    if not dig(message, "tool_calls"):
        signatures += dig(message, "provider_specific_fields", "thought_signatures") or ()
    signed += [present(type="thinking", signature=signature) for signature in signatures]
    at = sum(part["type"] == "thinking" for part in parts)
    return [*parts[:at], *signed, *parts[at:]]
