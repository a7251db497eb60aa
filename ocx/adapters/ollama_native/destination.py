"""What a base URL's host says about the server behind it. A URL that may not be Ollama's is refused, not rewritten."""

from collections.abc import Iterator
from typing import Literal, NamedTuple
from urllib.parse import urlsplit

from ocx.runtime.addresses import host_of, is_loopback, origin_of, url_problem

Place = Literal["local", "cloud", "custom"]

_CLOUD_HOST = "ollama.com"
_NATIVE_PATHS = ("", "/api", "/api/chat")
_COMPATIBLE_PATHS = ("/v1", "/v1/chat/completions")


class Destination(NamedTuple):
    place: Place
    origin: str
    path: str

    @classmethod
    def of(cls, base_url: str) -> "Destination":
        if url_problem(base_url):
            return cls("custom", "", "")
        host, parts = host_of(base_url), urlsplit(base_url)
        path = parts.path.rstrip("/")
        if host == _CLOUD_HOST:
            return cls("cloud", f"https://{_CLOUD_HOST}", path)
        return cls("local" if is_loopback(host) else "custom", f"{parts.scheme}://{parts.netloc}", path)

    @property
    def models_url(self) -> str:
        compatible = self.place == "cloud" or self.path in _COMPATIBLE_PATHS
        return self.origin + ("/v1/models" if compatible else "/api/tags")

    def problems(self, base_url: str) -> Iterator[str]:
        if not self.origin:
            return
        if "?" in base_url or "#" in base_url:
            yield "must not hold a query or a fragment"
        if host_of(base_url) == f"www.{_CLOUD_HOST}" or origin_of(base_url) != origin_of(self.origin):
            yield f"must be https://{_CLOUD_HOST} for Ollama Cloud, with no www and no port"
        elif self.place == "custom" and self.path in _COMPATIBLE_PATHS:
            yield "names an OpenAI-compatible API: drop /v1 if this is an Ollama server, or use openai-chat"
        elif self.path not in (*_NATIVE_PATHS, *_COMPATIBLE_PATHS):
            yield "must be the server's root, /api or /api/chat"
