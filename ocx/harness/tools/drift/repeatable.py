"""Which recorded requests can be sent again without changing anything at the provider.

Only calls that are known to generate, count, embed or read are. Whatever is unknown is left alone.
"""

import re
from typing import Any

from ocx.harness.tools.drift.recorded import Recorded
from ocx.harness.wires import PROVIDERS, wire_of

_READS = re.compile(
    r"(?:/(?:models|foundation-models|files|batches|responses|chat/completions|fine_tuning/jobs|vector_stores"
    r"|assistants|conversations|cachedContents|tunedModels)(?:/\{id\}(?:/(?:content|results|input_items|items|events))?)?"
    r"|/api/(?:tags|ps|version)|/health|/props|/ListAvailableModels)$"
)
_CALLS = re.compile(
    r"(?:/(?:completions|responses|responses/(?:input_tokens|compact)|messages|messages/count_tokens|embeddings|embed"
    r"|moderations|rerank|tokenize|detokenize|audio/(?:speech|transcriptions|translations)"
    r"|images/(?:generations|edits|variations)|api/(?:chat|generate|show)"
    r"|model/\{id\}/(?:converse|converse-stream|invoke|invoke-with-response-stream|count-tokens)"
    r"|[gG]enerateAssistantResponse|ListAvailableModels)"
    r"|:(?:generateContent|streamGenerateContent|countTokens|embedContent|batchEmbedContents|predict|rawPredict"
    r"|streamRawPredict|fetchAvailableModels))$"
)
_IN_STORE = re.compile(r"/(?:threads|conversations|sessions|assistants|agents|chats)/")
_KEEPS = {
    "store": "asks the provider to store the answer",
    "background": "starts a background job",
    "conversation": "adds to a stored conversation",
    "conversation_id": "adds to a stored conversation",
    "container": "runs code in a stored container",
    "mcp_servers": "lets the provider call an MCP server",
}
_NAMES_STORED = re.compile(rb'"(?:previous_response_id|file_id|cachedContent|fileUri|vector_store_ids)"\s*:\s*["\[]')
_STORED_PATH = re.compile(r"(?<!/models)(?<!/model)(?<!/deployments)(?<!/projects)(?<!/locations)/\{id\}")


def side_effect(each: Recorded) -> str | None:
    """Why the request must not be sent again, or None if it may be."""
    request = each.exchange.request
    if request.method in ("GET", "HEAD"):
        return None if _READS.search(each.path) else "is not a call that is known to only read"
    if request.method != "POST" or _IN_STORE.search(request.path.partition("?")[0]):
        return "may change something at the provider"
    if not (_CALLS.search(each.path) or "conversationState" in each.settings):
        wire = wire_of(request)
        if not wire or wire.name in PROVIDERS:
            return "may change something at the provider"
    if kept := next((reason for key, reason in _KEEPS.items() if each.settings.get(key)), None):
        return kept
    tools = each.settings.get("tools")
    return next(filter(None, map(_tool_effect, tools if isinstance(tools, list) else ())), None)


def _tool_effect(tool: Any) -> str | None:
    match tool:
        case {"type": "mcp"} | {"mcpServers": _}:
            return _KEEPS["mcp_servers"]
        case {"container": str()} | {"environment": {"type": "container_reference"}}:
            return _KEEPS["container"]
    return None


def has_expired(old: Recorded, new: Recorded) -> bool:
    """Whether the request refers to a file, a response or a cache that the provider had, and no longer has."""
    if not (
        old.outcome.is_success and (_STORED_PATH.search(old.path) or _NAMES_STORED.search(old.exchange.request.body))
    ):
        return False
    message = new.outcome.message.lower()
    says_so = any(words in message for words in ("not found", "not exist", "expired"))
    return new.outcome.name in ("404", "410") or (
        new.outcome.name in ("400", "403") and says_so and "key" not in message
    )
