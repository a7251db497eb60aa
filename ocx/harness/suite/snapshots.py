"""A trial's requests and events as stable text, for byte-exact snapshots. What differs from run to run is masked."""

import re
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path
from typing import Any, ClassVar

import msgspec
from syrupy.extensions.amber import AmberSnapshotExtension

from ocx.contract.events import AudioChunk, Event, Heartbeat
from ocx.harness.cassette.notation import notation_for, to_text
from ocx.harness.kit.request import ReceivedRequest
from ocx.harness.trial.outcome import Trial

_VOLATILE = (
    r"[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}",
    r"call_[0-9a-f]{16}",
    r"(?<=127\.0\.0\.1:)\d+",
    r"(?:(?<=boundary=)|(?<=--))[0-9a-f]{32}",
)
# These belong to the HTTP library, not to the adapter.
_LIBRARY_HEADERS = re.compile(r"host|content-length|accept-encoding|connection|user-agent|x-stainless-.*")


class ProviderSnapshots(AmberSnapshotExtension):
    """One file a provider, named after the start of the case's id."""

    baseline: ClassVar[Path | None] = None
    """A subject's own folder, in place of the reference adapters'."""

    @classmethod
    def dirname(cls, *, test_location: Any) -> str:
        return str(cls.baseline.resolve()) if cls.baseline else super().dirname(test_location=test_location)

    @classmethod
    def matches_test_location(cls, *, test_location: Any, snapshot_location: str) -> bool:
        return True

    @classmethod
    def get_file_basename(cls, *, test_location: Any, index: Any) -> str:
        return str(test_location.testname).partition("[")[2].partition("/")[0]


def transcript(trial: Trial) -> str:
    lines: list[str] = []
    for index, outcome in enumerate(trial.outcomes):
        requests = [each for each in trial.player.requests if each.step == index and each.exchange]
        lines += [_request(each) for each in requests if each.exchange and not each.exchange.optional]
        lines += sorted(_request(each) for each in requests if each.exchange and each.exchange.optional)
        said = [*_events(outcome.events), *filter(None, (outcome.result, outcome.raised))]
        lines += [f"< {msgspec.json.encode(each).decode()}" for each in said]
    text = "\n".join(lines).replace(trial.key, "<key>")
    text = re.sub("|".join((*trial.player.wire.volatile, *_VOLATILE)), "<varies>", text, flags=re.MULTILINE)
    return re.sub(r"[^\n\x20-\x7e\xa0-\u2027\u202a-\U0010ffff]", lambda odd: ascii(odd[0])[1:-1], text)


def _request(received: ReceivedRequest) -> str:
    headers = (f"{name}: {value}" for name, value in received.headers.items() if not _LIBRARY_HEADERS.fullmatch(name))
    notation = notation_for(received.route, received.headers.get("content-type", ""), request=True)
    binary = notation and received.json is None  # A fake may show a binary request as JSON, with its refs resolved.
    body = to_text(notation, received.body) if notation and binary else received.body.decode(errors="backslashreplace")
    return f"> {received.method} {received.path}\n> {' | '.join(sorted(headers))}\n> {body}".rstrip("> \n")


def _events(events: list[Event]) -> Iterator[Event]:
    """Heartbeats, and where audio is split, depend on how reads fell."""
    for kind, run in groupby((event for event in events if not isinstance(event, Heartbeat)), type):
        same = list(run)
        audio = [event for event in same if isinstance(event, AudioChunk)]
        yield from [AudioChunk(b"".join(each.data for each in audio), audio[0].mime)] if kind is AudioChunk else same
