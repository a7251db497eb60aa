"""Other recorders' files, in and out. They hold no chunk boundaries or timing, so an import claims none."""

import json
from contextlib import suppress
from pathlib import Path
from typing import Any

import yaml

from ocx.harness.cassette.model import FORMAT_VERSION, Cassette, Exchange, Provenance
from ocx.harness.cassette.scrub import scrubbed
from ocx.harness.cassette.storage import CASSETTE_BYTES, CassetteError
from ocx.harness.cassette.yaml import check_shape
from ocx.harness.tools.interop.readers import entries


class _Loader(yaml.CSafeLoader):
    """Reads a tagged node as plain data: nothing that a tag names is ever imported or called."""


def _untagged(loader: Any, tag: str, node: yaml.Node) -> Any:
    if isinstance(node, yaml.ScalarNode):
        return loader.construct_yaml_binary(node) if tag == "!binary" else node.value
    if isinstance(node, yaml.SequenceNode):
        return loader.construct_sequence(node, deep=True)
    return loader.construct_mapping(node, deep=True)


_Loader.add_multi_constructor("", _untagged)
_Loader.add_constructor("tag:yaml.org,2002:timestamp", lambda loader, node: node.value)


def imported(path: Path) -> Cassette:
    """The file as a scrubbed cassette. Raises CassetteError."""
    try:
        if path.stat().st_size > CASSETTE_BYTES:
            raise ValueError(f"is larger than the limit of {CASSETTE_BYTES} bytes")
        exchanges: list[Exchange] = []
        for number, (read, entry) in enumerate(entries(_documents(path.read_bytes())), 1):
            try:
                exchanges.append(read(entry))
            except (KeyError, TypeError, AttributeError, IndexError, ValueError) as error:
                problem = f"it lacks {error}" if isinstance(error, KeyError) else error
                raise ValueError(f"interaction {number} cannot be read: {problem}") from None
        if not exchanges:
            raise ValueError("holds no interaction")
        provenance = Provenance("imported", path.name)
        return scrubbed(Cassette(version=FORMAT_VERSION, provenance=provenance, exchanges=exchanges))
    except OSError as error:
        raise CassetteError(f"{path}: {error.strerror}") from None
    except (ValueError, TypeError, RecursionError, yaml.YAMLError) as error:
        raise CassetteError(f"{path}: {error}") from None


def _documents(data: bytes) -> list[Any]:
    with suppress(ValueError):
        return [json.loads(data)]
    check_shape(data)
    return [document for document in yaml.load_all(data, _Loader) if document is not None]
