"""Arguments that Vertex streams as values at JSON paths, put together into one object."""

import re
from typing import Any

import msgspec

from ocx.adapters.google.frames import PartialArg
from ocx.contract.errors import AppError

_STEP = re.compile(r"""\.([^.\[]+)|\[(\d{1,9})\]|\['((?:[^'\\]|\\.)*)'\]|\["((?:[^"\\]|\\.)*)"\]""")
_DEPTH = 128


class Arguments:
    def __init__(self) -> None:
        self._root: dict[str, Any] = {}
        self._strings: dict[str, list[str]] = {}
        """The pieces of each string that will continue, by path."""

    def update(self, whole: dict[str, Any]) -> None:
        self._root |= whole

    def apply(self, piece: PartialArg) -> None:
        path = piece.json_path
        if piece.string_value is not None or path in self._strings:
            if path not in self._strings:
                self._put(path, "")
            self._strings.setdefault(path, []).append(piece.string_value or "")
            if not piece.will_continue:
                self._put(path, "".join(self._strings.pop(path)))
        elif piece.number_value is not None:
            self._put(path, piece.number_value)
        elif piece.bool_value is not None or piece.null_value is not msgspec.UNSET:
            self._put(path, piece.bool_value)

    def whole(self) -> dict[str, Any]:
        for path, pieces in self._strings.items():
            self._put(path, "".join(pieces))
        return self._root

    def _put(self, path: str, value: object) -> None:
        steps = _steps(path)
        node: Any = self._root
        for step, following in zip(steps, [*steps[1:], None], strict=True):
            fresh = value if following is None else [] if isinstance(following, int) else {}
            if isinstance(node, dict) and isinstance(step, str):
                node.setdefault(step, fresh)
            elif not (isinstance(node, list) and isinstance(step, int) and step <= len(node)):
                raise _misplaced()
            elif step == len(node):
                node.append(fresh)
            parent, node = node, node[step]
        parent[step] = value


def _steps(path: str) -> list[str | int]:
    steps: list[str | int] = []
    at = 1
    while len(steps) < _DEPTH and (found := _STEP.match(path, at)):
        steps.append(int(found[2]) if found[2] else found[1] or re.sub(r"\\(.)", r"\1", found[3] or found[4] or ""))
        at = found.end()
    if not steps or path[0] != "$" or at < len(path):
        raise _misplaced()
    return steps


def _misplaced() -> AppError:
    return AppError("PROTOCOL_ERROR", "The provider sent a tool argument at a path that does not fit the others.")
