"""For each wire, the request builder of an adapter that repairs nothing: it gives each field the wire's name."""

import json

import msgspec

import ocx
from ocx.contract.content import content_parts_to_text, parse_data_url


def given(**fields):
    return {name: value for name, value in fields.items() if value is not None}


def of(message, kind):
    return [part for part in message.parts if isinstance(part, kind)]


def inner(result):
    return [ocx.TextPart(result.content)] if isinstance(result.content, str) else result.content


def forced_name(request):
    return getattr(request.tool_choice, "name", None)


def image_of(part):
    return parse_data_url(part.url) or ("image/unknown", part.url)


def with_prefill(request):
    return [
        *request.messages,
        *([ocx.Message("assistant", request.assistant_prefill)] if request.assistant_prefill else ()),
    ]


def functions(request):
    return [
        given(name=each.name, description=each.description, parameters=each.parameters, strict=each.strict)
        for each in request.tools
    ]


def openai_chat(request):
    def content(parts):
        return [
            {"type": "text", "text": part.text}
            if isinstance(part, ocx.TextPart)
            else {"type": "image_url", "image_url": {"url": part.url}}
            for part in parts
            if isinstance(part, ocx.TextPart | ocx.ImagePart)
        ]

    def messages(message):
        if message.role == "tool":
            return [
                {"role": "tool", "tool_call_id": each.id, "content": content(inner(each))}
                for each in of(message, ocx.ToolResultPart)
            ]
        calls = [
            {"id": each.id, "function": {"name": each.name, "arguments": json.dumps(each.arguments)}}
            for each in of(message, ocx.ToolCallPart)
        ]
        return [
            given(
                role=message.role,
                content=content(message.parts),
                tool_calls=calls if message.role == "assistant" else None,
            )
        ]

    wanted, name = request.response_format, forced_name(request)
    schema = wanted and given(name=wanted.name, schema=wanted.schema or {}, strict=True)
    return given(
        model=request.model,
        messages=[each for message in request.messages for each in messages(message)],
        tools=[{"type": "function", "function": each} for each in functions(request)],
        tool_choice={"type": "function", "function": {"name": name}} if name else request.tool_choice,
        parallel_tool_calls=request.parallel_tool_calls,
        stream=request.stream,
        stream_options={"include_usage": True},
        temperature=request.temperature,
        response_format=wanted and {"type": "json_schema", "json_schema": schema},
    )


def openai_responses(request):
    def content(part):
        return (
            {"type": "input_text", "text": part.text}
            if isinstance(part, ocx.TextPart)
            else {"type": "input_image", "image_url": part.url}
        )

    def item(role, part):
        match part:
            case ocx.ToolCallPart():
                call = {"type": "function_call", "id": part.id, "call_id": part.id}
                return call | {"name": part.name, "arguments": json.dumps(part.arguments)}
            case ocx.ToolResultPart():
                return {"type": "function_call_output", "call_id": part.id, "output": [*map(content, inner(part))]}
            case ocx.ThinkingPart():
                return {"type": "reasoning", "id": "rs_1"}
            case ocx.ProviderBlockPart():
                return part.data if isinstance(part.data, dict) else {}
        return {"role": role, "content": [content(part)]}

    wanted = request.response_format
    return given(
        model=request.model,
        store=False,
        input=[item(message.role, part) for message in request.messages for part in message.parts],
        tools=[{"type": "function", **each} for each in functions(request)],
        tool_choice={"type": "function", "name": forced_name(request)} if forced_name(request) else request.tool_choice,
        reasoning=msgspec.to_builtins(request.reasoning),
        stop=request.stop,
        temperature=request.temperature,
        text=wanted and {"format": given(type=wanted.type, name=wanted.name, schema=wanted.schema, strict=True)},
    )


