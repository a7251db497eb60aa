"""Thinking in the shape of Anthropic's API, which its SDK, LiteLLM and LangChain all use."""

import re
from typing import Any

from .answer import dig
from .driver import Call, Json, Unsupported, present

_BUDGET = 1024
# Later models take an effort in place of a budget.
_TAKES_A_BUDGET = re.compile(r"claude-(3|\w+-4(-[015])?(-\d{8}|$))")


def thinking_arguments(call: Call) -> Json:
    """`thinking` and `output_config`, for a library that leaves the choice of them to its caller."""
    if not call.effort:
        return {}
    if call.effort == "none":
        return {"thinking": {"type": "disabled"}}
    request = call.request
    if request.keys() & {"temperature", "topP", "topK"} or request.get("toolChoice", "auto") not in ("auto", "none"):
        raise Unsupported("an effort together with sampling settings or a forced tool")
    if not _TAKES_A_BUDGET.search(request["model"]):
        effort = "low" if call.effort == "minimal" else call.effort
        return {"thinking": {"type": "adaptive"}, "output_config": {"effort": effort}}
    if request.get("maxTokens", _BUDGET + 1) <= _BUDGET:
        raise Unsupported("an effort within so few tokens")
    return {"thinking": {"type": "enabled", "budget_tokens": _BUDGET}}


def thinking_block(part: Json) -> Json:
    """A thinking part in Anthropic's shape."""
    if part.get("redacted"):
        return {"type": "redacted_thinking", "data": part["redacted"]}
    return present(type="thinking", thinking=part.get("text", ""), signature=part.get("signature"))


def thinking_part(block: Any) -> Json:
    """A `thinking` or `redacted_thinking` block as a part."""
    text, signature, data = (dig(block, name) for name in ("thinking", "signature", "data"))
    return {"type": "thinking", "text": text, "signature": signature, "redacted": data}
