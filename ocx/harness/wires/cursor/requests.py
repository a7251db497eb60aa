"""A run as Cursor sees it once the blobs are in: what it would refuse, and what the model is asked."""

import json
from collections.abc import Iterator, Mapping
from typing import Any

from ocx.contract.request import ImagePart, Message, Part, Request, TextPart, Tool
from ocx.harness.kit import Json, Problem
from ocx.harness.wires.cursor.tool_names import stored_name

_ROLES = ("system", "user", "assistant", "tool")
_EXTERNAL_ROOTS = 208


def problems(run: Json) -> Iterator[Problem]:
    if not model_of(run):
        yield Problem("the run request names no model")
    if "roots" not in run:
        yield Problem("the run request has no conversation_state")
    if "action" not in run:
        yield Problem("the run request has no action")
    if "modelDetails" in run and model_of(run).startswith("grok") and run.get("requestedModel", {}).get("parameters"):
        yield Problem("a Grok model with parameters takes requested_model alone, without model_details")
    yield from _root_problems(run.get("roots", []), external=not _is_native(run))
    names = [tool.get("name") for tool in run.get("tools", ())]
    if not all(names) or len(set(names)) < len(names):
        yield Problem("each of mcp_tools needs a name of its own")


def _root_problems(roots: list[Any], *, external: bool) -> Iterator[Problem]:
    if external and len(roots) > _EXTERNAL_ROOTS:
        yield Problem("an external model takes at most 208 root blobs", f"not {len(roots)}")
    for index, root in enumerate(roots):
        if not isinstance(root, dict) or root.get("role") not in _ROLES:
            yield Problem("a root must be an object whose role is system, user, assistant or tool", f"roots[{index}]")
        elif not isinstance(root.get("content"), str | list):
            yield Problem("a root has no content", f"roots[{index}]")
        elif external and root["role"] == "user" and isinstance(root["content"], str):
            yield Problem("an external model needs a user's content as a list of parts", f"roots[{index}]")


def model_of(run: Json) -> str:
    return str(run.get("requestedModel", {}).get("modelId") or run.get("modelDetails", {}).get("modelId", ""))


def _is_native(run: Json) -> bool:
    return model_of(run) == "default" or model_of(run).startswith("composer-")


def offered(run: Json) -> dict[str, Json]:
    """The definition of each tool, by the name under which the model knows it."""
    return {
        tool.get("toolName") or tool.get("name", ""): tool for tool in (*run["contextTools"], *run.get("tools", ()))
    }


def is_transcript(run: Json) -> bool:
    """Whether no history is sent as such. A client may write it into its one message, which has no roles."""
    return all(root["role"] == "system" for root in run.get("roots", ()))


def read(run: Json, callers_tools: Mapping[str, Json] | None = None) -> Request:
    """The model reads the roots. Of `turns`, only a native model sees anything: its tool results.

    `callers_tools` are by their names on the wire. Such a tool is given under the caller's name.
    """
    roots = [(root["role"], list(_texts(root["content"]))) for root in run.get("roots", ())]
    # A checkpoint holds the instructions of its turn, which a client gives again.
    messages = [Message("system", text) for text in run.get("instructions", ()) if ("system", [text]) not in roots]
    messages += [Message(role, list(map(TextPart, texts))) for role, texts in roots]
    if _is_native(run):
        calls = (step.get("toolCall", {}).get("mcpToolCall", {}) for turn in run["turns"] for step in turn["steps"])
        messages += [Message("tool", list(map(TextPart, _texts(call["result"])))) for call in calls if "result" in call]
    for message in filter(None, (*run.get("earlierMessages", ()), run.get("message"))):
        images = message.get("selectedContext", {}).get("selectedImages", ())
        parts: list[Part] = [ImagePart(f"data:{each.get('mimeType')};base64,{each.get('data')}") for each in images]
        messages.append(Message("user", [TextPart(message.get("text", "")), *parts]))
    names = {name: stored_name(tool) for name, tool in (callers_tools or {}).items()}
    tools = [
        Tool(names.get(name, name), tool.get("description", ""), _schema(tool)) for name, tool in offered(run).items()
    ]
    return Request(model_of(run), messages, tools=tools)


def _schema(tool: Json) -> Json:
    schema = json.loads(tool["inputSchemaJson"]) if "inputSchemaJson" in tool else tool.get("inputSchema")
    return schema if isinstance(schema, dict) else {}


def _texts(content: Any) -> Iterator[str]:
    """Every string in a root's content or a result, however a client nests it."""
    if isinstance(content, str):
        yield content
    elif isinstance(content, list):
        yield from (text for item in content for text in _texts(item))
    elif isinstance(content, dict):
        yield from _texts([value for key, value in content.items() if key != "type"])
