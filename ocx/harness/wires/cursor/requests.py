"""A run as Cursor sees it once the blobs are in: what it would refuse, and what the model is asked."""

from collections.abc import Iterator
from typing import Any

from ocx.contract.request import ImagePart, Message, Part, Request, TextPart, Tool
from ocx.harness.kit import Json, Problem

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


def owners(run: Json) -> dict[str, str]:
    """The identifier under which each tool is offered."""
    return {name: tool.get("providerIdentifier", "") for name, tool in _offered(run).items()}


def _offered(run: Json) -> dict[str, Json]:
    return {
        tool.get("toolName") or tool.get("name", ""): tool for tool in (*run["contextTools"], *run.get("tools", ()))
    }


def read(run: Json) -> Request:
    """The model reads the roots. Of `turns`, only a native model sees anything: its tool results."""
    messages = [Message(root["role"], list(map(TextPart, _texts(root["content"])))) for root in run.get("roots", ())]
    if _is_native(run):
        calls = (step.get("toolCall", {}).get("mcpToolCall", {}) for turn in run["turns"] for step in turn["steps"])
        messages += [Message("tool", list(map(TextPart, _texts(call["result"])))) for call in calls if "result" in call]
    if message := run.get("message"):
        images = message.get("selectedContext", {}).get("selectedImages", ())
        parts: list[Part] = [ImagePart(f"data:{each.get('mimeType')};base64,{each.get('data')}") for each in images]
        messages.append(Message("user", [TextPart(message.get("text", "")), *parts]))
    tools = [
        Tool(name, tool.get("description", ""), schema if isinstance(schema := tool.get("inputSchema"), dict) else {})
        for name, tool in _offered(run).items()
    ]
    return Request(model_of(run), messages, tools=tools)


def _texts(content: Any) -> Iterator[str]:
    """Every string in a root's content or a result, however a client nests it."""
    if isinstance(content, str):
        yield content
    elif isinstance(content, list):
        yield from (text for item in content for text in _texts(item))
    elif isinstance(content, dict):
        yield from _texts([value for key, value in content.items() if key != "type"])
