"""From a model and an effort to the fields that select them, and from live ids back to models.

Cursor has one id for each effort of a model, such as `gpt-5.5-high`, and refuses the bare name. The account's list says
which ids exist. `TIERS` stands in for a model that the list lacks, or when the list cannot be had.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence

import msgspec

from ocx.contract.adapter import ModelInfo
from ocx.protos.cursor import agent_pb2 as pb
from ocx.translate.effort import LADDER, canonical
from ocx.translate.models import for_model

_BASES = {
    ("low", "medium", "high", "xhigh", "max"): (
        "claude-opus-4-8",
        "claude-opus-5-thinking",
        "claude-sonnet-5",
        "gpt-5.6-sol",
    ),
    ("low", "medium", "high", "xhigh"): ("gpt-5.4", "grok-4.6"),
    ("low", "medium", "high"): ("gpt-5.5", "grok-4.5"),
    ("high", "max"): ("claude-4.6-opus", "glm-5.2"),
}
TIERS = {base: list(tiers) for tiers, bases in _BASES.items() for base in bases}
_AUTO = ("auto", "auto-cost", "auto-balance", "auto-intelligence")
_GROK = ("grok-4.5", "grok-4.6")
# Runs of these fail under any other id, even one that the account lists.
_ONLY_THINKING = ("claude-opus-5",)
# Cursor's own models that are known to have no tiers. A later one may have some.
_UNTIERED = (*_AUTO, "default", "composer-1", "composer-1.5", "composer-2", "composer-2.5")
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
_ORDER = ("none", *LADDER)
_BARE = ""
_TIERED_ID = re.compile(rf"(?:cursor-)?(.+?)-(extra-high|{'|'.join(_ORDER)})((?:-thinking)?(?:-fast)?)")
_MOST_MODELS = 500

Tiers = Mapping[str, list[str]]
Ids = dict[str, str]
"""A model's wire ids by tier, lowest first. Its bare id, if it has one, comes last."""


class Model(msgspec.Struct, frozen=True):
    family: str
    """The id without prefix and effort. A checkpoint serves every effort of its family."""
    details: pb.ModelDetails | None
    requested: pb.RequestedModel | None = None

    @property
    def native(self) -> bool:
        """Cursor's own models take thinking and tool steps; the others fail on them."""
        return _is_native(self.family)

    @property
    def reads_results_as_text(self) -> bool:
        return not self.native or self.family == "composer-2.5"


def needs_list(model: str, configured: Tiers | None = None) -> bool:
    """Whether `select` has a use for the account's models."""
    name = model.removeprefix("cursor/")
    return not (name.removesuffix("-fast") in _UNTIERED or name in (configured or ()))


def select(
    model: str, effort: str | None, configured: Tiers | None = None, live: Sequence[pb.ModelDetails] = ()
) -> Model:
    name = model.removeprefix("cursor/")
    if name in _AUTO:
        goal = name.partition("-")[2]
        return Model(name, _details("default"), _requested("default", optimization=goal) if goal else None)
    listed, (family, tier) = _listed(live), _split(name)
    if ids := _ids_of(name, configured or {}, listed):
        if not ids.keys() - {_BARE}:
            return Model(family, _details(ids[_BARE]))
        family, tier = name.removeprefix("cursor-"), _tier(canonical(effort), [*ids])
    else:
        # An id that names its tier keeps it, but may lack the prefix or the `-thinking` that Cursor demands.
        ids = _ids_of(family, {}, listed) if tier else {}
        is_usable = any(each.model_id == name for each in live) and not _must_think(family)
        if is_usable or tier not in ids:
            return Model(family, _details(name))
    base = family.removesuffix("-fast")
    if base != family and base in _GROK and tier:  # Sending `model_details` as well gives `invalid_argument`.
        return Model(family, None, _requested(base, effort=tier, fast="true"))
    return Model(family, _details(ids[tier]))


def context_window(family: str) -> int:
    return for_model(family, _WINDOWS) or _DEFAULT_WINDOW


