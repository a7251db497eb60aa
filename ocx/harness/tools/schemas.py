"""JSON Schemas of our files and of the subject protocol, generated from the types that read them."""

from typing import Any

import msgspec

from ocx.adapters.config_file import ConfigFile
from ocx.harness.cassette.model import Cassette
from ocx.harness.reports.model import Report
from ocx.harness.subjects.protocol import Command, Hello, Reply

TYPES: dict[str, type] = {
    "command": Command,
    "reply": Reply,
    "hello": Hello,
    "cassette": Cassette,
    "config": ConfigFile,
    "report": Report,
}
_SERIES = {"type": ["string", "number", "array"], "description": "Numbers, separated by spaces."}


def schema_of(name: str) -> dict[str, Any]:
    schema = {"$schema": "https://json-schema.org/draft/2020-12/schema", **msgspec.json.schema(TYPES[name])}
    if name == "cassette":
        # A file spells bodies and series more readably than the types hold them.
        request, response = (schema["$defs"][kind]["properties"] for kind in ("WireRequest", "WireResponse"))
        for fields in (request, response):
            fields["bodyBase64"] = fields["body"]
            fields["body"] = {"type": "string", "description": "UTF-8 text, or frames in `notation`."}
        response |= {"chunks": _SERIES, "gapsMs": _SERIES}
    return schema
