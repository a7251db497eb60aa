"""Telling a model's content from credentials in JSON.

The same key means different things: `token` is a credential in a tool's settings, and data in a tool's arguments.
So the walk stops at content, which it knows by the keys that the wires use, and judges names only outside it.
"""

import re
from bisect import bisect_right
from collections.abc import Iterator
from typing import Literal

from ocx.harness.cassette.scrub import formats, names, tree, values
from ocx.harness.cassette.scrub.masks import Span
from ocx.harness.cassette.scrub.tree import Node
from ocx.harness.cassette.scrub.values import Verdict

_Place = Literal["anywhere", "settings", "headers", "credential"]

_CONTENT = re.compile(
    # Conversations and answers
    r"messages|contents|parts|choices|candidates|delta|content_block|part|system|system_instruction|instructions|prompt"
    r"|prompt_variables|conversation_state|chat_history|documents|instances|predictions|outputs|completion|generation"
    r"|(?:generated|output)_text|text|thinking|reasoning|refusal|transcript|logprobs|(?:input|output)_messages"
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
# Beside one of these keys, an ambiguous name is a credential's: in an OAuth grant, a login or a generation request.
_CREDENTIALS_BESIDE = {
    "grant_type": ("code", "assertion"),
    "token_type_hint": ("token",),
    **dict.fromkeys(("user", "username", "login", "email"), ("pass",)),
    **dict.fromkeys(("messages", "contents", "input", "prompt"), ("token",)),
}
_SECRET_URL = re.compile(r".*(?:server|mcp)_ur[li]|.*webhook.*")
_SEGMENT = re.compile(rb"(?<=/)(?<!//)(?<!/\\/)[^/?#\\]++")
_KEY = re.compile(rb'"([^"\\\n]{1,128}+)"\s*+:')


def telling_keys(data: bytes) -> set[bytes]:
    """The keys that may lead to a credential. JSON that has none need not be walked."""
    return {key for key in set(_KEY.findall(data)) if _is_telling(key.decode(errors="replace"))}


def has_any(keys: set[bytes], data: bytes, start: int, end: int) -> bool:
    """Whether one of these keys is between two offsets."""
    return bool(keys) and not keys.isdisjoint(_KEY.findall(data, start, end))


def is_content(name: str) -> bool:
    """Whether a field of this name holds a model's content, wherever it is."""
    return bool(_CONTENT.fullmatch(names.words(name)))


def _is_telling(key: str) -> bool:
    name = names.words(key)
    is_holder = _HEADERS.fullmatch(name) or name in ("grant_type", "value") or _SETTINGS.fullmatch(name)
    return bool(is_holder or _SECRET_URL.fullmatch(name)) or names.is_credential(name) or names.may_be_credential(name)


class Survey:
    """Where the credentials and the content are, in the JSON between two offsets."""

    def __init__(self, data: bytes, start: int, end: int, *, is_request: bool) -> None:
        self.credentials: list[tuple[Span, Verdict]] = []
        self.beside: list[Span] = []
        """Values that may be private, but may also be ordinary words: those in a credential's object, for one."""
        self.content: list[Span] = []
        self.strings: list[Span] = []
        """Other text that is not content. It may hold a credential in a syntax of its own, such as more JSON."""
        self._data, self._is_request = data, is_request
        self._walk(tree.parse(data, start, end), "anywhere")
        for (url_start, url_end), verdict in formats.url_credentials(data, start, end):
            index = bisect_right(self.strings, (url_start, end)) - 1
            if index >= 0 and url_end <= self.strings[index][1]:
                self.credentials.append(((url_start, url_end), verdict))

    def _text(self, node: Node | None) -> str:
        return tree.unescaped(self._data[node.start : node.end]) if node and node.kind == "string" else ""

    def _walk(self, parent: Node, place: _Place, inherited: str = "", *, is_listed: bool = False) -> None:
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
                is_item = parent.kind == "list" and not name.endswith(("keys", "tokens"))
                self._walk(node, _inside(name, place), name if passes_on else "", is_listed=is_listed or is_item)
            elif node.kind != "constant" and node.start < node.end:
                self._judge(name, node, place, siblings, is_listed=is_listed)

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
        return is_content(name)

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

    def _judge(self, name: str, node: Node, place: _Place, siblings: dict[str, Node], *, is_listed: bool) -> None:
        span, text = (node.start, node.end), self._text(node)
        verdict: Verdict | None = None
        if (
            names.is_credential(name)
            or (self._is_request and any(name in held and key in siblings for key, held in _CREDENTIALS_BESIDE.items()))
            or (place == "credential" and (name in _HOLDS_THE_VALUE or names.may_be_credential(name)))
            or (text and _is_named_credential(name, text, place))
        ):
            verdict = "secret"
        elif name == "key":
            # In a listing, or beside a value, it is that of a map or a filter. Elsewhere it may be an id or a new key.
            is_entry = is_listed or "value" in siblings
            verdict = (
                "guess" if not is_entry and values.is_minted(text) and values.of_name_or_key(text) == "secret" else None
            )
        elif text and place == "anywhere" and names.may_be_credential(name):
            is_sent_token = self._is_request and name.endswith("token")
            verdict = values.of_ambiguous(name, text) if is_sent_token or values.is_opaque(text) else None
        if verdict:
            self.credentials.append((span, verdict))
            self.strings += [span] if text.startswith("{") else []
        elif text and _is_suspect(name, text, place):
            self.beside.append(span)
        elif text:
            self.strings.append(span)
            if "://" in text and (_SECRET_URL.fullmatch(name) or (place == "settings" and name in ("url", "uri"))):
                self._judge_path(*span)

    def _judge_path(self, start: int, end: int) -> None:
        """Hosted MCP servers and webhooks take their key as a part of the path."""
        for segment in _SEGMENT.finditer(self._data, start, start + len(self._data[start:end].partition(b"?")[0])):
            text = segment[0].decode(errors="replace")
            if values.is_minted(text) and (verdict := values.of_name_or_key(text)):
                self.credentials.append((segment.span(), verdict))


def _is_named_credential(name: str, text: str, place: _Place) -> bool:
    if place == "headers":
        return names.is_credential_header(name)
    if place != "settings" or not names.may_be_credential(name):
        return False
    if name == "key":  # Mostly that of a map or a filter.
        is_key = values.is_opaque(text) and re.search(r"\d|[a-z][A-Z]|key|secret", text)
        return bool(is_key and not values.is_file_name(text))
    return name.endswith(("token", "pass", "pat")) or values.is_opaque(text.removeprefix("Bearer "))


def _is_suspect(name: str, text: str, place: _Place) -> bool:
    if place == "headers":
        is_unknown = not (_USUAL_HEADER.fullmatch(name) or names.describes(name))
        return names.is_private_header(name) or (is_unknown and values.is_opaque(text.rpartition(" ")[2]))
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
