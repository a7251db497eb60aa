"""LiteLLM as a subject, through `acompletion`."""

import os

# Read at import. Without it, LiteLLM downloads its price list.
os.environ["LITELLM_LOCAL_MODEL_COST_MAP"] = "True"

import chat_shapes
import litellm
from shim import serve, timeout

litellm.telemetry = False
# provider: (LiteLLM's model prefix, what its base URL has beyond ours)
ROUTES = {
    "openai-chat": ("openai", ""),
    "anthropic": ("anthropic", ""),
    "google": ("gemini", "/v1beta"),
}


async def completion(config, request):
    prefix, path = ROUTES[config["adapter"]]
    answer = await litellm.acompletion(
        model=f"{prefix}/{request['model']}",
        api_base=config["baseUrl"] + path,
        api_key=config["apiKey"],
        timeout=timeout(config),
        max_retries=0,
        **chat_shapes.arguments(request),
    )
    chunks, field = (answer, "delta") if request["stream"] else (chat_shapes.once(answer), "message")
    try:
        async for event in chat_shapes.events(chunks, field):
            yield event
    finally:
        await chunks.aclose()


serve("litellm", dict.fromkeys(ROUTES, completion))
