"""From a requested effort to a model id and its `thinkingConfig`. What each model takes is data."""

from typing import Any

from ocx.adapters.google.destination import CODE_ASSIST
from ocx.contract.config import ProviderConfig
from ocx.contract.request import Request
from ocx.translate import effort as efforts
from ocx.translate.models import for_model, listed, output_limit

IMAGE_MODELS = ("gemini-*-image*",)

_THREE = ["low", "medium", "high"]
_LEVELS = {
    "gemini-3-pro*": ["low", "high"],
    "gemini-3*-flash*": ["minimal", *_THREE],
    "gemini-3*": _THREE,
    "gemini-*-latest": _THREE,
}
_CODE_ASSIST_LEVELS = {"gemini-3.7-flash-tiered": _THREE, **_LEVELS}
# Gemini 2.5 refuses a level, and Pro cannot stop thinking.
_FLASH_BUDGETS = {"none": 0, "minimal": 512, "low": 1024, "medium": 8192, "high": 24576}
_BUDGETS = {"gemini-2.5-pro*": _FLASH_BUDGETS | {"none": 128}, "gemini-2.5-flash*": _FLASH_BUDGETS}
# Claude takes a budget, which must be at least the first of these and below the output limit.
_CLAUDE_BUDGETS = {"low": 1024, "medium": 8192, "high": 16384, "xhigh": 24576, "max": 32000}
CLAUDE_OUTPUT_TOKENS = 64000
"""The output limit that Google's CLI sends beside a budget. The server's own may be below the budget."""
# Cloud Code Assist's ids for each tier of a model, and the tier that it takes by default.
_TIERS = {
    "gemini-3.7-flash": (dict.fromkeys(_THREE, "gemini-3.7-flash-tiered"), "medium"),
    "gemini-3.1-pro": ({"low": "gemini-3.1-pro-low", "high": "gemini-pro-agent"}, "high"),
}
_NAMES_A_TIER = ("*-low", "*-medium", "*-high", "*-agent")


def wire_model(config: ProviderConfig, request: Request) -> str:
    model = request.model.removeprefix("models/")
    if config.google_mode == CODE_ASSIST and model in _TIERS:
        ids, default = _TIERS[model]
        return ids[_level(request.effort, list(ids)) or default]
    return model


def is_claude(config: ProviderConfig, model: str) -> bool:
    """Whether Cloud Code Assist passes the request on to Anthropic's API, whose rules then apply."""
    return config.google_mode == CODE_ASSIST and model.startswith("claude")


def thinking_config(config: ProviderConfig, request: Request) -> dict[str, Any]:
    asked, model = request.model.removeprefix("models/"), wire_model(config, request)
    code_assist = config.google_mode == CODE_ASSIST
    if listed(asked, config.no_reasoning_models) or listed(model, IMAGE_MODELS):
        return {}
    if code_assist and listed(model, _NAMES_A_TIER):
        return {}
    if is_claude(config, model):
        return _claude_thinking(config, request, model)
    effort = efforts.canonical(request.effort) or (_TIERS[asked][1] if asked != model else None)
    levels = efforts.ladder(config, asked)
    budgets = for_model(model, _BUDGETS) if levels is None else None
    if levels is None:
        levels = for_model(model, _CODE_ASSIST_LEVELS if code_assist else _LEVELS)
    thinking: dict[str, Any] = {}
    if label := efforts.aliases(config, asked).get(effort or ""):
        thinking = {} if label == efforts.OMIT else {"thinkingLevel": label}
    elif budgets and (tier := effort if effort == "none" else _level(effort, list(budgets))):
        thinking = {"thinkingBudget": budgets[tier]}
    elif level := _level(effort, levels or []):
        thinking = {"thinkingLevel": "high" if level in ("xhigh", "max") else level}
    if (levels or budgets) and request.reasoning and request.reasoning.summary != "none" and effort != "none":
        thinking["includeThoughts"] = True
    return thinking


def _claude_thinking(config: ProviderConfig, request: Request, model: str) -> dict[str, Any]:
    """The caller's output limit is kept. Half of it is left for the answer, if the least budget allows that."""
    effort = request.effort or ("low" if request.reasoning or model.endswith("-thinking") else None)
    budget = _CLAUDE_BUDGETS.get(efforts.wire_effort(config, model, effort) or "")
    least, limit = _CLAUDE_BUDGETS["low"], output_limit(config, request) or CLAUDE_OUTPUT_TOKENS
    if not budget or limit <= least:
        return {}
    # The thoughts are always asked for, since the next turn returns them.
    return {"thinkingBudget": max(least, min(budget, limit // 2)), "includeThoughts": True}


def _level(effort: str | None, offered: list[str]) -> str | None:
    effort = "minimal" if effort == "none" else efforts.canonical(effort)
    return efforts.clamp(effort, offered) if effort in efforts.LADDER else None
