"""Another recorder's file as plain data. Nothing that a YAML tag names is ever imported or called."""

import json
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import yaml

from ocx.harness.cassette.bodies import decoded
from ocx.harness.cassette.storage import CASSETTE_BYTES
from ocx.harness.cassette.yaml import check_shape

GZIP = b"\x1f\x8b"


@dataclass
class Pickled:
    """An object that the recorder wrote in place of plain data, such as a file or an iterator."""

    tag: str
    fields: Any


class _Loader(yaml.CSafeLoader):
    pass


def _untagged(loader: Any, tag: str, node: yaml.Node) -> Any:
    if isinstance(node, yaml.ScalarNode):
        return loader.construct_yaml_binary(node) if tag == "!binary" or tag.endswith("python/bytes") else node.value
    if isinstance(node, yaml.SequenceNode):
        fields = loader.construct_sequence(node, deep=True)
    else:
        fields = loader.construct_mapping(node, deep=True)
    return Pickled(tag, fields) if "python/object" in tag else fields


_Loader.add_multi_constructor("", _untagged)
_Loader.add_constructor("tag:yaml.org,2002:timestamp", lambda loader, node: node.value)


def content(path: Path) -> bytes:
    """The file's bytes, inflated if it is gzipped. Raises OSError or ValueError."""
    if path.stat().st_size > CASSETTE_BYTES:
        raise ValueError(f"is larger than the limit of {CASSETTE_BYTES} bytes")
    data = path.read_bytes()
    return decoded(data, "gzip") if data.startswith(GZIP) else data


def documents(data: bytes) -> list[Any]:
    """The documents of a JSON or YAML text. Raises ValueError or YAMLError."""
    with suppress(ValueError):
        return [json.loads(data)]
    check_shape(data)
    return [document for document in yaml.load_all(data, _Loader) if document is not None]
