"""Why OpenAI would answer a Chat Completions request with 400."""

import re
from collections.abc import Iterator
from typing import Any

from ocx.harness.kit import Json, Problem
from ocx.harness.wires.openai_schemas import function_problems, strict_problems

_ROLES = ("system", "developer", "user", "assistant", "tool")
_FORMATS = ("text", "json_object", "json_schema")
_NAME = re.compile(r"[A-Za-z0-9_-]{1,64}")
_CALLED_NAME = re.compile(r"[A-Za-z0-9_-]+")


def problems(body: Any) -> Iterator[Problem]:
    if not isinstance(body, dict) or not body.get("model") or not body.get("messages"):
        yield Problem("the body must be a JSON object with a model and messages")
        return
    yield from _history_problems(body["messages"])
    tools, choice = body.get("tools"), body.get("tool_choice")
    functions = [tool["function"] for tool in tools or () if "function" in tool]
    for function in functions:
        if not _NAME.fullmatch(function["name"]):
            yield Problem("a tool name must match [A-Za-z0-9_-]{1,64}", function["name"])
        yield from function_problems(function)
    forced = choice["function"]["name"] if isinstance(choice, dict) and "function" in choice else None
    yield from Problem.among(
        {
            # Routers, whose model ids name a vendor, take one.
            "tools may not be an empty list": tools == [] and "/" not in body["model"],
            "tool_choice needs tools": choice and not tools,
            "parallel_tool_calls needs tools": body.get("parallel_tool_calls") is not None and not tools,
            "tool_choice names a tool that is not declared": forced
            and forced not in [each["name"] for each in functions],
            "response_format must have the type text, json_object or json_schema": (
                (body.get("response_format") or {"type": "text"}).get("type") not in _FORMATS
            ),
            "stream_options needs stream": body.get("stream_options") and not body.get("stream"),
        }
    )
    if (wanted := (body.get("response_format") or {}).get("json_schema")) is not None:
        if not wanted.get("name"):
            yield Problem("response_format.json_schema needs a name")
        if wanted.get("strict"):
            yield from strict_problems(wanted["schema"], "response_format")


def _history_problems(messages: list[Json]) -> Iterator[Problem]:
    unanswered: list[str] = []
    for index, message in enumerate(messages):
        role, place = message["role"], f"messages[{index}]"
        yield from _message_problems(message, place)
        if role != "tool":
            if unanswered:
                yield Problem(
                    "a message comes before the results of earlier calls", f"{place}: {', '.join(unanswered)}"
                )
            unanswered = [call["id"] for call in message.get("tool_calls") or ()]
        elif message.get("tool_call_id") in unanswered:
            unanswered.remove(message["tool_call_id"])
        else:
            yield Problem("a tool message must answer a call of the assistant message before it", place)
    if unanswered:
        yield Problem("the calls of the last message have no results", ", ".join(unanswered))


def _message_problems(message: Json, place: str) -> Iterator[Problem]:
    role, content, calls = message["role"], message.get("content"), message.get("tool_calls") or ()
    has_images = isinstance(content, list) and any(part["type"] == "image_url" for part in content)
    functions = [call["function"] for call in calls if "function" in call]
    return Problem.among(
        {
            "a message has an unknown role": role not in _ROLES,
            "`image_url` must be an object with a `url`": has_images
            and any(isinstance(part.get("image_url"), str) for part in content or ()),
            "only a user message may hold images": has_images and role != "user",
            "a message has no content": content is None and role != "assistant",
            "tool_calls may not be an empty list": message.get("tool_calls") == [],
            "a call id may have at most 40 characters": any(len(call["id"]) > 40 for call in calls),
            "a call's name must match [A-Za-z0-9_-]+": not all(
                _CALLED_NAME.fullmatch(each["name"]) for each in functions
            ),
            "a call's arguments must be a string": not all(isinstance(each["arguments"], str) for each in functions),
        },
        place,
    )
