"""Who may use the keys that the bridge holds. No web page may, and the bridge's own token goes no further."""

from collections.abc import Mapping
from hmac import compare_digest

from ocx.bridge.failures import Failure
from ocx.contract.errors import AppError
from ocx.runtime.addresses import host_of, is_loopback

TOKEN_VARIABLE = "OCX_BRIDGE_TOKEN"
TOKEN_HEADER = "x-ocx-token"
"""For a client whose `Authorization` is meant for the provider."""
_SHORTEST_TOKEN = 16

_WEB_PAGE = Failure(403, "permission_error", "forbidden_origin", "The bridge takes no requests from web pages.")
_FOREIGN_HOST = Failure(403, "permission_error", "forbidden_host", "Address the bridge as 127.0.0.1 or localhost.")
_NO_TOKEN = Failure(401, "authentication_error", "invalid_api_key", f"Send {TOKEN_VARIABLE} as the bearer token.")


class Guard:
    def __init__(self, host: str = "127.0.0.1", token: str | None = None) -> None:
        """`host` is the address to listen on."""
        self._local, self._token = is_loopback(host), token
        if token is None and not self._local:
            raise AppError("CONFIG_INVALID", f"Others can reach {host!r}, so set {TOKEN_VARIABLE} to a secret first.")
        if token is not None and not (len(token) >= _SHORTEST_TOKEN and token.isascii() and token.isprintable()):
            raise AppError("CONFIG_INVALID", f"{TOKEN_VARIABLE} needs {_SHORTEST_TOKEN} or more ASCII characters.")

    def objection(self, headers: Mapping[str, str]) -> Failure | None:
        # The bridge serves no page, so every origin is foreign. An image or a link sends only the second header.
        if "origin" in headers or headers.get("sec-fetch-site", "none") != "none":
            return _WEB_PAGE
        # A page's own name can be made to resolve to loopback. On any other address the token stops it.
        if self._local and not is_loopback(host_of(f"//{headers.get('host', '')}")):
            return _FOREIGN_HOST
        if self._token is None:
            return None
        scheme, _, bearer = headers.get("authorization", "").partition(" ")
        offered = (bearer.strip() if scheme.lower() == "bearer" else "", headers.get(TOKEN_HEADER, ""))
        return None if any(compare_digest(each.encode(), self._token.encode()) for each in offered) else _NO_TOKEN

    def passed_on(self, headers: Mapping[str, str], *, forwards: bool) -> dict[str, str]:
        """What an adapter may see. A client sends one `Authorization` whatever the model, so few may see that."""
        withheld = (TOKEN_HEADER,) if forwards else (TOKEN_HEADER, "authorization")
        token = self._token
        return {name: text for name, text in headers.items() if name not in withheld and not (token and token in text)}
