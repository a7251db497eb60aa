"""Reading the URLs in a config, and knowing which ones stay on this machine."""

from functools import lru_cache
from ipaddress import ip_address
from urllib.parse import urlsplit, urlunsplit


def host_of(url: str) -> str:
    """Lower case, with no trailing dot; empty if the URL has none."""
    try:
        return (urlsplit(url).hostname or "").rstrip(".")
    except ValueError:
        return ""


def is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def origin_of(url: str) -> str:
    """Scheme, host and port, in a form that can be compared."""
    if url_problem(url):
        return ""
    parts = urlsplit(url)
    return f"{parts.scheme}://{host_of(url)}:{parts.port or (443 if parts.scheme == 'https' else 80)}"


def short_origin(url: str) -> str:
    """The origin as people write it, with no default port. Empty if the URL has none."""
    try:
        parts = urlsplit(url)
        port = "" if parts.port in (None, 443 if parts.scheme == "https" else 80) else f":{parts.port}"
    except ValueError:
        return ""
    host = host_of(url)
    return f"{parts.scheme}://{f'[{host}]' if ':' in host else host}{port}" if host and parts.scheme else ""


def url_problem(url: str) -> str | None:
    """Why this cannot be a base URL, in words that quote none of it."""
    if "{" in url or "}" in url:
        return "has a {placeholder} that was not filled in"
    try:
        parts = urlsplit(url)
        if parts.scheme not in ("http", "https") or not parts.hostname or parts.port == 0:
            return "must be an http or https URL"
    except ValueError:
        return "is not a valid URL"
    if not url.isprintable() or " " in url:
        return "must not hold spaces or control characters"
    return "must not hold a user name or password: use apiKey or headers" if "@" in parts.netloc else None


@lru_cache(maxsize=256)
def join_url(base: str, path: str, *, strip: tuple[str, ...] = ()) -> str:
    """Append `path`, after dropping trailing slashes and each of `strip` in turn. The base's query is kept."""
    parts = urlsplit(base)
    stem = parts.path.rstrip("/")
    for suffix in strip:
        stem = stem.removesuffix(suffix).rstrip("/")
    path, _, query = path.partition("?")
    return urlunsplit((parts.scheme, parts.netloc, stem + path, "&".join(filter(None, (parts.query, query))), ""))


def forced_proxy(host: str, port: int) -> str | None:
    """The proxy for a transport that does not use Python's sockets. The pytest mark replaces this to catch it."""
    return None
