"""Removing credentials from an exchange, in both directions, before it is written anywhere."""

from msgspec.structs import replace

from ocx.harness.cassette import Exchange
from ocx.runtime.settings import CREDENTIAL_NAME, header_secrets

_SEARCHED_LENGTH = 12


def scrubbed(exchange: Exchange) -> Exchange:
    request, response = exchange.request, exchange.response
    secrets = [secret.encode() for secret in header_secrets(request.headers) if len(secret) >= _SEARCHED_LENGTH]

    def body(data: bytes) -> bytes:
        for secret in secrets:
            data = data.replace(secret, b"x" * len(secret))
        return data

    def headers(fields: dict[str, str]) -> dict[str, str]:
        return {name: "REDACTED" if CREDENTIAL_NAME.search(name) else value for name, value in fields.items()}

    return replace(
        exchange,
        request=replace(request, headers=headers(request.headers), body=body(request.body)),
        response=replace(response, headers=headers(response.headers), body=body(response.body)),
    )
