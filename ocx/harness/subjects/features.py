"""The optional parts of the contract, and which of them a cassette needs."""

from collections.abc import Iterator

from ocx.harness.cassette.model import Cassette, Step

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
    "presets": "the reference adapters' other config keys, and `incoming` headers",
    "countTokens": "the `countTokens` call",
    "speech": "the `speech` call",
    "image": "the `image` call",
    "transcription": "the `transcribe` call",
}
_BY_OPERATION = {"countTokens": "countTokens", "speech": "speech", "image": "image", "transcribe": "transcription"}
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


def needed_by(cassette: Cassette) -> set[str]:
    needed = {*cassette.features, *(feature for step in cassette.steps for feature in _of_step(step))}
    if not cassette.config.keys() <= {"adapter", "baseUrl", "apiKey", "timeouts"}:
        needed.add("presets")
    if redirected(cassette):
        needed.add("connectTo")
    return needed - {""}


def redirected(cassette: Cassette) -> bool:
    """Whether the config names a provider's real host, so that `connectTo` must lead the socket to the server."""
    if any(step.op == "validateConfig" for step in cassette.steps):
        return False
    base_url = cassette.config.get("baseUrl", "{url}")
    return base_url is None or "{url}" not in base_url


def _of_step(step: Step) -> Iterator[str]:
    yield _BY_OPERATION.get(step.op, "")
    yield "presets" if step.incoming else ""
    yield "reasoning" if step.expect.reasoning else ""
    yield "tools" if step.expect.calls else ""
    if step.op != "generate" or not step.request:
        return
    yield from (_BY_FIELD.get(name, "settings") for name in step.request)
    yield from ("settings" for tool in step.request.get("tools", ()) if tool.get("namespace"))
    for message in step.request.get("messages", ()):
        if isinstance(content := message.get("content"), list):
            inner = [item for part in content if isinstance(part.get("content"), list) for item in part["content"]]
            # A list of nothing but text parts goes only to a subject that takes lists for images.
            yield from {_BY_PART.get(part.get("type"), "") for part in (*content, *inner)} - {""} or {"vision"}
