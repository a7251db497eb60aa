"""The settings that the pytest mark, `use_cassette` and `ocx run` share. A wrong one is named before any request."""

import os
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, fields
from difflib import get_close_matches
from typing import Any, Self

from ocx.harness.cassette.model import Cassette
from ocx.harness.cassette.scrub import SEARCHED_LENGTH
from ocx.harness.replay.faults import FaultPlan
from ocx.harness.replay.matching.matcher import ExchangeMatcher
from ocx.harness.replay.matching.settings import Matching
from ocx.runtime.addresses import url_problem

RECORD_MODES = ("none", "once", "new_episodes", "all")
_HOST = re.compile(r"(?:https?://)?(\[[0-9a-f:.]+\]|[\w.*-]+)(?::(\d{1,5}))?/*")
_FROM_VCRPY = {
    "allow_playback_repeats": "Use allow_repeats.",
    "ignore_localhost": "Leave it out: loopback is left alone unless `hosts` or the cassette names it.",
    "decode_compressed_response": "Leave it out: bodies are always stored inflated.",
    "filter_headers": "Credentials are always masked. Name the variable of any other secret in scrub_env.",
    "filter_query_parameters": "Credentials are always masked. Use `ignore` for a parameter that changes.",
    "filter_post_data_parameters": "Credentials are always masked. Use `ignore` for a field that changes.",
}


@dataclass(frozen=True, kw_only=True)
class Settings:
    """docs/recording.md describes each one. Raises ValueError."""

    upstream: str | None = None
    record_mode: str = "none"
    realtime: bool = False
    allow_repeats: bool = False
    all_played: bool = False
    fault: str | None = None
    fault_at: int | Sequence[int] | None = None
    fault_times: int | None = None
    ignore: Iterable[str] = ()
    mask: Iterable[str | re.Pattern[str]] = ()
    match_on: Iterable[str] | None = None
    scrub_env: Iterable[str] = ()
    hosts: Iterable[str] = ()
    ignore_hosts: Iterable[str] = ()

    @classmethod
    def of(cls, given: dict[str, Any]) -> Self:
        """As the constructor, with advice for a name that is no setting."""
        known = [each.name for each in fields(cls)]
        for name in given.keys() - known:
            near = "".join(f"Did you mean {each}?" for each in get_close_matches(name, [*known, "cassette"], 1))
            advice = _FROM_VCRPY.get(name) or near or f"Known: {', '.join(known)}."
            raise ValueError(f"There is no setting {name}. {advice}")
        return cls(**given)

    def __post_init__(self) -> None:
        if self.record_mode not in RECORD_MODES:
            raise ValueError(f"record_mode must be one of {', '.join(RECORD_MODES)}, not {self.record_mode!r}.")
        for name in ("realtime", "allow_repeats", "all_played"):
            if getattr(self, name) not in (True, False, None):
                raise ValueError(f"{name} must be True or False, not {getattr(self, name)!r}.")
        if not isinstance(self.upstream, str | None):
            raise ValueError(f"upstream must be one URL as text, not a {type(self.upstream).__name__}.")
        if self.fault is None and (self.fault_at, self.fault_times) != (None, None):
            raise ValueError("fault_at and fault_times say when a fault fires, but no fault is given.")
        object.__setattr__(self, "scrub_env", _texts("scrub_env", self.scrub_env))
        for name in ("hosts", "ignore_hosts"):
            object.__setattr__(self, name, [_host(name, each) for each in _texts(name, getattr(self, name))])

    def matcher(self, cassettes: Iterable[tuple[str, Cassette]], test: str = "") -> ExchangeMatcher:
        matching = Matching(self.ignore, self.mask, self.match_on)
        return ExchangeMatcher(
            cassettes, repeats=self.allow_repeats, matching=matching, secrets=self.secrets(), test=test
        )

    def fault_plan(self) -> FaultPlan | None:
        return None if self.fault is None else FaultPlan(self.fault, at=self.fault_at, times=self.fault_times)

    def secrets(self) -> list[str]:
        """The values of `scrub_env`."""
        return [value for name in self.scrub_env if (value := os.environ.get(name))]

    def check_for_recording(self) -> None:
        """Replay needs neither a usable upstream nor the secrets. A misspelled variable would let one be stored."""
        if self.upstream and (problem := url_problem(self.upstream)):
            raise ValueError(f"upstream {problem}.")
        for name in self.scrub_env:
            if name not in os.environ:
                raise ValueError(f"scrub_env names {name}, which is not set. If it is not in use, set it to nothing.")
            if 0 < len(os.environ[name]) < SEARCHED_LENGTH:
                raise ValueError(f"scrub_env names {name}, whose value is shorter than {SEARCHED_LENGTH} characters.")


def _texts(setting: str, given: Any) -> list[str]:
    items = list(given) if isinstance(given, Iterable) and not isinstance(given, str) else [given] if given else []
    if not all(isinstance(each, str) for each in items):
        raise ValueError(f"{setting} takes a list of strings, not {given!r}.")
    return items


def _host(setting: str, text: str) -> str:
    """As `host` or `host:port`."""
    found = _HOST.fullmatch("[::1]" if text == "::1" else text.strip().lower())
    if not found or int(found[2] or 0) > 65535:
        raise ValueError(f"{setting} takes names such as example.com, *.example.com or localhost:8080, not {text!r}.")
    return ":".join(filter(None, found.groups()))
