"""YAML that is safe to load from a stranger, and that gives back exactly the strings that were dumped."""

import json
import re
from typing import Any

import yaml

from ocx.runtime.payloads import rejoin

_DEPTH = 200
# What a block or plain scalar would normalise or refuse: line breaks other than LF, controls, a BOM.
_NEEDS_ESCAPES = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff\ufeff\ufffe\uffff]")
# What an editor strips or converts on saving.
_EDITABLE = re.compile(r"\t| $", re.MULTILINE)
# Each matches wherever YAML may have one, also in UTF-16, and in some text besides.
_ANCHOR, _ALIAS = (re.compile(rb"%b(?<![A-Za-z0-9].)[\w\0-]" % sign) for sign in (b"&", rb"\*"))
_UNSEEN = {"\t": "indent with spaces, not tabs", "\xa0": "it has a no-break space"}


class _Loader(yaml.CSafeLoader):
    """Counts levels as it goes, since libyaml's composer recurses in C until the stack overflows."""

    def __init__(self, data: bytes) -> None:
        super().__init__(data)
        self._unchecked, self._depth = data, 0

    def descend_resolver(self, current_node: Any, current_index: Any) -> None:
        self._depth += 1
        if self._depth > _DEPTH and self._unchecked:
            check_shape(self._unchecked)
            self._unchecked = b""

    def ascend_resolver(self) -> None:
        self._depth -= 1


class _Dumper(yaml.SafeDumper):
    """Writes bodies itself: PyYAML folds them mid-line, and goes a character at a time."""

    def ignore_aliases(self, data: Any) -> bool:
        return True

    def process_scalar(self) -> None:
        event: Any = self.event
        if event.style is None or self.simple_key_context:
            return super().process_scalar()
        margin = " " * (self.indent or 0)
        self.stream.write(" " + (_block if event.style == "|" else _quoted)(event.value, margin))
        at_line_start = event.style == "|"
        self.column, self.whitespace, self.indention = int(not at_line_start), at_line_start, at_line_start
        self.analysis = self.style = None
        return None

    def expect_document_end(self) -> None:
        # Only a block scalar leaves us at a line's start. Unmarked, it would gain or lose the file's final newlines.
        event: Any = self.event
        event.explicit = self.column == 0
        super().expect_document_end()

    def choose_scalar_style(self) -> str:
        event: Any = self.event
        return '"' if event.style else super().choose_scalar_style()

    def analyze_scalar(self, scalar: str) -> Any:
        # Of a body, only its start is ever asked about.
        event: Any = self.event
        return super().analyze_scalar(
            scalar[:200] if getattr(event, "style", None) and not self.simple_key_context else scalar
        )


def _block(text: str, margin: str) -> str:
    chomping = "+" if text.endswith("\n\n") else "" if text.endswith("\n") else "-"
    lines = text.removesuffix("\n").split("\n")
    return f"|{chomping}\n" + "".join(f"{margin}{line}\n" if line else "\n" for line in lines)


def _quoted(text: str, margin: str) -> str:
    """Escaped, with a line of the file for each line of the text."""
    lines = (json.dumps(line, ensure_ascii=False)[1:-1] for line in re.findall(r"[^\n]*\n[\r\n]*|[^\n]+", text))
    escaped = (_NEEDS_ESCAPES.sub(lambda odd: f"\\u{ord(odd[0]):04x}", line) for line in lines)
    return '"' + f"\\\n{margin}".join(f"\\{line}" if line[0] == " " else line for line in escaped) + '"'


def _text(dumper: _Dumper, text: str) -> yaml.ScalarNode:
    # Prose may be folded; JSON and anything of several lines stays as it is.
    is_body = "\n" in text or (len(text) > 100 and (text[0] in "{[" or len(text) > 1000))
    is_fragile = is_body and (text[0].isspace() or _EDITABLE.search(text))
    style = '"' if is_fragile or _NEEDS_ESCAPES.search(text) else "|" if is_body else None
    # YAML has no way to spell half a surrogate pair.
    return dumper.represent_scalar("tag:yaml.org,2002:str", rejoin(text) if style == '"' else text, style)


_Dumper.add_representer(str, _text)
_Loader.add_constructor("tag:yaml.org,2002:timestamp", lambda loader, node: node.value)


def _located(error: yaml.MarkedYAMLError, data: bytes) -> str:
    mark: Any = error.problem_mark
    line = b"".join(data.splitlines()[mark.line : mark.line + 1]).decode(errors="replace")
    hints = [hint for unseen, hint in _UNSEEN.items() if unseen in line]
    return "; ".join([f"line {mark.line + 1}, column {mark.column + 1}: {error.problem}", *hints])


def load_yaml(data: bytes) -> Any:
    """Raises ValueError or YAMLError. Dates stay text; aliases may not multiply a document past its own size."""
    try:
        # The check is a parse of its own, so it is left out where it cannot fail.
        if _ANCHOR.search(data) and _ALIAS.search(data):
            check_shape(data)
        return yaml.load(data, _Loader)
    except yaml.MarkedYAMLError as error:
        raise ValueError(_located(error, data)) from None


def dump_yaml(document: Any) -> str:
    return yaml.dump(document, Dumper=_Dumper, sort_keys=False, allow_unicode=True, width=120)


def join_yaml(*parts: bytes) -> bytes:
    """Parts that were dumped one by one, as one document. Only the last may keep the marker that ends it."""
    return b"".join([*(part.removesuffix(end_marker(part)) for part in parts[:-1]), parts[-1]])


def end_marker(dumped: bytes) -> bytes:
    """The line that ends a dumped document, if it has one."""
    return b"...\n" if dumped.endswith(b"\n...\n") else b""


def check_shape(data: bytes) -> None:
    """Raises ValueError, with the line, if a document nests too deeply or its aliases expand too far."""
    budget = 10 * len(data) + 100_000
    weights: dict[str | None, int] = {}
    opened: list[tuple[str | None, int]] = []
    total = 0
    for event in yaml.parse(data, yaml.CSafeLoader):
        if isinstance(event, yaml.CollectionStartEvent):
            opened.append((event.anchor, total))
            total += 1
        elif isinstance(event, yaml.CollectionEndEvent):
            anchor, before = opened.pop()
            weights[anchor] = total - before
        elif isinstance(event, yaml.ScalarEvent):
            weights[event.anchor] = weight = 1 + len(event.value)
            total += weight
        elif isinstance(event, yaml.AliasEvent):
            total += weights.get(event.anchor, budget)
        if total > budget or len(opened) > _DEPTH:
            problem = "aliases expand too far" if total > budget else f"nesting is deeper than {_DEPTH} levels"
            raise ValueError(f"line {event.start_mark.line + 1}: {problem}" if event.start_mark else problem)
