"""One reader for each other tool's format. Each gives an exchange whose bodies have no content-encoding left."""

import base64
import json
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any
from urllib.parse import urlencode

from ocx.harness.cassette.bodies import decoded
from ocx.harness.cassette.model import Exchange, WireRequest, WireResponse
from ocx.harness.cassette.notation import notation_for

# An origin, or the placeholder that a recorder put in a base URL's place.
_ORIGIN = re.compile(r"(?:[a-zA-Z][\w+.-]*://)?(?:[^/?#]*@)?([^/?#]*)([^#]*)")


def entries(documents: list[Any]) -> Iterator[tuple[Callable[[Any], Exchange], Any]]:
    """Each interaction, with its reader."""
    for document in documents:
        match document:
            case {"interactions": list(found)} | {"http_interactions": list(found)}:
                yield from ((_vcr, entry) for entry in found)
            case {"log": {"entries": list(found)}}:
                yield from ((_har, entry) for entry in found if not _is_local(entry))
            case {"when": _, "then": _}:
                yield _httpmock, document
            case [{"request": _, "response": _}, *_]:
                yield from ((_vcr, entry) for entry in document)
            case _:
                raise ValueError("is not a vcrpy, Ruby VCR, HAR or httpmock file")


def _vcr(entry: Any) -> Exchange:
    request, response = entry["request"], entry["response"]
    status = response["status_code"] if "status_code" in response else response["status"]
    return _exchange(
        _request(request["method"], request["uri"], _headers(request.get("headers")), _vcr_body(request)),
        status["code"] if isinstance(status, dict) else status,
        _headers(response.get("headers")),
        _vcr_body(response),
    )


def _vcr_body(message: Any) -> bytes:
    if "parsed_body" in message:
        return _bytes(message["parsed_body"])
    body = message.get("body", message.get("content"))
    match body:
        case {"base64_string": text}:
            return base64.b64decode(text or "")
        case {"string": text}:
            return _bytes(text)
        case {"state": [bytes(data), *_]} | [bytes(data)]:  # A pickled BytesIO.
            return data
        case [*pieces] if all(isinstance(piece, str | bytes) for piece in pieces):
            return b"".join(map(_bytes, pieces))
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
    [(host, path), *_] = _ORIGIN.findall(_text(url))
    path = path if path.startswith("/") else f"/{path}"
    if host and "<" not in host:
        headers["host"] = host
    body = _unpacked(body, headers)
    notation = notation_for(path, headers.get("content-type", ""), request=True)
    return WireRequest(method.lstrip(":").upper(), path, headers, notation, body)


def _exchange(request: WireRequest, status: Any, headers: dict[str, str], body: bytes) -> Exchange:
    body = _unpacked(body, headers)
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
    with suppress(UnicodeDecodeError):
        if not re.search(r"[\x00-\x08]", body.decode()):
            return body
    return decoded(body, encoding)


def _headers(given: Any) -> dict[str, str]:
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
    return (value if isinstance(value, str) else json.dumps(value, default=_text)).encode()
