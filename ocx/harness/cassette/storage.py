"""Cassettes as YAML. Any bytes survive save and load, text stays text, and a bad file names its place."""

import base64
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import msgspec
import yaml

from ocx.contract.parsing import convert
from ocx.harness.cassette.model import FORMAT_VERSION, Cassette
from ocx.harness.cassette.notation import read_with_waits, to_text, write_with_waits
from ocx.harness.cassette.yaml import dump_yaml, join_yaml, load_yaml
from ocx.runtime.private_files import write_atomically

CASSETTE_BYTES = 256 * 1024 * 1024
_OWN_KEYS = frozenset(Cassette.__struct_encode_fields__) - {"version"}
_REQUIRED = {"version": f"version: {FORMAT_VERSION}", "provenance": "provenance: {kind: authored}"}
_FOREIGN = "is not an ocx cassette; `ocx import` converts other tools' files"
_SERIES = {"chunks": int, "gapsMs": float}


class CassetteError(Exception):
    """A file that cannot be used, with its name and the place."""


def shipped(folder: str) -> Path:
    """`conformance` or `cassettes`: inside an installed package, or beside it in a checkout."""
    package = Path(__file__).parents[2]
    return package / folder if (package / folder).is_dir() else package.parent / folder


def load(path: Path) -> Cassette:
    try:
        if path.stat().st_size > CASSETTE_BYTES:
            raise ValueError(f"is larger than the limit of {CASSETTE_BYTES} bytes")
        return from_document(load_yaml(_finished(path.read_bytes())))
    except OSError as error:
        raise CassetteError(f"{path}: {error.strerror}") from None
    except (ValueError, yaml.YAMLError) as error:
        # httpmock writes a document for each exchange.
        hint = f"; it {_FOREIGN}" if "but found another document" in str(error) else ""
        raise CassetteError(f"{path}: {error}{hint}") from None


def _finished(data: bytes) -> bytes:
    """Without a last exchange that a recorder was still writing. Until it is whole, its first byte is NUL."""
    start = data.find(b"\0")
    is_unfinished = start > 0 and data.endswith(b"\n", 0, start) and data.find(b"\n- ", start) < 0
    return data[:start] if is_unfinished and b"\nexchanges:\n" in data[:start] else data


def load_folder(folder: Path) -> dict[str, Cassette]:
    """Every cassette below a folder, by its relative path without the ending."""
    paths = cassette_paths(folder) if folder.is_dir() else ()
    return {path.relative_to(folder).with_suffix("").as_posix(): load(path) for path in paths}


def cassette_paths(given: Path) -> list[Path]:
    """The file itself, or the cassettes below a folder."""
    return sorted(path for path in given.rglob("*") if path.suffix in (".yaml", ".yml")) if given.is_dir() else [given]


def save(cassette: Cassette, path: Path) -> None:
    document = to_document(cassette)
    # One at a time: the garbage collector would walk the YAML nodes of a long cassette again and again.
    exchanges = [dump_yaml([exchange]).encode() for exchange in document.pop("exchanges", ())]
    parts = [b"exchanges:\n", *exchanges] if exchanges else []
    write_atomically(path, join_yaml(dump_yaml(document).encode(), *parts), private=False)


def from_document(document: Any) -> Cassette:
    """The cassette that parsed YAML describes. Raises ValueError, which names the place."""
    # Other tools' files have a `version` too.
    if not isinstance(document, dict) or (_OWN_KEYS.isdisjoint(document) and document.keys() != {"version"}):
        raise ValueError(_FOREIGN)
    if missing := [key for key in _REQUIRED if key not in document]:
        keys, lines = (" and ".join(f"`{each}`" for each in names) for names in (missing, map(_REQUIRED.get, missing)))
        raise ValueError(f"lacks {keys} at its top level; add {lines}")
    if (version := document.get("version")) not in range(1, FORMAT_VERSION + 1):
        newer = isinstance(version, int) and version > FORMAT_VERSION
        raise ValueError(
            f"has format {version}; upgrade ocx to read it" if newer else f"needs `version: {FORMAT_VERSION}`"
        )
    # A YAML alias gives the same object again, which is to be read only once.
    for place, message in {id(each[1]): each for each in _messages(document)}.values():
        try:
            _read_message(message)
        except ValueError as error:
            raise ValueError(f"{error} - at `$.{place}`") from None
    try:
        return convert(document, Cassette)
    except ValueError as error:
        raise ValueError(str(error).replace("Object missing required field", "lacks the key")) from None


def to_document(cassette: Cassette) -> dict[str, Any]:
    document: dict[str, Any] = msgspec.to_builtins(cassette, builtin_types=[bytes])
    for _, message in _messages(document):
        # The origin reads best before the path.
        written = {key: message[key] for key in ("method", "origin") if key in message} | dict(_as_text(message))
        message.clear()
        message.update(written)
    return document


def _messages(document: dict[str, Any]) -> Iterator[tuple[str, dict[str, Any]]]:
    exchanges = document.get("exchanges")
    for index, exchange in enumerate(exchanges if isinstance(exchanges, list) else ()):
        for side in ("request", "response"):
            if isinstance(exchange, dict) and isinstance(exchange.get(side), dict):
                yield f"exchanges[{index}].{side}", exchange[side]


def _read_message(message: dict[str, Any]) -> None:
    body = message.get("body", "")
    if "bodyBase64" in message:
        message["body"] = base64.b64decode(re.sub(r"\s", "", str(message.pop("bodyBase64"))), validate=True)
    elif not isinstance(body, str):
        raise ValueError("body must be text: write JSON as a quoted or block scalar")
    elif notation := message.get("notation"):
        message["body"], waits = read_with_waits(str(notation), body)
        if waits:
            message["waits"] = waits
    else:
        message["body"] = body.encode()
    if isinstance(headers := message.get("headers"), dict):
        message["headers"] = {str(name).lower(): str(value) for name, value in headers.items()}
    for key, number in _SERIES.items():
        if key in message and not isinstance(message[key], list):
            message[key] = list(map(number, str(message[key]).split()))
    chunks = message.get("chunks")
    if chunks and all(isinstance(size, int) for size in chunks):
        if min(chunks) < 1 or sum(chunks) != len(message["body"]):
            sizes = f"chunks add up to {sum(chunks)} bytes, but the body has {len(message['body'])}"
            raise ValueError(f"{sizes}; after editing a body, mend or delete `chunks`, `gapsMs` and `completeAt`")


def _as_text(message: dict[str, Any]) -> Iterator[tuple[str, Any]]:
    with_waits = None
    if message.get("waits") and message.get("notation") and message.get("body"):
        with_waits = write_with_waits(message["notation"], message["body"], message["waits"])
    for key, value in message.items():
        if with_waits and key in ("body", "waits"):
            yield "body", with_waits
        elif key in _SERIES:
            # One scalar: a list of thousands of items takes a hundred times as long to load.
            yield key, " ".join(f"{number:.10g}" for number in value)
        elif key != "body":
            yield key, value
        elif not value:
            continue
        elif notation := message.get("notation"):
            yield key, to_text(notation, value)
        else:
            try:
                yield key, value.decode()
            except UnicodeDecodeError:
                yield "bodyBase64", base64.encodebytes(value).decode()
