"""Fitting a requested reasoning effort to what a model offers. It is never raised, unless nothing lower exists."""

from collections.abc import Iterable, Mapping

from ocx.contract.config import ProviderConfig
from ocx.translate.models import for_model, listed

LADDER = ("minimal", "low", "medium", "high", "xhigh", "max")
OMIT = "__omit__"


def canonical(effort: str | None) -> str | None:
    return "max" if effort == "ultra" else effort


def clamp(effort: str, offered: Iterable[str]) -> str | None:
    """The highest offered tier that is not above `effort`, else the lowest; None if there is none."""
    tiers = [tier for tier in LADDER if tier in set(offered)]
    below = [tier for tier in tiers if LADDER.index(tier) <= LADDER.index(effort)]
    return below[-1] if below else next(iter(tiers), None)


def aliases(config: ProviderConfig, model: str) -> Mapping[str, str]:
    own = for_model(model, config.model_reasoning_effort_map)
    return (config.reasoning_effort_map or {}) if own is None else own


def ladder(config: ProviderConfig, model: str) -> list[str] | None:
    """The tiers that the config publishes for the model; None if it says nothing."""
    own = for_model(model, config.model_reasoning_efforts)
    return config.reasoning_efforts if own is None else own


def wire_effort(config: ProviderConfig, model: str, requested: str | None) -> str | None:
    """The label to send, after the config's aliases and ladder; None to send nothing."""
    effort = canonical(requested)
    if effort is None or listed(model, config.no_reasoning_models):
        return None
    names = aliases(config, model)
    if effort not in names:
        if effort not in LADDER:
            return None
        effort = "low" if effort == "minimal" else effort
        if (offered := ladder(config, model)) is not None:
            effort = clamp(effort, [*offered, *names.values()]) if offered else None
    label = effort and names.get(effort, effort)
    return None if label == OMIT else label
