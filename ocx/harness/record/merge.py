"""Putting what one test recorded into its cassette, in one atomic step that keeps what other tests put there."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

from msgspec.structs import replace

from ocx.harness.cassette import storage
from ocx.harness.cassette.model import FORMAT_VERSION, Cassette, Exchange, empty_recording
from ocx.harness.cassette.scrub import scrubbed, slots
from ocx.harness.record.lock import cassette_lock

LOCK_SECONDS = 20


class NotSaved(Exception):
    """The cassette is as it was. The message names the file and the cause."""


def merge_into(
    path: Path,
    recorded: Sequence[Exchange],
    replaced_in: Callable[[Cassette], list[Exchange]],
    *,
    upstream: str,
    secrets: Iterable[str],
) -> None:
    """Add `recorded` to the file as it is now, in place of the exchanges that `replaced_in` picks. Raises NotSaved."""
    try:
        with cassette_lock(path).acquire(timeout=LOCK_SECONDS):
            current = storage.load(path) if path.exists() else None
            replaced = replaced_in(current) if current else []
            _refuse_outage(recorded, replaced)
            stale = set(map(id, replaced))
            kept = [each for each in (current.exchanges if current else ()) if id(each) not in stale]
            if not (current and kept):
                current = empty_recording(upstream)
            whole = replace(current, version=FORMAT_VERSION, exchanges=[*kept, *recorded])
            storage.save(scrubbed(whole, [*secrets, *slots.in_url(upstream)]), path)
    except TimeoutError:
        raise NotSaved(f"{path} was not saved, since another recorder is writing it.") from None
    except (OSError, ValueError, storage.CassetteError) as error:
        raise NotSaved(f"{path} was not saved: {getattr(error, 'strerror', None) or error}.") from None


def _refuse_outage(recorded: Sequence[Exchange], replaced: Sequence[Exchange]) -> None:
    """A test that swallows its errors passes with an expired key too, and Gemini answers one with a 400."""
    before, now = (Counter((_address(each), _is_good(each)) for each in side) for side in (replaced, recorded))
    for exchange in recorded:
        good, bad = (_address(exchange), True), (_address(exchange), False)
        if not _is_good(exchange) and now[good] < before[good] and now[bad] > before[bad]:
            raise ValueError(
                f"{_address(exchange)} now gets {exchange.response.status or 'no response'} in place of a good answer. "
                "To record the error, delete the cassette first"
            )


def _is_good(exchange: Exchange) -> bool:
    return (exchange.response.status or 500) < 400


def _address(exchange: Exchange) -> str:
    return f"{exchange.request.method} {exchange.request.path.partition('?')[0]}"
