"""Kiro's models, and how each takes an effort: in a field of its own, or as instructions in the prompt."""

import re
from typing import Any, NamedTuple

from ocx.contract.config import ProviderConfig
from ocx.contract.errors import AppError
from ocx.contract.request import Request
from ocx.translate.effort import canonical
from ocx.translate.models import listed, output_limit

WINDOWS: dict[str, int | None] = {
    "auto": None,
    **dict.fromkeys(("gpt-5.6-sol", "gpt-5.6-terra", "gpt-5.6-luna"), 272_000),
    **dict.fromkeys(("claude-opus-5", "claude-opus-4.8", "claude-opus-4.7", "claude-opus-4.6"), 1_000_000),
    **dict.fromkeys(("claude-sonnet-5", "claude-sonnet-4.6"), 1_000_000),
    **dict.fromkeys(("claude-opus-4.5", "claude-sonnet-4.5", "claude-haiku-4.5", "claude-sonnet-4.0"), 200_000),
    **dict.fromkeys(("minimax-m2.1", "minimax-m2.5", "glm-5"), 200_000),
    "qwen3-coder-next": 256_000,
    "deepseek-3.2": 128_000,
}
_ALL = ("low", "medium", "high", "xhigh", "max")
_VERIFIED = ("low", "medium", "high", "max")
# model: (the field that holds its effort, the tiers that the field takes)
_NATIVE = {
    "gpt-5.6-sol": ("reasoning", _ALL),
    "gpt-5.6-luna": ("reasoning", _VERIFIED),
    "gpt-5.6-terra": ("reasoning", _VERIFIED),
    "claude-opus-5": ("output_config", _ALL),
}
_PERCENT = {"minimal": 10, "low": 20, "medium": 50, "high": 80, "xhigh": 90, "max": 95}
_DEFAULT_OUTPUT = 4096


class Effort(NamedTuple):
    fields: dict[str, Any] | None = None
    instructions: str = ""


def wire_model(model: str) -> str:
    """A known model under any of its spellings; an unknown one as it is, since Kiro adds models."""
    bare = re.sub(r"^kiro[/-]", "", model, flags=re.IGNORECASE)
    stem = re.sub(r"(-\d{8})?(-(?:minimal|low|medium|high|xhigh|max))?$", "", bare.lower())
    known = re.sub(r"(?<=\d)-(?=\d)", ".", stem)
    return known if known in WINDOWS else bare


def has_cache(model: str) -> bool:
    """Whether a model takes a cache point. Kiro lists its open-weight models as having no prompt cache."""
    return not model.lower().startswith(("deepseek", "glm", "minimax", "qwen"))


def effort_of(request: Request, model: str, config: ProviderConfig) -> Effort:
    effort = canonical(request.effort)
    if effort is None or effort not in _PERCENT or listed(model, config.no_reasoning_models):
        return Effort()
    field, tiers = _NATIVE.get(model, ("", ()))
    if effort in tiers:
        return Effort({field: {"effort": effort}})
    if field and effort == "minimal":
        raise AppError("UNSUPPORTED", f"{model} has no minimal effort: the lowest is low.")
    length = max(1, (output_limit(config, request) or _DEFAULT_OUTPUT) * _PERCENT[effort] // 100)
    lines = (
        "<thinking_mode>enabled</thinking_mode>",
        f"<max_thinking_length>{length}</max_thinking_length>",
        "<thinking_instruction>Reason carefully in English, then reply in the user's language.</thinking_instruction>",
    )
    return Effort(instructions="\n".join(lines))
