"""One exchange, read once: where it went, what it asked for, and what came back."""

import json
import re
from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import Any

from ocx.harness.cassette.model import Cassette, Exchange, WireRequest
from ocx.harness.tools.drift import vocabulary
from ocx.harness.tools.drift.frames import STREAMS, framed
from ocx.harness.tools.drift.outcomes import outcome_of

# A model's name may hold slashes and colons. After it comes Google's `:method`, or Bedrock's `/operation`.
_NAMED = re.compile(
    r"(?<=/models)/.+?(?=:[a-z]+[A-Z]\w*$|:predict$|$)|(?<=/model)/.+(?=/[\w-]+$)"
    r"|(?:(?<=/deployments)|(?<=/projects)|(?<=/locations)|(?<=/endpoints))/[^:/]+"
)
_ID = re.compile(
    r"(?<=/)(?:(?=[\w-]*\d)[\w-]{12,}|\d+|(?:file|resp|msg|msgbatch|batch|ftjob|vs|conv)[_-][\w-]+)(?=/|:|$)"
)
# Servers offer these under many prefixes.
_ROUTE = re.compile(
    r"(?:(?<!/api)/(?:chat/completions|completions|responses|embeddings|models)|(?<!\})/messages"
    r"|/models/\{id\}:\w+|/v1internal:\w+)$"
)


class Recorded:
    """An exchange with its label, such as `chat #2`."""

    def __init__(self, label: str, exchange: Exchange) -> None:
        self.label, self.exchange = label, exchange
        request, response = exchange.request, exchange.response
        self.path = path_of(request)
        route = _ROUTE.search(self.path)
        self.endpoint = f"{request.method} {route[0] if route else self.path}"
        self.framing, self.frames = framed(response)
        self.outcome = outcome_of(response, self.frames)
        if response.ending != "clean" and self.framing in STREAMS and self.frames:
            if isinstance(self.frames[-1].data, str) and self.frames[-1].event != "[DONE]":
                self.frames.pop()  # The body ends inside it.

    @cached_property
    def request(self) -> tuple[str, list[Any]]:
        """The request's framing and frames."""
        return framed(self.exchange.request)

    @cached_property
    def settings(self) -> dict[str, Any]:
        """The request's body, if that is one object."""
        frames = self.request[1]
        return frames[0].data if frames and isinstance(frames[0].data, dict) else {}

    @cached_property
    def question(self) -> tuple[str, bytes]:
        """The same for two exchanges that sent the same request."""
        sent = self.exchange.request
        return sent.path.partition("?")[0], sent.body

    @property
    def asks_for_stream(self) -> tuple[bool | None, bool]:
        """What the request says about the framing of its answer."""
        stream = self.settings.get("stream")
        is_default = stream is None and self.path.endswith(("/api/chat", "/api/generate"))  # Ollama's is a stream.
        return bool(stream or is_default) if self.settings else None, "alt=sse" in self.exchange.request.path

    @property
    def extras(self) -> frozenset[str]:
        """The fields that the request asks for, and that would not come otherwise."""
        options, included = self.settings.get("stream_options"), self.settings.get("include")
        asked = {
            "usage": isinstance(options, dict) and options.get("include_usage"),
            "logprobs": self.settings.get("logprobs"),
            "encrypted_content": isinstance(included, list) and "reasoning.encrypted_content" in included,
        }
        return frozenset(name for name, value in asked.items() if value)

    def echo(self, key: str) -> str:
        """What the request says for a setting that the response repeats."""
        return json.dumps(self.settings.get(key), sort_keys=True)

    @property
    def is_left(self) -> bool:
        """Whether the client ended the exchange. Cursor keeps a turn open until its calls have results."""
        ending = self.exchange.response.ending
        is_waiting = ending == "stall" and any(vocabulary.part_of_event(each.event) == "call" for each in self.frames)
        return ending == "abandoned" or (is_waiting and self.framing == "connect")

    @property
    def is_complete(self) -> bool:
        """Whether the recording has the whole answer."""
        if not self.is_left:
            return self.exchange.response.ending == "clean"
        if self.framing == "connect" and any(each.event == "exec_server_message.mcp" for each in self.frames):
            return True
        if self.exchange.response.ending == "stall" or self.framing == "whole":
            return True
        return bool(self.frames and vocabulary.LAST_EVENTS.fullmatch(self.frames[-1].event))


def path_of(request: WireRequest) -> str:
    """The path with `{id}` for each name of a model or a resource. AWS names the operation in a header."""
    path = request.path.partition("?")[0].rstrip("/")
    path = _ID.sub("{id}", _NAMED.sub("/{id}", path))
    return path or "/" + request.headers.get("x-amz-target", "").rpartition(".")[2]


def label_of(name: str, index: int) -> str:
    """How a report names a cassette's exchange."""
    return f"{name} #{index + 1}".strip()


def recorded(cassettes: Mapping[str, Cassette]) -> Iterator[Recorded]:
    """Every exchange of a set."""
    for name, cassette in cassettes.items():
        yield from (Recorded(label_of(name, index), exchange) for index, exchange in enumerate(cassette.exchanges))
