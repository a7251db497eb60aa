"""The places in which credentials travel: headers, URLs, and the fields of each kind of body."""

import base64
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import Any, NamedTuple
from urllib.parse import unquote, unquote_plus

from ocx.harness.cassette.bodies import protobuf_messages
from ocx.harness.cassette.scrub import fields, formats, masks, names, tree
from ocx.harness.cassette.scrub.masks import Span

_QUERY_PAIR = re.compile(rb"(?<=[?&#])([^=&#?\s]++)=([^&#\s>]++)")
_FORM_PAIR = re.compile(rb"(?<![^&])([^=&]++)=([^&]++)")
_MULTIPART_FIELD = re.compile(rb'; ?name="([^"\r\n]{1,128}+)"\r\n(?:[^\r\n]++\r\n){0,16}\r\n([^\r\n]++)')
_XML_ELEMENT = re.compile(rb"<([\w:.-]{1,128}+)>([^<\s][^<]*+)</")
_COOKIE = re.compile(rb'(?:^|;)\s*+(?:([^=;]*+)=)?"?([^;"]*+)')
# Several `set-cookie` headers are stored as one. The comma of a date is not followed by a name and `=`.
_SET_COOKIE = re.compile(rb'(?:^|\n|, (?=[^\s=;,]++=))(?:([^=;\n]*+)=)?"?((?:[^;",\n]|,(?! [^\s=;,]++=))*+)')
_SESSION_COOKIE = re.compile(r"sess|sid|auth|token|key|secret|jwt|[cx]srf|^id$")
_SCHEME = re.compile(rb"(?:bearer|basic|token|key|api-?key|digest|negotiate|dpop|aws4-[\w-]++)(?: ++|$)", re.IGNORECASE)
_ANY_SCHEME = re.compile(rb"[A-Za-z][A-Za-z-]{1,23} ++(?=\S)")
_URL_START = re.compile(rb"[a-z][a-z0-9+]{1,20}:(?:\\*/){2}(?:[^/\\?#@]++(?:\\*/|\?))?")


class Slot(NamedTuple):
    """Bytes that are masked where they lie."""

    start: int
    end: int
    secrets: tuple[str, ...] = ()
    """What they hold that must go from everywhere else too."""


def in_url(url: str) -> Iterator[str]:
    """The credentials in a URL."""
    for slot in url_slots(url.encode(errors="replace")):
        yield from slot.secrets


def url_slots(url: bytes) -> Iterator[Slot]:
    """Those of a URL, or of a header that may hold some."""
    for span in {*_private_pairs(_QUERY_PAIR, url), *formats.url_credentials(url)}:
        yield _url_slot(url, *span)


def header_slots(name: str, value: bytes) -> Iterator[Slot]:
    """Those of a header. A scheme stays, and so do a cookie's name and attributes."""
    if names.words(name) in ("cookie", "set_cookie"):
        for cookie in (_COOKIE if name.lower() == "cookie" else _SET_COOKIE).finditer(value):
            text, label = cookie[2].decode(errors="replace"), (cookie[1] or b"").decode(errors="replace").lower()
            # Other cookies hold a language or a time zone, which a prompt may name too.
            is_secret = _SESSION_COOKIE.search(label) or names.is_identifier(text) or len(text) >= 32
            if text:
                yield Slot(*cookie.span(2), (text, unquote(text)) if label and is_secret else ())
    elif names.is_credential_header(name):
        scheme = _SCHEME.match(value) or (_ANY_SCHEME.match(value) if "authorization" in name.lower() else None)
        if (start := scheme.end() if scheme else 0) < len(value):
            yield Slot(start, len(value), tuple(_parts_of(value.decode(errors="replace"), start)))
    elif value and names.is_private_header(name):
        yield Slot(0, len(value))
    elif value.startswith(b"{"):  # Gateways take their settings so.
        yield from text_slots(value, [(0, len(value))], "", is_request=True)
    else:
        yield from url_slots(value)


