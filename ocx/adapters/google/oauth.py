"""Google's token endpoint, which a login and a refresh both call."""

import time
from collections.abc import Mapping
from urllib.parse import urlencode

import msgspec

from ocx.contract.credential import Credential
from ocx.runtime.http.request import HttpRequest

TOKEN_URL = "https://oauth2.googleapis.com/token"


class Grant(msgspec.Struct):
    access_token: str
    refresh_token: str | None = None
    expires_in: float = 3600

    def credential(self, details: dict[str, str]) -> Credential:
        return Credential(self.access_token, self.refresh_token, time.time() + self.expires_in, details)


def token_request(url: str, form: Mapping[str, object]) -> HttpRequest:
    return HttpRequest(url, {"content-type": "application/x-www-form-urlencoded"}, urlencode(form).encode())
