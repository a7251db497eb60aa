"""Each library on its own, called as its documentation shows. Each is imported only when it is used.

A request comes in the neutral form of a cassette. It is first put into the shape of Chat Completions, which most
libraries take. What a client here cannot pass on raises `Unsayable`, and then confirms nothing.
"""

import asyncio
import json
import os
from contextlib import suppress
from dataclasses import dataclass, field
from http.client import HTTPConnection, IncompleteRead
from importlib import import_module
from pathlib import Path

_NORMAL = (None, "stop", "tool_calls", "tool_call", "tool-calls", "end_turn", "stop_sequence", "tool_use", "completed")
_SETTINGS = {
    "maxTokens": "max_tokens",
    "temperature": "temperature",
    "topP": "top_p",
    "topK": "top_k",
    "presencePenalty": "presence_penalty",
    "frequencyPenalty": "frequency_penalty",
    "seed": "seed",
    "stop": "stop",
    "parallelToolCalls": "parallel_tool_calls",
    "serviceTier": "service_tier",
    "promptCacheKey": "prompt_cache_key",
}


class Unsayable(Exception):
    pass


@dataclass
class Seen:
    """What the caller got."""

    text: str = ""
    reasoning: str = ""
    calls: list = field(default_factory=list)
    """The name and arguments of each call that a caller would run."""
    finish: str | None = None
    usage: dict = field(default_factory=dict)
    error: str = ""
    hung: bool = False
    unsayable: str = ""
    raw: str = field(default="", repr=False)

    @property
    def is_normal(self):
        return self.finish in _NORMAL and not (self.error or self.hung)


def _seen(final, text, reasoning, calls, finish, input_tokens, output_tokens):
    usage = {"inputTokens": input_tokens, "outputTokens": output_tokens}
    calls = [[name, _parsed(arguments)] for name, arguments in calls if finish in _NORMAL]
    return Seen(text or "", reasoning or "", calls, finish, usage, raw=repr(final))


def _parsed(arguments):
    with suppress(ValueError, TypeError):
        return json.loads(arguments or "{}")
    return arguments


async def _caught(call):
    try:
        return await call
    except Unsayable as error:
        return Seen(unsayable=str(error))
    except Exception as error:
        return Seen(error=f"{type(error).__name__}: {error}", raw=repr(error))


# The vendors' SDKs, which also read a gateway's answers.


def _of_completion(final):
    message, usage = final.choices[0].message, getattr(final, "usage", None)
    text = f"{message.content or ''}{getattr(message, 'refusal', None) or ''}"
    calls = [(call.function.name, call.function.arguments) for call in message.tool_calls or ()]
    counts = (usage.prompt_tokens, usage.completion_tokens) if usage else (None, None)
    reasoning = getattr(message, "reasoning_content", "")
    return _seen(final, text, reasoning, calls, final.choices[0].finish_reason, *counts)


async def _chat(body, **access):
    api = import_module("openai").AsyncOpenAI(max_retries=0, **access).chat.completions
    rest = {name: value for name, value in body.items() if name not in ("model", "messages", "stream")}
    arguments = {"model": body["model"], "messages": body["messages"], "extra_body": rest}
    if not body["stream"]:
        return _of_completion(await api.create(**arguments))
    async with api.stream(**arguments) as stream:
        await stream.until_done()
    return _of_completion(stream.current_completion_snapshot)


async def _responses(body, **access):
    api = import_module("openai").AsyncOpenAI(max_retries=0, **access).responses
    arguments = {"model": body["model"], "input": body["input"], "extra_body": body}
    if body["stream"]:
        async with api.stream(**arguments) as stream:
            ends = [e.response async for e in stream if e.type in ("response.incomplete", "response.failed")]
            final = ends[0] if ends else await stream.get_final_response()
    else:
        final = await api.create(**arguments)
    if final.error:
        raise RuntimeError(final.error)
    said = [part for item in final.output if item.type == "message" for part in item.content]
    text = "".join(part.refusal if part.type == "refusal" else part.text for part in said)
    thoughts = [item for item in final.output if item.type == "reasoning"]
    reasoning = "".join(part.text for item in thoughts for part in [*(item.summary or ()), *(item.content or ())])
    calls = [(item.name, item.arguments) for item in final.output if item.type == "function_call"]
    counts = (final.usage.input_tokens, final.usage.output_tokens) if final.usage else (None, None)
    return _seen(final, text, reasoning, calls, final.status, *counts)


