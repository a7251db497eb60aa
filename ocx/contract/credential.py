"""A secret that opens a provider, with what a login learned beside it. No repr shows any of it."""

from collections.abc import Iterator

from ocx.contract.shape import Shape

ORIGIN = "origin"
"""The detail in which a login notes the server that its credential is for."""


class Credential(Shape):
    token: str
    refresh_token: str | None = None
    expires_at: float | None = None
    """Unix time, in seconds."""
    details: dict[str, str] = {}
    """What the wire needs with the token, such as a region, a project or a host."""

    def __repr__(self) -> str:
        return "Credential(<hidden>)"

    def __rich_repr__(self) -> Iterator[tuple[str, str]]:  # type: ignore[override]
        yield "token", "<hidden>"
