"""The few changes that a destination needs in a Responses body. The caller's own objects are never changed."""

from ocx.adapters.openai_responses.adjacency import with_adjacent_results
from ocx.contract.config import ProviderConfig
from ocx.contract.shape import Json
from ocx.translate.responses.envelope import is_envelope
from ocx.translate.responses.tools import input_items, objects

_NOT_FORWARDED = ("previous_response_id", "metadata")
_NOT_ON_CHATGPT = (
    "max_output_tokens",
    "temperature",
    "top_p",
    "stop",
    "user",
    "presence_penalty",
    "frequency_penalty",
    "truncation",
    "safety_identifier",
)
_STATEFUL = ("previous_response_id", "conversation", "background", "metadata", "prompt")
# These are not valid without their id.
_NEED_IDS = (
    "item_reference",
    "code_interpreter_call",
    "computer_call",
    "file_search_call",
    "image_generation_call",
    "mcp_approval_request",
    "mcp_call",
    "mcp_list_tools",
)


def edited(body: Json, config: ProviderConfig, *, canonical: bool) -> Json:
    body = without(
        body,
        *(_NOT_FORWARDED if config.auth_mode == "forward" else ()),
        *(_NOT_ON_CHATGPT if canonical else ()),
        *(_STATEFUL if config.stateless_responses else ()),
    )
    if config.stateless_responses:
        body["store"] = False
    match body.get("reasoning"):
        case {"summary": "none"}:
            body["reasoning"] = without(body["reasoning"], "summary")
    if items := input_items(body):
        keeps_content = bool(config.preserve_responses_reasoning_content)
        items = [_reasoning(item, keeps_content) if item.get("type") == "reasoning" else item for item in items]
        if body.get("store") is False:
            # The provider would look each id up, and find nothing.
            items = [item if _needs_id(item) else without(item, "id") for item in items]
        body["input"] = with_adjacent_results(items) if config.requires_adjacent_responses_tool_results else items
    return _folded(body) | {"stream": True} if canonical else body


def without(owner: Json, *keys: str) -> Json:
    return {key: value for key, value in owner.items() if key not in keys}


def _needs_id(item: Json) -> bool:
    return item.get("type") in _NEED_IDS or item.keys() <= {"id", "type"}


def _reasoning(item: Json, keeps_content: bool) -> Json:
    # With our envelope goes its id, which no provider issued.
    ours = ("encrypted_content", "id") if is_envelope(item.get("encrypted_content")) else ()
    item = without(item, "status", *ours) | {"summary": item.get("summary") or []}
    return item | {"content": []} if item.get("content") and not keeps_content else item


def _folded(body: Json) -> Json:
    """ChatGPT's backend refuses system messages. One that holds more than text becomes a developer's."""
    if not any(item.get("role") == "system" for item in input_items(body)):
        return body
    texts, items = [body.get("instructions")], []
    for item in body["input"]:
        if item.get("role") != "system":
            items.append(item)
            continue
        content = item.get("content")
        parts = [{"text": content}] if isinstance(content, str) else objects(content, "A message's content")
        if all("text" in part for part in parts):
            texts += [part["text"] for part in parts]
        else:
            items.append(item | {"role": "developer"})
    return body | {"input": items, "instructions": "\n\n".join(str(text) for text in texts if text)}
