"""YAML that is safe to load from a stranger, and that gives back exactly the strings that were dumped."""

import re
from typing import Any

import yaml

_DEPTH = 200
# What a block or plain scalar would normalise or refuse: line breaks other than LF, controls, a BOM.
_NEEDS_ESCAPES = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029\ufeff\ufffe\uffff]")


class _Loader(yaml.CSafeLoader):
    pass


class _Dumper(yaml.SafeDumper):
    def ignore_aliases(self, data: Any) -> bool:
        return True

    def choose_scalar_style(self) -> str:
        # PyYAML avoids a block for a tab or a trailing space, though a block keeps both.
        event: Any = self.event
        return "|" if event.style == "|" and not self.simple_key_context else super().choose_scalar_style()


def _text(dumper: _Dumper, text: str) -> yaml.ScalarNode:
    block = "\n" in text and not text[0].isspace()
    style = '"' if _NEEDS_ESCAPES.search(text) else "|" if block else None
    return dumper.represent_scalar("tag:yaml.org,2002:str", text, style)


_Dumper.add_representer(str, _text)
_Loader.add_constructor("tag:yaml.org,2002:timestamp", lambda loader, node: node.value)


def load_yaml(data: bytes) -> Any:
    """Raises ValueError or YAMLError. Dates stay text; aliases may not multiply a document past its own size."""
    _check_shape(data)
    return yaml.load(data, _Loader)


def dump_yaml(document: Any) -> str:
    return yaml.dump(document, Dumper=_Dumper, sort_keys=False, allow_unicode=True, width=120)


def _check_shape(data: bytes) -> None:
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
