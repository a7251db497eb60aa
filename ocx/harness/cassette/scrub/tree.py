"""JSON as a tree that knows where each value lies in the bytes, so that one can be masked and the rest left as it is.

No parser gives offsets, or reads a body that was cut. This one skips what is not JSON, such as the `data:` of SSE.
"""

import json
import re
from dataclasses import dataclass, field
from typing import Literal

_TOKEN = re.compile(rb'"((?:[^"\\\n]++|\\.)*+)(?:"(\s*+:)?)?|[{}\[\]]|-?\d[\d.eE+-]*+|true|false|null')
_DEPTH = 200


@dataclass(slots=True)
class Node:
    """A value. The span of a string leaves out its quotes."""

    kind: Literal["object", "list", "string", "number", "constant"]
    name: str
    """Its key, or nothing in a list."""
    start: int
    end: int
    children: list["Node"] = field(default_factory=list)


def parse(data: bytes, start: int, end: int) -> Node:
    """An object that holds every value between two offsets. What nests too deeply joins the deepest level."""
    opened, name, excess = [Node("object", "", start, end)], "", 0
    for token in _TOKEN.finditer(data, start, end):
        if token[2]:
            name = unescaped(token[1])
            continue
        siblings, first = opened[-1].children, data[token.start()]
        if token[1] is not None:
            siblings.append(Node("string", name, *token.span(1)))
        elif first in b"{[" and len(opened) < _DEPTH:
            opened.append(Node("object" if first in b"{" else "list", name, token.start(), end))
            siblings.append(opened[-1])
        elif first in b"{[":
            excess += 1
        elif first not in b"}]":
            siblings.append(Node("constant" if first in b"tfn" else "number", name, *token.span()))
        elif excess:
            excess -= 1
        elif len(opened) > 1:
            opened.pop().end = token.end()
        name = ""
    return opened[0]


def unescaped(raw: bytes) -> str:
    """The text of a JSON string, given without its quotes."""
    text = raw.decode(errors="replace")
    try:
        return str(json.loads(f'"{text}"', strict=False)) if "\\" in text else text
    except ValueError:
        return text
