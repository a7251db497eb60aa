"""pydantic-ai as a subject, through its direct model API: no agent, and so no retry or output validation."""

from anthropic import AsyncAnthropic
from openai import AsyncOpenAI
from pydantic_ai import messages as m
from pydantic_ai.direct import model_request, model_request_stream
from pydantic_ai.models import ModelRequestParameters
from pydantic_ai.models.anthropic import AnthropicModel
from pydantic_ai.models.google import GoogleModel
from pydantic_ai.models.openai import OpenAIChatModel, OpenAIResponsesModel
from pydantic_ai.providers.anthropic import AnthropicProvider
from pydantic_ai.providers.google import GoogleProvider
from pydantic_ai.providers.openai import OpenAIProvider
from pydantic_ai.tools import ToolDefinition
from shim import APIError, call, done, present, serve, text, timeout


def openai_provider(**access):
    return OpenAIProvider(openai_client=AsyncOpenAI(max_retries=0, **access))


def anthropic_provider(**access):
    return AnthropicProvider(anthropic_client=AsyncAnthropic(max_retries=0, **access))


MODELS = {
    "openai-chat": (OpenAIChatModel, openai_provider),
    "openai-responses": (OpenAIResponsesModel, openai_provider),
    "anthropic": (AnthropicModel, anthropic_provider),
    "google": (GoogleModel, GoogleProvider),
}


def message(role, content):
    if role == "assistant":
        return m.ModelResponse([m.TextPart(content)])
    return m.ModelRequest([m.UserPromptPart(content) if role == "user" else m.SystemPromptPart(content)])


def text_of(part):
    if isinstance(part, m.TextPartDelta):
        return text(part.content_delta)
    return text(part.content) if isinstance(part, m.TextPart) else []


async def turn(config, request):
    kind, provider = MODELS[config["adapter"]]
    model = kind(request["model"], provider=provider(base_url=config["baseUrl"], api_key=config["apiKey"]))
    history = [message(each["role"], each["content"]) for each in request["messages"]]
    tools = [
        ToolDefinition(
            name=tool["name"],
            **present(description=tool.get("description"), parameters_json_schema=tool.get("parameters")),
        )
        for tool in request["tools"]
    ]
    # With no limit, pydantic-ai asks Anthropic for so many tokens that it must stream every answer.
    limit = request.get("maxTokens", 4096 if kind is AnthropicModel else None)
    options = {
        "model_request_parameters": ModelRequestParameters(function_tools=tools),
        "model_settings": present(max_tokens=limit, temperature=request.get("temperature"), timeout=timeout(config)),
    }
    if request["stream"]:
        async with model_request_stream(model, history, **options) as stream:
            async for step in stream:
                if isinstance(step, m.PartStartEvent | m.PartDeltaEvent):
                    for event in text_of(step.part if isinstance(step, m.PartStartEvent) else step.delta):
                        yield event
            final = stream.get()
    else:
        final = await model_request(model, history, **options)
        for event in (event for part in final.parts for event in text_of(part)):
            yield event
    if final.finish_reason == "error":
        raise APIError("finish_reason is error")
    for part in final.tool_calls:
        for event in call(part.tool_call_id, part.tool_name, part.args or {}, final.finish_reason):
            yield event
    yield done(final.finish_reason, final.usage.input_tokens, final.usage.output_tokens, calls=bool(final.tool_calls))


serve("pydantic-ai-slim", dict.fromkeys(MODELS, turn))