async def _messages(body, **access):
    api = import_module("anthropic").AsyncAnthropic(max_retries=0, **access).messages
    arguments = {"model": body["model"], "messages": body["messages"], "max_tokens": 9, "extra_body": body}
    if body["stream"]:
        async with api.stream(**arguments) as stream:
            final = await stream.get_final_message()
    else:
        final = await api.create(**arguments)
    text, reasoning = (
        "".join(getattr(b, kind) for b in final.content if b.type == kind) for kind in ("text", "thinking")
    )
    calls = [(block.name, block.input) for block in final.content if block.type == "tool_use"]
    inputs = ("input_tokens", "cache_read_input_tokens", "cache_creation_input_tokens")
    read = sum(getattr(final.usage, name, 0) or 0 for name in inputs)
    return _seen(final, text, reasoning, calls, final.stop_reason, read, getattr(final.usage, "output_tokens", None))


async def through_gateway(port, path, headers, body):
    """The call as it stands in a README, read by the SDK of the front's vendor."""
    client = {"/v1/chat/completions": _chat, "/v1/responses": _responses, "/v1/messages": _messages}[path]
    url = f"http://127.0.0.1:{port}" + ("" if client is _messages else "/v1")
    key = headers.get("x-api-key") or headers["authorization"].split()[-1]
    own = {name: value for name, value in headers.items() if name not in ("authorization", "x-api-key")}
    return await _caught(client(body, base_url=url, api_key=key, default_headers=own))


async def raw_bytes(port, path, headers, body):
    """The call as it stands in a README, with all that comes back."""

    def call():
        connection = HTTPConnection("127.0.0.1", port, timeout=30)
        connection.request("POST", path, json.dumps(body), headers)
        response = connection.getresponse()
        try:
            return Seen(raw=f"{response.headers}{response.read()}")
        except IncompleteRead as cut:
            return Seen(raw=f"{response.headers}{cut.partial}")

    return await _caught(asyncio.to_thread(call))


# Libraries. Each gets the request as a body of Chat Completions, and adds its own answer to the history.


def _content(content):
    if isinstance(content, str):
        return content
    if odd := [part["type"] for part in content if part["type"] not in ("text", "image")]:
        raise Unsayable(odd[0])
    if [part["type"] for part in content] == ["text"]:
        return content[0]["text"]
    return [
        {"type": "text", "text": part["text"]}
        if part["type"] == "text"
        else {"type": "image_url", "image_url": {name: part[name] for name in ("url", "detail") if name in part}}
        for part in content
    ] or ""


def _as_chat(message):
    role, parts = message["role"], message["content"]
    if role == "tool":
        return [{"role": role, "tool_call_id": part["id"], "content": _content(part["content"])} for part in parts]
    called = [] if isinstance(parts, str) else [part for part in parts if part["type"] == "tool_call"]
    if not called:
        return [{"role": role, "content": _content(parts)}]
    functions = ({"name": part["name"], "arguments": json.dumps(part.get("arguments", {}))} for part in called)
    calls = [{"id": p["id"], "type": "function", "function": f} for p, f in zip(called, functions, strict=True)]
    return [{"role": role, "content": _content([p for p in parts if p not in called]) or None, "tool_calls": calls}]


def _body(request, history):
    history += [each for message in request.get("messages", ()) for each in _as_chat(message)]
    body = {"model": request["model"], "messages": list(history), "stream": request.get("stream", True)}
    for name, value in request.items():
        if name in _SETTINGS:
            body[_SETTINGS[name]] = value
        elif name == "tools":
            usual = {"parameters": {"type": "object", "properties": {}}}
            body["tools"] = [{"type": "function", "function": usual | tool} for tool in value]
        elif name == "toolChoice":
            body["tool_choice"] = value if isinstance(value, str) else {"type": "function", "function": value}
        elif name == "reasoning":
            body["reasoning_effort"] = value.get("effort", "medium")
        elif name == "responseFormat":
            schema = {"name": "response"} | {key: each for key, each in value.items() if key != "type"}
            body["response_format"] = {"type": value["type"]} | ({"json_schema": schema} if "schema" in value else {})
        elif name not in body:
            raise Unsayable(name)
    return body


def _only(body, *names):
    if odd := body.keys() - {"model", "messages", "stream", *names}:
        raise Unsayable(min(odd))


