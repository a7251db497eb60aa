"""Where credentials and account identifiers travel, and the values found there."""

import base64
import json
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Any
from urllib.parse import unquote, unquote_plus

from ocx.harness.cassette.bodies import protobuf_messages
from ocx.harness.cassette.model import WireRequest, WireResponse
from ocx.runtime.settings import CREDENTIAL_NAME

_ACCOUNT = re.compile(
    r"organi[sz]ation|org-?id|project|account|tenant|workspace|user-?id|-arn|subscription|email|installation|jwt"
)
_COUNTERS = re.compile(
    r"rate-?limit|^access-control-|^www-authenticate$|tokens|token-count|page_?token|next_?token|^idempotency"
)
_FIELDS = (
    r"[\w-]*?api[_-]?key|(?:access|refresh|session|auth|authorization|bearer|(?:firebase_)?id)[_-]?token|user_?jwt"
    r"|[\w-]*?secret(?:_?(?:access_?)?key)?|password|private_?key|authorization|code_?verifier"
)
FIELD_NAME = re.compile(_FIELDS, re.IGNORECASE)
BODY_SLOTS = (
    re.compile(rb'"(?:%b)"\s*:\s*"((?:[^"\\]++|\\.)++)"' % _FIELDS.encode(), re.IGNORECASE),
    # A bare `token` is more often a word of the model's, among log probabilities.
    re.compile(rb'"(?:token|jwt)"\s*:\s*"((?=[^"]*\d)(?=[^"]*[A-Za-z])[\w.~+/=$-]{12,})"'),
    re.compile(rb'name="(?:%b)"\r\n(?:[^\r\n]++\r\n){0,16}\r\n([^\r\n]+)' % _FIELDS.encode(), re.IGNORECASE),
)
# No server hands out a password, so in a response that field is a tool's argument, which replay must keep.
_RESPONSE_SLOTS = (re.compile(BODY_SLOTS[0].pattern.replace(b"|password", b""), re.IGNORECASE), *BODY_SLOTS[1:])
FORM_SLOT = re.compile(rb"(?:^|&)(?:%b|token|assertion|code)=([^&]+)" % _FIELDS.encode(), re.IGNORECASE)
QUERY_PAIR = re.compile(r"(?<=[?&#])([^=&#?]++)=([^&#]*)")


def is_private_header(name: str) -> bool:
    return bool(CREDENTIAL_NAME.search(name) or _ACCOUNT.search(name)) and not _COUNTERS.search(name)


def is_private_parameter(name: str) -> bool:
    name = name.lower()
    return name in ("sig", "code", "verifier") or bool(CREDENTIAL_NAME.search(name) and not _COUNTERS.search(name))


def body_slots(message: WireRequest | WireResponse) -> tuple[re.Pattern[bytes], ...]:
    is_form = "x-www-form-urlencoded" in message.headers.get("content-type", "")
    found = _RESPONSE_SLOTS if isinstance(message, WireResponse) else BODY_SLOTS
    return (*found, FORM_SLOT) if is_form else found


def in_url(url: str) -> Iterator[str]:
    for name, value in QUERY_PAIR.findall(url):
        if is_private_parameter(name):
            yield from (unquote(value), unquote_plus(value))


def in_headers(headers: Mapping[str, str]) -> Iterator[str]:
    for name, value in headers.items():
        if "cookie" in name:
            pairs = re.findall(r'(?<![^\s=;,])([^\s=;,]++)="?([^\s;,"]+)', value)
            yield from (text for key, text in pairs if key.lower() not in ("domain", "path", "expires"))
        elif is_private_header(name):
            yield from _parts_of(value)
        else:
            yield from in_url(value)


def in_body(message: WireRequest | WireResponse, body: bytes) -> Iterator[str]:
    """`body` is the message's, with no frame compressed."""
    for slot in body_slots(message):
        for raw in slot.findall(body):
            yield (text := raw.decode(errors="replace"))
            yield unquote_plus(text)
            with suppress(ValueError):
                yield from _parts_of(json.loads(f'"{text}"'))
    yield from in_protobuf(message)


def in_protobuf(message: WireRequest | WireResponse) -> Iterator[str]:
    if message.notation and message.notation != "eventstream":
        yield from _named_values(protobuf_messages(message.body, message.notation))


def _named_values(data: Any) -> Iterator[str]:
    for name, value in data.items() if isinstance(data, dict) else enumerate(data) if isinstance(data, list) else ():
        if isinstance(value, str) and FIELD_NAME.fullmatch(str(name)):
            yield from (value, value.removeprefix("devin-session-token$"))  # The JWT alone is Devin's key too.
        yield from _named_values(value)


def _parts_of(value: str) -> Iterator[str]:
    scheme, _, secret = value.strip().partition(" ")
    yield (secret := secret.strip() or scheme)
    if scheme.lower() == "basic":
        half = secret[: len(secret) // 2]
        if secret == f"{half}-{half}":  # Devin sends its key twice.
            yield half
        with suppress(ValueError):
            yield from base64.b64decode(secret, validate=True).decode().split(":", 1)
    yield from re.findall(r"(?:Credential|Signature)=([^/,\s]+)", secret)  # AWS
