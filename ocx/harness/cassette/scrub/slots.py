"""The places in which credentials travel: headers, URLs, and the fields of each kind of body."""

import base64
import re
from collections.abc import Callable, Container, Iterable, Iterator
from contextlib import suppress
from functools import cache
from typing import Any, NamedTuple
from urllib.parse import unquote, unquote_plus, unquote_to_bytes

from ocx.harness.cassette.bodies import protobuf_messages
from ocx.harness.cassette.scrub import fields, formats, masks, names, tree, values
from ocx.harness.cassette.scrub.masks import Span
from ocx.harness.cassette.scrub.values import Verdict

_QUERY_PAIR = re.compile(rb"(?<=[?&#])([^=&#?\s]++)=([^&#\s>]++)")
_FORM_PAIR = re.compile(rb"(?<![^&])([^=&]++)=([^&\r\n]++)")
_FORM = re.compile(rb"(?:[\w.%\[\]-]{1,128}+=[^&\s]*+&?)++\s*+")
_MULTIPART_FIELD = re.compile(rb'; ?name="([^"\r\n]{1,128}+)"\r\n(?:[^\r\n]++\r\n){0,16}\r\n([^\r\n]++)')
_XML_ELEMENT = re.compile(rb"<([\w:.-]{1,128}+)>([^<\s][^<]*+)</")
_COOKIE = re.compile(rb'(?:^|;)\s*+(?:([^=;]*+)=)?"?([^;"]*+)')
# Several `set-cookie` headers are stored as one. The comma of a date is not followed by a name and `=`.
_SET_COOKIE = re.compile(rb'(?:^|\n|, (?=[^\s=;,]++=))(?:([^=;\n]*+)=)?"?((?:[^;",\n]|,(?! [^\s=;,]++=))*+)')
_SESSION_COOKIE = re.compile(r"sess|sid|auth|token|key|secret|jwt|[cx]srf|^id$")
_SCHEME = re.compile(rb"(?:bearer|basic|token|key|api-?key|digest|negotiate|dpop|aws4-[\w-]++)(?: ++|$)", re.IGNORECASE)
_ANY_SCHEME = re.compile(rb"[A-Za-z][A-Za-z-]{1,23} ++(?=\S)")
_URL_START = re.compile(rb"[a-z][a-z0-9+]{1,20}:(?:\\*/){2}(?:[^/\\?#@]++(?:\\*/|\?))?")
_AUTHORIZATION = re.compile(rb"(?:(bearer)|basic) ++([\w.~+/|:-]++=*+)", re.IGNORECASE)
_CONNECTION = re.compile(
    rb"(?:^|[;\s])(?:server|host|data source|dsn|driver|database|dbname|uid|user(?: ?id)?) ?=", re.IGNORECASE
)
_PASSWORD = re.compile(
    rb"""(?:^|[;\s])(?:password|pwd) ?= ?"""
    rb"""(?:\{((?:[^}]|\}\})++)|"([^"]++)|'([^']++)|([^;\s]++(?: ++[^;\s=]++(?!=))*+))""",
    re.IGNORECASE,
)
# JSON that has none of these, and no telling key, need not be walked. Each starts plainly, and so is searched fast.
_TELLING_VALUES = (
    re.compile(rb'"(?:[\[{]|(?i:bearer|basic) )'),
    re.compile(rb"=(?i:(?<=password=)|(?<=pwd=)|(?<=password =)|(?<=pwd =)|%7B)"),
)
_JSON_ESCAPES = re.compile(rb"\\(?:u[0-9a-fA-F]{4}|.)")
_URL_ESCAPES = re.compile(rb"%[0-9a-fA-F]{2}|\+")
_MOST_NESTED = 6


class Slot(NamedTuple):
    """Bytes that are masked where they lie."""

    start: int
    end: int
    secrets: tuple[str, ...] = ()
    """What they hold that must go from everywhere else too."""
    verdict: Verdict = "secret"
    """A guess stays in a model's content."""


def in_url(url: str) -> Iterator[str]:
    """The credentials in a URL."""
    for slot in url_slots(url.encode(errors="replace")):
        yield from slot.secrets if slot.verdict == "secret" else ()


def url_slots(url: bytes, origin: str = "", known: Container[str] = ()) -> Iterator[Slot]:
    """Those of a URL, or of a header that may hold some. A path comes with its `origin`.

    `known` are the credentials in the same request's headers, which may be too short to be searched for.
    """
    yield from _pair_slots(_QUERY_PAIR, url, origin, known)
    for span, verdict in formats.url_credentials(url):
        yield _url_slot(url, *span, verdict)


