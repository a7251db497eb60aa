"""One reader for each other tool's format. Each gives an exchange whose bodies have no content-encoding left."""

import base64
import json
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any
from urllib.parse import urlencode

from ocx.framing.inflate import ENCODINGS
from ocx.harness.cassette.bodies import decoded
from ocx.harness.cassette.model import Exchange, WireRequest, WireResponse
from ocx.harness.cassette.notation import notation_for
from ocx.harness.cassette.scrub.masks import MASK
from ocx.harness.replay.matching.request_key import PLACEHOLDER
from ocx.harness.tools.interop.documents import GZIP, Pickled
from ocx.runtime.addresses import short_origin

# An origin, or the placeholder that a recorder put in a base URL's place.
_ORIGIN = re.compile(r"(?:[a-zA-Z][\w+.-]*://)?(?:[^/?#]*@)?([^/?#]*)([^#]*)")
_VCR_KEYS = frozenset({"interactions", "version", "http_interactions", "recorded_with"})
_HTTPMOCK_KEYS = frozenset(
    {"method", "path", "query_param", "header", "body", "body_base64", "body_encoding", "json_body", "status"}
)


class UnknownFormat(Exception):
    """No document of the file is a recorder's."""


class Reader:
    """Reads one file, and notes what a cassette cannot hold."""

    def __init__(self) -> None:
        self.left_out: set[str] = set()

    def entries(self, documents: list[Any]) -> Iterator[tuple[Callable[[Any], Exchange], Any]]:
        """Each interaction, with its reader."""
        for number, document in enumerate(documents or [None]):
            match document:
                case {"interactions": list(found)} | {"http_interactions": list(found)} if _is_vcr(document, found):
                    self.left_out |= {f"the key `{name}`" for name in document.keys() - _VCR_KEYS}
                    yield from ((self._vcr, entry) for entry in found)
                case {"requests": [{"uri": _}, *_] as requests, "responses": list(responses)}:  # LangChain's tests
                    if len(requests) != len(responses):
                        raise ValueError(f"has {len(requests)} requests, but {len(responses)} responses")
                    pairs = zip(requests, responses, strict=True)
                    yield from ((self._vcr, {"request": sent, "response": answer}) for sent, answer in pairs)
                case {"log": {"entries": list(found)}} if found:
                    if any(map(_is_local, found)):
                        self.left_out.add("entries that are not HTTP")
                    yield from ((_har, entry) for entry in found if not _is_local(entry))
                case {"when": dict(when), "then": dict(then)}:
                    unread = {name for name, value in (when | then).items() if value and name not in _HTTPMOCK_KEYS}
                    self.left_out |= {f"httpmock's `{name}`" for name in unread}
                    yield _httpmock, document
                case [{"request": {"uri": _}, "response": _}, *_]:
                    yield from ((self._vcr, entry) for entry in document)
                case _:
                    raise ValueError(f"document {number + 1} is not a recording") if number else UnknownFormat

    def _vcr(self, entry: Any) -> Exchange:
        request, response = _plain(entry["request"]), _plain(entry["response"])
        status = response["status_code"] if "status_code" in response else response["status"]
        headers = _headers(request.get("headers"))
        sent, answer = _vcr_body(request, headers), _vcr_body(response, {})
        if answer is None:
            raise ValueError("its response's body is a Python object")
        if sent is None:
            self.left_out.add("a request's body that is a Python object")
        return _exchange(
            _request(request["method"], request["uri"], headers, sent or b""),
            status["code"] if isinstance(status, dict) else status,
            _headers(response.get("headers")),
            answer,
        )


def _is_vcr(document: dict[str, Any], interactions: list[Any]) -> bool:
    """Other files have interactions too, such as Pact's contracts."""
    requests = (each.get("request") for each in interactions if isinstance(each, dict))
    return document.keys() <= _VCR_KEYS or any(isinstance(each, dict) and "uri" in each for each in requests)


def _plain(value: Any) -> Any:
    return value.fields if isinstance(value, Pickled) else value


def _vcr_body(message: Any, headers: dict[str, str]) -> bytes | None:
    """None if the recorder stored an object that does not show its bytes."""
    if "parsed_body" in message:
        return _bytes(message["parsed_body"])
    body = message.get("body", message.get("content"))
    match body:
        case {"base64_string": text}:
            return base64.b64decode(text or "")
        case {"string": inner} if body.keys() <= {"string", "encoding"}:
            return _vcr_body({"body": inner}, {}) if isinstance(inner, Pickled) else _bytes(inner)
        case Pickled(_, {"state": [bytes(data), *_]} | [bytes(data)]):  # A BytesIO or a bytearray.
            return data
        case Pickled(tag, [str(text), "latin-1"]) if tag.endswith("bytearray"):
            return text.encode("latin-1")
        case Pickled(tag, {"args": [list(pieces)]} | [list(pieces)]) if tag.endswith(".iter"):
            return b"".join(map(_bytes, pieces))
        case Pickled():
            return None
        case [*pieces] if all(isinstance(piece, str | bytes) for piece in pieces):
            return b"".join(map(_bytes, pieces))
        case dict() if "x-www-form-urlencoded" in headers.get("content-type", ""):  # aiohttp's `data`
            return urlencode(body, doseq=True).encode()
    return _bytes(body)


def _is_local(entry: Any) -> bool:
    match entry:
        case {"request": {"url": str(url)}}:
            return url.startswith(("data:", "blob:", "chrome-extension:", "ws:", "wss:"))
    return False


