"""From an effort to `thinking` and `max_tokens`. A manual budget always leaves room for the answer."""

from typing import Any, NamedTuple

from ocx.adapters.anthropic.models import traits_of
from ocx.adapters.anthropic.presets import is_first_party
from ocx.contract.config import ProviderConfig
from ocx.contract.request import Request
from ocx.translate.effort import aliases, canonical, ladder, wire_effort
from ocx.translate.models import configured_output_limit, listed

_BUDGETS = {"minimal": 1024, "low": 4096, "medium": 8192, "high": 16384, "xhigh": 24576, "max": 32000}
_DEFAULT_LIMIT = 8192
_ROOM = 8192
_LEAST_ROOM = 4096
# The highest `max_tokens` that every model with a manual budget takes.
_MANUAL_CEILING = 32000


class Thinking(NamedTuple):
    max_tokens: int
    field: dict[str, Any] | None = None
    effort: str | None = None

    @property
    def manual(self) -> bool:
        return self.field is not None and self.field["type"] == "enabled"


def plan_thinking(config: ProviderConfig, request: Request) -> Thinking:
    traits = traits_of(request.model)
    usual = configured_output_limit(config, request.model) or _DEFAULT_LIMIT
    limit = usual if request.max_tokens is None else request.max_tokens
    if listed(request.model, config.no_reasoning_models):
        return Thinking(limit)
    effort = _effort(config, request)
    if effort == "none" and traits.off != "never":
        return Thinking(limit, None if traits.off == "omit" else {"type": traits.off})
    if not traits.adaptive:
        return _manual(_BUDGETS[effort], limit, usual) if effort in _BUDGETS else Thinking(limit)

    summary = request.reasoning.summary if request.reasoning else None
    has_updates = traits.updates and is_first_party(config)
    field = {"type": "adaptive"}
    if has_updates and summary not in ("concise", "detailed"):
        field["display"] = "updates"
    elif summary != "none":
        field["display"] = "summarized"
    if effort is None:
        # A model that thinks unasked gets the field only to say how that is shown.
        shown = has_updates or (traits.off != "omit" and summary not in (None, "none"))
        return Thinking(limit, field if shown else None)
    effort = "low" if effort in ("none", "minimal") else effort
    if request.max_tokens is None:
        limit = max(usual, _BUDGETS.get(effort, _BUDGETS["medium"]) + _ROOM)
    return Thinking(limit, field, effort)


def _manual(budget: int, limit: int, usual: int) -> Thinking:
    max_tokens = min(max(_MANUAL_CEILING, usual), max(limit, budget + _ROOM))
    return Thinking(max_tokens, {"type": "enabled", "budget_tokens": min(budget, max_tokens - _LEAST_ROOM)})


def _effort(config: ProviderConfig, request: Request) -> str | None:
    effort = canonical(request.effort)
    # The shared ladder knows neither of these, and this wire has a form for both.
    own = effort == "none" or (effort == "minimal" and ladder(config, request.model) is None)
    return (
        effort if own and effort not in aliases(config, request.model) else wire_effort(config, request.model, effort)
    )