def header_slots(name: str, value: bytes) -> Iterator[Slot]:
    """Those of a header. A scheme stays, and so do a cookie's name and attributes."""
    if names.words(name) in ("cookie", "set_cookie"):
        for cookie in (_COOKIE if name.lower() == "cookie" else _SET_COOKIE).finditer(value):
            text, label = cookie[2].decode(errors="replace"), (cookie[1] or b"").decode(errors="replace").lower()
            # Other cookies hold a language or a time zone, which a prompt may name too.
            is_secret = _SESSION_COOKIE.search(label) or values.is_identifier(text) or len(text) >= 32
            if text:
                yield Slot(*cookie.span(2), (text, unquote(text)) if label and is_secret else ())
    elif values.is_flag(value.decode(errors="replace")):
        return
    elif names.is_credential_header(name):
        scheme = _SCHEME.match(value) or (_ANY_SCHEME.match(value) if "authorization" in name.lower() else None)
        if (start := scheme.end() if scheme else 0) < len(value):
            yield Slot(start, len(value), tuple(_parts_of(value.decode(errors="replace"), start)))
    elif value and names.is_private_header(name):
        yield Slot(0, len(value))
    elif (found := _AUTHORIZATION.fullmatch(value)) and found[1] and "authenticate" not in name:
        yield Slot(*found.span(2), (found[2].decode(),))
    else:
        yield from _value_slots(value, is_request=True, depth=0)
        yield from () if value.startswith(b"{") else url_slots(value)


def text_slots(
    data: bytes, documents: Iterable[Span], content_type: str, *, is_request: bool, depth: int = 0
) -> Iterator[Slot]:
    """Those of a body that is not protobuf. `documents` are the places that may hold JSON."""
    # curl calls anything a form, and OAuth 1 servers call a form text.
    if ("x-www-form-urlencoded" in content_type or _FORM.fullmatch(data)) and not data.startswith((b"{", b"[")):
        yield from _pair_slots(_FORM_PAIR, data)
        return
    if "multipart/" in content_type:
        yield from _pair_slots(_MULTIPART_FIELD, data)
    if "xml" in content_type:  # AWS hands out temporary keys so.
        elements = (found for found in _XML_ELEMENT.finditer(data) if names.is_credential(found[1].decode()))
        yield from (_url_slot(data, *found.span(2)) for found in elements)
    keys, has_values = fields.telling_keys(data), _has_telling_value(data, 0, len(data))
    for start, end in documents if keys or has_values else ():
        if fields.has_any(keys, data, start, end) or (has_values and _has_telling_value(data, start, end)):
            survey = fields.Survey(data, start, end, is_request=is_request)
            yield from _json_slots(data, survey, is_request=is_request, depth=depth)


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


def _has_telling_value(data: bytes, start: int, end: int) -> bool:
    return any(each.search(data, start, end) for each in _TELLING_VALUES) or any(
        formats.url_credentials(data, start, end)
    )


def _value_slots(value: bytes, *, is_request: bool, depth: int) -> Iterator[Slot]:
    """Those that a value shows by its own syntax, under any name."""
    if depth > _MOST_NESTED:
        return
    if value.startswith((b"{", b"[")):
        yield from text_slots(value, [(0, len(value))], "", is_request=is_request, depth=depth + 1)
    elif _URL_START.match(value) and b"=%7b" in value.lower():
        yield from _pair_slots(_QUERY_PAIR, value, depth=depth)
    elif found := _AUTHORIZATION.fullmatch(value):
        # "Bearer bonds" and "Basic plan" are no credentials.
        parts = tuple(_parts_of(value.decode(), found.start(2)))
        is_sure = values.is_minted(parts[0]) or len(_login(parts[0])) == 2
        verdict: Verdict | None = "secret" if is_sure else values.of_word_or_token(parts[0]) if found[1] else None
        if verdict:
            yield Slot(*found.span(2), parts, verdict)
    elif b"=" in value and _CONNECTION.search(value):
        for found in _PASSWORD.finditer(value):
            group = found.lastindex or 0
            yield Slot(*found.span(group), (found[group].decode(errors="replace"),))


