"""The JSON blobs that the model reads as its prompt, and the limit that Cursor sets on them for outside models."""

from collections.abc import Sequence
from typing import NamedTuple

import msgspec

from ocx.contract.errors import AppError

MOST_ROOTS = 192
MOST_BYTES = 512 * 1024
_CUT = "\n[Cut here to fit Cursor's limit]"
_LEFT_OUT = (
    "Some earlier messages of this conversation were left out to fit a size limit. "
    "If you need something from them, say so, and do not guess."
)
_LEAST_RESULT_BYTES = 512


class Root(NamedTuple):
    role: str
    text: str

    def encode(self) -> bytes:
        # Outside models answer a user root whose content is a string with a late `invalid_argument`.
        content = self.text if self.role == "system" else [{"type": "text", "text": self.text}]
        return msgspec.json.encode({"role": self.role, "content": content})


def size_of(roots: Sequence[Root]) -> int:
    return sum(len(root.encode()) for root in roots)


def fit(system: list[Root], turns: list[list[Root]], awaited: int) -> list[Root]:
    """The prompt within Cursor's limit. If messages are left out, a last system prompt tells the model so."""
    kept = _newest(system, turns, awaited)
    if len(kept) == sum(map(len, turns)):
        return [*system, *kept]
    system = [*system, Root("system", _LEFT_OUT)]
    return [*system, *_newest(system, turns, awaited)]


def _newest(system: list[Root], turns: list[list[Root]], awaited: int) -> list[Root]:
    """What fits beside the system prompts: the last `awaited` roots (tool results), then whole turns, newest first."""
    slots, room = MOST_ROOTS - len(system), MOST_BYTES - size_of(system)
    if slots < awaited or room < awaited * _LEAST_RESULT_BYTES:
        raise AppError(
            "CONTEXT_LENGTH_EXCEEDED", "The system prompts and tool results pass Cursor's limit on a prompt."
        )
    kept: list[list[Root]] = []
    for turn in reversed(turns):
        size = size_of(turn)
        if len(turn) > slots or size > room:
            if not kept:
                kept.append(_shortened(turn, awaited, slots, room))
            break
        kept.append(turn)
        slots, room = slots - len(turn), room - size
    return [root for turn in reversed(kept) for root in turn]


def _shortened(turn: list[Root], awaited: int, slots: int, room: int) -> list[Root]:
    """The newest turn alone is too large: keep its question, its awaited results, and the latest of the rest."""
    earlier, results = turn[: len(turn) - awaited], turn[len(turn) - awaited :]
    spare = room - awaited * _LEAST_RESULT_BYTES
    question = []
    if earlier and earlier[0].role == "user" and slots > awaited and spare >= 2 * _LEAST_RESULT_BYTES:
        question = [_cut(earlier.pop(0), spare // 2)]
    room -= size_of(question)
    # Smallest first, so that what a short result leaves of its share goes to the long ones.
    for done, index in enumerate(sorted(range(awaited), key=lambda index: len(results[index].text))):
        results[index] = _cut(results[index], room // (awaited - done))
        room -= len(results[index].encode())
    latest: list[Root] = []
    while earlier and len(question) + len(latest) + awaited < slots and (room := room - size_of(earlier[-1:])) >= 0:
        latest.append(earlier.pop())
    return [*question, *reversed(latest), *results]


def _cut(root: Root, limit: int) -> Root:
    text = root.text
    while text and (size := len(root.encode())) > limit:
        text = text[: min(len(text) - 1, len(text) * limit // size - len(_CUT))] if len(text) > limit // 8 else ""
        root = Root(root.role, text + _CUT)
    return root
