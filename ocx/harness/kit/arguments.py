"""Finding a place inside the arguments of a tool call, in any answer of a wire, so that a fault can cut there.

The best place is the end of a frame that leaves the arguments unfinished: every frame so far is valid, so only a
client that waits for the wire's end of the answer notices. Arguments that come in one piece are cut inside it.
"""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import pairwise
from typing import NamedTuple

from ocx.harness.cassette.bodies import protobuf_messages
from ocx.harness.cassette.model import WireResponse

_DECODER = json.JSONDecoder(strict=False)


class _Piece(NamedTuple):
    text: str
    middle: int
    frame_end: int


def arguments_point(response: WireResponse, marker: str) -> int | None:
    """An offset about two thirds into the arguments of the first call that has any."""
    pieces: list[_Piece] = []
    text = ""
    for piece in _pieces(response, re.compile(marker)):
        # Some servers send the whole text so far in each piece.
        text = piece.text if piece.text.startswith(text) else text + piece.text
        pieces.append(piece._replace(text=text))
        with suppress(ValueError, RecursionError):
            if _DECODER.decode(text.strip()):
                break
            pieces, text = [], ""
    if not pieces:
        return None
    unfinished = [each for each in pieces if each.frame_end < pieces[-1].frame_end and each.text != text]
    nearest = min(unfinished, key=lambda each: abs(len(each.text) - len(text) * 2 / 3), default=None)
    return nearest.frame_end if nearest else pieces[-1].middle


def _pieces(response: WireResponse, marker: re.Pattern[str]) -> Iterator[_Piece]:
    is_protobuf = response.notation not in (None, "eventstream")
    for start, end in pairwise([0, *response.frame_ends(), len(response.body)]):
        frame = response.body[start:end]
        # In Latin-1, the index of a character is the offset of its byte.
        view = json.dumps(protobuf_messages(frame, str(response.notation))) if is_protobuf else frame.decode("latin-1")
        for found in marker.finditer(view):
            with suppress(ValueError, RecursionError):
                value, stop = _DECODER.raw_decode(view, found.end())
                if value:
                    text = value if isinstance(value, str) else json.dumps(value)
                    middle = _middle_of(text.encode(), frame) if is_protobuf else (found.end() + stop) // 2
                    yield _Piece(text, start + middle, end)


def _middle_of(text: bytes, frame: bytes) -> int:
    return frame.find(text) + len(text) // 2 if text in frame else len(frame) // 2
