"""Devin's login: the Devin CLI's key if it has one, else a token from the browser, traded through `RegisterUser`."""

import os
import re
import sys
import tomllib
from contextlib import suppress
from pathlib import Path
from urllib.parse import parse_qsl, urlencode
from uuid import uuid4

import msgspec

from ocx.adapters.devin.hosts import SERVER, is_cognitions
from ocx.contract.credential import Credential
from ocx.contract.errors import AppError
from ocx.login.attempt import Attempt
from ocx.runtime.addresses import join_url, origin_of

_SIGN_IN = "https://windsurf.com/windsurf/signin"
_REGISTER = "https://register.windsurf.com/exa.seat_management_pb.SeatManagementService/RegisterUser"
_FILE_BYTES = 64 * 1024
_TOKEN = re.compile(r"[A-Za-z0-9._$~+/=-]{20,4096}")
_TOKEN_PARAMETERS = ("firebase_id_token", "access_token", "id_token", "token")


class _Registration(msgspec.Struct):
    """Connect's JSON may spell a field either way."""

    api_key: str = ""
    api_server_url: str = ""
    apiKey: str = ""
    apiServerUrl: str = ""


async def sign_in(attempt: Attempt) -> Credential:
    path = attempt.source or _cli_file()
    if attempt.source or (not attempt.force and os.path.lexists(path)):
        key, server = _imported(path)
        attempt.user.tell(f"Importing the Devin CLI's login from {path}.")
    else:
        key, server = await _registered(attempt)
    configured = origin_of(attempt.config.base_url or "")
    if server and not (is_cognitions(server) or (configured and origin_of(server) == configured)):
        raise AppError("CONFIG_INVALID", "The login names a server that is neither Cognition's nor the baseUrl.")
    return Credential(key, details={SERVER: server} if server else {})


def _cli_file() -> Path:
    variable, usual = ("APPDATA", "AppData/Roaming") if sys.platform == "win32" else ("XDG_DATA_HOME", ".local/share")
    chosen = Path(os.environ.get(variable, "").strip())
    return (chosen if chosen.is_absolute() else Path.home() / usual) / "devin" / "credentials.toml"


def _imported(path: Path) -> tuple[str, str]:
    problem = "is not TOML"
    try:
        with path.open("rb") as file:
            data = file.read(_FILE_BYTES + 1)
    except OSError as error:
        problem = f"cannot be read ({error.strerror})"
    else:
        with suppress(ValueError, RecursionError):
            match tomllib.loads(data.decode("utf-8-sig")) if len(data) <= _FILE_BYTES else None:
                case {"windsurf_api_key": str(key), "api_server_url": str(server)} if key.strip() and server.strip():
                    return key.strip(), server.strip()
                case None:
                    problem = f"is larger than {_FILE_BYTES} bytes"
                case _:
                    problem = "lacks windsurf_api_key or api_server_url"
    raise AppError("CONFIG_INVALID", f"{path} {problem}. Run devin auth login again, or ocx login devin --force.")


async def _registered(attempt: Attempt) -> tuple[str, str]:
    register, state = attempt.url("register", _REGISTER), str(uuid4())
    if client := attempt.config.oauth_client_id:
        query = {"response_type": "token", "client_id": client, "redirect_uri": "show-auth-token", "state": state}
        attempt.user.visit(join_url(attempt.url("signIn", _SIGN_IN), f"?{urlencode(query)}&prompt=login"))
    else:
        attempt.user.tell("Paste the token that Windsurf's sign-in page shows. For a link to it, set oauthClientId.")
    token = _token_in(attempt.user.ask_secret("Token, or the address that holds it"), state if client else None)
    reply = await attempt.post(register, {"firebase_id_token": token}, _Registration, {"connect-protocol-version": "1"})
    if not (key := reply.api_key or reply.apiKey):
        raise AppError("PROTOCOL_ERROR", "RegisterUser answered with no key.")
    return key, reply.api_server_url or reply.apiServerUrl


def _token_in(pasted: str, state: str | None) -> str:
    """A token is opaque, and need not be a JWT."""
    if "://" in pasted:
        # In a token, `+` stands for itself.
        fields = dict(parse_qsl("&".join(re.split("[?#]", pasted.replace("+", "%2B"))[1:])))
        if state and fields.get("state", state) != state:
            raise AppError("UNAUTHORIZED", "That address is from another sign-in. Use the link above.")
        pasted = next(filter(None, map(fields.get, _TOKEN_PARAMETERS)), "")
    if not _TOKEN.fullmatch(pasted):
        raise AppError("CONFIG_INVALID", "That is neither a sign-in token nor an address that holds one.")
    return pasted
