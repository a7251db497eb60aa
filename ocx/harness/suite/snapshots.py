"""A trial's requests and events as stable text, for byte-exact snapshots. What differs from run to run is masked."""

import ast
import re
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path

import msgspec

from ocx.contract.events import AudioChunk, Event, Heartbeat
from ocx.harness.cassette.notation import notation_for, to_text
from ocx.harness.kit.request import ReceivedRequest
from ocx.harness.trial.outcome import Trial
from ocx.runtime.private_files import write_atomically

_ENTRY = re.compile(r"^# name: ([^\n]*)\n(.*?)\n# ---$", re.MULTILINE | re.DOTALL)
_VOLATILE = (
    r"[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}",
    r"call_[0-9a-f]{16}",
    r"(?<=127\.0\.0\.1:)\d+",
    r"(?:(?<=boundary=)|(?<=--))[0-9a-f]{32}",
)
# These belong to the HTTP library, not to the adapter.
_LIBRARY_HEADERS = re.compile(r"host|content-length|accept-encoding|connection|user-agent|x-stainless-.*")


class Baseline:
    """A folder of snapshots, one file a provider, in the Amber format."""

    def __init__(self, folder: Path, *, updating: bool, complete: bool) -> None:
        """In a `complete` baseline, a missing snapshot is a failure. Raises ValueError, or OSError."""
        self.updating = updating
        self.complete = complete
        self._folder = folder
        self._files = {path.stem: _read(path) for path in folder.glob("*.ambr")}
        self._changed: set[str] = set()
        if not (self._files or updating):
            raise ValueError(f"--baseline {folder} holds no snapshots; --snapshot-update writes them.")

    def stored(self, provider: str, case: str) -> str | None:
        return self._files.get(provider, {}).get(_name(provider, case))

    def store(self, provider: str, case: str, text: str) -> None:
        if text != self.stored(provider, case):
            self._files.setdefault(provider, {})[_name(provider, case)] = text
            self._changed.add(provider)

    def save(self) -> None:
        for provider in self._changed:
            entries = (
                f"# name: {name}\n{_spelled(text)}\n# ---\n" for name, text in sorted(self._files[provider].items())
            )
            data = "".join(["# serializer version: 1\n", *entries]).encode()
            write_atomically(self._folder / f"{provider}.ambr", data, private=False)


def _name(provider: str, case: str) -> str:
    return f"test_as_last_reviewed[{provider}/{case}]".encode("unicode_escape").decode()


def _spelled(text: str) -> str:
    return "\n".join(f"  {line}" for line in (["'''", *text.split("\n"), "'''"] if "\n" in text else [repr(text)]))


def _read(path: Path) -> dict[str, str]:
    snapshots = {}
    for name, body in _ENTRY.findall(path.read_text("utf-8-sig")):
        lines = [line.removeprefix("  ") for line in body.split("\n")]
        try:
            snapshots[name] = "\n".join(lines[1:-1]) if lines[0] == "'''" else ast.literal_eval(lines[0])
        except (SyntaxError, ValueError):
            raise ValueError(f"{path}: the snapshot {name} is damaged.") from None
    if not snapshots:
        raise ValueError(f"{path} is not a file of snapshots.")
    return snapshots


def transcript(trial: Trial) -> str:
    lines: list[str] = []
    for index, outcome in enumerate(trial.outcomes):
        requests = [each for each in trial.player.requests if each.step == index and each.exchange]
        lines += [_request(each) for each in requests if each.exchange and not each.exchange.optional]
        lines += sorted(_request(each) for each in requests if each.exchange and each.exchange.optional)
        said = [*_events(outcome.events), *filter(None, (outcome.result, outcome.raised))]
        lines += [f"< {msgspec.json.encode(each).decode()}" for each in said]
    text = "\n".join(lines).replace(trial.key, "<key>")
    text = re.sub("|".join((*trial.wire.volatile, *_VOLATILE)), "<varies>", text, flags=re.MULTILINE)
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