def text_slots(data: bytes, documents: Iterable[Span], content_type: str, *, is_request: bool) -> Iterator[Slot]:
    """Those of a body that is not protobuf. `documents` are the places that may hold JSON."""
    if "x-www-form-urlencoded" in content_type and not data.startswith((b"{", b"[")):  # curl calls anything a form.
        yield from (_url_slot(data, *span) for span in _private_pairs(_FORM_PAIR, data))
        return
    if "multipart/" in content_type:
        yield from (_url_slot(data, *span) for span in _private_pairs(_MULTIPART_FIELD, data))
    if "xml" in content_type:  # AWS hands out temporary keys so.
        elements = (found for found in _XML_ELEMENT.finditer(data) if names.is_credential(found[1].decode()))
        yield from (_url_slot(data, *found.span(2)) for found in elements)
    keys, has_urls = fields.telling_keys(data), any(formats.url_credentials(data))
    for start, end in documents if keys or has_urls else ():
        if fields.has_any(keys, data, start, end) or (has_urls and any(formats.url_credentials(data, start, end))):
            yield from _json_slots(data, fields.Survey(data, start, end, is_request=is_request), is_request=is_request)


def protobuf_credentials(body: bytes, notation: str) -> list[tuple[int, str]]:
    """The number and value of each field that the schema names like a credential. A map's keys are not field names."""
    found: list[tuple[int, str]] = []

    def look(field: Any, value: Any) -> Any:
        if isinstance(value, str) and names.is_credential(field.name):
            found.append((field.number, value))
        elif isinstance(value, dict) and field.name.endswith(("headers", "env")):
            named = (text for name, text in value.items() if names.is_credential_header(name))
            found.extend((2, text) for text in named if isinstance(text, str))
        return value

    protobuf_messages(body, notation, look)
    return found


def _json_slots(data: bytes, survey: fields.Survey, *, is_request: bool) -> Iterator[Slot]:
    for start, end in survey.embedded:
        inner = tree.unescaped(data[start:end]).encode(errors="replace")
        spans = fields.Survey(inner, 0, len(inner), is_request=True).credentials
        yield Slot(start, start, tuple(tree.unescaped(inner[a:b]) for a, b in spans))
    for start, end in survey.beside:
        text = tree.unescaped(data[start:end]).rpartition(" ")[2]
        yield Slot(start, end, (text,) if names.is_identifier(text) and "@" not in text else ())
    for start, end in survey.credentials:
        scheme = _SCHEME.match(data, start, end)
        secrets = tuple(_parts_of(tree.unescaped(data[start:end]), len(scheme[0]) if scheme else 0))
        if not (url := _URL_START.match(data, start, end)):
            yield Slot(scheme.end() if scheme else start, end, secrets)
            continue
        # A client parses a URL that it is given. One that it sends may differ in every part with the environment.
        inside = [_url_slot(data, *span) for span in formats.url_credentials(data, start, end)]
        yield from inside or [Slot(url.end(), end, (tree.unescaped(data[url.end() : end]),))]
        if is_request:
            yield Slot(start, end)


def _private_pairs(pair: re.Pattern[bytes], data: bytes) -> Iterator[Span]:
    is_grant = b"grant_type" in data
    for found in pair.finditer(data):
        name, value = (unquote(part.decode(errors="replace")) for part in found.groups())
        if names.is_private_parameter(name, value) or (is_grant and name in ("code", "assertion")):
            yield found.span(2)


def _url_slot(data: bytes, start: int, end: int) -> Slot:
    text = tree.unescaped(data[start:end])
    return Slot(start, end, (text, unquote(text), unquote_plus(text)))


def _parts_of(value: str, start: int) -> Iterator[str]:
    """The secrets in a credential whose scheme ends at `start`."""
    secret = value[start:].strip()
    if not secret.startswith("{"):  # JSON is not searched for as a whole: its mask would not be JSON.
        yield from (secret, unquote(secret))
    if value[:start].lower().startswith("basic"):
        half = secret[: len(secret) // 2]
        if secret == f"{half}-{half}":  # Devin sends its key twice.
            yield half
        with suppress(ValueError):
            yield from base64.b64decode(secret, validate=True).decode().split(":", 1)
    yield from re.findall(r"Credential=([^/,\s]+)", secret)  # AWS
    yield from re.findall(r"(?i:signature|key|password|pwd|secret|token)=([^;,\s]+)", secret)  # Connection strings too


def masked(data: bytes, slots: Iterable[Slot], *, is_read: bool) -> Iterator[tuple[Span, bytes]]:
    """Each place to replace and its mask, in order. Of slots that overlap, the first and widest counts."""
    done = 0
    for start, end, _ in sorted(slots, key=lambda slot: (slot.start, -slot.end)):
        if done <= start < end:
            done = end
            yield (start, end), masks.mask_like(data[start:end], is_read=is_read)
