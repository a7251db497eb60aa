"""What a request means, as plain data with one entry for each part that `match_on` can name.

Left out are credentials, the order of keys, multipart boundaries, the ids that a client mints, and what the settings
name. A masked secret becomes a wildcard. The address is kept apart from the body, because it is cheap to work out.
"""

import re
from contextlib import suppress
from functools import cached_property
from typing import Any
from urllib.parse import parse_qs, unquote

from ocx.harness.cassette.bodies import as_data, protobuf_messages
from ocx.harness.cassette.model import WireRequest
from ocx.harness.cassette.scrub import masks, names, values
from ocx.harness.playback.response import HOP_HEADERS
from ocx.harness.replay.matching.ignored_fields import as_structure, without
from ocx.harness.replay.matching.minted_ids import remove_minted, remove_minted_from_protobuf
from ocx.harness.replay.matching.settings import Matching
from ocx.harness.replay.matching.wildcards import MASKED, SECRET, with_wildcards

_ORIGIN = re.compile(r"(?:(.*?)://)?(.*?)(?::([^:\]]*))?\Z", re.DOTALL)
_DEFAULT_PORTS = {"http": "80", "https": "443"}
# These differ between machines, between versions of a client, or between runs.
_LOCAL_HEADERS = re.compile(
    r"host|content-(?:length|encoding|md5)|accept-encoding|expect|date|via|forwarded|baggage|b3|.*user-agent"
    r"|(?:proxy|sec|x-stainless|x-forwarded|amz-sdk|x-b3|x-datadog)-.*|x-amz-(?:date|content-sha256)|x-goog-api-client"
    r"|trace(?:parent|state)|.*-trace|.*idempotency-key|(?:.*-)?(?:request|trace|session|correlation)[-_]id"
)
# These headers choose the answer, as a part of the address would.
_SELECTING_HEADERS = ("range", "x-amz-target")
_ESCAPED_SLASH = re.compile(r"%(?:2F|25(?=2F))", re.IGNORECASE)
# The first release overwrote a secret of under eight characters with `x` alone, so only the name gives it away.
_SHORT_MASK = re.compile(r"x{1,7}")
_MAY_BE_SECRET = re.compile(r"auth|key|token|secret|pass|jwt|credential|code|assertion|sig", re.IGNORECASE)
# What people tell other recorders to write in place of a value.
_FILTERED = r"(?:REDACTED|FILTERED|SCRUBBED|DUMMY|PLACEHOLDER|MASKED|HIDDEN|CENSORED|REMOVED|SANITI[SZ]ED|X{3,})"
PLACEHOLDER = re.compile(rf"(?:[A-Z]+_)*{_FILTERED}(?:_[A-Z]+)*|[<\[*{{]+(?i:{_FILTERED})[\w -]*[>\]*}}]+|\*{{3,}}")
_NAMED_PLACEHOLDER = re.compile(r"<[A-Z][A-Z0-9_]+>")


