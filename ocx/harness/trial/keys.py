"""The made-up keys that subjects are given, and finding them again in what a subject wrote."""

import re
from collections.abc import Iterable, Iterator
from random import Random
from string import ascii_letters, digits

from ocx.harness.kit.wire import Wire
from ocx.harness.subjects.base import Output

TELLING_LENGTH = 16
"""This many characters of a key in a row give it away. Cutting a message before redacting it leaves such a piece."""
ECHO = "The value "
"""What comes right before a key in a provider's error that echoes it."""
_RUN = re.compile(rf"[A-Za-z0-9]{{{TELLING_LENGTH},}}")
_BLOCK_BYTES = 16 * 1024 * 1024
_CONTEXT = 120


def new_key(wire: Wire, *case: object) -> str:
    """A key that looks like the provider's. Given a case, it is the same on every run, for a body that must echo it."""
    random = Random(repr((wire.name, case)) if case else None)
    return re.sub(
        r"\{(\d+)\}", lambda run: "".join(random.choices(ascii_letters + digits, k=int(run[1]))), wire.key_format
    )


def find_keys(keys: Iterable[str], output: Output) -> dict[str, str]:
    """Each key that shows in the output, with the text around its first place."""
    owners = {piece: key for key in keys for piece in _pieces(key)}
    found: dict[str, str] = {}
    for start in range(0, len(output), _BLOCK_BYTES):
        text = output.read(start, _BLOCK_BYTES + TELLING_LENGTH)
        for run in _RUN.finditer(text):
            for at in range(run.start(), run.end() - TELLING_LENGTH + 1):
                if (key := owners.get(text[at : at + TELLING_LENGTH])) and key not in found:
                    before = text[max(0, at - _CONTEXT) : at].rpartition("\n")[2]
                    found[key] = before + text[at : at + TELLING_LENGTH] + "..."
    return found


def _pieces(key: str) -> Iterator[str]:
    """Both ends of the secret part, and enough between that any longer piece holds one."""
    for run in _RUN.findall(key):
        last = len(run) - TELLING_LENGTH
        yield from (run[at : at + TELLING_LENGTH] for at in (*range(0, last, TELLING_LENGTH), last))


def shown_before(key: str, text: str) -> str | None:
    """The text in front of the first piece of the key; None if there is no such piece."""
    places = [text.find(piece) for piece in (key, *_pieces(key))]
    first = min((place for place in places if place >= 0), default=None)
    return None if first is None else text[max(0, first - _CONTEXT) : first].rpartition("\n")[2]
