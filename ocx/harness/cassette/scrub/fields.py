"""Telling a model's content from credentials in JSON.

The same key means different things: `token` is a credential in a tool's settings, and data in a tool's arguments.
So the walk stops at content, which it knows by the keys that the wires use, and judges names only outside it.
"""

import re
from bisect import bisect_right
from collections.abc import Iterator
from typing import Literal

from ocx.harness.cassette.scrub import formats, names, tree
from ocx.harness.cassette.scrub.masks import Span
from ocx.harness.cassette.scrub.tree import Node

_Place = Literal["anywhere", "settings", "headers", "credential"]

_CONTENT = re.compile(
    # Conversations and answers
    r"messages|contents|parts|choices|candidates|delta|content_block|part|system|system_instruction|instructions|prompt"
    r"|prompt_variables|conversation_state|chat_history|documents|instances|predictions|outputs|completion|generation"
    r"|generated_text|text|thinking|reasoning|refusal|transcript|logprobs|(?:input|output)_messages"
    # Calls and their results
    r"|arguments|args|tool_(?:calls?|use|uses|results?|outputs)|function_(?:call|response)|structured_(?:content|output)"
    # Schemas
    r"|(?:.*_)?schema|function_declarations|parameter_definitions|input_examples|description"
    r"|response_format|output_format|format|guided_json|defs"
)
_SETTINGS = re.compile(
    r"tools?|(?:.*_)?(?:servers?|config|configuration|settings|options|providers?|connectors?|connections?|env)"
    r"|data_sources|extra_body|extra_query|litellm_params|fallbacks|model_list|byok|environment(?:_variables)?"
)
_HEADERS = re.compile(r"(?:.*_)?headers")
_USUAL_HEADER = re.compile(r"accept.*|content_.*|user_agent|.*(?:beta|referer|origin|trace.*)")
_HOLDS_THE_VALUE = frozenset({"", "value", "values", "data", "pin", "pass", "code", "key", "token"})
_KEY = re.compile(rb'"([^"\\\n]{1,128}+)"\s*+:')


def telling_keys(data: bytes) -> set[bytes]:
    """The keys that may lead to a credential. JSON that has none need not be walked."""
    return {key for key in set(_KEY.findall(data)) if _is_telling(key.decode(errors="replace"))}


def has_any(keys: set[bytes], data: bytes, start: int, end: int) -> bool:
    """Whether one of these keys is between two offsets."""
    return bool(keys) and not keys.isdisjoint(_KEY.findall(data, start, end))


def _is_telling(key: str) -> bool:
    name = names.words(key)
    is_holder = _HEADERS.fullmatch(name) or name in ("grant_type", "value") or _SETTINGS.fullmatch(name)
    return bool(is_holder) or names.is_credential(name) or names.may_be_credential(name)


