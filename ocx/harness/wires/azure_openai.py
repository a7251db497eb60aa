"""The Azure OpenAI kit: the Responses kit and its cassettes, under Azure's path and key header."""

from collections.abc import Iterator

from msgspec.structs import replace

from ocx.harness.kit import Cassette, Exchange, Problem, ReceivedRequest
from ocx.harness.wires.openai_errors import azure_refusals
from ocx.harness.wires.openai_responses import OpenAIResponsesWire

# Config that leads to another provider's address or login.
_ELSEWHERE = frozenset({"baseUrl", "preset", "authMode", "responsesPath"})


class AzureOpenAIWire(OpenAIResponsesWire):
    name = "azure-openai"
    checked_against = ("OpenAI's Python SDK", "third-party recordings, some from Azure")
    key_format = "{84}"
    base_path = "/openai/v1"
    failures = (*OpenAIResponsesWire.failures, *azure_refusals(by_owner=True))

    def applies_to(self, cassette: Cassette) -> bool:
        return cassette.provider == self.name or _ELSEWHERE.isdisjoint(cassette.config)

    def prepare(self, cassette: Cassette) -> Cassette:
        if cassette.provider == self.name:
            return cassette
        return replace(cassette, provider=self.name, exchanges=[_at_azure(each) for each in cassette.exchanges])

    def carries_key(self, received: ReceivedRequest, key: str) -> bool:
        return received.headers.get("api-key") == key

    def problems(self, received: ReceivedRequest) -> Iterator[str]:
        yield from super().problems(received)
        if received.query.get("api-version", "v1") not in ("v1", "preview"):
            yield Problem("the v1 API takes no dated api-version")


def _at_azure(exchange: Exchange) -> Exchange:
    must = exchange.must
    if must and must.headers.get("authorization") == "Bearer {key}":
        must = replace(must, headers=must.headers | {"authorization": None, "api-key": "{key}"})
    return replace(exchange, must=must, request=replace(exchange.request, path=f"/openai{exchange.request.path}"))


WIRE = AzureOpenAIWire()
