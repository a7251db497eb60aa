"""What each library's driver provides, and what it is given for one call."""

import os
from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from .answer import Answer

Json = dict[str, Any]

FEATURES = ("tools", "toolHistory", "toolChoice", "reasoning", "vision", "structuredOutput", "settings")
"""The features that most libraries have."""
LACKS = ("validateConfig", "timeouts.connect", "timeouts.read")
"""No library validates a config. Each has one timeout for every wait on the socket, which is our `idle`."""

# Each driver translates these itself.
_STRUCTURE = {"model", "messages", "stream", "tools", "toolChoice", "reasoning", "responseFormat"}


class CannotStart(Exception):
    """The library cannot be driven. The message says what to do."""


class Unsupported(Exception):
    """The library has no way to say this request."""


@dataclass
class Call:
    """One command, with the address and key of its case."""

    wire: str
    url: str
    """The base URL, as this library wants it."""
    key: str
    request: Json
    given: Json
    """The values of `--library-arg`."""
    timeout: float | None = None
    earlier: Mapping[int, Any] = field(default_factory=dict)
    """The library's own objects for its earlier answers, by their place in the messages."""

    @property
    def streams(self) -> bool:
        """Whether the answer is asked for as a stream."""
        return bool(self.request.get("stream", True))

    @property
    def effort(self) -> str | None:
        """The reasoning effort, if one is asked for."""
        effort: str | None = self.request.get("reasoning", {}).get("effort")
        return effort

    def history(self) -> Iterator[tuple[str, list[Json], Any]]:
        """Each message's role and parts, and the library's own object if the library gave that message."""
        for index, message in enumerate(self.request.get("messages", ())):
            yield message["role"], parts_of(message["content"]), self.earlier.get(index)

    def tools(self) -> list[Json]:
        """Each tool as OpenAI's `function` object, which most libraries take."""
        tools = self.request.get("tools", [])
        if any(tool.get("namespace") for tool in tools):
            raise Unsupported("a tool's namespace")
        return [
            {**tool, "parameters": tool.get("parameters") or {"type": "object", "properties": {}}} for tool in tools
        ]

    def settings(self, names: Mapping[str, str], *handled: str) -> Json:
        """The request's plain fields under the library's `names`. The caller has seen to those that are `handled`."""
        fields = {name: value for name, value in self.request.items() if name not in (*_STRUCTURE, *handled)}
        if unknown := fields.keys() - names.keys():
            raise Unsupported(f"`{min(unknown)}`")
        return {names[name]: value for name, value in fields.items()}

    def arguments(self, **own: Any) -> Json:
        """A constructor's arguments: the driver's own, and over them the user's. `env:NAME` sets a variable."""
        merged = present(**own | {name: self._filled(value) for name, value in self.given.items()})
        for name in [name for name in merged if name.startswith("env:")]:
            os.environ[name.removeprefix("env:")] = str(merged.pop(name))
        return merged

    def _filled(self, value: Any) -> Any:
        if isinstance(value, dict):
            return {name: self._filled(each) for name, each in value.items()}
        if isinstance(value, list):
            return [self._filled(each) for each in value]
        if isinstance(value, str):
            model = self.request.get("model", "")
            return value.replace("{url}", self.url).replace("{key}", self.key).replace("{model}", model)
        return value


class Driver(ABC):
    """One library."""

    name: str
    version: str
    wires: Sequence[str]
    """Empty if only a first turn can tell."""
    features: Sequence[str] = FEATURES
    lacks: Sequence[str] = (*LACKS, "listModels")
    without_idle: Sequence[str] = ()
    """The wires on which the library's timeout spans the whole answer."""

    @abstractmethod
    async def generate(self, call: Call, answer: Answer) -> Any:
        """Run one turn into `answer`. Returns what a caller would append to the history for the next turn."""

    async def other(self, operation: str, call: Call, answer: Answer) -> Json | None:
        """Any command but `generate`. It returns its result, or reports to `answer` if it streams."""
        raise Unsupported(f"`{operation}`")


def present(**values: Any) -> Json:
    """The values that are neither None nor an empty list."""
    return {name: value for name, value in values.items() if value is not None and value != []}


def parts_of(content: str | list[Json]) -> list[Json]:
    """The content of a message or of a tool's result, as parts."""
    return [{"type": "text", "text": content}] if isinstance(content, str) else content


def of_type(parts: list[Json], *types: str) -> list[Json]:
    """The parts that have one of the types."""
    return [part for part in parts if part["type"] in types]


def plain(blocks: list[Json]) -> str | list[Json]:
    """Content that is a single text block as a string, as callers write it."""
    is_text = len(blocks) == 1 and blocks[0].keys() == {"type", "text"}
    return blocks[0]["text"] if is_text else blocks


def inline(url: str) -> tuple[str, str] | None:
    """The media type and base64 text of a data URL."""
    head, _, data = url.partition(";base64,")
    return (head.removeprefix("data:"), data) if url.startswith("data:") else None