def _har(entry: Any) -> Exchange:
    request, response = entry["request"], entry["response"]
    posted, content = request.get("postData") or {}, response.get("content") or {}
    form = urlencode([(each["name"], each.get("value", "")) for each in posted.get("params") or ()])
    sent = _har_headers(request, posted, "cookie")
    return _exchange(
        _request(request["method"], request["url"], sent, _har_body(posted) or form.encode()),
        response["status"],
        _har_headers(response, content, "set-cookie"),
        _har_body(content),
    )


def _har_headers(message: Any, content: Any, cookie_header: str) -> dict[str, str]:
    cookies = "; ".join(f"{each['name']}={each['value']}" for each in message.get("cookies") or ())
    implied = {"content-type": content.get("mimeType"), cookie_header: cookies}
    return {name: value for name, value in implied.items() if value} | _headers(message.get("headers"))


def _har_body(content: Any) -> bytes:
    if "_file" in content and "text" not in content:
        raise ValueError("its body is in another file; save the HAR with embedded content")
    text = content.get("text") or ""
    if content.get("encoding") == "base64":
        # Polly keeps a list of chunks.
        return b"".join(map(base64.b64decode, json.loads(text) if text.startswith("[") else [text]))
    if content.get("_isBinary"):
        return b"".join(map(bytes.fromhex, json.loads(text) if text.startswith("[") else [text]))
    return _bytes(text)


def _httpmock(entry: Any) -> Exchange:
    when, then = entry["when"], entry["then"]
    query = urlencode([(each["name"], each["value"]) for each in when.get("query_param") or ()])
    url = when["path"] + (f"?{query}" if query else "")
    request = _request(when.get("method") or "GET", url, _headers(when.get("header")), _httpmock_body(when))
    return _exchange(request, then.get("status", 200), _headers(then.get("header")), _httpmock_body(then))


def _httpmock_body(message: Any) -> bytes:
    encoded = message.get("body") if message.get("body_encoding") == "base64" else message.get("body_base64")
    return base64.b64decode(encoded) if encoded else _bytes(message.get("body") or message.get("json_body"))


def _request(method: str, url: str | bytes, headers: dict[str, str], body: bytes) -> WireRequest:
    url = _text(url)
    [(host, path), *_] = _ORIGIN.findall(url)
    path = MASK if PLACEHOLDER.fullmatch(url) else path if path.startswith("/") else f"/{path}"
    origin = ""
    if host and "<" not in host and not any(map(PLACEHOLDER.fullmatch, host.split("."))):
        headers["host"], origin = host, short_origin(url)
    elif host:
        headers.pop("host", None)  # A filter has hidden the host, so any will do.
    body = _unpacked(body, headers)
    notation = notation_for(path, headers.get("content-type", ""), request=True)
    return WireRequest(method.lstrip(":").upper(), path, headers, notation, body, origin)


def _exchange(request: WireRequest, status: Any, headers: dict[str, str], body: bytes) -> Exchange:
    encoding, packed = headers.get("content-encoding", "").lower(), body
    body = _unpacked(body, headers)
    if body != packed and encoding in ENCODINGS:
        headers["content-encoding"] = encoding  # Replay applies it again, for a client that inflates by itself.
    if not -1 <= float(status) < 1000:
        raise ValueError(f"{status} is not an HTTP status")
    # HAR gives status 0 or -1 to a request that got no response.
    response = WireResponse(status=max(int(status), 0) or None, headers=headers, body=body)
    response.notation = notation_for(request.path, response.content_type, request=False)
    if response.status is None:
        response.ending = "cut"
    return Exchange(request=request, response=response)


def _unpacked(body: bytes, headers: dict[str, str]) -> bytes:
    """Many recorders keep `content-encoding` on a body that they have already decoded."""
    headers.pop("content-length", None)
    encoding = headers.pop("content-encoding", "")
    # A filter may have replaced every header's value, and then only the body can say what it is.
    if PLACEHOLDER.fullmatch(encoding):
        encoding = "gzip" if body.startswith(GZIP) else ""
    if not _is_text(body):
        body = decoded(body, encoding)
    if PLACEHOLDER.fullmatch(headers.get("content-type", "")):
        headers["content-type"] = _content_type(body)
    return body


def _is_text(body: bytes) -> bool:
    with suppress(UnicodeDecodeError):
        return not re.search(r"[\x00-\x08]", body.decode())
    return False


def _content_type(body: bytes) -> str:
    if boundary := re.match(rb"--([\w'()+,./:=?-]+)\r\n", body):
        return f'multipart/form-data; boundary="{boundary[1].decode()}"'
    if body.startswith((b"event:", b"data:")):
        return "text/event-stream"
    return "application/json" if body.lstrip().startswith((b"{", b"[")) else "application/octet-stream"


def _headers(given: Any) -> dict[str, str]:
    given = _plain(given)
    pairs = given.items() if isinstance(given, dict) else ((each["name"], each["value"]) for each in given or ())
    found: dict[str, list[str]] = {}
    for name, values in pairs:
        found.setdefault(_text(name).lower(), []).extend(map(_text, values if isinstance(values, list) else [values]))
    return {name: ", ".join(values) for name, values in found.items() if not name.startswith(":")}


def _text(value: Any) -> str:
    return value.decode("latin-1") if isinstance(value, bytes) else str(value)


def _bytes(value: Any) -> bytes:
    if value is None or isinstance(value, bytes):
        return value or b""
    return (value if isinstance(value, str) else json.dumps(value, default=_nested)).encode()


def _nested(value: Any) -> Any:
    return value.fields if isinstance(value, Pickled) else _text(value)