def _escaped_slots(
    data: bytes,
    span: Span,
    escapes: re.Pattern[bytes],
    meant: Callable[[bytes], bytes],
    *,
    is_request: bool,
    depth: int,
) -> Iterator[Slot]:
    """Those of a value that is escaped for JSON or a URL, at their places in the data."""
    raw = data[span[0] : span[1]]
    found = list(_value_slots(escapes.sub(lambda each: meant(each[0]), raw), is_request=is_request, depth=depth))
    plain, escaped = [0], [0]
    for escape in escapes.finditer(raw) if found else ():
        start = plain[-1] + escape.start() - escaped[-1]
        plain += [start, start + len(meant(escape[0]))]
        escaped += escape.span()
    plain.append(plain[-1] + len(raw) - escaped[-1])
    escaped.append(len(raw))
    for slot in found:
        start, end = (span[0] + masks.moved(offset, plain, escaped) for offset in (slot.start, slot.end))
        yield slot._replace(start=start, end=end)


def _from_json(escape: bytes) -> bytes:
    return tree.unescaped(escape).encode(errors="replace")


def _from_url(escape: bytes) -> bytes:
    return b" " if escape == b"+" else unquote_to_bytes(escape)


def _json_slots(data: bytes, survey: fields.Survey, *, is_request: bool, depth: int) -> Iterator[Slot]:
    for start, end in survey.strings:
        if any(each.search(data, start - 1, end) for each in _TELLING_VALUES):
            yield from _escaped_slots(data, (start, end), _JSON_ESCAPES, _from_json, is_request=is_request, depth=depth)
    for start, end in survey.beside:
        text = tree.unescaped(data[start:end]).rpartition(" ")[2]
        yield Slot(start, end, (text,) if values.is_identifier(text) and "@" not in text else ())
    for (start, end), verdict in survey.credentials:
        scheme = _SCHEME.match(data, start, end)
        secrets = tuple(_parts_of(tree.unescaped(data[start:end]), len(scheme[0]) if scheme else 0))
        if not (url := _URL_START.match(data, start, end)):
            yield Slot(scheme.end() if scheme else start, end, secrets, verdict)
            continue
        # A client parses a URL that it is given. One that it sends may differ in every part with the environment.
        inside = [_url_slot(data, *span, its) for span, its in formats.url_credentials(data, start, end)]
        yield from inside or [Slot(url.end(), end, (tree.unescaped(data[url.end() : end]),), verdict)]
        if is_request:
            yield Slot(start, end)


def _pair_slots(
    pair: re.Pattern[bytes], data: bytes, origin: str = "", known: Container[str] = (), *, depth: int = 0
) -> Iterator[Slot]:
    place = cache(lambda: values.credentials_at(origin + data.decode(errors="replace")))
    for found in pair.finditer(data):
        name, value = (unquote(part.decode(errors="replace")) for part in found.groups())
        is_ambiguous = names.may_be_private_parameter(name)
        if is_ambiguous and value in known:
            yield _url_slot(data, *found.span(2))
        elif verdict := values.of_parameter(name, value, place() if is_ambiguous else set()):
            yield _url_slot(data, *found.span(2), verdict)
        if not fields.is_content(name):
            yield from _escaped_slots(data, found.span(2), _URL_ESCAPES, _from_url, is_request=True, depth=depth + 1)


def _url_slot(data: bytes, start: int, end: int, verdict: Verdict = "secret") -> Slot:
    text = tree.unescaped(data[start:end])
    return Slot(start, end, (text, unquote(text), unquote_plus(text)), verdict)


def _login(encoded: str) -> list[str]:
    """The parts of Basic authentication: a user and a password, or a key alone. Nothing if it is not base64."""
    with suppress(ValueError):
        return base64.b64decode(encoded, validate=True).decode().split(":", 1)
    return []


def _parts_of(value: str, start: int) -> Iterator[str]:
    """The secrets in a credential whose scheme ends at `start`."""
    secret = value[start:].strip()
    if not secret.startswith("{"):  # JSON is not searched for as a whole: its mask would not be JSON.
        yield from (secret, unquote(secret))
    if value[:start].lower().startswith("basic"):
        half = secret[: len(secret) // 2]
        if secret == f"{half}-{half}":  # Devin sends its key twice.
            yield half
        yield from _login(secret)
    yield from re.findall(r"Credential=([^/,\s]+)", secret)  # AWS
    yield from re.findall(r"(?i:signature|key|password|pwd|secret|token)=([^;,\s]+)", secret)  # Connection strings too


def masked(data: bytes, slots: Iterable[Slot], *, is_read: bool) -> Iterator[tuple[Span, bytes]]:
    """Each place to replace and its mask, in order. Of slots that overlap, the first and widest counts."""
    done = 0
    for start, end, *_ in sorted(slots, key=lambda slot: (slot.start, -slot.end)):
        if done <= start < end:
            done = end
            yield (start, end), masks.mask_like(data[start:end], is_read=is_read)
