"""LiteLLM, through `acompletion`, and `stream_chunk_builder` for the final message of a stream."""

from importlib.metadata import version
from typing import Any

import litellm

from . import chat_shapes
from .answer import Answer, dig
from .anthropic_shapes import thinking_part
from .driver import FEATURES, Call, Driver, Json, present

# What LiteLLM wants before a model's name, and any further arguments.
_ROUTES: dict[str, tuple[str, Json]] = {
    "openai-chat": ("openai", {}),
    "openai-responses": ("openai/responses", {}),
    "azure-openai": ("azure/responses", {"api_version": "v1"}),
    "anthropic": ("anthropic", {}),
    "google": ("gemini", {}),
    "ollama-native": ("ollama_chat", {}),
}
_SETTINGS = {**chat_shapes.SETTINGS, "maxTokens": "max_tokens", "topK": "top_k"}


class LiteLLMDriver(Driver):
    """It has no constructor, so `--library-arg` goes to `acompletion`."""

    name = "litellm"
    version = version("litellm")
    wires = tuple(_ROUTES)
    features = (*FEATURES, "assistantPrefill")

    async def generate(self, call: Call, answer: Answer) -> Any:
        prefix, more = _ROUTES[call.wire]
        arguments = chat_shapes.arguments(call, extended=True) | call.settings(_SETTINGS, "assistantPrefill")
        if "assistantPrefill" in call.request:
            prefill = {"role": "assistant", "content": call.request["assistantPrefill"], "prefix": True}
            arguments["messages"].append(prefill)
        access = {"api_base": call.url, "api_key": call.key, "timeout": call.timeout, "max_retries": 0, **more}
        model = f"{prefix}/{call.request['model']}"
        final = await litellm.acompletion(**call.arguments(model=model, stream=call.streams, **access, **arguments))
        if call.streams:
            final = litellm.stream_chunk_builder(await _follow(final, answer), messages=arguments["messages"])
        if final is None:
            return answer.end([], None, None)
        choice = final.choices[0]
        answer.end(_parts(choice.message), choice.finish_reason, chat_shapes.usage_of(final))
        return [choice.message]


def create(spec: Json) -> Driver:
    """The driver."""
    litellm.telemetry = False
    litellm.suppress_debug_info = True  # This is only a banner with a link, after each error.
    return LiteLLMDriver()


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
