"""The ids that a client is known to make up afresh in each run. Every other id names something, and so it counts.

A tool call's id is replaced by its number within the request, so that which result answers which call still counts.
A label for tracing or for routing to a cache is dropped.
"""

import re
from typing import Any

from ocx.harness.cassette.scrub.masks import MASK

_LABEL = re.compile(r"(?:request|trace|user_prompt)_?id|client_metadata", re.IGNORECASE)
# A user may also choose these, so they are dropped only if they look random, or were masked as a secret.
_SESSION = re.compile(r"session_?id|prompt_cache_key", re.IGNORECASE)
_RANDOM = re.compile(rf"[0-9a-f]{{8}}-[0-9a-f]{{4}}-|(?=[a-z]{{0,15}}\d)[0-9a-z]{{16}}|{MASK}", re.IGNORECASE)
_GENERATION = frozenset({"model", "messages", "contents"})
# Kiro is sent the whole history each time, so its conversation's id selects nothing.
_KIRO_LABELS = ("conversationId", "agentContinuationId")

_HISTORIES = frozenset({"messages", "input", "contents"})
_SERVER_STATE = frozenset({"previous_response_id", "previous_interaction_id", "conversation"})
_CALL_IDS = frozenset({"call_id", "tool_call_id", "tool_use_id", "toolUseId", "toolCallId"})
_CALL_HOLDERS = re.compile(r"tool_?calls?|function_?(?:call|response)", re.IGNORECASE)
_CALL_TYPES = ("tool_use", "tool_call", "function_call")
# What lies below these is a tool's or a user's own data, whatever its fields are called.
_DATA = frozenset(
    {"input", "args", "arguments", "response", "result", "output", "json", "metadata", "variables"}
    | {"parameters", "input_schema", "inputSchema", "schema", "properties"}
)

_PROTOBUF_LABEL = re.compile(r"(?:request|session|conversation|trace)_id")
_PROTOBUF_ID = re.compile(r"id|uuid|.*_id")
_UUID = re.compile(r"[\w-]{0,12}?[0-9a-f]{8}(?:-?[0-9a-f]{4}){3}-?[0-9a-f]{12}", re.IGNORECASE)


def remove_minted(body: Any) -> None:
    """Changes a parsed JSON body in place."""
    if not isinstance(body, dict):
        return
    if isinstance(state := body.get("conversationState"), dict):
        for name in _KIRO_LABELS:
            state.pop(name, None)
        _Numbering().visit(state, "", in_history=True)
        return
    if not _GENERATION.isdisjoint(body):
        # Cloud Code Assist wraps the request in an envelope.
        for holder in (each for each in (body, body.get("request"), body.get("metadata")) if isinstance(each, dict)):
            for name in list(holder):
                if _LABEL.fullmatch(name) or (_SESSION.fullmatch(name) and _RANDOM.search(str(holder[name]))):
                    del holder[name]
        if body.get("metadata") == {}:
            del body["metadata"]
    _Numbering(continues=any(body.get(name) for name in _SERVER_STATE)).visit(body, "", in_history=False)


def remove_minted_from_protobuf(messages: Any, volatile: frozenset[str]) -> None:
    """Changes decoded messages in place. On these wires the client makes up every UUID in a field for an id."""
    _Numbering(volatile=volatile).visit(messages, "", in_history=True)


class _Numbering:
    def __init__(self, *, continues: bool = False, volatile: frozenset[str] | None = None) -> None:
        self._continues = continues
        self._volatile = volatile
        self._numbers: dict[str, int] = {}

    def visit(self, value: Any, key: str, *, in_history: bool) -> None:
        if isinstance(value, list):
            for item in value:
                self.visit(item, key, in_history=in_history or key in _HISTORIES)
        elif isinstance(value, dict):
            for name in sorted(value):
                item = value[name]
                if self._volatile is not None and (name in self._volatile or _PROTOBUF_LABEL.fullmatch(name)):
                    del value[name]
                elif isinstance(item, str):
                    if in_history and self._is_minted(value, key, name):
                        value[name] = f"<id {self._numbers.setdefault(item, len(self._numbers) + 1)}>"
                elif name not in _DATA or (name == "input" and not in_history and isinstance(item, list)):
                    self.visit(item, name, in_history=in_history)

    def _is_minted(self, holder: dict[str, Any], key: str, name: str) -> bool:
        kind = str(holder.get("type"))
        if name in _CALL_IDS:
            # The server holds the call that this result answers, so the id is the server's own.
            is_result = kind.endswith(("_output", "_result"))
            return not (self._continues and is_result) or holder[name] in self._numbers
        if name == "id" and (kind.endswith(_CALL_TYPES) or "call_id" in holder or _CALL_HOLDERS.fullmatch(key)):
            return True
        return self._volatile is not None and bool(_PROTOBUF_ID.fullmatch(name) and _UUID.fullmatch(holder[name]))
