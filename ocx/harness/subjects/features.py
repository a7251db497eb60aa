"""What a subject offers, and what a cassette needs.

A feature is optional: a subject declares the ones that it has. A behaviour is part of the contract: a subject lists
the ones that it lacks.
"""

from collections.abc import Iterator

from ocx.harness.cassette.model import Cassette, Step
from ocx.harness.subjects.protocol import Hello

FEATURES = {
    "tools": "tool declarations, and calls in the answer",
    "toolHistory": "earlier calls and their results in the request",
    "toolChoice": "`toolChoice`",
    "reasoning": "`reasoning`, thinking events, and signatures carried to the next turn",
    "vision": "image parts",
    "structuredOutput": "`responseFormat`",
    "assistantPrefill": "`assistantPrefill`",
    "textCompletion": "`prompt`",
    "settings": "the other optional request fields, and tool namespaces",
    "connectTo": "the `connectTo` config key",
    "presets": "the reference adapters' other config keys, `incoming` headers, and their own rewrites",
    "countTokens": "the `countTokens` call",
    "speech": "the `speech` call",
    "image": "the `image` call",
    "transcription": "the `transcribe` call",
}
BEHAVIOURS = {
    "listModels": "the `listModels` call",
    "validateConfig": "the `validateConfig` call",
    "unstreamed": "asking the provider for a whole answer, with `stream: false`",
    "timeouts.connect": "a deadline for the response headers",
    "timeouts.idle": "a deadline for a stream that sends no bytes",
    "timeouts.read": "a deadline for the whole of an unstreamed body",
}
_BY_OPERATION = {"generate": "", "transcribe": "transcription"}
_BY_FIELD = {
    **dict.fromkeys(("model", "messages", "stream", "maxTokens", "temperature"), ""),
    **{name: name for name in ("tools", "toolChoice", "reasoning", "assistantPrefill")},
    "responseFormat": "structuredOutput",
    "prompt": "textCompletion",
}
_BY_PART = {
    "image": "vision",
    "thinking": "reasoning",
    "provider_block": "reasoning",
    "tool_call": "toolHistory",
    "tool_result": "toolHistory",
}


def offered_by(hello: Hello) -> frozenset[str]:
    """The features that a subject declares, and the behaviours that it does not lack."""
    return frozenset(hello.features) | (BEHAVIOURS.keys() - hello.lacks)


def needed_by(cassette: Cassette) -> set[str]:
    """The features and behaviours without which a subject skips this cassette."""
    needed = {*cassette.features, *(feature for step in cassette.steps for feature in _of_step(step))}
    needed |= _deadlines(cassette)
    if not cassette.config.keys() <= {"adapter", "baseUrl", "apiKey", "timeouts"}:
        needed.add("presets")
    if redirected(cassette):
        needed.add("connectTo")
    return needed - {""}


def why_skipped(missing: set[str]) -> str:
    lacking = missing & BEHAVIOURS.keys()
    return (
        f"needs the undeclared feature {min(missing - lacking)}"
        if missing - lacking
        else f"the subject lacks {min(lacking)}"
    )


def redirected(cassette: Cassette) -> bool:
    """Whether the config names a provider's real host, so that `connectTo` must lead the socket to the server."""
    if any(step.op == "validateConfig" for step in cassette.steps):
        return False
    base_url = cassette.config.get("baseUrl", "{url}")
    return base_url is None or "{url}" not in base_url


def _deadlines(cassette: Cassette) -> set[str]:
    """A case that waits for a timeout needs each deadline that it sets. Any other is about the idle deadline."""
    names = {"idle" if name == "progress" else name for name in cassette.config.get("timeouts") or ()}
    if not any("TIMEOUT" in (step.expect.error or ()) for step in cassette.steps):
        names &= {"idle"}
    return {f"timeouts.{name}" for name in names} & BEHAVIOURS.keys()


def _of_step(step: Step) -> Iterator[str]:
    yield _BY_OPERATION.get(step.op, step.op)
    yield "presets" if step.incoming else ""
    yield "reasoning" if step.expect.reasoning else ""
    yield "tools" if step.expect.calls else ""
    if step.op != "generate" or not step.request:
        return
    yield "unstreamed" if step.request.get("stream") is False else ""
    yield from (_BY_FIELD.get(name, "settings") for name in step.request)
    yield from ("settings" for tool in step.request.get("tools", ()) if tool.get("namespace"))
    for message in step.request.get("messages", ()):
        if isinstance(content := message.get("content"), list):
            inner = [item for part in content if isinstance(part.get("content"), list) for item in part["content"]]
            # A list of nothing but text parts goes only to a subject that takes lists for images.
            yield from {_BY_PART.get(part.get("type"), "") for part in (*content, *inner)} - {""} or {"vision"}
