"""How the user has described a gateway."""

from dataclasses import dataclass, field
from urllib.parse import urlsplit


@dataclass
class GatewayOptions:
    front: str
    command: str | None = None
    url: str | None = None
    upstream_host: str = "127.0.0.1"
    upstream_port: int = 0
    model: str | None = None
    timeout: float | None = None
    key: str | None = None
    """What the gateway wants from its clients."""
    headers: list[str] = field(default_factory=list)

    def __post_init__(self) -> None:
        """Raises ValueError."""
        if self.url:
            parts = urlsplit(self.url.strip())
            if parts.scheme not in ("http", "https") or not parts.hostname:
                raise ValueError(f"--gateway-url must be an http or https URL, not {self.url!r}.")
            if not 0 < self.upstream_port < 65536:
                raise ValueError(
                    "--gateway-url needs --upstream-port: the port at which the gateway calls its provider."
                )
            self.url = parts._replace(path=parts.path.rstrip("/") or "/v1").geturl()
        if self.timeout is not None and not 0 < self.timeout <= 3600:
            raise ValueError("--gateway-timeout must be more than 0 and at most 3600 seconds.")
        if wrong := [header for header in self.headers if not header.partition(":")[2].strip()]:
            raise ValueError(f"--gateway-header must be 'Name: value', not {wrong[0]!r}.")

    def extra_headers(self, upstream_url: str, upstream_key: str) -> dict[str, str]:
        filled = (each.replace("{url}", upstream_url).replace("{key}", upstream_key) for each in self.headers)
        return {name.strip().lower(): value.strip() for name, _, value in (each.partition(":") for each in filled)}
