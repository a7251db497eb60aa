import pytest

from ocx.adapters.devin.models import Row, listing, select
from ocx.contract.adapter import ModelInfo
from ocx.contract.errors import AppError


def member(rung, *, fast=False, **fields):
    axes = [{"key": "Reasoning Effort", "value": {"name": rung}}, {"key": "Speed", "value": {"order": int(fast)}}]
    uid = f"o-5-5-{rung.lower()}{'-fast' if fast else ''}"
    return Row(model_uid=uid, model_info={"family_uid": "o-5.5"}, family={"axes": axes}, **fields)


ROWS = [
    member("Low", context_window=1_000_000, supports_images=True),
    member("Medium", disabled=True, context_window=1),
    member("High", is_family_default=True, context_window=200_000),
    member("Max", disabled=True),
    member("Low", fast=True),
    member("XHigh", fast=True),
    Row(model_uid="plain", label="Plain", supports_images=False),
    Row(model_uid="g-6-low"),
    Row(model_uid="g-6-high"),
    Row(model_uid="closed", disabled=True),
    Row(model_uid="MODEL_PRIVATE"),
]


def test_a_listing_has_each_enabled_family_with_what_all_its_members_offer():
    assert listing(ROWS) == [
        ModelInfo("o-5-5", None, 200_000),
        ModelInfo("plain", "Plain", None, False),
        ModelInfo("g-6"),
    ]


@pytest.mark.parametrize(
    ("model", "effort", "uid"),
    [
        ("o-5.5", None, "o-5-5-high"),
        ("o-5-5", "none", "o-5-5-low"),
        ("o-5-5", "medium", "o-5-5-high"),
        ("o-5-5", "ultra", "o-5-5-high"),
        ("o-5-5-low", None, "o-5-5-low"),
        ("o-5-5-low-fast", "medium", "o-5-5-xhigh-fast"),
        ("plain", "high", "plain"),
        ("g-6", "high", "g-6-high"),
        ("g-6", None, "g-6-low"),
        ("g-6-low", "high", "g-6-low"),
        ("MODEL_PRIVATE", None, "MODEL_PRIVATE"),
    ],
)
def test_the_effort_picks_an_enabled_uid(model, effort, uid):
    assert select(model, effort, ROWS).model_uid == uid


@pytest.mark.parametrize("model", ["closed", "o-5-5-max", "g-6-max", "unheard-of"])
def test_a_model_outside_the_plan_is_refused(model):
    with pytest.raises(AppError, match="MODEL_NOT_FOUND"):
        select(model, None, ROWS)


@pytest.mark.parametrize(
    ("model", "effort", "uid"),
    [
        ("g-6.1", None, "g-6-1-medium"),
        ("g-6-high", "low", "g-6-high"),
        ("swe-2", "low", "swe-2-medium"),
        ("swe-2-max", "high", "swe-2-high"),
        ("swe-2", "xhigh", "swe-2-max"),
    ],
)
def test_with_no_catalog_the_effort_is_a_suffix(model, effort, uid):
    assert select(model, effort, []).model_uid == uid
