"""An account's catalog: the models that it lists, and the uid for a model and an effort. None is out of its plan."""

import re
from collections.abc import Iterable, Sequence

from ocx.contract.adapter import ModelInfo
from ocx.contract.errors import AppError
from ocx.protos.devin import chat_pb2 as pb
from ocx.translate.effort import LADDER, canonical

Row = pb.ClientModelConfig

_RANKS = {name: rank for rank, name in enumerate(("none", *LADDER))}
_SUFFIXES = re.compile(r"(?:-(?:low|medium|high|xhigh|max|none|fast|priority|1m))+\Z")
_EFFORT_AXES = ("effort", "reasoning effort")
_SWE_2 = {"high": "swe-2-high", "xhigh": "swe-2-max", "max": "swe-2-max"}


def listing(rows: Iterable[Row]) -> list[ModelInfo]:
    """One entry a family, which promises only what every member has."""
    families: dict[str, list[Row]] = {}
    for row in rows:
        if row.model_uid and not row.disabled and not row.model_uid.startswith("MODEL_"):
            families.setdefault(_family(row), []).append(row)
    return [_entry(name, members) for name, members in families.items()]


def select(model: str, effort: str | None, rows: Sequence[Row]) -> Row:
    """The row to ask. With no catalog it is a guess that has only a uid."""
    uid = model if any(row.model_uid == model for row in rows) else model.replace(".", "-")
    effort = canonical(effort)
    effort = effort if effort in _RANKS else None
    named = next((row for row in rows if row.model_uid == uid), None)
    kin = [row for row in rows if _family(row) == (_family(named) if named else uid)]
    uid = _along_the_axis(named, effort, kin) or _by_suffix(uid, effort, named, kin)
    if not rows:
        return Row(model_uid=uid)
    if row := next((row for row in rows if row.model_uid == uid and not row.disabled), None):
        return row
    raise AppError("MODEL_NOT_FOUND", "The model is not in this account's plan. ocx models lists those that are.")


def _family(row: Row) -> str:
    return row.model_info.family_uid.replace(".", "-") or _SUFFIXES.sub("", row.model_uid)


def _entry(name: str, members: list[Row]) -> ModelInfo:
    vision = {row.supports_images if row.HasField("supports_images") else None for row in members}
    return ModelInfo(
        name,
        members[0].label or None if len(members) == 1 else None,
        min((row.context_window for row in members if row.context_window), default=None),
        vision.pop() if len(vision) == 1 else None,
    )


def _along_the_axis(named: Row | None, effort: str | None, kin: list[Row]) -> str | None:
    """The lowest enabled rung at or above the effort, else the highest below, with the other axes as they are."""
    members = [row for row in kin if row.family.axes]
    if not members:
        return None
    start = named or min(members, key=lambda row: (not (row.is_family_default or row.family.is_default), row.disabled))
    if effort is None and (named or not start.disabled):
        return start.model_uid
    wanted, others = _RANKS.get(effort or "", _rank(start) or 0), _other_axes(start)
    rungs = {
        rank: row.model_uid
        for row in members
        if not row.disabled and _other_axes(row) == others and (rank := _rank(row)) is not None
    }
    if rungs:
        return rungs[min((rank for rank in rungs if rank >= wanted), default=max(rungs))]
    return start.model_uid if named or not start.disabled else None


def _rank(row: Row) -> int | None:
    names = (axis.value.name for axis in row.family.axes if axis.key.lower() in _EFFORT_AXES)
    return _RANKS.get(re.sub("[^a-z]", "", next(names, "").lower()).replace("extra", "x").replace("nothinking", "none"))


def _other_axes(row: Row) -> dict[str, int]:
    return {
        axis.key: axis.value.order
        for axis in row.family.axes
        if axis.key.lower() not in _EFFORT_AXES and axis.value.order
    }


def _by_suffix(uid: str, effort: str | None, named: Row | None, kin: list[Row]) -> str:
    if effort and _SUFFIXES.sub("", uid) == "swe-2":
        return _SWE_2.get(effort, "swe-2-medium")
    if _SUFFIXES.search(uid) or (named and not named.disabled):
        return uid
    suffixed = f"{uid}-{'low' if effort == 'minimal' else effort or 'medium'}"
    enabled = [row.model_uid for row in kin if not row.disabled]
    return suffixed if suffixed in enabled or not enabled else enabled[0]