def anthropic(request):
    def block(part):
        match part:
            case ocx.ToolCallPart():
                return {"type": "tool_use", "id": part.id, "name": part.name, "input": part.arguments}
            case ocx.ToolResultPart():
                content = part.content if isinstance(part.content, str) else [*map(block, part.content)]
                return {"type": "tool_result", "tool_use_id": part.id, "content": content, "is_error": part.is_error}
            case ocx.ThinkingPart():
                return {"type": "thinking", "thinking": part.text, "signature": part.signature}
            case ocx.ImagePart():
                return {"type": "image", "source": {"type": "base64", "media_type": image_of(part)[0]}}
            case ocx.ProviderBlockPart():
                return part.data
        return {"type": "text", "text": part.text}

    def message(each):
        content = each.content if isinstance(each.content, str) else [*map(block, each.content)]
        return {"role": "user" if each.role == "tool" else each.role, "content": content}

    kind = "tool" if forced_name(request) else {"required": "any"}.get(request.tool_choice, request.tool_choice)
    serial = True if request.parallel_tool_calls is False else None
    budget = {"type": "enabled", "budget_tokens": 512 if request.effort == "minimal" else 2048}
    return given(
        model=request.model,
        max_tokens=request.max_tokens or 4096,
        system=[block(part) for each in request.messages if each.role == "system" for part in of(each, ocx.TextPart)],
        messages=[message(each) for each in with_prefill(request) if each.role != "system"],
        tools=[{"name": each.name, "input_schema": each.parameters} for each in request.tools],
        tool_choice=kind and given(type=kind, name=forced_name(request), disable_parallel_tool_use=serial),
        thinking=request.effort and ({"type": "disabled"} if request.effort == "none" else budget),
        temperature=request.temperature,
        top_p=request.top_p,
        stop_sequences=request.stop,
        seed=request.seed,
    )


def google(request):
    def part(each):
        match each:
            case ocx.ToolCallPart():
                call = {"id": each.id, "name": each.name, "args": each.arguments}
                return given(functionCall=call, thoughtSignature=each.signature)
            case ocx.ToolResultPart():
                text = content_parts_to_text(each.content)
                response = json.loads(text) if text[:1] in ("[", "{") and text[1:2] != "i" else {"result": text}
                return {"functionResponse": given(name=each.name, response=response)}
            case ocx.TextPart():
                return {"text": each.text}
            case ocx.ImagePart():
                return {"inlineData": {"data": each.url}}
        return {}

    roles = {"assistant": "model", "tool": "user"}
    mode = "ANY" if forced_name(request) or request.tool_choice == "required" else request.tool_choice
    allowed = forced_name(request) and [forced_name(request)]
    return {
        "contents": [
            {"role": roles.get(each.role, each.role), "parts": [*map(part, each.parts)]}
            for each in with_prefill(request)
        ],
        "tools": [{"functionDeclarations": functions(request)}],
        "toolConfig": {"functionCallingConfig": given(mode=mode, allowedFunctionNames=allowed)},
        "generationConfig": given(
            temperature=request.temperature, thinkingConfig=request.effort and {"thinkingLevel": request.effort}
        ),
    }


def ollama_native(request):
    return given(
        model=request.model,
        messages=[{"role": each.role, "content": content_parts_to_text(each.content)} for each in request.messages],
        tools=[{"function": each} for each in functions(request)],
    )


def kiro(request):
    def entry(message):
        text = "".join(part.text for part in of(message, ocx.TextPart))
        if message.role == "assistant":
            uses = [
                {"toolUseId": each.id, "name": each.name, "input": each.arguments}
                for each in of(message, ocx.ToolCallPart)
            ]
            return {"assistantResponseMessage": {"content": text, "toolUses": uses}}
        images = [
            {"format": kind.removeprefix("image/"), "source": {"bytes": data}}
            for kind, data in map(image_of, of(message, ocx.ImagePart))
        ]
        results = [
            {
                "toolUseId": each.id,
                "status": "error" if each.is_error else "success",
                "content": [{"text": content_parts_to_text(each.content)}],
            }
            for each in of(message, ocx.ToolResultPart)
        ]
        context = {"toolResults": results, "tools": tools}
        return {"userInputMessage": {"content": text, "images": images, "userInputMessageContext": context}}

    tools = [
        {
            "toolSpecification": {
                "name": each.name,
                "description": each.description,
                "inputSchema": {"json": each.parameters},
            }
        }
        for each in request.tools
    ]
    *history, current = map(entry, request.messages)
    return {"conversationState": {"chatTriggerType": "MANUAL", "history": history, "currentMessage": current}}


def devin(request):
    """The fields of a GetChatMessageRequest."""
    sources = {"user": 1, "assistant": 2, "system": 3, "developer": 3, "tool": 4}
    return given(
        metadata={"api_key": "k"},
        prompt="".join(content_parts_to_text(each.content) for each in request.messages if each.role == "system"),
        chat_model_uid=request.model,
        configuration=None if request.temperature is None else {"temperature": request.temperature},
        chat_message_prompts=[{"source": sources[each.role]} for each in request.messages],
        tools=[
            {"name": each.name, "description": each.description, "json_schema_string": json.dumps(each.parameters)}
            for each in request.tools
        ],
    )


def cursor(request):
    """The run as the fake shows it, with its blobs filled in."""
    return {
        "requestedModel": {"modelId": request.model},
        "action": "resume_action",
        "roots": [msgspec.to_builtins(each) for each in request.messages],
        "tools": [{"name": each.name} for each in request.tools],
    }