async def _openai(wire, url, key, timeout, body, history):
    access = {"base_url": url, "api_key": key, "timeout": timeout}
    if wire == "openai-chat":
        if "max_tokens" in body:
            body["max_completion_tokens"] = body.pop("max_tokens")
        return await _chat(body | ({"stream_options": {"include_usage": True}} if body["stream"] else {}), **access)
    _only(body, "tools", "temperature", "max_tokens")
    tools = [{"type": "function", **tool["function"]} for tool in body.get("tools", ())]
    asked = {"model": body["model"], "input": body["messages"], "stream": body["stream"], "tools": tools}
    return await _responses(asked, **access)


async def _anthropic(wire, url, key, timeout, body, history):
    _only(body, "tools", "temperature", "max_tokens")
    functions = [dict(tool["function"]) for tool in body.pop("tools", ())]
    tools = {"tools": [{"input_schema": each.pop("parameters"), **each} for each in functions]} if functions else {}
    return await _messages({"max_tokens": 4096} | body | tools, base_url=url, api_key=key, timeout=timeout)


async def _litellm(wire, url, key, timeout, body, history):
    os.environ["LITELLM_LOCAL_MODEL_COST_MAP"] = os.environ["LITELLM_LOCAL_ANTHROPIC_BETA_HEADERS"] = "True"
    litellm = import_module("litellm")
    litellm.suppress_debug_info = True
    prefix = {"openai-chat": "openai", "openai-responses": "openai/responses", "google": "gemini"}.get(wire, wire)
    if wire == "openai-responses" and body["model"] not in litellm.model_cost:  # Or it would not ask for a stream.
        about = {"litellm_provider": "openai", "mode": "responses", "supports_native_streaming": True}
        litellm.model_cost[f"openai/{body['model']}"] = about
    body["model"] = f"{prefix}/{body['model']}"
    body |= {"stream_options": {"include_usage": True}} if body["stream"] else {}
    url += "/v1beta" if wire == "google" else ""
    final = await litellm.acompletion(api_base=url, api_key=key, timeout=timeout, max_retries=0, **body)
    if body["stream"]:
        final = litellm.stream_chunk_builder([chunk async for chunk in final], messages=body["messages"])
    history += [final.choices[0].message] if final else []
    return _of_completion(final) if final else Seen()


async def _langchain(wire, url, key, timeout, body, history):
    _only(body, "tools", "tool_choice", "reasoning_effort", *_SETTINGS.values())
    messages, streams, tools = body.pop("messages"), body.pop("stream"), body.pop("tools", None)
    bound = {name: body.pop(name) for name in ("tool_choice", "parallel_tool_calls") if name in body}
    access = {"base_url": url, "api_key": key, "timeout": timeout, "max_retries": 0, "stream_usage": True}
    if wire == "openai-responses" and "reasoning_effort" in body:
        body["include"] = ["reasoning.encrypted_content"]
    model = import_module("langchain_openai").ChatOpenAI(use_responses_api=wire != "openai-chat", **access, **body)
    model = model.bind_tools(tools, **bound) if tools else model
    first, *rest = [each async for each in model.astream(messages)] if streams else [await model.ainvoke(messages)]
    history.append(final := sum(rest, first))
    about, usage = final.response_metadata, final.usage_metadata or {}
    if about.get("error") or final.invalid_tool_calls:
        raise RuntimeError(about.get("error") or final.invalid_tool_calls)
    text = final.text + (final.additional_kwargs.get("refusal") or "")
    reasoning = "".join(block.get("reasoning", "") for block in final.content_blocks)
    finish = about.get("finish_reason") or about.get("status")
    seen = _seen(final, text, reasoning, [], finish, usage.get("input_tokens"), usage.get("output_tokens"))
    seen.calls = [[call["name"], call["args"]] for call in final.tool_calls]  # Its agents look at no finish reason.
    return seen


def _for_pydantic_ai(message, names):
    types = import_module("pydantic_ai.messages")
    if not isinstance(message, dict):
        return message
    role, content = message["role"], message["content"]
    if isinstance(content, list):
        raise Unsayable("a message in parts")
    if role == "assistant":
        calls = [
            (c["function"]["name"], json.loads(c["function"]["arguments"]), c["id"])
            for c in message.get("tool_calls", ())
        ]
        names |= {call_id: name for name, _, call_id in calls}
        said = [] if content is None else [types.TextPart(content)]
        return types.ModelResponse([*said, *(types.ToolCallPart(*call) for call in calls)])
    if call_id := message.get("tool_call_id"):
        return types.ModelRequest([types.ToolReturnPart(names.get(call_id, "tool"), content, call_id)])
    return types.ModelRequest([(types.UserPromptPart if role == "user" else types.SystemPromptPart)(content)])


