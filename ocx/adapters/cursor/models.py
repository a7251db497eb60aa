"""From a model and an effort to the fields that select them, and from live ids back to models."""

import re
from collections.abc import Iterable, Mapping

import msgspec

from ocx.contract.adapter import ModelInfo
from ocx.protos.cursor import agent_pb2 as pb
from ocx.translate.effort import LADDER, canonical
from ocx.translate.models import for_model

_BASES = {
    ("low", "medium", "high", "xhigh", "max"): ("claude-opus-4-8", "claude-opus-5", "claude-sonnet-5", "gpt-5.6-sol"),
    ("low", "medium", "high", "xhigh"): ("gpt-5.4", "grok-4.6", "grok-4.6-fast"),
    ("low", "medium", "high"): ("gpt-5.5", "grok-4.5", "grok-4.5-fast"),
    ("high", "max"): ("claude-4.6-opus", "glm-5.2"),
}
TIERS = {base: list(tiers) for tiers, bases in _BASES.items() for base in bases}
_AUTO = ("auto", "auto-cost", "auto-balance", "auto-intelligence")
_GROK = ("grok-4.5", "grok-4.6")
_WINDOWS = {
    "claude*": 200_000,
    "auto*": 200_000,
    "default": 200_000,
    "gpt-5.6*": 1_000_000,
    "gpt-5*": 272_000,
    "grok-4.5*": 500_000,
    "grok-4.6*": 500_000,
}
_DEFAULT_WINDOW = 128_000
_EFFORT_SUFFIX = re.compile(rf"-(?:{'|'.join(LADDER)})(?=(?:-fast)?$)")
_MOST_MODELS = 500

Tiers = Mapping[str, list[str]]


class Model(msgspec.Struct, frozen=True):
    family: str
    """The id without prefix and effort. A checkpoint serves every effort of its family."""
    details: pb.ModelDetails | None
    requested: pb.RequestedModel | None = None

    @property
    def native(self) -> bool:
        """Cursor's own models take thinking and tool steps; the others fail on them."""
        return self.family in (*_AUTO, "default") or self.family.startswith("composer-")

    @property
    def reads_results_as_text(self) -> bool:
        return not self.native or self.family == "composer-2.5"


def select(model: str, effort: str | None, configured: Tiers | None = None) -> Model:
    name = model.removeprefix("cursor/")
    if name in _AUTO:
        goal = name.partition("-")[2]
        return Model(name, _details("default"), _requested("default", optimization=goal) if goal else None)
    tiers = _tiers(name, configured)
    if not tiers:
        return Model(_family(name), _details(name))
    tier, base = _tier(canonical(effort), tiers), name.removesuffix("-fast")
    if base == name:
        return Model(name, _details(f"cursor-{name}-{tier}" if name in _GROK else f"{name}-{tier}"))
    if base in _GROK:  # Sending `model_details` as well gives `invalid_argument`.
        return Model(name, None, _requested(base, effort=tier, fast="true"))
    return Model(name, _details(f"{base}-{tier}-fast"))


def context_window(family: str) -> int:
    return for_model(family, _WINDOWS) or _DEFAULT_WINDOW


def usable_models(live: Iterable[pb.ModelDetails], configured: Tiers | None = None) -> list[ModelInfo]:
    """The account's models: known effort forms folded into their base, others as they are, and the auto rows."""
    names: dict[str, str | None] = {}
    for model in live:
        family = _family(model.model_id)
        if _tiers(family, configured):
            names.setdefault(family)
            if family in _GROK:
                names.setdefault(f"{family}-fast")
        elif model.model_id:
            names.setdefault(model.model_id, model.display_name or None)
        if len(names) >= _MOST_MODELS:
            break
    names.pop("default", None)
    return [ModelInfo(id_, name, context_window(_family(id_))) for id_, name in (names | dict.fromkeys(_AUTO)).items()]


def _tiers(name: str, configured: Tiers | None) -> list[str]:
    return configured[name] if configured and name in configured else TIERS.get(name, [])


def _tier(effort: str | None, tiers: list[str]) -> str:
    if effort in tiers:
        return effort
    return tiers[{"none": 0, "minimal": 0, "low": 0, "medium": (len(tiers) - 1) // 2}.get(effort or "", -1)]


def _family(wire_id: str) -> str:
    return _EFFORT_SUFFIX.sub("", wire_id.removeprefix("cursor-"))


def _details(wire_id: str) -> pb.ModelDetails:
    return pb.ModelDetails(model_id=wire_id, display_model_id=wire_id, display_name=wire_id, display_name_short=wire_id)


def _requested(wire_id: str, **parameters: str) -> pb.RequestedModel:
    pairs = [pb.RequestedModel.Parameter(id=key, value=value) for key, value in parameters.items()]
    return pb.RequestedModel(model_id=wire_id, parameters=pairs)