class RequestKey:
    """One request under one set of settings. Its body must have no content-encoding left."""

    def __init__(self, request: WireRequest, matching: Matching, source: str = "") -> None:
        """`source` is the kind of provenance of a stored request."""
        self.request, self.matching, self.source = request, matching, source
        origin, target = self._url()
        [(scheme, host, port)] = _ORIGIN.findall(origin.lower())[:1]
        self._origin = {"scheme": scheme, "host": host, "port": "" if port == _DEFAULT_PORTS.get(scheme) else port}
        path, _, self._query = target.partition("?")
        self.method = request.method.upper()
        self.path = self._text(re.sub("/+", "/", unquote(_ESCAPED_SLASH.sub(_escaped_again, path))).rstrip("/") or "/")

    def _url(self) -> tuple[str, str]:
        """The origin, and the path with its query. A mask sees them as one text."""
        origin, target = with_wildcards(self.request.origin), with_wildcards(self.request.path)
        if self.source == "imported":
            target = _NAMED_PLACEHOLDER.sub(SECRET, target)
        url, origin = self._masked(origin + target), self._masked(origin)
        if not url.startswith(origin):
            origin = re.findall(r"(?:[^/?]*://)?[^/?]*", url)[0]
        return origin, url.removeprefix(origin)

    def origin(self, *, whole: bool = False) -> str:
        """The parts of the origin that are compared, or all of them. Empty if the request names no host."""
        if not self.request.origin:
            return ""
        scheme, host, port = (
            value if whole or part in self.matching.parts else "" for part, value in self._origin.items()
        )
        return f"{scheme}://{host}{f':{port}' if port else ''}"

    @cached_property
    def selectors(self) -> dict[str, str]:
        """The headers that count, without `match_on` naming them, if both requests have them."""
        parts, headers = self.matching.parts, self.request.headers
        if "path" not in parts or "headers" in parts:
            return {}
        found = {
            name: headers[name] for name in _SELECTING_HEADERS if name in headers and f"headers.{name}" not in parts
        }
        return {name: self._masked(value) for name, value in without(found, self.matching.ignore, "headers").items()}

    @cached_property
    def address(self) -> dict[str, Any]:
        """The compared parts other than the origin and the body."""
        parts, address = self.matching.parts, dict[str, Any](method=self.method, path=self.path)
        if "query" in parts:
            address["query"] = SECRET if self._takes_any_query else self._plain(self._parameters(), "")
        if any(part.startswith("headers") for part in parts):
            address["headers"] = SECRET if self._is_bare and not self.request.headers else self._headers()
        return {part: value for part, value in address.items() if part in parts or part == "headers"}

    @cached_property
    def meaning(self) -> dict[str, Any]:
        """All the compared parts other than the origin."""
        meaning = dict(self.address)
        if "body" in self.matching.parts:
            meaning["body"] = SECRET if self._takes_any_body else self._body()
        if "raw_body" in self.matching.parts:
            meaning["raw_body"] = SECRET if self._takes_any_body else self._raw_body()
        return meaning

    @property
    def with_body(self) -> dict[str, Any] | None:
        """The meaning and the body, if the body is not compared. It then only decides among requests that match."""
        return self.meaning | {"body": self._body()} if self.matching.parts.isdisjoint(("body", "raw_body")) else None

    @property
    def _is_bare(self) -> bool:
        """An authored exchange that spells out no request takes any at its address."""
        return self.source == "authored" and not self.request.body

    @property
    def _takes_any_query(self) -> bool:
        # Another recorder's filter may have replaced the whole URL.
        return self._is_bare or self.request.path == masks.MASK

    @property
    def _takes_any_body(self) -> bool:
        # Other recorders drop a body that was streamed, or that a filter removed.
        is_dropped = self.source == "imported" and not self.request.body and self.method in ("POST", "PUT", "PATCH")
        return self._is_bare or is_dropped

    def _parameters(self) -> Any:
        given = parse_qs(self._query, keep_blank_values=True, errors="surrogateescape")
        public = {name: each for name, each in given.items() if not self._is_credential(name, each[0])}
        return without(_fields(public), self.matching.ignore, "query")

    def _is_credential(self, name: str, value: str) -> bool:
        """A mask under an ambiguous name stays, as a wildcard, since the live key may look like a word."""
        if not names.may_be_private_parameter(name):
            return bool(values.of_parameter(name, value, set()))
        verdict = values.of_parameter(name, value, self._credentials)
        return verdict == "secret" or (verdict == "guess" and values.is_made_up(value))

    @cached_property
    def _credentials(self) -> set[str]:
        # A live request may come to a base URL, where no host tells. So a stored mask must not rely on the host.
        return values.credentials_at(("" if SECRET in self._query else self.request.origin) + self.request.path)

    def _headers(self) -> Any:
        parts = self.matching.parts
        compared = {
            name: re.sub(r";\s*boundary=[^;]*", "", value) if name == "content-type" else value
            for name, value in self.request.headers.items()
            if f"headers.{name}" in parts
            or (
                "headers" in parts
                and not (name in HOP_HEADERS or _LOCAL_HEADERS.fullmatch(name) or names.is_private_header(name))
            )
        }
        return self._plain(without(compared, self.matching.ignore, "headers"), "")

    def _body(self) -> Any:
        with suppress(ValueError, RecursionError):
            return self._plain(self._protobuf() if ":" in (self.request.notation or "") else self._data(), "")
        return self._raw_body()

    def _raw_body(self) -> str:
        return self._text(self.request.body.decode(errors="surrogateescape"))

    def _data(self) -> Any:
        body, content_type = self.request.body, self.request.headers.get("content-type", "")
        data = as_data(body, content_type, self.request.notation)
        if content_type.lower().startswith("multipart/"):
            # With no part found, the boundary is wrong, and only the bytes can tell two bodies apart.
            data = _fields(data) if data.keys() - {"None"} else as_data(body, "", None)
        elif "x-www-form-urlencoded" in content_type.lower() and isinstance(data, dict) and body.lstrip()[:1] != b"{":
            data = _fields(
                parse_qs(body.decode(errors="surrogateescape"), keep_blank_values=True, errors="surrogateescape")
            )
        if isinstance(data, dict):
            data = {
                name: value
                for name, value in data.items()
                if not (isinstance(value, str | None) and names.is_credential(name))
            }
        data = without(data, self.matching.ignore, "body")
        remove_minted(data)
        return data

    def _protobuf(self) -> Any:
        from ocx.harness.cassette.protobuf import schema_of

        notation = self.request.notation or ""
        form, _, name = notation.partition(":")
        schema, messages = schema_of(name), protobuf_messages(self.request.body, notation)
        if form == "connect":
            messages = messages[:1]  # The rest answers what the server asks.
        elif name in schema.hex_wrappers and messages and isinstance(messages[0], dict):
            field, inner = schema.hex_wrappers[name]
            messages = protobuf_messages(bytes.fromhex(messages[0].get(field, "")), f"proto:{inner}")
        data = without(messages[0] if messages else "", self.matching.ignore, "body")
        remove_minted_from_protobuf(data, schema.volatile_fields)
        return data

    def _plain(self, value: Any, key: str) -> Any:
        if key == "arguments" and isinstance(value, str):
            # A tool call's are JSON as text. A `mask` is written for that text, so it comes first.
            value = as_structure(self._masked(value))
        if isinstance(value, str):
            is_short_mask = self.source and _SHORT_MASK.fullmatch(value) and _MAY_BE_SECRET.search(key)
            is_filtered = self.source == "imported" and len(value) < 80 and PLACEHOLDER.fullmatch(value)
            return SECRET if is_short_mask or is_filtered else self._text(value)
        if isinstance(value, list):
            return [self._plain(item, key) for item in value]
        if isinstance(value, dict):
            plain: dict[str, Any] = {}
            for name, item in value.items():
                masked = self._masked(name)
                # Two names that are masked alike stay two fields.
                plain[f"{masked}{len(plain)}" if masked in plain else masked] = self._plain(item, name)
            return plain
        if isinstance(value, int) and masks.MASKED_DIGITS.fullmatch(str(value)):
            return SECRET
        if isinstance(value, float):
            return int(value) if value.is_integer() else value if value == value else "NaN"
        return value

    def _text(self, text: str) -> str:
        return self._masked(with_wildcards(text))

    def _masked(self, text: str) -> str:
        for pattern in self.matching.mask:
            text = pattern.sub(lambda found: MASKED if found[0] else "", text)
        return text


def _escaped_again(escape: re.Match[str]) -> str:
    """A slash that is escaped is part of a name, so it must stay escaped when the path is decoded."""
    return f"%25{escape[0][1:].upper()}"


def _fields(given: dict[str, list[Any]]) -> dict[str, Any]:
    return {name: each[0] if len(each) == 1 else each for name, each in given.items()}
