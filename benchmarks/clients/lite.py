"""LiteLLM as a library, on its default transport, which is aiohttp. It has no callbacks, and fetches nothing."""

import os
import warnings
from contextlib import AsyncExitStack

from benchmarks.clients.vendor import read_chat, read_responses, reading
from benchmarks.job import KEY, Job, Turn

ROUTES = {
    "openai-chat": ("openai", "/v1"),
    "openai-responses": ("openai", "/v1"),
    "azure-openai": ("azure", ""),
    "anthropic": ("anthropic", ""),
    "google": ("gemini", "/v1beta"),
    "ollama-native": ("ollama_chat", ""),
}
_OFFLINE = ("LITELLM_LOCAL_MODEL_COST_MAP", "LITELLM_LOCAL_ANTHROPIC_BETA_HEADERS", "HF_HUB_OFFLINE")


def connect(job: Job, stack: AsyncExitStack, transport: str) -> Turn:
    # It asks Ollama about a model at this variable's address, whatever `api_base` says.
    os.environ.update(dict.fromkeys(_OFFLINE, "True"), OLLAMA_API_BASE=job.origin)
    import litellm

    warnings.simplefilter("ignore")
    litellm.telemetry, litellm.suppress_debug_info = False, True
    provider, path = ROUTES[job.wire]
    route = {"model": f"{provider}/{job.request['model']}", "api_base": job.origin + path, "api_key": KEY}
    if "input" in job.body:
        route |= {"api_version": "v1"} if provider == "azure" else {}
        # Streams of a model that it does not know would be faked from an unstreamed answer.
        litellm.register_model({route["model"]: {"litellm_provider": provider, "supports_native_streaming": True}})
        return reading(job, lambda: litellm.aresponses(**job.body | route), read_responses)
    return reading(job, lambda: litellm.acompletion(**job.chat_body | route), read_chat)