class Survey:
    """Where the credentials and the content are, in the JSON between two offsets."""

    def __init__(self, data: bytes, start: int, end: int, *, is_request: bool) -> None:
        self.credentials: list[Span] = []
        self.beside: list[Span] = []
        """Values that may be private, but may also be ordinary words: those in a credential's object, for one."""
        self.content: list[Span] = []
        self.embedded: list[Span] = []
        """Settings that are JSON inside a string."""
        self._data, self._is_request = data, is_request
        self._strings: list[Span] = []
        self._walk(tree.parse(data, start, end), "anywhere")
        for url_start, url_end in formats.url_credentials(data, start, end):
            index = bisect_right(self._strings, (url_start, end)) - 1
            if index >= 0 and url_end <= self._strings[index][1]:
                self.credentials.append((url_start, url_end))

    def _text(self, node: Node | None) -> str:
        return tree.unescaped(self._data[node.start : node.end]) if node and node.kind == "string" else ""

    def _walk(self, parent: Node, place: _Place, inherited: str = "") -> None:
        siblings = {node.name: node for node in parent.children}
        for node in parent.children:
            name = names.words(node.name) or inherited
            if name == "value" and place != "credential":
                # Headers and variables also come as a list of names and values. A filter has a `type`.
                label = siblings.get("name") or (siblings.get("key") if "type" not in siblings else None)
                name = names.words(self._text(label) if place != "anywhere" else "") or inherited or name
            if place in ("anywhere", "settings") and self._is_content(name, node, siblings):
                self._skip(name, node)
            elif node.kind in ("object", "list"):
                passes_on = node.kind == "list" or names.may_be_credential(name)
                self._walk(node, _inside(name, place), name if passes_on else "")
            elif node.kind != "constant" and node.start < node.end:
                self._judge(name, node, place, is_grant="grant_type" in siblings)

    def _is_content(self, name: str, node: Node, siblings: dict[str, Node]) -> bool:
        inner = {child.name for child in node.children}
        match name:
            case "input" | "inputs" if node.kind == "object":  # Not the input of a GraphQL login, for one.
                return not siblings.keys().isdisjoint({"name", "type", "model", "toolUseId"})
            case "input" | "inputs" | "output":
                return True
            case "content" if node.kind != "string":
                is_blocks = any(key.name in ("type", "text") for block in node.children for key in block.children)
                return is_blocks or not siblings.keys().isdisjoint({"role", "type"})
            case "message" if node.kind == "string":  # In a response it is an error's.
                return self._is_request
            case "message" | "item":
                return not inner.isdisjoint({"role", "content", "tool_calls"} if name == "message" else {"type"})
            case "response" if node.kind != "string":  # Workers AI gives structured output as an object.
                return not siblings.keys().isdisjoint({"usage", "tool_calls"})
            case "content" | "response" | "query" | "answer":
                return node.kind == "string"
            case "parameters":  # Not those of Azure's data sources.
                return "name" in siblings or not inner.isdisjoint({"properties", "$ref", "anyOf", "oneOf", "allOf"})
            case "properties":
                return self._text(siblings.get("type")).lower() == "object"
        return bool(_CONTENT.fullmatch(name))

    def _skip(self, name: str, node: Node) -> None:
        """Leave content alone. An item of the Responses wire may bring tools, and so their settings."""
        items = node.children if node.kind == "list" else [node] if name == "item" else []
        start = node.start
        for item in items if name in ("input", "output", "item") else ():
            for tools in (child for child in item.children if child.name == "tools"):
                self.content.append((start, tools.start))
                self._walk(tools, "settings")
                start = tools.end
        self.content.append((start, node.end))

    def _judge(self, name: str, node: Node, place: _Place, *, is_grant: bool) -> None:
        span, text = (node.start, node.end), self._text(node)
        if place != "anywhere" or names.is_credential(name):
            self.embedded += [span] if text.startswith("{") else []
        if (
            names.is_credential(name)
            or (is_grant and name in ("code", "assertion"))
            or (place == "credential" and (name in _HOLDS_THE_VALUE or names.may_be_credential(name)))
            or (text and self._is_named_credential(name, text, place))
        ):
            self.credentials.append(span)
        elif text and _is_suspect(name, text, place):
            self.beside.append(span)
        elif text:
            self._strings.append(span)

    def _is_named_credential(self, name: str, text: str, place: _Place) -> bool:
        if place == "headers":
            return names.is_credential_header(name)
        if not names.may_be_credential(name):
            return False
        if name == "key":  # Mostly that of a map or a filter.
            return place == "settings" and names.is_opaque(text) and bool(re.search(r"\d|[a-z][A-Z]|key|secret", text))
        if name.endswith("token") and (self._is_request or place == "settings"):
            return True
        return names.is_opaque(text.removeprefix("Bearer "))


def _is_suspect(name: str, text: str, place: _Place) -> bool:
    if place == "headers":
        is_unknown = not (_USUAL_HEADER.fullmatch(name) or names.describes(name))
        return names.is_private_header(name) or (is_unknown and names.is_opaque(text.rpartition(" ")[2]))
    return place == "credential" and not names.describes(name)


def _inside(name: str, place: _Place) -> _Place:
    """What kind of place an object or a list of this name is."""
    if names.is_credential(name) or name in ("auth", "authentication", "basic_auth", "cookies"):
        return "credential"
    if place == "credential":
        return "settings" if name and names.describes(name) else place
    if _HEADERS.fullmatch(name):
        return "headers"
    return "settings" if place == "anywhere" and _SETTINGS.fullmatch(name) else place


def outside(spans: list[Span], start: int, end: int) -> Iterator[Span]:
    """The rest of a range, given spans in order."""
    for span_start, span_end in spans:
        yield start, span_start
        start = span_end
    yield start, end
