"""Reading the tokens that Cursor's login and refresh endpoints hand out."""

import base64
from contextlib import suppress

import msgspec

from ocx.contract.credential import Credential
from ocx.contract.shape import Shape


class Tokens(Shape):
    access_token: str
    refresh_token: str | None = None

    def credential(self) -> Credential:
        return Credential(self.access_token, self.refresh_token, _expiry(self.access_token))


class _Claims(msgspec.Struct):
    exp: float | None = None


TOKENS = msgspec.json.Decoder(Tokens)


def _expiry(token: str) -> float | None:
    """A JWT's `exp`. It only schedules the refresh, so the signature is not checked."""
    with suppress(ValueError, IndexError):
        return msgspec.json.decode(base64.urlsafe_b64decode(token.split(".")[1] + "=="), type=_Claims).exp
    return None