async def _pydantic_ai(wire, url, key, timeout, body, history):
    _only(body, "tools", "tool_choice", "reasoning_effort", *_SETTINGS.values())
    vendor, kind, maker = {
        "openai-chat": ("openai", "OpenAIChatModel", "OpenAIProvider"),
        "openai-responses": ("openai", "OpenAIResponsesModel", "OpenAIProvider"),
        "anthropic": ("anthropic", "AnthropicModel", "AnthropicProvider"),
        "google": ("google", "GoogleModel", "GoogleProvider"),
    }[wire]
    provider = getattr(import_module(f"pydantic_ai.providers.{vendor}"), maker)(api_key=key, base_url=url)
    provider.client.max_retries = 0
    model = getattr(import_module(f"pydantic_ai.models.{vendor}"), kind)(body.pop("model"), provider=provider)
    direct, models, tools = (import_module(f"pydantic_ai.{name}") for name in ("direct", "models", "tools"))
    names, streams = {}, body.pop("stream")
    messages = [_for_pydantic_ai(message, names) for message in body.pop("messages")]
    functions = [dict(tool["function"]) for tool in body.pop("tools", ())]
    declared = [tools.ToolDefinition(parameters_json_schema=each.pop("parameters"), **each) for each in functions]
    if isinstance(choice := body.get("tool_choice"), dict):
        body["tool_choice"] = [choice["function"]["name"]]
    if vendor == "openai" and "reasoning_effort" in body:  # `thinking` is only for models that it knows.
        body["openai_reasoning_effort"] = body["reasoning_effort"]
    if body.get("reasoning_effort") == "none":
        body["reasoning_effort"] = False
    renamed = {"stop": "stop_sequences", "reasoning_effort": "thinking", "prompt_cache_key": "openai_prompt_cache_key"}
    settings = {renamed.get(name, name): value for name, value in body.items()} | {"timeout": timeout}
    options = {
        "model_settings": settings,
        "model_request_parameters": models.ModelRequestParameters(function_tools=declared),
    }
    if streams:
        async with direct.model_request_stream(model, messages, **options) as stream:
            async for _ in stream:
                pass
        final = stream.get()
    else:
        final = await direct.model_request(model, messages, **options)
    history.append(final)
    text, reasoning = ("".join(p.content for p in final.parts if p.part_kind == kind) for kind in ("text", "thinking"))
    text += (final.provider_details or {}).get("refusal") or ""
    strict = final.finish_reason in _NORMAL
    calls = [(call.tool_name, call.args_as_dict(raise_if_invalid=strict)) for call in final.tool_calls]
    return _seen(
        final, text, reasoning, calls, final.finish_reason, final.usage.input_tokens, final.usage.output_tokens
    )


async def _ai_sdk(wire, url, key, timeout, request, history):
    """It runs in the working folder's Node project, and takes the cassette's own form."""
    job = json.dumps({"wire": wire, "url": url, "key": key, "request": request, "history": history})
    script = Path(__file__).with_name("ai_sdk.mjs").read_text()
    pipe = asyncio.subprocess.PIPE
    node = await asyncio.create_subprocess_exec("node", "--input-type=module", "-e", script, stdin=pipe, stdout=pipe)
    try:
        said = json.loads((await node.communicate(job.encode()))[0].split(b"\n")[-2])
    finally:
        with suppress(ProcessLookupError):
            node.kill()
    history[:] = said.pop("history")
    return Seen(**said)


LIBRARIES = {
    "openai": _openai,
    "anthropic": _anthropic,
    "litellm": _litellm,
    "pydantic-ai": _pydantic_ai,
    "langchain-openai": _langchain,
    "ai-sdk": _ai_sdk,
}


async def with_library(name, wire, config, step, history):
    """One step of a cassette. `history` holds the conversation so far."""

    async def call():
        if step.get("op", "generate") != "generate":
            raise Unsayable(step["op"])
        if not step.get("continues"):
            history.clear()
        asked = step["request"] if name == "ai-sdk" else _body(step["request"], history)
        timeout = config.get("timeouts", {}).get("idle", 60)
        return await LIBRARIES[name](wire, config["baseUrl"], config["apiKey"], timeout, asked, history)

    return await _caught(call())