def usable_models(live: Sequence[pb.ModelDetails], configured: Tiers | None = None) -> list[ModelInfo]:
    """The account's models: the ids of a model's tiers folded into its name, others as they are, and the auto rows."""
    labels = {model.model_id: model.display_name or None for model in live}
    names: dict[str, str | None] = {}
    for family, ids in _listed(live).items():
        plain = family.replace("-thinking", "")
        if _must_think(plain):
            names.setdefault(plain)
        # One id alone may only look like a tier, as `qwen3-max` does.
        elif len(ids) > 1 or (configured and configured.get(family)) or family.removesuffix("-fast") in TIERS:
            names.setdefault(family)
            if family in _GROK:
                names.setdefault(f"{family}-fast")
        else:
            names |= {wire_id: labels[wire_id] for wire_id in ids.values()}
        if len(names) >= _MOST_MODELS:
            break
    names.pop("default", None)
    return [
        ModelInfo(id_, name, context_window(_split(id_)[0])) for id_, name in (names | dict.fromkeys(_AUTO)).items()
    ]


def _is_native(name: str) -> bool:
    return name in (*_AUTO, "default") or name.startswith("composer-")


def _must_think(family: str) -> bool:
    return family.removesuffix("-fast") in _ONLY_THINKING


def _split(wire_id: str) -> tuple[str, str]:
    """An id's family and tier."""
    if match := _TIERED_ID.fullmatch(wire_id):
        return match[1] + match[3], match[2].replace("extra-high", "xhigh")
    return wire_id.removeprefix("cursor-"), _BARE


def _listed(live: Iterable[pb.ModelDetails]) -> dict[str, Ids]:
    parts = {model.model_id: _split(model.model_id) for model in live if model.model_id}
    families = {family for family, _ in parts.values()}
    found: dict[str, Ids] = defaultdict(dict)
    for wire_id, (family, tier) in parts.items():
        # `gpt-5.1-codex-max` has tiers of its own, and so is no tier of `gpt-5.1-codex`.
        family, tier = (wire_id, _BARE) if wire_id in families else (family, tier)
        found[family].setdefault(tier, wire_id)
    return {family: {tier: ids[tier] for tier in (*_ORDER, _BARE) if tier in ids} for family, ids in found.items()}


def _ids_of(name: str, configured: Tiers, listed: Mapping[str, Ids]) -> Ids:
    """From the config, else the account's list, else `TIERS`, where a fast model has the tiers of its base."""
    plain = name.removeprefix("cursor-")
    base = plain.removesuffix("-fast")
    thinking = f"{base}-thinking{plain.removeprefix(base)}"
    family = thinking if _must_think(plain) else plain
    if name in configured:
        return _spelled(family, configured[name]) or {_BARE: name}
    return listed.get(family) or listed.get(thinking) or _spelled(family, TIERS.get(family.removesuffix("-fast"), ()))


def _spelled(family: str, tiers: Iterable[str]) -> Ids:
    """The ids of a model whose tiers do not come from the account's list."""
    base = family.removesuffix("-fast")
    prefix = "cursor-" if family in _GROK else ""
    return {tier: f"{prefix}{base}-{tier}{family.removeprefix(base)}" for tier in tiers}


def _tier(effort: str | None, tiers: list[str]) -> str:
    if effort in tiers:
        return effort
    # A bare id beside tiers is the model's usual effort.
    if _BARE in tiers and effort in (None, "medium"):
        return _BARE
    tiers = [tier for tier in tiers if tier]
    return tiers[{"none": 0, "minimal": 0, "low": 0, "medium": (len(tiers) - 1) // 2}.get(effort or "", -1)]


def _details(wire_id: str) -> pb.ModelDetails:
    return pb.ModelDetails(model_id=wire_id, display_model_id=wire_id, display_name=wire_id, display_name_short=wire_id)


def _requested(wire_id: str, **parameters: str) -> pb.RequestedModel:
    pairs = [pb.RequestedModel.Parameter(id=key, value=value) for key, value in parameters.items()]
    return pb.RequestedModel(model_id=wire_id, parameters=pairs)
