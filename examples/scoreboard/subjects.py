"""What the scoreboard holds: each subject's pinned packages, its wires, and its options for `ocx certify`."""

from pathlib import Path
from typing import NamedTuple

RECIPES = Path(__file__).resolve().parents[1] / "gateways"
WIRES = {"openai-chat": "Chat", "openai-responses": "Responses", "anthropic": "Anthropic", "google": "Google"}
CHAT, RESPONSES, ANTHROPIC, GOOGLE = WIRES

# By environment: its packages. The confirmations run in `libraries`.
PYTHON = {
    "libraries": {
        "openai": "3.77.0",
        "anthropic": "2.25.0",
        "litellm": "1.116.0",
        "pydantic-ai-slim": "2.85.0",
        "google-genai": "3.12.0",
        "langchain-openai": "1.8.11",
        "pyyaml": "6.0.5",
    },
    "proxy": {"litellm[proxy]": "1.108.36"},
}
NODE = {
    "ai": "7.1.24",
    "@ai-sdk/openai": "4.0.145",
    "@ai-sdk/anthropic": "4.0.129",
    "@ai-sdk/google": "4.0.137",
    "zod": "4.7.0",
    "@portkey-ai/gateway": "1.15.2",
    "@musistudio/claude-code-router": "2.0.0",
}
# With @hono/node-server 1.19.20, which a fresh install takes, Portkey answers most streams with a 500.
OVERRIDES = {"@portkey-ai/gateway": {"@hono/node-server": "1.13.8"}}
_LIBRARIES = PYTHON["libraries"]


class Pair(NamedTuple):
    """One run. A library has no front."""

    front: str | None
    provider: str

    @property
    def name(self):
        return f"{self.front}-to-{self.provider}" if self.front else self.provider

    @property
    def label(self):
        return " → ".join(WIRES[wire] for wire in self if wire)


class Subject(NamedTuple):
    title: str
    pairs: list[Pair]
    command: str | None = None
    """Starts a gateway."""


def _pairs(fronts, providers):
    return [Pair(front, provider) for front in fronts for provider in providers]


def _library(package, *wires):
    return Subject(f"{package} {_LIBRARIES[package]}", _pairs([None], wires))


SUBJECTS = {
    "openai": _library("openai", CHAT, RESPONSES),
    "anthropic": _library("anthropic", ANTHROPIC),
    "litellm": _library("litellm", *WIRES),
    "pydantic-ai": _library("pydantic-ai-slim", *WIRES),
    "langchain-openai": _library("langchain-openai", CHAT, RESPONSES),
    "ai-sdk": Subject(f"AI SDK {NODE['ai']}", _pairs([None], WIRES)),
    "litellm-proxy": Subject(
        f"LiteLLM proxy {PYTHON['proxy']['litellm[proxy]']}",
        _pairs([CHAT, RESPONSES, ANTHROPIC], WIRES),
        "litellm.sh",
    ),
    "portkey": Subject(
        f"Portkey gateway {NODE['@portkey-ai/gateway']}",
        [*_pairs([CHAT], [CHAT, ANTHROPIC, GOOGLE]), Pair(RESPONSES, RESPONSES), Pair(ANTHROPIC, ANTHROPIC)],
        "portkey.sh",
    ),
    "claude-code-router": Subject(
        f"claude-code-router {NODE['@musistudio/claude-code-router']}",
        _pairs([ANTHROPIC], WIRES),
        "claude-code-router.sh",
    ),
    "ocx-serve": Subject("ocx serve", _pairs([RESPONSES], WIRES), "ocx-serve.sh"),
}
_AI_SDK = {ANTHROPIC: "anthropic:createAnthropic", GOOGLE: "google:createGoogle"}
_MODELS = {ANTHROPIC: "claude-haiku-4-5", GOOGLE: "gemini-2.5-flash"}


def certify_options(name, pair, python):
    """What `ocx certify` needs beside `--provider` and a gateway's command."""
    wire = pair.provider
    if name == "ai-sdk":
        return ["--library", f"ai-sdk:@ai-sdk/{_AI_SDK.get(wire, 'openai:createOpenAI')}"]
    if not pair.front:
        library = "langchain:langchain_openai:ChatOpenAI" if name == "langchain-openai" else name
        return ["--library", library, "--python", python]
    options = ["--front", pair.front]
    if name == "portkey":
        options += ["--gateway-header", f"x-portkey-provider: {wire.partition('-')[0]}"]
        options += ["--gateway-header", "x-portkey-custom-host: {url}" + ("" if wire == GOOGLE else "/v1")]
    if name == "ocx-serve":
        options += ["--model", f"p/{_MODELS.get(wire, 'test-model')}"]
    return options
