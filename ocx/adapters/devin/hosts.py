"""Where a Devin key may go. A host that a file or a server names counts only if it is one of Cognition's."""

from urllib.parse import urlsplit

from ocx.runtime.addresses import host_of, origin_of

BASE_URL = "https://server.codeium.com"
RETIRED_HOST = "cli.devin.ai"
SERVER = "apiServerUrl"
"""The detail in which a login keeps its account's own server."""

_HOSTS = frozenset(
    {
        "server.codeium.com",
        "server-staging.codeium.com",
        "server-beta.codeium.com",
        "windsurf.com",
        "windsurf.fedstart.com",
    }
)


def is_cognitions(url: str) -> bool:
    """HTTPS on port 443, to a known host, with no user, query or fragment. A path is allowed: the EU has one."""
    host = host_of(url)
    known = host in _HOSTS or host.endswith(".windsurf.com")
    plain = origin_of(url) == f"https://{host}:443" and not any(mark in url for mark in "?#\\")
    return known and plain and urlsplit(url).netloc.isascii()


def server_for(base_url: str, stored: str | None) -> str:
    """The account's own server, unless the config names one that is not Cognition's, such as a proxy."""
    return stored if stored and is_cognitions(stored) and is_cognitions(base_url) else base_url
